//! Computer players.

pub(crate) mod amazons;
pub(crate) mod focus;
mod strategy;
pub(crate) mod tuning;

pub use strategy::{Choice, Method, Proved, Random, Strategy};
pub(crate) use strategy::{Rng, seeded};
