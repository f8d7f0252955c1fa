//! The order in which exact searches try moves. It changes their speed, and never their answers.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::Board;
use crate::board::{Frame, Word};
use crate::value::Player;

/// Candidates, each a score above two square indices.
type Ranked = SmallVec<[u32; 64]>;

#[inline(always)]
fn ranked<W: Word>(score: i32, a: W, b: W) -> u32 {
    ((score + (1 << 13)).clamp(0, (1 << 14) - 1) as u32) << 18 | a.first() << 9 | b.first()
}

/// Most searches want only the first few, so the rest are never sorted.
#[inline(always)]
fn take_best<W: Word>(candidates: &mut Ranked) -> Option<(W, W)> {
    let best = *candidates.iter().max()?;
    candidates.swap_remove(candidates.iter().position(|&c| c == best)?);
    Some((W::bit(best >> 9 & 511), W::bit(best & 511)))
}

#[inline]
pub(super) fn any_option<W: Word>(
    board: &Board<W>,
    player: Player,
    mut test: impl FnMut(Board<W>) -> bool,
) -> bool {
    let mut steps = Ranked::new();
    rank_steps(board, player, &mut steps);
    let mut arrows = Ranked::new();
    while let Some((from, to)) = take_best::<W>(&mut steps) {
        let moved = board.moved(player, from, to);
        rank_arrows(&moved, player, to, &mut arrows);
        while let Some((_, arrow)) = take_best::<W>(&mut arrows) {
            if test(moved.shot(arrow)) {
                return true;
            }
        }
    }
    false
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn rank_steps<W: Word>(board: &Board<W>, player: Player, steps: &mut Ranked) {
    for from in board.amazons(player).members() {
        for to in board.reach(from).members() {
            let moved = board.moved(player, from, to);
            let score = if board.amazons(!player).is_empty() {
                -moved.reach(to).members().map(|arrow| ties(&moved, arrow)).min().unwrap_or(0)
            } else {
                promise(&moved, player)
            };
            steps.push(ranked(score, from, to));
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn rank_arrows<W: Word>(moved: &Board<W>, player: Player, to: W, arrows: &mut Ranked) {
    for arrow in moved.reach(to).members() {
        let score = if moved.amazons(!player).is_empty() {
            -ties(moved, arrow)
        } else {
            promise(&moved.shot(arrow), player)
        };
        arrows.push(ranked(score, to, arrow));
    }
}

/// A territory fills best from its loose ends, so shoot where there are the fewest live neighbours.
#[inline(always)]
fn ties<W: Word>(board: &Board<W>, arrow: W) -> i32 {
    (board.0.frame.around(arrow) & board.0.support()).count() as i32
}

/// The squares that `player` is fewer king's steps from, less the opponent's, and a little for
/// having more room to move.
#[inline(always)]
fn promise<W: Word>(board: &Board<W>, player: Player) -> i32 {
    let (frame, mut open): (Frame, W) = (board.0.frame, board.empty());
    let count = |set: W| set.count() as i32;
    let [mut own, mut other] = [player, !player].map(|p| frame.around(board.amazons(p)) & open);
    let mut score = count(own) - 2 * count(other);
    while !(own | other).is_empty() {
        score += 4 * (count(own) - count(other));
        open = open ^ (own | other);
        own = frame.around(own) & open;
        other = frame.around(other) & open;
    }
    score
}
