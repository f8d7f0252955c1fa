//! Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or a jump over one
//! of the other kind. Each row of a grid is a strip of its own.

use super::grid_game::grid_rules;
use super::{Ruleset, narrow_planes};
use crate::board::{Planes, Spelling, Word, components, flood};
use crate::value::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ToadsAndFrogs<W>(Planes<W, 3>);

impl<W: Word> ToadsAndFrogs<W> {
    /// The empty squares, and all pieces that might move, now or once others have.
    fn alive(&self) -> W {
        let [empty, toads, frogs] = self.0.sets;
        let opening = |free: W| {
            let toads_to = free >> 1 | (free >> 1 & (frogs | free)) >> 1;
            let frogs_to = free << 1 | (free << 1 & (toads | free)) << 1;
            free | toads & toads_to | frogs & frogs_to
        };
        flood(empty, self.0.support(), opening)
    }
}

impl<W: Word> Ruleset for ToadsAndFrogs<W> {
    fn options(&self, player: Player) -> Vec<Self> {
        let [empty, toads, frogs] = self.0.sets;
        let [own, other] = player.first([toads, frogs]);
        let step = |square: W| if player == Player::Left { square << 1 } else { square >> 1 };
        let advance = |from: W| {
            let to = empty & (step(from) | step(step(from) & other));
            let [toads, frogs] = player.first([own ^ from ^ to, other]);
            (!to.is_empty()).then(|| {
                ToadsAndFrogs(Planes { sets: [empty ^ from ^ to, toads, frogs], ..self.0 })
            })
        };
        own.members().filter_map(advance).collect()
    }

    /// A piece that is stuck for good is a wall, unless another could jump it.
    fn split(&self, mut visit: impl FnMut(Self)) {
        let (alive, along) = (self.alive(), |set: W| set | set << 1 | set >> 1);
        let in_play = (alive | alive << 1 & alive >> 1) & self.0.support();
        components(in_play, self.0.sets[0], along)
            .for_each(|strip| visit(ToadsAndFrogs(self.0.within(strip))));
    }

    fn normal_form(&self) -> (Self, bool) {
        (ToadsAndFrogs(self.0.cropped().planes), false)
    }

    narrow_planes!(ToadsAndFrogs);
}

grid_rules!(ToadsAndFrogs, &Spelling { name: "`T F .`", symbols: [".", "Tt", "Ff", "#"] });
