//! Where players meet: the game loop, matches, records, other programs, and UCI.

mod analysis;
mod external;
mod game;
mod list;
mod matches;
mod process;
mod rating;
mod record;
mod sgf;
mod uci;

pub use analysis::{Analysis, Judged, analyse};
pub use game::{Action, Table, play};
pub use matches::{Entrant, Match, Played};
pub use rating::Rating;
pub use record::Record;
pub use uci::serve_uci;
