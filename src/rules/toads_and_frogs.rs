//! Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or a jump over one
//! of the other kind. Each row of a grid is a strip of its own.

use super::grid_rules::Board;
use super::{Description, GridRules, Symmetries};
use crate::board::{Spelling, Word, components, flood};
use crate::value::Player::{self, Left, Right};

pub(super) const DESCRIPTION: Description = Description::of_grid::<ToadsAndFrogs>(
    "toads-and-frogs",
    "Toads go right and frogs left, by a step or a jump over one of the other kind",
    None,
);

struct ToadsAndFrogs;

/// The empty squares, and all pieces that might move, now or once others have.
fn alive<W: Word>(board: &Board<W>) -> W {
    let (toads, frogs) = (board.pieces(Left), board.pieces(Right));
    let opening = |free: W| {
        let toads_to = free >> 1 | (free >> 1 & (frogs | free)) >> 1;
        let frogs_to = free << 1 | (free << 1 & (toads | free)) << 1;
        free | toads & toads_to | frogs & frogs_to
    };
    flood(board.empty(), board.support(), opening)
}

impl GridRules for ToadsAndFrogs {
    const RULES: &Self = &ToadsAndFrogs;
    const SPELLINGS: &[&Spelling] =
        &[&Spelling { name: "`T F .`", symbols: [".□_-·", "Tt", "Ff", "#"] }];
    const SYMMETRIES: Symmetries = Symmetries::UpsideDown;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (empty, own, other) = (board.empty(), board.pieces(player), board.pieces(!player));
        let step = |square: W| if player == Left { square << 1 } else { square >> 1 };
        own.members().any(|from| {
            let to = empty & (step(from) | step(step(from) & other));
            !to.is_empty() && test(board.with(empty ^ from ^ to, player, own ^ from ^ to, other))
        })
    }

    /// A piece that is stuck for good is a wall, unless another could jump it.
    fn split<W: Word>(board: &Board<W>, mut visit: impl FnMut(Board<W>)) {
        let (alive, along) = (alive(board), |set: W| set | set << 1 | set >> 1);
        let in_play = (alive | alive << 1 & alive >> 1) & board.support();
        components(in_play, board.empty(), along).for_each(|strip| visit(board.within(strip)));
    }
}
