//! A game in progress, as players, matches and records see it.

mod amazons;
mod focus;

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use upstar_games::Ending;
use upstar_values::error::Error;

/// The header fields of a record, by their names in lower case.
pub type Headers<'a> = BTreeMap<String, &'a str>;

/// A position together with whose turn it is. Computer players, matches and records use this trait
/// to handle both Amazons and Focus.
///
/// Players are identified by their seat, which is a number from 0.
pub trait TurnState: Clone + Send + Sync + 'static {
    /// A move.
    type Move: Copy + Debug + Display + Eq + Send + Sync;

    /// The game's name in records.
    const NAME: &str;
    /// Help text that explains how to type a move.
    const MOVE_HELP: &str;

    /// The legal moves of the player whose turn it is. There are none once the game is over.
    fn moves(&self) -> Vec<Self::Move>;

    /// The state after a move.
    ///
    /// # Errors
    /// [`Error::Input`] says why the move is illegal.
    fn after(&self, mv: Self::Move) -> Result<Self, Error>;

    /// The position on one line, for messages.
    fn position_text(&self) -> String {
        let fields = self.headers().into_iter().map(|(name, text)| format!("{name}: {text}"));
        fields.collect::<Vec<String>>().join(", ")
    }

    /// The number of players.
    fn seats(&self) -> usize;

    /// The name of the player in a seat.
    fn seat_name(seat: usize) -> &'static str;

    /// The seat of the player to move.
    fn seat_to_move(&self) -> usize;

    /// How the game has ended, if it has.
    fn end(&self) -> Option<Ending>;

    /// Parses a move, without checking that it is legal. Text that is not a move gives an
    /// [`Error::Input`].
    fn read_move(&self, text: &str) -> Result<Self::Move, Error>;

    /// Formats a move in the notation of records.
    fn write_move(&self, mv: Self::Move) -> String;

    /// Whether `text` contains a move. The record reader does not skip such a line as a title or a
    /// comment.
    fn has_move(text: &str) -> bool;

    /// Splits one line of a record into its moves.
    fn split_moves(line: &str) -> Vec<&str> {
        vec![line]
    }

    /// The header fields that describe this state as the start of a record.
    fn headers(&self) -> Vec<(&'static str, String)>;

    /// Builds the starting state of a record from its header fields. `first_move` may show who
    /// moves first. An invalid field gives an [`Error::Input`].
    fn from_headers(headers: &Headers<'_>, first_move: Option<&str>) -> Result<Self, Error>;
}
