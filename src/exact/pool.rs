//! Values that threads share, so that a survey computes each position once.
//!
//! Each thread keeps its own store, free of locks. A value goes through the pool's store, and each
//! node is copied at most once each way.

use std::any::Any;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Evaluator;
use crate::budget::{Budget, Meter, lock, table_bytes};
use crate::error::Limit;
use crate::rules::Ruleset;
use crate::value::{Form, Game, Store};

const SHARDS: usize = 256;

type Shards<P> = Vec<Mutex<(FxHashMap<P, Game>, Meter)>>;

#[derive(Debug)]
pub(crate) struct Pool {
    store: Mutex<Store>,
    /// The `Shards` of the first type of position that comes up, which in a survey is the only one.
    values: OnceLock<Box<dyn Any + Send + Sync>>,
    shard_budget: Budget,
}

/// A thread's part in a pool.
#[derive(Debug)]
pub(super) struct Member {
    pool: Arc<Pool>,
    imported: FxHashMap<usize, Form>,
    exported: FxHashMap<usize, Form>,
}

impl Pool {
    pub(crate) fn new(memory: usize) -> Arc<Pool> {
        let store = Mutex::new(Store::new(&Budget::default().with_memory(memory / 2)));
        Arc::new(Pool {
            store,
            values: OnceLock::new(),
            shard_budget: Budget::default().with_memory(memory / 2 / SHARDS),
        })
    }

    fn shard<P: Ruleset>(&self, part: &P) -> Option<&Mutex<(FxHashMap<P, Game>, Meter)>> {
        let shard = |_| Mutex::new((FxHashMap::default(), Meter::new(&self.shard_budget)));
        let shards =
            self.values.get_or_init(|| Box::new((0..SHARDS).map(shard).collect::<Shards<P>>()));
        Some(
            &shards.downcast_ref::<Shards<P>>()?
                [(FxBuildHasher.hash_one(part) >> 40) as usize % SHARDS],
        )
    }
}

impl Member {
    /// The thread's store has been dropped.
    pub(super) fn forget(&mut self) {
        (self.imported, self.exported) = Default::default();
    }

    fn bytes(&self) -> usize {
        table_bytes::<usize, Form>(self.imported.capacity() + self.exported.capacity())
    }

    fn fetch<P: Ruleset>(&mut self, part: &P, store: &mut Store) -> Result<Option<Game>, Limit> {
        let Some(g) = self.pool.shard(part).and_then(|shard| lock(shard).0.get(part).copied())
        else {
            return Ok(None);
        };
        match g.copied(&self.imported) {
            Some(own) => Ok(Some(own)),
            None => store.import(&lock(&self.pool.store).forms, g, &mut self.imported).map(Some),
        }
    }

    /// A pool that is full takes no more.
    fn offer<P: Ruleset>(&mut self, part: &P, g: Game, store: &Store) -> Option<()> {
        let shard = self.pool.shard(part).filter(|_| part.heap_bytes() == 0)?;
        let shared = g
            .copied(&self.exported)
            .or_else(|| lock(&self.pool.store).import(&store.forms, g, &mut self.exported).ok())?;
        let (table, meter) = &mut *lock(shard);
        meter.insert(table, part.clone(), shared).ok()
    }
}

impl Evaluator {
    pub(crate) fn in_pool(pool: &Arc<Pool>) -> Evaluator {
        let (imported, exported) = Default::default();
        let mut evaluator = Evaluator::new();
        evaluator.pool = Some(Member { pool: Arc::clone(pool), imported, exported });
        evaluator
    }

    /// The value of a part in normal form: from the pool, or else by `compute`.
    #[inline]
    pub(super) fn pooled<P: Ruleset>(
        &mut self,
        part: &P,
        compute: impl FnOnce(&mut Evaluator) -> Result<Game, Limit>,
    ) -> Result<Game, Limit> {
        if let Some(known) = self.as_member(|member, store| member.fetch(part, store))?.flatten() {
            return Ok(known);
        }
        let value = compute(self)?;
        self.as_member(|member, store| Ok(member.offer(part, value, store))).map(|_| value)
    }

    #[inline]
    fn as_member<T>(
        &mut self,
        work: impl FnOnce(&mut Member, &mut Store) -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        let Some(member) = &mut self.pool else { return Ok(None) };
        let before = member.bytes();
        let result = work(member, &mut self.store)?;
        self.store.meter.charge(member.bytes() - before).map(|()| Some(result))
    }
}
