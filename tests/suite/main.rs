//! The tests, in one binary so that they link once.

mod algebra;
mod amazons;
mod arena;
mod boards;
mod calc;
mod commands;
mod docs;
mod focus;
mod notation;
mod pictures;
mod plain;
mod players;
mod rulesets;
mod solver;
mod support;
mod survey;
mod theory;
#[cfg(feature = "web")]
mod web;
