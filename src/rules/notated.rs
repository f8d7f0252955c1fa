//! What the crate needs of a ruleset beyond its mathematics: text, named moves and regions.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Diagram, Representation, Ruleset};
use crate::board::{Grid, Layout, Square};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::value::Player;

/// A ruleset whose positions and moves are written. `Display` gives the inline form.
pub(crate) trait Notated: Ruleset + Display {
    /// Whether `test` accepts some legal move, with the position after it. They come in the order
    /// in which they are listed. Unless a ruleset says otherwise, a move is named by its result.
    fn any_move(&self, player: Player, test: &mut dyn FnMut(MoveName, Self) -> bool) -> bool {
        self.any_option(player, |option| test(MoveName::Words(option.to_string()), option))
    }

    /// The move of `player` that leads to `after`.
    fn name_of(&self, after: &Self, player: Player) -> Option<MoveName> {
        let mut found = None;
        self.any_move(player, &mut |name, option| {
            found = (option == *after).then_some(name);
            found.is_some()
        });
        found
    }

    /// The independent regions.
    fn regions(&self) -> Vec<Region<Self>> {
        let mut regions = Vec::new();
        self.split(|part| {
            let squares =
                part.grid().map_or(Vec::new(), |grid| grid.squares_of(grid.planes.support()));
            let moves = Player::BOTH.iter().any(|&player| part.any_option(player, |_| true));
            let kind = RegionKind::of(|player| moves && part.owner() != Some(!player));
            regions.push(Region { squares, kind, position: part });
        });
        regions
    }

    /// The board, if the game has one.
    fn grid(&self) -> Option<Grid> {
        None
    }

    /// The graph, if the game is played on one.
    fn diagram(&self) -> Option<Diagram> {
        None
    }

    /// The name of its built-in ruleset, if it has one, for the files that store work on it.
    fn rules(&self) -> String {
        String::new()
    }

    /// Whether play can come back to a position. The search for short games never gets such a one.
    fn is_loopy(&self) -> bool {
        false
    }

    /// Does the work that `shortcut` needs, which has no budget of its own.
    fn prepare(&self, _budget: &Budget) -> Result<(), Limit> {
        Ok(())
    }

    /// If a theorem decides misère play: the winning move, or that every move loses.
    fn misere_move(&self) -> Option<Option<Self>> {
        None
    }

    /// The position as `layout` came in, with `to_move` if that has a place for it.
    fn write(&self, layout: &Layout, _to_move: Player) -> String {
        self.grid().map_or_else(|| self.to_string(), |grid| layout.write(&grid))
    }

    /// The same game in a type that is cheaper to search, if there is one.
    fn narrowed(&self) -> Option<Representation> {
        None
    }

    /// The error, if this only stands in for what a failed rule was to give.
    fn fault(&self) -> Option<Error> {
        None
    }
}

/// A move of any ruleset. It displays as `upstar moves` lists it.
///
/// ```
/// use upstar::api::MoveName;
///
/// assert_eq!(MoveName::Numbers(vec![0, 0, 1, 0]).to_string(), "0 0 1 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum MoveName {
    /// The rows and columns of its squares, or a heap and what is taken from it.
    Numbers(Vec<usize>),
    /// A vertex, an edge, or the position that it leads to.
    Words(String),
}

impl MoveName {
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            MoveName::Numbers(numbers) => size_of_val(&numbers[..]),
            MoveName::Words(words) => words.len(),
        }
    }

    pub(crate) fn of_squares(squares: impl IntoIterator<Item = Square>) -> MoveName {
        MoveName::Numbers(squares.into_iter().flat_map(<[usize; 2]>::from).collect())
    }
}

impl Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MoveName::Words(words) => f.pad(words),
            MoveName::Numbers(numbers) => {
                f.pad(&numbers.iter().map(usize::to_string).collect::<Vec<String>>().join(" "))
            }
        }
    }
}

pub(crate) struct Region<P> {
    pub(crate) squares: Vec<Square>,
    pub(crate) kind: RegionKind,
    pub(crate) position: P,
}

/// Who has a part in a region. See [`SplitReport`](crate::api::SplitReport) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RegionKind {
    /// Left alone.
    Left,
    /// Right alone.
    Right,
    /// Both players.
    Contested,
    /// Neither.
    Dead,
}

impl RegionKind {
    /// From whether each player has a part in the region.
    pub(crate) fn of(present: impl Fn(Player) -> bool) -> RegionKind {
        match Player::BOTH.map(present) {
            [true, true] => RegionKind::Contested,
            [true, false] => RegionKind::Left,
            [false, true] => RegionKind::Right,
            [false, false] => RegionKind::Dead,
        }
    }
}

impl Display for RegionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Left's territory", "Right's territory", "contested", "dead"][*self as usize])
    }
}
