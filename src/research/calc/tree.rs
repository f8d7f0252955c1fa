//! The syntax tree of one line of input.

use std::cmp::Ordering;

use upstar_values::error::Error;
use upstar_values::impartial::MisereValue;
use upstar_values::short::notation::{Cursor, Literal};
use upstar_values::short::{Player, Value};

use super::functions::Function;

/// An index into `Tree::nodes`. Nodes refer to each other by index, so dropping a deep tree needs
/// no recursion.
#[derive(Clone, Copy)]
pub(super) struct Id(pub(super) usize);

/// A parsed line. It borrows names and strings from the line's text.
#[derive(Default)]
pub(super) struct Tree<'t> {
    pub(super) nodes: Vec<SyntaxNode<'t>>,
    pub(super) statements: Vec<Statement<'t>>,
    /// Warnings about expressions that are easy to misread.
    pub(super) notes: Vec<String>,
}

impl Tree<'_> {
    /// Gives a place in the line to the error of an operation at `call`. If the operation read the
    /// argument `text` as a position, and that is written in quotes, the place is inside the quotes.
    pub(super) fn place_error(&self, error: Error, call: Cursor<'_>, text: Option<Id>) -> Error {
        let node = text.map(|id| &self.nodes[id.0]);
        let (Error::Input(inner), Some(SyntaxNode { place, expression: Expression::Text(text) })) =
            (&error, node)
        else {
            return call.place(error);
        };
        let earlier_lines =
            text.split_inclusive('\n').take(inner.line.unwrap_or(1).saturating_sub(1));
        let line_start: usize = earlier_lines.map(|line| line.chars().count()).sum();
        let offset = line_start + inner.column.unwrap_or(1).saturating_sub(1);
        let mut cursor = *place;
        // The first step passes the opening quote.
        for _ in 0..=offset.min(text.chars().count()) {
            cursor.symbol();
        }
        cursor.error(&inner.cause)
    }
}

pub(super) struct Statement<'t> {
    /// The variable that the statement assigns, if any.
    pub(super) target: Option<&'t str>,
    pub(super) expression: Id,
}

/// An expression and its place in the text.
pub(super) struct SyntaxNode<'t> {
    /// The place at which an error in this expression is reported.
    pub(super) place: Cursor<'t>,
    pub(super) expression: Expression<'t>,
}

pub(super) enum Expression<'t> {
    Literal(Literal<Id>),
    /// A value written in the shared notation, which names its repeated subgames.
    Value(Value),
    Truth(bool),
    Text(&'t str),
    Variable(&'t str),
    /// A game in braces with a label, by which its options can refer back to it.
    Labelled(&'t str, Id),
    /// A reference to the enclosing game with this label. `None` is `pass`, which refers to the
    /// innermost enclosing game.
    Reference(Option<&'t str>),
    /// A loopy game that has a name.
    Loopy(&'t str),
    /// A misère game in brackets. The items are its options, which are heaps or games. A single
    /// item in the outermost brackets is the game itself.
    Misere {
        items: Vec<Id>,
        is_outermost: bool,
    },
    /// A misère game written in Conway's compact notation.
    Compact(MisereValue),
    /// A game in braces and quotes, which keeps its options as they are written.
    Explicit(Id),
    /// A nimber whose size is an expression, as in `*(3 + 5)`.
    Nimber(Id),
    Negative(Id),
    Not(Id),
    Call(Function, Vec<Id>),
    /// An operand and the operations applied to it, from left to right. This keeps a long sum from
    /// becoming a deep tree.
    Chain(Id, Vec<Link<'t>>),
}

/// One operation of a chain, and the place of its operator.
pub(super) struct Link<'t> {
    pub(super) place: Cursor<'t>,
    pub(super) operation: Operation,
}

pub(super) enum Operation {
    /// `or` or `and`. The operand is skipped if the result so far equals `decisive`, which is true
    /// for `or` and false for `and`.
    Connect {
        decisive: bool,
        operand: Id,
    },
    /// A comparison, with the orderings for which it is true.
    Compare(&'static [Option<Ordering>], Id),
    /// An addition if the player is Left, and a subtraction if it is Right.
    Add(Player, Id),
    Times(Id),
    Divide(Id),
    /// A call whose first argument is the result so far. The list holds the other arguments.
    Method(Function, Vec<Id>),
}
