//! Where players meet: the game loop, matches, records, other programs, and UCI.

pub(crate) mod analysis;
mod external;
mod game;
mod matches;
mod process;
mod rating;
mod record;
pub(crate) mod sgf;
pub(crate) mod uci;

pub(crate) use external::{Classroom, UciEngine};
pub(crate) use game::{Action, Table, play};
pub(crate) use matches::{Entrant, Match, Played};
pub(crate) use rating::Rating;
pub(crate) use record::Record;
