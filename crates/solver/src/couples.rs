//! Computes nim-values by the method of couples, due to Lemoine and Viennot.
//!
//! A couple is the sum of a position and a Nim heap of size n. It is a loss for the player to move
//! exactly when the position has nim-value n: no option has nim-value n, and the position does not
//! have a smaller nim-value. To solve a sum, we compute the nim-values of all parts but the
//! largest, and then solve one couple for the largest. So the nim-values of most positions are
//! never computed.
//!
//! For each position the search keeps the set of nim-values that are still possible. Every option
//! whose value becomes known removes that value from the set, which often answers the later couples
//! of the position without a search.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use upstar_games::Representation;
use upstar_values::error::Limit;
use upstar_values::short::Player::Left;

use crate::search::{Search, any_option, parts, take_largest};
use crate::searchable::Searchable;
use crate::table_key::TableKey;
use crate::tables::with_position;

/// The nim-value of a part of at most this size is computed as soon as the part is seen.
const MAX_EAGER_SIZE: u32 = 4;

/// What is known about a nim-value. If the top bit is set, the other bits are the value. Otherwise,
/// bit n is set if the value is known not to be n.
///
/// Checkpoints store this type, so its encoding must not change.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct NimKnowledge(u64);

impl NimKnowledge {
    const KNOWN: u64 = 1 << 63;
    /// Only nim-values below this can be ruled out individually.
    const TRACKED: u64 = 63;

    fn value(self) -> Option<u64> {
        (self.0 >= Self::KNOWN).then_some(self.0 ^ Self::KNOWN)
    }

    /// Combines two pieces of knowledge about the same position.
    pub(crate) fn and(self, other: NimKnowledge) -> NimKnowledge {
        let known = [self, other].into_iter().find(|known| known.value().is_some());
        known.unwrap_or(NimKnowledge(self.0 | other.0))
    }

    fn exactly(n: u64) -> NimKnowledge {
        NimKnowledge(Self::KNOWN | n)
    }

    /// Records that the nim-value is not `n`. The value itself must not be known.
    fn rule_out(&mut self, n: u64) {
        self.0 |= if n < Self::TRACKED { 1 << n } else { 0 };
    }

    /// The number of nim-values below `n` that are ruled out. The value itself must not be known.
    fn ruled_out_below(self, n: u64) -> u32 {
        (self.0 & ((1 << n.min(Self::TRACKED)) - 1)).count_ones()
    }

    /// Whether the nim-value is `n`, if that is known.
    fn is(self, n: u64) -> Option<bool> {
        let is_ruled_out = || n < Self::TRACKED && self.0 >> n & 1 == 1;
        self.value().map(|value| value == n).or_else(|| is_ruled_out().then_some(false))
    }
}

/// An option, as far as it is known without a search.
struct Examined<P: Searchable> {
    /// The nim-sum of the parts whose values are known. It is complete unless several parts are
    /// open.
    settled: u64,
    open: Open<P>,
}

/// The parts of an option whose nim-values are not known.
enum Open<P: Searchable> {
    Nothing,
    One { part: P, key: P::Key, known: NimKnowledge },
    Several,
}

/// Whether the couple of `part` and a heap of size `n` should be searched as it is.
fn suits_couples<P: Searchable>(part: &P, n: u64) -> bool {
    n < NimKnowledge::TRACKED
        && part.size().is_none_or(|size| n <= size.into())
        && part.narrowed().is_none()
}

#[inline(always)]
pub(crate) fn is_impartial<P: Searchable>(position: &P) -> bool {
    P::MAY_BE_IMPARTIAL && position.is_impartial()
}

fn by_theorem<P: Searchable>(part: &P) -> Option<u64> {
    part.shortcut()?.root.as_nimber()
}

