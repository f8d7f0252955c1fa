//! One question, asked of a position or of each line of a batch.

use std::time::Duration;

use super::watch::Watch;
use super::{Failure, Options, Status, input, note, print, print_json};
use crate::board::Reading;
use crate::budget::Budget;
use crate::error::{Error, quote};
use crate::render::Show;
use crate::report::{Operand, Rules, Subject};
use crate::research::calc::{Calculator, Object};
use crate::value::Player;

pub(super) type Read = Reading<Box<dyn Subject>>;

#[derive(clap::Args)]
pub(super) struct Positions {
    /// A file, `-` for standard input, or the position itself, as in 'x.|.#|.o'
    #[arg(required_unless_present = "batch")]
    position: Option<String>,
    /// Answer each line of FILE, or of standard input for `-`
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub(super) batch: Option<String>,
    /// The game
    #[arg(long, default_value = "amazons", ignore_case = true)]
    pub(super) ruleset: Rules,
}

#[derive(clap::Args)]
pub(super) struct Mover {
    /// Who moves: left (black, 1) or right (white, 2). A FEN says so itself
    #[arg(long, short)]
    pub(super) player: Option<Player>,
}

impl Mover {
    pub(super) fn of<B>(&self, reading: &Reading<B>) -> Result<Player, Error> {
        let missing = || Error::input("say who moves, with --player left or --player right");
        self.player.or(reading.to_move).ok_or_else(missing)
    }
}

pub(super) fn with_notes<B>(reading: Reading<B>) -> Reading<B> {
    reading.notes.iter().for_each(|text| note(&format!("note: {text}")));
    reading
}

/// A value or an expression of the calculator, or else a position.
pub(super) fn operand(argument: &str, rules: Rules, budget: &Budget) -> Result<Operand, Error> {
    let as_value =
        match Calculator::default().evaluate(argument, budget).map(|result| result.object) {
            Ok(Object::Game(value)) => return Ok(Operand::Value(value)),
            Ok(_) => Error::input(format!("{} is no game", quote(argument))),
            Err(error) => error,
        };
    let is_value =
        matches!(as_value, Error::Limit(_)) || argument.contains(['{', '(', '<', '^', '±']);
    match input::parse(argument, |text| rules.read(text)) {
        Ok(reading) => Ok(Operand::Position(with_notes(reading).board)),
        Err(as_position) => Err(if is_value { as_value } else { as_position }),
    }
}

/// Prints the whole answer to a single question.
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

/// Answers each line of `file` on a line. One that fails gets its error, and the rest go on.
pub(super) fn batch<R: Show>(
    file: &str,
    options: &Options,
    mut answer: impl FnMut(&str) -> Result<R, Error>,
) -> Result<Status, Failure> {
    let mut status = Status::Answered;
    for (number, line) in (1_u64..).zip(input::lines(input::open(file)?)) {
        let line = line?;
        if is_blank(&line) {
            continue;
        }
        let failure = match answer(&line) {
            Ok(report) => {
                if options.json { print_json(&report) } else { print(&report.line()) }?;
                report.limit().map(Failure::from)
            }
            Err(mut error) => {
                if let Error::Input(error) = &mut error {
                    error.line = None;
                }
                let failure = Failure::from(error);
                if options.json { print_json(&failure.to_json()) } else { print("error") }?;
                Some(failure)
            }
        };
        if let Some(failure) = failure {
            note(&format!("upstar: line {number}: {failure}"));
            status = status.max(failure.status());
        }
        if status == Status::Interrupted {
            break;
        }
    }
    Ok(status)
}

impl Positions {
    /// Prints what `answer` makes of each position, within `--time` or else `usual_time`.
    pub(super) fn ask<R: Show>(
        &self,
        options: &Options,
        usual_time: Duration,
        mut answer: impl FnMut(&Read, &Budget) -> Result<R, Error>,
    ) -> Result<Status, Failure> {
        let watch = Watch::new(options.budget())?;
        let time = options.time.unwrap_or(usual_time);
        let mut answer = |reading: Read| {
            let reading = with_notes(reading);
            watch.answer(time, |budget| answer(&reading, budget))
        };
        match (&self.batch, &self.position) {
            (Some(file), _) => batch(file, options, |line| answer(self.ruleset.read(line)?)),
            (None, position) => {
                let reading = input::parse(position.as_deref().unwrap_or("-"), |text| {
                    self.ruleset.read(text)
                })?;
                show(&answer(reading)?, options)
            }
        }
    }
}
