//! A board with the coordinates and moves that a picture of it shows.

use upstar_games::Ruleset;
use upstar_games::amazons::TypedMove;
use upstar_games::board::{Square, file_name};
use upstar_values::error::{Error, quote};
use upstar_values::short::Player;

use super::text::{amazons_board, move_label};
use crate::api::AnyPosition;
use crate::api::positions::MoveName;

/// One part of the picture of a move.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// A piece goes from the first square to the second.
    Step(Square, Square),
    /// An amazon on the first square shoots at the second.
    Shot(Square, Square),
    /// The squares of a move in which no piece travels, such as placing a domino.
    Area(Vec<Square>),
}

/// A board to draw with [`render::marked_board`](crate::render::marked_board).
///
/// ```
/// use upstar::api::{Builtin, moves::MarkedBoard};
/// use upstar::render::{self, Medium};
///
/// let mut board = MarkedBoard::new(&Builtin::AMAZONS.read("x..|..o")?.board)?;
/// board.add_coordinates();
/// board.add_move("a2-c2/b1")?;
/// assert!(render::marked_board(&board, Medium::Svg).contains(">c</text>"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MarkedBoard {
    position: AnyPosition,
    pub(crate) cells: Vec<Vec<char>>,
    /// The names of the rows and of the columns, if they are shown.
    pub(crate) coordinates: Option<[Vec<String>; 2]>,
    /// Each mark, with the player who makes the move. That is `None` if both players can.
    pub(crate) marks: Vec<(Mark, Option<Player>)>,
}

impl MarkedBoard {
    /// The board of `position`, with no marks yet.
    ///
    /// # Errors
    /// [`Error::Input`] if the position is not on a grid.
    pub fn new(position: &AnyPosition) -> Result<MarkedBoard, Error> {
        let cells = position.cells().ok_or_else(|| {
            Error::input("coordinates and moves can be drawn only for a position on a grid")
        })?;
        Ok(MarkedBoard { position: position.clone(), cells, coordinates: None, marks: Vec::new() })
    }

    /// Labels the rows and columns as moves name them: with ranks and files in Amazons, and
    /// otherwise with numbers from 0.
    pub fn add_coordinates(&mut self) {
        let rows = 0..self.cells.len();
        let columns = 0..self.cells[0].len();
        self.coordinates = Some(match amazons_board(&self.position) {
            Some(_) => [
                rows.rev().map(|row| (row + 1).to_string()).collect(),
                columns.map(file_name).collect(),
            ],
            None => [rows, columns].map(|range| range.map(|i| i.to_string()).collect()),
        });
    }

    /// Shows a move of either player, written as `upstar moves` lists it or as its numbers. Each
    /// move starts from the position itself, and not from the result of the move before.
    ///
    /// # Errors
    /// [`Error::Input`] if neither player has such a move.
    pub fn add_move(&mut self, text: &str) -> Result<(), Error> {
        let mut wanted = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut named_player = None;
        let mut amazons_move = None;
        if amazons_board(&self.position).is_some() {
            let typed = TypedMove::read(text, self.cells.len())?;
            let mv = typed.to_move().map_err(Error::input)?;
            wanted = mv.to_string();
            named_player = typed.player;
            amazons_move = Some(mv);
        }
        let mut found = Vec::new();
        for player in Player::BOTH.into_iter().filter(|&p| named_player.is_none_or(|q| p == q)) {
            self.position.any_move(player, &mut |name, after| {
                let is_wanted =
                    name.to_string() == wanted || move_label(&self.position, &name) == wanted;
                found.extend(is_wanted.then_some((player, name, after)));
                is_wanted
            });
        }
        let Some((player, name, after)) = found.first() else {
            return Err(Error::input(format!(
                "{} is not a legal move in this position; `upstar moves` lists the moves",
                quote(text)
            )));
        };
        let marks = match amazons_move {
            Some(mv) => vec![Mark::Step(mv.from, mv.to), Mark::Shot(mv.to, mv.arrow)],
            None => marks(&self.cells, &after.cells().unwrap_or_default(), name),
        };
        let mover = (found.len() == 1).then_some(*player);
        self.marks.extend(marks.into_iter().map(|mark| (mark, mover)));
        Ok(())
    }
}

/// The marks for the move `name`, found by comparing the boards before and after it. A piece has
/// travelled if it appears on a square, and exactly one piece of its kind disappears.
fn marks(before: &[Vec<char>], after: &[Vec<char>], name: &MoveName) -> Vec<Mark> {
    let mut changes = Vec::new();
    for (row, (old, new)) in before.iter().zip(after).enumerate() {
        let changed = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
        changes.extend(changed.map(|(column, (&old, &new))| (Square { row, column }, old, new)));
    }
    let step = |&(to, _, piece): &(Square, char, char)| {
        let mut sources = changes.iter().filter(|change| change.1 == piece);
        let from = sources.next()?.0;
        (!matches!(piece, '.' | '#') && sources.next().is_none()).then_some(Mark::Step(from, to))
    };
    let steps: Vec<Mark> = changes.iter().filter_map(step).collect();
    if !steps.is_empty() {
        return steps;
    }
    vec![Mark::Area(match name {
        MoveName::Numbers(numbers) => {
            numbers.as_chunks().0.iter().map(|&[row, column]| Square { row, column }).collect()
        }
        _ => changes.iter().map(|change| change.0).collect(),
    })]
}
