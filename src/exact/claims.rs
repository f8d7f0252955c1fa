//! Which positions the threads of one search are working on.
//!
//! All threads search the same tree. One that meets a move on which another is at work leaves it
//! for later, by when its result is usually in the tables (Weill's ABDADA).

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxBuildHasher;

/// Hashes of the work in hand. A collision here costs only time.
pub(super) struct Claims(Box<[AtomicU64]>);

impl Claims {
    pub(super) fn new() -> Claims {
        Claims((0..1 << 12).map(|_| AtomicU64::new(0)).collect())
    }

    /// Claims some work for as long as the result lives, unless another thread has it.
    pub(super) fn claim(&self, work: &impl Hash) -> Option<Claim<'_>> {
        let hash = FxBuildHasher.hash_one(work) | 1;
        let slot = &self.0[(hash >> 1) as usize % self.0.len()];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(slot))
    }
}

pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
