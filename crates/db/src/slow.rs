//! The log of slow statements. It has their text and never their values, which may be personal.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A list of placeholders can run to thousands.
const LONGEST_TEXT: usize = 1000;

/// One for the process, like the log itself.
static THRESHOLD_MS: AtomicU64 = AtomicU64::new(u64::MAX);

/// From now on, a statement that takes at least this long is logged.
pub fn log_statements_from(threshold: Duration) {
    THRESHOLD_MS.store(threshold.as_millis() as u64, Ordering::Relaxed);
}

/// Times a statement until it is dropped, so one that fails or is given up counts too.
pub struct Stopwatch<'a> {
    sql: &'a str,
    started: Instant,
}

impl<'a> Stopwatch<'a> {
    pub fn start(sql: &'a str) -> Self {
        Self { sql, started: Instant::now() }
    }
}

impl Drop for Stopwatch<'_> {
    fn drop(&mut self) {
        let ms = self.started.elapsed().as_millis() as u64;
        if ms >= THRESHOLD_MS.load(Ordering::Relaxed) {
            let one_line = Vec::from_iter(self.sql.split_whitespace()).join(" ");
            tracing::warn!(ms, sql = String::from_iter(one_line.chars().take(LONGEST_TEXT)), "slow query");
        }
    }
}
