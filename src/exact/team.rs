//! What the threads of a solver share: results for large positions, and who is working on what.
//!
//! All threads search the same tree. One that meets a move on which another is at work leaves it
//! for the next round, by when its result is usually known (Weill's ABDADA).

use std::any::Any;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rustc_hash::FxBuildHasher;

use super::cache::{Cache, Question};
use crate::budget::{Budget, Meter, lock};
use crate::error::Limit;
use crate::rules::Ruleset;

const SHARDS: usize = 64;

#[derive(Debug)]
pub(super) struct Team {
    /// The account of all the shared caches.
    meter: Mutex<Meter>,
    /// An `Arc<Shared<P>>` for each type of position.
    caches: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
    /// Hashes of the positions in work. A collision here costs only time.
    busy: Box<[AtomicU64]>,
}

impl Team {
    pub(super) fn new(memory: usize) -> Team {
        Team {
            meter: Mutex::new(Meter::new(&Budget::default().with_memory(memory))),
            caches: Mutex::default(),
            busy: (0..1 << 12).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub(super) fn cache<P: Ruleset>(&self) -> Arc<Shared<P>> {
        let mut caches = lock(&self.caches);
        caches.iter().find_map(|cache| Arc::clone(cache).downcast().ok()).unwrap_or_else(|| {
            let shared = Arc::new(Shared::<P>((0..SHARDS).map(|_| Mutex::default()).collect()));
            caches.push(Arc::clone(&shared) as Arc<dyn Any + Send + Sync>);
            shared
        })
    }

    /// Claims a position for as long as the result lives, unless another thread has it.
    pub(super) fn claim(&self, work: &impl Hash) -> Option<Claim<'_>> {
        let hash = FxBuildHasher.hash_one(work) | 1;
        let slot = &self.busy[(hash >> 1) as usize % self.busy.len()];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(slot))
    }
}

pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// A cache in shards, each behind a lock. It takes no forms but ups and nimbers, since the others
/// mean nothing outside their own store.
pub(super) struct Shared<P>(Box<[Mutex<Cache<P>>]>);

impl<P: Ruleset> Shared<P> {
    fn shard(&self, question: &Question<P>) -> &Mutex<Cache<P>> {
        // A table takes the top and bottom bits of the hash.
        &self.0[(FxBuildHasher.hash_one(&question.key) >> 40) as usize % SHARDS]
    }

    pub(super) fn get(&self, question: &Question<P>) -> Option<bool> {
        lock(self.shard(question)).get(question)
    }

    pub(super) fn insert(
        &self,
        question: Question<P>,
        wins: bool,
        team: &Team,
    ) -> Result<(), Limit> {
        let mut cache = lock(self.shard(&question));
        if cache.is_full() || question.key.0.heap_bytes() > 0 {
            cache.insert(question, wins, &mut lock(&team.meter))
        } else {
            cache.record(question, wins);
            Ok(())
        }
    }
}
