//! The code that commands share to read a position or a batch of them, and to print the answers.

use std::path::Path;
use std::time::Duration;

use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit};
use upstar_values::short::Player;

use super::watch::Watch;
use super::{Failure, Options, Status, input, note, print, print_json, show_notes};
use crate::api::positions::{AnyPosition, AnyRuleset, Format, Reader, Reading};
use crate::render::Show;

pub(super) type Read = Reading<AnyPosition>;

/// The option that names the format of the positions.
#[derive(clap::Args)]
pub(super) struct InputFormat {
    /// Read positions in this format only. It is needed only if a text has two meanings
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = crate::cli::names::choice::<Format>())]
    input_format: Option<Format>,
}

impl InputFormat {
    pub(super) fn reader(&self, ruleset: AnyRuleset, impartial: bool) -> Reader {
        Reader { ruleset, impartial, format: self.input_format }
    }
}

/// Reads the position that an argument gives: a file, `-` for standard input, or the text itself.
pub(super) fn read_position(reader: Reader, argument: &str) -> Result<Read, Error> {
    input::parse(argument, |text| reader.for_file(argument).position(text))
}

/// The options that say which game a position belongs to.
#[derive(clap::Args)]
pub(super) struct Game {
    /// The game to which the position belongs: a name, or a rule file such as mine.rules
    #[arg(long, default_value = "amazons", value_parser = crate::cli::names::RulesetParser)]
    pub(super) ruleset: AnyRuleset,
    /// Let each player also make the other player's moves
    #[arg(long)]
    pub(super) impartial: bool,
    #[command(flatten)]
    format: InputFormat,
}

#[derive(clap::Args)]
pub(super) struct Positions {
    /// A position such as 'x.|.#|.o', a file that holds one, `-` for standard input, or a size such
    /// as 4x5 for the game's usual starting position. Several files get one line of answer each
    #[arg(required_unless_present = "batch")]
    position: Vec<String>,
    /// Read one position from each line of FILE (`-` for standard input), and answer each
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub(super) batch: Option<String>,
    /// Read POSITION as the record of an Amazons game, and use the position after move N. Move 0 is
    /// the start. The player to move follows from the record
    #[arg(long, value_name = "N", conflicts_with = "batch")]
    pub(super) at: Option<usize>,
    #[command(flatten)]
    pub(super) game: Game,
}

#[derive(clap::Args)]
pub(super) struct Mover {
    /// The player to move: left (black, 1) or right (white, 2). Not needed if the position is a
    /// FEN, which names the player
    #[arg(long, short)]
    pub(super) player: Option<Player>,
}

impl Mover {
    pub(super) fn of<B>(&self, reading: &Reading<B>) -> Result<Player, Error> {
        let missing =
            || Error::input("the player to move is not given; add --player left or --player right");
        self.player.or(reading.to_move).ok_or_else(missing)
    }
}

/// Prints the notes on how an input was read, and passes the reading on.
pub(super) fn with_notes<B>(reading: Reading<B>) -> Reading<B> {
    show_notes(&reading.notes);
    reading
}

impl Game {
    pub(super) fn reader(&self) -> Reader {
        self.format.reader(self.ruleset, self.impartial)
    }

    /// Reads an argument as a value or a calculator expression, or failing that as a position.
    pub(super) fn operand(&self, argument: &str, budget: &Budget) -> Result<AnyPosition, Error> {
        let position = || read_position(self.reader(), argument);
        Ok(with_notes(self.reader().value_or(argument, budget, position)?).board)
    }
}

/// Prints the full report for a single input, and returns the exit status.
pub(super) fn show(report: &impl Show, options: &Options) -> Result<Status, Failure> {
    if options.json {
        print_json(report)?;
    } else {
        Some(report.text()).filter(|text| !text.is_empty()).map_or(Ok(()), |text| print(&text))?;
        report.note().inspect(|text| note(text));
    }
    Ok(report.limit().map_or(Status::Answered, |limit| Failure::from(limit).report(false)))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with("//")
}

