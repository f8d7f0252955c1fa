//! Quick proofs of a win. They compare a lower bound on one player's moves with an upper bound on
//! the opponent's moves.

use multiversion::multiversion;
use upstar_values::short::Player;

use super::Amazons;
use crate::board::{Frame, Word, flood};

/// A lower bound on how many more moves `player` has than the opponent.
///
/// `player` only makes moves that shoot back at the square just vacated, or that stay where the
/// opponent cannot reach. So the opponent never gets past the squares on which `player`'s amazons
/// now stand. The *zone* is the set of empty squares that the opponent can then reach. Each of the
/// opponent's moves fills one square of the zone, and `player` can use the squares outside the zone
/// undisturbed.
///
/// A *walk* is a sequence of king's steps by one amazon, which shoots back after each step.
pub(super) struct SureMoves<W> {
    frame: Frame,
    pub(super) zone: W,
    /// The squares outside the zone that no walk has used.
    private: W,
    /// The amazons that have not made a walk.
    idle: W,
    /// The number of moves in the walks so far, minus the number of squares in the zone.
    lead: i32,
}

impl<W: Word> SureMoves<W> {
    #[inline(always)]
    pub(super) fn of(board: &Amazons<W>, player: Player) -> Self {
        let frame = board.0.frame;
        let empty = board.empty();
        let other = board.amazons(!player);
        let zone = flood(other, other | empty, |set| frame.around(set)) & empty;
        let lead = -(zone.count() as i32);
        SureMoves { frame, zone, private: empty ^ zone, idle: board.amazons(player), lead }
    }

    /// Whether greedy walks outside the zone raise the lead to at least `needed`.
    #[inline(always)]
    pub(super) fn walks_to(&mut self, needed: i32) -> bool {
        self.lead + self.private.count() as i32 >= needed && self.walk(needed)
    }

    #[inline(always)]
    fn walk(&mut self, needed: i32) -> bool {
        for amazon in (self.idle & self.frame.around(self.private)).members() {
            let moves = walk(self.frame, amazon, &mut self.private, needed - self.lead);
            self.lead += moves;
            self.idle = if moves > 0 { self.idle ^ amazon } else { self.idle };
        }
        self.lead >= needed
    }
}

impl<W: Word> Amazons<W> {
    /// The same as `Ruleset::is_sure`, but compiled into the caller.
    #[inline(always)]
    pub fn counts_prove_win(&self, player: Player, handicap: i32, mover: Player) -> bool {
        holds(self, player, handicap, mover)
    }
}

/// See `Ruleset::is_sure`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn is_sure<W: Word>(
    board: &Amazons<W>,
    player: Player,
    handicap: i32,
    mover: Player,
) -> bool {
    holds(board, player, handicap, mover)
}

#[inline(always)]
pub(super) fn holds<W: Word>(
    board: &Amazons<W>,
    player: Player,
    handicap: i32,
    mover: Player,
) -> bool {
    // If both players have equally many moves, the second player wins. So the first needs one more.
    let needed = handicap + i32::from(mover == player);
    if needed.abs() > board.empty().count() as i32 {
        return needed < 0;
    }
    let mut sure = SureMoves::of(board, player);
    let by_zone = sure.frame.around(sure.zone);
    if sure.lead + ((sure.private.count() + 2 * (sure.idle & by_zone).count()) as i32) < needed {
        return false;
    }
    if sure.walk(needed) {
        return true;
    }
    // A step into the zone gives `player` one move, and takes one move from the opponent.
    let SureMoves { frame, zone, idle, lead, .. } = sure;
    let idle = idle & by_zone;
    let wanted = (needed - lead + 1) as u32 / 2;
    let rivals = board.amazons(!player).count();
    can_step(frame, idle, zone, wanted, u32::from(mover != player), rivals)
        || wanted == 1 && mover != player && has_safe_step(board, player, idle, zone)
}

/// Whether one of the `idle` amazons has two empty neighbours in the zone, and the opponent cannot
/// move to either. The opponent's next arrow blocks at most one, so the amazon can step to the other.
#[inline(always)]
fn has_safe_step<W: Word>(board: &Amazons<W>, player: Player, idle: W, zone: W) -> bool {
    idle.members().any(|amazon| {
        let near = board.0.frame.around(amazon) & zone;
        near.count() == 2 && !board.reach(board.amazons(!player)).meets(near)
    })
}

/// The number of moves that `amazons` make by greedy walks through `free`.
#[inline]
pub(super) fn walked<W: Word>(frame: Frame, amazons: W, mut free: W) -> u32 {
    amazons.members().map(|amazon| walk(frame, amazon, &mut free, i32::MAX) as u32).sum()
}

/// Walks an amazon through `free` for at most `wanted` moves, and returns the number of moves made.
/// The squares used are removed from `free`.
#[inline(always)]
fn walk<W: Word>(frame: Frame, mut amazon: W, free: &mut W, wanted: i32) -> i32 {
    let mut moves = 0;
    while moves < wanted {
        let near = frame.around(amazon) & *free;
        let mut next = near;
        if !near.without_first().is_empty() {
            // Choose the square with the fewest free neighbours, because it is the most likely to
            // be cut off. Dead ends come last, since the subtraction wraps around for them.
            let mut fewest = u32::MAX;
            for (i, square) in near.members().enumerate() {
                let exits = (frame.around(square) & *free).count().wrapping_sub(2);
                if exits < fewest || i == 0 {
                    fewest = exits;
                    next = square;
                }
            }
        } else if near.is_empty() {
            break;
        }
        *free = *free ^ next;
        amazon = next;
        moves += 1;
    }
    moves
}

/// Whether `wanted` of the `idle` amazons can each step into the zone, one on each turn, after the
/// opponent has first made `replies` moves. The opponent has `rivals` amazons.
///
/// After t moves the opponent has blocked at most t squares with arrows, and one more for each
/// amazon that moved. So an amazon can still step if it has more empty neighbours than that, not
/// counting those that the player's earlier steps may have taken.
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
