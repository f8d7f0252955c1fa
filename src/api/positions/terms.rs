//! Cuts the text of a sum or difference into its terms.

use std::ops::Range;

/// One term of a sum or difference.
pub(super) struct Term<'a> {
    pub(super) is_subtracted: bool,
    /// The offset of the term in the trimmed text of the sum.
    pub(super) start: usize,
    pub(super) text: &'a str,
}

impl Term<'_> {
    fn new(sum: &str, range: Range<usize>, is_subtracted: bool) -> Term<'_> {
        let text = sum[range.clone()].trim_start();
        Term { is_subtracted, start: range.end - text.len(), text: text.trim_end() }
    }
}

/// Cuts a line at each `+` or `-` that has a space on both sides and is outside all brackets and
/// quotes. Returns `None` if the text has several lines or only one term.
pub(super) fn terms(text: &str) -> Option<Vec<Term<'_>>> {
    let text = text.trim();
    let mut terms = Vec::new();
    let mut start = 0;
    let mut is_subtracted = false;
    let mut depth = 0_usize;
    let mut is_quoted = false;
    for (i, symbol) in text.char_indices() {
        let end = i + symbol.len_utf8();
        match symbol {
            '\n' | '\r' => return None,
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '{' | '[' | '⟨' => depth += 1,
            ')' | '}' | ']' | '⟩' => depth = depth.saturating_sub(1),
            '+' | '-' | '−'
                if depth == 0 && text[..i].ends_with(' ') && text[end..].starts_with(' ') =>
            {
                terms.push(Term::new(text, start..i, is_subtracted));
                start = end;
                is_subtracted = symbol != '+';
            }
            _ => {}
        }
    }
    terms.push(Term::new(text, start..text.len(), is_subtracted));
    (terms.len() > 1).then_some(terms)
}

/// Whether a text calls a function, as `kayles(5)` and `snort("a-b")` do.
pub(super) fn has_call(text: &str) -> bool {
    text.match_indices('(').any(|(i, _)| text[..i].ends_with(char::is_alphabetic))
}

const SIGNS: [char; 3] = ['+', '-', '−'];

/// Whether a text ends in a sign that belongs to the next term, and does not join two terms.
fn ends_in_own_sign(text: &str) -> bool {
    text.strip_suffix(SIGNS).map(str::trim_end).is_some_and(|before| {
        before.is_empty() || before.ends_with(SIGNS) || before.ends_with(['(', '/', ':'])
    })
}

/// The places of the whole numbers that an expression adds or subtracts, and that have no sign of
/// their own. There are two in `2-(nim(3)+1)`, and none in `+2 + {1|0}` or in `+(1 + 2)`.
pub(super) fn bare_numbers(text: &str) -> Vec<Range<usize>> {
    let mut numbers = Vec::new();
    // The depth of nesting in brackets, not counting outer parentheses that only group terms.
    let mut depth = 0_usize;
    let mut is_quoted = false;
    for (i, symbol) in text.char_indices() {
        let before = || text[..i].trim_end();
        let is_group = || {
            let is_marked = before().ends_with('+') && ends_in_own_sign(before());
            !is_marked && !text[..i].ends_with(|c: char| c.is_alphanumeric() || "*^".contains(c))
        };
        let starts_term = || {
            before().is_empty()
                || before().ends_with('(')
                || before().ends_with(SIGNS) && !ends_in_own_sign(before())
        };
        match symbol {
            '"' | '\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' if depth == 0 && is_group() => {}
            '(' | '{' | '[' | '⟨' => depth += 1,
            ')' | '}' | ']' | '⟩' => depth = depth.saturating_sub(1),
            '0'..='9' if depth == 0 && starts_term() => {
                let after = text[i..].trim_start_matches(|c: char| c.is_ascii_digit());
                let next = after.trim_start().chars().next();
                if next.is_none_or(|next| next == ')' || SIGNS.contains(&next)) {
                    numbers.push(i..text.len() - after.len());
                }
            }
            _ => {}
        }
    }
    numbers
}
