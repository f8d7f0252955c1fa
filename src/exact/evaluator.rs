//! The evaluator: its tables, and values as sums of the values of parts.

use std::any::{Any, TypeId};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cache::Cache;
use super::pool::Member;
use super::team::{Shared, Team};
use crate::budget::{Budget, Meter, Metered};
use crate::error::Limit;
use crate::rules::{Ruleset, Visitor};
use crate::value::{Game, Player, Store, Value};

/// Computes exact values, and remembers them from one position to the next.
///
/// ```
/// use upstar::{Budget, Evaluator, amazons::Position};
///
/// let position: Position = "x.|.#|.o".parse()?;
/// let value = Evaluator::new().value(&position, &Budget::default())?;
/// assert_eq!(value.to_string(), "±2");
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Evaluator {
    pub(crate) store: Store,
    /// A `Tables<P>` for each type of position that has come up.
    tables: Vec<(TypeId, Box<dyn Any + Send>)>,
    pub(super) team: Option<Arc<Team>>,
    /// Set whenever the team's table is given a result, which is progress that outlasts this evaluator's.
    pub(super) has_shared: bool,
    pub(super) pool: Option<Member>,
    /// Whether every smaller position is wanted anyway, so that ruling options out saves nothing.
    pub(crate) exhaustive: bool,
    /// Whether one winning move is sought. For a value, nearly all moves are to be refuted.
    pub(super) widens: bool,
}

/// What is known of positions in normal form.
pub(super) struct Tables<P> {
    pub(super) values: FxHashMap<P, Game>,
    /// The values of the last few options, as they stood. Neighbours in a survey share most.
    pub(super) recent: FxHashMap<P, Game>,
    /// The least and the most that the longest run can be.
    pub(super) runs: FxHashMap<P, [u32; 2]>,
    pub(super) cache: Cache<P>,
    pub(super) shared: Option<Arc<Shared<P>>>,
    /// Who wins beside values whose numbers are too large or too fine for the cache.
    pub(super) uncached: FxHashMap<(P, Game, Player), bool>,
}

pub(super) type Parts<P> = SmallVec<[P; 4]>;

#[inline]
pub(super) fn parts<P: Ruleset>(position: &P) -> Parts<P> {
    let mut parts = Parts::new();
    position.split(|part| parts.push(part));
    parts
}

pub(super) fn check_reach<P: Ruleset>(position: &P) -> Result<(), Limit> {
    let mut result = Ok(());
    position.split(|part| result = if part.is_hopeless() { Err(Limit::Reach) } else { result });
    result
}

impl Metered for Evaluator {
    #[inline]
    fn meter(&mut self) -> &mut Meter {
        &mut self.store.meter
    }
}

impl Evaluator {
    /// An evaluator that knows nothing yet.
    pub fn new() -> Evaluator {
        Evaluator::default()
    }

    /// The canonical form of a position.
    pub fn value<P: Ruleset>(&mut self, position: &P, budget: &Budget) -> Result<Value, Limit> {
        self.job(budget, |this| this.evaluate(position).map(|g| this.store.forms.freeze(g)))
    }

    /// The height of the game tree: the longest run of moves, by either player in any order.
    pub fn height<P: Ruleset>(&mut self, position: &P, budget: &Budget) -> Result<u32, Limit> {
        self.job(budget, |this| this.longest_run(&position.solitaire()))
    }

    /// Whether the game tree is higher than `height`, which is far easier to tell than how high.
    pub(crate) fn is_higher<P: Ruleset>(
        &mut self,
        position: &P,
        height: u32,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        self.job(budget, |this| this.lasts(&position.solitaire(), height.saturating_add(1)))
    }

    /// Shares results with other threads from now on.
    pub(super) fn join(&mut self, team: &Arc<Team>) {
        if self.team.is_none() {
            *self = Evaluator { team: Some(Arc::clone(team)), ..Evaluator::new() };
        }
    }

