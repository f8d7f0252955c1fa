//! Margins and tables of moves, as text.

use upstar_values::error::Limit;

use super::Show;
use super::board::padded;
use crate::api::moves::{MoveResult, MoveResults};
use crate::api::solve::MarginReport;

/// A table shows a value only if its text has at most this many characters.
const SHORT_FORM: usize = 40;

pub(super) fn is_short(form: &str) -> bool {
    form.chars().nth(SHORT_FORM).is_none()
}

/// The margin, or the range that is proved for it.
pub(super) fn margin(report: MarginReport) -> Option<String> {
    match (report.margin, report.margin_bounds) {
        (Some(margin), _) => Some(margin.to_string()),
        (None, Some((least, Some(most)))) => Some(format!("between {least} and {most}")),
        (None, Some((least, None))) => Some(format!("at least {least}")),
        (None, None) => None,
    }
}

fn result(row: &MoveResult) -> String {
    match (row.wins, row.estimate) {
        (Some(true), _) => "wins".into(),
        (Some(false), _) if row.draws == Some(true) => "draws".into(),
        (Some(false), _) => "loses".into(),
        (None, Some(chance)) => format!("estimated {:.0}%", (100.0 * chance).clamp(1.0, 99.0)),
        (None, None) => "unknown".into(),
    }
}

fn cells(row: &MoveResult) -> [String; 5] {
    let value = match &row.value {
        Some(value) if is_short(value) => value.clone(),
        None if row.canonical_form.is_none() => String::new(),
        _ => "(long)".into(),
    };
    [
        row.listed.label.clone(),
        result(row),
        margin(row.margin).unwrap_or_default(),
        row.stop.clone().unwrap_or_default(),
        value,
    ]
}

impl Show for MoveResults {
    fn line(&self) -> String {
        let summary = |row: &MoveResult| {
            let by = margin(row.margin).map(|margin| format!(" by {margin}"));
            format!("{} {}{}", row.listed.text, result(row), by.unwrap_or_default())
        };
        self.moves.iter().map(summary).collect::<Vec<String>>().join(",")
    }

    /// A column that is empty in every row is left out.
    fn text(&self) -> String {
        let header = ["move", "result", "margin", "stop", "value"].map(String::from);
        let rows: Vec<[String; 5]> = self.moves.iter().map(cells).collect();
        let columns: Vec<(usize, usize)> = (0..header.len())
            .filter_map(|i| {
                let width = rows.iter().map(|row| row[i].chars().count()).max()?;
                (width > 0).then_some((i, width.max(header[i].len())))
            })
            .collect();
        let line = |row: &[String; 5]| {
            let cells = columns.iter().map(|&(i, width)| padded(&row[i], width));
            cells.collect::<Vec<String>>().join("  ").trim_end().to_owned()
        };
        let lines: Vec<String> = [&header].into_iter().chain(&rows).map(line).collect();
        lines.join("\n")
    }

    fn note(&self) -> Option<String> {
        let count =
            |test: fn(&MoveResult) -> bool| self.moves.iter().filter(|row| test(row)).count();
        let winning = count(|row| row.wins == Some(true));
        let open = count(|row| row.wins.is_none());
        let unvalued = count(|row| row.wins.is_some() && row.value.is_none() && row.stop.is_none());
        let mut note = format!(
            "{} has {} move(s), with {winning} proved to win",
            self.player,
            self.moves.len()
        );
        if open > 0 {
            note += &format!("; {open} have only an estimated chance to win");
        }
        if unvalued > 0 {
            note += &format!("; {unvalued} value(s) were too hard to compute");
        }
        Some(note)
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}
