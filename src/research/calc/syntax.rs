//! Expressions, which are evaluated as they are read.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeMap;

use super::Variables;
use super::functions::Function;
use super::object::{Object, number};
use crate::error::{Error, quote};
use crate::exact::Evaluator;
use crate::value::notation::{Cursor, Grammar, MINUS};
use crate::value::{Game, Store};

/// Longer tokens come first, with the orders in which each holds.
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
/// What CGSuite puts before a name.
const PREFIXES: [&str; 5] = ["game.grid.", "game.strip.", "game.heap.", "game.", "Grid."];
const CONSTANTS: [&str; 9] = ["true", "false", "and", "or", "not", "L", "R", "N", "P"];

pub(super) struct Parser<'a, 't> {
    cursor: Cursor<'t>,
    evaluator: &'a mut Evaluator,
    variables: &'a Variables,
    pub(super) assigned: BTreeMap<String, Object>,
    /// Whether to check the syntax only, as of the right side of `false and`.
    dry: bool,
}

impl<'t> Grammar<'t> for Parser<'_, 't> {
    fn cursor(&mut self) -> &mut Cursor<'t> {
        &mut self.cursor
    }

    fn store(&mut self) -> &mut Store {
        &mut self.evaluator.store
    }

    fn option(&mut self) -> Result<Game, Error> {
        self.game_from(Self::infix)
    }

    fn stake(&mut self) -> Result<Game, Error> {
        self.game_from(|this| this.nested(Self::operand))
    }
}

impl<'a, 't> Parser<'a, 't> {
    pub(super) fn new(
        text: &'t str,
        evaluator: &'a mut Evaluator,
        variables: &'a Variables,
        dry: bool,
    ) -> Result<Self, Error> {
        Ok(Parser {
            cursor: Cursor::new(text)?,
            evaluator,
            variables,
            assigned: BTreeMap::new(),
            dry,
        })
    }

    /// Applies an operator that stands at `place`, unless this is a dry run.
    fn apply(
        &mut self,
        place: Cursor<'t>,
        work: impl FnOnce(&mut Evaluator) -> Result<Object, Error>,
    ) -> Result<Object, Error> {
        if self.dry {
            Ok(Game::ZERO.into())
        } else {
            work(self.evaluator).map_err(|error| place.place(error))
        }
    }

    fn game_from(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Object, Error>,
    ) -> Result<Game, Error> {
        let place = *self.cursor.skip_space();
        let object = read(self)?;
        self.apply(place, |_| object.game().map(Object::Game))?.game()
    }

    fn keyword(&mut self, word: &str, symbol: &str) -> bool {
        let mut ahead = *self.cursor.skip_space();
        let found = ahead.eat(&[symbol]) || ahead.word() == word;
        self.cursor = if found { ahead } else { self.cursor };
        found
    }

    /// The last statement's result, and whether that was an assignment.
    pub(super) fn statements(&mut self) -> Result<(Object, bool), Error> {
        loop {
            let name = self.target()?;
            let object = self.either()?;
            if let Some(name) = name {
                self.assigned.insert(name.to_owned(), object.clone());
            }
            if !self.cursor.skip_space().eat(&[";"]) || self.at_end() {
                return if self.at_end() {
                    Ok((object, name.is_some()))
                } else {
                    Err(self.cursor.unexpected("an operator or the end"))
                };
            }
        }
    }

    fn at_end(&mut self) -> bool {
        let rest = self.cursor.skip_space().rest();
        rest.is_empty() || rest.starts_with("//")
    }

