//! Pictures: one drawing, written as SVG or as TikZ.

mod board;
mod canvas;
mod plot;
mod tree;

pub use board::board;
pub use canvas::Medium;
pub use plot::{Curve, thermographs, thermographs_as_text};
pub use tree::dot;