impl Search<'_> {
    fn knowledge<P: Searchable>(&mut self, key: &P::Key) -> NimKnowledge {
        let tables = self.tables::<P>().0;
        let known = tables.nim_values.get(key).unwrap_or_default();
        let loaded = tables.large_cache.loaded.as_ref().filter(|_| known.value().is_none());
        loaded.and_then(|all| all.nim_value(key)).map_or(known, |earlier| known.and(earlier))
    }

    fn record_knowledge<P: Searchable>(
        &mut self,
        key: P::Key,
        learned: NimKnowledge,
    ) -> Result<(), Limit> {
        let (tables, meter) = self.tables::<P>();
        tables.nim_values.update(key, |entries, key| {
            if let Some(known) = entries.get_mut(&key) {
                *known = known.and(learned);
                return Ok(());
            }
            meter.charge(key.heap_bytes())?;
            meter.insert(entries, key, learned)
        })
    }

    /// Runs the search on a part in its cheaper type. Returns the nim-value if `n` is `None`.
    /// Otherwise returns 1 if the nim-value is `n`, and 0 if not.
    #[inline(never)]
    fn narrowed_nim(&mut self, part: &Representation, n: Option<u64>) -> Result<u64, Limit> {
        with_position!(part, |part| match n {
            _ if !is_impartial(part) => unreachable!("a narrower type holds the same game"),
            Some(n) => self.has_nim_value(part, n).map(u64::from),
            None => parts(part).iter().try_fold(0, |sum, part| Ok(sum ^ self.nim_value(part)?)),
        })
    }

    /// The nim-value of one part.
    #[inline(never)]
    pub(crate) fn nim_value<P: Searchable>(&mut self, part: &P) -> Result<u64, Limit> {
        if let Some(narrowed) = part.narrowed() {
            return self.narrowed_nim(&narrowed, None);
        } else if let Some(n) = by_theorem(part) {
            return Ok(n);
        }
        let (part, key) = part.with_nim_key();
        if let Some(n) = self.knowledge::<P>(&key).value() {
            return Ok(n);
        }
        let by_method = part.value_by_method(&mut self.algebra).transpose()?;
        if let Some(n) = by_method.and_then(|value| value.as_nimber()) {
            return self.record_knowledge::<P>(key, NimKnowledge::exactly(n)).map(|()| n);
        }
        // Without a bound on the length of play, there is no good order in which to try the
        // options. In that case skip the couples, and evaluate every option.
        let tracked = if part.size().is_some() { NimKnowledge::TRACKED } else { 0 };
        for n in 0..tracked {
            if self.is_lost_couple(&part, &key, n)? {
                return Ok(n);
            }
        }
        let mut seen = Vec::new();
        self.expand(&part, |this| {
            any_option(&part, Left, |option| {
                this.algebra.meter.tick()?;
                let n = parts(&option)
                    .iter()
                    .try_fold(0, |sum, part| Ok(sum ^ this.nim_value(part)?))?;
                this.algebra.meter.afford(16 * seen.len()).map(|()| seen.push(n)).map(|()| false)
            })
        })?;
        seen.sort_unstable();
        let n = seen.into_iter().fold(0, |least, n| least + u64::from(n == least));
        self.record_knowledge::<P>(key, NimKnowledge::exactly(n)).map(|()| n)
    }

    /// Whether a position has the nim-value `n`.
    #[inline(never)]
    pub(crate) fn has_nim_value<P: Searchable>(
        &mut self,
        position: &P,
        mut n: u64,
    ) -> Result<bool, Limit> {
        self.algebra.meter.tick()?;
        let mut parts = parts(position);
        let Some(largest) = take_largest(&mut parts) else { return Ok(n == 0) };
        for part in &parts {
            n ^= self.nim_value(part)?;
        }
        if let Some(narrowed) = largest.narrowed() {
            return self.narrowed_nim(&narrowed, Some(n)).map(|is_it| is_it == 1);
        }
        match largest.size() {
            Some(size) if n > size.into() => Ok(false),
            _ if n < NimKnowledge::TRACKED && by_theorem(&largest).is_none() => {
                let (largest, key) = largest.with_nim_key();
                self.is_lost_couple(&largest, &key, n)
            }
            _ => Ok(self.nim_value(&largest)? == n),
        }
    }

    /// The nim-value of a part of at most `MAX_EAGER_SIZE`. The same few parts split off again and
    /// again, so their values are also kept without normalization.
    #[inline]
    fn tiny_nim_value<P: Searchable>(&mut self, part: &P) -> Result<u64, Limit> {
        if let Some(n) = self.tables::<P>().0.tiny_nim_values.get(part) {
            return Ok(n);
        }
        let n = self.nim_value(part)?;
        let (tables, meter) = self.tables::<P>();
        tables.tiny_nim_values.insert(part, n, meter);
        Ok(n)
    }

    /// Finds out what stored results and searches of tiny parts say about an option.
    #[inline]
    fn examine<P: Searchable>(&mut self, option: &P) -> Result<Examined<P>, Limit> {
        self.algebra.meter.tick()?;
        let mut examined = Examined { settled: 0, open: Open::Nothing };
        let mut result = Ok(());
        option.split(|part| {
            if result.is_err() || matches!(examined.open, Open::Several) {
            } else if part.size().is_some_and(|size| size <= MAX_EAGER_SIZE) {
                result = self.tiny_nim_value(&part).map(|n| examined.settled ^= n);
            } else if let Some(n) = by_theorem(&part) {
                examined.settled ^= n;
            } else {
                let (part, key) = part.with_nim_key();
                let known = self.knowledge::<P>(&key);
                match (known.value(), &examined.open) {
                    (Some(n), _) => examined.settled ^= n,
                    (None, Open::Nothing) => examined.open = Open::One { part, key, known },
                    (None, _) => examined.open = Open::Several,
                }
            }
        });
        result.map(|()| examined)
    }

    /// Whether an option of `part` has the nim-value `n`. The values of the options that are found
    /// on the way are ruled out in `learned`.
    fn has_option_with_nim_value<P: Searchable>(
        &mut self,
        part: &P,
        n: u64,
        learned: &mut NimKnowledge,
    ) -> Result<bool, Limit> {
        let mut undecided = SmallVec::<[_; 16]>::new();
        let is_found = any_option(part, Left, |option| {
            let Examined { settled, open } = self.examine(&option)?;
            let wanted = n ^ settled;
            let mut place = undecided.len() as i32;
            match open {
                Open::Nothing => {
                    learned.rule_out(settled);
                    return Ok(wanted == 0);
                }
                Open::One { known, .. } if known.is(wanted) == Some(false) => return Ok(false),
                // The more values are ruled out, the more likely the wanted one is.
                Open::One { known, .. } => place -= 2 * known.ruled_out_below(wanted) as i32,
                Open::Several => {}
            }
            self.algebra.meter.afford(256 * undecided.len())?;
            undecided.push((place, option, wanted, open));
            Ok(false)
        })?;
        if is_found {
            return Ok(true);
        }
        let mut order: SmallVec<[usize; 32]> = (0..undecided.len()).collect();
        order.sort_by_key(|&i| undecided[i].0);
        let option = |i: usize| &undecided[order[i]].1;
        let found = self.first_passing(order.len(), option, n, |this, i| {
            let (_, option, wanted, open) = &undecided[order[i]];
            match open {
                Open::One { part, key, .. } if suits_couples(part, *wanted) => {
                    this.is_lost_couple(part, key, *wanted)
                }
                _ => this.has_nim_value(option, n),
            }
        })?;
        Ok(found.is_some())
    }

    /// Whether the player to move loses the sum of `part` and a Nim heap of size `n`.
    fn is_lost_couple<P: Searchable>(
        &mut self,
        part: &P,
        key: &P::Key,
        n: u64,
    ) -> Result<bool, Limit> {
        if let Some(known) = self.knowledge::<P>(key).is(n) {
            return Ok(known);
        }
        let mut learned = NimKnowledge::default();
        let is_won = self.expand(part, |this| {
            let mut is_won = this.has_option_with_nim_value(part, n, &mut learned)?;
            for smaller in 0..n {
                is_won = is_won
                    || learned.is(smaller).is_none() && this.is_lost_couple(part, key, smaller)?;
            }
            Ok(is_won)
        })?;
        learned.rule_out(n);
        let learned = if is_won { learned } else { NimKnowledge::exactly(n) };
        self.record_knowledge::<P>(key.clone(), learned).map(|()| !is_won)
    }
}

#[cfg(test)]
mod tests;
