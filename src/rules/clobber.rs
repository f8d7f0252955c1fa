//! Clobber: a piece moves onto an opposing piece beside it, and removes it.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::grid_rules::{Board, checkerboard};
use super::{Description, GridRules, Symmetries};
use crate::board::{Spelling, Word, components, flood};
use crate::value::Player::{self, Left, Right};

pub(super) const DESCRIPTION: Description = Description::of_grid::<Clobber>(
    "A piece moves onto an opposing piece beside it, and removes it",
    Some(checkerboard),
);

struct Clobber;

/// Lists each move as a score above its two squares, the likeliest to have a short proof first.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn rank<W: Word>(board: &Board<W>, player: Player, moves: &mut SmallVec<[u64; 64]>) {
    let (frame, count) = (board.frame, |set: W| set.count() as i32);
    for from in board.pieces(player).members() {
        for to in (frame.beside(from) & board.pieces(!player)).members() {
            let (own, other) = (board.pieces(player) ^ from ^ to, board.pieces(!player) ^ to);
            let pairs = |a: W, b: W| count(a & b >> 1) + count(a & b >> frame.stride());
            let live = flood(own & frame.beside(other), own | other, |set| frame.beside(set));
            let (own, other) = (own & live, other & live);
            let largest = components(live, live, |set| frame.beside(set)).map(count).max();
            // Few moves and pieces should be left, in small groups, and the opponent's scattered. The
            // weights are fitted to the sizes of proofs on checkerboards of up to 22 squares.
            let (mixed, in_touch) = (
                pairs(own, other) + pairs(other, own),
                count(own & frame.beside(other) | other & frame.beside(own)),
            );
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

impl GridRules for Clobber {
    const NAME: &str = "clobber";
    const RULES: &Self = &Clobber;
    const SPELLINGS: &[&Spelling] = &[&Spelling::LETTERS, &Spelling::COLOURS];
    const SYMMETRIES: Symmetries = Symmetries::Square;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        let (own, other) = (board.pieces(player), board.pieces(!player));
        let mut moves = SmallVec::new();
        rank(board, player, &mut moves);
        moves.iter().any(|&mv| {
            let [from, to] = [mv >> 16, mv].map(|bits| W::bit((bits as u16).into()));
            test(board.with(board.empty() | from, player, own ^ from ^ to, other ^ to))
        })
    }

    /// No piece ever lands on an empty square, so only groups of both colours matter.
    fn split<W: Word>(board: &Board<W>, mut visit: impl FnMut(Board<W>)) {
        let (left, right, frame) = (board.pieces(Left), board.pieces(Right), board.frame);
        let groups = components(left | right, frame.beside(left) & right, |set| frame.beside(set));
        groups.for_each(|group| visit(board.within(group)));
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        board.least_image()
    }

    /// Whoever can move, the opponent can too. So the game is infinitesimal, and a spare move wins.
    fn is_sure<W: Word>(_: &Board<W>, _: Player, handicap: i32, _: Player) -> bool {
        handicap < 0
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        Some((board.pieces(Left) | board.pieces(Right)).count().saturating_sub(1))
    }
}
