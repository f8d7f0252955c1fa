//! Formats reports for people: text for a terminal, and pictures as SVG, TikZ or DOT.
//!
//! ```
//! use upstar::api::{Builtin, Engine};
//! use upstar::render::{self, Medium, Show};
//! use upstar::Budget;
//!
//! let position = Builtin::AMAZONS.read("x.|.#|.o")?.board;
//! assert!(Engine::new().value(&position, &Budget::default())?.plain_text().starts_with("value    ±2"));
//! assert!(render::board(&position, Medium::Svg)?.contains("<circle"));
//! # Ok::<(), upstar::Error>(())
//! ```

mod board;
mod explain;
mod family;
mod focus;
mod games;
mod picture;
mod quotient;
mod research;
mod results;
mod rules;
mod solve;
mod survey;
mod tex;
mod text;
mod theory;
mod tournament;
mod turn;

pub use board::amazons_board;
pub use family::term;
pub use focus::board as focus_board;
#[cfg(feature = "routes")]
pub(crate) use picture::graph_geometry;
#[cfg(feature = "cli")]
pub(crate) use picture::streamed_board;
pub use picture::{
    Curve, Medium, board, dot, family, marked_board, sequence, split, thermographs,
    thermographs_as_text, tree,
};
pub use survey::SurveyTable;
pub use text::Show;
#[cfg(feature = "cli")]
pub(crate) use text::{grounds, regions};
pub(crate) use tournament::forfeit_details;
