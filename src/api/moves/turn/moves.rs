//! The numbered moves of a turn: listing them, and reading the one that a person typed.

use serde::Serialize;
use upstar_games::Ruleset;
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};
use upstar_values::short::Value;

use super::Turn;
use super::parts::{board_of, letter, parts, with_part, write};
use crate::api::AnyPosition;
use crate::api::moves::Change;
use crate::api::moves::play::changes;
use crate::api::moves::text::{move_label, move_text};
use crate::api::positions::MoveName;
use crate::api::values::Style;

/// The most moves that are listed.
const MAX_LISTED: usize = 5_000;
/// The list of moves also ends once it takes about this much memory.
const MAX_LISTED_BYTES: usize = 4 << 20;
/// The most moves that are compared with a typed move.
const MAX_SEARCHED: usize = 1_000_000;

/// A legal move in a [`Turn`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TurnMove {
    /// Its place in the list of moves, counting from 1. It is `None` if the engine chose a move
    /// beyond the end of a very long list.
    pub number: Option<usize>,
    /// The move in short, as it can be typed. It is never just a whole number.
    #[serde(rename = "move")]
    pub text: String,
    /// The move as a person reads it, such as `2 counters from heap 1`. It can be typed too.
    pub label: String,
    /// The part in which the move is made, counting from 0.
    pub part: usize,
    /// That part after the move, unless `text` already says what it is.
    pub result: Option<String>,
    /// If the part is a board, the squares that the move changes.
    pub changes: Vec<Change>,
    /// The whole position after the move.
    #[serde(skip)]
    pub after: AnyPosition,
}

/// A move as the ruleset of its part gives it.
struct Candidate<'a> {
    number: Option<usize>,
    parts: &'a [AnyPosition],
    part: usize,
    name: MoveName,
    option: AnyPosition,
}

