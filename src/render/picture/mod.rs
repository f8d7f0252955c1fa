//! Pictures. The same drawing code produces both SVG and TikZ.

mod board;
mod canvas;
mod diagram;
mod dot;
mod family;
mod layout;
mod marks;
mod plot;
mod sequence;
mod tree;

#[cfg(feature = "cli")]
pub(crate) use board::streamed_board;
pub use board::{board, split};
pub use canvas::Medium;
#[cfg(feature = "routes")]
pub(crate) use diagram::graph_geometry;
pub use dot::dot;
pub use family::family;
pub use marks::marked_board;
pub use plot::{Curve, thermographs, thermographs_as_text};
pub use sequence::sequence;
pub use tree::tree;
