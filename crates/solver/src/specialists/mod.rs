//! Methods that serve one game. This is the only part of the solver that names a game.
//!
//! The general search calls the functions in this file to ask whether a specialist can answer for a
//! position. To add a specialist, give it a field in `Specialists`, and call it from those
//! functions.

mod amazons;
mod amazons_blockers;
pub mod amazons_crowded;
mod amazons_sweep;
mod clobber_rows;
mod domineering;

use amazons_sweep::{SWEEP_SHARE, Sweep, sweep_share_in_proof, swept_parts};
use clobber_rows::{Linear, Rows};
use upstar_games::{AnyPosition, Builtin, Ruleset};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit};
use upstar_values::short::{Game, Player};

use crate::search::{Goal, Search};
use crate::searchable::Searchable;
use crate::{Verdict, Workspace};

/// Calls the macro `$then` with a line for each variant of `Representation`. A line has a fixed id,
/// the variant, a name for its tables, and its type. Checkpoints store the id, so it must never
/// change.
macro_rules! compiled_types {
    ($then:ident $($arguments:tt)*) => {
        $then! { $($arguments)*
            0 Amazons amazons: upstar_games::amazons::Amazons<u64>,
            1 LargeAmazons large_amazons: upstar_games::amazons::Amazons<u128>,
            2 Domineering domineering: upstar_games::domineering::Domineering<u64>,
            3 LargeDomineering large_domineering: upstar_games::domineering::Domineering<u128>,
            4 Grid grid: upstar_games::OnGrid<u64>,
            5 LargeGrid large_grid: upstar_games::OnGrid<u128>,
            6 Erased erased: upstar_games::AnyPosition,
            7 Rules rules: upstar_games::SmallRulePosition,
        }
    };
}

pub(crate) use compiled_types;

/// The tables of the specialists. Each thread has its own.
#[derive(Default)]
pub(crate) struct Specialists {
    sweep: Sweep,
    crowded: Option<Box<amazons_crowded::Prover>>,
    clobber_rows: Linear,
}

/// Whether a specialist can test positions of this game for a given value, without finding their
/// values. A survey that searches for one value is then much faster.
pub fn can_match_values(ruleset: Builtin) -> bool {
    ruleset == Builtin::AMAZONS
}

/// Whether the position's value is known to be infinitesimal without a search.
pub(crate) fn is_infinitesimal(position: &AnyPosition) -> bool {
    position.is_impartial()
        || position.ruleset() == Some(Builtin::CLOBBER)
        || Rows::of(position).is_some()
}

/// The description that version 1 of the checkpoint format has for a job. That version used other
/// names for two games.
pub(crate) fn first_version_job(job: &str) -> String {
    job.replace("subtraction ", "octal ").replace("partizan-octal", "partizan-subtraction")
}

impl Search<'_> {
    /// The value of a part, if a specialist can give it quickly.
    #[inline]
    pub(crate) fn specialist_value<P: Searchable>(
        &mut self,
        part: &P,
    ) -> Result<Option<Game>, Limit> {
        self.swept_value(part)
    }

    /// Whether `mover` wins `part + rest` moving first, if a specialist can tell quickly.
    #[inline]
    pub(crate) fn specialist_wins<P: Searchable>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<Option<bool>, Limit> {
        self.swept_wins(part, rest, mover)
    }
}

impl Workspace {
    /// Whether `player` wins moving first, if a specialist solves the whole position.
    pub(crate) fn specialist_verdict(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Option<Result<Verdict<AnyPosition>, Error>> {
        self.solve_rows(position, player, budget)
            .or_else(|| self.solve_crowded(position, player, budget))
    }

    /// Lets the specialists build their tables for the parts of `position`, taking turns with the
    /// proof `work`. Returns the result of `work` if it finishes first.
    pub(crate) fn prepare_specialists_for_proof<T>(
        &mut self,
        position: &AnyPosition,
        work: impl Fn(&mut Search<'_>) -> Result<T, Limit>,
    ) -> Result<Option<T>, Error> {
        let share = sweep_share_in_proof(position);
        for (_, region) in swept_parts(position) {
            let result =
                self.search(Goal::Win, |search| search.sweep_in_turns_with(&region, share, &work))?;
            if result.is_some() {
                return Ok(result);
            }
        }
        Ok(None)
    }

    /// Finds the values of the parts of `position` that have a specialist, and leaves them in the
    /// tables. The specialists use threads of their own, so this comes before the threads race.
    pub(crate) fn value_parts_by_specialists(
        &mut self,
        position: &AnyPosition,
    ) -> Result<(), Error> {
        for (part, region) in swept_parts(position) {
            self.search(Goal::Value, |search| {
                let is_searched = search
                    .sweep_in_turns_with(&region, SWEEP_SHARE, |search| search.value_of(&part))?
                    .is_some();
                if !is_searched && search.tables.specialists.sweep.holds(&region) {
                    search.value_of(&part)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
