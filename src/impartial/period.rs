//! Proofs that a sequence of nim-values repeats for ever.

use super::HeapGame;

/// From the heap `preperiod` on, heaps that differ by `period` have one nim-value. Both are the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) period: usize,
    pub(crate) preperiod: usize,
}

impl Period {
    /// The period that `values`, of the heaps from 0, are enough to prove.
    ///
    /// Let no move take more than t. By Guy and Smith's theorem, if G(n + p) = G(n) for all n from
    /// some e ≥ 1 to below 2e + p + t, then it holds for ever: the larger remnant of any later heap
    /// is past e + p, and can be shortened by p. Where no heap splits, t values in a row are enough.
    pub(super) fn proved_by(values: &[u32], game: &HeapGame) -> Option<Period> {
        // There, shortening a remnant could make it equal to the other, so the proof fails.
        if game.splits_unequally() {
            return None;
        }
        let (count, splits, most_taken) = (values.len(), game.splits(), game.most_taken());
        let from_end = |i: usize| values[count - 1 - i];
        // The Z algorithm: for how long the values, read backward, equal themselves moved by p.
        let (mut matched, mut start, mut end) = (vec![0_u32; count], 0, 0);
        for period in 1..count {
            let known = if period < end { matched[period - start] as usize } else { 0 };
            let mut length = known.min(end.saturating_sub(period));
            while period + length < count && from_end(length) == from_end(period + length) {
                length += 1;
            }
            matched[period] = length as u32;
            if period + length > end {
                (start, end) = (period, period + length);
            }
            let preperiod = count - period - length;
            let first = preperiod.max(1);
            let needed = most_taken.max(1) + if splits { first + period } else { 0 };
            if count - period >= first + needed {
                return Some(Period { period, preperiod });
            }
        }
        None
    }
}
