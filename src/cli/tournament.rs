use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use upstar_play::TurnState;

use super::ask::{InputFormat, Mover, show};
use super::options::duration;
use super::watch::Watch;
use super::{Failure, Options, Status, note, play};
use crate::api::games::Tournament;
use crate::render::Show;

/// Play a round robin of Amazons between programs, and report the standings
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar tournament min-max max-min hybrid random --games 4\n  \
    upstar tournament 'Ann=classroom:python3 ann.py' 'Bo=classroom:./bo' min-max --records games --csv marks.csv"
)]
pub(super) struct Args {
    /// The players, each as PLAYER or NAME=PLAYER. A player is anything that `upstar match` accepts
    #[arg(required = true, num_args = 2.., value_name = "PLAYER")]
    players: Vec<String>,
    #[command(flatten)]
    rounds: Rounds,
    /// The starting position [default: the standard opening, or Botzone's opening if a Botzone bot
    /// plays]
    #[arg(long, value_name = "POSITION")]
    start: Option<String>,
    #[command(flatten)]
    format: InputFormat,
    #[command(flatten)]
    mover: Mover,
    /// The number of random moves in each opening [default: 2, or 0 with --start]
    #[arg(long, value_name = "N")]
    random_moves: Option<u32>,
    /// How far an external program may exceed --time before it forfeits the game
    #[arg(long, default_value = "5s", value_parser = duration)]
    grace: Duration,
}

/// The options that tournaments of all games share.
#[derive(clap::Args)]
pub(super) struct Rounds {
    /// The number of games for each pair. Each opening is played twice, with the players swapping
    /// sides
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// The number of games to play at the same time. They share the cores equally, unless --threads
    /// is given
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Save each game in FOLDER. If the tournament is interrupted, the same command resumes it
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    /// Write the standings and the cross table to FILE as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let is_given = args.start.is_some() || args.mover.player.is_some();
    let start = is_given.then(|| play::start(args.start.as_deref(), &args.format, &args.mover));
    let mut tournament = Tournament::amazons(&args.players, start.transpose()?, args.grace)?;
    tournament.schedule.random_moves =
        args.random_moves.unwrap_or(if args.start.is_some() { 0 } else { 2 });
    tournament.schedule.move_time = Some(options.move_time());
    args.rounds.run(tournament, options)
}

impl Rounds {
    pub(super) fn run<S: TurnState>(
        &self,
        mut tournament: Tournament<S>,
        options: &Options,
    ) -> Result<Status, Failure> {
        tournament.schedule.games = self.games;
        tournament.schedule.jobs = self.jobs.into();
        tournament.seed = options.seed();
        tournament.keeps_saved_seed = !options.has_seed();
        tournament.records = self.records.clone();
        tournament.csv = self.csv.clone();
        let total = tournament.schedule.total()?;
        let watch = Watch::new(options.budget_for_each_of(self.jobs.into()))?;
        let latest = AtomicU32::new(0);
        let progress = || format!("{} of {total} games (Ctrl-C stops)", latest.load(Relaxed));
        let report = watch.showing(progress, || {
            tournament.run(&watch.budget, |game| {
                watch.suspend(|| note(&game.line()));
                latest.fetch_max(game.number, Relaxed);
            })
        })?;
        if report.limit.is_some() {
            note(match self.records {
                Some(_) => "note: the tournament is unfinished; run the same command to resume it",
                None => "note: the tournament is unfinished, and cannot resume without --records",
            });
        }
        show(&report, options)
    }
}
