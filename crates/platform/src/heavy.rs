//! Work that takes much memory or processor time, such as decoding a photo or writing a workbook.

use anyhow::Context;
use base::{Error, Result};
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};

/// How many may wait for a lane. One more is refused at once.
const QUEUE: usize = 64;

/// Lets a few run at a time, so that bookings and doors are not starved of memory, threads or connections.
pub struct Lane {
    running: Semaphore,
    waiting: Semaphore,
}

impl Lane {
    pub const fn new(width: usize) -> Self {
        Self { running: Semaphore::const_new(width), waiting: Semaphore::const_new(QUEUE) }
    }

    /// Runs `work` in its turn, on a thread of its own, where it may block.
    pub async fn run<T: Send + 'static>(
        &'static self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let place = self.waiting.try_acquire().map_err(|_| Error::Unavailable("too much heavy work waits".into()))?;
        let turn = self.running.acquire().await.context("a lane is never closed")?;
        drop(place);
        let thread = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            Handle::current().block_on(work)
        });
        thread.await.context("heavy work panicked")?
    }
}

/// Runs `work`, which may block for a long time, on a thread that the process does not wait for when it ends.
pub async fn apart<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    let (runtime, (sender, outcome)) = (Handle::current(), oneshot::channel());
    let thread = std::thread::Builder::new().spawn(move || sender.send(runtime.block_on(work)).ok());
    thread.context("cannot start a thread")?;
    outcome.await.context("heavy work panicked")?
}
