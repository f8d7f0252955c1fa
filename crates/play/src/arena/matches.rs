//! A match between two players of any game.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use rand::Rng as _;
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};

use super::{Action, Forfeit, Record, Sprt, Table, play};
use crate::TurnState;
use crate::ai::{Random, Strategy, seeded};

type PlayerFactory<S> = Arc<dyn Fn(u64) -> Box<dyn Strategy<S>> + Send + Sync>;
pub(super) type Start<S> = Arc<dyn Fn(u64) -> Result<S, Error> + Send + Sync>;

/// A player in a [`Match`].
#[derive(Clone)]
pub struct Entrant<S> {
    name: String,
    player: String,
    make: PlayerFactory<S>,
}

impl<S: TurnState> Entrant<S> {
    /// Creates an entrant. For each game, `make` is called with a seed to create a new player.
    pub fn new(
        name: &str,
        make: impl Fn(u64) -> Box<dyn Strategy<S>> + Send + Sync + 'static,
    ) -> Entrant<S> {
        Entrant { name: name.to_owned(), player: name.to_owned(), make: Arc::new(make) }
    }

    /// Reads `NAME=PLAYER`, or just `PLAYER`, and calls `read_player` to create the entrant. An
    /// `=` after a colon is part of the player's command.
    ///
    /// # Errors
    /// [`Error::Input`] if the name is empty or has a control character, and any error from
    /// `read_player`.
    pub fn with_name(
        text: &str,
        read_player: impl FnOnce(&str) -> Result<Entrant<S>, Error>,
    ) -> Result<Entrant<S>, Error> {
        let named = text.split_once('=').filter(|(name, _)| !name.contains(':'));
        let (name, player) = named.unwrap_or((text, text));
        let name = name.trim();
        if name.is_empty() || name.contains(char::is_control) {
            let cause = "needs a name that is not empty, and has no `=`, `:` or control character";
            return Err(Error::input(format!("the player {} {cause}", quote(text))));
        }
        Ok(Entrant { name: name.to_owned(), ..read_player(player)? })
    }

    /// The built-in player or the command that plays under this entrant's name.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// Creates the player for one game.
    pub fn strategy(&self, seed: u64) -> Box<dyn Strategy<S>> {
        (self.make)(seed)
    }

    /// Its name in records.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A series of games between two players. The games come in pairs that have the same opening, with
/// the players' seats exchanged.
///
/// ```
/// use std::time::Duration;
/// # use upstar_games::amazons::State;
/// # use upstar_play::arena::Entrant;
/// # use upstar_play::arena::Match;
/// # use upstar_values::budget::Budget;
/// # use upstar_values::error::Error;
///
/// let [a, b] = ["min-max", "random"].map(|name| Entrant::amazons(name, Duration::ZERO));
/// let mut contest = Match::new([a?, b?], |_| Ok(State::opening()));
/// contest.games = 2;
/// let mut winners = Vec::new();
/// contest.run(&Budget::default(), |played| {
///     winners.push(played.winner);
///     Ok::<(), Error>(())
/// })?;
/// assert_eq!(winners, [Some(0), Some(0)]);
/// # Ok::<(), Error>(())
/// ```
#[non_exhaustive]
pub struct Match<S> {
    /// The two players. The first one moves first in the first game of each pair.
    pub entrants: [Entrant<S>; 2],
    start: Start<S>,
    /// The number of random moves in the opening of each pair of games.
    pub random_moves: u32,
    /// How many games are played.
    pub games: u32,
    /// How many games run at once.
    pub jobs: usize,
    /// The time for each move.
    pub move_time: Option<Duration>,
    /// The seed for the openings and for the players' random choices.
    pub seed: u64,
    /// A test that ends the match early, once it has a verdict.
    pub sprt: Option<Sprt>,
}

/// A game of a [`Match`] that has ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played<S: TurnState> {
    /// The number of the game, counted from 0.
    pub number: u32,
    /// The game.
    pub record: Record<S>,
    /// The index of the entrant who won, or `None` for a draw.
    pub winner: Option<usize>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<Forfeit>,
}

