//! Clobber: a piece moves onto an opposing piece beside it, and removes it.

use super::grid_rules::{Board, checkerboard};
use super::{Description, GridRules, Symmetries};
use crate::board::{Spelling, Word, components};
use crate::value::Player::{self, Left, Right};

pub(super) const DESCRIPTION: Description = Description::of_grid::<Clobber>(
    "clobber",
    "A piece moves onto an opposing piece beside it, and removes it",
    Some(checkerboard),
);

struct Clobber;

impl GridRules for Clobber {
    const RULES: &Self = &Clobber;
    const SPELLINGS: &[&Spelling] = &[&Spelling::LETTERS, &Spelling::COLOURS];
    const SYMMETRIES: Symmetries = Symmetries::Square;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (own, other) = (board.pieces(player), board.pieces(!player));
        own.members().any(|from| {
            let clobber =
                |to: W| board.with(board.empty() | from, player, own ^ from ^ to, other ^ to);
            (board.frame.beside(from) & other).members().any(|to| test(clobber(to)))
        })
    }

    /// No piece ever lands on an empty square, so only groups of both colours matter.
    fn split<W: Word>(board: &Board<W>, mut visit: impl FnMut(Board<W>)) {
        let (left, right, frame) = (board.pieces(Left), board.pieces(Right), board.frame);
        let groups = components(left | right, frame.beside(left) & right, |set| frame.beside(set));
        groups.for_each(|group| visit(board.within(group)));
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        board.least_image()
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        Some((board.pieces(Left) | board.pieces(Right)).count().saturating_sub(1))
    }
}