/// Answers each line of `file` with one line of output. If a line fails, its error is printed and
/// the remaining lines are still answered.
pub(super) fn batch<R: Show>(
    file: &str,
    options: &Options,
    is_blank: fn(&str) -> bool,
    mut answer: impl FnMut(&str) -> Result<R, Error>,
) -> Result<Status, Failure> {
    let lines = (1_u64..).zip(input::lines(input::open(file)?));
    let lines = lines.filter(|(_, line)| !line.as_deref().is_ok_and(is_blank));
    let answers = lines.map(|(number, line)| {
        let mut report = answer(&line?);
        if let Err(Error::Input(error)) = &mut report {
            error.line = None;
        }
        Ok((format!("line {number}"), report))
    });
    show_each(answers, options)
}

/// Prints one line for each answer. An answer comes with the name of its input, for messages.
fn show_each<R: Show>(
    answers: impl Iterator<Item = Result<(String, Result<R, Error>), Error>>,
    options: &Options,
) -> Result<Status, Failure> {
    let mut status = Status::Answered;
    for answer in answers {
        let (name, report) = answer?;
        let failure = match report {
            Ok(report) => {
                if options.json { print_json(&report) } else { print(&report.line()) }?;
                report.limit().map(Failure::from)
            }
            Err(error) => {
                let failure = Failure::from(error);
                if options.json { print_json(&failure.to_json()) } else { print("error") }?;
                Some(failure)
            }
        };
        if let Some(failure) = failure {
            note(&format!("upstar: {name}: {failure}"));
            status = status.max(failure.status());
        }
        if status == Status::Interrupted {
            break;
        }
    }
    Ok(status)
}

impl Positions {
    /// Whether the arguments are several files, and not the words of one position such as `3 4 5`.
    pub(super) fn are_files(&self) -> bool {
        self.position.len() > 1 && self.position.iter().any(|name| Path::new(name).is_file())
    }

    /// Calls `answer` on each position and prints the report. Each call may take `--time`, or
    /// `usual_time` if that option is not given.
    pub(super) fn ask<R: Show>(
        &self,
        options: &Options,
        usual_time: Duration,
        answer: impl FnMut(&Read, &Budget) -> Result<R, Error>,
    ) -> Result<Status, Failure> {
        self.ask_with(Reader::position_or_value, options, usual_time, answer)
    }

    /// Like `ask`, but it reads each position with `read_game`.
    pub(super) fn ask_with<R: Show>(
        &self,
        read_game: fn(Reader, &str, &Budget) -> Result<Read, Error>,
        options: &Options,
        usual_time: Duration,
        mut answer: impl FnMut(&Read, &Budget) -> Result<R, Error>,
    ) -> Result<Status, Failure> {
        let watch = Watch::new(options.budget())?;
        let time = options.time.unwrap_or(usual_time);
        let mut answer = |reading: Read| {
            let reading = with_notes(reading);
            // What was proved before a Ctrl-C is still shown.
            let report = watch.run(time, |budget| answer(&reading, budget))?;
            report.limit().map_or_else(|| watch.budget.check(), |_| Ok(()))?;
            Ok(report)
        };
        let read = |name: &str, text: &str| {
            if let Some(number) = self.at {
                return self.game.reader().position_in_record(text, number);
            }
            let budget = watch.budget.clone().with_time(time);
            read_game(self.game.reader().for_file(name), text, &budget)
        };
        let status = match &self.batch {
            Some(file) => batch(file, options, is_blank, |line| answer(read(file, line)?)),
            None if self.are_files() => {
                let answers = self.position.iter().map(|name| {
                    let reading = input::read_all(name).and_then(|text| read(name, &input::with_line_break(&text)));
                    Ok((name.escape_debug().to_string(), reading.and_then(&mut answer)))
                });
                show_each(answers, options)
            }
            None if self.position.len() > 1 && self.game.ruleset.is_on_grid() => Err(Error::input(
                "expected one position or several files; put a position in quotes if it contains spaces, or use --batch for several positions",
            )
            .into()),
            None => {
                let argument = self.position.join(" ");
                let reading = input::parse(&argument, |text| read(&argument, text))?;
                let is_amazons = reading.board.as_amazons().is_ok();
                match answer(reading) {
                    Err(Error::Limit(Limit::Reach)) if is_amazons => Err(Failure::AmazonsTooLarge),
                    report => show(&report?, options),
                }
            }
        }?;
        Ok(if watch.budget.check().is_err() { Status::Interrupted } else { status })
    }
}
