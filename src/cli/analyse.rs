use std::time::Duration;

use super::ask::show;
use super::watch::Watch;
use super::{Failure, Options, Status, input};
use crate::api::{Record, analyse};

/// Review a game of Amazons: the chances after each move, the mistakes, and from where its result is proved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar analyse positions/Game.sgf --time 200ms")]
pub(super) struct Args {
    /// A file in SGF or with a list of moves, or `-`. --time is for each position
    record: String,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let record = input::parse_file(&args.record, Record::read_amazons)?;
    super::show_notes(&record.notes);
    let watch = Watch::new(options.budget())?;
    let analysis =
        watch.run(Duration::MAX, |budget| analyse(&record, options.move_time(), budget))?;
    show(&analysis, options)
}
