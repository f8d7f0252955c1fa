//! Moves: all of them, the one chosen, and whether one is legal.

use serde::Serialize;

use crate::rules::MoveName;
use crate::value::Player;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MovesReport {
    pub(crate) player: Player,
    pub(crate) moves: Vec<ListedMove>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ListedMove {
    #[serde(rename = "move")]
    pub(crate) name: MoveName,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MoveReport {
    pub(crate) player: Player,
    #[serde(rename = "move")]
    pub(crate) name: Option<MoveName>,
    pub(crate) position: String,
    pub(crate) method: &'static str,
    pub(crate) proved: Option<&'static str>,
    /// The position after the move, in the spelling that came in.
    #[serde(skip)]
    pub(crate) board: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Validity {
    pub(crate) valid: bool,
    pub(crate) reason: Option<String>,
}
