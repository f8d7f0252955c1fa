//! The games: their positions, moves and text.

pub(crate) mod amazons;
mod any_grid;
mod any_position;
mod clobber;
mod colouring;
mod cram;
mod description;
pub(crate) mod domineering;
mod edge_list;
mod erased;
mod fallible;
pub(crate) mod focus;
mod grid_rules;
mod hackenbush;
mod heaps;
mod konane;
mod notated;
mod on_grid;
mod ruleset;
mod state;
mod sum;
mod toads_and_frogs;

pub(crate) use any_grid::AnyGrid;
pub use any_position::AnyPosition;
pub use description::Builtin;
pub(crate) use description::{Description, Family, GridFamily, ListFamily, Pieces, Symmetries};
pub(crate) use erased::{Erased, Representation};
pub use fallible::FallibleRuleset;
pub(crate) use grid_rules::GridRules;
pub use notated::{MoveName, RegionKind};
pub(crate) use notated::{Notated, Region};
pub(crate) use on_grid::OnGrid;
pub use ruleset::Ruleset;
pub(crate) use ruleset::{collect_options, wraps_ruleset};
pub use state::{Ending, GameState, Headers, Playable};
pub(crate) use sum::{Sum, ValueGame};

/// The built-in rulesets. A line here gives one to every command, the calculator, surveys and
/// the page.
const RULESETS: &[Description] = &[
    amazons::DESCRIPTION,
    domineering::DESCRIPTION,
    cram::DESCRIPTION,
    clobber::DESCRIPTION,
    konane::DESCRIPTION,
    toads_and_frogs::DESCRIPTION,
    heaps::NIM,
    heaps::SUBTRACTION,
    colouring::COL,
    colouring::SNORT,
    hackenbush::DESCRIPTION,
];
