//! The few moves that are worth a search's time, out of up to thousands.

use multiversion::multiversion;

use super::endgame::Situation;
use crate::budget::Budget;
use crate::rules::amazons::evaluation::Terms;
use crate::rules::amazons::{Board, BoardWord};
use crate::value::Player;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// From, to and arrow, or `None` to use a spare move.
    pub(super) mv: Option<[u16; 3]>,
    /// The log of the odds for the mover.
    pub(super) score: f32,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn score<W: BoardWord>(board: &Board<W>, mover: Player, spare: i32) -> f32 {
    Terms::of(board, mover, spare).score()
}

fn keep_best<T>(items: &mut Vec<T>, count: usize, score: impl Fn(&T) -> f32) {
    let order = |a: &T, b: &T| score(b).total_cmp(&score(a));
    if items.len() > count {
        items.select_nth_unstable_by(count, order);
        items.truncate(count);
    }
    items.sort_unstable_by(order);
}

/// The best `moves` moves that begin with the best `steps` queen's moves, best first, and the number
/// of evaluations that it took. On a huge board the budget may cut the choice short.
pub(super) fn candidates<W: BoardWord>(
    situation: &Situation<W>,
    [steps, moves]: [usize; 2],
    budget: &Budget,
) -> (Vec<Candidate>, u64) {
    let Situation { board, mover, spare } = *situation;
    let frame = W::frame(&board);
    let mut halves = Vec::with_capacity(128);
    for from in board.amazons(mover).members() {
        if !halves.is_empty() && budget.check().is_err() {
            break;
        }
        for to in W::queen_moves(&W::lines(frame, board.empty()), from).members() {
            halves.push((-score(&board.moved(mover, from, to), !mover, -spare), from, to));
        }
    }
    let mut evaluations = halves.len();
    keep_best(&mut halves, steps, |half| half.0);

    let mut found = Vec::with_capacity(512);
    for (_, from, to) in halves {
        if !found.is_empty() && budget.check().is_err() {
            break;
        }
        let moved = board.moved(mover, from, to);
        found.extend(W::queen_moves(&W::lines(frame, moved.empty()), to).members().map(|arrow| {
            Candidate {
                mv: Some([from, to, arrow].map(|square| square.first() as u16)),
                score: -score(&moved.shot(arrow), !mover, -spare),
            }
        }));
    }
    if spare > 0 {
        found.push(Candidate { mv: None, score: -score(&board, !mover, 1 - spare) });
    }
    evaluations += found.len();
    keep_best(&mut found, moves, |candidate| candidate.score);
    (found, evaluations as u64)
}
