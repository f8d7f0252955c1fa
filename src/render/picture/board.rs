//! A board for a paper: Left's pieces black, Right's white, and dead squares grey.

use super::canvas::{BLACK, Canvas, Medium, Pen, WHITE};
use crate::board::{Cell, Grid};
use crate::error::Error;
use crate::rules::AnyPosition;

const SIDE: f64 = 20.0;
const MARGIN: f64 = 2.0;

/// A picture of a position.
///
/// # Errors
/// [`Error::Input`] if it has no board.
pub fn board(position: &AnyPosition, medium: Medium) -> Result<String, Error> {
    let grid =
        position.grid().ok_or_else(|| Error::input("only a position on a grid can be drawn"))?;
    Ok(of_grid(&grid, medium))
}

fn of_grid(grid: &Grid, medium: Medium) -> String {
    let mut canvas = Canvas::new(medium);
    let pen = Pen { colour: BLACK, width: 0.6, dashes: None };
    for square in grid.squares() {
        let at = |[across, down]: [f64; 2]| {
            [
                MARGIN + SIDE * (square.column as f64 + across),
                MARGIN + SIDE * (square.row as f64 + down),
            ]
        };
        let fill = if grid.get(square) == Some(Cell::Dead) { [150; 3] } else { WHITE };
        canvas.path(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(at), pen, Some(fill));
        if let Some(Cell::Piece(player)) = grid.get(square) {
            canvas.circle(
                at([0.5, 0.5]),
                7.0,
                Pen { width: 1.0, ..pen },
                [BLACK, WHITE][player as usize],
            );
        }
    }
    canvas.finish([grid.columns(), grid.rows()].map(|count| 2.0 * MARGIN + SIDE * count as f64))
}
