//! A list that many threads read and add to at once, and whose items never move.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The length of the first segment. Each later one is twice as long as the one before.
const FIRST: usize = 64;

#[derive(Debug)]
pub(super) struct Arena<T> {
    segments: [OnceLock<Box<[OnceLock<T>]>>; 32],
    len: AtomicUsize,
}

/// The segment of an index, and the place within it.
#[inline]
fn locate(index: usize) -> (usize, usize) {
    let segment = (index / FIRST + 1).ilog2() as usize;
    (segment, index + FIRST - (FIRST << segment))
}

impl<T> Arena<T> {
    pub(super) fn new(items: Vec<T>) -> Arena<T> {
        let arena = Arena { segments: Default::default(), len: AtomicUsize::new(0) };
        items.into_iter().for_each(|item| _ = arena.push(item));
        arena
    }

    /// Adds an item, and gives its index.
    pub(super) fn push(&self, item: T) -> usize {
        let index = self.len.fetch_add(1, Relaxed);
        let (segment, place) = locate(index);
        let empty = || (0..FIRST << segment).map(|_| OnceLock::new()).collect();
        self.segments[segment].get_or_init(empty)[place].get_or_init(|| item);
        index
    }

    /// The item at an index that `push` gave.
    #[inline(never)]
    pub(super) fn get(&self, index: usize) -> &T {
        let (segment, place) = locate(index);
        let item = self.segments[segment].get().and_then(|items| items[place].get());
        item.expect("an index is handed out only once its item is in place")
    }
}
