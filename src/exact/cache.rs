//! What is known of who wins a position plus a value. Unlike values, it can be forgotten.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, table_bytes};
use crate::error::Limit;
use crate::rules::Ruleset;
use crate::value::{Form, Player};

/// For each player moving first, the numbers that are known to lose and to win when added, in
/// sixty-fourths and as that player sees them. More never hurts, so two thresholds hold it all.
#[derive(Clone, Copy, Debug)]
struct Thresholds([[i16; 2]; 2]);

/// A position in normal form and a form, under a number and a player to move.
pub(super) struct Question<P> {
    pub(super) key: (P, Form),
    pub(super) number: i16,
    pub(super) mover: Player,
}

/// Keys are whole positions, so a hit is never a collision.
pub(super) struct Cache<P> {
    table: FxHashMap<(P, Form), Thresholds>,
}

impl<P> Default for Cache<P> {
    fn default() -> Cache<P> {
        Cache { table: FxHashMap::default() }
    }
}

impl<P: Ruleset> Cache<P> {
    #[inline]
    pub(super) fn get(&self, question: &Question<P>) -> Option<bool> {
        let [loses, wins] = self.table.get(&question.key)?.0[question.mover as usize];
        (question.number <= loses || question.number >= wins).then_some(question.number >= wins)
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.table.len() == self.table.capacity()
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        question: Question<P>,
        wins: bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.is_full() {
            self.make_room(meter)?;
        }
        let (before, bytes) = (self.table.len(), question.key.0.heap_bytes());
        self.record(question, wins);
        if bytes > 0 && self.table.len() > before { meter.charge(bytes) } else { Ok(()) }
    }

    /// Inserts where that takes no more memory.
    #[inline]
    pub(super) fn record(&mut self, question: Question<P>, wins: bool) {
        let known = self.table.entry(question.key).or_insert(Thresholds([[i16::MIN, i16::MAX]; 2]));
        known.0[question.mover as usize][usize::from(wins)] = question.number;
        if !wins {
            // What the mover loses, the opponent wins with anything to spare, even moving first.
            let other = &mut known.0[!question.mover as usize][1];
            *other = (1 - question.number).min(*other);
        }
    }

    /// Grows while that leaves a fifth of the memory to values, and after that forgets the smaller
    /// positions, which are the quickest to work out again.
    #[cold]
    fn make_room(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let doubled = table_bytes::<(P, Form), Thresholds>(2 * self.table.len());
        if self.table.len() < 100 || meter.held() + doubled <= meter.budget().memory() / 5 * 4 {
            return meter.grow(&mut self.table);
        }
        let size = |position: &P| position.size().map_or(0, |size| size.min(63) as usize);
        let mut at_least = [0; 65];
        self.table.keys().for_each(|key| at_least[size(&key.0)] += 1);
        (0..64).rev().for_each(|size| at_least[size] += at_least[size + 1]);
        let least = at_least.partition_point(|&count| count > self.table.len() / 4);
        let mut kept = Vec::with_capacity(at_least[least]);
        for entry in self.table.drain() {
            if size(&entry.0.0) >= least {
                kept.push(entry);
            } else {
                meter.release(entry.0.0.heap_bytes());
            }
        }
        self.table.extend(kept);
        Ok(())
    }
}
