//! Elephants and Rhinos: Left's elephants step right and Right's rhinos step left, and none jumps.

use super::grid_rules::Board;
use super::{Description, GridRules, Symmetries};
use crate::board::{Spelling, Word, components, flood};
use crate::value::Player::{self, Left};

pub(super) const DESCRIPTION: Description = Description::of_grid::<Elephants>(
    "Left's elephants step right and Right's rhinos step left, onto an empty square",
    None,
);

struct Elephants;

impl GridRules for Elephants {
    const NAME: &str = "elephants";
    const RULES: &Self = &Elephants;
    const SPELLINGS: &[&Spelling] =
        &[&Spelling::LETTERS, &Spelling { name: "`E R .`", symbols: [".·_", "Ee", "Rr", "#"] }];
    const SYMMETRIES: Symmetries = Symmetries::UpsideDown;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (empty, own, other) = (board.empty(), board.pieces(player), board.pieces(!player));
        own.members().any(|from| {
            let to = empty & if player == Left { from << 1 } else { from >> 1 };
            !to.is_empty() && test(board.with(empty ^ from ^ to, player, own ^ from ^ to, other))
        })
    }

    /// No piece passes another, so a part is a herd of elephants and the rhinos that face it.
    fn split<W: Word>(board: &Board<W>, mut visit: impl FnMut(Board<W>)) {
        let [elephants, rhinos] = Player::BOTH.map(|player| board.pieces(player));
        let rightward = flood(elephants, elephants | board.empty(), |set| set | set << 1);
        let leftward = flood(rhinos, rhinos | board.empty(), |set| set | set >> 1);
        // The squares that are in one part with the next to their right.
        let joined = rightward & (rightward | leftward) >> 1 | leftward & leftward >> 1;
        let along = |set: W| set | (set & joined) << 1 | set >> 1 & joined;
        let parts = components(rightward | leftward, board.empty(), along);
        parts.for_each(|part| visit(board.within(part)));
    }
}
