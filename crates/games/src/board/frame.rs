//! Steps, lines and flood fill on a bitboard.

use super::{Square, Word};

/// The mapping from squares to bits: row by row, with one spare bit after each row. The spare bits
/// are never in a set, so a step off the side of the board lands on no square and needs no mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame {
    stride: u8,
}

impl Frame {
    /// The frame of a board with this many columns.
    pub const fn with_columns(columns: u32) -> Frame {
        Frame { stride: columns as u8 + 1 }
    }

    /// The number of bits in each row, including the spare bit.
    ///
    /// A stride is at most 61. The mask tells the compiler that it is below 64, which halves the
    /// work of shifting a 128-bit word.
    #[inline(always)]
    pub fn stride(self) -> u32 {
        u32::from(self.stride) & 63
    }

    pub(crate) fn index(self, square: Square) -> u32 {
        square.row as u32 * self.stride() + square.column as u32
    }

    pub(crate) fn square(self, index: u32) -> Square {
        Square { row: (index / self.stride()) as usize, column: (index % self.stride()) as usize }
    }

    /// The four lines along which a queen moves, each as the difference between the bit indices of
    /// adjacent squares.
    #[inline(always)]
    pub fn axes(self) -> [u32; 4] {
        [1, (self.stride() - 1) & 63, self.stride(), (self.stride() + 1) & 63]
    }

    /// The set, plus every square that is one king's step from it. No diagonal neighbour is lost
    /// when the first shifts push a bit off the word, because that bit would have been a spare one.
    #[inline(always)]
    pub fn around<W: Word>(self, set: W) -> W {
        let row = set | set << 1 | set >> 1;
        row | row << self.stride() | row >> self.stride()
    }

    /// The set, plus every square that shares an edge with it.
    #[inline(always)]
    pub(crate) fn with_neighbours<W: Word>(self, set: W) -> W {
        set | set << 1 | set >> 1 | set << self.stride() | set >> self.stride()
    }

    /// The squares of `open` that a queen on any square of `from` reaches in one move.
    #[inline(always)]
    pub fn queen_moves<W: Word>(self, from: W, open: W) -> W {
        from.rays(self.axes(), open)
    }
}

/// Flood fill: all the squares of `within` that repeated use of `step` reaches from `seed`. `seed`
/// must be a subset of `within`.
#[inline(always)]
pub fn flood<W: Word>(mut seed: W, within: W, step: impl Fn(W) -> W) -> W {
    loop {
        let grown = step(seed) & within;
        if grown == seed || grown == within {
            return grown;
        }
        seed = grown;
    }
}

/// The connected components of `set` that contain a member of `seeds`.
#[inline(always)]
pub(crate) fn components<W: Word>(
    mut set: W,
    seeds: W,
    step: impl Fn(W) -> W,
) -> impl Iterator<Item = W> {
    std::iter::from_fn(move || {
        let part = flood((set & seeds).members().next()?, set, &step);
        set = set ^ part;
        Some(part)
    })
}
