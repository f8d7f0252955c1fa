//! The working for a sum of nimbers.

use upstar_games::heaps;
use upstar_values::error::Error;
use upstar_values::short::{Form, Value};

use super::{BinaryRow, Line, Rule, Shape, Step, Topic, Why, Working, Written};

pub(super) fn nimber(size: u64) -> Result<Value, Error> {
    Ok(Value::from_leaf(Form::up_star(0, size)?.into()))
}

/// The nim-value of each part, if all the parts are nimbers.
pub(super) fn nim_values(parts: &[Written]) -> Option<Vec<u64>> {
    parts.iter().map(|part| part.value.root.as_nimber()).collect()
}

/// The sizes of the heaps, if the game is a position of Nim.
pub(super) fn nim_heaps(game: &Written) -> Option<&[u64]> {
    let Shape::Position(position) = &game.shape else { return None };
    heaps::of(position).filter(|(rules, _)| rules.is_nim()).map(|(_, sizes)| sizes)
}

fn nim_sum(sizes: &[u64]) -> u64 {
    sizes.iter().fold(0, |sum, size| sum ^ size)
}

/// The number of binary digits that the largest size needs.
fn width(sizes: &[u64]) -> usize {
    sizes.iter().max().and_then(|size| size.checked_ilog2()).unwrap_or(0) as usize + 1
}

impl Working<'_> {
    pub(super) fn add_nimbers(&mut self, sizes: &[u64]) -> Result<(), Error> {
        let text = "Add the nimbers by the nim-sum: in binary, without carrying. A column gives 1 \
                    if it has an odd number of 1s.";
        let mut step = Step::new(Rule::NimSum, text.to_owned(), self.writer.value(&self.value)?);
        let width = width(sizes);
        let labelled =
            sizes.iter().enumerate().map(|(index, &size)| (self.part_label(index), size));
        for (label, size) in labelled.chain([("sum".to_owned(), nim_sum(sizes))]) {
            let digits = format!("{size:0width$b}");
            step.binary.push(BinaryRow { label, size: size.to_string(), digits });
        }
        self.push(step, Vec::new());
        Ok(())
    }

    /// Why nimbers add as they do in `step`.
    pub(super) fn why_nim_sum(&self, step: &Step) -> Why {
        let digits: Vec<&str> = step.binary.iter().map(|row| row.digits.as_str()).collect();
        let text = format!(
            "Two games are equal if the second player wins their difference. A nimber is its own \
             negative, so the difference is the parts together with {}. In binary these heaps are \
             {}, and every column has an even number of 1s. Any move changes one heap, so it makes \
             some column odd. The second player then picks a heap with a 1 in the leftmost odd \
             column, and changes its digit in each odd column. This makes the heap smaller and \
             every column even again. So the second player always has a reply, and wins.",
            self.writer.math(&step.result),
            digits.join(", ")
        );
        Why { text, reasons: Vec::new() }
    }

    /// Says, for each part of a sum of nimbers, whether a move in it can win.
    pub(super) fn nim_strategy(&mut self, parts: &[Written], sizes: &[u64]) -> Result<(), Error> {
        let sum = nim_sum(sizes);
        if sum == 0 {
            let text = "Treat each part as a Nim heap. The nim-sum is 0, so every column is even. \
                        A change to one heap makes some column odd, \
                        and the opponent can then make them all even again.";
            self.add_section(Topic::Nim, text, Vec::new());
            return Ok(());
        }
        let width = width(sizes);
        let mut lines = Vec::new();
        for (index, (part, &size)) in parts.iter().zip(sizes).enumerate() {
            let label = self.part_label(index);
            let target = size ^ sum;
            let name = self.writer.value(&nimber(target)?)?;
            let is_heap = matches!(part.shape, Shape::Canonical)
                || nim_heaps(part).is_some_and(|heaps| heaps.len() == 1);
            let verdict = match (is_heap, target < size) {
                (true, true) => format!("Take {} from this heap to win.", size - target),
                (true, false) => "A heap cannot grow, so no move here wins.".to_owned(),
                (false, true) => "That is smaller, so this part has a winning move.".to_owned(),
                (false, false) => "That is larger, so this part need not have such a move.".into(),
            };
            let text = format!(
                "{label} must go from {size} ({size:0width$b}) to {target} ({target:0width$b}). \
                 {verdict}"
            );
            lines.push(Line {
                part: Some(label),
                option: Some(name),
                wins: (is_heap || target < size).then_some(target < size),
                ..Line::new(text)
            });
        }
        let text = format!(
            "Treat each part as a Nim heap. A winning move leaves a nim-sum of 0, so it changes \
             one heap in just the columns where the sum, {sum:0width$b}, has a 1."
        );
        self.add_section(Topic::Nim, &text, lines);
        Ok(())
    }
}
