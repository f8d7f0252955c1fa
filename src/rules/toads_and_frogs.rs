//! Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or a jump over one
//! of the other kind. Each row of a grid is a strip of its own.

use super::grid_rules::Board;
use super::{Description, GridRules, Symmetries};
use crate::board::{Spelling, Word, components, flood};
use crate::value::Player::{self, Left, Right};

pub(super) const DESCRIPTION: Description = Description::of_grid::<ToadsAndFrogs>(
    "Toads go right and frogs left, by a step or a jump over one of the other kind",
    None,
);

pub(super) const BACKSLIDING: Description = Description::of_grid::<Backsliding>(
    "Toads and Frogs in which a piece may also step back, so that play can loop",
    None,
);

struct ToadsAndFrogs;
struct Backsliding;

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
    const NAME: &str = "toads-and-frogs";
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

impl GridRules for Backsliding {
    const NAME: &str = "backsliding-toads-and-frogs";
    const RULES: &Self = &Backsliding;
    const SPELLINGS: &[&Spelling] = ToadsAndFrogs::SPELLINGS;
    const SYMMETRIES: Symmetries = Symmetries::UpsideDown;
    const IS_LOOPY: bool = true;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (empty, own, other) = (board.empty(), board.pieces(player), board.pieces(!player));
        <ToadsAndFrogs as GridRules>::any_option(board, player, &mut test)
            || own.members().any(|from| {
                let to = empty & if player == Left { from >> 1 } else { from << 1 };
                !to.is_empty()
                    && test(board.with(empty ^ from ^ to, player, own ^ from ^ to, other))
            })
    }

    fn split<W: Word>(board: &Board<W>, visit: impl FnMut(Board<W>)) {
        let strips = components(board.support(), board.empty(), |set| set | set << 1 | set >> 1);
        strips.map(|strip| board.within(strip)).for_each(visit);
    }
}
