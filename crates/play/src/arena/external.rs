//! Other Amazons programs as players.

use std::time::Duration;

use upstar_formats::Format;
use upstar_games::amazons::{Move, State};
use upstar_games::board::Layout;
use upstar_games::{Builtin, Ruleset};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};

use super::Entrant;
use super::botzone_bot::{Bot, Memory};
use super::error_tail::ErrorTail;
use super::process::{Process, startable};
use crate::TurnState;
use crate::ai::amazons::Ai;
use crate::ai::{Choice, Method, Strategy};

impl Entrant<State> {
    /// Whether the player is another program.
    pub fn is_program(&self) -> bool {
        self.player().split_once(':').is_some_and(|(kind, _)| kind != "hybrid")
    }

    /// Creates an entrant from the name of a built-in AI, or from `uci:COMMAND` or
    /// `classroom:COMMAND` for another program. For games that start from
    /// [`botzone_opening`](super::botzone_opening), you can also use `botzone:COMMAND` or
    /// `botzone-json:COMMAND`. A program forfeits if it exceeds its time by more than `grace`.
    ///
    /// `hybrid`, `hybrid:RULE` and `hybrid:RULE:HEIGHT` are the classroom's hybrid player. The
    /// defaults are `min-max` and 5.
    ///
    /// # Errors
    /// [`Error::Input`] for any other name, and for a program that cannot be started. To check
    /// that, the program is started once and killed at once.
    pub fn amazons(name: &str, grace: Duration) -> Result<Entrant<State>, Error> {
        if let ["hybrid", settings @ ..] = &name.split(':').collect::<Vec<&str>>()[..] {
            let (rule, height) = hybrid_settings(settings).ok_or_else(|| {
                Error::input(format!(
                    "{} is not a player: write hybrid:min-max or hybrid:max-min, and then a height if you wish, as in hybrid:max-min:7",
                    quote(name)
                ))
            })?;
            return Ok(Entrant::new(name, move |seed| rule.as_fallback(height, seed)));
        }
        Ok(match name.split_once(':') {
            Some(("uci", command)) => {
                let command = startable(command)?;
                Entrant::new(name, move |_| Box::new(UciEngine::new(command.clone(), grace)))
            }
            Some((protocol @ ("botzone" | "botzone-json"), command)) => {
                let command = startable(command)?;
                let is_json = protocol == "botzone-json";
                let memory = Memory::shared();
                Entrant::new(name, move |_| {
                    Box::new(Bot::new(command.clone(), grace, is_json, memory.clone()))
                })
            }
            Some(("classroom", command)) => {
                let command = startable(command)?;
                Entrant::new(name, move |_| {
                    Box::new(Classroom {
                        command: command.clone(),
                        grace,
                        errors: ErrorTail::default(),
                    })
                })
            }
            _ => {
                let unknown = |why| {
                    format!(
                        "{} is not a player: {why}. You can also use hybrid, uci:COMMAND, botzone:COMMAND or classroom:COMMAND",
                        quote(name)
                    )
                };
                let ai: Ai = name.parse().map_err(|why| Error::input(unknown(why)))?;
                Entrant::new(name, move |seed| ai.strategy(seed))
            }
        })
    }
}

/// Reads the scope rule and the height that follow `hybrid`.
fn hybrid_settings(settings: &[&str]) -> Option<(Ai, u32)> {
    let rule = settings.first().map_or(Ok(Ai::MinMax), |rule| rule.parse()).ok()?;
    let height = settings.get(1).map_or(Ok(5), |height| height.parse()).ok()?;
    (settings.len() <= 2 && matches!(rule, Ai::MinMax | Ai::MaxMin)).then_some((rule, height))
}

/// A program that is started once for each move. It reads the player and the board's matrix, and
/// prints its move.
struct Classroom {
    command: Vec<String>,
    /// How long it may exceed its time before it is considered to hang.
    grace: Duration,
    errors: ErrorTail,
}

