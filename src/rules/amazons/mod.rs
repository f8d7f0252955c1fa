//! The game of the Amazons. Black is Left, and White is Right.

mod board;
mod bounds;
pub(crate) mod evaluation;
mod fen;
mod moves;
mod order;
mod perft;
mod position;
mod state;
mod terrain;

pub(crate) use board::Board;
pub(crate) use moves::Claim;
pub use moves::{Illegal, Move};
pub use position::Position;
pub use state::State;
pub(crate) use terrain::Terrain;
