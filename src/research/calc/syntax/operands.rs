//! Parses operands: literals, strings, names and function calls.

use upstar_values::error::{Error, quote};
use upstar_values::short::notation::{Grammar, Literal, MINUS, by_word, parse_shared};

use super::Parser;
use super::brackets::QUOTES;
use crate::research::calc::functions::Function;
use crate::research::calc::lookup::nearest_name;
use crate::research::calc::tree::{Expression, Id};

/// The package prefixes that CGSuite writes before a name.
const PREFIXES: [&str; 5] = ["game.grid.", "game.strip.", "game.heap.", "game.", "Grid."];

/// The meaning of a built-in name that is not a function.
pub(super) fn constant(name: &str) -> Option<Expression<'_>> {
    match name {
        "true" | "false" => Some(Expression::Truth(name == "true")),
        "L" | "R" | "N" | "P" | "D" | "NHat" | "NCheck" | "PHat" | "PCheck" | "Left" | "Right" => {
            Some(Expression::Text(name))
        }
        _ if upstar_values::loopy::named(name).is_some() => Some(Expression::Loopy(name)),
        _ => by_word(name).map(|g| Expression::Literal(Literal::Leaf(g))),
    }
}

/// The end of an error message that suggests a built-in name for `word`. It is empty if no name is
/// close.
fn suggestion(word: &str) -> String {
    nearest_name(word).map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

impl<'t> Parser<'_, 't> {
    /// Reads a literal, a name, a call, a negation, or an expression in parentheses.
    pub(super) fn operand(&mut self) -> Result<Id, Error> {
        let place = self.cursor;
        let expression = if let Some(extended) = self.loopy_or_misere()? {
            extended
        } else if let Some(literal) = self.literal()? {
            self.tree.nodes[literal.0].place = place;
            self.warn_if_misleading(self.cursor.since(place));
            return Ok(literal);
        } else if self.cursor.eat(MINUS) {
            Expression::Negative(self.signed()?)
        } else if let Some(value) = parse_shared(&mut self.cursor, self.meter.budget())? {
            self.meter.charge(value.heap_bytes())?;
            Expression::Value(value)
        } else if self.cursor.eat(&["("]) {
            let inside = self.disjunction()?;
            return self.cursor.expect(&[")"]).map(|()| inside);
        } else if self.cursor.rest().starts_with("'{") && self.cursor.eat(&["'"]) {
            let form = self.nested(Self::operand)?;
            self.cursor.expect(&["'"]).map(|()| Expression::Explicit(form))?
        } else if let Some(text) = self.quoted()? {
            text
        } else {
            self.named()?
        };
        self.node(place, expression)
    }

    /// Reads a string in quotes, if one comes next.
    fn quoted(&mut self) -> Result<Option<Expression<'t>>, Error> {
        let mut quotes = QUOTES.into_iter();
        let Some([_, close]) = quotes.find(|[open, _]| self.cursor.eat(&[open])) else {
            return Ok(None);
        };
        let text = self.cursor.take_while(|c| !close.contains(c));
        self.cursor.expect(&[close]).map(|()| Some(Expression::Text(text)))
    }

    /// Reads a variable, a constant, a named game or a function call.
    fn named(&mut self) -> Result<Expression<'t>, Error> {
        if ["Player.Left", "Player.Right"].iter().any(|name| self.cursor.rest().starts_with(name)) {
            self.cursor.eat(&["Player."]);
        }
        let mut ahead = self.cursor;
        let name = ahead.word();
        let is_call = { ahead }.skip_space().rest().starts_with('(');
        let known = match name {
            _ if is_call => None,
            _ if self.is_defined(name) => {
                self.warn_if_hiding(name);
                Some(Expression::Variable(name))
            }
            _ => constant(name),
        };
        if let Some(expression) = known {
            self.cursor = ahead;
            return Ok(expression);
        }
        let on_graph = self.cursor.eat(&["game.graph."]);
        if !name.is_empty() && (on_graph || is_call || self.cursor.eat(&PREFIXES)) {
            return self
                .call(0, on_graph)
                .map(|(function, arguments)| Expression::Call(function, arguments));
        }
        Err(self.unsupported().unwrap_or_else(|| match name {
            "" => self.cursor.unexpected("a value"),
            _ if Function::named(name).is_some() => self.cursor.error(format!(
                "{} is not defined as a variable; to call the function, write {name}(…)",
                quote(name)
            )),
            _ => self.cursor.error(format!("{} is not defined{}", quote(name), suggestion(name))),
        }))
    }

    /// Reads a function's name and its arguments. `given` is the number of arguments that came
    /// before the name: 1 for a method, and otherwise 0.
    pub(super) fn call(
        &mut self,
        given: usize,
        on_graph: bool,
    ) -> Result<(Function, Vec<Id>), Error> {
        let place = *self.cursor.skip_space();
        let unsupported = self.unsupported();
        let name = self.cursor.word();
        let unknown = || {
            unsupported.unwrap_or_else(|| {
                place.error(format!("{} is not a function{}", quote(name), suggestion(name)))
            })
        };
        let function = Function::named(name).ok_or_else(unknown)?;
        let function = if on_graph { function.on_graph() } else { function };
        let mut arguments = Vec::new();
        if self.cursor.skip_space().eat(&["("]) && !self.cursor.skip_space().eat(&[")"]) {
            let place = self.cursor;
            let is_text = function.takes_text() && place.rest().starts_with("'{");
            arguments.push(match is_text.then(|| self.quoted()).transpose()?.flatten() {
                Some(text) => self.node(place, text)?,
                None => self.disjunction()?,
            });
            while self.cursor.skip_space().eat(&[","]) {
                if let [b'0', b'0'..=b'9', ..] = self.cursor.skip_space().rest().as_bytes() {
                    return Err(self
                        .cursor
                        .error("a comma separates arguments: write a thousand as 1000"));
                }
                arguments.push(self.disjunction()?);
            }
            self.cursor.expect(&[")"])?;
        }
        function.check_count(given + arguments.len()).map_err(|error| place.place(error))?;
        Ok((function, arguments))
    }
}
