//! Reports as people read them.

mod board;
mod focus;
mod games;
pub(crate) mod picture;
mod research;
mod text;

pub(crate) use board::with_coordinates as board_with_coordinates;
pub(crate) use focus::board as focus_board;
pub(crate) use games::game_line;
pub(crate) use text::{Show, grounds, regions};
