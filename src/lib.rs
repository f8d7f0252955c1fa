#![doc = include_str!("../README.md")]
// Much of what is private serves the commands, and is unused without them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod board;
mod budget;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod exact;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod report;
mod rules;
mod value;

pub use board::{Cell, Square};
pub use budget::Budget;
pub use error::{Error, InputError, Limit};
pub use exact::Evaluator;
pub use rules::{Ruleset, amazons};
pub use value::{Notation, Outcome, Player, Rational, Thermograph, Value};
