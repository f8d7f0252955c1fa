//! NoGo: players place stones as in Go, but every group, of either colour, must keep a liberty.

use super::grid_rules::Board;
use super::{Description, GridRules, Pieces, Symmetries};
use crate::board::{Spelling, Word, components, flood};
use crate::value::Player::{self, Left, Right};

pub(super) const DESCRIPTION: Description = Description::of_grid::<NoGo>(
    "Players place stones, and every group must keep an empty square beside it",
    Some(Ok),
);

struct NoGo;

fn all_breathe<W: Word>(board: &Board<W>) -> bool {
    let beside = |set: W| board.frame.beside(set);
    let stones = [board.pieces(Left), board.pieces(Right)];
    stones.into_iter().all(|stones| flood(beside(board.empty()) & stones, stones, beside) == stones)
}

impl GridRules for NoGo {
    const NAME: &str = "nogo";
    const RULES: &Self = &NoGo;
    const SPELLINGS: &[&Spelling] = &[&Spelling::LETTERS, &Spelling::COLOURS];
    const SYMMETRIES: Symmetries = Symmetries::Square;
    const PIECES: Pieces = Pieces::Each(0);

    fn flaw<W: Word>(board: &Board<W>) -> Option<&'static str> {
        (!all_breathe(board)).then_some("a group has no empty square beside it")
    }

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (empty, own, other) = (board.empty(), board.pieces(player), board.pieces(!player));
        let placed =
            empty.members().map(|stone| board.with(empty ^ stone, player, own | stone, other));
        placed.filter(all_breathe).any(test)
    }

    /// Opposing stones that touch share no liberty by that, so only other neighbours join.
    fn split<W: Word>(board: &Board<W>, visit: impl FnMut(Board<W>)) {
        let (empty, beside) = (board.empty(), |set: W| board.frame.beside(set));
        let [left, right] = Player::BOTH.map(|player| board.pieces(player) | empty);
        let joined = |set: W| beside(set & left) & left | beside(set & right) & right;
        components(board.support(), empty, joined).map(|part| board.within(part)).for_each(visit);
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        board.least_image()
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        Some(board.empty().count().saturating_sub(1))
    }
}
