//! Exact answers for any ruleset: values, splits and optimal moves.
//!
//! There are three things with three lifetimes. A `Store` of interned values lives as long as any
//! table names them. `Tables` of what is proved last across calls. A `Search` is one call. A
//! `Workspace` owns the first two, and starts the third on one thread or many.

mod cache;
mod canonical;
mod claims;
mod evaluator;
mod optimal;
mod run;
mod search;
mod solver;
mod split;
mod tables;
mod values;
mod widening;
mod wins;
mod workspace;

pub use evaluator::{Evaluator, Solver, Verdict};
pub(crate) use search::Goal;
pub(crate) use workspace::Workspace;
