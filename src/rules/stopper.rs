//! A stopper's canonical form, as a game to be played.

use std::fmt;

use super::{Notated, Ruleset};
use crate::budget::Budget;
use crate::loopy::{LoopyValue, NodeId};
use crate::value::Player;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct StopperGame {
    pub(crate) stopper: LoopyValue,
    pub(crate) node: NodeId,
}

impl std::hash::Hash for StopperGame {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.node.hash(state);
    }
}

impl Ruleset for StopperGame {
    fn options(&self, player: Player) -> Vec<StopperGame> {
        let options = self.stopper.sides[0].options(self.node, player).iter();
        options.map(|&node| StopperGame { stopper: self.stopper.clone(), node }).collect()
    }
}

impl Notated for StopperGame {
    fn is_loopy(&self) -> bool {
        true
    }
}

impl fmt::Display for StopperGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stopper.follower(self.node, &Budget::default()) {
            Ok(follower) => follower.fmt(f),
            Err(_) => f.write_str("a stopper"),
        }
    }
}
