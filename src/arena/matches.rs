//! A match between two players of any game.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use rand::Rng as _;

use super::{Action, Record, Table, play};
use crate::ai::{Random, Strategy, seeded};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::rules::{Ending, Playable};

type Maker<'a, S> = Box<dyn Fn(u64) -> Box<dyn Strategy<S>> + Sync + 'a>;

pub(crate) struct Entrant<'a, S> {
    pub(crate) name: String,
    /// A fresh player for each game, from a seed.
    pub(crate) make: Maker<'a, S>,
}

/// Games come in pairs that share an opening, with the seats exchanged.
pub(crate) struct Match<'a, S> {
    pub(crate) entrants: [Entrant<'a, S>; 2],
    pub(crate) start: &'a (dyn Fn(u64) -> Result<S, Error> + Sync),
    pub(crate) random_moves: u32,
    pub(crate) games: u32,
    /// How many games run at once.
    pub(crate) jobs: usize,
    pub(crate) move_time: Option<Duration>,
    pub(crate) seed: u64,
}

pub(crate) struct Played<S: Playable> {
    /// From 0.
    pub(crate) number: u32,
    pub(crate) record: Record<S>,
    /// Which entrant won.
    pub(crate) winner: Option<usize>,
}

impl<S: Playable> Match<'_, S> {
    /// Plays the games, and hands each to `observe` as it ends.
    pub(crate) fn run<E: From<Error>>(
        &self,
        budget: &Budget,
        mut observe: impl FnMut(Played<S>) -> Result<(), E>,
    ) -> Result<(), E> {
        let budget = &budget.child().with_memory(budget.memory() / 2 / self.jobs);
        let next = &AtomicU32::new(0);
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.jobs) {
                scope.spawn(move || {
                    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    numbers
                        .take_while(|&n| n < self.games)
                        .try_for_each(|n| sender.send(self.game(n, budget)).ok())
                });
            }
            let result = results.into_iter().try_for_each(|played| observe(played?));
            budget.cancel();
            result
        })
    }

    fn game(&self, number: u32, budget: &Budget) -> Result<Played<S>, Error> {
        let mut rng = seeded(seeded(self.seed).random::<u64>() ^ u64::from(number / 2));
        let mut record = Record::new((self.start)(rng.random())?);
        let mut random = Random::new(rng.random());
        for _ in 0..self.random_moves {
            let Some(choice) = random.choose(record.state(), budget)? else { break };
            record.push(choice.mv)?;
        }
        // In the first game of a pair, the first entrant moves first.
        let (first, seats) = (record.states()[0].seat_to_move(), record.state().seats());
        let entrant = |seat: usize| ((seat + seats - first) % seats + number as usize) % 2;
        record.players = (0..seats).map(|seat| self.entrants[entrant(seat)].name.clone()).collect();
        let seed = |seat: usize| rng.clone().random::<u64>() ^ u64::from(number) << 8 ^ seat as u64;
        let players =
            (0..seats).map(|seat| (self.entrants[entrant(seat)].make)(seed(seat))).collect();
        let ending = play(&mut record, &mut Seats { players, budget, move_time: self.move_time })?;
        Ok(Played { number, record, winner: ending.and_then(|ending| ending.winner).map(entrant) })
    }
}

struct Seats<'a, S> {
    players: Vec<Box<dyn Strategy<S>>>,
    budget: &'a Budget,
    move_time: Option<Duration>,
}

impl<S: Playable> Table<S> for Seats<'_, S> {
    type Error = Error;

    fn act(&mut self, record: &Record<S>) -> Result<Action<S::Move>, Error> {
        let (state, seat) = (record.state(), record.state().seat_to_move());
        let budget = self.budget.clone().with_time(self.move_time.unwrap_or(Duration::MAX));
        let choice = self.players[seat].choose(state, &budget);
        self.budget.check()?;
        let fault = match choice {
            Ok(Some(choice)) => match state.after(choice.mv) {
                Ok(_) => return Ok(Action::Move(choice)),
                Err(why) => format!("its move {} is illegal: {why}", choice.mv),
            },
            Ok(None) => "it gave no move".into(),
            Err(Error::Limit(Limit::Cancelled)) => return Err(Limit::Cancelled.into()),
            Err(error) => error.to_string(),
        };
        let reason = format!("{} forfeits: {fault}", S::seat_name(seat));
        Ok(Action::End(Ending { winner: Some((seat + 1) % state.seats()), reason }))
    }
}
