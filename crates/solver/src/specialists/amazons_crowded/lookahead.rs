//! Estimates the cost of a proof by following a sample of its lines.
//!
//! Winning moves differ a hundredfold in the size of their proofs, and the network alone cannot
//! tell them apart on a large board. A sample of the opponent's replies can.

use upstar_values::error::Limit;

use super::board::{Board, Move, next_best};
use super::large::LARGE_SIZE;
use super::ranking::BATCH;
use crate::search::Search;

/// The estimate for a proof that cannot succeed.
const HOPELESS: f32 = 1e12;
/// The steps that are counted for ranking the moves of one position.
const RANKING_STEPS: u64 = 8;
/// The number of answers to a reply that a deeper estimate compares.
const ANSWERS: usize = 3;

/// The approximate number of steps that `loss_cost` takes.
pub(super) fn lookahead_steps(depth: u32) -> f32 {
    100.0 * 24_f32.powi(depth as i32)
}

impl Search<'_> {
    /// The estimated steps needed to prove that the player to move loses. `depth` is the number of
    /// further pairs of moves that are followed.
    pub(super) fn loss_cost(&mut self, board: &Board, depth: u32) -> Result<f32, Limit> {
        self.algebra.meter.spend(RANKING_STEPS)?;
        let mut replies = self.prover(board)?.0.scored_moves(board).to_vec();
        replies.sort_unstable_by(|a, b| b.cmp(a));
        let mut total = 1.0;
        let mut start = 0;
        // The best replies cost the most to answer, so each of them is followed. The others are put
        // into larger and larger groups, and the middle one stands for its group.
        while start < replies.len() && total < HOPELESS {
            let group = (start * 2 / 3).clamp(1, replies.len() - start);
            total +=
                group as f32 * self.win_cost(&board.after(replies[start + group / 2]), depth)?;
            start += group;
        }
        Ok(total.min(HOPELESS))
    }

    /// The estimated steps needed to prove that the player to move wins.
    fn win_cost(&mut self, board: &Board, depth: u32) -> Result<f32, Limit> {
        if let Some(wins) = self.known_crowded_result(board, LARGE_SIZE)? {
            return Ok(if wins { 1.0 } else { HOPELESS });
        }
        let (prover, meter) = self.prover(board)?;
        meter.spend(RANKING_STEPS)?;
        let moves = prover.scored_moves(board);
        let count = moves.len().min(BATCH);
        let mut best = [Move::MAX; BATCH];
        for i in 0..BATCH {
            best[i] = next_best(moves, best[i.saturating_sub(1)]);
        }
        let costs = prover.log_costs(board, &best);
        let mut answers: [_; BATCH] = std::array::from_fn(|i| (costs[i], best[i]));
        let answers = &mut answers[..count];
        answers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut least = HOPELESS;
        for &(log_cost, mv) in answers.iter().take(if depth == 0 { 1 } else { ANSWERS }) {
            let mut cost = log_cost.exp();
            if depth > 0 {
                let sampled = self.loss_cost(&board.after(mv), depth - 1)?;
                cost = (sampled * sampled * cost).cbrt();
            }
            least = least.min(cost);
        }
        Ok(least)
    }
}
