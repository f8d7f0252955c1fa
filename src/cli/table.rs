//! Runs a game in the terminal, between any mix of humans and computer players.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use upstar_formats::files::is_device;
use upstar_play::TurnState;
use upstar_play::ai::{Choice, Method, Strategy};
use upstar_play::arena::{self, Action, Forfeit, Record, RecordSaver, Table};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};

use super::watch::Watch;
use super::{Failure, Options, Status, input, note, print, print_json};
use crate::render::forfeit_details;

const COMMANDS: &str = "undo, hint, moves, save FILE, help, quit";

/// The parts of terminal play that differ from game to game.
pub(super) trait Host<S: TurnState> {
    /// Draws the board, followed by any comments on the position.
    fn describe(&mut self, record: &Record<S>, budget: &Budget) -> String;

    /// Explains how a computer player chose its move.
    fn explain(&self, before: &S, choice: &Choice<S::Move>) -> String;

    /// Whether another program plays in `seat`. If such a player fails, it forfeits the game.
    fn is_program(&self, _seat: usize) -> bool {
        false
    }
}

pub(super) struct Terminal<'a, S: TurnState, H> {
    pub(super) host: H,
    /// The computer player in each seat, or `None` for a human.
    pub(super) players: Vec<Option<Box<dyn Strategy<S>>>>,
    /// The computer player that gives hints.
    pub(super) adviser: Box<dyn Strategy<S>>,
    pub(super) move_time: Duration,
    pub(super) watch: Watch,
    pub(super) options: &'a Options,
    /// The file to which the game is saved after every move, so that it survives however the
    /// program ends.
    pub(super) file: Option<&'a str>,
    pub(super) saver: RecordSaver<S>,
}

/// Prints text for the players. With `--json` it goes to standard error.
pub(super) fn say(text: &str, options: &Options) -> Result<(), Failure> {
    if options.json {
        note(text);
        return Ok(());
    }
    print(text)
}

/// Reads the next line that the human in `seat` types, or returns `None` at the end of the input.
pub(super) fn read_line(seat: &str) -> Result<Option<String>, Failure> {
    let mut lines = input::lines(io::stdin().lock());
    if io::stdin().is_terminal() {
        write!(io::stderr(), "{seat}> ")?;
    }
    Ok(lines.next().transpose()?)
}

fn mention_copy(copy: Option<PathBuf>) {
    if let Some(copy) = copy {
        super::show_notes(&[format!(
            "the file held another game, which was saved as {}",
            copy.display()
        )]);
    }
}

