//! Fission: a stone is replaced by one on each side, above and below for Left and across for Right.
//!
//! The stones are no one's. They lie in the plane of Left's pieces.

use super::grid_rules::Board;
use super::{Description, GridRules, Pieces, Symmetries};
use crate::board::{Spelling, Word, components};
use crate::value::Player::{self, Left};

pub(super) const DESCRIPTION: Description = Description::of_grid::<Fission>(
    "A stone is replaced by one on each side: above and below for Left, and across for Right",
    None,
);

struct Fission;

impl GridRules for Fission {
    const NAME: &str = "fission";
    const RULES: &Self = &Fission;
    const SPELLINGS: &[&Spelling] =
        &[&Spelling { name: "`. x #`", symbols: [".·", "xX*●", "", "#"] }];
    const SYMMETRIES: Symmetries = Symmetries::Rectangle;
    const PIECES: Pieces = Pieces::Neutral(1);

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (empty, stones) = (board.empty(), board.pieces(Left));
        let step = if player == Left { board.frame.stride() } else { 1 };
        (stones & empty << step & empty >> step).members().any(|stone| {
            let changed = stone | stone << step | stone >> step;
            test(board.with(empty ^ changed, Left, stones ^ changed, W::EMPTY))
        })
    }

    fn split<W: Word>(board: &Board<W>, visit: impl FnMut(Board<W>)) {
        let parts = components(board.support(), board.pieces(Left), |set| board.frame.beside(set));
        parts.map(|part| board.within(part)).for_each(visit);
    }

    /// A quarter turn exchanges the players.
    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        let (least, turned, ()) = board.cropped().least(|_| ());
        (least, turned)
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        Some(board.empty().count())
    }
}
