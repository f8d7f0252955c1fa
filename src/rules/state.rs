//! A game in progress, as players, matches and records see it.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use crate::error::Error;

/// A position together with whose turn it is.
pub trait GameState: Clone + Send + Sync + 'static {
    /// A move.
    type Move: Copy + Debug + Display + Eq + Send + Sync;

    /// The legal moves of the player whose turn it is. There are none once the game is over.
    fn moves(&self) -> Vec<Self::Move>;
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The winner's seat, from 0, or `None` for a draw.
    pub winner: Option<usize>,
    /// Why the game ended.
    pub reason: String,
}

/// The fields at the head of a record, by name.
pub(crate) type Headers<'a> = BTreeMap<String, &'a str>;

/// What the game loop and records need of a game.
pub(crate) trait Playable: GameState {
    const NAME: &str;
    /// How a human is to type a move.
    const MOVE_HELP: &str;

    fn seats(&self) -> usize;

    fn seat_name(seat: usize) -> &'static str;

    fn seat_to_move(&self) -> usize;

    fn end(&self) -> Option<Ending>;

    /// The state after a move, or why the move is illegal.
    fn after(&self, mv: Self::Move) -> Result<Self, Error>;

    fn read_move(&self, text: &str) -> Result<Self::Move, Error>;

    fn write_move(&self, mv: Self::Move) -> String;

    /// The moves on one line of a record.
    fn cut_moves(line: &str) -> Vec<&str> {
        vec![line]
    }

    /// The fields that give this state as the start of a record.
    fn headers(&self) -> Vec<(&'static str, String)>;

    fn from_headers(headers: &Headers<'_>, first_move: Option<&str>) -> Result<Self, Error>;
}
