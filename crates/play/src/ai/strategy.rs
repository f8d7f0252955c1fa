//! The `Strategy` trait that every player implements, and the random player.

use std::fmt;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde::Serialize;
use upstar_values::budget::Budget;
use upstar_values::error::Error;

use crate::TurnState;

/// A random number generator that gives the same sequence for a seed on every platform.
pub type Rng = rand_pcg::Pcg64Mcg;

/// Creates a random number generator from a seed.
pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A way of choosing moves.
pub trait Strategy<S: TurnState>: Send {
    /// Chooses a move within the budget. Returns `None` if there is no legal move.
    fn choose(&mut self, state: &S, budget: &Budget) -> Result<Option<Choice<S::Move>>, Error>;

    /// The lines of play that the player expects after its `count` best moves, best first. `choice`
    /// is what [`choose`](Strategy::choose) has just returned for `state`.
    ///
    /// There is always at least one line. A player that does not look ahead gives only its move.
    fn lines(
        &mut self,
        _state: &S,
        choice: &Choice<S::Move>,
        _count: usize,
        _budget: &Budget,
    ) -> Vec<Line<S::Move>> {
        vec![Line::of(choice)]
    }

    /// If the player is another program, the end of what it has written to its standard error.
    fn error_output(&self) -> String {
        String::new()
    }
}

/// A line of play, and its result for the player who makes its first move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The moves of both players. There is at least one.
    pub moves: Vec<M>,
    /// The result under perfect play, if it was proved.
    pub proved: Option<Proved>,
    /// If the result is proved, a number of spare moves that the winner can give away and still win.
    pub margin: u32,
    /// Whether the winner is proved to have no larger margin.
    pub is_exact: bool,
    /// A search's estimate, as in [`Choice::estimate`].
    pub estimate: Option<f64>,
}

impl<M: Copy> Line<M> {
    /// The line that has only the chosen move.
    pub fn of(choice: &Choice<M>) -> Line<M> {
        Line {
            moves: vec![choice.mv],
            proved: choice.proved,
            margin: 0,
            is_exact: false,
            estimate: choice.estimate,
        }
    }
}

/// A chosen move, and how it was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move.
    pub mv: M,
    /// How the move was chosen.
    pub method: Method,
    /// The mover's result under perfect play, if it was proved.
    pub proved: Option<Proved>,
    /// A search's estimate for the player who moves. In Amazons it is the probability of winning,
    /// and in Focus it is the heuristic's score.
    pub estimate: Option<f64>,
    /// The number of positions that the search examined.
    pub nodes: u64,
}

impl<M> Choice<M> {
    /// Creates a choice with no proof and no estimate.
    pub fn new(mv: M, method: Method) -> Choice<M> {
        Choice { mv, method, proved: None, estimate: None, nodes: 0 }
    }
}

/// How a move was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Exact values, or a complete search.
    Proof,
    /// A heuristic search, whose result is only an estimate.
    Search,
    /// The Min/Max scope rule.
    MinMax,
    /// The Max/Min scope rule.
    MaxMin,
    /// A random choice.
    Random,
    /// A person, or another program.
    External,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["proof", "search", "min-max", "max-min", "random", "external"][*self as usize])
    }
}

/// The result of a game for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Proved {
    /// The player can force a win.
    Win,
    /// The opponent can force a win.
    Loss,
}

impl Proved {
    /// Returns `Win` if `wins` is true, and `Loss` otherwise.
    #[doc(hidden)]
    pub fn of(wins: bool) -> Proved {
        if wins { Proved::Win } else { Proved::Loss }
    }
}

impl fmt::Display for Proved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["win", "loss"][*self as usize])
    }
}

/// A player for any game, which picks a legal move uniformly at random.
#[derive(Debug)]
pub struct Random(Rng);

impl Random {
    /// Creates the player. The same seed gives the same choices.
    pub fn new(seed: u64) -> Random {
        Random(seeded(seed))
    }
}

impl<S: TurnState> Strategy<S> for Random {
    fn choose(&mut self, state: &S, _: &Budget) -> Result<Option<Choice<S::Move>>, Error> {
        Ok(state.moves().choose(&mut self.0).map(|&mv| Choice::new(mv, Method::Random)))
    }
}