impl Candidate<'_> {
    /// The text of the move within its part, and the part after it unless the text says that.
    fn words(&self, style: Style) -> Result<(String, Option<String>), Error> {
        let part = &self.parts[self.part];
        let board = board_of(&self.option).map(|(board, _)| board);
        let result = write(board.as_ref().unwrap_or(&self.option), style)?;
        let name = move_text(board.as_ref().unwrap_or(part), &self.name);
        // A value has no names for its moves, and some rulesets name a move by its result.
        let is_result = matches!(self.name, MoveName::Words(_))
            && (name == result || name == self.option.to_string());
        Ok(if is_result || part.as_value().is_some() {
            (format!("to {result}"), None)
        } else if is_number(&name) {
            // The name alone would be taken for a number in the list of moves.
            (format!("at {name}"), Some(result))
        } else {
            (name, Some(result))
        })
    }

    /// The label of the move within its part, if it says more than the move's name does.
    fn label(&self) -> Option<String> {
        let label = move_label(&self.parts[self.part], &self.name);
        (label != self.name.to_string()).then_some(label)
    }

    fn describe(&self, turn: &Turn, style: Style) -> Result<TurnMove, Error> {
        let (words, result) = self.words(style)?;
        let in_part = |words: String| match letter(self.part, self.parts.len()) {
            Some(letter) => format!("{letter}: {words}"),
            None => words,
        };
        let before = board_of(&self.parts[self.part]).and_then(|(board, _)| board.cells());
        let boards = before.zip(board_of(&self.option));
        Ok(TurnMove {
            number: self.number,
            label: in_part(self.label().unwrap_or_else(|| words.clone())),
            text: in_part(words),
            part: self.part,
            result,
            changes: boards.map_or(Vec::new(), |(before, (after, _))| changes(&before, &after)),
            after: with_part(&turn.position, self.part, &self.option),
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Visits the moves in order until `visit` returns true, and returns whether it did.
fn any_move(
    turn: &Turn,
    mut visit: impl FnMut(usize, Candidate<'_>) -> Result<bool, Error>,
) -> Result<bool, Error> {
    let parts = &parts(&turn.position)[..];
    let mut count = 0;
    let mut result = Ok(false);
    for (part, position) in parts.iter().enumerate() {
        let has_stopped = position.any_move(turn.player, &mut |name, option| {
            count += 1;
            result = option.checked().and_then(|option| {
                visit(count, Candidate { number: Some(count), parts, part, name, option })
            });
            result != Ok(false)
        });
        if has_stopped {
            break;
        }
    }
    result
}

/// The first moves of a turn, and whether they are all of them.
pub(super) fn list(turn: &Turn, style: Style) -> Result<(Vec<TurnMove>, bool), Error> {
    let mut moves = Vec::new();
    let mut bytes = 0;
    let is_cut_short = any_move(turn, |number, candidate| {
        if number > MAX_LISTED || bytes > MAX_LISTED_BYTES {
            return Ok(true);
        }
        let listed = candidate.describe(turn, style)?;
        bytes += listed.text.len() + listed.label.len();
        bytes += listed.result.as_ref().map_or(0, String::len);
        bytes += listed.after.heap_bytes();
        moves.push(listed);
        Ok(false)
    })?;
    Ok((moves, !is_cut_short))
}

/// The move that leads to `after`, which must be an option of the turn's position.
pub(super) fn leading_to(
    turn: &Turn,
    after: &AnyPosition,
    style: Style,
) -> Result<TurnMove, Error> {
    let mut found = None;
    any_move(turn, |number, candidate| {
        if with_part(&turn.position, candidate.part, &candidate.option) == *after {
            found = Some(candidate.describe(turn, style)?);
        }
        Ok(found.is_some() || number == MAX_LISTED)
    })?;
    if let Some(found) = found {
        return Ok(found);
    }
    let before = parts(&turn.position);
    let changed = parts(after).into_iter().enumerate().find(|(i, new)| before.get(*i) != Some(new));
    let candidate = changed.and_then(|(part, option)| {
        let name = before.get(part)?.name_of(&option, turn.player)?;
        Some(Candidate { number: None, parts: &before, part, name, option })
    });
    let missing = || Error::input("the chosen move is not among the moves that the rules list");
    candidate.ok_or_else(missing)?.describe(turn, style)
}

pub(super) fn game_over(turn: &Turn) -> Error {
    Error::input(format!("the game is over, because {} has no move", turn.player))
}

/// Splits a typed move into the part that it names, if any, and the rest.
fn split_letter(typed: &str, count: usize) -> (Option<usize>, &str) {
    let named = typed.split_once(':').and_then(|(start, rest)| {
        let start = Some(start.trim().to_uppercase());
        Some((Some((0..count).find(|&part| letter(part, count) == start)?), rest.trim()))
    });
    named.unwrap_or((None, typed))
}

fn without_preposition(text: &str) -> &str {
    text.strip_prefix("to ").or_else(|| text.strip_prefix("at ")).unwrap_or(text)
}

pub(super) fn read(
    turn: &Turn,
    typed: &str,
    style: Style,
    budget: &Budget,
) -> Result<TurnMove, Error> {
    let typed = typed.split_whitespace().collect::<Vec<&str>>().join(" ");
    let (part, words) = split_letter(&typed, parts(&turn.position).len());
    let bare = without_preposition(words);
    let value = Value::try_parse(bare, budget).ok();
    let is_meant = |candidate: &Candidate<'_>| {
        if is_number(&typed) {
            return Ok(candidate.number == typed.parse().ok());
        }
        if part.is_some_and(|part| part != candidate.part) {
            return Ok(false);
        }
        if let Some(option) = candidate.option.as_value() {
            return Ok(value.as_ref() == Some(option));
        }
        let (own, _) = candidate.words(style)?;
        let is_named = own == words || without_preposition(&own) == words;
        let is_labelled = candidate.label().is_some_and(|label| label == words);
        Ok::<_, Error>(is_named || is_labelled || candidate.name.to_string() == words)
    };
    let mut found: Vec<TurnMove> = Vec::new();
    let mut count = 0;
    let has_stopped = any_move(turn, |number, candidate| {
        count = number;
        if is_meant(&candidate)? {
            let described = candidate.describe(turn, style)?;
            if found.first().is_none_or(|first| first.after != described.after) {
                found.push(described);
            }
        }
        if number > MAX_LISTED {
            budget.check()?;
        }
        let is_enough = if is_number(&typed) || number > MAX_LISTED { 1 } else { 2 };
        Ok(found.len() >= is_enough || number == MAX_SEARCHED)
    })?;
    let typed_text = quote(&typed);
    Err(Error::input(match &found[..] {
        [only] => return Ok(only.clone()),
        [] if count == 0 => return Err(game_over(turn)),
        [] if has_stopped => format!("{typed_text} is not among the first {count} moves"),
        [] if is_number(&typed) => format!("the moves are numbered from 1 to {count}"),
        [] => format!("{typed_text} is not a legal move for {}", turn.player),
        _ => format!("{typed_text} could mean several moves, so give the number of one"),
    }))
}
