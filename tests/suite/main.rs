//! The tests, in one binary so that they link once.

mod algebra;
mod amazons;
mod boards;
mod commands;
mod docs;
mod notation;
mod plain;
mod support;
