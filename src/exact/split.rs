//! As much as can be reached of a position's regions and their sum.

use super::{Goal, Workspace};
use crate::budget::Budget;
use crate::error::{Error, Limit, limited};
use crate::rules::{Erased, Ruleset};
use crate::value::{Game, Outcome, Value};

/// The steps for a first try, and for what an answer can do without.
pub(super) const QUICK_STEPS: u64 = 300_000;

#[derive(Debug)]
pub(crate) struct Split {
    pub(crate) values: Vec<Result<Value, Limit>>,
    pub(crate) outcome: Result<Outcome, Limit>,
    pub(crate) sum: Option<Value>,
    pub(crate) height: Option<u32>,
}

impl Workspace {
    pub(crate) fn split(
        &mut self,
        position: &Erased,
        regions: &[&Erased],
        budget: &Budget,
    ) -> Result<Split, Error> {
        let quick = budget.at_most_nodes(QUICK_STEPS);
        let mut order: Vec<usize> = (0..regions.len()).collect();
        order.sort_by_key(|&i| regions[i].size());
        let mut values = vec![Err(Limit::Nodes); regions.len()];
        let mut evaluate = |this: &mut Workspace, budget: &Budget| {
            for &i in &order {
                if values[i] == Err(Limit::Nodes) {
                    values[i] = limited(this.value(regions[i], budget))?;
                }
            }
            Ok::<(), Error>(())
        };
        // A large territory is quick, and must not wait behind a smaller fight that is not.
        evaluate(self, &quick)?;
        let height = limited(self.height(position, &quick))?.ok();
        evaluate(self, budget)?;

        if let Some(&limit) = values.iter().find_map(|value| value.as_ref().err()) {
            return Ok(Split { values, outcome: Err(limit), sum: None, height });
        }
        let outcome = limited(self.search(Goal::Value, budget, |search| search.outcome(position)))?;
        let sum = self.search(Goal::Value, &quick, |search| {
            let mut sum = Game::ZERO;
            for value in values.iter().flatten() {
                let term = search.store.import(value)?;
                sum = search.store.add(sum, term)?;
            }
            Ok::<Value, Limit>(search.store.forms.export(sum))
        });
        Ok(Split { values, outcome, sum: sum.ok(), height })
    }
}
