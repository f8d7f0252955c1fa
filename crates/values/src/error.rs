//! The error types, and helpers for writing error messages.

use std::fmt;

/// Why a request was not answered.
///
/// ```
/// # use upstar_values::error::Error;
/// # use upstar_values::error::Limit;
/// # use upstar_values::short::Value;
/// assert!(matches!("{1|0} junk".parse::<Value>(), Err(Error::Input(why)) if why.column == Some(7)));
/// assert_eq!("^99999999999".parse::<Value>(), Err(Error::Limit(Limit::Number)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or asks for something undefined.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The input is valid, but a limit was reached.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// A method of a user-defined ruleset failed with this message.
    #[error("{0}")]
    Rule(String),
}

/// Separates limits from other errors, for callers that continue after a limit. A limit becomes the
/// inner error, and any other error is the outer one.
pub fn limited<T>(result: Result<T, Error>) -> Result<Result<T, Limit>, Error> {
    match result {
        Err(Error::Limit(limit)) => Ok(Err(limit)),
        result => result.map(Ok),
    }
}

impl Error {
    /// An input error with no location.
    #[doc(hidden)]
    pub fn input(cause: impl Into<String>) -> Error {
        InputError::new(cause).into()
    }

    /// An input error at a line, and optionally a column. Both count from 1.
    #[doc(hidden)]
    pub fn at(line: usize, column: Option<usize>, cause: impl Into<String>) -> Error {
        Error::Input(InputError { line: Some(line), column, cause: cause.into() })
    }
}

/// What is wrong with some input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct InputError {
    /// The line number, counting from 1.
    pub line: Option<usize>,
    /// The column number, in characters, counting from 1.
    pub column: Option<usize>,
    /// The cause, which quotes the offending text.
    pub cause: String,
}

impl InputError {
    pub(crate) fn new(cause: impl Into<String>) -> InputError {
        InputError { line: None, column: None, cause: cause.into() }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(column)) => write!(f, "column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// A limit that ended a computation. No guess is ever given in place of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The budget's time ran out.
    #[error("the time limit was reached")]
    Time,
    /// The budget's memory ran out.
    #[error("the memory limit was reached")]
    Memory,
    /// The budget's nodes ran out.
    #[error("the node limit was reached")]
    Nodes,
    /// The computation was cancelled.
    #[error("interrupted")]
    Cancelled,
    /// The position is too large to solve exactly with any budget.
    #[error("this position is too large to solve exactly")]
    Reach,
    /// A number, nimber or multiple of up is too large or too precise to store exactly.
    #[error(
        "the limit on numbers was reached: numbers must be below 2^63, with denominators up to 2^60, \
         nimbers below 2^62, and in a sum of ups and a nimber, both must be below 2^31"
    )]
    Number,
    /// A game is nested too deeply.
    #[error(
        "the limit on depth was reached: values may be nested 5,000 levels deep, and recursion may be 50,000 levels deep"
    )]
    Depth,
    /// An input or output text is too long.
    #[error(
        "the limit on text was reached: it is longer than 10,000,000 bytes (a value may have 200,000,000 in the notation `shared`)"
    )]
    Text,
    /// A board has too many squares.
    #[error(
        "the limit on boards was reached: a side is at most 60, and rows × (columns + 1) \
         at most 448, which allows 20×20; one row may have 1,000 squares"
    )]
    Board,
    /// A graph has too many vertices or edges.
    #[error(
        "the limit on graphs was reached: 448 vertices, or for Hackenbush and Arc Kayles 448 edges"
    )]
    Graph,
    /// There are too many heaps or counters.
    #[error(
        "the limit on heaps was reached: 100 heaps, each below 2^62, and 100 amounts or digits"
    )]
    Heaps,
    /// A survey has too many positions, or its positions are too large.
    #[error(
        "the limit on surveys was reached: rows × (columns + 1) is at most 64, or 120 for a shape of up to 64 squares, and a sample at most 10,000,000"
    )]
    Survey,
    /// Too few positions in a family match the filter, so a sample could not be drawn in time.
    #[error(
        "the time limit was reached before the sample was drawn: few positions of this family match, or none"
    )]
    Sample,
    /// A picture would have too many nodes.
    #[error(
        "the limit on pictures was reached: a graph has at most 10,000 nodes and 200,000 edges, \
         and a drawn tree at most 2,000 nodes and 16,000 points on a side; give a smaller depth"
    )]
    Picture,
    /// No stopper was found for the onside or the offside of a loopy game.
    #[error("no stopper was found for the onside or the offside of this game; it may have none")]
    Sidling,
    /// A proof would be too large.
    #[error("the limit on proofs was reached: a proof has at most 20,000,000 replies")]
    Proof,
    /// A misère quotient may be infinite.
    #[error(
        "the limit on misère quotients was reached: 400 generators, whose powers repeat within 64 copies"
    )]
    Quotient,
    /// A method for short games was given a loopy game, or a ruleset whose rules failed.
    #[error("this game is loopy or its rules failed: use `api::Engine`, which handles both")]
    NotShort,
    /// A board is too large for a game that a rule file defines.
    #[error(
        "the limit on boards was reached: with a rule file, rows × (columns + 1) is at most 1,089"
    )]
    RuleBoard,
    /// A rule file has so many partial matches that finding one move takes too long.
    #[error("the limit on rules was reached: finding one move took over 2,000,000 operations")]
    RuleWork,
}

/// A limit is serialized as its message.
impl serde::Serialize for Limit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Quotes user text for a message. It keeps the first 40 characters, and escapes control
/// characters.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut quoted = String::from("`");
    for c in text.chars().take(SHOWN) {
        if c.is_control() {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        quoted.push('…');
    }
    quoted + "`"
}

/// The error for a text that is not one of the `known` names. `kind` describes the names, as in "a
/// ruleset".
pub fn unknown(text: &str, kind: &str, known: impl Iterator<Item = impl fmt::Display>) -> Error {
    let known: Vec<String> = known.map(|name| name.to_string()).collect();
    Error::input(format!("{} is not {kind}: choose one of {}", quote(text), known.join(", ")))
}
