//! The evaluator: its tables, and values as sums of the values of parts.

use std::any::Any;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cache::Cache;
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
    tables: Vec<Box<dyn Any + Send>>,
}

/// What is known of positions in normal form.
pub(super) struct Tables<P> {
    pub(super) values: FxHashMap<P, Game>,
    /// The least and the most that the longest run can be.
    pub(super) runs: FxHashMap<P, [u32; 2]>,
    pub(super) cache: Cache<P>,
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
    if parts(position).iter().any(P::is_hopeless) { Err(Limit::Reach) } else { Ok(()) }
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
        *self = Evaluator { store: Store::new(budget), tables: Vec::new() };
        work(self)
    }

    #[inline]
    pub(super) fn tables<P: Ruleset>(&mut self) -> (&mut Tables<P>, &mut Meter) {
        let known = self.tables.iter().position(|tables| tables.is::<Tables<P>>());
        let index = known.unwrap_or_else(|| {
            let (values, runs, cache, uncached) = Default::default();
            self.tables.push(Box::new(Tables::<P> { values, runs, cache, uncached }));
            self.tables.len() - 1
        });
        let tables = self.tables[index].downcast_mut().expect("the index was found by this type");
        (tables, &mut self.store.meter)
    }

    /// The value of a position from outside, which is first checked for being within reach.
    pub(crate) fn evaluate<P: Ruleset>(&mut self, position: &P) -> Result<Game, Limit> {
        check_reach(position)?;
        self.sum_of_parts(position)
    }

    /// The values of the parts, whose sum may be far larger than all of them.
    pub(super) fn terms<P: Ruleset>(&mut self, position: &P) -> Result<Vec<Game>, Limit> {
        parts(position).iter().map(|part| self.part_value(part)).collect()
    }

    pub(super) fn sum_of_parts<P: Ruleset>(&mut self, position: &P) -> Result<Game, Limit> {
        parts(position).iter().try_fold(Game::ZERO, |sum, part| {
            let value = self.part_value(part)?;
            self.store.add(sum, value)
        })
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
        if let Some(owner) = part.owner() {
            return Ok(Game::integer(owner.orient(self.part_run(part)?.into())));
        }
        let (part, negated) = part.normal_form();
        let value = match self.tables::<P>().0.values.get(&part) {
            Some(&known) => known,
            None => {
                let value = self.descend(|this| this.canonical_form(&part))?;
                let (tables, meter) = self.tables();
                meter.charge(part.heap_bytes())?;
                meter.insert(&mut tables.values, part, value)?;
                value
            }
        };
        if negated { self.store.neg(value) } else { Ok(value) }
    }
}
