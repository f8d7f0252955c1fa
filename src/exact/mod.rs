//! Exact answers for any ruleset: values, splits and optimal moves.

mod cache;
mod evaluator;
mod optimal;
mod run;
mod sift;
mod split;
mod wins;

pub use evaluator::Evaluator;
