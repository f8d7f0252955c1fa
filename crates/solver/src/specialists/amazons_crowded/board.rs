//! A board as the player to move sees it, and tables that generate its moves quickly.

use upstar_games::amazons::Amazons;
use upstar_games::board::{Frame, Planes, Word};
use upstar_values::short::Player::{self, Left, Right};

/// An Amazons board plus an integer, seen by the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) empty: u64,
    /// The amazons of the player to move.
    pub(super) own: u64,
    /// The amazons of the opponent.
    pub(super) other: u64,
    /// The spare moves of the player to move. If it is negative, the opponent has them.
    pub(super) spare: i32,
    pub(super) frame: Frame,
}

impl Board {
    /// The board on which `mover` is to move, and has `spare` spare moves.
    pub fn new(board: &Amazons<u64>, mover: Player, spare: i32) -> Board {
        Board {
            empty: board.empty(),
            own: board.amazons(mover),
            other: board.amazons(!mover),
            spare,
            frame: board.0.frame,
        }
    }

    /// The board on which Left is the player to move.
    #[inline(always)]
    pub(super) fn amazons(&self) -> Amazons<u64> {
        Amazons(Planes { sets: [self.empty, self.own, self.other], frame: self.frame })
    }

    /// The number of empty squares.
    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.empty.count()
    }

    /// Whether the board can be held in 32 bits, which doubles the speed of vector instructions.
    #[inline(always)]
    pub(super) fn is_narrow(&self) -> bool {
        self.empty | self.own | self.other < 1 << 31 && self.frame.stride() < 31
    }

    /// The board after a move, seen by the opponent.
    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Board {
        let [from, to, arrow] = mv.squares::<u64>();
        Board {
            empty: self.empty ^ from ^ to ^ arrow,
            own: self.other,
            other: self.own ^ from ^ to,
            spare: -self.spare,
            frame: self.frame,
        }
    }

    /// The move that leads to `option`.
    pub(super) fn move_to(&self, option: &Board) -> Move {
        let from = self.own & !option.other;
        let to = option.other & !self.own;
        Move::new([from, to, self.empty ^ option.empty ^ from ^ to].map(u64::first))
    }

    /// The board after the player has used a spare move, if the player has one.
    #[inline(always)]
    pub(super) fn after_spare_move(&self) -> Option<Board> {
        let passed = Board { own: self.other, other: self.own, spare: 1 - self.spare, ..*self };
        (self.spare > 0).then_some(passed)
    }

    /// Whether counting moves proves that the player to move wins.
    #[inline(always)]
    pub(super) fn is_surely_won(&self) -> bool {
        self.amazons().counts_prove_win(Left, -self.spare, Left)
    }

    /// Whether counting moves proves that the player to move loses.
    #[inline(always)]
    pub(super) fn is_surely_lost(&self) -> bool {
        self.amazons().counts_prove_win(Right, self.spare, Left)
    }
}

/// A move. The low 18 bits hold the indices of its three squares. The other bits hold a score, so
/// that a better move compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move(u32);

impl Move {
    const SQUARE_BITS: u32 = 18;
    const MAX_SCORE: i32 = (1 << (32 - Move::SQUARE_BITS)) - 2;
    /// This is greater than every scored move.
    pub(super) const MAX: Move = Move(u32::MAX);

    #[inline(always)]
    fn new([from, to, arrow]: [u32; 3]) -> Move {
        Move(from << 12 | to << 6 | arrow)
    }

    /// The indices of the amazon's old square, its new square and the arrow.
    #[inline(always)]
    fn indices(self) -> [u32; 3] {
        [self.0 >> 12 & 63, self.0 >> 6 & 63, self.0 & 63]
    }

    #[inline(always)]
    pub(super) fn squares<W: Word>(self) -> [W; 3] {
        let [from, to, arrow] = self.indices();
        [W::bit(from % W::BITS), W::bit(to % W::BITS), W::bit(arrow % W::BITS)]
    }

    #[inline(always)]
    pub(super) fn with_score(self, score: i32) -> Move {
        let score = score.clamp(0, Move::MAX_SCORE) as u32;
        Move(score << Move::SQUARE_BITS | self.0 & ((1 << Move::SQUARE_BITS) - 1))
    }

    #[inline(always)]
    pub(super) fn score(self) -> i32 {
        (self.0 >> Move::SQUARE_BITS) as i32
    }
}

/// The best of the moves that are worse than `previous`. Most searches need only the best few
/// moves, and finding them in this way is faster than sorting.
#[inline(always)]
pub(super) fn next_best(moves: &[Move], previous: Move) -> Move {
    Move(moves.iter().fold(0, |best, mv| best.max(if mv.0 < previous.0 { mv.0 } else { 0 })))
}

/// The lines along which a queen moves, for boards of one width.
pub(super) struct Lines {
    pub(super) frame: Frame,
    /// For each square and axis, the squares with higher indices on that line.
    above: [[u64; 4]; 64],
    /// For each square and axis, the squares with lower indices on that line.
    below: [[u64; 4]; 64],
    /// The squares that a queen crosses from one square to another, including the last. It is the
    /// full set if the two squares are not on a line.
    paths: [[u64; 64]; 64],
}

impl Lines {
    pub(super) fn new(frame: Frame) -> Box<Lines> {
        let stride = frame.stride() as i32;
        let mut lines = Box::new(Lines {
            frame,
            above: [[0; 4]; 64],
            below: [[0; 4]; 64],
            paths: [[u64::MAX; 64]; 64],
        });
        let is_square = |index: &i32| (0..64).contains(index) && index % stride != stride - 1;
        for from in 0..64 {
            for (axis, step) in [1, stride - 1, stride, stride + 1].into_iter().enumerate() {
                for (step, ray) in [(step, &mut lines.above), (-step, &mut lines.below)] {
                    let ray = &mut ray[from][axis];
                    for to in (1..).map(|count| from as i32 + count * step).take_while(is_square) {
                        *ray |= 1 << to;
                        lines.paths[from][to as usize] = *ray;
                    }
                }
            }
        }
        lines
    }

    /// The squares of `open` that a queen reaches from the square with index `from`.
    #[inline(always)]
    fn reach(&self, from: u32, open: u64) -> u64 {
        let above = &self.above[from as usize % 64];
        let below = &self.below[from as usize % 64];
        let mut reached = 0;
        for axis in 0..4 {
            // Subtracting the nearest obstacle below from the obstacles above changes exactly the
            // bits from the one to the nearest of the others.
            let upper = above[axis] & !open;
            let lower = 1 << (below[axis] & !open | 1).ilog2();
            reached |= (above[axis] | below[axis]) & (upper ^ upper.wrapping_sub(lower));
        }
        reached & open
    }

    #[inline(always)]
    pub(super) fn is_legal(&self, board: &Board, mv: Move) -> bool {
        let [from, to, arrow] = mv.indices().map(|index| index as usize);
        let needed = self.paths[from][to] | self.paths[to][arrow];
        board.own >> from & 1 == 1 && needed & !(board.empty | 1 << from) == 0
    }

    /// Appends all the moves on the board to `moves`.
    #[inline(always)]
    pub(super) fn list_moves(&self, board: &Board, moves: &mut Vec<Move>) {
        for from in (board.own & self.frame.around(board.empty)).indices() {
            for to in self.reach(from, board.empty).indices() {
                for arrow in self.reach(to, board.empty | 1 << from).indices() {
                    moves.push(Move::new([from, to, arrow]));
                }
            }
        }
    }
}
