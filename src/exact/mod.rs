//! Exact answers for any ruleset: values, splits and optimal moves.

mod cache;
mod evaluator;
mod optimal;
mod pool;
mod run;
mod sift;
mod solver;
mod split;
mod sum;
mod team;
mod widening;
mod wins;

pub use evaluator::Evaluator;
pub use optimal::Verdict;
pub(crate) use pool::Pool;
pub use solver::Solver;
pub(crate) use sum::{Sum, Summand};
