//! Saves variables as text and restores them, for a caller that cannot keep a calculator between
//! lines.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use upstar_games::{AnyPosition, Builtin, Input, Ruleset};
use upstar_values::budget::{Budget, Meter};
use upstar_values::error::{Error, Limit, quote};
use upstar_values::short::{Notation, Style, Value};

use super::object::{Object, Term};
use super::{Calculator, plain, syntax};

/// The most search nodes to spend on a position's value when saving it.
const LOOKUP_NODES: u64 = 2_000;
/// The longest value that is saved with a position. A longer one would fill the browser's storage,
/// so it is computed again.
const MAX_VALUE_BYTES: usize = 200_000;

/// A saved variable.
#[derive(Deserialize, Serialize)]
pub(crate) struct Definition {
    name: String,
    source: Source,
    /// For a position, its value if that has been found.
    value: Option<String>,
}

/// An expression for a variable's contents or, if no expression can give them, their parts.
#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Source {
    Expression(String),
    Text { text: String },
    Set { set: Vec<String> },
    List { list: Vec<Source> },
}

/// Writes a value in ASCII or in the shared notation, whichever is shorter. The ASCII text of a
/// large value can be thousands of times longer.
fn compact(value: &Value) -> Result<String, Limit> {
    let shared = value.to_text(Notation::Shared)?;
    let plain = value.to_text(Notation::Ascii).ok();
    Ok(plain.filter(|plain| plain.len() <= shared.len()).unwrap_or(shared))
}

/// Rewrites the graphs in a saved expression, such as `snort("0 1")`, as this release displays them.
/// Earlier releases wrote some texts that are now refused, or that now mean another graph.
fn with_current_graphs(expression: &str) -> Result<String, Error> {
    let mut pieces: Vec<String> = expression.split('"').map(str::to_owned).collect();
    for i in (1..pieces.len()).step_by(2) {
        let before = pieces[i - 1].strip_suffix('(').unwrap_or_default();
        let name = before.rsplit(['(', ' ']).next().unwrap_or_default().replace('_', "-");
        if let Ok(ruleset) = name.parse::<Builtin>()
            && matches!(ruleset.description().input, Input::Graph | Input::RootedGraph)
        {
            pieces[i] = ruleset.read_stored(&pieces[i])?.board.to_string();
        }
    }
    Ok(pieces.join("\""))
}

impl Source {
    fn of(object: &Object) -> Result<Source, Limit> {
        let whole = Style::whole(Notation::Ascii);
        Ok(match object {
            Object::Game(value) => Source::Expression(compact(value)?),
            Object::Loopy(value) => Source::Expression(value.to_text(whole)?),
            Object::Misere(value) => Source::Expression(value.to_text(whole)?),
            Object::Truth(truth) => Source::Expression(truth.to_string()),
            Object::Text(text) if text.contains(['"', '\\']) => Source::Text { text: text.clone() },
            Object::Text(text) => Source::Expression(format!("\"{text}\"")),
            Object::Set(games) => {
                Source::Set { set: games.iter().map(compact).collect::<Result<_, _>>()? }
            }
            Object::List(items) => {
                Source::List { list: items.iter().map(Source::of).collect::<Result<_, _>>()? }
            }
        })
    }

    /// Evaluates the source in a new calculator, where no variable can hide a name such as `on`.
    fn term(&self, budget: &Budget) -> Result<Term<Value>, Error> {
        let object = |source: &Source| match source.term(budget)? {
            Term::Object(object) => Ok(object),
            Term::Position(_) => Err(Error::input("a list can hold values, but not positions")),
        };
        let value = |text: &String| Value::try_parse(text, budget);
        Ok(match self {
            Source::Expression(line) => {
                let line = with_current_graphs(line)?;
                Calculator::new()
                    .run(&line, budget, |evaluator| {
                        Ok(evaluator.run()?.export(&mut evaluator.workspace.algebra())?)
                    })?
                    .0
            }
            Source::Text { text } => Term::Object(Object::Text(text.clone())),
            Source::Set { set } => {
                Term::Object(Object::Set(set.iter().map(value).collect::<Result<_, _>>()?))
            }
            Source::List { list } => {
                Term::Object(Object::List(list.iter().map(object).collect::<Result<_, _>>()?))
            }
        })
    }
}

impl Calculator {
    /// Returns the variables in `names` that a line uses. The line is parsed but not evaluated.
    pub(crate) fn reads(
        line: &str,
        names: &BTreeSet<String>,
        budget: &Budget,
    ) -> Result<BTreeSet<String>, Error> {
        let read = RefCell::new(BTreeSet::new());
        let is_variable = |name: &str| {
            read.borrow_mut().extend(names.get(name).cloned());
            names.contains(name)
        };
        syntax::parse(&plain(line)?, &is_variable, &mut Meter::new(budget))?;
        Ok(read.into_inner())
    }

    /// The value of a position as text, if it is known or a very short search finds it.
    fn look_up(&mut self, position: &AnyPosition, budget: &Budget) -> Option<String> {
        let known = self.workspace.remembered(position).cloned();
        let value = known
            .or_else(|| self.workspace.value(position, &budget.at_most_nodes(LOOKUP_NODES)).ok());
        compact(&value?).ok().filter(|text| text.len() <= MAX_VALUE_BYTES)
    }

    /// Saves all the variables.
    pub(crate) fn definitions(&mut self, budget: &Budget) -> Result<Vec<Definition>, Error> {
        let variables = self.variables.clone();
        let definition = |(name, term): (String, Term<Value>)| {
            let (source, value) = match term {
                Term::Object(object) => (Source::of(&object)?, None),
                Term::Position(position) => {
                    let error = || {
                        format!(
                            "{} cannot be kept, because it cannot be written as an expression",
                            quote(&name)
                        )
                    };
                    let source = position.expression().ok_or_else(|| Error::input(error()))?;
                    (Source::Expression(source), self.look_up(&position, budget))
                }
            };
            Ok(Definition { name, source, value })
        };
        variables.into_iter().map(definition).collect()
    }

    /// Restores a saved variable.
    pub(crate) fn define(&mut self, definition: &Definition, budget: &Budget) -> Result<(), Error> {
        let Definition { name, source, value } = definition;
        let term = source.term(budget)?;
        if let (Term::Position(position), Some(value)) = (&term, value) {
            self.workspace.valued.push((position.clone(), Value::try_parse(value, budget)?));
        }
        self.variables.insert(name.clone(), term);
        Ok(())
    }
}
