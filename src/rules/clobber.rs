//! Clobber: a piece moves onto an opposing piece beside it, and removes it.

use super::grid_game::grid_rules;
use super::{Ruleset, narrow_planes};
use crate::board::{Planes, Spelling, Word, components};
use crate::value::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clobber<W>(Planes<W, 3>);

impl<W: Word> Ruleset for Clobber<W> {
    fn options(&self, player: Player) -> Vec<Self> {
        let [empty, left, right] = self.0.sets;
        let [own, other] = player.first([left, right]);
        let clobber = |from: W, to: W| {
            let [left, right] = player.first([own ^ from ^ to, other ^ to]);
            Clobber(Planes { sets: [empty | from, left, right], ..self.0 })
        };
        let from = |from: W| {
            (self.0.frame.beside(from) & other).members().map(move |to| clobber(from, to))
        };
        own.members().flat_map(from).collect()
    }

    /// No piece ever lands on an empty square, so only groups of both colours matter.
    fn split(&self, mut visit: impl FnMut(Self)) {
        let ([_, left, right], frame) = (self.0.sets, self.0.frame);
        let groups = components(left | right, frame.beside(left) & right, |set| frame.beside(set));
        groups.for_each(|group| visit(Clobber(self.0.within(group))));
    }

    fn normal_form(&self) -> (Self, bool) {
        let (planes, negated) = self.0.least_image();
        (Clobber(planes), negated)
    }

    fn size(&self) -> Option<u32> {
        Some((self.0.sets[1] | self.0.sets[2]).count().saturating_sub(1))
    }

    narrow_planes!(Clobber);
}

grid_rules!(Clobber, &Spelling::LETTERS);
