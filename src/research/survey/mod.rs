//! Surveys: the values of all positions of a family, in an order that no thread count changes.

mod family;
mod grids;
mod lines;
mod worker;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

use rand::Rng as _;

use crate::ai::seeded;
use crate::budget::Budget;
use crate::error::{Error, Limit, quote};
use crate::exact::{Evaluator, Pool};
use crate::report::Style;
use crate::research::calc;
use crate::value::Value;
pub(crate) use family::Shape;
use family::{Family, Member};
pub(crate) use lines::{Format, Summary};
pub(crate) use worker::Chunk;
use worker::Worker;

const MAX_SAMPLE: u64 = 10_000_000;

pub(crate) struct Survey {
    family: Family,
    /// The family's indices that were drawn, in order.
    sample: Option<Vec<u128>>,
    condition: Option<String>,
    /// Which shard, from 0, and of how many.
    pub(crate) shard: [u32; 2],
    pub(crate) format: Format,
    style: Style,
    /// For each position.
    time: Duration,
}

impl Survey {
    pub(crate) fn new(
        shape: &Shape,
        condition: Option<String>,
        style: Style,
        time: Duration,
    ) -> Result<Survey, Error> {
        if let Some(condition) = &condition {
            calc::holds(condition, None, &mut Evaluator::new())?;
        }
        Ok(Survey {
            family: Family::new(shape)?,
            sample: None,
            condition,
            shard: [0, 1],
            format: Format::Jsonl,
            style,
            time,
        })
    }

    /// Keeps `size` positions, each as likely as another, or all if there are no more.
    pub(crate) fn draw(&mut self, size: u64, seed: u64, budget: &Budget) -> Result<(), Limit> {
        if size > MAX_SAMPLE || size as usize * 48 > budget.memory() {
            return Err(if size > MAX_SAMPLE { Limit::Survey } else { Limit::Memory });
        }
        let (count, mut rng) = (self.family.count(), seeded(seed));
        let is_member = |index: &u128| self.family.member(*index, &mut None).is_some();
        let mut drawn = BTreeSet::new();
        // Where draws would mostly repeat, all members are listed, and the surplus is dropped.
        if count <= (32 * u128::from(size)).max(1 << 16) {
            let mut members: Vec<u128> = (0..count).filter(is_member).collect();
            while drawn.len() < size as usize && !members.is_empty() {
                drawn.insert(
                    members.swap_remove(rng.random_range(0..members.len() as u64) as usize),
                );
            }
        } else {
            while drawn.len() < size as usize {
                budget.check()?;
                drawn.extend(Some(rng.random_range(0..count)).filter(is_member));
            }
        }
        self.sample = Some(drawn.into_iter().collect());
        Ok(())
    }

    /// The number of indices, of which some are passed over as symmetric to others.
    pub(crate) fn count(&self) -> u128 {
        self.sample.as_ref().map_or(self.family.count(), |sample| sample.len() as u128)
    }

    /// The positions at `indices`, each with its index.
    fn members(&self, indices: Range<u128>) -> impl Iterator<Item = (u128, Member)> {
        let mut last = None;
        indices.filter_map(move |index| {
            let drawn = self.sample.as_ref().map_or(index, |sample| sample[index as usize]);
            Some((index, self.family.member(drawn, &mut last)?))
        })
    }

    /// This shard's runs of indices from `start` on. Shards take turns, so their loads are alike.
    fn chunks(&self, start: u128) -> impl Iterator<Item = Range<u128>> + Clone {
        let (count, [shard, shards]) = (self.count(), self.shard.map(u128::from));
        let size = (count / 256).clamp(1, 1024);
        let numbers = (start / size / shards..).map(move |round| round * shards + shard);
        let chunks = numbers.map(move |n| (n * size).max(start)..(n * size + size).min(count));
        chunks.take_while(move |chunk| chunk.start < count).filter(|chunk| !chunk.is_empty())
    }

    pub(crate) fn summary(budget: &Budget) -> Summary {
        Summary::new(budget.memory() / 16)
    }

    /// Takes a line of an earlier run into `summary`, and gives its position.
    pub(crate) fn recount(&self, line: &str, summary: &mut Summary) -> Result<String, Error> {
        let row = self
            .format
            .parse(line)
            .ok_or_else(|| Error::input(format!("{} is no line of a survey", quote(line))))?;
        if row.value.is_empty() {
            summary.out_of_reach += 1;
        } else {
            summary.matched += 1;
            let is_cold = row.value == "0" || row.temperature == "0";
            let value =
                is_cold.then(|| row.value.replace("{*}", "*").parse::<Value>().ok()).flatten();
            summary.note(&row, value.and_then(|value| value.root.as_nimber()));
        }
        Ok(row.position)
    }

    /// The index after `position`, looking from `start`, and the number of positions up to there.
    pub(crate) fn find(
        &self,
        position: &str,
        start: u128,
        budget: &Budget,
    ) -> Result<(u128, u64), Error> {
        let mut examined = 0;
        for chunk in self.chunks(start) {
            budget.check()?;
            for (index, member) in self.members(chunk) {
                examined += 1;
                if self.family.text(&member) == position {
                    return Ok((index + 1, examined));
                }
            }
        }
        Err(Error::input(format!(
            "{} is not in this survey, so the file is another's",
            quote(position)
        )))
    }

    /// Runs from index `start`, and hands each chunk to `write` in order, with the summary so far.
    pub(crate) fn run<E: From<Error>>(
        &self,
        start: u128,
        summary: &mut Summary,
        budget: &Budget,
        mut write: impl FnMut(&Chunk, &Summary) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut take = |chunk: Result<Chunk, Error>| {
            let chunk = chunk?;
            summary.examined += chunk.examined;
            summary.matched += chunk.matched;
            summary.out_of_reach += chunk.out_of_reach;
            chunk.news.iter().for_each(|(row, nimber)| summary.note(row, *nimber));
            write(&chunk, summary)?;
            Ok(budget.check().map_err(Error::from)?)
        };
        let (threads, memory) = (budget.threads(), budget.memory() / 8 * 7);
        if threads == 1 {
            let mut worker =
                Worker::new(self, Evaluator::new(), budget.clone().with_memory(memory));
            return self.chunks(start).try_for_each(|chunk| take(worker.run(chunk)));
        }
        let pool = Pool::new(memory / (threads + 1));
        let budget = budget.child().with_memory(memory / (threads + 1));
        std::thread::scope(|scope| {
            // Threads take chunks in turn, and each may run only a little ahead of the writer.
            let spawn = |thread: usize| {
                let (sender, chunks) = mpsc::sync_channel(32);
                let mut worker = Worker::new(self, Evaluator::in_pool(&pool), budget.clone());
                let mut own = self.chunks(start).skip(thread).step_by(threads);
                scope.spawn(move || own.try_for_each(|chunk| sender.send(worker.run(chunk)).ok()));
                chunks
            };
            let queues: Vec<_> = (0..threads).map(spawn).collect();
            let result =
                queues.iter().cycle().map_while(|queue| queue.recv().ok()).try_for_each(&mut take);
            budget.cancel();
            result
        })
    }
}
