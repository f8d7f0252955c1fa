//! Reduces a game to canonical form one step at a time, as a textbook does.
//!
//! [`opening`] finds the options of the game, [`reduction`] simplifies them, and [`why`] proves the
//! comparison on which a step rests. [`question`] then answers what was asked about the game.

mod cooling;
mod hot_sum;
mod measures;
mod mex;
mod moves;
mod nim;
mod opening;
mod question;
mod reduction;
mod remarks;
mod report;
mod stalks;
mod strategy;
mod why;
mod writer;
mod written;

use std::cmp::Ordering;

pub(crate) use opening::Positions;
pub(crate) use question::Question;
pub use report::{BinaryRow, Explanation, Item, Line, Reason, Rule, Section, Step, Topic, Why};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, quote};
use upstar_values::short::{Player, Style, Value};
use why::Claim;
use writer::Writer;
pub(crate) use written::{Shape, Written};

/// The most options that one player may have in a game that is explained.
const MAX_OPTIONS: usize = 2_000;

/// Left's options and Right's.
type Sides = [Vec<Value>; 2];

/// Collects the options of one player, and fails if there are too many to explain.
fn limited<T>(options: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    let options: Vec<T> = options.into_iter().take(MAX_OPTIONS + 1).collect();
    if options.len() > MAX_OPTIONS {
        return Err(Error::input(format!(
            "this game is too large to explain: a player has more than {MAX_OPTIONS} options"
        )));
    }
    Ok(options)
}

/// Whether `g` is at least as good as `h` for `player`.
fn is_as_good(player: Player, g: &Value, h: &Value, budget: &Budget) -> Result<bool, Error> {
    budget.check()?;
    let [greater, lesser] = player.first([g, h]);
    Ok(greater.try_cmp(lesser, budget)?.is_some_and(Ordering::is_ge))
}

/// The steps taken so far.
struct Working<'a> {
    writer: Writer,
    budget: &'a Budget,
    /// The value of the game, which no step changes.
    value: Value,
    /// The game as it was given.
    start: String,
    /// If the parts are the heaps of one position, the number that moves give to each.
    heap_numbers: Vec<usize>,
    steps: Vec<Step>,
    sections: Vec<Section>,
    /// For each step, the comparisons on which it rests.
    claims: Vec<Vec<Claim>>,
}

impl Working<'_> {
    /// Takes a step, unless it leaves the game as it was.
    fn push(&mut self, mut step: Step, claims: Vec<Claim>) {
        let before = self.steps.last().map_or(&self.start, |last| &last.result);
        // The mex rule identifies a nimber even in a notation that has no names.
        if step.result == *before && step.rule != Rule::Mex {
            return;
        }
        step.has_why = !claims.is_empty() || step.rule == Rule::NimSum;
        self.steps.push(step);
        self.claims.push(claims);
    }

    /// The label of the part at `index`: `H0` for heap 0 of a position, and otherwise `P1` for the
    /// first part.
    fn part_label(&self, index: usize) -> String {
        match self.heap_numbers.get(index) {
            Some(number) => format!("H{number}"),
            None => format!("P{}", index + 1),
        }
    }

    fn add_section(&mut self, topic: Topic, text: &str, lines: Vec<Line>) {
        self.sections.push(Section { topic, text: text.to_owned(), lines });
    }
}

/// Answers `question` for `game`, or for the option or part of it at the path `expand`. With the path `why`, it also
/// proves the comparison of a step.
pub(crate) fn explain(
    mut game: Written,
    mut question: Question,
    expand: Option<&str>,
    why: Option<&str>,
    positions: &mut dyn Positions,
    style: Style,
    budget: &Budget,
) -> Result<Explanation, Error> {
    let mut labels = expand.into_iter().flat_map(|path| path.split('.'));
    loop {
        let writer = Writer::new(style);
        let mut working = Working {
            start: writer.game(&game)?,
            sections: Vec::new(),
            writer,
            budget,
            value: game.value.clone(),
            heap_numbers: Vec::new(),
            steps: Vec::new(),
            claims: Vec::new(),
        };
        let opening = working.open(&game, positions)?;
        if let Some(label) = labels.next() {
            let mut items = opening.items.into_iter();
            let found = items.find(|(name, _)| name.eq_ignore_ascii_case(label.trim()));
            (_, game) = found.ok_or_else(|| {
                Error::input(format!(
                    "there is no option or part {} to expand; use a label from the working, such as L1",
                    quote(label)
                ))
            })?;
            if matches!(question, Question::Comparison(..)) {
                question = Question::Outcome;
            }
            continue;
        }
        if let Some(sides) = opening.sides {
            working.reduce(sides)?;
        }
        let ending = working.end(&question, &game, &opening.parts, positions)?;
        return Ok(Explanation {
            question: working.introduction(&question)?,
            answer: ending.answer,
            value: working.writer.value(&game.value)?,
            outcome: game.value.outcome(),
            why: why.map(|path| working.why(path)).transpose()?,
            remarks: ending.remarks,
            game: working.start,
            sections: working.sections,
            steps: working.steps,
            notes: Vec::new(),
            is_latex: working.writer.is_latex(),
            is_unfolded: false,
        });
    }
}
