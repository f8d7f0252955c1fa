use std::path::PathBuf;

use super::ask::{Game, show};
use super::options::EXACT_TIME;
use super::watch::Watch;
use super::{Failure, Options, Status};

/// Say how two games compare, and show the winning first moves in their difference
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar compare '^' '*'\n  upstar compare --ruleset domineering 2x2 '{1|-1}' --proof proof.txt"
)]
pub(super) struct Args {
    /// A value, an expression such as 'nim("3 4") + *', a position, or a file that holds a position
    g: String,
    /// The game to compare it with
    h: String,
    /// Write the strategies for G - H to FILE, which `upstar verify` can check
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let time = options.time.unwrap_or(EXACT_TIME);
    let report = Watch::new(options.budget())?.run(time, |budget| {
        let g = args.game.operand(&args.g, budget)?;
        let h = args.game.operand(&args.h, budget)?;
        options.engine().compare(&g, &h, args.proof.as_deref(), budget)
    })?;
    show(&report, options)
}
