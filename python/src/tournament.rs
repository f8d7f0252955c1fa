//! Round robins of Amazons and Focus.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use upstar::api::games::{Entrant, RoundRobin, Tournament};
use upstar::api::moves::FocusAi;
use upstar::render::Show;
use upstar::{Error, TurnState, amazons, focus};

use crate::position::Position;
use crate::work::{Limits, json, player, raise};

/// The options that both games share.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rounds {
    games: u32,
    jobs: usize,
    seed: u64,
    keeps_saved_seed: bool,
    random_moves: Option<u32>,
    records: Option<PathBuf>,
    csv: Option<PathBuf>,
}

/// Returns the report as JSON and as text.
fn run<S: TurnState>(
    py: Python<'_>,
    mut tournament: Tournament<S>,
    rounds: Rounds,
    limits: &Limits,
) -> PyResult<(String, String)> {
    let (limits, time) = limits.for_each(py);
    let schedule = &mut tournament.schedule;
    schedule.games = rounds.games;
    schedule.jobs = rounds.jobs;
    schedule.random_moves = rounds.random_moves.unwrap_or(schedule.random_moves);
    schedule.move_time = time.or(schedule.move_time.filter(|_| limits.started().nodes().is_none()));
    tournament.seed = rounds.seed;
    tournament.keeps_saved_seed = rounds.keeps_saved_seed;
    tournament.records = rounds.records;
    tournament.csv = rounds.csv;
    let report = limits.run(py, |budget| tournament.run(budget, |_| {}))?.map_err(raise)?;
    report.limit.map_or(Ok(()), |limit| Err(raise(limit)))?;
    Ok((json(&report)?, report.line()))
}

#[pyfunction]
pub fn amazons_tournament(
    players: Vec<String>,
    start: Option<&Position>,
    first: &Bound<'_, PyAny>,
    grace: f64,
    rounds: Rounds,
    limits: &Limits,
) -> PyResult<(String, String)> {
    let grace = Duration::try_from_secs_f64(grace)
        .map_err(|_| PyValueError::new_err("grace must be a number of seconds, 0 or more"))?;
    let player = player(first)?;
    let position =
        start.map(|start| start.inner.as_amazons().cloned()).transpose().map_err(raise)?;
    let start = position.map(|position| amazons::State { position, player });
    run(first.py(), Tournament::amazons(&players, start, grace).map_err(raise)?, rounds, limits)
}

#[pyfunction]
pub fn focus_tournament(
    py: Python<'_>,
    players: Vec<String>,
    rounds: Rounds,
    limits: &Limits,
) -> PyResult<(String, String)> {
    let built_in = |player: &str| {
        let ai: FocusAi = player.parse()?;
        Ok(Entrant::new(player, move |seed| ai.strategy(seed)))
    };
    let entrants: Result<Vec<_>, Error> =
        players.iter().map(|text| Entrant::with_name(text, built_in)).collect();
    let schedule = RoundRobin::new(entrants.map_err(raise)?, |seed| {
        let start = focus::Position::start(focus::Rules::COURSE, 2, focus::Start::Random(seed));
        start.map(focus::State::new)
    });
    run(py, Tournament::new(schedule.map_err(raise)?), rounds, limits)
}
