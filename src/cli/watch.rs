//! While long work runs: a progress line on a terminal, and Ctrl-C as a cancellation.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};
use signal_hook::consts::SIGINT;

use crate::budget::Budget;

pub(super) struct Watch {
    pub(super) budget: Budget,
    /// While this is set nothing would notice a cancellation, so Ctrl-C ends the process.
    idle: Arc<AtomicBool>,
    on_terminal: bool,
}

impl Watch {
    pub(super) fn new(budget: Budget) -> io::Result<Watch> {
        let idle = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&idle))?;
        signal_hook::flag::register(SIGINT, Arc::clone(budget.flag()))?;
        Ok(Watch { budget, idle, on_terminal: io::stderr().is_terminal() })
    }

    /// Runs `work`, for at most `time`, showing how many positions it has looked at.
    pub(super) fn run<T>(&self, time: Duration, work: impl FnOnce(&Budget) -> T) -> T {
        let budget = self.budget.clone().with_time(time);
        let start = budget.steps();
        let progress = || {
            let left =
                budget.time_left().map_or(String::new(), |t| format!(", {} s left", t.as_secs()));
            format!("{} positions{left} (Ctrl-C stops)", HumanCount(budget.steps() - start))
        };
        self.showing(progress, || work(&budget))
    }

    /// Runs `work`, with the line that `progress` gives once it has taken a while.
    pub(super) fn showing<T>(
        &self,
        progress: impl Fn() -> String + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        self.idle.store(false, Ordering::Relaxed);
        let result = std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            if self.on_terminal {
                scope.spawn(move || {
                    let spinner = ProgressBar::new_spinner();
                    while ended.recv_timeout(Duration::from_millis(300))
                        == Err(RecvTimeoutError::Timeout)
                    {
                        spinner.set_message(progress());
                        spinner.tick();
                    }
                    spinner.finish_and_clear();
                });
            }
            work()
        });
        self.idle.store(true, Ordering::Relaxed);
        result
    }
}
