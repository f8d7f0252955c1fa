//! The options that every command takes.

use std::time::Duration;

use rand::{Rng as _, SeedableRng};
use upstar_values::budget::Budget;
use upstar_values::short::Notation;

use crate::api::Engine;
use crate::api::values::Style;

/// The default time limit for exact computations.
pub(super) const EXACT_TIME: Duration = Duration::from_secs(60);
/// The approximate memory that the program uses before it allocates any table.
const BASE_MEMORY: usize = 6 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Options {
    /// Print each answer as a JSON object on one line
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// The notation for values [default: unicode, or ascii with --json]
    #[arg(long, global = true, ignore_case = true, value_parser = crate::cli::names::choice::<Notation>())]
    notation: Option<Notation>,
    /// The time limit for each answer, such as 200ms, 5s or 10m [default: 60s for exact results, 1s
    /// for a computer player's move]
    #[arg(long, global = true, value_parser = duration)]
    pub(super) time: Option<Duration>,
    /// The memory limit, such as 512M or 4G
    #[arg(long, global = true, default_value = "2G", value_parser = bytes)]
    memory: usize,
    /// The number of threads for a search [default: one for each core]
    #[arg(long, global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The seed for random choices, which makes them repeatable
    #[arg(long, global = true)]
    seed: Option<u64>,
    /// Stop a search after about this many positions. Together with --seed and --threads 1, this
    /// makes play repeatable
    #[arg(long, global = true)]
    nodes: Option<u64>,
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}

fn bytes(text: &str) -> Result<usize, String> {
    let bytes = text.parse::<bytesize::ByteSize>()?.as_u64();
    if bytes < 8_000_000 {
        return Err("the memory limit must be at least 8M".into());
    }
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

impl Options {
    pub(super) fn style(&self) -> Style {
        let for_people = Style::abridged(self.notation.unwrap_or_default());
        if self.json { self.program_style() } else { for_people }
    }

    pub(super) fn program_style(&self) -> Style {
        Style::whole(self.notation.unwrap_or(Notation::Ascii))
    }

    pub(super) fn engine(&self) -> Engine {
        Engine::new().with_style(self.style())
    }

    pub(super) fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    pub(super) fn seed_or(&self, usual: u64) -> u64 {
        self.seed.unwrap_or(usual)
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| upstar_play::ai::Rng::from_os_rng().random::<u32>().into())
    }

    /// The time limit for a computer player's move. If only `--nodes` is given, there is none.
    pub(super) fn move_time(&self) -> Duration {
        self.time.unwrap_or(if self.nodes.is_some() {
            Duration::MAX
        } else {
            Duration::from_secs(1)
        })
    }

    /// A budget with the limits on memory, nodes and threads, but no time limit.
    pub(super) fn budget(&self) -> Budget {
        self.budget_for_each_of(1)
    }

    /// Like `budget`, but with the cores divided among `jobs` jobs that run at the same time.
    pub(super) fn budget_for_each_of(&self, jobs: usize) -> Budget {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from) / jobs;
        let threads = self.threads.map_or_else(cores, usize::from);
        let budget = Budget::default().with_memory(self.memory - BASE_MEMORY).with_threads(threads);
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }
}
