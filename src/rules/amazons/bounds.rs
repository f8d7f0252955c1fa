//! Quick proofs of a win: the moves that one side is sure of, against all that the other can hope for.

use multiversion::multiversion;

use super::Board;
use crate::board::{Frame, Word, flood};
use crate::value::Player;

/// See `Ruleset::is_sure`.
///
/// `player` keeps to moves that shoot back at the square just left, or that stay out of the
/// opponent's sight, so the opponent never gets past the squares where `player`'s amazons stand
/// now. Call what the opponent can then reach the *zone*. Each of the opponent's moves fills one of
/// its empty squares, and `player` can use the squares outside it undisturbed.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn is_sure<W: Word>(
    board: &Board<W>,
    player: Player,
    handicap: i32,
    mover: Player,
) -> bool {
    let (frame, empty) = (board.0.frame, board.empty());
    let (own, other) = (board.amazons(player), board.amazons(!player));
    // With as many moves as the opponent, only the second player wins.
    let needed = handicap + i32::from(mover == player);
    let total = empty.count() as i32;
    if needed.abs() > total {
        return needed < 0;
    }
    let zone = flood(other, other | empty, |set| frame.around(set)) & empty;
    let mut lead = -(zone.count() as i32);
    let mut private = empty ^ zone;
    if lead + ((private.count() + 2 * own.count()) as i32) < needed {
        return false;
    }
    let mut idle = W::EMPTY;
    for amazon in own.members() {
        match plod(frame, amazon, &mut private, needed - lead) {
            0 => idle = idle | amazon,
            moves => lead += moves,
        }
    }
    // A step into the zone is a move for `player`, and one fewer for the opponent.
    let wanted = (needed - lead + 1) / 2;
    wanted <= 0
        || can_step(frame, idle, zone, wanted as u32, u32::from(mover != player), other.count())
}

/// Walks an amazon through `free`, shooting back at each step, for up to `wanted` moves.
#[inline(always)]
fn plod<W: Word>(frame: Frame, mut amazon: W, free: &mut W, wanted: i32) -> i32 {
    let mut moves = 0;
    while moves < wanted {
        // Take the square with the fewest ways on, as it is the likeliest to be stranded.
        let ways_on = |&next: &W| (frame.around(next) & *free).count().wrapping_sub(2);
        let Some(next) = (frame.around(amazon) & *free).members().min_by_key(ways_on) else {
            break;
        };
        *free = *free ^ next;
        amazon = next;
        moves += 1;
    }
    moves
}

/// Whether `wanted` of the `idle` amazons can each step into the zone, one a turn, once the
/// opponent has made `replies` moves.
///
/// After t moves the opponent has taken at most t squares with arrows, and one more for each amazon
/// that moved. So an amazon with more empty neighbours than that, beyond those that earlier
/// steps may have taken, still has a step.
#[inline(always)]
fn can_step<W: Word>(
    frame: Frame,
    mut idle: W,
    zone: W,
    wanted: u32,
    replies: u32,
    rivals: u32,
) -> bool {
    if wanted > idle.count() {
        return false;
    }
    let mut claimed = W::EMPTY;
    for steps in 0..wanted {
        let blocked = replies + steps + rivals.min(replies + steps);
        let spare = |amazon: W| {
            let near = frame.around(amazon) & zone;
            near.count() - (near & claimed).count().min(steps)
        };
        let able = idle.members().map(|amazon| (spare(amazon), amazon)).filter(|a| a.0 > blocked);
        let Some((_, amazon)) = able.min() else { return false };
        idle = idle ^ amazon;
        claimed = claimed | frame.around(amazon);
    }
    true
}
