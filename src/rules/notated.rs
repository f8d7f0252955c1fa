//! What the commands need of a ruleset, beyond its mathematics: text, named moves and regions.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Ruleset;
use crate::board::{Grid, Layout, Reading, Square};
use crate::error::Error;
use crate::value::Player;

/// A ruleset whose positions are read and written. `Display` gives the inline form.
pub(crate) trait Notated: Ruleset + Display {
    fn read(text: &str) -> Result<Reading<Self>, Error>;

    /// Every legal move, with the position after it.
    fn named_moves(&self, player: Player) -> Vec<(MoveName, Self)>;

    /// The independent regions, dead ones included.
    fn regions(&self) -> Vec<Region<Self>>;

    /// The board, if the game has one.
    fn grid(&self) -> Option<Grid>;

    /// The position as `layout` came in, with `to_move` if that has a place for it.
    fn write(&self, layout: &Layout, _to_move: Player) -> String {
        self.grid().map_or_else(|| self.to_string(), |grid| layout.write(&grid))
    }
}

/// A move as the numbers that give it, such as rows and columns, or else in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum MoveName {
    Numbers(Vec<usize>),
}

impl MoveName {
    pub(crate) fn of_squares(squares: impl IntoIterator<Item = Square>) -> MoveName {
        MoveName::Numbers(squares.into_iter().flat_map(<[usize; 2]>::from).collect())
    }
}

impl Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MoveName::Numbers(numbers) => {
                f.pad(&numbers.iter().map(usize::to_string).collect::<Vec<String>>().join(" "))
            }
        }
    }
}

pub(crate) struct Region<P> {
    pub(crate) squares: Vec<Square>,
    pub(crate) kind: Kind,
    pub(crate) position: P,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Left,
    Right,
    Contested,
    Dead,
}

impl Kind {
    /// From whether each player has a part in the region.
    pub(crate) fn of(present: impl Fn(Player) -> bool) -> Kind {
        match Player::BOTH.map(present) {
            [true, true] => Kind::Contested,
            [true, false] => Kind::Left,
            [false, true] => Kind::Right,
            [false, false] => Kind::Dead,
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Left's territory", "Right's territory", "contested", "dead"][*self as usize])
    }
}
