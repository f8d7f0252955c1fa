//! A position of any ruleset, and the reports that can be made of it.

use std::any::Any;

use super::graph::{GameGraph, explore};
use super::moves::ListedMove;
use super::{MoveReport, MovesReport, SolveReport, SplitReport, Style, ValueReport};
use crate::board::{Grid, Layout};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::exact::{Evaluator, Solver, Sum, Summand};
use crate::rules::{Notated, amazons};
use crate::value::{Game, Player, Value};

pub(crate) trait Subject: Any + std::fmt::Display + Send + Sync {
    fn evaluate(&self, evaluator: &mut Evaluator) -> Result<Game, Limit>;

    fn split(&self, evaluator: &mut Evaluator, budget: &Budget, style: Style) -> SplitReport;

    fn moves(&self, player: Player) -> MovesReport;

    fn board(&self) -> Option<Grid>;

    fn solve(
        &self,
        plus: &[Operand],
        players: &[Player],
        solver: &mut Solver,
        budget: &Budget,
        style: Style,
    ) -> Result<SolveReport, Error>;

    /// The game graph, with each position's value.
    fn graph(&self, evaluator: &mut Evaluator, style: Style) -> Result<GameGraph, Limit>;

    fn optimal(
        &self,
        player: Player,
        layout: &Layout,
        solver: &mut Solver,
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

/// What stands where either a position or a value may.
pub(crate) enum Operand {
    Value(Value),
    Position(Box<dyn Subject>),
}

impl Operand {
    pub(crate) fn value(&self, evaluator: &mut Evaluator, budget: &Budget) -> Result<Value, Limit> {
        match self {
            Operand::Value(value) => Ok(value.clone()),
            Operand::Position(position) => evaluator.job(budget, |evaluator| {
                position.evaluate(evaluator).map(|g| evaluator.store.forms.freeze(g))
            }),
        }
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
        if let Ok(position) = (self as &dyn Subject).as_amazons() {
            return MovesReport::with_scopes(position, player);
        }
        let moves =
            self.named_moves(player).into_iter().map(|(name, _)| ListedMove { name, scopes: None });
        MovesReport { player, moves: moves.collect() }
    }

    fn optimal(
        &self,
        player: Player,
        layout: &Layout,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<MoveReport, Limit> {
        let verdict = solver.optimal(self, player, budget)?;
        let name = verdict.option.as_ref().and_then(|after| self.name_of(after, player));
        let after = verdict.option.as_ref().unwrap_or(self);
        Ok(MoveReport::proved(player, name, after, verdict.wins, layout))
    }

    fn board(&self) -> Option<Grid> {
        self.grid()
    }

    fn graph(&self, evaluator: &mut Evaluator, style: Style) -> Result<GameGraph, Limit> {
        explore(self.clone(), P::options, |position| {
            let g = evaluator.evaluate(position)?;
            Ok(format!(
                "{}\n= {}",
                position.to_string().replace('|', "\n"),
                style.brief(&evaluator.store.forms, g)
            ))
        })
    }

    fn solve(
        &self,
        plus: &[Operand],
        players: &[Player],
        solver: &mut Solver,
        budget: &Budget,
        style: Style,
    ) -> Result<SolveReport, Error> {
        let summand = |operand: &Operand| match operand {
            Operand::Value(value) => Some(Summand::Value(value.clone())),
            Operand::Position(other) => {
                (other.as_ref() as &dyn Any).downcast_ref().cloned().map(Summand::Position)
            }
        };
        let summands: Option<Vec<Summand<P>>> = [Some(Summand::Position(self.clone()))]
            .into_iter()
            .chain(plus.iter().map(summand))
            .collect();
        let sum =
            Sum(summands
                .ok_or_else(|| Error::input("the positions of a sum are of one ruleset"))?);
        Ok(SolveReport::new(self.to_string(), &sum, players, solver, budget, style))
    }
}
