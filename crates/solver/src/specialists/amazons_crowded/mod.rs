//! Finds who wins a crowded Amazons board, such as a small opening.
//!
//! With many amazons on few squares, a board stays in one piece until it is nearly full. Splitting
//! it, and finding a normal form for each position, then costs more than it saves. This search does
//! neither, and spends the time on choosing the winning move with the smallest proof.

mod board;
mod large;
mod lookahead;
mod model;
mod ranking;
mod small;
mod table;
#[cfg(test)]
mod tests;

pub use board::Board;
use large::{LARGE_SIZE, MIN_ROOT_SIZE, Place};
pub use model::{FEATURES, Model, UNITS};
pub use small::Prover;
use upstar_games::amazons::{Amazons, SYMMETRIES};
use upstar_games::board::Word;
use upstar_games::{AnyPosition, Representation, Ruleset};
use upstar_values::budget::{Budget, Meter};
use upstar_values::error::{Error, Limit};
use upstar_values::short::{Game, Player};

use crate::search::{Goal, Search, parts};
use crate::{Verdict, Workspace};

/// The fewest amazons that each player must have.
const MIN_AMAZONS: u32 = 3;
/// The most empty squares that the board may have for each amazon.
const MAX_SQUARES_PER_AMAZON: u32 = 3;
/// The most empty squares that the board may have.
const MAX_SIZE: u32 = 32;
/// With more empty squares than this outside the largest region, it pays to split the board.
const MAX_SQUARES_APART: u32 = 6;

/// Whether the board has many amazons on few squares. This stays true after any move.
#[inline]
fn is_crowded(board: &Amazons<u64>) -> bool {
    let [left, right] = Player::BOTH.map(|player| board.amazons(player).count());
    left.min(right) >= MIN_AMAZONS
        && board.empty().count() <= MAX_SIZE.min(MAX_SQUARES_PER_AMAZON * (left + right))
}

/// Whether most of the empty squares are in one region in which both players have amazons.
fn is_one_fight(board: &Amazons<u64>) -> bool {
    let size = board.empty().count();
    let is_main = |part: &Amazons<u64>| {
        part.owner().is_none() && part.empty().count() + MAX_SQUARES_APART >= size
    };
    parts(board).iter().any(is_main)
}

impl Search<'_> {
    /// This thread's prover, made ready for `board`.
    #[inline]
    fn prover(&mut self, board: &Board) -> Result<(&mut Prover, &mut Meter), Limit> {
        let prover = &mut self.tables.specialists.crowded;
        if prover.is_none() {
            self.algebra.meter.charge(Prover::BYTES)?;
        }
        let prover = prover.get_or_insert_with(|| Box::new(Prover::new(board.frame)));
        prover.use_frame(board.frame);
        Ok((prover, self.algebra.meter))
    }

    /// Whether `mover` wins `board + rest`, if the board is crowded and `rest` is an integer.
    #[inline]
    pub(super) fn wins_if_crowded(
        &mut self,
        board: &Amazons<u64>,
        rest: Game,
        mover: Player,
    ) -> Result<Option<bool>, Limit> {
        match rest.as_integer() {
            Some(spare) if self.goal == Goal::Win && is_crowded(board) => {
                // More spare moves than squares decide the game at once.
                self.enter_crowded(board, mover.orient(spare).clamp(-99, 99) as i32, mover)
            }
            _ => Ok(None),
        }
    }

    #[inline(never)]
    fn enter_crowded(
        &mut self,
        board: &Amazons<u64>,
        spare: i32,
        mover: Player,
    ) -> Result<Option<bool>, Limit> {
        let given = Board::new(board, mover, spare);
        if given.size() < MIN_ROOT_SIZE {
            let (prover, meter) = self.prover(&given)?;
            return prover.wins(&given, meter).map(Some);
        } else if given.size() >= LARGE_SIZE && !is_one_fight(board) {
            return self.known_crowded_result(&given, LARGE_SIZE);
        }
        // All the rotations and reflections of a board get exactly the same search.
        let (image, mover) = SYMMETRIES.least(&board.0, mover);
        self.crowded_wins(&Board::new(&Amazons(image), mover, spare), Place::ROOT).map(Some)
    }
}

impl Workspace {
    /// Whether `player` wins moving first. Returns `None` unless the position is a large, crowded
    /// board. The general solver would interrupt the search again and again to try values.
    pub(super) fn solve_crowded(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Option<Result<Verdict<AnyPosition>, Error>> {
        let Representation::Amazons(board) = position.representation()? else { return None };
        if !is_crowded(&board) || board.empty().count() < MIN_ROOT_SIZE || !is_one_fight(&board) {
            return None;
        }
        let solve = |search: &mut Search<'_>| {
            let wins = search.wins(&board, Game::ZERO, player)?;
            search.verdict(position, player, wins)
        };
        Some(self.job(budget, |job| job.race(Goal::Win, &solve)))
    }
}
