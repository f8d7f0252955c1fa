//! Running a Botzone bot as a player, as the site does.
//!
//! With each answer, a bot may store `data` for its next turn, and `globaldata` for all later turns
//! and games. In the JSON protocol, these are fields. In the line protocol, the bot prints its
//! move, one line of debugging output, one line of `data`, and then `globaldata`. It reads both
//! back after the moves. Nothing is stored on a turn in which the bot asks to be kept running.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value as Json, json};
use upstar_games::amazons::{Move, State};
use upstar_games::board::Cell;
use upstar_values::budget::Budget;
use upstar_values::error::Error;

use super::Record;
use super::botzone::{KEEP_RUNNING, botzone_opening, line, object, parse_json, parse_line};
use super::error_tail::ErrorTail;
use super::process::Process;
use crate::ai::{Choice, Method, Strategy};

/// The maximum number of moves that are reconstructed between two positions that the player is
/// shown.
const MAX_UNSEEN_MOVES: usize = 4;
/// How long a new bot may be silent before its input is closed. This is the time that Botzone
/// allows for a first turn.
const FIRST_TURN: Duration = Duration::from_secs(2);

/// A bot may read `globaldata` up to the end of its input, so the input has to be closed. But a bot
/// that keeps running needs it open. Only a bot's first answer shows which kind it is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Unknown,
    Exits,
    KeepsRunning,
}

/// What all the games of one bot share.
#[derive(Default)]
pub(super) struct Memory {
    global_data: Json,
    kind: Kind,
}

impl Memory {
    pub(super) fn shared() -> Arc<Mutex<Memory>> {
        Arc::default()
    }
}

/// A bot in one game.
pub(super) struct Bot {
    command: Vec<String>,
    grace: Duration,
    is_json: bool,
    /// The game as the bot knows it.
    record: Record<State>,
    /// The bot, if it has asked to be kept running.
    kept: Option<Process>,
    /// What the bot stored on its last turn, or null.
    data: Json,
    memory: Arc<Mutex<Memory>>,
    errors: ErrorTail,
}

/// Finds at most `most` moves that lead from one state to another. This is needed because a
/// `Strategy` receives only positions, while a bot expects moves.
fn moves_between(before: &State, after: &State, most: usize) -> Option<Vec<Move>> {
    if before.position == after.position {
        return (before.player == after.player).then(Vec::new);
    }
    let is_shot = |mv: &Move| most > 0 && after.position.cell(mv.arrow) == Some(Cell::Dead);
    before.moves().into_iter().filter(is_shot).find_map(|mv| {
        let rest = moves_between(&before.after(mv).ok()?, after, most - 1)?;
        Some([vec![mv], rest].concat())
    })
}

