//! A calculator for short, loopy and misère games. It also reads CGSuite's notation and LaTeX.

mod braces;
mod comments;
mod condition;
#[cfg(feature = "routes")]
mod definition;
mod evaluator;
mod forms;
mod functions;
mod graph;
mod help;
mod lookup;
mod loopy;
mod measures;
mod misere;
mod numbers;
mod object;
mod sums;
mod syntax;
mod tree;
mod written;

use std::borrow::Cow;

#[cfg(feature = "cli")]
pub(crate) use comments::{ends_in_comment, is_comment};
pub(crate) use condition::Condition;
#[cfg(feature = "routes")]
pub(crate) use definition::Definition;
use evaluator::{Evaluator, Variables};
pub(crate) use forms::{text_without_wrappers, without_wrapper};
pub use help::FunctionHelp;
pub use object::Object;
use object::Term;
use serde::Serialize;
use upstar_games::AnyPosition;
use upstar_solver::Workspace;
use upstar_values::budget::{Budget, Meter};
use upstar_values::error::{Error, Limit};
use upstar_values::short::notation::{MAX_SHARED, MAX_TEXT, without_latex};
use upstar_values::short::{Notation, Style, Value};

/// Evaluates expressions, and keeps their variables.
///
/// ```
/// use upstar::Budget;
/// use upstar::api::{Calculator, Object};
///
/// let mut calculator = Calculator::new();
/// calculator.evaluate("g = amazons('x.|.#|.o')", &Budget::default())?;
/// assert_eq!(calculator.evaluate("g + g == 0", &Budget::default())?.object, Object::Truth(true));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Calculator {
    pub(crate) workspace: Workspace,
    variables: Variables,
}

/// The result of evaluating a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluated {
    /// The result of the last statement. For a position, that is its value.
    pub object: Object,
    /// If the result describes a game, as a temperature does, this is that game.
    pub subject: Option<Value>,
    /// Whether the last statement was an assignment.
    pub is_assignment: bool,
    /// Warnings about expressions that are easy to misread, such as `2^3`.
    pub notes: Vec<String>,
}

/// An object as text, as `calc` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The object. Short, loopy and misère games all become `Game`, and a list becomes `Set`.
    pub value: Object<String>,
}

impl Answer {
    /// Converts an object to text. It fails with [`Limit::Text`] if the text is too long.
    pub fn new(object: &Object, style: Style) -> Result<Answer, Limit> {
        let mut length = 0;
        let mut counted = |text: Result<String, Limit>| {
            length += text.as_ref().map_or(0, String::len) + 1;
            if length > if style.notation == Notation::Shared { MAX_SHARED } else { MAX_TEXT } {
                Err(Limit::Text)
            } else {
                text
            }
        };
        let write = |object: &Object| written(object, style);
        let value = match object {
            Object::Loopy(_) | Object::Misere(_) => Object::Game(write(object)?),
            Object::List(items) => Object::Set(
                items.iter().map(|item| counted(write(item))).collect::<Result<_, Limit>>()?,
            ),
            _ => object.try_map(&mut |value| counted(style.write(value)))?,
        };
        Ok(Answer { value })
    }
}

/// Converts a short, loopy or misère game, or a list of games, to text.
fn written(object: &Object, style: Style) -> Result<String, Limit> {
    match object {
        Object::Game(value) => style.write(value),
        Object::Loopy(value) => value.to_text(style),
        Object::Misere(value) => value.to_text(style),
        Object::List(items) => {
            let items = items.iter().map(|item| written(item, style));
            Ok(format!("[{}]", items.collect::<Result<Vec<String>, Limit>>()?.join(",")))
        }
        _ => Ok(String::new()),
    }
}

/// Removes the comments from a line and converts its LaTeX to plain text, ready for the parser.
pub(crate) fn plain(line: &str) -> Result<Cow<'_, str>, Error> {
    Ok(match comments::without_comments(line)? {
        Cow::Borrowed(line) => without_latex(line)?,
        Cow::Owned(line) => without_latex(&line)?.into_owned().into(),
    })
}

/// Whether a text has the syntax of an expression. Nothing is evaluated.
#[cfg(any(feature = "cli", feature = "routes"))]
pub(crate) fn is_expression(text: &str) -> bool {
    let mut meter = Meter::new(&Budget::default());
    plain(text).is_ok_and(|line| syntax::parse(&line, &|_| false, &mut meter).is_ok())
}

impl Calculator {
    /// A calculator with no variables.
    pub fn new() -> Calculator {
        Calculator::default()
    }

    /// The names of the functions.
    pub fn functions() -> Vec<String> {
        functions::names()
    }

