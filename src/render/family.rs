//! The terms of a family: as a table for a terminal or for LaTeX, and as a b-file for the OEIS.

use upstar_values::error::{Error, Limit};
use upstar_values::short::Value;

use super::{Show, tex};
use crate::api::sequences::{FamilyReport, FamilyRow, Formula, Pattern, SequenceReport, Term};

/// The maximum width of a column. A longer term overflows its column.
const MAX_COLUMN_WIDTH: usize = 24;

/// Describes a pattern in words. `counter` is the text before a term's number, such as "heap" or "n
/// =".
pub(super) fn describe_pattern(pattern: &Pattern, counter: &str) -> String {
    let Pattern { period, preperiod, saltus, periods, .. } = pattern;
    let saltus = if saltus == "0" { String::new() } else { format!(" with saltus {saltus}") };
    let standing =
        if pattern.proved { "proved".into() } else { format!("observed over {periods} periods") };
    format!("period {period}{saltus} from {counter} {preperiod}, {standing}")
}

/// Describes a formula in words, with one line for each case.
fn describe_formula(formula: &Formula) -> Vec<String> {
    let Formula { cases, start, terms, .. } = formula;
    let standing = format!("from n = {start}, observed in {terms} terms, not proved");
    if let [only] = &cases[..] {
        return vec![format!("formula  {only} {standing}")];
    }
    let period = cases.len();
    let case = |(remainder, text)| format!("         {text} if n mod {period} = {remainder}");
    [format!("formula  {standing}:")]
        .into_iter()
        .chain(cases.iter().enumerate().map(case))
        .collect()
}

/// Formats one term as a line: its n, its outcome and its value.
pub fn term(term: &Term) -> String {
    let line = format!("{:>3}  {}  {}", term.n, term.outcome, term.value.as_deref().unwrap_or(""));
    line.trim_end().to_owned()
}

/// The value of term `i`, or its outcome if the value was not computed.
fn cell(row: &FamilyRow, i: usize) -> String {
    let outcome = || row.outcomes.get(i).map(ToString::to_string);
    row.terms.get(i).cloned().or_else(outcome).unwrap_or_default()
}

/// The cells of the table, with its headings.
fn cells(
    report: &FamilyReport,
    corner: &str,
    cell: impl Fn(&FamilyRow, usize) -> String,
) -> Vec<Vec<String>> {
    let count = report.rows.iter().map(|row| row.outcomes.len()).max().unwrap_or(0);
    let number = |i: usize| (report.from as usize + i).to_string();
    let heading = [corner.to_owned()].into_iter().chain((0..count).map(number)).collect();
    let line = |(m, row)| [number(m)].into_iter().chain((0..count).map(|i| cell(row, i))).collect();
    [heading].into_iter().chain(report.rows.iter().enumerate().map(line)).collect()
}

impl Show for FamilyReport {
    /// The patterns. For a two-parameter family, rows with no pattern are left out.
    fn line(&self) -> String {
        let mut lines = Vec::new();
        for (m, row) in (u64::from(self.from)..).zip(&self.rows) {
            let of_values = match &row.nim_pattern {
                Some(_) => ("nim-values", &row.nim_pattern, row.terms.len()),
                None => ("values", &row.pattern, row.terms.len()),
            };
            let of_outcomes = ("outcomes", &row.outcome_pattern, row.outcomes.len());
            for (name, pattern, count) in
                self.has_values.then_some(of_values).into_iter().chain([of_outcomes])
            {
                lines.push(match (pattern, self.has_m) {
                    (Some(pattern), true) => {
                        format!("m = {m}: {name:<8} {}", describe_pattern(pattern, "n ="))
                    }
                    (Some(pattern), false) => {
                        format!("{name:<8} {}", describe_pattern(pattern, "n ="))
                    }
                    (None, true) => continue,
                    (None, false) => format!("{name:<8} no period shows in {count} terms"),
                });
            }
            let prefix = if self.has_m { format!("m = {m}: ") } else { String::new() };
            let formula = row.formula.iter().flat_map(describe_formula);
            lines.extend(formula.map(|line| format!("{prefix}{line}")));
        }
        lines.join("\n")
    }

