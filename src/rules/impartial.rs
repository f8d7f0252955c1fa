//! Any game made impartial: both players have the moves of both.

use std::fmt;

use super::cram::Cram;
use super::{
    AnyPosition, Diagram, Erased, GridRules, MoveName, Notated, Representation, Ruleset,
    collect_options,
};
use crate::board::{Grid, Layout};
use crate::error::Error;
use crate::value::Player;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Impartial(pub(super) Erased);

/// Only what holds of the game tree carries over: splits, symmetries and the length of play.
impl Ruleset for Impartial {
    fn options(&self, player: Player) -> Vec<Impartial> {
        collect_options(self, player)
    }

    fn any_option(&self, _: Player, mut test: impl FnMut(Impartial) -> bool) -> bool {
        Player::BOTH
            .iter()
            .any(|&player| self.0.any_option(player, |option| test(Impartial(option))))
    }

    fn split(&self, mut visit: impl FnMut(Impartial)) {
        self.0.split(|part| visit(Impartial(part)));
    }

    fn normal_form(&self) -> (Impartial, bool) {
        (Impartial(self.0.normal_form().0), false)
    }

    fn size(&self) -> Option<u32> {
        self.0.size()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn is_hopeless(&self) -> bool {
        self.0.is_hopeless()
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

impl Notated for Impartial {
    fn rules(&self) -> String {
        format!("impartial {}", AnyPosition(self.0.clone()).rules())
    }

    fn any_move(&self, player: Player, test: &mut dyn FnMut(MoveName, Impartial) -> bool) -> bool {
        let Some(inner) = self.0.notated() else {
            let mut numbers = 0..;
            let name = &mut || MoveName::Numbers(numbers.next().into_iter().collect());
            return self.any_option(player, |option| test(name(), option));
        };
        // A move that both had is listed once.
        let mut listed = rustc_hash::FxHashSet::default();
        Player::BOTH.into_iter().any(|owner| {
            inner.any_erased_move(owner, &mut |name, option| {
                listed.insert((name.to_string(), option.clone())) && test(name, Impartial(option))
            })
        })
    }

    fn grid(&self) -> Option<Grid> {
        self.0.notated()?.erased_grid()
    }

    fn diagram(&self) -> Option<Diagram> {
        self.0.notated()?.erased_diagram()
    }

    fn write(&self, layout: &Layout, to_move: Player) -> String {
        AnyPosition(self.0.clone()).write(layout, to_move)
    }

    fn is_loopy(&self) -> bool {
        self.0.is_loopy()
    }

    fn narrowed(&self) -> Option<Representation> {
        match self.0.narrowed()? {
            Representation::Domineering(board) => Some(Cram::representation(board.board())),
            Representation::LargeDomineering(board) => {
                Some(Cram::large_representation(board.board()))
            }
            _ => {
                let compact = Some(self.0.compact()).filter(|compact| *compact != self.0)?;
                Some(Representation::Erased(Erased::new(Impartial(compact))))
            }
        }
    }

    fn fault(&self) -> Option<Error> {
        self.0.fault()
    }
}

impl fmt::Display for Impartial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        AnyPosition(self.0.clone()).fmt(f)
    }
}
