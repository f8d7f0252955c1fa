//! The routes that are about a game in progress. The page holds the record, and sends it each time.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::routes::{Reply, whole};
use crate::api::{FocusAi, Record, analyse};
use crate::board::Square;
use crate::budget::Budget;
use crate::error::{Error, quote};
use crate::rules::focus::{Position, Rules, Start, State};
use crate::rules::{GameState, Playable};

/// A game, the move at which it is looked at, and perhaps a move to make there.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Game {
    record: String,
    upto: Option<usize>,
    #[serde(rename = "move")]
    mv: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Turn {
    #[serde(flatten)]
    game: Game,
    ai: Option<String>,
    seed: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Setup {
    rules: Option<String>,
    reserves: bool,
    players: Option<usize>,
    start: Option<String>,
    seed: Option<u64>,
}

/// Applies `upto` and `move`, and gives the state that is asked for with what all games report.
fn view<S: Playable>(record: &mut Record<S>, request: &Game) -> Result<(S, Json), Error> {
    let mut upto = request.upto.unwrap_or(usize::MAX).min(record.moves().len());
    if let Some(text) = &request.mv {
        record.truncate(upto);
        record.push(record.state().read_move(text)?)?;
        upto += 1;
    }
    record.ending = record.state().end().or(record.ending.take());
    let state = record.states()[upto].clone();
    let result = record.result().filter(|_| upto == record.moves().len());
    let report = json!({ "record": record.to_text(), "played": record.written_moves(), "upto": upto, "seat": state.seat_to_move(), "result": result, "notes": record.notes });
    Ok((state, report))
}

pub(super) fn amazons(request: &Game, _: &Budget) -> Reply {
    let mut record = Record::read_amazons(&request.record)?;
    let (state, mut report) = view(&mut record, request)?;
    let numbers = |mv: &crate::rules::amazons::Move| mv.squares().map(<[usize; 2]>::from).concat();
    let last = report["upto"]
        .as_u64()
        .and_then(|upto| record.moves().get((upto as usize).checked_sub(1)?));
    report["last"] = json!(last.map(numbers));
    report["position"] = state.position.to_string().into();
    report["moves"] = json!(state.moves().iter().map(numbers).collect::<Vec<Vec<usize>>>());
    report["sgf"] = json!(record.to_sgf().ok());
    whole(report)
}

pub(super) fn review(request: &Game, budget: &Budget) -> Reply {
    let record = Record::read_amazons(&request.record)?;
    // Each position gets a quarter of this for its estimate, and a few take it all for a proof.
    let time = budget.time_left().unwrap_or_default() / (record.states().len() as u32 * 2 / 5 + 8);
    whole(analyse(&record, time, budget)?)
}

pub(super) fn new_focus(request: &Setup, _: &Budget) -> Reply {
    let mut rules = match request.rules.as_deref().unwrap_or("course") {
        "course" => Rules::COURSE,
        "classic" => Rules::CLASSIC,
        other => return Err(Error::input(format!("{} is not course or classic", quote(other)))),
    };
    rules.reserves |= request.reserves;
    let players = request.players.unwrap_or(2);
    let position = match request.start.as_deref().unwrap_or("random") {
        "random" => Position::start(rules, players, Start::Random(request.seed.unwrap_or(0))),
        "symmetric" => Position::start(rules, players, Start::Symmetric),
        text => Position::parse(text, rules, request.players),
    }?;
    whole(json!({ "record": Record::new(State::new(position)).to_text() }))
}

pub(super) fn focus(request: &Game, _: &Budget) -> Reply {
    let mut record: Record<State> = Record::read(&request.record)?;
    let (state, mut report) = view(&mut record, request)?;
    let position = state.position();
    let stack = |row: usize, column: usize| {
        position.stack(Square { row, column }).map(|stack| stack.to_string().replace('.', ""))
    };
    let counts = |count: fn(&Position, _) -> u32| {
        json!(position.seats().iter().map(|&seat| count(position, seat)).collect::<Vec<u32>>())
    };
    report["last"] = json!(
        report["upto"]
            .as_u64()
            .and_then(|upto| record.moves().get((upto as usize).checked_sub(1)?))
    );
    report["position"] = position.to_string().into();
    report["stacks"] =
        (0..8).map(|row| (0..8).map(|column| stack(row, column)).collect::<Json>()).collect();
    report["reserves"] = counts(Position::reserves);
    report["captured"] = counts(Position::captured);
    report["captures"] = position.rules().captures.into();
    report["moves"] = json!(state.moves());
    whole(report)
}

pub(super) fn focus_move(request: &Turn, budget: &Budget) -> Reply {
    let (state, _) = view(&mut Record::<State>::read(&request.game.record)?, &request.game)?;
    let ai: FocusAi = request.ai.as_deref().unwrap_or("tuned").parse()?;
    whole(ai.choose(&state, request.seed.unwrap_or(0), budget, false)?)
}
