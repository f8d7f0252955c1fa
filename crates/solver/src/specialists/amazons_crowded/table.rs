//! One thread's table of recent results. A new result replaces the one in its slot, so the table
//! stays small enough for the processor's cache. Keys are whole boards, so a hit is never a
//! collision.

use upstar_values::budget::{Meter, Zeroed};

use super::board::Board;

const MIN_SLOTS: usize = 1 << 10;
const MAX_SLOTS: usize = 1 << 18;

/// Each slot holds the three words of `key`, with the result in the lowest bit of the last.
#[derive(Default)]
pub(super) struct Table {
    slots: Zeroed<[u64; 3]>,
    /// The number of results that have been stored since the table last tried to grow.
    stored: usize,
}

/// The last word is never zero, so no key matches an unused slot.
#[inline(always)]
fn key(board: &Board) -> [u64; 3] {
    let rest = u64::from(board.spare as u32) << 32 | u64::from(board.frame.stride()) << 1;
    [board.empty | board.own, board.empty | board.other, rest]
}

impl Table {
    #[inline(always)]
    fn index(&self, [own, other, rest]: [u64; 3]) -> usize {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = ((own ^ rest).wrapping_mul(MIXER).rotate_left(29) ^ other).wrapping_mul(MIXER);
        (hash >> 36) as usize & self.slots.len().wrapping_sub(1)
    }

    /// Whether the player to move wins, if the table says.
    #[inline(always)]
    pub(super) fn get(&self, board: &Board) -> Option<bool> {
        let key = key(board);
        let &[own, other, rest] = self.slots.get(self.index(key))?;
        ((own ^ key[0]) | (other ^ key[1]) | (rest & !1 ^ key[2]) == 0).then_some(rest & 1 == 1)
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, board: &Board, wins: bool, meter: &mut Meter) {
        self.stored += 1;
        if self.stored > self.slots.len() {
            self.grow(meter);
        }
        let [own, other, rest] = key(board);
        self.store([own, other, rest | u64::from(wins)]);
    }

    #[inline(always)]
    fn store(&mut self, entry @ [own, other, rest]: [u64; 3]) {
        let index = self.index([own, other, rest & !1]);
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = entry;
        }
    }

    /// Makes the table four times as large, if that takes at most an eighth of the free memory.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) {
        self.stored = 0;
        let length = (4 * self.slots.len()).max(MIN_SLOTS);
        if length <= MAX_SLOTS
            && length * size_of::<[u64; 3]>() <= meter.room() / 8
            && let Ok(slots) = Zeroed::new(length, meter)
        {
            let old = std::mem::replace(&mut self.slots, slots);
            old.iter().for_each(|&entry| self.store(entry));
            old.release(meter);
        }
    }
}
