//! An explanation as text or as LaTeX.

use super::Show;
use crate::api::explain::{BinaryRow, Explanation, Why};

/// A list with more entries than this is folded.
const MAX_UNFOLDED: usize = 12;
/// How many entries stay visible at each end of a folded list.
const KEPT: usize = 4;

impl Show for Explanation {
    fn line(&self) -> String {
        self.answer.as_ref().unwrap_or(&self.value).clone()
    }

    fn text(&self) -> String {
        match (&self.why, self.is_latex) {
            (Some(why), false) => self.proof(why),
            (Some(why), true) => {
                let cases = why.reasons.iter().map(|reason| reason.text.clone());
                format!("{}{}", why.text, environment("itemize", cases))
            }
            (None, false) => self.working(),
            (None, true) => self.latex(),
        }
    }

    fn note(&self) -> Option<String> {
        let notes: Vec<String> = self.notes.iter().map(|note| format!("note: {note}")).collect();
        (!notes.is_empty()).then(|| notes.join("\n"))
    }
}

/// A LaTeX list that starts on a new line. It is empty if there are no items, as LaTeX requires.
fn environment(name: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("\\item {item}\n")).collect();
    if items.is_empty() { items } else { format!("\n\\begin{{{name}}}\n{items}\\end{{{name}}}") }
}

/// The rows of a nim-sum, with their digits in columns.
fn binary_lines(rows: &[BinaryRow]) -> Vec<String> {
    let width = rows.iter().map(|row| row.size.len()).max().unwrap_or(0);
    let line = |row: &BinaryRow| {
        let digits: String = row.digits.chars().flat_map(|digit| [' ', digit]).collect();
        format!("      {:<4} {:>width$} ={digits}", row.label, row.size)
    };
    rows.iter().map(line).collect()
}

/// A nim-sum as a LaTeX array that starts on a new line. It is empty if there are no rows.
fn binary_array(rows: &[BinaryRow]) -> String {
    let Some((sum, parts)) = rows.split_last() else { return String::new() };
    let line = |row: &BinaryRow| format!("\\mbox{{{}}} & {} & {}", row.label, row.size, row.digits);
    let parts: String = parts.iter().map(|row| line(row) + " \\\\\n").collect();
    format!("\n\\[ \\begin{{array}}{{lrr}}\n{parts}\\hline\n{}\n\\end{{array}} \\]", line(sum))
}

impl Explanation {
    /// Replaces the middle of a long list by one line that says what is left out.
    fn folded(&self, mut entries: Vec<String>, indent: &str, kind: &str) -> Vec<String> {
        if !self.is_unfolded && entries.len() > MAX_UNFOLDED {
            let hidden = KEPT..entries.len() - KEPT;
            let line = format!("{indent}… {} {kind} are folded", hidden.len());
            entries.splice(hidden, [line]);
        }
        entries
    }

    fn working(&self) -> String {
        let steps = (1..).zip(&self.steps).map(|(number, step)| {
            let mut lines = vec![format!("{number:>2}. {}", step.text)];
            for side in step.items.chunk_by(|a, b| a.label[..1] == b.label[..1]) {
                let items =
                    side.iter().map(|item| format!("      {:<3} {}", item.label, item.text));
                lines.extend(self.folded(items.collect(), "      ", "lines"));
            }
            lines.extend(self.folded(binary_lines(&step.binary), "      ", "lines"));
            lines.push(format!("    G = {}", step.result));
            lines.join("\n")
        });
        let mut lines = Vec::from_iter(self.question.clone());
        lines.push(format!("G = {}", self.game));
        lines.extend(self.folded(steps.collect(), "    ", "steps"));
        lines.push(self.conclusion(&self.value));
        for section in &self.sections {
            lines.push(section.text.clone());
            let cases = section.lines.iter().map(|line| format!("  {}", line.text));
            lines.extend(self.folded(cases.collect(), "  ", "lines"));
        }
        lines.extend(self.remarks.iter().cloned());
        lines.join("\n")
    }

    fn conclusion(&self, value: &str) -> String {
        format!("The canonical form is {value}. It has no dominated or reversible option.")
    }

    fn proof(&self, why: &Why) -> String {
        let cases = why.reasons.iter().map(|reason| format!("  {}  {}", reason.path, reason.text));
        let mut lines = vec![why.text.clone()];
        lines.extend(self.folded(cases.collect(), "  ", "cases"));
        lines.join("\n")
    }

    fn latex(&self) -> String {
        let steps = self.steps.iter().map(|step| {
            let items = step.items.iter().map(|item| format!("{}: {}", item.label, item.text));
            let lists = environment("itemize", items) + &binary_array(&step.binary);
            format!("{}{lists}\n\\[ G = {} \\]", step.text, step.result)
        });
        let question: String = self.question.iter().map(|text| format!("{text}\n")).collect();
        let sections = self.sections.iter().map(|section| {
            let cases = section.lines.iter().map(|line| line.text.clone());
            format!("{}{}\n", section.text, environment("itemize", cases))
        });
        let sections: String = sections.collect();
        format!(
            "{question}Let $G = {}$.{}\n{}\n{sections}{}",
            self.game,
            environment("enumerate", steps),
            self.conclusion(&format!("${}$", self.value)),
            self.remarks.join("\n")
        )
    }
}
