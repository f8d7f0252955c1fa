use super::ask::Positions;
use super::options::EXACT_TIME;
use super::{Failure, Options, Status};

/// Show the independent regions of a position, their values, and who wins
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar split 'x.#x..|.####.|.o#o.#'")]
pub(super) struct Args {
    #[command(flatten)]
    positions: Positions,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let mut engine = options.engine();
    args.positions.ask(options, EXACT_TIME, |reading, budget| engine.split(&reading.board, budget))
}
