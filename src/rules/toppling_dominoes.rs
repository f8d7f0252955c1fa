//! Toppling Dominoes: a player topples a domino of their own or a green one (`#`), with all on one
//! side of it. A gap (`.`) stops the fall, and each row of a grid stands alone.
//!
//! Green dominoes lie in the plane of the empty squares, and gaps in none.

use super::grid_rules::Board;
use super::{Description, GridRules, Symmetries};
use crate::board::{Spelling, Word, components, flood};
use crate::value::Player;

pub(super) const DESCRIPTION: Description = Description::of_grid::<Toppling>(
    "A player topples a domino of their own or a green one, with all on one side of it",
    None,
);

struct Toppling;

impl GridRules for Toppling {
    const NAME: &str = "toppling-dominoes";
    const RULES: &Self = &Toppling;
    const SPELLINGS: &[&Spelling] = &[
        &Spelling { name: "`x o # .`", symbols: ["#", "xX", "oO", ".·"] },
        &Spelling { name: "`L R E`", symbols: ["EeGg", "Ll", "Rr", ".·"] },
    ];
    const SYMMETRIES: Symmetries = Symmetries::Rectangle;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        (board.empty() | board.pieces(player)).members().any(|domino| {
            let rightward = flood(domino, board.support(), |set| set | set << 1);
            let leftward = flood(domino, board.support(), |set| set | set >> 1);
            test(board.within(!rightward)) || leftward != rightward && test(board.within(!leftward))
        })
    }

    fn split<W: Word>(board: &Board<W>, visit: impl FnMut(Board<W>)) {
        let rows = components(board.support(), board.support(), |set| set | set << 1 | set >> 1);
        rows.map(|row| board.within(row)).for_each(visit);
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        let cropped = board.cropped().planes;
        let is_one_row = (cropped.support() >> cropped.frame.stride()).is_empty();
        if is_one_row { cropped.least_image() } else { (cropped, false) }
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        Some(board.support().count())
    }
}
