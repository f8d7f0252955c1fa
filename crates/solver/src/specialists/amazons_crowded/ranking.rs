//! A quick score for each move. It changes the speed of the search, and never its answers.

use multiversion::multiversion;
use upstar_games::board::Word;

use super::board::{Board, Move};

/// The number of moves that are scored together with vector instructions.
pub(super) const BATCH: usize = 8;

/// An approximation of 64 times the base-2 logarithm. It is read from the bits of a float.
#[inline(always)]
fn log(n: u32) -> i32 {
    ((n as i32 as f32).to_bits() >> 17) as i32 - 127 * 64
}

/// It matters most that the opponent can reach few squares and has few moves, which is estimated by
/// counting king's steps. Next come the squares that each player reaches first, and the empty
/// squares next to the player's amazons.
#[inline(always)]
fn score<W: Word>(board: &Board, mv: Move) -> i32 {
    let frame = board.frame;
    let [from, to, arrow] = mv.squares::<W>();
    let empty = W::from_low(board.empty) ^ from ^ to ^ arrow;
    let rivals = W::from_low(board.other);
    let mut own = frame.around(W::from_low(board.own) ^ from ^ to) & empty;
    let mut other = frame.around(rivals) & empty;
    let adjacent = 1 + own.count();
    let mut steps = 1;
    for by in frame.axes() {
        steps +=
            ((other | rivals) << by & empty).count() + ((other | rivals) >> by & empty).count();
    }
    let mut own_first = own & !other;
    let mut other_first = other & !own;
    for _ in 0..4 {
        own = frame.around(own) & empty;
        other = frame.around(other) & empty;
        own_first = own_first | own & !other;
        other_first = other_first | other & !own;
    }
    let squares = 52 * own_first.count() as i32
        - 20 * other_first.count() as i32
        - 180 * other.count() as i32;
    12_000 + squares + ((25 * log(adjacent) - 95 * log(steps)) >> 4)
}

#[inline(always)]
fn score_batches<W: Word>(board: &Board, batches: &mut [[Move; BATCH]]) {
    for batch in batches {
        for mv in batch {
            *mv = mv.with_score(score::<W>(board, *mv));
        }
    }
}

/// Scores the moves from index `start` on. A higher score predicts a shorter proof.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"), attrs(inline(never)))]
pub(super) fn score_moves(board: &Board, moves: &mut Vec<Move>, start: usize) {
    let end = moves.len();
    moves.extend([Move::default(); BATCH - 1]);
    let (batches, _) = moves[start..].as_chunks_mut();
    if board.is_narrow() {
        score_batches::<u32>(board, batches);
    } else {
        score_batches::<u64>(board, batches);
    }
    moves.truncate(end);
}
