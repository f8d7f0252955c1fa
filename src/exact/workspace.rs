//! A store and its tables, and the ways of running a search on them.

use std::fmt;

use super::claims::Claims;
use super::search::{Goal, Search};
use super::tables::Tables;
use crate::budget::{Budget, Meter, Metered};
use crate::error::{Error, Limit};
use crate::value::Store;

/// The steps that a job takes alone before other threads are started for it.
const SOLO_STEPS: u64 = 20_000;

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) store: Store,
    pub(super) tables: Box<Tables>,
    /// The forks in which other threads have worked.
    helpers: Vec<Workspace>,
    /// Whether a checkpoint is saved from these tables, so that they must not give way to new ones.
    pub(super) is_watched: bool,
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("bytes", &self.store.meter.held()).finish_non_exhaustive()
    }
}

impl Metered for Workspace {
    fn meter(&mut self) -> &mut Meter {
        &mut self.store.meter
    }
}

/// How one thread's search ended.
struct Ended<T> {
    result: Result<T, Error>,
    has_progressed: bool,
}

type Work<'a, T> = &'a (dyn Fn(&mut Search<'_>) -> Result<T, Limit> + Sync);

impl Workspace {
    fn run<T>(
        &mut self,
        goal: Goal,
        claims: Option<&Claims>,
        work: &mut dyn FnMut(&mut Search<'_>) -> Result<T, Limit>,
    ) -> Ended<T> {
        let (store, tables) = (&mut self.store, &mut *self.tables);
        let killers = &mut Default::default();
        let mut search =
            Search { store, tables, goal, claims, killers, fault: None, has_progressed: false };
        let result = work(&mut search).map_err(Error::from);
        Ended { result: search.fault.map_or(result, Err), has_progressed: search.has_progressed }
    }

    /// Runs `work` on this thread, under the budget that the store's meter has. Every `Game` from
    /// an earlier search keeps its meaning.
    pub(crate) fn search_on<T>(
        &mut self,
        goal: Goal,
        mut work: impl FnMut(&mut Search<'_>) -> Result<T, Limit>,
    ) -> Result<T, Error> {
        self.run(goal, None, &mut work).result
    }

    /// A job of one search on this thread.
    pub(crate) fn search<T>(
        &mut self,
        goal: Goal,
        budget: &Budget,
        mut work: impl FnMut(&mut Search<'_>) -> Result<T, Limit>,
    ) -> Result<T, Error> {
        self.job(budget, &mut |this| this.search_on(goal, &mut work))
    }

    /// Runs `work` under `budget`. If what earlier jobs left is in the way, that is dropped and
    /// `work` runs again, so no `Game` may be kept from one job to the next.
    pub(crate) fn job<T>(
        &mut self,
        budget: &Budget,
        work: &mut dyn FnMut(&mut Workspace) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let held = self.store.meter.held();
        if held <= budget.memory() {
            self.store.meter.renew(budget);
            match work(self) {
                Err(Error::Limit(Limit::Memory)) if held > 0 => {}
                result => return result,
            }
        }
        if self.is_watched {
            self.forget_values(budget)?;
        } else {
            *self = Workspace::default();
        }
        self.store.meter.renew(budget);
        work(self)
    }

    /// A workspace for another thread, with the same store and the same large tables.
    pub(crate) fn fork(&mut self) -> Result<Workspace, Limit> {
        let tables = self.tables.fork(&mut self.store.meter);
        let fork = tables.and_then(|tables| {
            Ok(Workspace {
                store: self.store.fork()?,
                tables: Box::new(tables),
                ..Workspace::default()
            })
        });
        // A fork that fails has lost entries on the way, which the store's index must not.
        fork.inspect_err(|_| *self = Workspace::default())
    }

    /// As `search`, on all the threads of the budget. Each runs `work`, they share what they prove,
    /// and the first to finish stops the others.
    pub(crate) fn race<T: Send>(
        &mut self,
        goal: Goal,
        budget: &Budget,
        work: Work<'_, T>,
    ) -> Result<T, Error> {
        self.job(budget, &mut |this| {
            loop {
                // Values cannot be forgotten one by one. So when they fill the memory a proof
                // drops them all, and is soon back where it was by what it keeps. Nodes are
                // counted from each start, so their limit would never be reached.
                let Ended { result, has_progressed } = this.race_once(goal, work);
                let may_go_on = goal == Goal::Win && has_progressed && budget.nodes().is_none();
                match result {
                    Err(Error::Limit(Limit::Memory)) if may_go_on => this.forget_values(budget)?,
                    result => return result,
                }
            }
        })
    }

    fn forget_values(&mut self, budget: &Budget) -> Result<(), Limit> {
        (self.store, self.helpers) = (Store::new(budget), Vec::new());
        let charged = self.store.meter.charge(self.tables.forget_values());
        charged.inspect_err(|_| *self = Workspace::default())
    }

    /// As `search_on`, on all the threads of the meter's budget.
    pub(crate) fn race_on<T: Send>(&mut self, goal: Goal, work: Work<'_, T>) -> Result<T, Error> {
        self.race_once(goal, work).result
    }

    fn race_once<T: Send>(&mut self, goal: Goal, work: Work<'_, T>) -> Ended<T> {
        let steps = if self.store.meter.budget().threads() == 1 { u64::MAX } else { SOLO_STEPS };
        let Ended { result, has_progressed } =
            self.run(goal, None, &mut |search| search.attempt(steps, work));
        let budget = self.store.meter.budget().clone();
        if let Some(result) = result.transpose() {
            return Ended { result, has_progressed };
        }
        while self.helpers.len() < budget.threads() - 1 {
            match self.fork() {
                Ok(helper) => self.helpers.push(helper),
                Err(limit) => return Ended { result: Err(limit.into()), has_progressed: false },
            }
        }
        let (race, claims) = (budget.child(), Claims::new());
        let run = |workspace: &mut Workspace| {
            let ended = workspace.run(goal, Some(&claims), &mut |search| work(search));
            race.cancel();
            ended
        };
        self.helpers.iter_mut().for_each(|helper| helper.store.meter.renew(&race));
        self.store.meter.swap_budget(race.clone());
        let mut helpers = std::mem::take(&mut self.helpers);
        let all: Vec<Ended<T>> = std::thread::scope(|scope| {
            let spawn = |helper| scope.spawn(|| run(helper));
            let threads: Vec<_> =
                helpers.iter_mut().take(budget.threads() - 1).map(spawn).collect();
            let own = run(self);
            let joined = threads.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            [own].into_iter().chain(joined).collect()
        });
        self.helpers = helpers;
        self.store.meter.swap_budget(budget);
        let has_progressed = all.iter().any(|ended| ended.has_progressed);
        let was_stopped =
            |result: &Result<T, Error>| matches!(result, Err(Error::Limit(Limit::Cancelled)));
        let results = all.into_iter().map(|ended| ended.result);
        let best = results.min_by_key(|result| (result.is_err(), was_stopped(result)));
        Ended { result: best.unwrap_or(Err(Limit::Cancelled.into())), has_progressed }
    }
}
