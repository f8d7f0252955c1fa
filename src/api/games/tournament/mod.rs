//! A round robin with standings, saved records, and a way to resume it.

mod folder;
mod report;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use folder::{Folder, Settings};
pub use report::{PlayerStanding, TournamentGame, TournamentReport};
use upstar_formats::files::{check_replaceable, write_file};
use upstar_games::amazons::State;
use upstar_play::TurnState;
use upstar_play::arena::{Entrant, Record, RoundRobin, botzone_opening};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit, limited};

/// The file extension for a game's records, and the function that writes a record as text.
type RecordFormat<S> = (&'static str, fn(&Record<S>) -> Result<String, Error>);

/// A tournament in which every player meets every other.
///
/// ```
/// use std::time::Duration;
/// use upstar::api::games::Tournament;
///
/// let players = ["Ann=min-max", "Bo=max-min", "random"].map(String::from);
/// let tournament = Tournament::amazons(&players, None, Duration::ZERO)?;
/// let report = tournament.run(&upstar::Budget::default(), |_| {})?;
/// assert_eq!(report.games.len(), 6);
/// # Ok::<(), upstar::Error>(())
/// ```
#[non_exhaustive]
pub struct Tournament<S: TurnState> {
    /// The players, and the games that they play.
    pub schedule: RoundRobin<S>,
    /// The seed for the openings and for the players' random choices.
    pub seed: u64,
    /// Whether a resumed tournament uses the seed that it began with, instead of `seed`.
    pub keeps_saved_seed: bool,
    /// The folder for the records. If it holds a part of this tournament, the rest is played.
    pub records: Option<PathBuf>,
    /// The file for the standings as CSV. It is written when the last game has ended.
    pub csv: Option<PathBuf>,
    /// Any other settings that affect the games. A tournament resumes only with the same text.
    pub conditions: String,
    format: RecordFormat<S>,
}

impl Tournament<State> {
    /// Creates a tournament of Amazons. Each player is `PLAYER` or `NAME=PLAYER`, where `PLAYER`
    /// and `grace` are as in [`Entrant::amazons`]. Without `start`, each game begins with two
    /// random moves from the standard opening, or from Botzone's if a Botzone bot plays.
    ///
    /// # Errors
    /// [`Error::Input`] for an unknown player, a repeated name, or a program that does not start.
    pub fn amazons(
        players: &[String],
        start: Option<State>,
        grace: Duration,
    ) -> Result<Self, Error> {
        let entrant =
            |text: &String| Entrant::with_name(text, |player| Entrant::amazons(player, grace));
        let entrants = players.iter().map(entrant).collect::<Result<Vec<_>, Error>>()?;
        let has_bot = entrants.iter().any(|entrant| entrant.player().starts_with("botzone"));
        let random_moves = if start.is_some() { 0 } else { 2 };
        let state = start.unwrap_or_else(if has_bot { botzone_opening } else { State::opening });
        let mut schedule = RoundRobin::new(entrants, move |_| Ok(state.clone()))?;
        schedule.random_moves = random_moves;
        Ok(Tournament {
            conditions: format!("grace {grace:?}"),
            format: ("sgf", Record::to_sgf),
            ..Tournament::new(schedule)
        })
    }
}

impl<S: TurnState> Tournament<S> {
    /// Creates a tournament of any game. Its records are plain lists of moves.
    pub fn new(schedule: RoundRobin<S>) -> Tournament<S> {
        Tournament {
            schedule,
            seed: 0,
            keeps_saved_seed: true,
            records: None,
            csv: None,
            conditions: String::new(),
            format: ("txt", |record| Ok(record.to_text())),
        }
    }

    /// Plays the games that have not been played yet. `observe` is called with each new game once
    /// it is saved. If the budget runs out, the report has the games so far, and its `limit` is set.
    ///
    /// # Errors
    /// [`Error::Input`] if a file cannot be written, or belongs to something else.
    pub fn run(
        &self,
        budget: &Budget,
        mut observe: impl FnMut(&TournamentGame),
    ) -> Result<TournamentReport, Error> {
        let total = self.schedule.total()?;
        let mut seed = self.seed;
        let mut games = Vec::new();
        let mut folder = None;
        if let Some(path) = &self.records {
            let mut opened = Folder::open(path, self.format.0)?;
            seed = opened.seed().filter(|_| self.keeps_saved_seed).unwrap_or(seed);
            self.check_csv()?;
            games = opened
                .resume(&self.settings(seed, budget)?, |game| self.is_scheduled(game, total))?;
            folder = Some(opened);
        } else {
            self.check_csv()?;
        }
        let resumed = games.len();
        let done: HashSet<u32> = games.iter().map(|game| game.number - 1).collect();
        let numbers: Vec<u32> = (0..total).filter(|number| !done.contains(number)).collect();
        let ended = self.schedule.run(&numbers, seed, budget, |played| {
            let game = TournamentGame::new(&played, self.names_in(played.number));
            if let Some(folder) = &mut folder {
                folder.add(&game, self.format.1(&played.record)?)?;
            }
            observe(&game);
            games.push(game);
            Ok(())
        });
        let limit: Option<Limit> = limited(ended)?.err();
        let standings = report::standings(self.schedule.entrants(), &games);
        games.sort_by_key(|game| game.number);
        let report = TournamentReport { standings, games, total, resumed, seed, limit };
        if let Some(file) = self.csv.as_ref().filter(|_| limit.is_none()) {
            self.check_csv()?;
            write_file(file, &report.to_csv()?)?;
        }
        Ok(report)
    }

    /// Refuses a CSV file that holds anything but standings of the same players.
    fn check_csv(&self) -> Result<(), Error> {
        let Some(file) = &self.csv else { return Ok(()) };
        let names: Vec<&str> = self.schedule.entrants().iter().map(Entrant::name).collect();
        check_replaceable(file, "a table of standings for these players", |text, _| {
            report::is_csv_of(text, &names)
        })
    }

    fn names_in(&self, number: u32) -> [&str; 2] {
        self.schedule.pair(number).map(|player| self.schedule.entrants()[player].name())
    }

    /// Whether a game that was read from a file is one of this tournament's.
    fn is_scheduled(&self, game: &TournamentGame, total: u32) -> bool {
        (1..=total).contains(&game.number)
            && game.players == self.names_in(game.number - 1)
            && game.winner.iter().all(|winner| game.players.contains(winner))
    }

    fn settings(&self, seed: u64, budget: &Budget) -> Result<Settings, Error> {
        let schedule = &self.schedule;
        let players: Vec<[&str; 2]> =
            schedule.entrants().iter().map(|entrant| [entrant.name(), entrant.player()]).collect();
        let settings = [
            ("game", S::NAME.to_owned()),
            ("list of players", serde_json::json!(players).to_string()),
            ("number of games", schedule.games.to_string()),
            ("number of random moves", schedule.random_moves.to_string()),
            ("seed", seed.to_string()),
            ("start", Record::new(schedule.start(0)?).to_text()),
            (
                "time",
                schedule
                    .move_time
                    .filter(|&time| time < Duration::MAX)
                    .map_or("none".into(), |time| format!("{time:?}")),
            ),
            ("node limit", budget.nodes().map_or("none".into(), |nodes| nodes.to_string())),
            ("setting", self.conditions.clone()),
        ];
        Ok(settings.into_iter().map(|(name, text)| (name.to_owned(), text)).collect())
    }
}
