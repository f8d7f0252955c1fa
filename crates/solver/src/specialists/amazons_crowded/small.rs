//! The depth-first search for boards with few empty squares, where nearly all the steps are taken.

use multiversion::multiversion;
use upstar_games::board::Frame;
use upstar_values::budget::Meter;
use upstar_values::error::Limit;

use super::board::{Board, Lines, Move, next_best};
use super::model::{Model, features, log_costs};
use super::ranking::{BATCH, score_moves};
use super::table::Table;

/// With fewer empty squares than this, a search is faster than a look at the table.
const MIN_STORED_SIZE: u32 = 5;
/// From this size on, the search first checks whether the table has a winning move.
const MIN_PROBED_SIZE: u32 = 8;
/// From this size on, the network orders the moves that have the best quick scores.
const MIN_MODELLED_SIZE: u32 = 9;
/// The network orders twice as many moves from this size on.
const MIN_WIDE_SIZE: u32 = 11;

/// The state that one thread keeps for crowded boards.
pub struct Prover {
    lines: Box<Lines>,
    model: Box<Model>,
    table: Table,
    /// For each number of empty squares, the moves that most recently won, newest first.
    killers: [[Move; 4]; 64],
    /// The moves of all the positions on the current line of play.
    moves: Vec<Move>,
}

impl Prover {
    /// The memory that a prover takes, besides its table.
    pub(super) const BYTES: usize = size_of::<Lines>() + size_of::<Model>() + (32 << 10);

    /// A prover for boards with this frame.
    pub fn new(frame: Frame) -> Prover {
        Prover {
            lines: Lines::new(frame),
            model: Model::built_in(),
            table: Table::default(),
            killers: [[Move::default(); 4]; 64],
            moves: Vec::new(),
        }
    }

    /// Prepares the prover for boards with this frame.
    #[inline]
    pub(super) fn use_frame(&mut self, frame: Frame) {
        if self.lines.frame != frame {
            self.lines = Lines::new(frame);
        }
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self, board: &Board, meter: &mut Meter) -> Result<bool, Limit> {
        meter.tick()?;
        self.moves.clear();
        self.known_result(board).map_or_else(|| search(self, board, meter), Ok)
    }

    /// Whether the player to move wins, if the bounds, a killer move or the table decides it.
    pub fn known_result(&mut self, board: &Board) -> Option<bool> {
        known_result(self, board)
    }

    #[inline(always)]
    fn result_without_search(&mut self, board: &Board) -> Option<bool> {
        if board.is_surely_won() {
            return Some(true);
        } else if board.is_surely_lost() {
            return Some(false);
        }
        for killer in self.killers[board.size() as usize % 64] {
            if self.lines.is_legal(board, killer) && board.after(killer).is_surely_lost() {
                self.record_killer(board, killer);
                return Some(true);
            }
        }
        if board.size() >= MIN_STORED_SIZE { self.table.get(board) } else { None }
    }

    #[inline(always)]
    pub(super) fn record_killer(&mut self, board: &Board, mv: Move) {
        let mv = mv.with_score(0);
        let mut carried = mv;
        for killer in &mut self.killers[board.size() as usize % 64] {
            carried = std::mem::replace(killer, carried);
            if carried == mv {
                break;
            }
        }
    }

    /// All the moves on the board, with their quick scores.
    pub(super) fn scored_moves(&mut self, board: &Board) -> &mut [Move] {
        self.moves.clear();
        list_scored_moves(self, board);
        &mut self.moves
    }

    /// The network's output for each of the moves.
    pub(super) fn log_costs(&self, board: &Board, moves: &[Move; BATCH]) -> [f32; BATCH] {
        log_costs(&self.model, &features(board, moves))
    }

    /// The position after each move. The best quick scores come first.
    pub fn ranked_options(&mut self, board: &Board) -> Vec<Board> {
        let moves = self.scored_moves(board);
        moves.sort_unstable();
        moves.iter().rev().map(|&mv| board.after(mv)).collect()
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn known_result(prover: &mut Prover, board: &Board) -> Option<bool> {
    prover.result_without_search(board)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn list_scored_moves(prover: &mut Prover, board: &Board) {
    let start = prover.moves.len();
    prover.lines.list_moves(board, &mut prover.moves);
    score_moves(board, &mut prover.moves, start);
}

/// Gives new scores to the `count` best of `moves`, so that they come first and in the order that
/// the network prefers.
#[inline(never)]
fn reorder_best(model: &Model, board: &Board, moves: &mut [Move], count: usize) {
    let Some(start) = moves.len().checked_sub(count.min(moves.len()).max(2)) else { return };
    moves.select_nth_unstable(start);
    for best in moves[start..].chunks_mut(BATCH) {
        let batch = std::array::from_fn(|i| best[i.min(best.len() - 1)]);
        for (mv, cost) in best.iter_mut().zip(log_costs(model, &features(board, &batch))) {
            *mv = mv.with_score(16_000 - (100.0 * cost.clamp(0.0, 20.0)) as i32);
        }
    }
}

/// Whether the player to move wins a board that `result_without_search` does not decide.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn search(prover: &mut Prover, board: &Board, meter: &mut Meter) -> Result<bool, Limit> {
    let size = board.size();
    let start = prover.moves.len();
    prover.lines.list_moves(board, &mut prover.moves);
    let count = prover.moves.len() - start;
    // This has no early exit, so that the processor can read many slots at the same time.
    let mut wins = size >= MIN_PROBED_SIZE
        && prover.moves[start..]
            .iter()
            .fold(false, |wins, &mv| wins | (prover.table.get(&board.after(mv)) == Some(false)));
    if !wins {
        score_moves(board, &mut prover.moves, start);
        if size >= MIN_MODELLED_SIZE {
            let count = if size >= MIN_WIDE_SIZE { 2 * BATCH } else { BATCH };
            reorder_best(&prover.model, board, &mut prover.moves[start..], count);
        }
        let mut mv = Move::MAX;
        for _ in 0..count {
            meter.tick()?;
            mv = next_best(&prover.moves[start..], mv);
            let option = board.after(mv);
            wins = !match prover.result_without_search(&option) {
                Some(result) => result,
                None => search(prover, &option, meter)?,
            };
            if wins {
                prover.record_killer(board, mv);
                break;
            }
        }
    }
    prover.moves.truncate(start);
    if let Some(option) = board.after_spare_move().filter(|_| !wins) {
        wins = !prover.known_result(&option).map_or_else(|| search(prover, &option, meter), Ok)?;
    }
    if size >= MIN_STORED_SIZE {
        prover.table.insert(board, wins, meter);
    }
    Ok(wins)
}
