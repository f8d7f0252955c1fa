//! The parser, which turns a line into a syntax tree. The whole line is parsed before any of it is
//! evaluated, so a syntax error at its end is found before a long computation starts.
//!
//! This file has the parser's state, and reads statements. The submodules read expressions.

mod brackets;
mod extended;
mod operands;
mod operators;
mod warnings;

use rustc_hash::FxHashSet;
use upstar_values::budget::Meter;
use upstar_values::error::{Error, quote};
use upstar_values::short::notation::{Cursor, Grammar, Literal, by_word, has_bar_outside_brackets};

use super::tree::{Expression, Id, Link, Operation, Statement, SyntaxNode, Tree};

/// Words that cannot be multiplied. The first five are reserved, and cannot name a variable.
const CONSTANTS: [&str; 9] = ["true", "false", "and", "or", "not", "L", "R", "N", "P"];

/// Parses a line of statements. `is_variable` says which names are already defined.
pub(super) fn parse<'t>(
    text: &'t str,
    is_variable: &dyn Fn(&str) -> bool,
    meter: &mut Meter,
) -> Result<Tree<'t>, Error> {
    let start = Cursor::new(text)?;
    let mut parser = Parser {
        cursor: start,
        meter,
        is_variable,
        assigned: FxHashSet::default(),
        labels: Vec::new(),
        tree: Tree::default(),
    };
    match parser.statements() {
        Ok(()) => Ok(parser.tree),
        Err(error @ Error::Input(_)) => Err(brackets::unmatched(start).unwrap_or(error)),
        Err(error) => Err(error),
    }
}

/// A recursive descent parser.
struct Parser<'a, 't> {
    cursor: Cursor<'t>,
    meter: &'a mut Meter,
    is_variable: &'a dyn Fn(&str) -> bool,
    /// The variables that earlier statements on this line assign.
    assigned: FxHashSet<&'t str>,
    /// The labels of the games whose braces are still open, each with whether an option refers to
    /// it.
    labels: Vec<(&'t str, bool)>,
    tree: Tree<'t>,
}

impl<'t> Grammar<'t> for Parser<'_, 't> {
    type Term = Id;

    fn cursor(&mut self) -> &mut Cursor<'t> {
        &mut self.cursor
    }

    fn meter(&mut self) -> &mut Meter {
        self.meter
    }

    fn build(&mut self, literal: Literal<Id>) -> Result<Id, Error> {
        self.node(self.cursor, Expression::Literal(literal))
    }

    fn option(&mut self) -> Result<Id, Error> {
        self.infix()
    }

    fn stake(&mut self) -> Result<Id, Error> {
        self.nested(Self::operand)
    }

    fn times(&mut self, count: Id, game: Id) -> Result<Id, Error> {
        let place = self.cursor;
        let link = Link { place, operation: Operation::Times(game) };
        self.node(place, Expression::Chain(count, vec![link]))
    }

    /// A `*` multiplies if the text after it could not follow a value that ends in a star.
    fn is_times(&self, mut after: Cursor<'t>) -> bool {
        if after.skip_space().rest().starts_with(['{', '(', '⟨', '^', '↑', '↓', '⇑', '⇓'])
        {
            return true;
        }
        let word = after.word();
        let is_call = after.rest().starts_with('(')
            && !["tiny", "miny"].contains(&word.to_lowercase().as_str());
        word.starts_with(char::is_alphabetic)
            && !CONSTANTS.contains(&word)
            && (is_call
                || is_down(word)
                || self.is_defined(word)
                || by_word(word).is_some()
                || upstar_values::loopy::named(word).is_some())
    }
}

/// Whether the word is a multiple of down in ASCII, such as `v`, `vv` or `v3`.
fn is_down(word: &str) -> bool {
    word.starts_with('v') && word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit())
}

impl<'t> Parser<'_, 't> {
    /// Adds a node to the tree. An error in the node is reported at `place`.
    fn node(&mut self, place: Cursor<'t>, expression: Expression<'t>) -> Result<Id, Error> {
        self.meter.reserve(&mut self.tree.nodes, 1)?;
        self.tree.nodes.push(SyntaxNode { place, expression });
        Ok(Id(self.tree.nodes.len() - 1))
    }

    fn is_defined(&self, name: &str) -> bool {
        self.assigned.contains(name) || (self.is_variable)(name)
    }

    /// Reads statements, separated by semicolons, to the end of the line.
    fn statements(&mut self) -> Result<(), Error> {
        loop {
            let target = self.target()?;
            let expression = self.expression()?;
            self.assigned.extend(target);
            self.tree.statements.push(Statement { target, expression });
            let has_semicolon = self.cursor.skip_space().eat(&[";"]);
            if self.at_end() {
                return Ok(());
            } else if self.cursor.rest().starts_with('=') {
                return Err(self.cursor.error("`=` assigns to a name; a comparison is written =="));
            } else if self.cursor.rest().starts_with('|') {
                return Err(self.cursor.error("a game needs its braces, as in {1|0}"));
            } else if !has_semicolon {
                return Err(self.cursor.unexpected("an operator or the end"));
            }
        }
    }

    /// Reads the expression of a statement. Bars are also operators, as in `g |> h`, so a game
    /// without braces is tried only if the statement has no other reading.
    fn expression(&mut self) -> Result<Id, Error> {
        let start = self.cursor;
        let nodes = self.tree.nodes.len();
        let notes = self.tree.notes.len();
        let usual = self.disjunction();
        let end = *self.cursor.skip_space();
        let is_whole = usual.is_ok() && (self.at_end() || end.rest().starts_with(';'));
        if is_whole || !has_bar_outside_brackets(start.rest()) {
            return usual;
        }
        self.cursor = start;
        self.labels.clear();
        self.tree.nodes.truncate(nodes);
        self.tree.notes.truncate(notes);
        match (self.game_without_braces(), usual) {
            (Err(_), Err(error)) => Err(error),
            (game, _) => game,
        }
    }

    fn at_end(&mut self) -> bool {
        self.cursor.skip_space().rest().is_empty()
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
        if is_down(name) || CONSTANTS[..5].contains(&name) {
            return Err(self.cursor.error(format!("{} cannot be a variable", quote(name))));
        }
        self.warn_if_hiding(name);
        self.cursor = ahead;
        Ok(Some(name))
    }
}
