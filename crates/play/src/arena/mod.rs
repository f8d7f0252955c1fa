//! Games between players: the game loop, matches, records, reviews, and the UCI and Botzone
//! protocols.

mod analysis;
mod botzone;
mod botzone_bot;
mod botzone_log;
mod error_tail;
mod external;
mod forfeit;
mod game;
mod list;
mod list_line;
mod matches;
mod process;
mod rating;
mod record;
#[cfg(test)]
mod record_tests;
mod round_robin;
mod saver;
mod sgf;
mod sgf_extras;
mod sprt;
mod uci;
mod variations;

pub use analysis::{Analysis, Judged, MarginLoss, Standing, analyse, standing};
pub use botzone::{botzone_opening, serve_botzone};
pub use forfeit::Forfeit;
pub use game::{Action, Table, play};
pub use matches::{Entrant, Match, Played};
pub use rating::{Rating, fit_ratings};
pub use record::Record;
pub use round_robin::RoundRobin;
pub use saver::RecordSaver;
pub use sprt::{Sprt, SprtReport};
pub use uci::serve_uci;
pub use variations::Branch;
