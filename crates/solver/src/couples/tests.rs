//! Checks the search of couples, and all that it stores, against the plain mex rule.

use rand::{Rng as _, SeedableRng as _};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;
use upstar_games::{Builtin, OnGrid, Ruleset};

use super::*;
use crate::{Goal, Workspace};

fn plain_nim_value(position: &OnGrid<u64>, known: &mut FxHashMap<OnGrid<u64>, u64>) -> u64 {
    if let Some(&n) = known.get(position) {
        return n;
    }
    let options = position.options(Left);
    let values: Vec<u64> = options.iter().map(|option| plain_nim_value(option, known)).collect();
    let n = (0..).find(|n| !values.contains(n)).unwrap();
    known.insert(*position, n);
    n
}

#[test]
fn no_true_nim_value_is_ever_ruled_out() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let cram: Builtin = "cram".parse().unwrap();
    let mut workspace = Workspace::default();
    let mut partly_known = 0;
    for _ in 0..40 {
        let mut row = |_| (0..6).map(|_| if rng.random_ratio(3, 4) { '.' } else { '#' }).collect();
        let text = (0..4).map(&mut row).collect::<Vec<String>>().join("|");
        let Some(Representation::Grid(board)) = cram.read(&text).unwrap().board.representation()
        else {
            panic!("{text} fits in 64 bits");
        };
        let mut known = FxHashMap::default();
        let expected = plain_nim_value(&board, &mut known);
        let check = |search: &mut Search<'_>| {
            for n in [rng.random_range(0..4), expected, rng.random_range(0..4)] {
                assert_eq!(search.has_nim_value(&board, n)?, n == expected, "{text}: {n}");
            }
            for (position, &n) in known.iter().filter(|(position, _)| parts(*position).len() == 1) {
                let stored = search.knowledge::<OnGrid<u64>>(&parts(position)[0].with_nim_key().1);
                assert_ne!(stored.is(n), Some(false), "{position}");
                partly_known += usize::from(stored.value().is_none() && stored.0.count_ones() > 1);
            }
            Ok(())
        };
        workspace.search(Goal::Win, check).unwrap();
    }
    assert!(partly_known > 100, "only {partly_known} positions had several values ruled out");
}
