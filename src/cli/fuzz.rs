//! Ways in for the fuzz targets, to readers that only the commands use.

use clap::ValueEnum;

use crate::arena::{Record, sgf};
use crate::budget::Budget;
use crate::report::Rules;
use crate::research::calc::Calculator;

pub fn calculate(text: &str, budget: &Budget) {
    Calculator::default().evaluate(text, budget).ok();
}

pub fn read(text: &str) {
    for rules in Rules::value_variants() {
        rules.read(text).map(|reading| reading.board.to_string()).ok();
    }
    sgf::read_either(text).and_then(|record| sgf::write(&record)).ok();
    Record::<crate::rules::focus::State>::read(text).ok();
}
