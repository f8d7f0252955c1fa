//! The game of the Amazons. Black is Left, and White is Right.

mod board;
mod bounds;
mod fen;
mod moves;
mod order;
mod position;

pub(crate) use board::Board;
pub(crate) use moves::Claim;
pub use moves::{Illegal, Move};
pub use position::Position;
