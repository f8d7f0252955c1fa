#![doc = include_str!("../README.md")]

pub mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod latex;
pub mod render;
mod research;
#[cfg(feature = "routes")]
#[doc(hidden)]
pub mod routes;
#[cfg(feature = "web")]
mod web;

#[doc(hidden)]
pub use upstar_games::Representation;
pub use upstar_games::board::{Cell, Square};
pub use upstar_games::{Ending, Ruleset, collect_options};
pub use upstar_play::TurnState;
pub use upstar_play::ai::{Choice, Line, Method, Proved, Random, Strategy};
pub use upstar_solver::{Evaluator, Solver, Verdict};
pub use upstar_values::budget::Budget;
pub use upstar_values::error::{Error, InputError, Limit};
pub use upstar_values::short::{Notation, Outcome, Player, Property, Rational, Thermograph, Value};

/// The game of the Amazons. Black is Left, and White is Right.
pub mod amazons {
    pub use upstar_games::amazons::{Illegal, Move, Position, State};
    pub use upstar_play::ai::amazons::{Ai, classroom};
}

/// Focus, also sold as Domination, for two to four players.
pub mod focus {
    pub use upstar_games::focus::{Move, Position, Rules, Seat, Stack, Start, State};
    pub use upstar_play::ai::focus::{
        Algorithm, Control, Heuristic, Material, Searcher, Term, Tuned,
    };
}
