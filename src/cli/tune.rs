use std::time::Duration;

use super::watch::Watch;
use super::{Failure, Options, Status, print};
use crate::ai::tuning::fit;
use crate::ai::{amazons, focus};
use crate::error::Error;
use crate::rules::amazons::evaluation::TERMS;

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
    let seed = options.seed() << 32;
    let samples =
        if args.game == "focus" { focus::self_play::samples } else { amazons::self_play::samples };
    let games = watch.run(Duration::MAX, |budget| {
        (0..args.games).map(|game| samples(seed + game, budget)).collect::<Result<Vec<_>, Error>>()
    })?;
    let weights = fit(&games.into_iter().flatten().collect::<Vec<_>>());
    if args.game == "focus" {
        let scaled: Vec<i32> =
            weights.iter().map(|weight| (100.0 * weight).round() as i32).collect();
        scaled.chunks(focus::tuned::TERMS).try_for_each(|row| print(&format!("    {row:?},")))?;
    } else {
        weights.chunks(TERMS).try_for_each(|row| print(&format!("    {row:.3?},")))?;
    }
    Ok(Status::Answered)
}
