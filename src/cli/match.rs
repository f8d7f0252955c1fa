use std::time::Duration;

use super::ask::Mover;
use super::options::duration;
use super::series::Series;
use super::{Failure, Options, Status, play};
use crate::ai::Strategy;
use crate::arena::{Classroom, Entrant, Match, UciEngine, sgf};
use crate::error::{Error, quote};
use crate::rules::amazons::State;

/// Play a match of Amazons between two players, and report the score and Elo
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  upstar match auto min-max --games 10 --time 100ms\n  \
                        upstar match auto 'classroom:python3 examples/classroom.py'")]
pub(super) struct Args {
    /// An AI's name, uci:COMMAND or classroom:COMMAND. It moves first in the odd games
    a: String,
    /// Its opponent
    b: String,
    #[command(flatten)]
    series: Series,
    /// Where games start [default: the opening]
    #[arg(long, value_name = "POSITION")]
    start: Option<String>,
    #[command(flatten)]
    mover: Mover,
    /// The random moves that begin each pair of games [default: 2, or 0 with --start]
    #[arg(long, value_name = "N")]
    random_moves: Option<u32>,
    /// How long past --time another program may take before it forfeits
    #[arg(long, default_value = "5s", value_parser = duration)]
    grace: Duration,
}

fn entrant(name: &str, grace: Duration) -> Result<Entrant<'static, State>, Error> {
    let words = |command: &str| {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        words.ok_or_else(|| Error::input(format!("{} is no command", quote(command))))
    };
    let make: Box<dyn Fn(u64) -> Box<dyn Strategy<State>> + Sync> = match name.split_once(':') {
        Some(("uci", command)) => {
            let command = words(command)?;
            Box::new(move |_| Box::new(UciEngine::new(command.clone(), grace)))
        }
        Some(("classroom", command)) => {
            let command = words(command)?;
            Box::new(move |_| Box::new(Classroom { command: command.clone(), grace }))
        }
        _ => {
            let unknown = |known| {
                format!(
                    "{} is no player: {known}, or say uci:COMMAND or classroom:COMMAND",
                    quote(name)
                )
            };
            let ai = play::ai(name).map_err(|known| Error::input(unknown(known)))?;
            Box::new(move |seed| ai.strategy(seed))
        }
    };
    Ok(Entrant { name: name.to_owned(), make })
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let entrants = [entrant(&args.a, args.grace)?, entrant(&args.b, args.grace)?];
    let state = play::start(args.start.as_deref(), &args.mover)?;
    let start = |_| Ok(state.clone());
    let random_moves = args.random_moves.unwrap_or(if args.start.is_some() { 0 } else { 2 });
    let contest = Match { random_moves, ..args.series.between(entrants, &start, options) };
    args.series.run(&contest, ("sgf", sgf::write), options)
}
