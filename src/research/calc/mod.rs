//! A calculator for short games, which also reads CGSuite's spelling.

mod functions;
mod graph;
mod object;
mod syntax;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::exact::Evaluator;
use crate::report::Style;
use crate::value::{Game, Value};
pub(crate) use functions::names;
pub(crate) use object::Object;
use syntax::Parser;

/// Variables are frozen, so they outlive the tables.
type Variables = BTreeMap<String, Object<Value>>;

#[derive(Debug, Default)]
pub(crate) struct Calculator {
    evaluator: Evaluator,
    pub(crate) variables: Variables,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Answer {
    pub(crate) value: Object<String>,
}

impl Answer {
    pub(crate) fn new(object: &Object<Value>, style: Style) -> Result<Answer, Limit> {
        let mut length = 0;
        let write = |value: &Value| {
            let text = style.value(value)?;
            length += text.len() + 1;
            if length > crate::value::notation::MAX_TEXT { Err(Limit::Text) } else { Ok(text) }
        };
        Ok(Answer { value: object.try_map(write)? })
    }
}

/// What a line came to.
pub(crate) struct Evaluated {
    pub(crate) object: Object<Value>,
    pub(crate) is_assignment: bool,
}

impl Calculator {
    /// Runs a line of statements. One that fails changes no variable.
    pub(crate) fn evaluate(&mut self, line: &str, budget: &Budget) -> Result<Evaluated, Error> {
        let (object, assigned, is_assignment) = self.evaluator.job(budget, |evaluator| {
            // A slip at the end of a line is found before any long work at its start.
            Parser::new(line, evaluator, &self.variables, true)?.statements()?;
            let mut parser = Parser::new(line, evaluator, &self.variables, false)?;
            let (object, is_assignment) = parser.statements()?;
            let assigned = parser.assigned;
            let mut freeze = |object: &Object| object.frozen(&mut evaluator.store);
            let assigned: Variables = assigned
                .iter()
                .map(|(name, object)| Ok((name.clone(), freeze(object)?)))
                .collect::<Result<_, Limit>>()?;
            Ok::<_, Error>((freeze(&object)?, assigned, is_assignment))
        })?;
        self.variables.extend(assigned);
        Ok(Evaluated { object, is_assignment })
    }
}

/// Whether a survey's `condition` holds of `g`. With no game, only its syntax is checked.
pub(crate) fn holds(
    condition: &str,
    g: Option<Game>,
    evaluator: &mut Evaluator,
) -> Result<bool, Error> {
    let none = Variables::new();
    let mut parser = Parser::new(condition, evaluator, &none, g.is_none())?;
    parser.assigned.insert("g".into(), Object::Game(g.unwrap_or_default()));
    let (object, _) = parser.statements()?;
    if g.is_some() { object.truth() } else { Ok(true) }
}