impl<S: TurnState> Match<S> {
    /// Creates a match of ten games, played one at a time, with one second for each move. `start`
    /// is called with a seed to create the starting state of each pair of games.
    pub fn new(
        entrants: [Entrant<S>; 2],
        start: impl Fn(u64) -> Result<S, Error> + Send + Sync + 'static,
    ) -> Match<S> {
        let move_time = Some(Duration::from_secs(1));
        Match {
            entrants,
            start: Arc::new(start),
            random_moves: 0,
            games: 10,
            jobs: 1,
            move_time,
            seed: 0,
            sprt: None,
        }
    }

    /// Plays the games, and calls `observe` with each one as it ends.
    ///
    /// # Errors
    /// Any error from `observe`, or [`Error::Limit`] if the budget runs out. If a player fails, it
    /// forfeits that game and the match continues.
    pub fn run<E: From<Error>>(
        &self,
        budget: &Budget,
        mut observe: impl FnMut(Played<S>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut points = 0.0;
        let mut count = 0;
        let game = |number: u32, budget: &Budget| self.game(number, budget);
        in_parallel(self.games, self.jobs, budget, game, |played| {
            points += played.winner.map_or(0.5, |winner| f64::from(winner == 0));
            count += 1;
            observe(played)?;
            let verdict = self.sprt.and_then(|test| test.report(points, count).accepted);
            Ok(if verdict.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    pub(super) fn game(&self, number: u32, budget: &Budget) -> Result<Played<S>, Error> {
        let mut rng = seeded(seeded(self.seed).random::<u64>() ^ u64::from(number / 2));
        let mut record = Record::new((self.start)(rng.random())?);
        let mut random = Random::new(rng.random());
        for _ in 0..self.random_moves {
            let Some(choice) = random.choose(record.state(), budget)? else { break };
            record.push(choice.mv)?;
        }
        // In the first game of a pair, the first entrant moves first.
        let first = record.states()[0].seat_to_move();
        let seats = record.state().seats();
        let entrant = |seat: usize| ((seat + seats - first) % seats + number as usize) % 2;
        record.players = (0..seats).map(|seat| self.entrants[entrant(seat)].name.clone()).collect();
        let seed = |seat: usize| rng.clone().random::<u64>() ^ u64::from(number) << 8 ^ seat as u64;
        let players =
            (0..seats).map(|seat| self.entrants[entrant(seat)].strategy(seed(seat))).collect();
        let mut table = Seats { players, budget, move_time: self.move_time, forfeit: None };
        let winner = play(&mut record, &mut table)?.and_then(|ending| ending.winner).map(entrant);
        Ok(Played { number, record, winner, forfeit: table.forfeit })
    }
}

/// Calls `game` with each number below `count`, on `jobs` threads, and passes the results to
/// `observe` on this thread. It stops at the first error, or when `observe` says so.
pub(super) fn in_parallel<T: Send, E: From<Error>>(
    count: u32,
    jobs: usize,
    budget: &Budget,
    game: impl Fn(u32, &Budget) -> Result<T, Error> + Sync,
    mut observe: impl FnMut(T) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    let jobs = jobs.max(1);
    let budget = &budget.child().with_memory(budget.memory() / 2 / jobs);
    let next = &AtomicU32::new(0);
    let game = &game;
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, jobs.min(count as usize)) {
            scope.spawn(move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                numbers
                    .take_while(|&n| n < count)
                    .try_for_each(|n| sender.send(game(n, budget)).ok())
            });
        }
        let stop = results
            .into_iter()
            .map(|played| observe(played?))
            .find(|outcome| !matches!(outcome, Ok(ControlFlow::Continue(()))));
        budget.cancel();
        stop.transpose().map(drop)
    })
}

/// The players of one game. A player that fails or makes an illegal move forfeits.
struct Seats<'a, S> {
    players: Vec<Box<dyn Strategy<S>>>,
    budget: &'a Budget,
    move_time: Option<Duration>,
    forfeit: Option<Forfeit>,
}

impl<S: TurnState> Table<S> for Seats<'_, S> {
    type Error = Error;

    fn act(&mut self, record: &Record<S>) -> Result<Action<S::Move>, Error> {
        let state = record.state();
        let seat = record.state().seat_to_move();
        let budget = self.budget.clone().with_time(self.move_time.unwrap_or(Duration::MAX));
        let answer = Forfeit::unless_it_moves(&mut *self.players[seat], state, &budget);
        self.budget.check()?;
        Ok(match answer? {
            Ok(choice) => Action::Move(choice),
            Err(forfeit) => Action::End(self.forfeit.insert(forfeit).ending(state)),
        })
    }
}
