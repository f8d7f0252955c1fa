//! Sets of squares, in one machine word or several.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of squares, stored as the bits of an integer.
pub trait Word:
    Copy
    + Debug
    + Hash
    + Ord
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The number of bits.
    const BITS: u32;
    /// The empty set.
    const EMPTY: Self;

    /// The set whose lowest 64 bits are `bits`. A narrower type drops the bits that do not fit.
    fn from_low(bits: u64) -> Self;
    /// The lowest 64 bits.
    fn low(self) -> u64;
    /// The number of members.
    fn count(self) -> u32;
    /// The lowest index in the set, which must not be empty.
    fn first(self) -> u32;
    /// The highest index in the set, which must not be empty.
    fn last(self) -> u32;
    /// The set without its lowest member.
    fn without_first(self) -> Self;
    /// The set with the order of all its bits reversed.
    fn reversed(self) -> Self;

    /// The set that contains only `index`.
    #[inline(always)]
    fn bit(index: u32) -> Self {
        Self::from_low(1) << index
    }

    /// Whether the set has no members.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the two sets have a member in common.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The index of each member, from lowest to highest.
    #[inline(always)]
    fn indices(self) -> Indices<Self> {
        Indices(self)
    }

    /// Each member as a set of its own, from lowest to highest.
    #[inline(always)]
    fn members(self) -> Members<Self> {
        Members(self)
    }

    /// The squares reached by sliding from this set along one of the `axes`, in either direction,
    /// through squares of `open` only. Each axis is a difference of bit indices, from 1 to 63.
    #[inline(always)]
    fn rays(self, axes: [u32; 4], open: Self) -> Self {
        let mut up = [self; 4];
        let mut down = [self; 4];
        let mut reached = Self::EMPTY;
        loop {
            let mut front = Self::EMPTY;
            for i in 0..4 {
                up[i] = up[i] << axes[i] & open;
                down[i] = down[i] >> axes[i] & open;
                front = front | up[i] | down[i];
            }
            if front.is_empty() {
                return reached;
            }
            reached = reached | front;
        }
    }

    /// The same set in another integer type, which must be wide enough.
    #[inline]
    fn resized<V: Word>(self) -> V {
        (0..Self::BITS.min(V::BITS))
            .step_by(64)
            .fold(V::EMPTY, |word, at| word | V::from_low((self >> at).low()) << at)
    }
}

/// The iterator that [`Word::indices`] returns.
pub struct Indices<W>(W);

impl<W: Word> Iterator for Indices<W> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.0.is_empty() {
            return None;
        }
        let index = self.0.first();
        self.0 = self.0.without_first();
        Some(index)
    }
}

/// The iterator that [`Word::members`] returns.
pub struct Members<W>(W);

impl<W: Word> Iterator for Members<W> {
    type Item = W;

    #[inline(always)]
    fn next(&mut self) -> Option<W> {
        if self.0.is_empty() {
            return None;
        }
        let all = self.0;
        self.0 = all.without_first();
        Some(all ^ self.0)
    }
}

macro_rules! primitive_word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const EMPTY: $word = 0;

            #[inline(always)]
            fn from_low(bits: u64) -> $word {
                bits as $word
            }

            #[inline(always)]
            fn low(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn last(self) -> u32 {
                self.ilog2()
            }

            #[inline(always)]
            fn without_first(self) -> $word {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn reversed(self) -> $word {
                self.reverse_bits()
            }
        }
    };
}

primitive_word!(u32);
primitive_word!(u64);
primitive_word!(u128);

/// A 448-bit set, which holds the largest boards of the built-in games.
pub type Wide = Limbs<7>;

/// A set in several 64-bit limbs, with the least significant first. Its shifts are not
/// inlined, because a copy in every generic search would multiply the compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Limbs<const LIMBS: usize>([u64; LIMBS]);

impl<const LIMBS: usize> Limbs<LIMBS> {
    #[inline(always)]
    fn limb(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// Shifts by 1 to 63 bits. This is faster than a general shift, because the compiler knows
    /// which limbs each result limb comes from.
    #[inline(always)]
    fn stepped<const UP: bool>(self, by: u32) -> Self {
        Limbs(std::array::from_fn(|i| match UP {
            true => self.0[i] << by | self.limb(i.wrapping_sub(1)) >> (64 - by),
            false => self.0[i] >> by | self.limb(i + 1) << (64 - by),
        }))
    }

    #[inline(always)]
    fn ray<const UP: bool>(mut self, axis: u32, open: Self) -> Self {
        let mut reached = Self::EMPTY;
        loop {
            self = self.stepped::<UP>(axis) & open;
            if self.is_empty() {
                return reached;
            }
            reached = reached | self;
        }
    }
}

impl<const LIMBS: usize> Word for Limbs<LIMBS> {
    const BITS: u32 = 64 * LIMBS as u32;
    const EMPTY: Self = Limbs([0; LIMBS]);

    fn from_low(bits: u64) -> Self {
        Limbs(std::array::from_fn(|i| if i == 0 { bits } else { 0 }))
    }

    fn low(self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, limb| all | limb) == 0
    }

    /// Handles one direction at a time, because the registers cannot hold more.
    #[inline(never)]
    fn rays(self, axes: [u32; 4], open: Self) -> Self {
        axes.into_iter().fold(Self::EMPTY, |reached, axis| {
            reached | self.ray::<true>(axis, open) | self.ray::<false>(axis, open)
        })
    }

    fn count(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }

    fn first(self) -> u32 {
        let limb = self.0.iter().position(|&limb| limb != 0).unwrap_or(LIMBS - 1);
        64 * limb as u32 + self.0[limb].trailing_zeros()
    }

    fn last(self) -> u32 {
        Self::BITS - 1 - self.reversed().first()
    }

    fn without_first(mut self) -> Self {
        if let Some(limb) = self.0.iter_mut().find(|limb| **limb != 0) {
            *limb = limb.without_first();
        }
        self
    }

    fn reversed(self) -> Self {
        Limbs(std::array::from_fn(|i| self.0[LIMBS - 1 - i].reverse_bits()))
    }
}

macro_rules! limb_by_limb {
    ($name:ident, $method:ident) => {
        impl<const LIMBS: usize> $name for Limbs<LIMBS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Limbs(std::array::from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    };
}

limb_by_limb!(BitAnd, bitand);
limb_by_limb!(BitOr, bitor);
limb_by_limb!(BitXor, bitxor);

impl<const LIMBS: usize> Not for Limbs<LIMBS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Limbs(self.0.map(Not::not))
    }
}

impl<const LIMBS: usize> Shl<u32> for Limbs<LIMBS> {
    type Output = Self;

    #[inline(never)]
    fn shl(self, by: u32) -> Self {
        if (1..64).contains(&by) {
            return self.stepped::<true>(by);
        }
        let limbs = (by / 64) as usize;
        let bits = by % 64;
        Limbs(std::array::from_fn(|i| {
            let from = i.wrapping_sub(limbs);
            self.limb(from) << bits | self.limb(from.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }
}

impl<const LIMBS: usize> Shr<u32> for Limbs<LIMBS> {
    type Output = Self;

    #[inline(never)]
    fn shr(self, by: u32) -> Self {
        if (1..64).contains(&by) {
            return self.stepped::<false>(by);
        }
        let limbs = (by / 64) as usize;
        let bits = by % 64;
        Limbs(std::array::from_fn(|i| {
            self.limb(i + limbs) >> bits | self.limb(i + limbs + 1) << 1 << (63 - bits)
        }))
    }
}
