//! Cram: Domineering in which both players may place dominoes vertically or horizontally.

use multiversion::multiversion;
use smallvec::SmallVec;
use upstar_values::short::{Player, Value};

use super::domineering::Domineering;
use crate::board::{Frame, LANES, Lanes, Planes, Spelling, Symmetries, Word};
use crate::on_grid::Board;
use crate::{Description, Example, GridFamily, Pieces, Ruleset, collect_options};

pub(super) const DESCRIPTION: Description = Description::of_grid(
    "cram",
    "Both players place dominoes, vertically or horizontally",
    Example { position: "...|...", value: "*" },
    GridFamily {
        spellings: Spelling::NO_PIECES,
        symmetries: Symmetries::SQUARE,
        pieces: Pieces::Each(0),
        start: Some(Ok),
        ..GridFamily::PLAIN
    },
);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cram<W>(pub(crate) Board<W>);

/// The empty squares with at least two empty neighbours.
#[inline(always)]
fn inner<W: Word>(empty: W, frame: Frame) -> W {
    let [a, b, c, d] = [empty << 1, empty >> 1, empty << frame.stride(), empty >> frame.stride()];
    empty & (a & b | c & d | (a | b) & (c | d))
}

/// Estimates how hard it is to solve each of several sets of empty squares. Long straight lines
/// make a set hard, and compact blocks make it easier. The weights were fitted to the sizes of the
/// searches of 4×7, 5×6 and 3×8 without a corner.
#[inline(always)]
fn difficulties<W: Word>(empty: Lanes<W>, frame: Frame) -> [i64; LANES] {
    let [a, b] = [empty.up(1) & empty, empty.down(1) & empty];
    let [c, d] = [empty.up(frame.stride()) & empty, empty.down(frame.stride()) & empty];
    let across = a & b;
    let upright = c & d;
    let mut sums = [0; LANES];
    empty.add_counts(2, &mut sums);
    for line in [a, c, across, upright] {
        line.add_counts(3, &mut sums);
    }
    (across | upright | (a | b) & (c | d)).add_counts(3, &mut sums);
    (across & (c | d) | upright & (a | b)).add_counts(-1, &mut sums);
    (across & upright).add_counts(2, &mut sums);
    (a & a.up(frame.stride())).add_counts(-1, &mut sums);
    sums
}

/// Lists the moves, starting with those whose hardest remaining part looks easiest. Each entry
/// holds a score in its high 32 bits, and the domino's two squares in its low bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn rank<W: Word>(board: &Board<W>, moves: &mut SmallVec<[u64; 64]>) {
    let frame = board.frame;
    let all = board.empty();
    for step in [frame.stride(), 1] {
        for first in (all & all >> step).indices() {
            moves.push(u64::from(first << 16 | (first + step)));
        }
    }
    for moves in moves.chunks_mut(LANES) {
        let mut options = [W::EMPTY; LANES];
        let mut seeds = [W::EMPTY; LANES];
        for (lane, &mv) in moves.iter().enumerate() {
            let empty = all ^ squares::<W>(mv);
            let [across, upright] = [1, frame.stride()].map(|step| empty & empty >> step);
            let starts = across | upright;
            options[lane] = starts | across << 1 | upright << frame.stride();
            seeds[lane] = starts ^ starts.without_first();
        }
        // All the parts after the first are treated as one.
        let options = Lanes::new(&options);
        let first = Lanes::new(&seeds).flood_by_edges(options, frame);
        let others = difficulties(options.zip(first, |all, first| all ^ first), frame);
        for ((mv, first), others) in moves.iter_mut().zip(difficulties(first, frame)).zip(others) {
            *mv |= (first.max(others) as u64) << 32;
        }
    }
    moves.sort_unstable();
}

/// The two squares of a move that `rank` has listed.
#[inline(always)]
fn squares<W: Word>(mv: u64) -> W {
    W::bit(((mv >> 16) as u16).into()) | W::bit((mv as u16).into())
}

/// A square with only one neighbour can only be covered together with that neighbour. So it does
/// not matter on which side such squares lie, or how many the neighbour has. The key removes them
/// and marks the neighbour instead.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn nim_key<W: Word>(empty: W, frame: Frame) -> Board<W> {
    let inner = inner(empty, frame);
    let ends = empty & !inner & frame.with_neighbours(inner);
    let marked = inner & frame.with_neighbours(ends);
    let marks = Planes { sets: [empty ^ ends, marked], frame };
    let (Planes { sets: [live, marked], frame }, ..) = marks.cropped().smallest_image(|_| ());
    Planes { sets: [live ^ marked, marked, W::EMPTY], frame }
}

/// Whether the second player wins by mirroring. If a 180° rotation leaves the board unchanged, the
/// second player can answer each domino with its rotated image. This fails only if some domino
/// overlaps its own image, which happens at the centre of the board.
fn second_player_can_mirror<W: Word>(board: &Board<W>) -> bool {
    let empty = board.empty();
    if empty.is_empty() || empty.count() % 2 == 1 {
        return empty.is_empty();
    }
    // A 180° rotation reverses the order of the bits, and maps dominoes to dominoes.
    let twice_centre = empty.first() + empty.last();
    let is_central = |step: u32| {
        let start = twice_centre.checked_sub(step).filter(|twice| twice % 2 == 0);
        start.is_some_and(|twice| empty.meets(W::bit(twice / 2)))
    };
    empty.reversed() >> (W::BITS - 1 - empty.last()) == empty >> empty.first()
        && !is_central(1)
        && !is_central(board.frame.stride())
}

impl<W: Word> Ruleset for Cram<W> {
    fn options(&self, player: Player) -> Vec<Self> {
        collect_options(self, player)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn any_option(&self, _: Player, mut test: impl FnMut(Self) -> bool) -> bool {
        let board = Domineering(self.0);
        Player::BOTH
            .into_iter()
            .any(|player| board.any_option(player, |option| test(Self(option.0))))
    }

    fn any_ranked_option(&self, _: Player, mut test: impl FnMut(Self) -> bool) -> bool {
        let board = &self.0;
        let mut moves = SmallVec::new();
        rank(board, &mut moves);
        moves.iter().any(|&mv| test(Self(board.within(!squares::<W>(mv)))))
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        Domineering(self.0).split(|part| visit(Self(part.0)));
    }

    fn normal_form(&self) -> (Self, bool) {
        (Self(Domineering(self.0).normal_form().0.0), false)
    }

    fn nim_key(&self) -> Self {
        Self(nim_key(self.0.empty(), self.0.frame))
    }

    fn shortcut(&self) -> Option<Value> {
        second_player_can_mirror(&self.0).then(Value::default)
    }

    fn size(&self) -> Option<u32> {
        Domineering(self.0).size()
    }
}