    /// Runs `work`, and gives up on it after `steps` steps.
    pub(super) fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Evaluator) -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        let outer = self.store.meter.narrow(steps);
        let result = work(self);
        self.store.meter.widen(outer)?;
        result.map(Some).or_else(|limit| if limit == Limit::Nodes { Ok(None) } else { Err(limit) })
    }

    /// Takes one step down, to the options of `part`. Listing those of a large part takes as long as
    /// many steps, so the clock is read first.
    #[inline]
    pub(super) fn expand<P: Ruleset, T>(
        &mut self,
        part: &P,
        step: impl FnOnce(&mut Evaluator) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        if part.size().is_none_or(|size| size > 12) {
            self.store.meter.budget().check()?;
        }
        self.descend(step)
    }

    /// Runs `work` on `budget`. What earlier jobs left is dropped if it is in the way.
    pub(crate) fn job<T, E: PartialEq + From<Limit>>(
        &mut self,
        budget: &Budget,
        mut work: impl FnMut(&mut Evaluator) -> Result<T, E>,
    ) -> Result<T, E> {
        let held = self.store.meter.held();
        if held <= budget.memory() {
            self.store.meter.renew(budget);
            let result = work(self);
            if held == 0 || result.as_ref().err() != Some(&Limit::Memory.into()) {
                return result;
            }
        }
        self.tables.clear();
        self.store = Store::new(budget);
        self.pool.iter_mut().for_each(Member::forget);
        work(self)
    }

    #[inline]
    pub(super) fn tables<P: Ruleset>(&mut self) -> (&mut Tables<P>, &mut Meter) {
        let known = self.tables.iter().position(|(id, _)| *id == TypeId::of::<P>());
        let index = known.unwrap_or_else(|| self.add_tables::<P>());
        let tables = self.tables[index].1.downcast_mut().expect("the index was found by this type");
        (tables, &mut self.store.meter)
    }

    #[cold]
    fn add_tables<P: Ruleset>(&mut self) -> usize {
        let (values, recent, runs, cache, uncached) = Default::default();
        let shared = self.team.as_ref().map(|team| team.cache());
        self.tables.push((
            TypeId::of::<P>(),
            Box::new(Tables::<P> { values, recent, runs, cache, shared, uncached }),
        ));
        self.tables.len() - 1
    }

    /// The value of a position from outside, which is first checked for being within reach.
    pub(crate) fn evaluate<P: Ruleset>(&mut self, position: &P) -> Result<Game, Limit> {
        if !self.exhaustive {
            check_reach(position)?;
        }
        self.sum_of_parts(position)
    }

    /// The values of the parts, whose sum may be far larger than all of them.
    pub(super) fn terms<P: Ruleset>(&mut self, position: &P) -> Result<Vec<Game>, Limit> {
        parts(position).iter().map(|part| self.part_value(part)).collect()
    }

    pub(super) fn sum_of_parts<P: Ruleset>(&mut self, position: &P) -> Result<Game, Limit> {
        let mut sum = Ok(Game::ZERO);
        position.split(|part| {
            sum = sum.and_then(|sum| {
                let value = self.part_value(&part)?;
                if sum == Game::ZERO { Ok(value) } else { self.store.add(sum, value) }
            });
        });
        sum
    }

    pub(super) fn part_value<P: Ruleset>(&mut self, part: &P) -> Result<Game, Limit> {
        struct Narrowed<'a>(&'a mut Evaluator);
        impl Visitor for Narrowed<'_> {
            type Output = Result<Game, Limit>;
            fn visit<Q: Ruleset>(self, part: &Q) -> Result<Game, Limit> {
                self.0.part_value(part)
            }
        }
        if let Some(value) = part.narrow(Narrowed(self)) {
            return value;
        }
        if let Some(value) = part.shortcut() {
            return self.store.thaw(&value);
        }
        if let Some(owner) = part.owner() {
            return Ok(Game::integer(owner.orient(self.part_run(part)?.into())));
        }
        let (part, negated) = part.normal_form();
        let value = match self.tables::<P>().0.values.get(&part) {
            Some(&known) => known,
            None => {
                let value = self
                    .pooled(&part, |this| this.expand(&part, |this| this.canonical_form(&part)))?;
                let (tables, meter) = self.tables();
                meter.charge(part.heap_bytes())?;
                meter.insert(&mut tables.values, part, value)?;
                value
            }
        };
        if negated { self.store.neg(value) } else { Ok(value) }
    }
}
