//! Decides whether a text is a position of a ruleset or an expression for the calculator.

use std::path::Path;

use upstar_games::{Input, Ruleset};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};

use super::ambiguity::{
    ambiguous_terms, is_usual_position, lacks_braces, marked_as_value, two_readings,
};
use super::parts_of;
use super::signs::{Operation, ambiguous_minus, clearer_sum, operation};
use super::terms::{Term, has_call, terms};
use crate::api::games::Record;
use crate::api::positions::{AnyRuleset, Format, Reading};
use crate::api::{AnyPosition, Builtin, Calculator};
use crate::research::calc::is_expression;

type Read = Reading<AnyPosition>;

/// The most parts that a multiple of a position may have.
const MAX_COPIES: usize = 1000;

/// What an argument usually holds.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    /// A position, as in `solve`. The text `3` is a heap in Nim.
    Position,
    /// A value or a position, as in `compare` and in each term of a sum. The text `1` is a number,
    /// although it is also a board.
    Either,
}

/// Reads the games that a command is given.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub(crate) ruleset: AnyRuleset,
    /// Whether each player may also make the other player's moves.
    pub(crate) impartial: bool,
    /// The only format to try, if the user has named one.
    pub(crate) format: Option<Format>,
}

impl Reader {
    /// The reader for the file `name`. Unless a format is already named, the file's extension names
    /// one, if the game has that format.
    pub(crate) fn for_file(self, name: &str) -> Reader {
        let input = self.ruleset.input();
        let is_of_game = |format: &Format| match format {
            Format::Edges => matches!(input, Input::Graph | Input::RootedGraph),
            Format::Graph6 => input == Input::Graph,
            _ => self.ruleset == Builtin::AMAZONS,
        };
        let extension = Path::new(name).extension().and_then(|extension| extension.to_str());
        let implied = extension.and_then(Format::of_extension).filter(is_of_game);
        Reader { format: self.format.or(implied), ..self }
    }

    pub(crate) fn position(self, text: &str) -> Result<Read, Error> {
        self.ruleset.read_as(text, self.format).map(|reading| self.adapted(reading))
    }

    /// Reads the record of an Amazons game, and returns the position after move `number`.
    pub(crate) fn position_in_record(self, text: &str, number: usize) -> Result<Read, Error> {
        if self.ruleset != Builtin::AMAZONS {
            return Err(Error::input("--at reads only records of Amazons games"));
        }
        let record = Record::read_amazons(text)?;
        let state = record.state_at(number)?;
        Ok(self.adapted(Reading {
            to_move: Some(state.player),
            notes: record.notes.clone(),
            ..Reading::plain(state.position.clone().into())
        }))
    }

    fn adapted(self, reading: Read) -> Read {
        reading.map(|position| match position.summands() {
            _ if !self.impartial => position,
            Some(summands) => AnyPosition::sum(summands.iter().map(AnyPosition::impartial)),
            None => position.impartial(),
        })
    }

    fn expression(self, text: &str, budget: &Budget) -> Result<Read, Error> {
        let (position, notes) = Calculator::new().position(text, budget)?;
        let is_partisan_value =
            |part: &AnyPosition| part.as_value().is_some() && !part.is_impartial();
        if self.impartial && parts_of(&position).iter().any(is_partisan_value) {
            return Err(Error::input("--impartial applies only to positions, but this is a value"));
        }
        Ok(self.adapted(Reading { notes, ..Reading::plain(position) }))
    }

    /// Reads the main argument of a command: a position, or else an expression or a sum.
    pub(crate) fn position_or_value(self, text: &str, budget: &Budget) -> Result<Read, Error> {
        self.decide(text, Expected::Position, budget, || self.position(text))
    }

    /// Reads an argument that is as likely to be a value as a position. `position` reads the
    /// argument as a position, and may read a file of that name.
    pub(crate) fn value_or(
        self,
        text: &str,
        budget: &Budget,
        position: impl FnOnce() -> Result<Read, Error>,
    ) -> Result<Read, Error> {
        self.decide(text, Expected::Either, budget, position)
    }

    /// Like `position_or_value`, but boards that are added together stay separate parts, instead of
    /// becoming one board.
    pub(crate) fn position_in_parts(self, text: &str, budget: &Budget) -> Result<Read, Error> {
        let whole = self.position_or_value(text, budget)?;
        let boards = terms(text)
            .filter(|terms| terms.iter().all(|term| !term.is_subtracted))
            .filter(|_| whole.board.grid().is_some() && self.format.is_none())
            .and_then(|terms| sum_of(&terms, |text| self.position(text).ok()));
        Ok(match boards {
            Some(boards) => Reading { to_move: whole.to_move, ..boards },
            None => whole,
        })
    }

