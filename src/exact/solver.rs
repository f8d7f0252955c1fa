//! Who wins, and by which move, on any number of threads.

use std::sync::Arc;

use super::Evaluator;
use super::evaluator::{check_reach, parts};
use super::optimal::Verdict;
use super::split::GLANCE;
use super::team::Team;
use super::wins::any_option;
use crate::budget::Budget;
use crate::error::Limit;
use crate::rules::{Ruleset, collect_options};
use crate::value::{Dyadic, Game, Player};

/// The search adds up the values of small regions, which for this many hot ones is the slow way.
const MANY_FIGHTS: usize = 5;

/// Each thread's memory in a team, whose table has the other three quarters.
fn thread_memory(budget: &Budget, threads: usize) -> usize {
    budget.memory() / 4 / threads
}

/// Proves who wins, far beyond the reach of canonical forms. It keeps its tables between calls.
///
/// ```
/// use upstar::{Budget, Player, Solver, amazons::Position};
///
/// let opening: Position = ".oo.|o..o|x..x|.xx.".parse()?;
/// let verdict = Solver::new().solve(&opening, Player::Left, &Budget::default())?;
/// assert!(!verdict.wins);
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Solver {
    /// One for each thread.
    workers: Vec<Evaluator>,
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new() -> Solver {
        Solver::default()
    }

    pub(crate) fn evaluator(&mut self) -> &mut Evaluator {
        if self.workers.is_empty() {
            self.workers.push(Evaluator::new());
        }
        &mut self.workers[0]
    }

    /// Runs `work` on one thread, in the memory that a team's table and other threads leave.
    fn alone<T>(
        &mut self,
        budget: &Budget,
        work: impl FnMut(&mut Evaluator) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let memory = match self.evaluator().team {
            Some(_) => thread_memory(budget, self.workers.len()),
            None => budget.memory(),
        };
        self.evaluator().job(&budget.clone().with_memory(memory), work)
    }

    /// Whether `player` wins moving first, and if so by which move.
    pub fn solve<P: Ruleset>(
        &mut self,
        position: &P,
        player: Player,
        budget: &Budget,
    ) -> Result<Verdict<P>, Limit> {
        if self
            .small_fights(position, &budget.at_most_nodes(GLANCE / 10))
            .is_some_and(|count| count >= MANY_FIGHTS)
        {
            let Verdict { wins, option } = self.by_values(position, player, budget)?;
            return Ok(Verdict { wins, option: option.filter(|_| wins) });
        }
        self.race(budget, |worker| worker.winning_move(position, player))
    }

    /// The number of contested parts, if all are small and the territories are valued on `budget`.
    fn small_fights<P: Ruleset>(&mut self, position: &P, budget: &Budget) -> Option<usize> {
        let (territories, fights): (Vec<P>, Vec<P>) =
            parts(position).into_iter().partition(|part| part.owner().is_some());
        let is_small =
            |part: &P| part.size().map_or_else(|| part.shortcut().is_some(), |size| size <= 10);
        let valued = |evaluator: &mut Evaluator| {
            territories.iter().try_for_each(|part| evaluator.part_value(part).map(drop))
        };
        (fights.iter().all(is_small) && self.alone(budget, valued).is_ok()).then_some(fights.len())
    }

    fn by_values<P: Ruleset>(
        &mut self,
        position: &P,
        player: Player,
        budget: &Budget,
    ) -> Result<Verdict<P>, Limit> {
        self.evaluator().widens = false;
        self.alone(budget, |evaluator| evaluator.best_by_values(position, player))
    }

    /// After a search that met its limit: the options that it proved to lose, and all options.
    pub(crate) fn refuted<P: Ruleset>(
        &mut self,
        position: &P,
        player: Player,
        budget: &Budget,
    ) -> Option<[usize; 2]> {
        let count = |worker: &mut Evaluator| {
            let mut counts = [0, 0];
            any_option(position, player, |option| {
                let known =
                    worker.attempt(16, |worker| worker.wins(&option, Game::ZERO, !player))?;
                counts = [counts[0] + usize::from(known == Some(true)), counts[1] + 1];
                Ok(false)
            })
            .map(|_| counts)
        };
        self.alone(budget, count).ok()
    }

    /// A winning move if there is one, and otherwise the move with the best stop.
    ///
    /// Where values are out of reach, stops are told apart to 1/64, for as long as the budget lasts.
    pub fn optimal<P: Ruleset>(
        &mut self,
        position: &P,
        player: Player,
        budget: &Budget,
    ) -> Result<Verdict<P>, Limit> {
        check_reach(position)?;
        let glance = budget.at_most_nodes(GLANCE);
        // A crowded region can take seconds to value, where the search would answer at once.
        let allowed = match self.small_fights(position, &glance) {
            Some(MANY_FIGHTS..) => budget.clone(),
            Some(2..) => budget.share(0.5),
            _ => glance.share(0.5),
        };
        match self.by_values(position, player, &allowed) {
            Err(Limit::Nodes | Limit::Memory | Limit::Time) => {}
            result => return result,
        }
        let mut verdict = self.solve(position, player, budget)?;
        if !verdict.wins {
            let options = collect_options(position, player);
            let mut best = 0;
            match self.alone(budget, |evaluator| evaluator.best_stop(&options, player, &mut best)) {
                Err(Limit::Cancelled) => return Err(Limit::Cancelled),
                _ => verdict.option = options.into_iter().nth(best),
            }
        }
        Ok(verdict)
    }

    /// Runs the same work on every thread. They share what they prove, and the first to finish
    /// stops the others.
    ///
    /// Values cannot be forgotten one by one. So a thread that they fill starts afresh, and is soon
    /// back where it was by the team's table. A lone thread needs that table only once this happens.
    fn race<T: Send>(
        &mut self,
        budget: &Budget,
        work: impl Fn(&mut Evaluator) -> Result<T, Limit> + Sync,
    ) -> Result<T, Limit> {
        let threads = budget.threads();
        if threads == 1 && self.evaluator().team.is_none() {
            match self.alone(budget, &work) {
                Err(Limit::Memory) => {}
                result => return result,
            }
        }
        let race = budget.child().with_memory(thread_memory(budget, threads));
        let team = self.evaluator().team.clone();
        let team = team.unwrap_or_else(|| Arc::new(Team::new(budget.memory() / 4 * 3)));
        self.workers.resize_with(threads, Evaluator::new);
        let run = |worker: &mut Evaluator| {
            worker.join(&team);
            loop {
                worker.has_shared = false;
                match worker.job(&race, &work) {
                    // Nodes are counted from each start, so their limit would never be reached.
                    Err(Limit::Memory) if worker.has_shared && race.nodes().is_none() => {}
                    Err(Limit::Memory) => return Err(Limit::Memory),
                    result => {
                        race.cancel();
                        return result;
                    }
                }
            }
        };
        let (own, others) = self.workers.split_at_mut(1);
        let results: Vec<Result<T, Limit>> = std::thread::scope(|scope| {
            let others: Vec<_> =
                others.iter_mut().map(|worker| scope.spawn(|| run(worker))).collect();
            let first = run(&mut own[0]);
            let joined = others.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            [first].into_iter().chain(joined).collect()
        });
        let rank =
            |result: &Result<T, Limit>| (result.is_err(), matches!(result, Err(Limit::Cancelled)));
        let best = results.into_iter().min_by_key(rank).unwrap_or(Err(Limit::Cancelled));
        best.map_err(|limit| budget.check().err().unwrap_or(limit))
    }
}

impl Evaluator {
    fn winning_move<P: Ruleset>(
        &mut self,
        position: &P,
        player: Player,
    ) -> Result<Verdict<P>, Limit> {
        // A bound may settle even a hopeless position, so that gets a few steps.
        let steps = if check_reach(position).is_ok() { u64::MAX } else { 1_000 };
        self.widens = true;
        let wins = self
            .attempt(steps, |this| this.wins(position, Game::ZERO, player))?
            .ok_or(Limit::Reach)?;
        let loses =
            |this: &mut Evaluator, option: &P| Ok(!this.wins(option, Game::ZERO, !player)?);
        Ok(Verdict {
            wins,
            option: if wins { self.first_accepted(position, player, loses)? } else { None },
        })
    }

    /// Sets `best` to ever better options, by their stops.
    fn best_stop<P: Ruleset>(
        &mut self,
        options: &[P],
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
                    (*best, reached) = (i, reached + step);
                    break;
                }
            }
        }
        Ok(())
    }
}
