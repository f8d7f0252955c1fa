//! Exact answers for any ruleset: values, winners, optimal moves and proofs.
//!
//! Three types hold the state of the solver:
//!
//! - A `Store` holds interned values. It must live as long as any table refers to them.
//! - `Tables` hold what has been proved about positions, and are kept between calls.
//! - A `Search` lasts for one call on one thread.
//!
//! A [`Workspace`] owns a store and its tables, and starts searches on one or more threads.

mod best_win;
mod bounds;
mod cache;
mod canonical;
mod checkpoint;
mod couples;
mod evaluator;
mod loopy;
mod loopy_components;
mod margin;
mod memo;
mod misere;
mod optimal;
#[cfg(test)]
mod plain;
mod proof;
mod quotient;
mod reservations;
mod run;
mod search;
mod searchable;
mod solver;
mod specialists;
mod split;
mod stop_bounds;
mod sum_proof;
mod table_key;
mod tables;
mod values;
mod verify;
mod verify_own;
mod widening;
mod wins;
mod workspace;

pub use evaluator::{Evaluator, Solver, Verdict};
pub use loopy::{LoopyMoves, loopy_moves, loopy_play};
pub use margin::Margin;
pub use misere::misere_form;
pub use proof::{Claim, PositionNamer, ProofRules};
pub use quotient::{misere_quotient, quotient_text};
pub use search::Goal;
pub use specialists::{amazons_crowded, can_match_values};
pub use verify::Verification;
pub use workspace::Workspace;
