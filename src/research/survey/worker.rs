//! One thread of a survey.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Survey;
use super::family::Member;
use super::lines::{Format, Row};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::exact::Evaluator;
use crate::report::ValueReport;
use crate::research::calc;
use crate::value::Game;

/// The results for a run of indices.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(crate) lines: String,
    /// The index after the last.
    pub(crate) end: u128,
    pub(super) examined: u64,
    pub(super) matched: u64,
    pub(super) out_of_reach: u64,
    /// The values that this thread had not met before, with their sizes as nimbers.
    pub(super) news: Vec<(Row, Option<u64>)>,
}

pub(super) struct Worker<'a> {
    survey: &'a Survey,
    evaluator: Evaluator,
    budget: Budget,
    /// For each value met, the line around a position, or `None` if the condition fails.
    lines: FxHashMap<Game, Option<(&'static str, String)>>,
    bytes: usize,
}

impl<'a> Worker<'a> {
    pub(super) fn new(survey: &'a Survey, mut evaluator: Evaluator, budget: Budget) -> Worker<'a> {
        evaluator.exhaustive = survey.sample.is_none() && survey.shard[1] == 1;
        Worker { survey, evaluator, budget, lines: FxHashMap::default(), bytes: 0 }
    }

    pub(super) fn run(&mut self, indices: Range<u128>) -> Result<Chunk, Error> {
        let end = indices.end;
        let mut members: Vec<Member> = Vec::with_capacity((end - indices.start) as usize);
        members.extend(self.survey.members(indices).map(|(_, member)| member));
        let room = if self.survey.condition.is_none() { 200 * members.len() } else { 0 };
        let lines = String::with_capacity(room);
        let mut chunk = Chunk { end, examined: members.len() as u64, lines, ..Chunk::default() };
        // One clock serves for as many positions as fit, and starts again at one that runs it out.
        let mut next = 0;
        while next < members.len() {
            let first = next;
            let budget = self
                .budget
                .clone()
                .with_time(self.survey.time)
                .with_memory(self.budget.memory() / 8 * 7);
            let mut evaluator = std::mem::take(&mut self.evaluator);
            let result = evaluator.job(&budget, |evaluator| {
                // A store that holds nothing may be a new one, in which the old keys mean nothing.
                if evaluator.store.meter.held() == 0 || self.bytes > self.budget.memory() / 8 {
                    (self.lines, self.bytes) = Default::default();
                }
                members[next..].iter().try_for_each(|member| {
                    self.examine(member, evaluator, &mut chunk).map(|()| next += 1)
                })
            });
            self.evaluator = evaluator;
            match result {
                Err(Error::Limit(limit)) if limit != Limit::Cancelled => {
                    // With tables too small for all smaller positions, it is better to rule some out.
                    let can_sift =
                        limit == Limit::Memory && std::mem::take(&mut self.evaluator.exhaustive);
                    if next == first && !can_sift {
                        self.give_up(&members[next], limit, &mut chunk);
                        next += 1;
                    }
                }
                Err(Error::Input(error)) => {
                    return Err(Error::input(format!(
                        "at {}: {error}",
                        self.survey.family.text(&members[next])
                    )));
                }
                result => result?,
            }
        }
        Ok(chunk)
    }

    fn examine(
        &mut self,
        member: &Member,
        evaluator: &mut Evaluator,
        chunk: &mut Chunk,
    ) -> Result<(), Error> {
        let Survey { family, condition, format, style, .. } = self.survey;
        let g = family.evaluate(member, evaluator)?;
        let known = match self.lines.entry(g) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let mut line = None;
                if condition
                    .as_ref()
                    .map_or(Ok(true), |condition| calc::holds(condition, Some(g), evaluator))?
                {
                    let report = ValueReport::new(String::new(), &mut evaluator.store, g, *style)?;
                    self.bytes += line.insert(format.around_position(&report)).1.len();
                    let row = Row {
                        position: family.text(member),
                        value: report.value,
                        temperature: report.temperature,
                    };
                    chunk.news.push((row, g.as_nimber()));
                }
                self.bytes += 200;
                unknown.insert(line)
            }
        };
        if let Some((before, after)) = known {
            chunk.lines.push_str(before);
            family.write(member, &mut chunk.lines);
            chunk.lines.push_str(after);
            chunk.matched += 1;
        }
        Ok(())
    }

    fn give_up(&self, member: &Member, limit: Limit, chunk: &mut Chunk) {
        let position = self.survey.family.text(member);
        chunk.lines += &match self.survey.format {
            Format::Jsonl => format!(
                "{}\n",
                serde_json::json!({ "position": position, "error": limit.to_string() })
            ),
            Format::Csv => format!("{position},,,,,,,\n"),
        };
        chunk.out_of_reach += 1;
    }
}
