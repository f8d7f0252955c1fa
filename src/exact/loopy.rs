//! Positions of loopy games, from the whole graph of what play can reach.

use super::Workspace;
use super::search::parts;
use crate::budget::{Budget, Meter};
use crate::error::Error;
use crate::loopy::{Graph, LoopyValue, PlayResult, Retrograde};
use crate::rules::{Erased, Ruleset};
use crate::value::{Player, Value};

fn explore(position: &Erased, meter: &mut Meter) -> Result<(Graph, Vec<Erased>), Error> {
    Graph::explore(position.clone(), meter, |position, player, meter| {
        position.fault().map_or(Ok(()), Err)?;
        meter.charge(position.heap_bytes() / 2)?;
        let (mut options, mut result) = (Vec::new(), Ok(()));
        position.any_option(player, |option| {
            result = meter.tick().and_then(|()| meter.afford(option.heap_bytes() * options.len()));
            options.push(option);
            result.is_err()
        });
        Ok(result.map(|()| options)?)
    })
}

/// What each player can force by moving first, and by which move.
pub(crate) fn loopy_play(
    position: &Erased,
    budget: &Budget,
) -> Result<[(PlayResult, Option<Erased>); 2], Error> {
    let meter = &mut Meter::new(budget);
    let (graph, positions) = explore(position, meter)?;
    let results = Retrograde::of(&graph, meter)?;
    let best =
        |player| results.best(&graph, 0, player).map(|node| positions[node as usize].clone());
    Ok(Player::BOTH.map(|player| (results.result(0, player), best(player))))
}

impl Workspace {
    /// The onside and offside of any position, as the sum of its parts'.
    pub(crate) fn loopy_value(&mut self, position: &Erased) -> Result<LoopyValue, Error> {
        let budget = &self.store.meter.budget().clone().with_memory(self.store.meter.room());
        let mut sum = LoopyValue::from_short(&Value::default(), budget)?;
        for part in parts(position) {
            let term = if part.is_loopy() {
                let (graph, _) = explore(&part.compact(), &mut Meter::new(budget))?;
                LoopyValue::of_graphs([&graph, &graph], budget)?
            } else {
                let g = self.game(&part)?;
                LoopyValue::from_short(&self.store.forms.export(g), budget)?
            };
            sum = sum.try_add(&term, budget)?;
        }
        Ok(sum)
    }
}
