//! Running many requests at once, and what is reported of them.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;

/// One `name value` on each line. The name ends with the unit.
#[derive(Default)]
pub struct Figures(Vec<(String, f64)>);

impl Figures {
    pub fn with(mut self, name: impl Into<String>, value: f64) -> Self {
        self.0.push((name.into(), value));
        self
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl Display for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |value: f64| if value < 100.0 { 2 } else { 0 };
        self.0.iter().try_for_each(|(name, value)| writeln!(formatter, "{name} {value:.*}", digits(*value)))
    }
}

pub struct Measurement {
    pub(super) elapsed: Duration,
    /// Sorted.
    latencies: Vec<Duration>,
}

impl Measurement {
    pub(super) fn new(elapsed: Duration, mut latencies: Vec<Duration>) -> Self {
        latencies.sort_unstable();
        Self { elapsed, latencies }
    }

    /// Times each run of `task`, as [`share`] runs it.
    pub(super) async fn of<W, T>(
        count: usize,
        workers: Vec<W>,
        task: impl AsyncFn(&mut W, usize) -> Result<T>,
    ) -> Result<(Self, Vec<T>)> {
        let timed = async |worker: &mut W, index| {
            let sent = Instant::now();
            task(worker, index).await.map(|result| (sent.elapsed(), result))
        };
        let started = Instant::now();
        let (latencies, results) = share(count, workers, timed).await?.into_iter().unzip();
        Ok((Self::new(started.elapsed(), latencies), results))
    }

    /// The time between requests at half the rate that was measured.
    pub(super) fn half_pace(&self) -> Duration {
        2 * self.elapsed / self.latencies.len() as u32
    }

    /// The rate, and the latency.
    pub fn throughput(&self, name: &str) -> Figures {
        let per_second = self.latencies.len() as f64 / self.elapsed.as_secs_f64();
        Figures::default().with(format!("{name}_per_second"), per_second).and(self.latency(name))
    }

    /// The median and the 99th percentile.
    pub fn latency(&self, name: &str) -> Figures {
        let ms = |percent: usize| self.latencies[(self.latencies.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
        Figures::default().with(format!("{name}_p50_ms"), ms(50)).with(format!("{name}_p99_ms"), ms(99))
    }
}

/// Runs `task` for each index below `count` on whichever worker is free. The results are in the order of the indexes.
pub(super) async fn share<W, T>(
    count: usize,
    workers: Vec<W>,
    task: impl AsyncFn(&mut W, usize) -> Result<T>,
) -> Result<Vec<T>> {
    let next = Cell::new(0);
    let work = async |mut worker| {
        let mut results = Vec::new();
        while next.get() < count {
            let index = next.replace(next.get() + 1);
            results.push((index, task(&mut worker, index).await?));
        }
        Ok::<_, anyhow::Error>(results)
    };
    let mut results = Vec::from_iter(try_join_all(workers.into_iter().map(work)).await?.into_iter().flatten());
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
