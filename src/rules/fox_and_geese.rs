//! Fox and Geese, as in *Winning Ways*: Left's geese (`x`) step diagonally up the board, and Right's
//! fox (`o`) diagonally in any direction. Nothing is captured. The fox can loop, and the geese cannot.

use super::grid_rules::Board;
use super::{Description, GridRules, Pieces};
use crate::board::{Cell, Grid, Spelling, Square, Word};
use crate::error::Error;
use crate::value::Player::{self, Left, Right};

pub(super) const DESCRIPTION: Description = Description::of_grid::<FoxAndGeese>(
    "Geese step diagonally up, and the fox diagonally in any direction, so that play can loop",
    Some(start),
);

/// Geese on the dark squares of the bottom row, and the fox on one in the middle of the top row.
fn start(mut grid: Grid) -> Result<Grid, Error> {
    let (rows, columns) = (grid.rows(), grid.columns());
    if rows < 2 || columns < 2 {
        return Err(Error::input("a Fox and Geese start has two rows and two columns or more"));
    }
    for column in (0..columns).step_by(2) {
        grid.set(Square { row: rows - 1, column }, Cell::Piece(Left));
    }
    let middle = columns / 2;
    grid.set(Square { row: 0, column: middle - (middle + rows - 1) % 2 }, Cell::Piece(Right));
    Ok(grid)
}

struct FoxAndGeese;

impl GridRules for FoxAndGeese {
    const NAME: &str = "fox-and-geese";
    const RULES: &Self = &FoxAndGeese;
    const SPELLINGS: &[&Spelling] =
        &[&Spelling::LETTERS, &Spelling { name: "`G F .`", symbols: [".·_", "Gg", "Ff", "#"] }];
    const PIECES: Pieces = Pieces::Each(1);
    const IS_LOOPY: bool = true;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (empty, own, other) = (board.empty(), board.pieces(player), board.pieces(!player));
        let [_, short, _, long] = board.frame.axes();
        own.members().any(|from| {
            let down = if player == Right { from << short | from << long } else { W::EMPTY };
            let after = |to: W| board.with(empty ^ from ^ to, player, own ^ from ^ to, other);
            ((from >> short | from >> long | down) & empty).members().any(|to| test(after(to)))
        })
    }
}