impl<S: TurnState, H: Host<S>> Terminal<'_, S, H> {
    /// Plays until the game or the input ends. A loaded record keeps its own player names, and a
    /// new one gets `names`.
    pub(super) fn run(
        mut self,
        mut record: Record<S>,
        names: Vec<String>,
    ) -> Result<Status, Failure> {
        if let Some(file) = self.file {
            mention_copy(self.saver.claim(Path::new(file))?);
        }
        super::show_notes(&record.notes);
        let seats =
            names.iter().enumerate().map(|(seat, name)| format!("{}: {name}", S::seat_name(seat)));
        self.say(&seats.collect::<Vec<String>>().join(", "))?;
        if record.players.is_empty() {
            record.players = names;
        }
        if self.players.iter().any(Option::is_none) {
            self.say(&format!("Type a move as {}.\nCommands: {COMMANDS}.", S::MOVE_HELP))?;
        }
        let played = arena::play(&mut record, &mut self);
        self.file.map_or(Ok(()), |file| self.save(&record, file))?;
        let winner = played?.and_then(|ending| ending.winner);
        self.say(&record.result().unwrap_or_else(|| "The game is left unfinished.".into()))?;
        if self.options.json {
            print_json(
                &serde_json::json!({ "winner": winner.map(S::seat_name), "result": record.result() }),
            )?;
        }
        Ok(Status::Answered)
    }

    fn say(&self, text: &str) -> Result<(), Failure> {
        say(text, self.options)
    }

    fn save(&mut self, record: &Record<S>, file: &str) -> Result<(), Error> {
        self.saver.save(Path::new(file), record).map(mention_copy)
    }

    /// Carries out a typed move or command. Returns `None` if the human should be asked again.
    fn run_command(
        &mut self,
        line: &str,
        record: &Record<S>,
    ) -> Result<Option<Action<S::Move>>, Failure> {
        let state = record.state();
        let line = line.trim_start_matches('\u{feff}').trim();
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let answer = match command.to_lowercase().as_str() {
            "" => return Ok(None),
            "quit" | "exit" | "q" => return Ok(Some(Action::Leave)),
            "help" | "?" => format!("Type a move as {}.\nCommands: {COMMANDS}.", S::MOVE_HELP),
            "moves" => state
                .moves()
                .into_iter()
                .map(|mv| state.write_move(mv))
                .collect::<Vec<String>>()
                .join(", "),
            "undo" => {
                let earlier = &record.states()[..record.moves().len()];
                match earlier.iter().rposition(|state| self.players[state.seat_to_move()].is_none())
                {
                    Some(moves) => return Ok(Some(Action::Rewind(moves))),
                    None => "There is no move of yours to undo.".into(),
                }
            }
            "hint" => {
                let choice = self
                    .watch
                    .answer(self.move_time, |budget| self.adviser.choose(state, budget))?;
                let hint = |choice| format!("Hint: {}", self.annotated(state, &choice));
                choice.map(hint).unwrap_or_default()
            }
            "save" if argument.is_empty() => "Give a file name, as in: save game.txt".into(),
            "save" => match self.save(record, argument.trim()) {
                Ok(()) => format!("Saved to {}.", quote(argument.trim())),
                Err(error) => format!("Not saved: {error}"),
            },
            _ => match state.read_move(line).map(|mv| (mv, state.after(mv))) {
                Ok((mv, Ok(_))) => {
                    return Ok(Some(Action::Move(Choice::new(mv, Method::External))));
                }
                Ok((_, Err(why))) => format!("Illegal move: {why}. Try again."),
                Err(why) => format!("{why}. Try again, or type help."),
            },
        };
        self.say(&answer).map(|()| None)
    }

    fn annotated(&self, before: &S, choice: &Choice<S::Move>) -> String {
        match choice.method {
            Method::External => before.write_move(choice.mv),
            _ => {
                format!("{}  ({})", before.write_move(choice.mv), self.host.explain(before, choice))
            }
        }
    }
}

impl<S: TurnState, H: Host<S>> Table<S> for Terminal<'_, S, H> {
    type Error = Failure;

    fn act(&mut self, record: &Record<S>) -> Result<Action<S::Move>, Failure> {
        let seat = record.state().seat_to_move();
        if let Some(player) = &mut self.players[seat] {
            if self.host.is_program(seat) {
                let state = record.state();
                let answer = self.watch.answer(self.move_time, |budget| {
                    Forfeit::unless_it_moves(&mut **player, state, budget)
                })?;
                return Ok(answer.map_or_else(
                    |forfeit| {
                        let ending = forfeit.ending(state);
                        note(&format!("{}{}", ending.reason, forfeit_details(&forfeit)));
                        Action::End(ending)
                    },
                    Action::Move,
                ));
            }
            let choice = self
                .watch
                .answer(self.move_time, |budget| player.choose(record.state(), budget))?;
            return Ok(choice.map_or(Action::Leave, Action::Move));
        }
        self.say(&format!("{} to move.", S::seat_name(seat)))?;
        while let Some(line) = read_line(S::seat_name(seat))? {
            if let Some(action) = self.run_command(&line, record)? {
                return Ok(action);
            }
        }
        Ok(Action::Leave)
    }

    fn see(&mut self, record: &Record<S>, last: Option<&Choice<S::Move>>) -> Result<(), Failure> {
        if let Some(choice) = last {
            if let Some(file) = self.file.filter(|file| !is_device(Path::new(file))) {
                self.save(record, file)?;
            }
            let number = record.moves().len();
            let before = &record.states()[number - 1];
            let seat = S::seat_name(before.seat_to_move());
            self.say(&format!("\n{number}. {seat} plays {}", self.annotated(before, choice)))?;
            if self.options.json {
                let mv = before.write_move(choice.mv);
                let method = choice.method;
                let proved = choice.proved;
                print_json(
                    &serde_json::json!({ "number": number, "seat": seat, "move": mv, "method": method, "proved": proved }),
                )?;
            }
        }
        let glance = self.move_time.clamp(Duration::from_millis(50), Duration::from_millis(400));
        let text = self.watch.run(glance, |budget| self.host.describe(record, budget));
        self.say(&format!("\n{text}"))
    }
}
