//! The typed results that `--json` serialises.

mod moves;
mod split;
mod subject;
mod value;

pub(crate) use moves::{MoveReport, MovesReport, Validity};
pub(crate) use split::SplitReport;
pub(crate) use subject::{Rules, Subject};
pub(crate) use value::{Style, ValueReport};
