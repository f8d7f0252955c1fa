use std::time::Duration;

use super::watch::Watch;
use super::{Failure, Options, Status, print};
use crate::api::tune;

/// Fit the weights of an evaluation to self-play, and print them for the source
#[derive(clap::Args)]
#[command(
    hide = true,
    after_help = "Example:\n  upstar tune amazons --games 1000 --nodes 8000 --seed 1"
)]
pub(super) struct Args {
    #[arg(value_parser = ["amazons", "focus"])]
    game: String,
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=20_000))]
    games: u64,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let watch = Watch::new(options.budget().with_threads(1))?;
    let rows =
        watch.run(Duration::MAX, |budget| tune(&args.game, args.games, options.seed(), budget))?;
    rows.iter().try_for_each(|row| print(row)).map(|()| Status::Answered)
}
