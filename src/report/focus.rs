//! Focus moves, and the players that choose them.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::ai::focus::{Algorithm, Control, Heuristic, Material, Searcher, Term, Tuned};
use crate::ai::{Random, Strategy};
use crate::budget::Budget;
use crate::error::{Error, quote};
use crate::rules::focus::{Move, Position, Seat, State};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FocusMoves {
    pub(crate) position: String,
    pub(crate) moves: Vec<Move>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FocusMove {
    #[serde(rename = "move")]
    pub(crate) mv: Option<Move>,
    pub(crate) position: String,
    pub(crate) score: Option<i32>,
    pub(crate) nodes: u64,
    pub(crate) depth: u32,
    /// The heuristic's terms for the mover, in the position after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) terms: Option<Vec<Term>>,
    #[serde(skip)]
    pub(crate) after: Position,
}

/// A computer player, as in `control:4`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FocusAi {
    /// An index of `NAMES`.
    kind: usize,
    pub(crate) depth: Option<u32>,
    pub(crate) algorithm: Algorithm,
}

/// Runs `$searching` with `$heuristic` bound to the player's own type of heuristic, if it has one.
macro_rules! with_heuristic {
    ($ai:expr, |$heuristic:ident| $searching:expr, $random:expr) => {
        match $ai.kind {
            0 => {
                let $heuristic = Tuned;
                $searching
            }
            1 => {
                let $heuristic = Control;
                $searching
            }
            2 => {
                let $heuristic = Material;
                $searching
            }
            _ => $random,
        }
    };
}

impl FocusAi {
    const NAMES: [&str; 4] = ["tuned", "control", "material", "random"];

    /// Who sits in a seat unless told otherwise: neighbours have different heuristics.
    pub(crate) fn usual(seat: usize) -> FocusAi {
        FocusAi { kind: [0, 2, 1, 2][seat], depth: None, algorithm: Algorithm::default() }
    }

    fn searcher<H: Heuristic>(self, heuristic: H, seed: u64) -> Searcher<H> {
        self.depth.into_iter().fold(
            Searcher::new(heuristic, seed).with_algorithm(self.algorithm),
            Searcher::with_depth,
        )
    }

    pub(crate) fn strategy(self, seed: u64) -> Box<dyn Strategy<State>> {
        with_heuristic!(
            self,
            |heuristic| Box::new(self.searcher(heuristic, seed)),
            Box::new(Random::new(seed))
        )
    }

    pub(crate) fn terms(self, position: &Position, seat: Seat) -> Vec<Term> {
        with_heuristic!(self, |heuristic| heuristic.explain(position, seat), Vec::new())
    }

    pub(crate) fn report(
        self,
        state: &State,
        seed: u64,
        budget: &Budget,
        explain: bool,
    ) -> Result<FocusMove, Error> {
        let (choice, depth) = with_heuristic!(
            self,
            |heuristic| {
                let mut searcher = self.searcher(heuristic, seed);
                (searcher.choose(state, budget)?, searcher.depth_reached())
            },
            (Random::new(seed).choose(state, budget)?, 0)
        );
        let before = state.position();
        let after = choice.map_or(Ok(*before), |choice| before.play(choice.mv))?;
        Ok(FocusMove {
            mv: choice.map(|choice| choice.mv),
            position: after.to_string(),
            score: choice.and_then(|choice| choice.estimate).map(|score| score as i32),
            nodes: choice.map_or(0, |choice| choice.nodes),
            depth,
            terms: explain.then(|| self.terms(&after, before.turn())),
            after,
        })
    }
}

impl FromStr for FocusAi {
    type Err = Error;

    fn from_str(text: &str) -> Result<FocusAi, Error> {
        let (name, depth) =
            text.split_once(':').map_or((text, None), |(name, depth)| (name, Some(depth)));
        let kind = FocusAi::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let depth = depth.map_or(Some(None), |depth| {
            depth.parse().ok().filter(|d| (1..=40).contains(d)).map(Some)
        });
        let (kind, depth) = kind.zip(depth).ok_or_else(|| {
            let names = FocusAi::NAMES.join(", ");
            Error::input(format!("{} is no player: say one of {names}, perhaps with a depth from 1 to 40, as in control:4", quote(text)))
        })?;
        Ok(FocusAi { kind, depth, algorithm: Algorithm::default() })
    }
}

impl fmt::Display for FocusAi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FocusAi::NAMES[self.kind])?;
        self.depth.filter(|_| self.kind < 3).map_or(Ok(()), |depth| write!(f, ":{depth}"))
    }
}
