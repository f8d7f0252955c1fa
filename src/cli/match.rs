use std::time::Duration;

use super::ask::{InputFormat, Mover};
use super::options::duration;
use super::series::Series;
use super::{Failure, Options, Status, play};
use crate::api::games::{Entrant, Record, botzone_opening};

/// Play a match of Amazons between two programs, and report the score and the Elo difference
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  upstar match auto min-max --games 10 --time 100ms\n  \
                        upstar match auto 'classroom:python3 examples/classroom.py'")]
pub(super) struct Args {
    /// The player who moves first in odd-numbered games: the name of a built-in player,
    /// hybrid:RULE:HEIGHT, uci:COMMAND,
    /// classroom:COMMAND, botzone:COMMAND or botzone-json:COMMAND
    a: String,
    /// The other player
    b: String,
    #[command(flatten)]
    series: Series,
    /// The starting position [default: the standard opening, or Botzone's opening if a Botzone bot
    /// plays]
    #[arg(long, value_name = "POSITION")]
    start: Option<String>,
    #[command(flatten)]
    format: InputFormat,
    #[command(flatten)]
    mover: Mover,
    /// The number of random moves at the start of each pair of games [default: 2, or 0 with
    /// --start]
    #[arg(long, value_name = "N")]
    random_moves: Option<u32>,
    /// How far an external program may exceed --time before it forfeits the game
    #[arg(long, default_value = "5s", value_parser = duration)]
    grace: Duration,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let entrants = [Entrant::amazons(&args.a, args.grace)?, Entrant::amazons(&args.b, args.grace)?];
    let has_bot = [&args.a, &args.b].iter().any(|name| name.starts_with("botzone"));
    let state = match &args.start {
        None if has_bot => botzone_opening(),
        start => play::start(start.as_deref(), &args.format, &args.mover)?,
    };
    let mut contest = args.series.between(entrants, move |_| Ok(state.clone()), options);
    contest.random_moves = args.random_moves.unwrap_or(if args.start.is_some() { 0 } else { 2 });
    args.series.run(&contest, ("sgf", Record::to_sgf), options)
}
