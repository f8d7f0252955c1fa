//! What the win search asks of the types that it is compiled for, beyond their rules.

use std::hash::Hash;

use super::{Erased, Representation, Ruleset};
use crate::board::{Planes, Word};
use crate::error::Error;
use crate::value::Player;

/// Moves that lately won at one depth, the latest first, each as its ruleset numbers it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Killers(pub(crate) [u32; 4]);

impl Killers {
    #[inline(always)]
    pub(crate) fn promote(&mut self, code: u32) {
        let mut carried = code;
        for killer in &mut self.0 {
            carried = std::mem::replace(killer, carried);
            if carried == code {
                break;
            }
        }
    }
}

/// A position as a table holds it. It is the whole position, so a hit is never a collision.
pub(crate) trait TableKey: Clone + Eq + Hash + Send + 'static {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl TableKey for Erased {
    fn heap_bytes(&self) -> usize {
        Ruleset::heap_bytes(self)
    }
}

/// A board with no padding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(2))]
pub(crate) struct Packed<W: Copy, const N: usize> {
    pub(crate) sets: [W; N],
    /// The stride, and above it the ruleset, where several share a table.
    pub(crate) tag: u16,
}

impl<W: Word, const N: usize> TableKey for Packed<W, N> {}

impl<W: Word> Packed<W, 2> {
    /// A square is in one of three planes or in none, which takes two bits.
    #[inline(always)]
    pub(crate) fn of(board: &Planes<W, 3>, ruleset: u16) -> Self {
        let [empty, left, right] = board.sets;
        Packed {
            sets: [empty | left, empty | right],
            tag: ruleset << 6 | board.frame.stride() as u16,
        }
    }
}

pub(crate) trait Tactics: Ruleset {
    type Key: TableKey;

    /// Whether it numbers its moves. The search then leaves a board as it stands, and turns only
    /// the key, so that a move means the same from one position to the next.
    const HAS_KILLERS: bool = false;
    /// Whether its first move is so seldom the one with the shortest proof that the solver should
    /// give each a little time first.
    const WIDENS: bool = true;
    /// Whether moves in the value beside a position are tried before those on the board. They lead
    /// to questions that many others share, which pays where bounds answer those quickly.
    const TRIES_REST_FIRST: bool = true;

    /// Whether its bounds see more in a whole board than the values of small parts would add. The
    /// solver then takes off only what is settled, and asks the bounds once, after that.
    const IS_BEST_WHOLE: bool = false;
    /// Where this is false, no search for nim-values is compiled.
    const MAY_BE_IMPARTIAL: bool = false;

    fn key(&self) -> Self::Key;

    /// The position that is searched for this one's nim-value, and what the answer is kept under.
    #[inline]
    fn with_nim_key(&self) -> (Self, Self::Key) {
        let (normal, _) = self.normal_form();
        let key = normal.key();
        (normal, key)
    }

    /// The same game in a type that is cheaper to search, if there is one.
    fn narrowed(&self) -> Option<Representation> {
        None
    }

    /// The error, if this only stands in for what a failed rule was to give.
    fn fault(&self) -> Option<Error> {
        None
    }

    /// The number of the move that leads to `option`.
    fn code(&self, _option: &Self, _mover: Player) -> u32 {
        0
    }

    /// Whether `mover` is sure of a win, now or after one of `killers`. See `Ruleset::is_sure`.
    fn is_sure_to_move(&self, mover: Player, handicap: i32, _killers: &mut Killers) -> bool {
        self.is_sure(mover, handicap, mover)
    }

    /// As `any_option`, but it may leave out options that are dominated, and those after which one
    /// of `replies` makes the opponent sure of a win with `handicap`.
    #[inline]
    fn any_hopeful_option(
        &self,
        mover: Player,
        _handicap: i32,
        _replies: Killers,
        test: impl FnMut(Self) -> bool,
    ) -> bool {
        self.any_option(mover, test)
    }
}

impl Tactics for Erased {
    type Key = Erased;

    const MAY_BE_IMPARTIAL: bool = true;

    fn key(&self) -> Erased {
        self.clone()
    }

    fn narrowed(&self) -> Option<Representation> {
        Erased::narrowed(self)
    }

    fn fault(&self) -> Option<Error> {
        Erased::fault(self)
    }
}
