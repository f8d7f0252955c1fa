//! Warns about expressions that are valid but easy to misread.

use upstar_values::error::quote;

use super::Parser;
use super::operands::constant;

/// The maximum number of warnings for one line. More would be hard to read.
const MAX_NOTES: usize = 3;

impl Parser<'_, '_> {
    /// Adds a warning, unless the line already has `MAX_NOTES` of them.
    pub(super) fn note(&mut self, note: String) {
        self.tree.notes.extend((self.tree.notes.len() < MAX_NOTES).then_some(note));
    }

    /// Adds a warning if the variable `name` hides a built-in name. Functions are never hidden.
    pub(super) fn warn_if_hiding(&mut self, name: &str) {
        if name == "pass" || constant(name).is_some() {
            let note =
                format!("the variable {} hides the built-in meaning of that name", quote(name));
            if !self.tree.notes.contains(&note) {
                self.note(note);
            }
        }
    }

    /// Adds a warning if the literal that was just read looks like arithmetic but is not, such as
    /// `2^3`.
    pub(super) fn warn_if_misleading(&mut self, literal: &str) {
        let tail = literal.trim_start_matches(|c: char| c.is_ascii_digit() || "-−/. ".contains(c));
        let number = &literal[..literal.len() - tail.len()];
        let next = self.cursor.rest();
        if !number.ends_with(|c: char| c.is_ascii_digit()) || self.tree.notes.len() >= MAX_NOTES {
            return;
        }
        let literal = quote(literal);
        let is_count = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        self.tree.notes.push(match (tail.strip_prefix('*'), tail.strip_prefix('^')) {
            (Some(after), _) if !after.is_empty() || next.starts_with(['-', '−', '±']) => {
                format!("{literal} is read as the sum {number} + {}; a multiple is written {number} * g", if is_count(after) { tail } else if after.is_empty() { "*" } else { "* + …" })
            }
            (_, Some(after)) if is_count(after) => format!("{literal} is read as the sum {number} + {tail}, where ^ means up, not a power"),
            _ if number.starts_with(['-', '−']) && next.starts_with('.') => {
                format!("the method after {literal} is applied to ({number}{tail}); CGSuite would negate its result")
            }
            _ => return,
        });
    }
}
