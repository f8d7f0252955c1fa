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

    /// The move of `player` that leads to `after`.
    fn name_of(&self, after: &Self, player: Player) -> Option<MoveName> {
        self.named_moves(player)
            .into_iter()
            .find(|(_, option)| option == after)
            .map(|(name, _)| name)
    }

    /// The independent regions.
    fn regions(&self) -> Vec<Region<Self>> {
        let mut regions = Vec::new();
        self.split(|part| {
            let squares =
                part.grid().map_or(Vec::new(), |grid| grid.squares_of(grid.planes.support()));
            let moves = Player::BOTH.iter().any(|&player| part.any_option(player, |_| true));
            let kind = Kind::of(|player| moves && part.owner() != Some(!player));
            regions.push(Region { squares, kind, position: part });
        });
        regions
    }

    /// The board, if the game has one.
    fn grid(&self) -> Option<Grid> {
        None
    }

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
    Words(String),
}

impl MoveName {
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
