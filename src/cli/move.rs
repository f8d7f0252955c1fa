use super::ask::{Mover, Positions};
use super::options::EXACT_TIME;
use super::{Failure, Options, Status};
use crate::exact::Evaluator;

/// Choose a move, and print it and the board after it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar move 'x.|.#|.o' --player left --ai optimal")]
pub(super) struct Args {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    mover: Mover,
    /// Who chooses
    #[arg(long, default_value = "optimal", value_parser = ["optimal"])]
    ai: String,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let mut evaluator = Evaluator::new();
    args.positions.ask(options, EXACT_TIME, |reading, budget| {
        Ok(reading.board.optimal(
            args.mover.of(reading)?,
            &reading.layout,
            &mut evaluator,
            budget,
        )?)
    })
}
