//! What is known of who wins a position plus a value. Unlike values, it can be forgotten.

use rustc_hash::FxHashMap;

use crate::budget::{Meter, Table, table_bytes};
use crate::error::Limit;
use crate::rules::Ruleset;
use crate::value::{Form, Player};

/// A sum whose winner is wanted, less its number and the player to move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key<P> {
    /// In normal form.
    pub(super) position: P,
    pub(super) form: Form,
}

/// Does `mover`, moving first, win the sum of the key and a number?
pub(super) struct Question<P> {
    pub(super) key: Key<P>,
    /// In sixty-fourths, and counted in the mover's favour.
    pub(super) number: i16,
    pub(super) mover: Player,
}

/// What is known with one player to move. A greater number never hurts that player, so two
/// thresholds hold it all.
#[derive(Clone, Copy, Debug)]
struct Thresholds {
    loses_up_to: i16,
    wins_from: i16,
}

impl Thresholds {
    const UNKNOWN: Thresholds = Thresholds { loses_up_to: i16::MIN, wins_from: i16::MAX };
}

/// With Left to move, and with Right.
type Entry = [Thresholds; 2];

/// Keys are whole positions, so a hit is never a collision.
pub(super) struct Cache<P>(Table<Key<P>, Entry>);

impl<P> Default for Cache<P> {
    fn default() -> Cache<P> {
        Cache(Table::default())
    }
}

impl<P: Ruleset> Cache<P> {
    #[inline]
    pub(super) fn get(&self, question: &Question<P>) -> Option<bool> {
        let known = self.0.get(&question.key)?[question.mover as usize];
        let wins = question.number >= known.wins_from;
        (wins || question.number <= known.loses_up_to).then_some(wins)
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        question: Question<P>,
        wins: bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Question { key, number, mover } = question;
        self.0.update(key, |entries, key| {
            if entries.len() == entries.capacity() {
                make_room(entries, meter)?;
            }
            let (before, bytes) = (entries.len(), key.position.heap_bytes());
            let [own, other] =
                mover.first(entries.entry(key).or_insert([Thresholds::UNKNOWN; 2]).each_mut());
            if wins {
                own.wins_from = number.min(own.wins_from);
            } else {
                own.loses_up_to = number.max(own.loses_up_to);
                // What the mover loses, the opponent wins with anything to spare, even moving first.
                other.wins_from = (1 - number).min(other.wins_from);
            }
            meter.charge(if entries.len() > before { bytes } else { 0 })
        })
    }

    pub(super) fn fork(&mut self, meter: &mut Meter) -> Result<Cache<P>, Limit> {
        self.0.fork(meter).map(Cache)
    }

    /// Drops the entries that name a node of the store, and gives the bytes of the others.
    pub(super) fn forget_nodes(&mut self) -> usize {
        let mut bytes = 0;
        self.0.for_each_shard(|entries| {
            bytes += table_bytes::<Key<P>, Entry>(entries.capacity());
            keep(entries, |key| key.form.as_up_star().is_some());
            bytes += entries.keys().map(|key| key.position.heap_bytes()).sum::<usize>();
        });
        bytes
    }
}

/// Removing entries one by one would leave the table with less room, so it is filled anew.
fn keep<P: Ruleset>(entries: &mut FxHashMap<Key<P>, Entry>, mut test: impl FnMut(&Key<P>) -> bool) {
    let kept: Vec<_> = entries.drain().filter(|(key, _)| test(key)).collect();
    for (key, entry) in kept {
        entries.insert(key, entry);
    }
}

/// Grows while that leaves a fifth of the memory to values, and after that forgets the smaller
/// positions, which are the quickest to work out again.
#[cold]
fn make_room<P: Ruleset>(
    entries: &mut FxHashMap<Key<P>, Entry>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let doubled = table_bytes::<Key<P>, Entry>(2 * entries.len());
    // A table that is small beside the memory may grow into the part that is kept for values.
    let memory = meter.budget().memory();
    let room = if doubled < memory / 512 { memory / 10 * 9 } else { memory / 5 * 4 };
    if entries.len() < 28 || meter.held() + doubled <= room {
        return meter.grow(entries);
    }
    let size = |key: &Key<P>| key.position.size().map_or(0, |size| size.min(63) as usize);
    let mut at_least = [0; 65];
    entries.keys().for_each(|key| at_least[size(key)] += 1);
    (0..64).rev().for_each(|size| at_least[size] += at_least[size + 1]);
    let least = at_least.partition_point(|&count| count > entries.len() / 4);
    keep(entries, |key| {
        meter.release(if size(key) < least { key.position.heap_bytes() } else { 0 });
        size(key) >= least
    });
    Ok(())
}
