//! Finds the signs, parentheses and multiples that are written around positions.

use upstar_formats::grids::size;
use upstar_games::{AnyRuleset, Input};
use upstar_values::error::{Error, quote};

use super::terms::terms;

/// The longest text in which operations may be nested. It limits the depth of recursion.
const MAX_NESTED: usize = 400;

/// An operation on one game, with the text of that game.
pub(super) enum Operation<'a> {
    Parentheses(&'a str),
    Negative(&'a str),
    Multiple(i16, &'a str),
}

/// The outermost operation in a term such as `(xo)`, `-2x1` or `2 * 2x1`.
pub(super) fn operation(ruleset: AnyRuleset, text: &str) -> Option<Operation<'_>> {
    let text = text.trim();
    if text.len() > MAX_NESTED || text.contains(['\n', '\r', ';']) {
        return None;
    }
    if let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        return Some(Operation::Parentheses(inner));
    }
    // In `-3 4` and `-a-b`, it is not clear how much of the text the sign applies to.
    let is_one_game = |text: &str| {
        text.starts_with('(') || ruleset.is_on_grid() && !text.contains([' ', '+', '-', '−'])
    };
    let multiple = |count: &str, game| {
        let count = count.parse().ok().filter(|_| is_one_game(game))?;
        Some(Operation::Multiple(count, game))
    };
    let count_first = text.split_once(" * ").and_then(|(count, game)| multiple(count, game));
    let count_last = || text.rsplit_once(" * ").and_then(|(game, count)| multiple(count, game));
    count_first.or_else(count_last).or_else(|| {
        let rest = text.strip_prefix(['-', '−'])?;
        // Some programs write `-1` for a square of a matrix.
        let is_square = rest.starts_with('1') && size(rest).is_none();
        (is_one_game(rest) && !is_square).then_some(Operation::Negative(rest))
    })
}

/// Takes each `-` of a line as a minus sign, and puts each board in parentheses. For example,
/// `-xo-ox` becomes `-(xo) - (ox)`. Returns `None` if the signs do not stand between boards.
fn with_minus_signs(ruleset: AnyRuleset, text: &str) -> Option<String> {
    let mut written = String::new();
    let mut signs = String::new();
    for piece in text.split_inclusive(['+', '-']) {
        let board = piece.trim_end_matches(['+', '-']);
        let sign = &piece[board.len()..];
        let board = board.trim();
        if !board.is_empty() {
            if board.trim_matches(['|', '/']) != board || ruleset.read(board).is_err() {
                return None;
            }
            written += match (written.is_empty(), signs.as_str()) {
                (true, "") => "",
                (true, "-") => "-",
                (false, "+") => " + ",
                (false, "-" | "+-") => " - ",
                _ => return None,
            };
            written += &format!("({board})");
            signs.clear();
        }
        signs += sign;
    }
    signs.is_empty().then_some(written)
}

/// Like [`with_minus_signs`], but only a `-` at the start of a term is a sign, as in `-x--o`.
fn with_leading_signs(ruleset: AnyRuleset, text: &str) -> Option<String> {
    let mut has_sign = false;
    let mut boards = Vec::new();
    for term in text.split('+').map(str::trim) {
        let negated = term
            .strip_prefix('-')
            .filter(|rest| !rest.starts_with(['-', '|', '/', ' ']) && ruleset.read(rest).is_ok());
        has_sign |= negated.is_some();
        let sign = if negated.is_some() { "-" } else { "" };
        boards.push(format!("{sign}({})", negated.unwrap_or(term).replace('-', ".")));
    }
    has_sign.then(|| boards.join(" + "))
}

/// The error for a line in which `-` could be either an empty square or a minus sign.
pub(super) fn ambiguous_minus(ruleset: AnyRuleset, text: &str) -> Option<Error> {
    // A board in a file ends with a line break, and may use `-` for its empty squares.
    let is_from_file = text.contains(['\n', '\r']) && terms(text).is_none();
    if !ruleset.is_on_grid() || is_from_file || !text.contains('-') {
        return None;
    }
    let text = text.trim();
    // In a graph, `-` is an edge.
    if ruleset.read(text).ok()?.board.to_string().contains('-') {
        return None;
    }
    let signed = with_minus_signs(ruleset, text).or_else(|| with_leading_signs(ruleset, text))?;
    Some(Error::input(format!(
        "{} is ambiguous: `-` could be a minus sign or an empty square. For a minus sign, write \
         `{signed}`. For an empty square, write `{}`",
        quote(text),
        text.replace('-', ".")
    )))
}

/// How to write a sum of positions that was refused because the ends of its terms are unclear.
pub(super) fn clearer_sum(ruleset: AnyRuleset, text: &str) -> Option<String> {
    if text.len() > MAX_NESTED || text.contains(['\n', '\r']) || !ruleset.is_on_grid() {
        return None;
    }
    if ruleset.input() == Input::Other {
        // `-1` is a square of a matrix more often than it is a difference.
        let has_minus = text.contains('-') && (!text.contains("-1") || text.contains("-1x"));
        return has_minus.then(|| with_minus_signs(ruleset, text)).flatten();
    }
    let function = ruleset.name().replace('-', "_");
    let mut written = String::new();
    for term in terms(text)? {
        ruleset.read(term.text).ok()?;
        if !written.is_empty() {
            written += if term.is_subtracted { " - " } else { " + " };
        }
        written += &format!("{function}(\"{}\")", term.text);
    }
    Some(written)
}