    fn text(&self) -> String {
        let mut lines = Vec::new();
        if self.has_m {
            let cells = cells(self, "m\\n", cell);
            let width = |i: usize| {
                cells.iter().map(|line| line[i].chars().count().min(MAX_COLUMN_WIDTH)).max()
            };
            let widths: Vec<usize> = (0..cells[0].len()).filter_map(width).collect();
            for line in &cells {
                let padded =
                    line.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
                lines.push(padded.collect::<Vec<_>>().join("  ").trim_end().to_owned());
            }
        } else if let Some(row) = self.rows.first() {
            for (i, &outcome) in row.outcomes.iter().enumerate() {
                let value = row.terms.get(i).filter(|_| self.has_values).cloned();
                lines.push(term(&Term { n: self.from + i as u32, m: None, value, outcome }));
            }
        }
        (lines.join("\n") + "\n" + &self.line()).trim_end().to_owned()
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

fn tabular(lines: &[Vec<String>], remarks: &str) -> String {
    let line = |cells: &Vec<String>| {
        let in_maths =
            |cell: &String| if cell.is_empty() { String::new() } else { format!("${cell}$") };
        cells.iter().map(in_maths).collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    let remarks: String = remarks.lines().map(|remark| format!("% {remark}\n")).collect();
    let columns = "c".repeat(lines[0].len() - 1);
    let table = |rows: &[Vec<String>], alignment: &str| {
        format!(
            "\\begin{{tabular}}{alignment}{{r|{columns}}}\n{}\\hline\n{}\\end{{tabular}}",
            line(&lines[0]),
            String::from_iter(rows.iter().map(line))
        )
    };
    let rows = &lines[1..];
    if rows.len() <= tex::ROWS_ON_A_PAGE {
        return remarks + &table(rows, "");
    }
    // LaTeX cannot break a `tabular`, but it sets several like words, on as many pages as they need.
    let tables: Vec<String> =
        rows.chunks(tex::ROWS_ON_A_PAGE).map(|rows| table(rows, "[t]")).collect();
    format!("{remarks}\\begin{{flushleft}}\n{}\n\\end{{flushleft}}", tables.join("\\quad\n"))
}

fn numbered<T: std::fmt::Display>(first: u32, terms: &[T]) -> impl Iterator<Item = Vec<String>> {
    (u64::from(first)..).zip(terms).map(|(n, term)| vec![n.to_string(), term.to_string()])
}

fn b_file<T: std::fmt::Display>(first: u32, numbers: &[T]) -> String {
    numbered(first, numbers).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
}

impl FamilyReport {
    /// The terms as a LaTeX `tabular`, preceded by the patterns as comments.
    pub fn to_latex(&self) -> String {
        let cell = |row: &FamilyRow, i: usize| match (row.values.get(i), row.outcomes.get(i)) {
            (Some(value), _) => tex::value(value),
            (None, Some(outcome)) => format!("\\mathrm{{{outcome}}}"),
            (None, None) => String::new(),
        };
        let mut lines = cells(self, if self.has_m { r"m \backslash n" } else { "n" }, cell);
        if let [heading, row] = &mut lines[..]
            && !self.has_m
        {
            row[0] = "G_n".into();
            lines =
                heading.iter().zip(row).map(|(n, term)| vec![n.clone(), term.clone()]).collect();
        }
        tabular(&lines, &self.line())
    }

    /// The terms as an OEIS b-file. Each line has n and its value or nim-value.
    ///
    /// # Errors
    /// [`Error::Input`] unless the terms form a single sequence, and are all integers or all
    /// nimbers.
    pub fn to_b_file(&self) -> Result<String, Error> {
        let all = |number: fn(&Value) -> Option<i128>| {
            let row = self.rows.first().filter(|_| self.has_values && !self.has_m)?;
            row.values.iter().map(number).collect::<Option<Vec<_>>>()
        };
        let numbers = all(|g| g.root.as_nimber().map(i128::from))
            .or_else(|| all(|g| g.root.as_integer().map(i128::from)));
        let unfit = || {
            Error::input(
                "a b-file is for one sequence of values that are all integers, or all nimbers",
            )
        };
        Ok(b_file(self.from, &numbers.ok_or_else(unfit)?))
    }
}

impl SequenceReport {
    /// The nim-values as a LaTeX `tabular`, preceded by the period as a comment.
    pub fn to_latex(&self) -> String {
        let heading = vec!["n".to_owned(), r"\mathcal{G}(n)".to_owned()];
        tabular(
            &Vec::from_iter([heading].into_iter().chain(numbered(0, &self.values))),
            &self.line(),
        )
    }

    /// The nim-values as an OEIS b-file.
    pub fn to_b_file(&self) -> String {
        b_file(0, &self.values)
    }
}
