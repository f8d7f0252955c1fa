use serde::Serialize;

use super::ask::Positions;
use super::options::EXACT_TIME;
use super::{Failure, Options, Status};
use crate::api::{LoopyReport, ValueReport};
use crate::error::Limit;
use crate::render::Show;

/// Print the canonical form of a position, with its outcome, stops and temperature
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar value 'x.|.#|.o'")]
pub(super) struct Args {
    #[command(flatten)]
    positions: Positions,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Report {
    Short(ValueReport),
    Loopy(LoopyReport),
}

impl Show for Report {
    fn line(&self) -> String {
        match self {
            Report::Short(report) => report.line(),
            Report::Loopy(report) => report.line(),
        }
    }

    fn text(&self) -> String {
        match self {
            Report::Short(report) => report.text(),
            Report::Loopy(report) => report.text(),
        }
    }

    fn limit(&self) -> Option<Limit> {
        if let Report::Short(report) = self { report.limit } else { None }
    }
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let mut engine = options.engine();
    args.positions.ask(options, EXACT_TIME, |reading, budget| match reading.board.is_loopy() {
        true => engine.loopy_value(&reading.board, budget).map(Report::Loopy),
        false => engine.value(&reading.board, budget).map(Report::Short),
    })
}
