//! A position of any ruleset, and the reports that can be made of it.

use std::any::Any;

use super::moves::ListedMove;
use super::{MoveReport, MovesReport, SplitReport, Style, ValueReport};
use crate::board::{Layout, Reading};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::exact::Evaluator;
use crate::rules::{Notated, amazons};
use crate::value::{Game, Player};

/// The rulesets that are built in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Rules {
    #[default]
    Amazons,
}

impl Rules {
    pub(crate) fn read(self, text: &str) -> Result<Reading<Box<dyn Subject>>, Error> {
        fn boxed<P: Notated>(text: &str) -> Result<Reading<Box<dyn Subject>>, Error> {
            Ok(P::read(text)?.map(|position| Box::new(position) as Box<dyn Subject>))
        }
        match self {
            Rules::Amazons => boxed::<amazons::Position>(text),
        }
    }
}

pub(crate) trait Subject: Any + std::fmt::Display + Send + Sync {
    fn evaluate(&self, evaluator: &mut Evaluator) -> Result<Game, Limit>;

    fn split(&self, evaluator: &mut Evaluator, budget: &Budget, style: Style) -> SplitReport;

    fn moves(&self, player: Player) -> MovesReport;

    fn optimal(
        &self,
        player: Player,
        layout: &Layout,
        evaluator: &mut Evaluator,
        budget: &Budget,
    ) -> Result<MoveReport, Limit>;

    fn value(
        &self,
        evaluator: &mut Evaluator,
        budget: &Budget,
        style: Style,
    ) -> Result<ValueReport, Limit> {
        evaluator.job(budget, |evaluator| {
            let g = self.evaluate(evaluator)?;
            ValueReport::new(self.to_string(), &mut evaluator.store, g, style)
        })
    }
}

impl dyn Subject {
    pub(crate) fn as_amazons(&self) -> Result<&amazons::Position, Error> {
        (self as &dyn Any).downcast_ref().ok_or_else(|| Error::input("this is for Amazons only"))
    }
}

impl<P: Notated> Subject for P {
    fn evaluate(&self, evaluator: &mut Evaluator) -> Result<Game, Limit> {
        evaluator.evaluate(self)
    }

    fn split(&self, evaluator: &mut Evaluator, budget: &Budget, style: Style) -> SplitReport {
        SplitReport::new(self, evaluator, budget, style)
    }

    fn moves(&self, player: Player) -> MovesReport {
        let moves = self.named_moves(player).into_iter().map(|(name, _)| ListedMove { name });
        MovesReport { player, moves: moves.collect() }
    }

    fn optimal(
        &self,
        player: Player,
        layout: &Layout,
        evaluator: &mut Evaluator,
        budget: &Budget,
    ) -> Result<MoveReport, Limit> {
        let verdict = evaluator.job(budget, |evaluator| evaluator.best_by_values(self, player))?;
        let chosen = |(_, option): &(_, P)| Some(option) == verdict.option.as_ref();
        let name = self.named_moves(player).into_iter().find(chosen).map(|(name, _)| name);
        let after = verdict.option.as_ref().unwrap_or(self);
        Ok(MoveReport {
            player,
            position: after.to_string(),
            board: after.write(layout, if name.is_some() { !player } else { player }),
            name,
            method: "proof",
            proved: Some(if verdict.wins { "win" } else { "loss" }),
        })
    }
}