    /// Chooses between the readings of a text. Every command and every term of a sum comes here.
    fn decide(
        self,
        text: &str,
        expected: Expected,
        budget: &Budget,
        position: impl FnOnce() -> Result<Read, Error>,
    ) -> Result<Read, Error> {
        if self.format.is_some()
            && (expected == Expected::Position || is_usual_position(self.ruleset, text))
        {
            return position();
        }
        if let Some(error) = ambiguous_minus(self.ruleset, text) {
            return Err(error);
        }
        let position_error = match (!self.is_marked_as_value(text)).then(position) {
            Some(Ok(reading)) if !self.is_also_a_value(text, expected, budget) => {
                return Ok(reading);
            }
            Some(Ok(reading)) if expected == Expected::Position => {
                if let Some(error) = ambiguous_terms(self.ruleset, text) {
                    return Err(error);
                }
                let text = text.trim();
                let what = "it could be a value, as in `upstar calc`, or a board";
                let board = reading.board.to_string();
                return Err(two_readings(text, what, &marked_as_value(text), &board));
            }
            Some(Err(error)) => Some(error),
            Some(Ok(_)) | None => None,
        };
        if let Some(error) = ambiguous_terms(self.ruleset, text) {
            return Err(error);
        }
        if expected == Expected::Position && self.is_like_a_row(text) {
            return Err(Error::input(format!(
                "{} is not a row of a board. If you mean the value, write `{}`",
                quote(text.trim()),
                marked_as_value(text.trim())
            )));
        }
        // A sum with the rule of a heap game, such as `+3 - 1; 0.77`, also parses as two statements.
        if text.contains(';')
            && !text.contains('=')
            && let Some(sum) = self.mixed_sum(text, budget)
        {
            return Ok(sum);
        }
        let error = match position_error {
            Some(error) if expected == Expected::Position && !self.suggests_value(text) => error,
            _ => match (self.expression(text, budget), position_error) {
                (Ok(reading), _) => return Ok(reading),
                (Err(Error::Input(_)), Some(error)) if !is_meant_as_value(text, expected) => error,
                (Err(error), _) => error,
            },
        };
        self.mixed_sum(text, budget).ok_or_else(|| self.explained(error, text, budget))
    }

    /// The most helpful error for a text that was refused with `error`, and that may be a sum.
    fn explained(self, error: Error, text: &str, budget: &Budget) -> Error {
        if !matches!(error, Error::Input(_)) || self.format.is_some() {
            return error;
        }
        for term in terms(text).unwrap_or_default() {
            if let Some(error) = ambiguous_minus(self.ruleset, term.text) {
                return error;
            }
            if is_value_without_braces(term.text, budget) {
                let value = marked_as_value(term.text);
                let board = self
                    .ruleset
                    .read(term.text)
                    .map(|reading| format!(". For the position, write `{}`", reading.board));
                return Error::input(format!(
                    "in a sum, {} needs its braces. For the value, write `{value}`{}",
                    quote(term.text),
                    board.unwrap_or_default()
                ));
            }
        }
        let partisan = Reader { impartial: false, ..self };
        if self.impartial && partisan.mixed_sum(text, budget).is_some() {
            return Error::input("--impartial applies only to positions, but this sum has a value");
        }
        match clearer_sum(self.ruleset, text) {
            Some(sum) => {
                Error::input(format!("{error}. If you mean a sum or difference, write `{sum}`"))
            }
            None => error,
        }
    }

    /// Reads a sum or difference whose terms may be positions of the ruleset, as in `2x3 - 1/2`.
    fn mixed_sum(self, text: &str, budget: &Budget) -> Option<Read> {
        if self.format.is_some() {
            return None;
        }
        match terms(text) {
            Some(terms) => sum_of(&terms, |text| self.term(text, budget)),
            None => self.operated(text, budget),
        }
    }

    fn term(self, text: &str, budget: &Budget) -> Option<Read> {
        if is_value_without_braces(text, budget) {
            return None;
        }
        // A mistyped row with spaces between its squares must not be taken for a sum.
        let is_squares = self.ruleset.is_on_grid() && (text.len() < 2 || text.contains(' '));
        let position = || match is_squares {
            true => Err(Error::input("expected a board without spaces")),
            false => self.position(text),
        };
        self.value_or(text, budget, position).ok()
    }

    /// Reads a position in parentheses, the negative of a position, or a multiple of one.
    fn operated(self, text: &str, budget: &Budget) -> Option<Read> {
        let (count, reading) = match operation(self.ruleset, text)? {
            Operation::Parentheses(text) => {
                (1, self.value_or(text, budget, || self.position(text)).ok()?)
            }
            Operation::Negative(text) => (-1, self.term(text, budget)?),
            Operation::Multiple(count, text) => (count, self.term(text, budget)?),
        };
        let game = if count < 0 { reading.board.negative() } else { reading.board };
        let parts = parts_of(&game);
        let copies = usize::from(count.unsigned_abs());
        // The calculator reads operations on values. Here `2 * 3` would be a mistyped size.
        let is_value = parts.iter().all(|part| part.as_value().is_some());
        if is_value || !(1..=MAX_COPIES).contains(&(copies * parts.len())) {
            return None;
        }
        let game = match copies {
            1 => game,
            _ => AnyPosition::sum(vec![parts; copies].concat()),
        };
        Some(Reading { notes: reading.notes, ..Reading::plain(game) })
    }

