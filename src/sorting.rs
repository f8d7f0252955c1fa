//! Stable sorts for lists outside the hot paths.
//!
//! The standard sort is compiled anew for each type and comparison, which took a tenth of the
//! build's time. These all share one copy, which sorts indices.

use std::cmp::Ordering;

#[inline(never)]
fn sorted_indices(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..len).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Moves the item at `sources[i]` to `i`, for each `i`.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

pub(crate) fn sort_by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    if items.len() > 1 {
        let sources = sorted_indices(items.len(), &mut |a, b| compare(&items[a], &items[b]));
        permute(sources, &mut |a, b| items.swap(a, b));
    }
}

/// Each key is computed once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() > 1 {
        let keys: Vec<K> = items.iter().map(key).collect();
        let sources = sorted_indices(items.len(), &mut |a, b| keys[a].cmp(&keys[b]));
        permute(sources, &mut |a, b| items.swap(a, b));
    }
}