    /// The names of the variables.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }

    /// Sets a variable to a position. If the position only wraps a value, the variable holds that
    /// value.
    pub fn set(&mut self, name: &str, position: AnyPosition) {
        let term = match position.as_value() {
            Some(value) => Term::Object(Object::Game(value.clone())),
            None => Term::Position(position),
        };
        self.variables.insert(name.to_owned(), term);
    }

    /// Sets a variable to any result of an expression.
    pub fn set_object(&mut self, name: &str, object: Object) {
        self.variables.insert(name.to_owned(), Term::Object(object));
    }

    /// Runs a line of statements.
    ///
    /// # Errors
    /// [`Error::Input`] gives the column of a syntax error or of an undefined operation.
    /// [`Error::Limit`] says which limit was reached. A line that fails changes no variable.
    pub fn evaluate(&mut self, line: &str, budget: &Budget) -> Result<Evaluated, Error> {
        self.run(line, budget, |evaluator| {
            let term = &evaluator.run()?;
            let workspace = &mut *evaluator.workspace;
            let object = term.object(workspace)?.export(&mut workspace.algebra())?;
            if let (Term::Position(position), Object::Game(value)) = (term, &object)
                && workspace.remembered(position).is_none()
            {
                workspace.valued.push((position.clone(), value.clone()));
            }
            Ok(object)
        })
        .map(|(object, tree)| Evaluated {
            object,
            subject: tree.subject,
            is_assignment: tree.is_assignment,
            notes: tree.notes,
        })
    }

    /// Evaluates an expression to a position, and returns it with any warnings. The position's
    /// value is not computed, so this works for positions that are too large for anything but a
    /// search for the winner. A sum or difference keeps its parts.
    ///
    /// # Errors
    /// The same as for [`evaluate`](Calculator::evaluate), and [`Error::Input`] if the result is
    /// not a game.
    pub fn position(
        &mut self,
        line: &str,
        budget: &Budget,
    ) -> Result<(AnyPosition, Vec<String>), Error> {
        self.run(line, budget, |evaluator| evaluator.run_as_position())
            .map(|(position, tree)| (position, tree.notes))
    }

    /// Evaluates an expression to a position that keeps its moves, as misère play needs, and
    /// returns it with any warnings. A value of normal play is an error.
    #[cfg(feature = "routes")]
    pub(crate) fn misere_position(
        &mut self,
        line: &str,
        budget: &Budget,
    ) -> Result<(AnyPosition, Vec<String>), Error> {
        self.run(line, budget, |evaluator| misere::quotient_position(&evaluator.run()?).cloned())
            .map(|(position, tree)| (position, tree.notes))
    }

    /// Parses a line, evaluates it with `result`, and stores the variables that it assigns.
    fn run<T>(
        &mut self,
        line: &str,
        budget: &Budget,
        result: fn(&mut Evaluator<'_, '_>) -> Result<T, Error>,
    ) -> Result<(T, Remarks), Error> {
        let line = plain(line)?;
        let mut meter = Meter::new(budget);
        let variables = &self.variables;
        let tree = syntax::parse(&line, &|name| variables.contains_key(name), &mut meter)?;
        // Only a long line has its syntax tree subtracted from the memory limit. Changing the limit
        // can discard the cached tables, which is not worth it for a few bytes.
        let budget = budget.clone().with_memory(if line.len() < 1000 {
            budget.memory()
        } else {
            meter.room()
        });
        let (result, subject, assigned) = self.workspace.job(&budget, |workspace| {
            let mut evaluator = Evaluator::new(&tree, workspace, variables);
            let result = result(&mut evaluator)?;
            let algebra = &mut evaluator.workspace.algebra();
            let subject = evaluator.subject.map(|g| algebra.forms.export(g));
            let export =
                |(name, term): (&&str, &Term)| Ok((name.to_string(), term.export(algebra)?));
            Ok((
                result,
                subject,
                evaluator.assigned.iter().map(export).collect::<Result<Variables, Limit>>()?,
            ))
        })?;
        self.variables.extend(assigned);
        self.workspace.valued.retain(|(position, _)| {
            self.variables
                .values()
                .any(|term| matches!(term, Term::Position(held) if held == position))
        });
        let is_assignment = tree.statements.last().is_some_and(|last| last.target.is_some());
        Ok((result, Remarks { subject, is_assignment, notes: tree.notes }))
    }
}

/// The fields of [`Evaluated`] other than the result itself.
struct Remarks {
    subject: Option<Value>,
    is_assignment: bool,
    notes: Vec<String>,
}
