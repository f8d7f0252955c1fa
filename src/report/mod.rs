//! The typed results that `--json` serialises.

mod focus;
mod graph;
mod matches;
mod moves;
mod rules;
mod solve;
mod split;
mod subject;
mod value;

pub(crate) use focus::{FocusAi, FocusMove, FocusMoves};
pub(crate) use graph::{GameGraph, canonical_graph};
pub(crate) use matches::{GameReport, MatchReport};
pub(crate) use moves::{MoveReport, MovesReport, Perft, Validity};
pub(crate) use rules::Rules;
pub(crate) use solve::{Side, SolveReport, Step};
pub(crate) use split::SplitReport;
pub(crate) use subject::{Operand, Subject};
pub(crate) use value::{Style, ThermographReport, ValueReport};
