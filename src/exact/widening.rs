//! The search at a large position: a little time for each move, and then more.
//!
//! The move that looks best is often not the one with the shortest proof, and refuting it in full
//! can cost a thousand times as much. What an attempt proves stays in the tables for the next.

use super::Evaluator;
use crate::error::Limit;
use crate::rules::{Ruleset, collect_options};
use crate::value::{Game, Player};

/// The least size at which this pays.
pub(super) const WIDENED: u32 = 11;

impl Evaluator {
    /// Whether `mover` has a winning move in `part`, beside `rest`.
    pub(super) fn wins_by_widening<P: Ruleset>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        let open = collect_options(part, mover);
        let bytes = open.iter().map(|option| size_of::<P>() + option.heap_bytes()).sum();
        self.store.meter.charge(bytes)?;
        let steps = 1 << part.size().unwrap_or(WIDENED).min(16);
        let wins = self.widen(open, steps, rest, mover);
        self.store.meter.release(bytes);
        wins
    }

    fn widen<P: Ruleset>(
        &mut self,
        mut open: Vec<P>,
        mut steps: u64,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        let team = self.team.clone();
        while !open.is_empty() {
            let is_last = open.len() == 1;
            for (i, option) in std::mem::take(&mut open).into_iter().enumerate() {
                // All threads help with the likeliest move, and divide the others.
                let claim = team.as_ref().map(|team| team.claim(&(&option, rest.offset)));
                let is_taken = matches!(claim, Some(None)) && i > 0;
                let share = if is_last { u64::MAX } else { steps / (1 + open.len() as u64) + 2 };
                match self.attempt(if is_taken { 2 } else { share }, |this| {
                    this.wins(&option, rest, !mover)
                })? {
                    Some(false) => return Ok(true),
                    Some(true) => {}
                    None => open.push(option),
                }
            }
            steps = (steps * 4).min(1 << 60);
        }
        Ok(false)
    }
}
