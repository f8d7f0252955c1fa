//! The games of a tournament in which every player meets every other.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};

use super::matches::{Start, in_parallel};
use super::{Entrant, Match, Played};
use crate::TurnState;

const MAX_PLAYERS: usize = 500;
const MAX_GAMES: u32 = 1_000_000;

/// A [`Match`] between each pair of players. All pairs play the same openings.
#[non_exhaustive]
pub struct RoundRobin<S> {
    entrants: Vec<Entrant<S>>,
    pairs: Vec<[usize; 2]>,
    start: Start<S>,
    /// The number of random moves in each opening.
    pub random_moves: u32,
    /// How many games each pair plays.
    pub games: u32,
    /// How many games run at once.
    pub jobs: usize,
    /// The time for each move.
    pub move_time: Option<Duration>,
}

impl<S: TurnState> RoundRobin<S> {
    /// Creates a round robin of two games for each pair, with one second for each move. `start` is
    /// called with a seed to create the starting state of each opening.
    ///
    /// # Errors
    /// [`Error::Input`] unless there are 2 to 500 players, all with different names.
    pub fn new(
        entrants: Vec<Entrant<S>>,
        start: impl Fn(u64) -> Result<S, Error> + Send + Sync + 'static,
    ) -> Result<RoundRobin<S>, Error> {
        let count = entrants.len();
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(Error::input(format!("a tournament needs 2 to {MAX_PLAYERS} players")));
        }
        let mut names = HashSet::new();
        if let Some(name) = entrants.iter().map(Entrant::name).find(|&name| !names.insert(name)) {
            return Err(Error::input(format!(
                "two players are named {}: give each its own name, as in NAME=PLAYER",
                quote(name)
            )));
        }
        Ok(RoundRobin {
            entrants,
            pairs: (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect(),
            start: Arc::new(start),
            random_moves: 0,
            games: 2,
            jobs: 1,
            move_time: Some(Duration::from_secs(1)),
        })
    }

    /// The players.
    pub fn entrants(&self) -> &[Entrant<S>] {
        &self.entrants
    }

    /// The starting state for a seed, before any random moves.
    pub fn start(&self, seed: u64) -> Result<S, Error> {
        (self.start)(seed)
    }

    /// The number of games in all.
    ///
    /// # Errors
    /// [`Error::Input`] if there are none, or more than a million.
    pub fn total(&self) -> Result<u32, Error> {
        let total = self.games.saturating_mul(self.pairs.len() as u32);
        Some(total).filter(|total| (1..=MAX_GAMES).contains(total)).ok_or_else(|| {
            Error::input(format!("a tournament must have 1 to {MAX_GAMES} games in all"))
        })
    }

    /// The indices of the two players of a game. Games are counted from 0, and every pair plays
    /// its first game before any pair plays its second.
    pub fn pair(&self, number: u32) -> [usize; 2] {
        self.pairs[number as usize % self.pairs.len()]
    }

    /// Plays the games with these numbers, and calls `observe` with each one as it ends. The
    /// winner of a game is an index into its [`pair`](RoundRobin::pair). A game's opening depends
    /// only on its number and on `seed`.
    ///
    /// # Errors
    /// Any error from `observe`, or [`Error::Limit`] if the budget runs out.
    pub fn run(
        &self,
        numbers: &[u32],
        seed: u64,
        budget: &Budget,
        mut observe: impl FnMut(Played<S>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let game = |index: u32, budget: &Budget| {
            let number = numbers[index as usize];
            let start = Arc::clone(&self.start);
            let entrants = self.pair(number).map(|player| self.entrants[player].clone());
            let mut contest = Match::new(entrants, move |seed| start(seed));
            contest.random_moves = self.random_moves;
            contest.move_time = self.move_time;
            contest.seed = seed;
            let played = contest.game(number / self.pairs.len() as u32, budget)?;
            Ok(Played { number, ..played })
        };
        in_parallel(numbers.len() as u32, self.jobs, budget, game, |played| {
            observe(played).map(ControlFlow::Continue)
        })
    }
}
