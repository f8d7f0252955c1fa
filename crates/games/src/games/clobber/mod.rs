//! Clobber: a piece moves onto an adjacent opposing piece, and removes it.

use multiversion::multiversion;
use smallvec::SmallVec;
use upstar_values::short::Player::{self, Left, Right};

use crate::board::{Negation, Symmetries, Word, components, flood};
use crate::on_grid::{Board, checkerboard};
use crate::{Contact, Description, Example, GridFamily, Ruleset, collect_options};

pub(super) const DESCRIPTION: Description = Description::of_grid(
    "clobber",
    "A piece moves onto an adjacent opposing piece, and removes it",
    Example { position: "xxo", value: "^" },
    GridFamily {
        symmetries: Symmetries::SQUARE.negated_by(Negation::Colours),
        start: Some(checkerboard),
        contact: Contact::Pieces,
        ..GridFamily::PLAIN
    },
);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Clobber<W>(pub(crate) Board<W>);

/// Lists the moves, starting with those most likely to have a short proof. Each entry holds a score
/// in its high 32 bits, and the from and to squares in its low bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn rank<W: Word>(board: &Board<W>, player: Player, moves: &mut SmallVec<[u64; 64]>) {
    let frame = board.frame;
    let count = |set: W| set.count() as i32;
    for from in board.pieces(player).members() {
        for to in (frame.with_neighbours(from) & board.pieces(!player)).members() {
            let own = board.pieces(player) ^ from ^ to;
            let other = board.pieces(!player) ^ to;
            let pairs = |a: W, b: W| count(a & b >> 1) + count(a & b >> frame.stride());
            let live = flood(own & frame.with_neighbours(other), own | other, |set| {
                frame.with_neighbours(set)
            });
            let own = own & live;
            let other = other & live;
            let largest = components(live, live, |set| frame.with_neighbours(set)).map(count).max();
            // A good move leaves few moves and few pieces, in small groups, with the opponent's
            // pieces scattered. The weights were fitted to the sizes of proofs on checkerboards of
            // up to 22 squares.
            let mixed = pairs(own, other) + pairs(other, own);
            let in_touch =
                count(own & frame.with_neighbours(other) | other & frame.with_neighbours(own));
            let score = 3 * mixed
                + in_touch
                + count(live)
                + count(own)
                + 2 * largest.unwrap_or(0)
                + 6 * pairs(other, other)
                - 2 * pairs(own, own);
            moves.push(
                ((score + (1 << 16)) as u64) << 32 | u64::from(from.first() << 16 | to.first()),
            );
        }
    }
    moves.sort_unstable();
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn normal_image<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
    board.normal_image()
}

impl<W: Word> Clobber<W> {
    #[inline(always)]
    fn after(&self, player: Player, from: W, to: W) -> Self {
        let own = self.0.pieces(player);
        let other = self.0.pieces(!player);
        Self(self.0.with(self.0.empty() | from, player, own ^ from ^ to, other ^ to))
    }
}

impl<W: Word> Ruleset for Clobber<W> {
    fn options(&self, player: Player) -> Vec<Self> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, mut test: impl FnMut(Self) -> bool) -> bool {
        let targets = |from: W| self.0.frame.with_neighbours(from) & self.0.pieces(!player);
        let mut pieces = self.0.pieces(player).members();
        pieces.any(|from| targets(from).members().any(|to| test(self.after(player, from, to))))
    }

    fn any_ranked_option(&self, player: Player, mut test: impl FnMut(Self) -> bool) -> bool {
        let mut moves = SmallVec::new();
        rank(&self.0, player, &mut moves);
        let square = |bits: u64| W::bit((bits as u16).into());
        moves.iter().any(|&mv| test(self.after(player, square(mv >> 16), square(mv))))
    }

    /// No piece ever moves to an empty square, so only connected groups with both colours matter.
    fn split(&self, mut visit: impl FnMut(Self)) {
        let board = &self.0;
        let left = board.pieces(Left);
        let right = board.pieces(Right);
        let frame = board.frame;
        let groups = components(left | right, frame.with_neighbours(left) & right, |set| {
            frame.with_neighbours(set)
        });
        groups.for_each(|group| visit(Self(board.within(group))));
    }

    fn normal_form(&self) -> (Self, bool) {
        let (least, negated) = normal_image(&self.0);
        (Self(least), negated)
    }

    /// Whenever one player can move, so can the other. The game is therefore infinitesimal, and a
    /// player with a spare move wins.
    fn is_sure(&self, _: Player, handicap: i32, _: Player) -> bool {
        handicap < 0
    }

    fn size(&self) -> Option<u32> {
        let board = &self.0;
        Some((board.pieces(Left) | board.pieces(Right)).count().saturating_sub(1))
    }
}
