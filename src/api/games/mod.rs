//! Whole games of Amazons and Focus: records, matches and reviews.
//!
//! A [`Record`] holds a game, [`play`] continues it, and [`analyse`] reviews it. [`Match`] plays many
//! games between two programs. [`serve_uci`] and [`serve_botzone`] play for other programs.
//!
//! ```
//! use upstar::api::games::Record;
//!
//! let mut record = Record::read_amazons("d1-d7/g7")?;
//! record.play_at(None, Some("a7-b7/b2"))?;
//! assert_eq!(record.moves().len(), 2);
//! # Ok::<(), upstar::Error>(())
//! ```

mod matches;
mod tournament;
mod view;

pub use matches::{GameReport, MatchReport};
pub use tournament::{PlayerStanding, Tournament, TournamentGame, TournamentReport};
pub use upstar_play::Headers;
pub use upstar_play::arena::{
    Action, Analysis, Branch, Entrant, Forfeit, Judged, MarginLoss, Match, Played, Rating, Record,
    RecordSaver, RoundRobin, Sprt, SprtReport, Standing, Table, analyse, botzone_opening, play,
    serve_botzone, serve_uci, standing,
};
pub use view::{AmazonsView, FocusView, GameView};
