//! Which positions a survey takes, and how threads share them out.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::mpsc;

use rand::Rng as _;

use super::family::{Family, Member};
use super::worker::{Chunk, Worker};
use super::{Progress, Summary, SurveyRequest};
use crate::ai::seeded;
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::exact::Workspace;
use crate::research::calc::Condition;
use crate::value::notation::without_latex;

const MAX_SAMPLE: u64 = 10_000_000;

pub(super) struct Plan {
    pub(super) request: SurveyRequest,
    pub(super) family: Family,
    /// The request's condition, with no LaTeX.
    pub(super) condition: Option<String>,
    pub(super) notes: Vec<String>,
    /// The family's indices that were drawn, in order.
    sample: Option<Vec<u128>>,
}

impl Plan {
    pub(super) fn new(request: SurveyRequest, budget: &Budget) -> Result<Plan, Error> {
        if request.rows.min(request.columns) == 0 || !(1..=request.shards).contains(&request.shard)
        {
            return Err(Error::input(
                "a size is two positive numbers, and a shard is from 1 to the number of shards",
            ));
        }
        let condition =
            request.condition.as_deref().map(without_latex).transpose()?.map(String::from);
        let notes = condition
            .as_deref()
            .map(Condition::parse)
            .transpose()?
            .map_or(Vec::new(), |parsed| parsed.notes().to_vec());
        let mut plan =
            Plan { family: Family::new(&request)?, request, condition, notes, sample: None };
        plan.request.sample.map_or(Ok(()), |size| plan.draw(size, plan.request.seed, budget))?;
        Ok(plan)
    }

    /// Keeps `size` positions, each as likely as another, or all if there are no more.
    fn draw(&mut self, size: u64, seed: u64, budget: &Budget) -> Result<(), Limit> {
        if size > MAX_SAMPLE || size as usize * 48 > budget.memory() {
            return Err(if size > MAX_SAMPLE { Limit::Survey } else { Limit::Memory });
        }
        let (count, mut rng) = (self.family.count(), seeded(seed));
        let is_member = |index: &u128| self.family.member(*index, &mut None).is_some();
        let mut drawn = BTreeSet::new();
        // Where draws would mostly repeat, all members are listed, and the surplus is dropped.
        if count <= (32 * u128::from(size)).max(1 << 16) {
            let mut members = Vec::new();
            for first in (0..count).step_by(1 << 12) {
                budget.check()?;
                members.extend((first..count.min(first + (1 << 12))).filter(is_member));
                if 32 * members.len() > budget.memory() {
                    return Err(Limit::Memory);
                }
            }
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
    pub(super) fn count(&self) -> u128 {
        self.sample.as_ref().map_or(self.family.count(), |sample| sample.len() as u128)
    }

    /// The positions at `indices`, each with its index.
    pub(super) fn members(&self, indices: Range<u128>) -> impl Iterator<Item = (u128, Member)> {
        let mut last = None;
        indices.filter_map(move |index| {
            let drawn = self.sample.as_ref().map_or(index, |sample| sample[index as usize]);
            Some((index, self.family.member(drawn, &mut last)?))
        })
    }

    /// This shard's runs of indices from `start` on. Shards take turns, so their loads are alike.
    fn chunks(&self, start: u128) -> impl Iterator<Item = Range<u128>> + Clone {
        let (count, [shard, shards]) =
            (self.count(), [self.request.shard - 1, self.request.shards].map(u128::from));
        let size = (count / 256).clamp(1, 1024);
        let numbers = (start / size / shards..).map(move |round| round * shards + shard);
        let chunks = numbers.map(move |n| (n * size).max(start)..(n * size + size).min(count));
        chunks.take_while(move |chunk| chunk.start < count).filter(|chunk| !chunk.is_empty())
    }

    pub(super) fn progress(&self, chunk: &Chunk, summary: &Summary) -> Progress {
        Progress { examined: summary.examined, share: chunk.end as f64 / self.count() as f64 }
    }

    /// Runs from index `start`, and hands each chunk to `write` in order, with the summary so far.
    pub(super) fn run(
        &self,
        start: u128,
        summary: &mut Summary,
        budget: &Budget,
        write: &mut dyn FnMut(&Chunk, &mut Summary) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut take = |chunk: Result<Chunk, Error>| {
            let mut chunk = chunk?;
            summary.add(&mut chunk, self.request.smallest)?;
            write(&chunk, summary)?;
            Ok(budget.check()?)
        };
        let (threads, mut workspace) = (budget.threads(), Workspace::default());
        let budget = budget.child().with_memory(budget.memory() / 8 * 7).with_threads(1);
        if threads == 1 {
            let mut worker = Worker::new(self, workspace, budget, 1)?;
            return self.chunks(start).try_for_each(|chunk| take(worker.run(chunk)));
        }
        let workers =
            (0..threads).map(|_| Worker::new(self, workspace.fork()?, budget.clone(), threads));
        let workers: Vec<Worker<'_>> = workers.collect::<Result<_, Error>>()?;
        drop(workspace);
        std::thread::scope(|scope| {
            // Threads take chunks in turn, and each may run only a little ahead of the writer.
            let mut queues = Vec::new();
            for (thread, mut worker) in workers.into_iter().enumerate() {
                let (sender, chunks) = mpsc::sync_channel(32);
                let mut own = self.chunks(start).skip(thread).step_by(threads);
                scope.spawn(move || own.try_for_each(|chunk| sender.send(worker.run(chunk)).ok()));
                queues.push(chunks);
            }
            let result =
                queues.iter().cycle().map_while(|queue| queue.recv().ok()).try_for_each(&mut take);
            budget.cancel();
            result
        })
    }
}
