//! Finds the terms of a sum that could be either a value or a position, such as `2` in Nim.

use std::ops::Range;

use upstar_games::{AnyRuleset, Input};
use upstar_values::error::{Error, quote};

use super::terms::{bare_numbers, has_call, terms};
use crate::research::calc::is_expression;

/// For a sum with more bytes than this, an error shows how to write only the first ambiguous term.
const MAX_REWRITTEN: usize = 400;

/// Whether a text is a position as people usually write one, such as the heap `3` or the edge
/// `1-2`. A number is not taken for a board or for a lone vertex.
pub(super) fn is_usual_position(ruleset: AnyRuleset, text: &str) -> bool {
    let is_usual = match ruleset.input() {
        Input::Graph | Input::RootedGraph => text.contains(['-', '>', ':']),
        Input::Heaps | Input::Other => !ruleset.is_on_grid(),
    };
    is_usual && !has_call(text) && !text.starts_with('+') && ruleset.read(text).is_ok()
}

/// Whether a text has the syntax of a game without its outer braces, such as `2|0`.
pub(super) fn lacks_braces(text: &str) -> bool {
    text.contains('|') && is_expression(text) && !is_expression(&format!("({text})"))
}

/// A value written so that no ruleset takes it for a position.
pub(super) fn marked_as_value(text: &str) -> String {
    if lacks_braces(text) {
        return format!("{{{text}}}");
    }
    let is_number = text.chars().all(|c| c.is_ascii_digit() || c == '/');
    if is_number { format!("+{text}") } else { format!("+({text})") }
}

/// The error for a text that has two readings. It shows how to write each of them.
pub(super) fn two_readings(text: &str, what: &str, as_value: &str, as_position: &str) -> Error {
    Error::input(format!(
        "{} is ambiguous: {what}. For the value, write `{as_value}`. For the position, write \
         `{as_position}`",
        quote(text)
    ))
}

/// The error for an expression or a sum, if one of its terms is both a value and a position.
pub(super) fn ambiguous_terms(ruleset: AnyRuleset, text: &str) -> Option<Error> {
    let is_on_graph = matches!(ruleset.input(), Input::Graph | Input::RootedGraph);
    if ruleset.is_on_grid() && !is_on_graph {
        return None;
    }
    let text = text.trim();
    let terms = match terms(text) {
        Some(terms) => terms.iter().map(|term| (term.start, term.text)).collect(),
        None => vec![(0, text)],
    };
    let is_position = |text: &str| ruleset.read(text).is_ok();
    if !terms.iter().all(|(_, term)| is_expression(term) || is_position(term)) {
        return None;
    }
    // In `3 - 1; 0.77`, the rule after the semicolon may be meant for both heaps.
    let rule = (terms.iter().filter(|(_, term)| is_position(term)))
        .find_map(|(_, term)| term.find(';').map(|place| &term[place..]))
        .unwrap_or_default();
    // A number can be a lone vertex only in a sum that has a graph outside quotes.
    let numbers_are_values = is_on_graph && is_expression(text);
    let mut found: Vec<(Range<usize>, String)> = Vec::new();
    for (start, term) in terms.into_iter().filter(|(_, term)| is_expression(term)) {
        if is_usual_position(ruleset, term) {
            found.extend((!term.contains(';')).then(|| (start..start + term.len(), term.into())));
        } else if !numbers_are_values {
            for number in bare_numbers(term) {
                let position = format!("{}{rule}", &term[number.clone()]);
                if is_position(&position) {
                    found.push((start + number.start..start + number.end, position));
                }
            }
        }
    }
    let first = &text[found.first()?.0.clone()];
    let function = ruleset.name().replace('-', "_");
    let what = format!("{} could be a value or a position of {}", quote(first), ruleset.name());
    if text.len() > MAX_REWRITTEN {
        let as_position = format!("{function}(\"{}\")", found[0].1);
        return Some(two_readings(text, &what, &marked_as_value(first), &as_position));
    }
    let mut as_value = text.to_owned();
    let mut as_position = text.to_owned();
    for (range, position) in found.into_iter().rev() {
        // Two signs in a row could be read as one symbol.
        let space = if text[..range.start].ends_with(['+', '-', '−']) { " " } else { "" };
        let value = format!("{space}{}", marked_as_value(&text[range.clone()]));
        as_value.replace_range(range.clone(), &value);
        as_position.replace_range(range, &format!("{function}(\"{position}\")"));
    }
    Some(two_readings(text, &what, &as_value, &as_position))
}