impl Bot {
    pub(super) fn new(
        command: Vec<String>,
        grace: Duration,
        is_json: bool,
        memory: Arc<Mutex<Memory>>,
    ) -> Bot {
        let record = Record::new(botzone_opening());
        Bot {
            command,
            grace,
            is_json,
            record,
            kept: None,
            data: Json::Null,
            memory,
            errors: ErrorTail::default(),
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The input for a bot that has just started: the whole game, and then the bot's stored data.
    /// Black's first request is "no move".
    fn input(&self) -> String {
        let as_black = self.record.moves().len().is_multiple_of(2).then_some(None);
        let moves: Vec<_> =
            as_black.into_iter().chain(self.record.moves().iter().copied().map(Some)).collect();
        let stored =
            [("data", self.data.clone()), ("globaldata", self.memory().global_data.clone())];
        if self.is_json {
            let every_other = |from: usize| {
                moves.iter().skip(from).step_by(2).map(|&mv| object(mv)).collect::<Json>()
            };
            let mut input = json!({ "requests": every_other(0), "responses": every_other(1) });
            for (name, value) in stored.into_iter().filter(|(_, value)| !value.is_null()) {
                input[name] = value;
            }
            return input.to_string();
        }
        let mut lines: Vec<String> = moves.iter().map(|&mv| line(mv)).collect();
        lines.extend(stored.map(|(_, value)| value.as_str().unwrap_or_default().to_owned()));
        format!("{}\n{}", moves.len().div_ceil(2), lines.join("\n"))
    }

    /// Starts the bot and sends it the game. Also returns the time that may pass before the bot
    /// sees the end of its input, which is not counted against it.
    fn start(&mut self, budget: &Budget) -> Result<(Process, Duration), Error> {
        let mut process = Process::start(&self.command, &mut self.errors)?;
        process.send(&self.input());
        let mut wait = Duration::ZERO;
        match self.memory().kind {
            Kind::Unknown => {
                let allowed = budget.extended(self.grace).time_left();
                wait = allowed.unwrap_or(FIRST_TURN).min(FIRST_TURN);
                process.close_input_if_silent(wait);
            }
            Kind::Exits => process.close_input(),
            Kind::KeepsRunning => {}
        }
        Ok((process, wait))
    }

    /// If the opponent has taken back moves, forgets them. The bot then has to start again.
    fn follow_undo(&mut self, state: &State) {
        let leads_here = |before: &State| moves_between(before, state, 1).is_some();
        let last = self.record.states().iter().rposition(leads_here);
        if let Some(moves) = last.filter(|&moves| moves < self.record.moves().len()) {
            self.record.truncate(moves);
            self.kept = None;
            self.data = Json::Null;
        }
    }

    /// Saves the data that a bot stored before it exited. `lines` are the lines that it printed
    /// after its move.
    fn store(&mut self, answer: Option<&Json>, lines: &[String]) {
        self.data = answer.map_or_else(|| json!(lines.get(1)), |answer| answer["data"].clone());
        let last_lines = lines.get(2..).filter(|rest| !rest.is_empty()).map(|rest| rest.join("\n"));
        let global_data = answer.map_or(json!(last_lines), |answer| answer["globaldata"].clone());
        let mut memory = self.memory();
        if !global_data.is_null() {
            memory.global_data = global_data;
        }
        if memory.kind == Kind::Unknown {
            memory.kind = Kind::Exits;
        }
    }
}

impl Strategy<State> for Bot {
    fn error_output(&self) -> String {
        self.errors.text()
    }

    fn choose(&mut self, state: &State, budget: &Budget) -> Result<Option<Choice<Move>>, Error> {
        self.follow_undo(state);
        let unseen =
            moves_between(self.record.state(), state, MAX_UNSEEN_MOVES).ok_or_else(|| {
                Error::input(
                    "a Botzone bot must start from Botzone's opening, with at most 3 random moves",
                )
            })?;
        unseen.iter().try_for_each(|&mv| self.record.push(mv))?;
        let (mut process, wait) = match (self.kept.take(), &unseen[..]) {
            (Some(mut process), &[mv]) => {
                let mv = Some(mv);
                process.send(&if self.is_json { object(mv).to_string() } else { line(mv) });
                (process, Duration::ZERO)
            }
            _ => self.start(budget)?,
        };
        let deadline = budget.extended(self.grace.saturating_add(wait));
        let answer = loop {
            match process.line(&deadline)? {
                Some(answer) if answer.is_empty() => {}
                Some(answer) => break answer,
                None => return process.finish(&deadline).map(|()| None),
            }
        };
        let json = serde_json::from_str::<Json>(&answer).ok().filter(Json::is_object);
        let mv = json
            .as_ref()
            .map_or_else(|| parse_line(&answer), |json| parse_json(&json["response"]))?;
        let mut lines = Vec::new();
        loop {
            match process.exact_line(&deadline)? {
                Some(line) if line.trim() == KEEP_RUNNING => {
                    self.memory().kind = Kind::KeepsRunning;
                    self.data = Json::Null;
                    // If its input has been closed, the bot is started again on its next turn.
                    self.kept = process.has_input().then_some(process);
                    break;
                }
                Some(line) => lines.push(line),
                None => break self.store(json.as_ref(), &lines),
            }
        }
        // An illegal move is returned anyway, so that the match can report it.
        mv.map(|mv| self.record.push(mv));
        Ok(mv.map(|mv| Choice::new(mv, Method::External)))
    }
}
