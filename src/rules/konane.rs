//! Konane: a piece jumps over an opposing one and removes it, once or more in one straight line.
//!
//! Pieces cross gaps, so a position is never split.

use super::grid_rules::{Board, checkerboard};
use super::{Description, GridRules, Symmetries};
use crate::board::{Cell, Grid, Spelling, Square, Word};
use crate::error::Error;
use crate::value::Player::{self, Left, Right};

pub(super) const DESCRIPTION: Description = Description::of_grid::<Konane>(
    "A piece jumps over an opposing one and removes it, once or more in one straight line",
    Some(start),
);

/// A checkerboard, less two neighbours in the middle.
fn start(grid: Grid) -> Result<Grid, Error> {
    if grid.columns() < 2 {
        return Err(Error::input("a Konane start has two columns or more"));
    }
    let mut grid = checkerboard(grid)?;
    for column in [grid.columns() / 2 - 1, grid.columns() / 2] {
        grid.set(Square { row: (grid.rows() - 1) / 2, column }, Cell::Empty);
    }
    Ok(grid)
}

struct Konane;

impl GridRules for Konane {
    const NAME: &str = "konane";
    const RULES: &Self = &Konane;
    const SPELLINGS: &[&Spelling] = &[&Spelling::LETTERS, &Spelling::COLOURS];
    const SYMMETRIES: Symmetries = Symmetries::Square;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (empty, own, other) = (board.empty(), board.pieces(player), board.pieces(!player));
        let stride = board.frame.stride();
        for from in own.members() {
            for (by, up) in [(1, true), (1, false), (stride, true), (stride, false)] {
                let step = |square: W| if up { square << by } else { square >> by };
                let (mut at, mut taken) = (from, W::EMPTY);
                while step(at).meets(other) && step(step(at)).meets(empty) {
                    (taken, at) = (taken | step(at), step(step(at)));
                    if test(board.with(
                        empty ^ from ^ at ^ taken,
                        player,
                        own ^ from ^ at,
                        other ^ taken,
                    )) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        board.least_image()
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        Some((board.pieces(Left) | board.pieces(Right)).count().saturating_sub(1))
    }
}
