//! Values as text, both ways.

mod cursor;
mod name;
mod read;
mod write;

pub(crate) use cursor::Cursor;
pub(crate) use read::{Grammar, MINUS, parse};
pub(crate) use write::{abridge, define, label, write};

/// The most bytes in a text that is read or written.
pub(crate) const MAX_TEXT: usize = 10_000_000;

/// A style in which values print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Notation {
    /// For people: `±2`, `1↑*`, `{3|{2|1}}`
    #[default]
    Unicode,
    /// CGSuite's spelling: `+-2`, `1^*`, `{3||2|1}`
    Ascii,
    /// Conway's brackets in plain text: `<2|-2>`, `1^*`, `<3|<2|1>>`
    Angle,
    /// For papers, in math mode; it is not read back
    Latex,
    /// No names, and only numbers at the leaves: `{2|-2}`, `{1,{1|1}|1}`
    Expanded,
}
