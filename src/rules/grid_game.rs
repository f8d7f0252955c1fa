//! What the simpler games on a grid share: reading, writing and naming moves.

use std::fmt;
use std::marker::PhantomData;

use super::{MoveName, Notated, Ruleset, wraps_ruleset};
use crate::board::{self, Grid, Layout, Planes, Reading, Spelling, Wide, Word};
use crate::error::Error;
use crate::value::Player;

/// A ruleset on bitboards, made from the planes of empty squares, Left's pieces and Right's.
pub(crate) trait GridRules<W: Word>: Ruleset {
    const SPELLING: &'static Spelling;

    fn from_planes(planes: Planes<W, 3>) -> Self;

    fn to_planes(&self) -> Planes<W, 3>;
}

/// A position of `R` on a board of known size.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OnGrid<R>(Grid, PhantomData<R>);

impl<R: GridRules<Wide>> OnGrid<R> {
    fn inner(&self) -> R {
        R::from_planes(self.0.planes)
    }

    fn with_inner(&self, inner: R) -> Self {
        OnGrid(self.0.with_planes(inner.to_planes()), PhantomData)
    }
}

impl<R: GridRules<Wide>> Ruleset for OnGrid<R> {
    wraps_ruleset!();
}

impl<R: GridRules<Wide>> Notated for OnGrid<R> {
    fn read(text: &str) -> Result<Reading<Self>, Error> {
        Ok(board::read(text, &[R::SPELLING])?.map(|grid| OnGrid(grid, PhantomData)))
    }

    /// From and to for a piece that moves, and otherwise the squares that are taken.
    fn named_moves(&self, player: Player) -> Vec<(MoveName, Self)> {
        let name = |option: Self| {
            let (before, after) = (self.0.planes, option.0.planes);
            let (old, new) = (before.sets[1 + player as usize], after.sets[1 + player as usize]);
            let changes = [old & !new, new & !old, before.support() & !after.support()];
            (changes.into_iter().flat_map(|set| self.0.squares_of(set)).collect::<Vec<_>>(), option)
        };
        let mut moves: Vec<_> = self.options(player).into_iter().map(name).collect();
        moves.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        moves.into_iter().map(|(squares, option)| (MoveName::of_squares(squares), option)).collect()
    }

    fn grid(&self) -> Option<Grid> {
        Some(self.0)
    }
}

impl<R: GridRules<Wide>> fmt::Display for OnGrid<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Layout { spelling: R::SPELLING, ..Layout::default() }.write(&self.0))
    }
}

/// Implements `GridRules` for a tuple struct around all three planes.
macro_rules! grid_rules {
    ($name:ident, $spelling:expr) => {
        impl<W: Word> $crate::rules::GridRules<W> for $name<W> {
            const SPELLING: &'static $crate::board::Spelling = $spelling;

            fn from_planes(planes: Planes<W, 3>) -> Self {
                $name(planes)
            }

            fn to_planes(&self) -> Planes<W, 3> {
                self.0
            }
        }
    };
}

pub(super) use grid_rules;
