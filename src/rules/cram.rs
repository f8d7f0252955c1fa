//! Cram: Domineering in which both players place dominoes either way.

use super::domineering::{Domineering, DomineeringRules};
use super::grid_rules::Board;
use super::{Description, GridRules, Pieces, Symmetries};
use crate::board::{Spelling, Word};
use crate::value::Player;

pub(super) const DESCRIPTION: Description =
    Description::of_grid::<Cram>("cram", "Both players place dominoes, either way", Some(Ok));

struct Cram;

impl GridRules for Cram {
    const RULES: &Self = &Cram;
    const SPELLINGS: &[&Spelling] = DomineeringRules::SPELLINGS;
    const SYMMETRIES: Symmetries = Symmetries::Square;
    const PIECES: Pieces = Pieces::Each(0);

    fn any_option<W: Word>(
        board: &Board<W>,
        _: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let board = Domineering::of(board);
        Player::BOTH.iter().any(|&way| board.placements(way).any(|option| test(option.board())))
    }

    fn split<W: Word>(board: &Board<W>, visit: impl FnMut(Board<W>)) {
        DomineeringRules::split(board, visit);
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        (DomineeringRules::normal_form(board).0, false)
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        DomineeringRules::size(board)
    }
}
