//! Time, memory, cancellation and progress, for all long work.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::error::Limit;

/// What a computation may spend. Clones share their cancellation and their progress.
#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    memory: usize,
    nodes: Option<u64>,
    threads: usize,
    /// This budget's flag is the last; the others belong to the budgets that it is a part of.
    cancelled: Vec<Arc<AtomicBool>>,
    steps: Arc<AtomicU64>,
}

impl Default for Budget {
    /// No limit on time, 2 GiB of memory and one thread.
    fn default() -> Budget {
        Budget {
            deadline: None,
            memory: 2 << 30,
            nodes: None,
            threads: 1,
            cancelled: vec![Arc::default()],
            steps: Arc::default(),
        }
    }
}

impl Budget {
    /// Ends `time` from now, or at the present deadline if that is sooner.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Budget {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Keeps tables within `bytes`.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Budget {
        self.memory = bytes;
        self
    }

    /// Ends a search after about `nodes` positions, which unlike time is repeatable.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Budget {
        self.nodes = Some(nodes);
        self
    }

    /// Lets a search use `threads` threads.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Budget {
        self.threads = threads.max(1);
        self
    }

    /// Ends the work that runs on this budget or a clone of it, from any thread.
    pub fn cancel(&self) {
        self.flag().store(true, Relaxed);
    }

    /// The steps of work done so far, for a progress display.
    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// Fails if the time is up or the work was cancelled.
    pub fn check(&self) -> Result<(), Limit> {
        if self.cancelled.iter().any(|flag| flag.load(Relaxed)) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn flag(&self) -> &Arc<AtomicBool> {
        &self.cancelled[self.cancelled.len() - 1]
    }

    /// A budget that ends with this one, and can also be cancelled alone.
    pub(crate) fn child(&self) -> Budget {
        let mut child = self.clone();
        child.cancelled.push(Arc::default());
        child
    }

    /// A `fraction` of the time that is left, and of the nodes.
    pub(crate) fn share(&self, fraction: f64) -> Budget {
        let mut share = self.clone();
        share.nodes = self.nodes.map(|nodes| (nodes as f64 * fraction) as u64);
        match self.time_left() {
            Some(time) => share.with_time(time.mul_f64(fraction)),
            None => share,
        }
    }

    /// A budget that ends `more` after this one, or `more` from now if this one has no clock.
    pub(crate) fn extended(&self, more: Duration) -> Budget {
        let time = self.time_left().unwrap_or_default().saturating_add(more);
        Budget { deadline: None, ..self.clone() }.with_time(time)
    }

    pub(crate) fn at_most_nodes(&self, nodes: u64) -> Budget {
        self.clone().with_nodes(self.nodes.map_or(nodes, |own| own.min(nodes)))
    }

    pub(crate) fn add_steps(&self, steps: u64) {
        self.steps.fetch_add(steps, Relaxed);
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    pub(crate) fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }
}

/// One thread's account against a budget.
#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    steps: u64,
    most_steps: u64,
    held: usize,
    depth: u32,
}

impl Default for Meter {
    fn default() -> Meter {
        Meter::new(&Budget::default())
    }
}

impl Meter {
    const STEPS_PER_CHECK: u64 = 256;
    const MAX_DEPTH: u32 = 50_000;

    pub(crate) fn new(budget: &Budget) -> Meter {
        Meter {
            budget: budget.clone(),
            steps: 0,
            most_steps: budget.nodes.unwrap_or(u64::MAX),
            held: 0,
            depth: 0,
        }
    }

    /// Goes on under another budget, with the same memory held.
    pub(crate) fn renew(&mut self, budget: &Budget) {
        *self = Meter { held: self.held, ..Meter::new(budget) };
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    pub(crate) fn held(&self) -> usize {
        self.held
    }

    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Limit> {
        self.steps += 1;
        if self.steps.is_multiple_of(Self::STEPS_PER_CHECK) {
            self.budget.add_steps(Self::STEPS_PER_CHECK);
            self.budget.check()?;
        }
        if self.steps > self.most_steps { Err(Limit::Nodes) } else { Ok(()) }
    }

    /// Allows only `steps` more steps, and returns the limit for `widen` to restore.
    pub(crate) fn narrow(&mut self, steps: u64) -> u64 {
        let inner = self.steps.saturating_add(steps).min(self.most_steps);
        std::mem::replace(&mut self.most_steps, inner)
    }

    pub(crate) fn widen(&mut self, most_steps: u64) -> Result<(), Limit> {
        self.most_steps = most_steps;
        self.tick()
    }

    pub(crate) fn charge(&mut self, bytes: usize) -> Result<(), Limit> {
        if self.held.saturating_add(bytes) > self.budget.memory {
            return Err(Limit::Memory);
        }
        self.held += bytes;
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Makes room for `extra` more items.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() < extra {
            let more = extra.max(items.len() / 2).max(16);
            self.charge((items.len() + more - items.capacity()).saturating_mul(size_of::<T>()))?;
            items.reserve_exact(more);
        }
        Ok(())
    }

    /// Inserts into a table that never has an entry removed.
    #[inline]
    pub(crate) fn insert<K: Eq + Hash, V>(
        &mut self,
        table: &mut FxHashMap<K, V>,
        key: K,
        value: V,
    ) -> Result<(), Limit> {
        if table.len() == table.capacity() {
            self.grow(table)?;
        }
        table.insert(key, value);
        Ok(())
    }

    /// Doubles a table. While it moves, both copies are in memory.
    #[cold]
    pub(crate) fn grow<K: Eq + Hash, V>(
        &mut self,
        table: &mut FxHashMap<K, V>,
    ) -> Result<(), Limit> {
        let (before, wanted) = (table.capacity(), (2 * table.capacity()).max(28));
        // Moving a large table cannot be interrupted, so it must not start just before the deadline.
        let pause = Duration::from_nanos(60 * before as u64);
        if self.budget.time_left().is_some_and(|time| time < pause) {
            return Err(Limit::Time);
        }
        self.charge(table_bytes::<K, V>(wanted))?;
        table.reserve(wanted - table.len());
        self.release(table_bytes::<K, V>(before));
        Ok(())
    }
}

/// The size of a hash table: seven slots in eight are usable, and each has a control byte.
pub(crate) fn table_bytes<K, V>(capacity: usize) -> usize {
    capacity / 7 * 8 * (size_of::<(K, V)>() + 1)
}

/// Something that recurses on a meter.
pub(crate) trait Metered: Sized {
    fn meter(&mut self) -> &mut Meter;

    /// Takes one step down, on a stack that grows as needed.
    #[inline]
    fn descend<T, E: From<Limit>>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let meter = self.meter();
        meter.tick()?;
        if meter.depth >= Meter::MAX_DEPTH {
            return Err(Limit::Depth.into());
        }
        meter.depth += 1;
        let result = with_stack(|| step(self));
        self.meter().depth -= 1;
        result
    }
}

/// Runs one level of a recursion whose depth is bounded, but not by the size of the stack.
#[inline]
pub(crate) fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, step)
}

/// A thread that panicked is reported when it is joined, so its lock can be taken all the same.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
