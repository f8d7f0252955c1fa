//! Pictures: one drawing, written as SVG or as TikZ.

mod board;
mod canvas;
mod plot;
mod tree;

pub(crate) use board::board;
pub(crate) use canvas::Medium;
pub(crate) use plot::{Curve, thermographs, thermographs_as_text};
pub(crate) use tree::dot;
