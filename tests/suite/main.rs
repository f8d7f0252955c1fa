//! The tests, in one binary so that they link once.

mod algebra;
mod amazons;
mod arena;
mod boards;
mod calc;
mod commands;
mod docs;
mod focus;
mod inputs;
mod limits;
mod notation;
mod pictures;
mod plain;
mod players;
mod released;
mod rulesets;
mod solver;
mod stored;
mod support;
mod survey;
mod theory;
mod uci;
#[cfg(feature = "web")]
mod web;
