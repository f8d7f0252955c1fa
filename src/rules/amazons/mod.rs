//! The game of the Amazons. Black is Left, and White is Right.

mod board;
mod bounds;
pub(crate) mod evaluation;
mod fen;
mod killers;
mod moves;
mod order;
mod perft;
mod position;
pub(crate) mod sgf;
mod start;
mod state;
mod whole_board;

pub(crate) use board::Board;
pub(crate) use moves::Claim;
pub use moves::{Illegal, Move};
pub use position::Position;
pub use state::State;
pub(crate) use whole_board::{BoardWord, STANDARD};

use super::{AnyPosition, Description, Family, GridFamily, Pieces, Representation, Symmetries};
use crate::board::Spelling;

pub(super) const DESCRIPTION: Description = Description {
    name: "amazons",
    about: "An amazon moves as a queen does, and then shoots an arrow that kills a square",
    read: |text| Ok(Position::read(text)?.map(AnyPosition::of)),
    start: Some(start::opening),
    family: Family::Grids(GridFamily {
        spelling: &Spelling::LETTERS,
        symmetries: Symmetries::Square,
        pieces: Pieces::Each(1),
        flaw: |_| None,
        position: Some(|planes| Representation::Amazons(Board(planes))),
        regions: Some(|planes| Board(*planes).regions(!0).count() as u32),
    }),
};
