//! Cram: Domineering in which both players place dominoes either way.

use super::domineering::Domineering;
use super::{GridRules, Ruleset, narrow_planes};
use crate::board::{Planes, Spelling, Word};
use crate::value::Player;

/// The empty squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cram<W>(Planes<W, 1>);

impl<W: Word> Ruleset for Cram<W> {
    fn options(&self, _: Player) -> Vec<Self> {
        let board = Domineering(self.0);
        Player::BOTH
            .iter()
            .flat_map(|&way| board.placements(way))
            .map(|option| Cram(option.0))
            .collect()
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        Domineering(self.0).split(|part| visit(Cram(part.0)));
    }

    fn normal_form(&self) -> (Self, bool) {
        (Cram(Domineering(self.0).normal_form().0.0), false)
    }

    fn size(&self) -> Option<u32> {
        Domineering(self.0).size()
    }

    narrow_planes!(Cram);
}

impl<W: Word> GridRules<W> for Cram<W> {
    const SPELLING: &'static Spelling = Domineering::<W>::SPELLING;

    fn from_planes(planes: Planes<W, 3>) -> Self {
        Cram(Domineering::from_planes(planes).0)
    }

    fn to_planes(&self) -> Planes<W, 3> {
        Domineering(self.0).to_planes()
    }
}
