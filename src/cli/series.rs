//! Running a match of any game, and printing it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::ask::show;
use super::watch::Watch;
use super::{Failure, Options, Status, note};
use crate::arena::{Entrant, Match, Record};
use crate::error::Error;
use crate::render;
use crate::report::{GameReport, MatchReport};
use crate::rules::Playable;

#[derive(clap::Args)]
pub(super) struct Series {
    /// The number of games. They come in pairs with one opening, and the seats exchanged
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// The games that run at once. The cores are divided among them, unless --threads is given
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Save each game in this folder
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
}

/// How a game's records are saved: the extension, and the text.
pub(super) type Format<S> = (&'static str, fn(&Record<S>) -> Result<String, Error>);

impl Series {
    pub(super) fn between<'a, S>(
        &self,
        entrants: [Entrant<'a, S>; 2],
        start: &'a (dyn Fn(u64) -> Result<S, Error> + Sync),
        options: &Options,
    ) -> Match<'a, S> {
        let (games, jobs, move_time) = (self.games, self.jobs.into(), Some(options.move_time()));
        Match { entrants, start, random_moves: 0, games, jobs, move_time, seed: options.seed() }
    }

    pub(super) fn run<S: Playable>(
        &self,
        contest: &Match<'_, S>,
        (extension, text): Format<S>,
        options: &Options,
    ) -> Result<Status, Failure> {
        let watch = Watch::new(options.budget_for_each_of(contest.jobs))?;
        self.records.as_ref().map_or(Ok(()), std::fs::create_dir_all)?;
        let (mut games, done) = (Vec::new(), AtomicU32::new(0));
        let progress = || format!("{} of {} games (Ctrl-C stops)", done.load(Relaxed), self.games);
        let ended: Result<(), Error> = watch.showing(progress, || {
            contest.run(&watch.budget, |played| {
                if let Some(folder) = &self.records {
                    let file = folder.join(format!("game-{:03}.{extension}", played.number + 1));
                    super::write_file(&file.to_string_lossy(), &text(&played.record)?)?;
                }
                let game = GameReport::new(&played);
                watch.suspend(|| note(&render::game_line(&game)));
                games.push(game);
                done.fetch_add(1, Relaxed);
                Ok(())
            })
        });
        // An interrupted match still shows the games that were played.
        if !games.is_empty() {
            let names = contest.entrants.each_ref().map(|entrant| entrant.name.clone());
            show(&MatchReport::new(names, games, contest.seed), options)?;
        }
        Ok(ended.map(|()| Status::Answered)?)
    }
}
