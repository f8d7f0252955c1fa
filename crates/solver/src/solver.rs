//! Finds who wins, and by which move, on any number of threads.

use upstar_games::{AnyPosition, Ruleset};
use upstar_values::budget::{Budget, deepening};
use upstar_values::error::{Error, Limit, limited};
use upstar_values::short::{Dyadic, Game, Player};

use crate::search::{Goal, Search, any_option, check_reach, parts};
use crate::split::QUICK_STEPS;
use crate::{Verdict, Workspace};

/// With at least this many small contested parts, a position is solved from the values of the
/// separate parts. The general search would add those values up, which is slow for many hot games.
const MANY_CONTESTED_PARTS: usize = 5;

/// The progress on the first moves, after a search has stopped at a limit.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The number of first moves that are proved to lose.
    pub refuted: usize,
    /// The number of first moves in total.
    pub moves: usize,
}

impl Workspace {
    /// Whether `player` wins moving first, and if so by which move.
    pub fn solve(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Result<Verdict<AnyPosition>, Error> {
        position.ready(budget)?;
        if let Some(verdict) = self.specialist_verdict(position, player, budget) {
            return verdict;
        }
        let contested =
            self.count_contested_parts(position, &budget.at_most_nodes(QUICK_STEPS / 10))?;
        if contested.is_some_and(|count| count >= MANY_CONTESTED_PARTS) {
            let Verdict { wins, option } = self.by_values(position, player, budget)?;
            return Ok(Verdict { wins, option: option.filter(|_| wins) });
        }
        self.job(budget, |job| {
            let work = |search: &mut Search<'_>| search.winning_move(position, player);
            match job.prepare_specialists_for_proof(position, work)? {
                Some(verdict) => Ok(verdict),
                None => job.race(Goal::Win, &work),
            }
        })
    }

    /// The number of contested parts. Returns `None` unless all of them are small, and the other
    /// parts can be evaluated within `budget`.
    fn count_contested_parts(
        &mut self,
        position: &AnyPosition,
        budget: &Budget,
    ) -> Result<Option<usize>, Error> {
        let is_settled = |part: &AnyPosition| {
            part.owner().is_some()
                || part.shortcut().is_some_and(|value| value.root.form.as_up_star().is_some())
        };
        let (settled, contested): (Vec<AnyPosition>, Vec<AnyPosition>) =
            parts(position).into_iter().partition(is_settled);
        let is_small = |part: &AnyPosition| {
            part.size().map_or_else(|| part.shortcut().is_some(), |size| size <= 10)
        };
        if !contested.iter().all(is_small) {
            return Ok(None);
        }
        let valued = self.job(budget, |job| {
            job.search(Goal::Value, |search| {
                settled.iter().try_for_each(|part| search.part_value(part).map(drop))
            })
        });
        Ok(limited(valued)?.ok().map(|()| contested.len()))
    }

    fn by_values(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Result<Verdict<AnyPosition>, Error> {
        self.job(budget, |job| {
            job.search(Goal::Value, |search| search.best_by_values(position, player))
        })
    }

    /// Counts the first moves that the tables already prove to lose.
    pub fn tally(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Option<Tally> {
        let count = |search: &mut Search<'_>| {
            let mut tally = Tally::default();
            any_option(position, player, |option| {
                let known =
                    search.attempt(16, |search| search.wins(&option, Game::ZERO, !player))?;
                tally.refuted += usize::from(known == Some(true));
                tally.moves += 1;
                Ok(false)
            })
            .map(|_| tally)
        };
        self.meter.renew(budget);
        self.search(Goal::Win, count).ok()
    }

    /// The move with the best stop. If the player wins, it is a winning move with the largest
    /// margin. The result is proved first, and the moves are compared in the time that is left.
    pub fn optimal(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Result<Verdict<AnyPosition>, Error> {
        position.ready(budget)?;
        check_reach(position)?;
        let quick = budget.at_most_nodes(QUICK_STEPS);
        // Evaluating a crowded region can take seconds when a search for the winner would answer at
        // once, so limit the budget for values.
        let allowed = match self.count_contested_parts(position, &quick)? {
            Some(MANY_CONTESTED_PARTS..) => budget.clone(),
            Some(2..) => budget.share(0.5),
            _ => quick.share(0.5),
        };
        match self.by_values(position, player, &allowed) {
            Err(Error::Limit(Limit::Nodes | Limit::Memory | Limit::Time | Limit::Reach)) => {}
            result => return result,
        }
        let mut verdict = self.solve(position, player, budget)?;
        if verdict.wins {
            let best =
                verdict.option.map(|winning| self.best_win(position, player, winning, budget));
            verdict.option = best.transpose()?;
        } else {
            // Limit the number of options, as more than this could not be searched anyway.
            let mut options = Vec::new();
            position.any_ranked_option(player, |option| {
                options.push(option);
                options.len() >= 1 << 16
            });
            let mut best = 0;
            let searched = self.job(budget, |job| {
                job.search(Goal::Win, |search| search.best_stop(&options, player, &mut best))
            });
            if limited(searched)? == Err(Limit::Cancelled) {
                return Err(Limit::Cancelled.into());
            }
            verdict.option = options.into_iter().nth(best);
        }
        Ok(verdict)
    }
}

impl Search<'_> {
    /// Adds a winning move to the proved result `wins`, if the player has one.
    pub(crate) fn verdict(
        &mut self,
        position: &AnyPosition,
        player: Player,
        wins: bool,
    ) -> Result<Verdict<AnyPosition>, Limit> {
        let loses =
            |this: &mut Self, option: &AnyPosition| Ok(!this.wins(option, Game::ZERO, !player)?);
        let option = if wins { self.accepted_option(position, player, loses)? } else { None };
        Ok(Verdict { wins, option })
    }

    /// Searches for the winner and a winning move, with a step limit that grows in each round.
    fn winning_move(
        &mut self,
        position: &AnyPosition,
        player: Player,
    ) -> Result<Verdict<AnyPosition>, Limit> {
        let mut values_fit = true;
        for steps in deepening(1_000, 3) {
            if let Some(wins) =
                self.attempt(steps, |this| this.wins(position, Game::ZERO, player))?
            {
                return self.verdict(position, player, wins);
            }
            // A bound may decide even a position that is too large to search, so this check comes
            // after the first attempt.
            check_reach(position)?;
            // If play splits the position again and again, computing values is faster than the
            // search. So values get a share of the steps, as long as they leave enough memory for
            // the search.
            let share = if position.has_bounds() {
                steps.min(4_000_000) / 8 + steps / 64
            } else {
                steps / 4
            };
            if values_fit && self.algebra.meter.room() > self.algebra.meter.held() {
                match self.attempt(share, |this| this.best_by_values(position, player)) {
                    // The search may need far less memory than the values, so it goes on alone.
                    Err(Limit::Memory) => values_fit = false,
                    Err(limit) => return Err(limit),
                    Ok(Some(Verdict { wins, option })) => {
                        return Ok(Verdict { wins, option: option.filter(|_| wins) });
                    }
                    Ok(None) => {}
                }
            }
        }
        unreachable!("`deepening` never ends")
    }

    /// Looks for the option with the best stop. It updates `best` at each improvement, so `best` is
    /// useful even if the budget runs out.
    fn best_stop(
        &mut self,
        options: &[AnyPosition],
        player: Player,
        best: &mut usize,
    ) -> Result<(), Limit> {
        let mut reached = self.most_spare_moves(options, player, best)?;
        let mut step = Dyadic::ONE;
        for _ in 0..6 {
            step = step.half()?;
            let goal = Game::number(player.orient(reached + step));
            for i in [*best].into_iter().chain(0..options.len()).take(2 * options.len()) {
                if self.is_as_good(&options[i], goal, player)? {
                    *best = i;
                    reached = reached + step;
                    break;
                }
            }
        }
        Ok(())
    }
}