    /// Whether a text cannot be one position: it is a game in braces, or a term starts with `+`.
    fn is_marked_as_value(self, text: &str) -> bool {
        let start = text.trim_start_matches(['\u{feff}', ' ']);
        // The rows of a matrix may also be in braces, but a matrix has no `|` between its rows.
        let is_in_braces =
            start.starts_with(['{', '<', '⟨']) && text.contains('|') && !text.contains('"');
        // The graph6 code of a graph with 60 vertices also begins with a brace.
        let is_graph = || self.ruleset.input() == Input::Graph && self.position(text).is_ok();
        let has_plus = |term: &str| term.starts_with('+') && is_expression(term);
        is_in_braces && !is_graph()
            || has_plus(start)
            || terms(text).is_some_and(|terms| terms.iter().any(|term| has_plus(term.text)))
    }

    /// Whether the text of a position could also be meant as a value.
    fn is_also_a_value(self, text: &str, expected: Expected, budget: &Budget) -> bool {
        let is_plausible = match expected {
            // A semicolon in a position starts the rule of a heap game.
            Expected::Either => !text.contains(';'),
            // `3 + 1` lists two heaps, but in `nim(3) + 1` the number could be an integer.
            Expected::Position if has_call(text) => ambiguous_terms(self.ruleset, text).is_some(),
            // A small board in digits, such as `1/2`. No number is written as `002`.
            Expected::Position => {
                let mut numbers = text.split(|c: char| !c.is_ascii_digit());
                // A column such as `2|0` is doubtful, but `10|20` is the usual way to write a board.
                let is_column = !text.contains(['\n', '\r'])
                    && text.split(['|', '/']).all(|row| row.trim().len() <= 1);
                self.ruleset.is_on_grid()
                    && self.ruleset.input() == Input::Other
                    && text.len() < 20
                    && (is_column || !text.trim().contains(['|', ';', '\n']))
                    && !numbers.any(|number| number.len() > 1 && number.starts_with('0'))
            }
        };
        is_plausible
            && is_expression(text)
            && !matches!(Calculator::new().position(text, budget), Err(Error::Input(_)))
    }

    /// Whether a sum, such as `1 + *`, could be a mistyped row of squares of the chosen game.
    fn is_like_a_row(self, text: &str) -> bool {
        self.ruleset.is_on_grid()
            && self.ruleset != Builtin::default()
            && terms(text).is_some_and(|terms| terms.iter().all(|term| term.text.len() == 1))
            && is_expression(text)
    }

    /// Whether a text that was expected to be a position, and is not one, may be an expression.
    fn suggests_value(self, text: &str) -> bool {
        // `-1 -1` is a row of a matrix, and `-1` in Nim is a heap with a mistake.
        let is_negative = text.trim().strip_prefix('-').is_some_and(|rest| {
            !rest.contains(|c: char| c.is_whitespace() || ",;|".contains(c))
                && !is_usual_position(self.ruleset, rest)
        });
        // An operator alone is not enough in a game that the user chose, where a text such as
        // `2*3` is more likely to be a mistyped position.
        has_call(text)
            || is_negative
            || text.contains('{') && text.contains('|')
            || self.ruleset == Builtin::default() && text.contains(['^', '±', '*', '↑', '↓', '+'])
    }
}

/// Whether the calculator reads a text as a game without its outer braces, such as `3|1`.
fn is_value_without_braces(text: &str, budget: &Budget) -> bool {
    lacks_braces(text) && !matches!(Calculator::new().position(text, budget), Err(Error::Input(_)))
}

/// Whether the calculator's error is the one to show, for a text that has no reading.
fn is_meant_as_value(text: &str, expected: Expected) -> bool {
    match expected {
        Expected::Position => is_expression(text),
        Expected::Either => text.contains(['{', '(', '<', '^', '±']),
    }
}

/// The sum of the terms, if `read` can read each of them.
fn sum_of(terms: &[Term<'_>], read: impl Fn(&str) -> Option<Read>) -> Option<Read> {
    let mut parts = Vec::new();
    let mut notes = Vec::new();
    for term in terms {
        let reading = read(term.text)?;
        let game = if term.is_subtracted { reading.board.negative() } else { reading.board };
        parts.extend(parts_of(&game));
        notes.extend(reading.notes);
    }
    Some(Reading { notes, ..Reading::plain(AnyPosition::sum(parts)) })
}
