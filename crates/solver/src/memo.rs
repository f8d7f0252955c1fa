//! A small table of recent answers, which fits in the processor's cache.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use upstar_games::Ruleset;
use upstar_values::budget::Meter;

const SLOTS: usize = 1 << 12;

/// Remembers a number for some positions. A new entry replaces the one in its slot.
pub(crate) struct Memo<P> {
    slots: Vec<Option<(P, u64)>>,
    /// The number of entries that were offered before the slots existed.
    offered: usize,
}

impl<P> Default for Memo<P> {
    fn default() -> Memo<P> {
        Memo { slots: Vec::new(), offered: 0 }
    }
}

#[inline]
fn index<P: Ruleset>(position: &P) -> usize {
    FxBuildHasher.hash_one(position) as usize % SLOTS
}

impl<P: Ruleset> Memo<P> {
    #[inline]
    pub(crate) fn get(&self, position: &P) -> Option<u64> {
        if self.slots.is_empty() {
            return None;
        }
        self.slots[index(position)].as_ref().filter(|slot| slot.0 == *position).map(|slot| slot.1)
    }

    /// Stores an entry, unless the position holds memory of its own. The slots are made only once
    /// the search has proved long enough to repay them, and only if there is plenty of memory.
    #[inline]
    pub(crate) fn insert(&mut self, position: &P, number: u64, meter: &mut Meter) {
        if position.heap_bytes() > 0 {
            return;
        }
        self.offered += usize::from(self.slots.is_empty());
        let bytes = SLOTS * size_of::<Option<(P, u64)>>();
        if self.offered == SLOTS / 8 && meter.room() > 64 * bytes && meter.charge(bytes).is_ok() {
            self.offered = 0;
            self.slots.resize(SLOTS, None);
        }
        if let Some(slot) = self.slots.get_mut(index(position)) {
            *slot = Some((position.clone(), number));
        }
    }
}
