//! Parses operators. The methods are in order of precedence, from lowest to highest.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use upstar_values::error::Error;
use upstar_values::short::notation::Grammar;

use super::Parser;
use crate::research::calc::functions::Function;
use crate::research::calc::tree::{Expression, Id, Link, Operation};

/// The comparison operators: the spellings of each, and the orderings for which it is true. `None`
/// means that the games are confused. Longer tokens come first, so that `<=` is not read as `<`.
const COMPARISONS: [(&[&str], &[Option<Ordering>]); 9] = [
    (&["=="], &[Some(Equal)]),
    (&["!=", "≠"], &[Some(Less), Some(Greater), None]),
    (&["<=", "≤"], &[Some(Less), Some(Equal)]),
    (&[">=", "≥"], &[Some(Greater), Some(Equal)]),
    (&["<>", "‖", "∥"], &[None]),
    (&["<|", "⧏"], &[Some(Less), None]),
    (&["|>", "⧐"], &[Some(Greater), None]),
    (&["<"], &[Some(Less)]),
    (&[">"], &[Some(Greater)]),
];

impl<'t> Parser<'_, 't> {
    /// Reads `a or b`, the operator of lowest precedence.
    pub(super) fn disjunction(&mut self) -> Result<Id, Error> {
        self.chain(Self::conjunction, |this| {
            let operand = this.keyword("or", "||").then(|| this.conjunction()).transpose()?;
            Ok(operand.map(|operand| Operation::Connect { decisive: true, operand }))
        })
    }

    /// Reads `a and b`.
    fn conjunction(&mut self) -> Result<Id, Error> {
        self.chain(Self::negation, |this| {
            let operand = this.keyword("and", "&&").then(|| this.negation()).transpose()?;
            Ok(operand.map(|operand| Operation::Connect { decisive: false, operand }))
        })
    }

    /// Reads `not a`, or a comparison.
    fn negation(&mut self) -> Result<Id, Error> {
        let start = *self.cursor.skip_space();
        if self.keyword("not", "!") {
            let operand = self.nested(Self::negation)?;
            return self.node(start, Expression::Not(operand));
        }
        let left = self.infix()?;
        let place = *self.cursor.skip_space();
        let Some((_, orders)) = COMPARISONS.iter().find(|(tokens, _)| self.cursor.eat(tokens))
        else {
            return Ok(left);
        };
        let operation = Operation::Compare(orders, self.infix()?);
        self.node(start, Expression::Chain(left, vec![Link { place, operation }]))
    }

    /// Reads sums joined by `&` or by the name of a two-argument function, as in `g ConwayProduct
    /// h`.
    pub(super) fn infix(&mut self) -> Result<Id, Error> {
        self.chain(Self::sum, |this| {
            if !this.cursor.rest().starts_with("&&") && this.cursor.eat(&["&"]) {
                let operand = this.sum()?;
                return Ok(
                    Function::named("sided").map(|sided| Operation::Method(sided, vec![operand]))
                );
            }
            let mut ahead = this.cursor;
            let name = Some(ahead.word()).filter(|name| !name.is_empty());
            let Some(function) =
                name.and_then(Function::named).filter(|function| function.is_infix())
            else {
                return Ok(None);
            };
            this.cursor = ahead;
            Ok(Some(Operation::Method(function, vec![this.sum()?])))
        })
    }

    /// Reads `g + h` and `g - h`.
    pub(super) fn sum(&mut self) -> Result<Id, Error> {
        self.chain(Self::ordinal_sum, |this| {
            this.sign().map(|sign| Ok(Operation::Add(sign, this.ordinal_sum()?))).transpose()
        })
    }

    /// Reads `g : h`.
    fn ordinal_sum(&mut self) -> Result<Id, Error> {
        self.chain(Self::product, |this| {
            if this.cursor.rest().starts_with(":=") || !this.cursor.eat(&[":"]) {
                return Ok(None);
            }
            Ok(Some(Operation::Method(Function::ORDINAL_SUM, vec![this.product()?])))
        })
    }

    /// Reads multiplications, divisions and remainders.
    fn product(&mut self) -> Result<Id, Error> {
        self.chain(Self::signed, |this| {
            let place = this.cursor;
            if this.cursor.eat(&["/"]) {
                Ok(Some(Operation::Divide(this.signed()?)))
            } else if this.cursor.eat(&["%"]) {
                let modulus = this.signed()?;
                Ok(Function::named("mod").map(|rest| Operation::Method(rest, vec![modulus])))
            } else if !this.cursor.eat(&["* ", "*\t", "×", "·", "⋅", "*", "∗"]) {
                Ok(None)
            } else if this.cursor.since(place) != "*" && this.cursor.since(place) != "∗"
                || this.is_times(this.cursor)
            {
                Ok(Some(Operation::Times(this.signed()?)))
            } else {
                Err(place.error("a multiple needs spaces, as in g * 3, and a star is added with +"))
            }
        })
    }

    /// Reads an operand, which may be negated, and any method calls that follow it.
    pub(super) fn signed(&mut self) -> Result<Id, Error> {
        // As in `+3`, a plus sign tells a value in parentheses from a position.
        if { self.cursor }.skip_space().rest().starts_with("+(") {
            self.cursor.skip_space().eat(&["+"]);
        }
        self.nested(|this| {
            this.chain(Self::operand, |this| {
                let call = this.cursor.eat(&["."]).then(|| this.call(1, false)).transpose()?;
                Ok(call.map(|(function, arguments)| Operation::Method(function, arguments)))
            })
        })
    }

    /// Reads an operand with `first`, and then reads operations with `next` until there are no
    /// more.
    fn chain(
        &mut self,
        first: fn(&mut Self) -> Result<Id, Error>,
        next: fn(&mut Self) -> Result<Option<Operation>, Error>,
    ) -> Result<Id, Error> {
        let start = *self.cursor.skip_space();
        let first = first(self)?;
        let mut steps = Vec::new();
        loop {
            let place = *self.cursor.skip_space();
            let Some(operation) = next(self)? else { break };
            self.meter.charge(2 * size_of::<Link<'_>>())?;
            steps.push(Link { place, operation });
        }
        if steps.is_empty() { Ok(first) } else { self.node(start, Expression::Chain(first, steps)) }
    }

    /// Reads `word` or `symbol` if one comes next, and returns whether it did.
    fn keyword(&mut self, word: &str, symbol: &str) -> bool {
        let mut ahead = *self.cursor.skip_space();
        let found = ahead.eat(&[symbol]) || ahead.word() == word;
        self.cursor = if found { ahead } else { self.cursor };
        found
    }
}
