//! Konane: a piece jumps over an opposing one and removes it, once or more in one straight line.
//!
//! Pieces cross gaps, so a position is never split.

use super::grid_game::grid_rules;
use super::{Ruleset, narrow_planes};
use crate::board::{Planes, Spelling, Word};
use crate::value::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Konane<W>(Planes<W, 3>);

impl<W: Word> Ruleset for Konane<W> {
    fn options(&self, player: Player) -> Vec<Self> {
        let [empty, left, right] = self.0.sets;
        let [own, other] = player.first([left, right]);
        let stride = self.0.frame.stride();
        let mut options = Vec::new();
        for from in own.members() {
            for (by, up) in [(1, true), (1, false), (stride, true), (stride, false)] {
                let step = |square: W| if up { square << by } else { square >> by };
                let (mut at, mut taken) = (from, W::EMPTY);
                while step(at).meets(other) && step(step(at)).meets(empty) {
                    (taken, at) = (taken | step(at), step(step(at)));
                    let [left, right] = player.first([own ^ from ^ at, other ^ taken]);
                    options.push(Konane(Planes {
                        sets: [empty ^ from ^ at ^ taken, left, right],
                        ..self.0
                    }));
                }
            }
        }
        options
    }

    fn normal_form(&self) -> (Self, bool) {
        let (planes, negated) = self.0.least_image();
        (Konane(planes), negated)
    }

    fn size(&self) -> Option<u32> {
        Some((self.0.sets[1] | self.0.sets[2]).count().saturating_sub(1))
    }

    narrow_planes!(Konane);
}

grid_rules!(Konane, &Spelling::LETTERS);
