//! Four sets of squares that are processed together, laid out so that the compiler uses vector
//! registers.

use std::marker::PhantomData;

use super::{Frame, Wide, Word};

/// The number of sets in one vector.
pub(crate) const LANES: usize = 4;

/// `LANES` sets of type `W`, indexed first by 64-bit limb and then by lane. Limbs beyond the width
/// of `W` are never used.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<W>([[u64; LANES]; Wide::BITS as usize / 64], PhantomData<W>);

impl<W: Word> Lanes<W> {
    const LIMBS: usize = W::BITS as usize / 64;

    #[inline(always)]
    fn from_fn(limb: impl Fn(usize, usize) -> u64) -> Self {
        let mut limbs = [[0; LANES]; Wide::BITS as usize / 64];
        for (i, lanes) in limbs[..Self::LIMBS].iter_mut().enumerate() {
            // This is unrolled by hand, because the web page's build optimizes for size and does
            // not unroll loops.
            *lanes = [limb(i, 0), limb(i, 1), limb(i, 2), limb(i, 3)];
        }
        Lanes(limbs, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn new(sets: &[W; LANES]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i, lane| (sets[lane] >> (64 * i as u32)).low(),
        )
    }

    #[inline(always)]
    pub(crate) fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i, lane| operation(self.0[i][lane], other.0[i][lane]),
        )
    }

    /// Shifts every set toward the higher bit indices. `by` must be from 1 to 63.
    #[inline(always)]
    pub(crate) fn up(self, by: u32) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i, lane| {
                self.0[i][lane] << by
                    | if i > 0 { self.0[i - 1][lane] >> ((64 - by) & 63) } else { 0 }
            },
        )
    }

    /// Shifts every set toward the lower bit indices. `by` must be from 1 to 63.
    #[inline(always)]
    pub(crate) fn down(self, by: u32) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i, lane| {
                self.0[i][lane] >> by
                    | if i + 1 < Self::LIMBS { self.0[i + 1][lane] << ((64 - by) & 63) } else { 0 }
            },
        )
    }

    #[inline(always)]
    pub(crate) fn is_same(self, other: Self) -> bool {
        let differences = self.zip(other, |a, b| a ^ b).0;
        differences[..Self::LIMBS].as_flattened().iter().fold(0, |all, limb| all | limb) == 0
    }

    /// Applies `Frame::around` to every set.
    #[inline(always)]
    pub(crate) fn around(self, frame: Frame) -> Self {
        let row = self | self.up(1) | self.down(1);
        row | row.up(frame.stride()) | row.down(frame.stride())
    }

    /// For each lane, the squares of `within` that steps across edges reach from this set.
    #[inline(always)]
    pub(crate) fn flood_by_edges(mut self, within: Self, frame: Frame) -> Self {
        loop {
            let before = self;
            // Several steps are taken between tests, because a test costs more than a step.
            for _ in 0..4 {
                let vertical = self.up(frame.stride()) | self.down(frame.stride());
                self = (self | self.up(1) | self.down(1) | vertical) & within;
            }
            if self.is_same(before) {
                return self;
            }
        }
    }

    /// For each lane, adds `weight` times the number of squares in the set to that lane's sum.
    #[inline(always)]
    pub(crate) fn add_counts(self, weight: i64, sums: &mut [i64; LANES]) {
        for lanes in &self.0[..Self::LIMBS] {
            let [a, b, c, d] = *sums;
            let count = |lane: usize| weight * i64::from(lanes[lane].count_ones());
            *sums = [a + count(0), b + count(1), c + count(2), d + count(3)];
        }
    }
}

impl<W: Word> std::ops::BitOr for Lanes<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<W: Word> std::ops::BitAnd for Lanes<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}
