//! The games: their positions, moves and text.

pub mod amazons;
mod notated;
mod ruleset;

pub(crate) use notated::{Kind, MoveName, Notated, Region};
pub use ruleset::Ruleset;
pub(crate) use ruleset::{Visitor, collect_options, narrow_planes, wraps_ruleset};
