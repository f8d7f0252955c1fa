//! The games: their positions, moves and text.

pub(crate) mod amazons;
pub(crate) mod clobber;
pub(crate) mod colouring;
pub(crate) mod cram;
pub(crate) mod domineering;
mod edge_list;
pub(crate) mod focus;
mod grid_game;
pub(crate) mod hackenbush;
pub(crate) mod heaps;
pub(crate) mod konane;
mod notated;
mod ruleset;
mod state;
pub(crate) mod toads_and_frogs;

pub(crate) use grid_game::{GridRules, OnGrid};
pub(crate) use notated::{Kind, MoveName, Notated, Region};
pub use ruleset::Ruleset;
pub(crate) use ruleset::{Visitor, collect_options, narrow_planes, wraps_ruleset};
pub use state::{Ending, GameState};
pub(crate) use state::{Headers, Playable};
