//! Keeps the end of a program's standard error.

use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const KEPT_BYTES: usize = 2_000;
const KEPT_LINES: usize = 12;

/// The last bytes that a program has written to its standard error.
#[derive(Default)]
pub(super) struct ErrorTail(Arc<Mutex<Vec<u8>>>);

impl ErrorTail {
    /// Reads `pipe` to its end on another thread, so that the program never blocks on it.
    pub(super) fn follow(mut pipe: impl Read + Send + 'static) -> ErrorTail {
        let tail = ErrorTail::default();
        let shared = Arc::clone(&tail.0);
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend_from_slice(&buffer[..count]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
        });
        tail
    }

    /// The last lines. This first waits up to half a second for the reader to reach the end of the
    /// pipe, which stays open if the program is still running.
    pub(super) fn text(&self) -> String {
        for _ in (0..100).take_while(|_| Arc::strong_count(&self.0) > 1) {
            std::thread::sleep(Duration::from_millis(5));
        }
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&kept);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        lines[lines.len().saturating_sub(KEPT_LINES)..].join("\n")
    }
}
