use std::path::PathBuf;
use std::time::Duration;

use super::ask::show;
use super::watch::Watch;
use super::{Failure, Options, Status};
use crate::api::Verification;

/// Check a proof by the rules of its game alone. The exit status is 1 if it does not hold
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar solve 4x4 --proof proof.txt && upstar verify proof.txt")]
pub(super) struct Args {
    /// What `upstar solve --proof` wrote
    file: PathBuf,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let time = options.time.unwrap_or(Duration::from_secs(30 * 60));
    let report = Watch::new(options.budget())?
        .answer(time, |budget| Verification::of_file(&args.file, budget))?;
    show(&report, options).map(|status| if report.valid { status } else { Status::Illegal })
}
