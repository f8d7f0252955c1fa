//! As much as can be reached of a position's regions and their sum.

use super::Evaluator;
use crate::budget::Budget;
use crate::error::Limit;
use crate::rules::Ruleset;
use crate::value::{Game, Outcome, Value};

/// The steps for a first try, and for what an answer can do without.
pub(super) const GLANCE: u64 = 300_000;

#[derive(Debug)]
pub(crate) struct Split {
    pub(crate) values: Vec<Result<Value, Limit>>,
    pub(crate) outcome: Result<Outcome, Limit>,
    pub(crate) sum: Option<Value>,
    pub(crate) height: Option<u32>,
}

impl Evaluator {
    pub(crate) fn split<P: Ruleset>(
        &mut self,
        position: &P,
        regions: &[&P],
        budget: &Budget,
    ) -> Split {
        let glance = budget.at_most_nodes(GLANCE);
        let mut order: Vec<usize> = (0..regions.len()).collect();
        order.sort_by_cached_key(|&i| regions[i].size());
        let mut values = vec![Err(Limit::Nodes); regions.len()];
        let mut evaluate = |this: &mut Evaluator, budget: &Budget| {
            for &i in &order {
                if values[i] == Err(Limit::Nodes) {
                    values[i] = this.value(regions[i], budget);
                }
            }
        };
        // A large territory is quick, and must not wait behind a smaller fight that is not.
        evaluate(self, &glance);
        let height = self.height(position, &glance).ok();
        evaluate(self, budget);

        if let Some(&limit) = values.iter().find_map(|value| value.as_ref().err()) {
            return Split { values, outcome: Err(limit), sum: None, height };
        }
        let outcome = self.job(budget, |this| this.outcome(position));
        let sum = self.job(&glance, |this| {
            let mut sum = Game::ZERO;
            for value in values.iter().flatten() {
                let term = this.store.thaw(value)?;
                sum = this.store.add(sum, term)?;
            }
            Ok::<Value, Limit>(this.store.forms.freeze(sum))
        });
        Split { values, outcome, sum: sum.ok(), height }
    }
}
