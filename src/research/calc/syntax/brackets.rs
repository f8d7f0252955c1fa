//! Finds a missing bracket or quote. The parser often notices one far from its place, and for
//! another reason, so this gives the better message for a line that failed to parse.

use upstar_values::error::Error;
use upstar_values::short::notation::Cursor;

const BRACKETS: [[&str; 2]; 4] = [["(", ")"], ["{", "}"], ["[", "]"], ["⟨", "⟩"]];
pub(super) const QUOTES: [[&str; 2]; 3] = [["\"", "\""], ["'", "'"], ["“", "”"]];
/// The search gives up on a line with more open brackets than this, to bound its memory.
const MAX_OPEN: usize = 10_000;

fn unclosed(place: Cursor<'_>, [open, close]: [&str; 2]) -> Error {
    place.error(format!("this `{open}` is never closed: a `{close}` is missing"))
}

/// The error for the first bracket or quote that has no partner, if there is one.
pub(super) fn unmatched(mut cursor: Cursor<'_>) -> Option<Error> {
    let mut open: Vec<(Cursor<'_>, [&str; 2])> = Vec::new();
    while open.len() <= MAX_OPEN {
        let place = cursor;
        let Some(symbol) = cursor.symbol() else {
            return open.pop().map(|(place, pair)| unclosed(place, pair));
        };
        if let Some(&pair) = QUOTES.iter().find(|pair| pair[0] == symbol) {
            cursor.take_while(|c| !pair[1].contains(c));
            if cursor.symbol().is_none() {
                return Some(unclosed(place, pair));
            }
        } else if let Some(&pair) = BRACKETS.iter().find(|pair| pair[0] == symbol) {
            open.push((place, pair));
        } else if let Some(&pair) = BRACKETS.iter().find(|pair| pair[1] == symbol) {
            if !open.iter().rev().any(|(_, other)| *other == pair) {
                let cause = format!("this `{symbol}` has no `{}` before it", pair[0]);
                return Some(place.error(cause));
            }
            let (start, innermost) = open.pop()?;
            if innermost != pair {
                return Some(unclosed(start, innermost));
            }
        }
    }
    None
}
