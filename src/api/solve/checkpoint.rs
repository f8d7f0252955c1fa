//! Opens the checkpoint of a request.

use std::time::Duration;

use upstar_games::adapters::Impartial;
use upstar_games::{AnyRuleset, Ruleset};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};

use super::{Convention, SolveRequest};
use crate::api::positions::parts_of;
use crate::api::{AnyPosition, Calculator, Engine};

/// The time limit for finding the value by which an earlier release named a sum.
const NAMING_TIME: Duration = Duration::from_secs(60);

fn rules(position: &AnyPosition) -> String {
    match position.downcast() {
        Some(Impartial(inner)) => format!("impartial {}", rules(inner)),
        None => match AnyRuleset::of(position) {
            Some(AnyRuleset::File(file)) => {
                format!("[{}]", file.text().trim_end().replace('\n', "; "))
            }
            ruleset => ruleset.map_or("", AnyRuleset::name).to_owned(),
        },
    }
}

fn name(game: &AnyPosition) -> String {
    format!("{} {game}", rules(game))
}

/// The text that identifies a job in a checkpoint file, given the names of its games. It leaves out
/// the player, because the results proved for one player are also useful for the other.
fn job(names: &[String], convention: Convention) -> String {
    let suffix = match convention {
        Convention::Normal => "",
        Convention::Misere => ", misère",
    };
    names.join(" + ").trim().to_owned() + suffix
}

/// The short or loopy value of a sum, as a position.
fn value_of(sum: &AnyPosition, budget: &Budget) -> Result<AnyPosition, Error> {
    let mut calculator = Calculator::new();
    calculator.set("g", sum.clone());
    let value = calculator.evaluate("g", budget)?.object;
    calculator.set_object("g", value);
    Ok(calculator.position("g", budget)?.0)
}

/// Whether a position is the negative of a position that is not a value.
fn is_negated(position: &AnyPosition) -> bool {
    position.as_value().is_none() && position.to_string().starts_with("-(")
}

/// The names that release 0.3.0 may have given to a game. It wrote a negative without the name of
/// its ruleset, and it replaced a sum by its value. The second name differs for a sum of impartial
/// positions, which was kept unless it had a subtraction.
fn earlier_names(game: &AnyPosition, budget: &Budget) -> [String; 2] {
    let parts = parts_of(game);
    let own = match parts.iter().all(is_negated) {
        true => format!(" -({})", game.negative()),
        false => name(game),
    };
    let value = game.summands().and_then(|_| value_of(game, budget).ok());
    let Some(value) = value.as_ref().map(name) else { return [own.clone(), own] };
    let is_impartial = parts.iter().all(|part| part.as_value().is_none() && part.is_impartial());
    [value.clone(), if is_impartial { own } else { value }]
}

/// The texts by which release 0.3.0 may have identified the job. Each result in a checkpoint names
/// its own position, so it is true whichever job stored it.
fn earlier_jobs(games: &[AnyPosition], convention: Convention, budget: &Budget) -> [String; 2] {
    let time = budget.time_left().map_or(NAMING_TIME, |left| left.min(NAMING_TIME));
    let budget = budget.clone().with_time(time);
    let (first, second): (Vec<String>, Vec<String>) =
        games.iter().map(|game| earlier_names(game, &budget).into()).unzip();
    [job(&first, convention), job(&second, convention)]
}

/// Adds the option that differs to a refusal, if the stored job that it quotes shows one.
fn with_difference(refusal: Error, names: &[String], convention: Convention) -> Error {
    let message = refusal.to_string();
    let is_quoted =
        |names: &[String], convention| message.contains(&quote(&job(names, convention)));
    let (other_convention, misere) = match convention {
        Convention::Normal => (Convention::Misere, "It was saved with --misere"),
        Convention::Misere => (Convention::Normal, "It was saved without --misere"),
    };
    let (other_names, impartial): (Vec<String>, &str) = match names[0].starts_with("impartial ") {
        true => (
            names.iter().map(|name| name.replacen("impartial ", "", 1)).collect(),
            "It was saved without --impartial",
        ),
        false => (
            names.iter().map(|name| format!("impartial {name}")).collect(),
            "It was saved with --impartial",
        ),
    };
    let difference = if is_quoted(names, convention) {
        // The quotation of a long job stops before the difference.
        "Check that the position, --plus and --misere are the same as before"
    } else if is_quoted(names, other_convention) {
        misere
    } else if is_quoted(&other_names, convention) || is_quoted(&other_names, other_convention) {
        impartial
    } else {
        return refusal;
    };
    Error::input(format!("{message}. {difference}"))
}

impl Engine {
    /// Runs `work` with the request's checkpoint, if it has one.
    pub(super) fn checkpointed<T>(
        &mut self,
        request: &SolveRequest,
        budget: &Budget,
        mut work: impl FnMut(&mut Engine, &Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(file) = &request.checkpoint else { return work(self, budget) };
        let games: Vec<AnyPosition> =
            [&request.position].into_iter().chain(&request.plus).cloned().collect();
        if games.iter().any(|game| game.identity().is_none()) {
            return Err(Error::input(
                "a checkpoint is only for built-in games and rule files, because Upstar cannot tell \
                 whether a ruleset of your own is still the same in a later run",
            ));
        }
        let style = self.style;
        // The outer error means that the file was refused, and so `work` did not run.
        let mut run_as = |job: &str| {
            let mut has_run = false;
            let result = self.workspace.checkpointed(file, job, budget, |workspace, budget| {
                has_run = true;
                let mut engine = Engine { workspace: std::mem::take(workspace), style };
                let result = work(&mut engine, budget);
                *workspace = engine.workspace;
                result
            });
            match result {
                Err(refusal @ Error::Input(_)) if !has_run && file.is_file() => Err(refusal),
                result => Ok(result),
            }
        };
        let names: Vec<String> = games.iter().map(name).collect();
        run_as(&job(&names, request.convention)).or_else(|refusal| {
            let jobs = earlier_jobs(&games, request.convention, budget);
            jobs.iter()
                .find_map(|job| run_as(job).ok())
                .ok_or_else(|| with_difference(refusal, &names, request.convention))
        })?
    }
}