    /// Reads `name =` or `name :=`, if that comes next.
    fn target(&mut self) -> Result<Option<&'t str>, Error> {
        let mut ahead = *self.cursor.skip_space();
        let name = ahead.word();
        if !name.starts_with(char::is_alphabetic)
            || ahead.skip_space().rest().starts_with("==")
            || !ahead.eat(&[":=", "="])
        {
            return Ok(None);
        }
        let is_down = name.starts_with('v')
            && name.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit());
        if is_down || CONSTANTS[..5].contains(&name) {
            return Err(self.cursor.error(format!("{} cannot be a variable", quote(name))));
        }
        self.cursor = ahead;
        Ok(Some(name))
    }

    fn either(&mut self) -> Result<Object, Error> {
        self.connective(("or", "||"), true, |this| {
            this.connective(("and", "&&"), false, Self::negation)
        })
    }

    /// Operands joined by a word, of which those after a `decisive` one are not evaluated.
    fn connective(
        &mut self,
        (word, symbol): (&str, &str),
        decisive: bool,
        read: impl Fn(&mut Self) -> Result<Object, Error>,
    ) -> Result<Object, Error> {
        let mut place = *self.cursor.skip_space();
        let mut result = read(self)?;
        while self.keyword(word, symbol) {
            let was_dry = self.dry;
            self.dry = was_dry || result.truth().map_err(|error| place.place(error))? == decisive;
            place = *self.cursor.skip_space();
            let next = read(self)?;
            if !std::mem::replace(&mut self.dry, was_dry) {
                result = self.apply(place, |_| next.truth().map(Object::Truth))?;
            }
        }
        Ok(result)
    }

    fn negation(&mut self) -> Result<Object, Error> {
        let place = *self.cursor.skip_space();
        if self.keyword("not", "!") {
            let operand = self.nested(Self::negation)?;
            return self.apply(place, |_| Ok(Object::Truth(!operand.truth()?)));
        }
        let left = self.infix()?;
        let place = *self.cursor.skip_space();
        let Some(i) = COMPARISONS.iter().position(|(tokens, _)| self.cursor.eat(tokens)) else {
            return Ok(left);
        };
        let right = self.infix()?;
        self.apply(place, |evaluator| {
            let order = match (&left, &right) {
                (Object::Game(g), _) => evaluator.store.compare(*g, right.game()?)?,
                _ if i < 2 && std::mem::discriminant(&left) == std::mem::discriminant(&right) => {
                    (left == right).then_some(Equal)
                }
                _ => return Err(left.unwanted("a game")),
            };
            Ok(Object::Truth(COMPARISONS[i].1.contains(&order)))
        })
    }

    /// Sums, with the names of functions of two games between them: `g ConwayProduct h`.
    fn infix(&mut self) -> Result<Object, Error> {
        let mut total = self.sum()?;
        loop {
            let place = *self.cursor.skip_space();
            let mut ahead = place;
            let name = Some(ahead.word()).filter(|name| !name.is_empty());
            let Some(function @ Function::OfGames(2, _)) = name.and_then(Function::named) else {
                return Ok(total);
            };
            self.cursor = ahead;
            let arguments = [total, self.sum()?];
            total = self.apply(place, |evaluator| function.call(&arguments, evaluator))?;
        }
    }

    fn sum(&mut self) -> Result<Object, Error> {
        let mut total = self.ordinal_sum()?;
        loop {
            let place = *self.cursor.skip_space();
            let Some(sign) = self.sign() else { return Ok(total) };
            let term = self.ordinal_sum()?;
            total = self.apply(place, |evaluator| {
                Ok(evaluator.store.add_for(sign, total.game()?, term.game()?)?.into())
            })?;
        }
    }

    fn ordinal_sum(&mut self) -> Result<Object, Error> {
        let mut total = self.product()?;
        loop {
            let place = *self.cursor.skip_space();
            if place.rest().starts_with(":=") || !self.cursor.eat(&[":"]) {
                return Ok(total);
            }
            let top = self.product()?;
            total = self.apply(place, |evaluator| {
                Ok(evaluator.store.ordinal_sum(total.game()?, top.game()?)?.into())
            })?;
        }
    }

    fn product(&mut self) -> Result<Object, Error> {
        let mut total = self.signed()?;
        loop {
            let place = *self.cursor.skip_space();
            let divides = !self.at_end() && self.cursor.eat(&["/"]);
            if !divides && !self.cursor.eat(&["* ", "*\t", "×", "·"]) {
                return match place.rest().starts_with('*') {
                    true => Err(place
                        .error("a multiple needs spaces, as in 3 * g, and a star is added with +")),
                    false => Ok(total),
                };
            }
            let factor = self.signed()?;
            total = self.apply(place, |evaluator| {
                let (g, h) = (total.game()?, factor.game()?);
                if divides {
                    Ok(number(g)?.over(number(h)?)?.into())
                } else if g.as_integer().or(h.as_integer()).is_some()
                    || g.as_number().and(h.as_number()).is_some()
                {
                    Ok(evaluator.store.conway_product(g, h)?.into())
                } else {
                    Err(Error::input("a multiple needs an integer; see also norton_product"))
                }
            })?;
        }
    }

    /// An operand with its methods, or the negative of one.
    fn signed(&mut self) -> Result<Object, Error> {
        self.nested(|this| {
            let mut object = this.operand()?;
            while this.cursor.skip_space().eat(&["."]) {
                object = this.call(vec![object], false)?;
            }
            Ok(object)
        })
    }

    fn operand(&mut self) -> Result<Object, Error> {
        let place = self.cursor;
        if let Some(g) = self.literal()? {
            Ok(g.into())
        } else if self.cursor.eat(MINUS) {
            let object = self.signed()?;
            self.apply(place, |evaluator| Ok(evaluator.store.neg(object.game()?)?.into()))
        } else if self.cursor.eat(&["("]) {
            let object = self.either()?;
            self.cursor.expect(&[")"]).map(|()| object)
        } else if let Some(quotes) = [['"', '"'], ['\'', '\''], ['“', '”']]
            .iter()
            .find(|q| self.cursor.eat(&[&q[0].to_string()]))
        {
            let text = self.cursor.take_while(|c| c != quotes[1]).to_owned();
            self.cursor.expect(&[&quotes[1].to_string()]).map(|()| Object::Text(text))
        } else {
            self.named()
        }
    }

    fn named(&mut self) -> Result<Object, Error> {
        let mut ahead = self.cursor;
        let name = ahead.word();
        let is_call = { ahead }.skip_space().rest().starts_with('(');
        let known = match (self.assigned.get(name), self.variables.get(name)) {
            _ if is_call => None,
            (Some(object), _) => Some(object.clone()),
            (_, Some(object)) => Some(object.try_map(|value| self.evaluator.store.thaw(value))?),
            _ if CONSTANTS[..2].contains(&name) => Some(Object::Truth(name == "true")),
            _ => CONSTANTS[5..].contains(&name).then(|| Object::Text(name.to_owned())),
        };
        if let Some(object) = known {
            self.cursor = ahead;
            return Ok(object);
        }
        let on_graph = self.cursor.eat(&["game.graph."]);
        if !name.is_empty() && (on_graph || is_call || self.cursor.eat(&PREFIXES)) {
            return self.call(Vec::new(), on_graph);
        }
        Err(self.unsupported().unwrap_or_else(|| match name {
            "" => self.cursor.unexpected("a value"),
            _ => self.cursor.error(format!("{} is not defined", quote(name))),
        }))
    }

    /// Reads a function's name, and any arguments that follow those given.
    fn call(&mut self, mut arguments: Vec<Object>, on_graph: bool) -> Result<Object, Error> {
        let (place, unsupported) = (*self.cursor.skip_space(), self.unsupported());
        let name = self.cursor.word();
        let unknown = || {
            unsupported.unwrap_or_else(|| place.error(format!("{} is not a function", quote(name))))
        };
        let function = Function::named(name).ok_or_else(unknown)?;
        let function = if on_graph { function.on_graph() } else { function };
        if self.cursor.skip_space().eat(&["("]) && !self.cursor.skip_space().eat(&[")"]) {
            arguments.push(self.either()?);
            while self.cursor.skip_space().eat(&[","]) {
                arguments.push(self.either()?);
            }
            self.cursor.expect(&[")"])?;
        }
        function.check_count(arguments.len()).map_err(|error| place.place(error))?;
        self.apply(place, |evaluator| function.call(&arguments, evaluator))
    }
}
