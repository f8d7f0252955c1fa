//! Quick proofs of a win, after Bullock, and the order of moves.
//!
//! A player sets aside areas that do not overlap, and answers each of the opponent's moves in one of
//! them. That gives the player so many moves, and takes so many squares from the opponent.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::Domineering;
use crate::board::Word;
use crate::value::Player;

#[derive(Clone, Copy)]
struct Dominoes {
    all: i32,
    /// Those of which the opponent can cover both squares.
    open: i32,
}

/// The areas of one player, by kind.
#[derive(Clone, Copy)]
struct Areas {
    /// Dominoes that the opponent can never touch.
    safe: i32,
    /// Blocks of two by two along a wall. A domino on the far side makes the near side safe, so a
    /// block is worth two moves to whoever is first. No opposing domino meets two blocks.
    protective: i32,
    /// Other dominoes, which no opposing one meets together with another area.
    lone: Dominoes,
    /// Those that it may.
    crowded: Dominoes,
    /// The squares that the opponent can cover, and the most dominoes that fit on them.
    exposed: i32,
    room: i32,
}

impl Areas {
    #[inline(always)]
    fn of<W: Word>(board: &Domineering<W>, player: Player) -> Areas {
        let (empty, along, across) = (board.empty(), board.step(player), board.step(!player));
        let (count, squares) = (|set: W| set.count() as i32, |starts: W| starts | starts << along);
        let exposed = board.coverable(!player);
        let safe = board.packing(player, empty & !exposed);
        let mut free = empty & !squares(safe);

        let walled = [!(empty << across), !(empty >> across) >> across];
        let walled = board.starts(player, walled[0]) | board.starts(player, walled[1]);
        let mut candidates = board.starts(player, board.starts(!player, free)) & walled;
        let (mut blocks, mut protective) = (W::EMPTY, 0);
        while let Some(start) = candidates.members().next() {
            blocks = blocks | squares(start | start << across);
            let taken = blocks | blocks << across | blocks >> across;
            let taken = taken | taken >> across;
            (candidates, protective) = (candidates & !(taken | taken >> along), protective + 1);
        }
        free = free & !blocks;

        let others = board.packing(player, free);
        let claimed = squares(others) | blocks;
        let touched = claimed << across | claimed >> across;
        let crowded = others & (touched | touched >> along);
        let dominoes = |starts: W| Dominoes {
            all: count(starts),
            open: count(starts & board.starts(player, exposed)),
        };
        Areas {
            safe: count(safe),
            protective,
            lone: dominoes(others ^ crowded),
            crowded: dominoes(crowded),
            exposed: count(exposed),
            room: count(board.packing(!player, empty)),
        }
    }

    /// The moves that the player is sure of, less the most that the opponent can have.
    ///
    /// The player gets one block in two, one lone domino in two, and one crowded one in three, by
    /// answering in the kind that was hit, with an open one if she can. A domino that meets a block and
    /// another area leaves the block's near side as a lone domino, which makes up for the other. An odd
    /// block is two crowded dominoes. What the player covers or makes safe, the opponent cannot cover.
    #[inline(always)]
    fn lead(self, is_first: bool) -> i32 {
        let Areas { mut protective, mut lone, mut crowded, .. } = self;
        let (mut moves, mut taken) = (0, 0);
        if is_first && protective % 2 == 1 {
            (protective, moves, taken) = (protective - 1, 2, 4);
        } else if is_first && crowded.all + lone.all > 0 {
            let is_crowded = crowded.all % 3 != 0 || lone.all % 2 == 0 && crowded.all > 0;
            let kind = if is_crowded { &mut crowded } else { &mut lone };
            (moves, taken) = (1, 1 + kind.open.min(1));
            *kind = Dominoes { all: kind.all - 1, open: (kind.open - 1).max(0) };
        }
        let by_blocks = (moves & !1) + (protective & !1);
        let sure =
            |lone: i32, crowded: i32| (3 * lone + 2 * (crowded + 2 * (protective % 2)) + 1) / 6;
        let by_dominoes = sure(lone.all, crowded.all);
        let open = match lone.open + crowded.open == lone.all + crowded.all {
            true => by_dominoes,
            false => lone.open / 2 + (crowded.open + 2 * (protective % 2)) / 3,
        };
        moves += (protective & !1) + by_dominoes;
        taken += 2 * (protective & !1) + by_dominoes + open;
        self.safe + moves - (self.room - by_blocks).min((self.exposed - taken) / 2)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn sure_lead<W: Word>(board: &Domineering<W>, player: Player, mover: Player) -> i32 {
    Areas::of(board, player).lead(player == mover)
}

/// Each option's empty squares, the likeliest to win first: by the moves that each side has room for,
/// and those that it is sure of.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn ranked<W: Word>(board: &Domineering<W>, player: Player) -> SmallVec<[(i32, W); 64]> {
    let mut options = SmallVec::new();
    for option in board.placements(player) {
        let empty = option.empty();
        let room = |side: Player| {
            let safe = option.packing(side, empty & !option.coverable(!side));
            (4 * (option.packing(side, empty).count() + safe.count())
                + option.starts(side, empty).count()) as i32
        };
        options.push((room(!player) - room(player), empty));
    }
    options.sort_unstable_by_key(|option: &(i32, W)| option.0);
    options
}
