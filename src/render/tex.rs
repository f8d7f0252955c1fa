//! Values for LaTeX documents.

use upstar_values::short::{Notation, Style, Value, notation};

/// The most rows of a table that fit on one page.
pub(super) const ROWS_ON_A_PAGE: usize = 40;

/// A value for math mode. A very long value is cut where LaTeX allows it, and ends in `\dots`.
pub(super) fn value(value: &Value) -> String {
    let whole = Style::abridged(Notation::Latex).write(value).ok();
    // An abridged text may stop inside a group. It is the only kind that is not ASCII.
    let whole = whole.filter(|text| text.is_ascii());
    whole.unwrap_or_else(|| notation::label(&value.forms, value.root, Notation::Latex))
}
