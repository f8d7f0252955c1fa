//! One question, asked of a position or of each line of a batch.

use std::time::Duration;

use super::watch::Watch;
use super::{Failure, Options, Status, input, note, print, print_json, show_notes};
use crate::api::{AnyPosition, Builtin, Calculator, Reading};
use crate::budget::Budget;
use crate::error::Error;
use crate::render::Show;
use crate::value::{Player, Value};

pub(super) type Read = Reading<AnyPosition>;

/// Says which game positions are of.
#[derive(clap::Args)]
pub(super) struct Game {
    /// The game
    #[arg(long, default_value = "amazons", ignore_case = true)]
    pub(super) ruleset: Builtin,
    /// Give both players the moves of both
    #[arg(long)]
    pub(super) impartial: bool,
}

#[derive(clap::Args)]
pub(super) struct Positions {
    /// A file, `-` for standard input, the position itself, as in 'x.|.#|.o', or the usual start, as in 4x5
    #[arg(required_unless_present = "batch")]
    position: Vec<String>,
    /// Answer each line of FILE, or of standard input for `-`
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub(super) batch: Option<String>,
    #[command(flatten)]
    pub(super) game: Game,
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
    show_notes(&reading.notes);
    reading
}

impl Game {
    pub(super) fn position(&self, text: &str) -> Result<Read, Error> {
        self.ruleset.read(text).map(|reading| self.adapted(reading))
    }

    fn adapted(&self, reading: Read) -> Read {
        reading.map(|position| if self.impartial { position.impartial() } else { position })
    }

    fn expression(&self, text: &str, budget: &Budget) -> Result<Read, Error> {
        let (position, notes) = Calculator::new().position(text, budget)?;
        if self.impartial && position.as_value().is_some() && !position.is_impartial() {
            return Err(Error::input(
                "--impartial changes the moves of a position, and this is a value",
            ));
        }
        Ok(self.adapted(Reading { notes, ..Reading::plain(position) }))
    }

    /// A position, or else a value or an expression of the calculator.
    fn read(&self, text: &str, budget: &Budget) -> Result<Read, Error> {
        let start = text.trim_start_matches(['\u{feff}', ' ']);
        // Rows of a matrix may stand in braces, but then with no bars between them.
        let is_value =
            start.starts_with(['{', '<', '⟨']) && text.contains('|') && !text.contains('"');
        let as_position = match is_value {
            true => None,
            false => match self.position(text) {
                Ok(mut reading) => {
                    if self.ruleset.is_on_grid()
                        && text.len() < 20
                        && Value::try_parse(text, budget).is_ok()
                    {
                        reading.notes.push(format!(
                            "{} is read as the board {}; `upstar calc` takes numbers",
                            text.trim(),
                            reading.board
                        ));
                    }
                    return Ok(reading);
                }
                Err(error) => Some(error),
            },
        };
        let may_be_value = text.contains(['^', '±', '*', '↑', '↓', '+'])
            || text.contains("(\"")
            || text.contains("('");
        match as_position {
            Some(error) if !may_be_value => Err(error),
            _ => self.expression(text, budget).map_err(|error| as_position.unwrap_or(error)),
        }
    }

    /// A value or an expression of the calculator, or else a position.
    pub(super) fn operand(&self, argument: &str, budget: &Budget) -> Result<AnyPosition, Error> {
        let reading = self.expression(argument, budget).or_else(|as_value| {
            let is_value =
                matches!(as_value, Error::Limit(_)) || argument.contains(['{', '(', '<', '^', '±']);
            if is_value && argument.starts_with(['{', '<']) && argument.contains('|') {
                return Err(as_value);
            }
            input::parse(argument, |text| self.position(text))
                .map_err(|as_position| if is_value { as_value } else { as_position })
        });
        Ok(with_notes(reading?).board)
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
    is_blank: fn(&str) -> bool,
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
            // What was proved before a Ctrl-C is still shown.
            let report = watch.run(time, |budget| answer(&reading, budget))?;
            report.limit().map_or_else(|| watch.budget.check(), |_| Ok(()))?;
            Ok(report)
        };
        let read = |text: &str| self.game.read(text, &watch.budget.clone().with_time(time));
        if self.position.len() > 1 && self.game.ruleset.is_on_grid() {
            return Err(Error::input(
                "give one position, in quotes if it has spaces; --batch takes several",
            )
            .into());
        }
        let status = match &self.batch {
            Some(file) => batch(file, options, is_blank, |line| answer(read(line)?)),
            None => show(&answer(input::parse(&self.position.join(" "), read)?)?, options),
        }?;
        Ok(if watch.budget.check().is_err() { Status::Interrupted } else { status })
    }
}
