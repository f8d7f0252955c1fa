//! The games: their positions, moves and text.

pub(crate) mod amazons;
mod any_grid;
mod any_position;
mod arc_kayles;
mod clobber;
mod colouring;
mod compact;
mod counts;
mod cram;
mod cutcake;
mod description;
pub(crate) mod domineering;
mod edge_list;
mod elephants;
mod erased;
mod fallible;
mod fission;
pub(crate) mod focus;
mod fox_and_geese;
mod grid_rules;
mod hackenbush;
pub(crate) mod heaps;
mod impartial;
mod konane;
mod misere;
mod nogo;
mod notated;
mod on_grid;
mod partizan_subtraction;
mod ruleset;
mod state;
mod stopper;
mod sum;
mod tactics;
mod toads_and_frogs;
mod toppling_dominoes;
mod wythoff;

pub(crate) use any_grid::AnyGrid;
pub use any_position::AnyPosition;
pub use description::Builtin;
pub(crate) use description::{Description, Family, GridFamily, ListFamily, Pieces, Symmetries};
pub(crate) use edge_list::Diagram;
pub(crate) use erased::{Erased, Representation};
pub use fallible::FallibleRuleset;
pub(crate) use grid_rules::GridRules;
pub(crate) use misere::Misere;
pub use notated::{MoveName, RegionKind};
pub(crate) use notated::{Notated, Region};
pub(crate) use on_grid::OnGrid;
pub use ruleset::Ruleset;
pub(crate) use ruleset::{collect_options, wraps_ruleset};
pub use state::{Ending, GameState, Headers, Playable};
pub(crate) use stopper::StopperGame;
pub(crate) use sum::{Sum, ValueGame};
pub(crate) use tactics::{Killers, Packed, TableKey, Tactics};

/// The built-in rulesets. A line here gives one to every command, the calculator, surveys and
/// the page. New ones go at the end, as checkpoints know a game by its place.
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
    nogo::DESCRIPTION,
    fission::DESCRIPTION,
    toppling_dominoes::DESCRIPTION,
    elephants::DESCRIPTION,
    heaps::OCTAL,
    partizan_subtraction::DESCRIPTION,
    wythoff::DESCRIPTION,
    arc_kayles::DESCRIPTION,
    cutcake::DESCRIPTION,
    toads_and_frogs::BACKSLIDING,
    fox_and_geese::DESCRIPTION,
];
