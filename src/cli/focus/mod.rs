//! `upstar focus`.

mod play;
mod setup;

use clap::Subcommand;
use setup::{Question, Setup, Thinking};
use upstar_games::focus::{Position, State};
use upstar_play::arena::{Entrant, RoundRobin};
use upstar_values::error::Error;

use super::options::EXACT_TIME;
use super::series::Series;
use super::tournament::Rounds;
use super::{Failure, Options, Status};
use crate::api::games::Tournament;
use crate::api::moves::{Explain, FocusAi, FocusMoves, Perft};

/// Play Focus (Domination), for two to four players
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar focus play --seat A=human")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Replay(play::Replay),
    /// Play a match between two computer players, who swap seats after each game
    #[command(after_help = "Example:\n  upstar focus match tuned:3 control:3 --games 20 --seed 1")]
    Match {
        /// The first player: random, material, control or tuned. A search depth may follow, as in
        /// control:4
        a: FocusAi,
        /// The second player
        b: FocusAi,
        #[command(flatten)]
        series: Series,
        #[command(flatten)]
        setup: Setup,
        #[command(flatten)]
        thinking: Thinking,
    },
    /// Play a round robin between computer players, and report the standings
    #[command(
        after_help = "Example:\n  upstar focus tournament tuned:2 control:2 random --games 4"
    )]
    Tournament {
        /// The players, each as PLAYER or NAME=PLAYER. A player is random, material, control or
        /// tuned. A search depth may follow, as in control:4
        #[arg(required = true, num_args = 2.., value_name = "PLAYER")]
        entrants: Vec<String>,
        #[command(flatten)]
        rounds: Rounds,
        #[command(flatten)]
        setup: Setup,
        #[command(flatten)]
        thinking: Thinking,
    },
    /// Choose a move, and print it with the position after it
    #[command(
        after_help = "Example:\n  upstar focus move --start symmetric --ai control --depth 4 --explain"
    )]
    Move {
        #[command(flatten)]
        question: Question,
        /// The computer player: random, material, control or tuned. A search depth may follow, as
        /// in control:4
        #[arg(long, default_value = "tuned")]
        ai: FocusAi,
        #[command(flatten)]
        thinking: Thinking,
        /// Show the terms that make up the heuristic's score for the position after the move
        #[arg(long)]
        explain: bool,
    },
    /// List the legal moves
    #[command(after_help = "Example:\n  upstar focus moves --start symmetric")]
    Moves(Question),
    /// Count the move sequences of a given length
    ///
    /// Captures do not end the game unless --captures is given.
    #[command(after_help = "Example:\n  upstar focus perft --start symmetric --depth 3")]
    Perft {
        #[command(flatten)]
        question: Question,
        /// The number of moves in each sequence
        #[arg(long)]
        depth: u32,
    },
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let seed = options.seed();
    match &args.command {
        Command::Play(args) => play::run(args, options),
        Command::Replay(args) => play::replay(args, options),
        Command::Match { a, b, series, setup, thinking } => {
            let entrants = [a, b].map(|ai| {
                let ai = thinking.applied_to(*ai, options);
                Entrant::new(&ai.to_string(), move |seed| ai.strategy(seed))
            });
            let starts = setup.starts(setup.rules())?;
            let mut contest =
                series.between(entrants, move |seed| starts(seed).map(State::new), options);
            contest.move_time = Some(Thinking::time(options));
            series.run(&contest, ("txt", |record| Ok(record.to_text())), options)
        }
        Command::Tournament { entrants, rounds, setup, thinking } => {
            let built_in = |player: &str| {
                let ai = thinking.applied_to(player.parse()?, options);
                Ok(Entrant::new(&ai.to_string(), move |seed| ai.strategy(seed)))
            };
            let entrants: Result<Vec<_>, Error> =
                entrants.iter().map(|text| Entrant::with_name(text, built_in)).collect();
            let starts = setup.starts(setup.rules())?;
            let mut schedule =
                RoundRobin::new(entrants?, move |seed| starts(seed).map(State::new))?;
            schedule.move_time = Some(Thinking::time(options));
            let mut tournament = Tournament::new(schedule);
            tournament.conditions = format!("search {}", thinking.search);
            rounds.run(tournament, options)
        }
        Command::Move { question, ai, thinking, explain } => {
            let ai = thinking.applied_to(*ai, options);
            let explain = if *explain { Explain::Terms } else { Explain::Nothing };
            question.ask(
                question.setup.rules(),
                seed,
                Thinking::time(options),
                options,
                |position, budget| {
                    let report = ai.choose(&State::new(*position), seed, budget, explain)?;
                    if ai.depth.is_some_and(|depth| (1..depth).contains(&report.depth)) {
                        super::note(&format!(
                            "note: the search reached a limit, and completed only depth {}",
                            report.depth
                        ));
                    }
                    Ok(report)
                },
            )
        }
        Command::Moves(question) => {
            question.ask(question.setup.rules(), seed, EXACT_TIME, options, |position, _| {
                Ok(FocusMoves::new(position))
            })
        }
        Command::Perft { question, depth } => {
            let mut rules = question.setup.rules();
            rules.captures = question.setup.captures.unwrap_or(0);
            question.ask(rules, seed, 10 * EXACT_TIME, options, |position: &Position, budget| {
                Ok(Perft { nodes: position.perft(*depth, budget)? })
            })
        }
    }
}