impl Strategy<State> for Classroom {
    fn error_output(&self) -> String {
        self.errors.text()
    }

    fn choose(&mut self, state: &State, budget: &Budget) -> Result<Option<Choice<Move>>, Error> {
        let deadline = budget.extended(self.grace);
        let mut process = Process::start(&self.command, &mut self.errors)?;
        process.send(&format!(
            "{}\n{}",
            state.player as usize + 1,
            state.position.0.written(&Layout::MATRIX)
        ));
        process.close_input();
        let mut lines = Vec::new();
        while let Some(line) = process.line(&deadline)? {
            lines.extend(Some(line).filter(|line| !line.is_empty()));
        }
        process.finish(&deadline)?;
        let Some((first, matrix)) = lines.split_first() else { return Ok(None) };
        let mv = state.read_move(first)?;
        if !matrix.is_empty() {
            let fault = |why: &dyn std::fmt::Display| {
                Error::input(format!("its move {mv} is illegal: {why}"))
            };
            let after = Builtin::AMAZONS
                .read_as(&matrix.join("\n"), Some(Format::Grid))
                .and_then(|reading| reading.board.as_amazons().cloned())
                .map_err(|why| fault(&format!("the board after, {why}")))?;
            mv.check(state.player, &state.position, &after).map_err(|why| fault(&why))?;
        }
        Ok(Some(Choice::new(mv, Method::External)))
    }
}

/// An engine that uses Fairy-Stockfish's dialect of UCI. It is started when it first has to move.
struct UciEngine {
    command: Vec<String>,
    grace: Duration,
    process: Option<Process>,
    errors: ErrorTail,
}

impl UciEngine {
    fn new(command: Vec<String>, grace: Duration) -> UciEngine {
        UciEngine { command, grace, process: None, errors: ErrorTail::default() }
    }

    fn start(&mut self, budget: &Budget) -> Result<Process, Error> {
        let deadline = budget.extended(self.grace);
        let mut process = Process::start(&self.command, &mut self.errors)?;
        request(&mut process, "uci", "uciok", &deadline)?;
        process.send("setoption name UCI_Variant value amazons");
        process.send(&format!("setoption name Threads value {}", budget.threads()));
        request(&mut process, "ucinewgame\nisready", "readyok", &deadline)?;
        Ok(process)
    }
}

/// Sends `text`, waits for a line whose first word is `answer`, and returns that line's second
/// word.
fn request(
    process: &mut Process,
    text: &str,
    answer: &str,
    deadline: &Budget,
) -> Result<String, Error> {
    process.send(text);
    while let Some(line) = process.line(deadline)? {
        let mut words = line.split_whitespace();
        if words.next() == Some(answer) {
            return Ok(words.next().unwrap_or("").to_owned());
        }
    }
    process.finish(deadline)?;
    Err(Error::input(format!("it exited before it sent {answer}")))
}

impl Strategy<State> for UciEngine {
    fn error_output(&self) -> String {
        self.errors.text()
    }

    fn choose(&mut self, state: &State, budget: &Budget) -> Result<Option<Choice<Move>>, Error> {
        // The time that the engine takes to start does not count against it.
        let time = budget.time_left();
        let process = self.process.take().map_or_else(|| self.start(budget), Ok)?;
        let limits =
            [("movetime", time.map(|time| time.as_millis() as u64 + 1)), ("nodes", budget.nodes())];
        let go: String =
            limits.iter().filter_map(|(name, n)| Some(format!(" {name} {}", (*n)?))).collect();
        let text =
            format!("position fen {}\ngo{go}", state.position.write(&Layout::FEN, state.player));
        let deadline = budget.extended(
            self.grace + time.unwrap_or_default() - budget.time_left().unwrap_or_default(),
        );
        match request(self.process.insert(process), &text, "bestmove", &deadline)?.as_str() {
            "(none)" | "0000" => Ok(None),
            word => Ok(Some(Choice::new(state.read_move(word)?, Method::External))),
        }
    }
}
