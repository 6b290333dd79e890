//! Requests of one kind that would each wait for PostgreSQL share a transaction instead.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use base::{Error, Result};
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::http::Answer;
use crate::{Actor, App, Cause, Tx};

pub const BATCHES_AT_ONCE: usize = 3;
const LARGEST_BATCH: usize = 128;

pub trait Batched: Sized + Send + Sync + 'static {
    /// Answers the plain cases, and leaves each of the others, unwritten, to a transaction of its own.
    /// All in the batch wait for whatever this waits for, so it passes over rows that are locked.
    fn write_all(tx: &mut Tx, batch: &[Self]) -> impl Future<Output = Result<Vec<Option<Answer>>>> + Send;
}

struct Waiter<R> {
    request: R,
    since: Instant,
    outcome: oneshot::Sender<Result<Option<Answer>>>,
}

type Waiting<R> = Mutex<VecDeque<Waiter<R>>>;

pub struct Batches<R> {
    waiting: Arc<Waiting<R>>,
    /// Taken and given back under the lock on `waiting`, so that nobody is left there without a writer.
    writers: Arc<Semaphore>,
}

impl<R> Default for Batches<R> {
    fn default() -> Self {
        Self { waiting: Arc::default(), writers: Semaphore::new(BATCHES_AT_ONCE).into() }
    }
}

impl<R: Batched> Batches<R> {
    /// `None` if nothing was written, and the caller is to run the use case alone. So it is while nobody waits for the
    /// database, and on SQLite, where all writes share a commit anyway.
    pub async fn join(&self, app: &App, request: impl FnOnce() -> R) -> Result<Option<Answer>> {
        if !app.db.has_many_writers() || app.db.backlog() == 0 {
            return Ok(None);
        }
        let (_place, (sender, outcome)) = (app.db.place_in_queue()?, oneshot::channel());
        let writer = {
            let mut waiting = self.waiting.lock();
            waiting.push_back(Waiter { request: request(), since: Instant::now(), outcome: sender });
            self.writers.clone().try_acquire_owned()
        };
        if let Ok(writer) = writer {
            app.tasks.spawn(write_until_none_wait(app.clone(), self.waiting.clone(), writer));
        }
        outcome.await.map_err(|_| Error::Unavailable("the wait for a batch was too long".into()))?
    }
}

async fn write_until_none_wait<R: Batched>(app: App, waiting: Arc<Waiting<R>>, writer: OwnedSemaphorePermit) {
    loop {
        let (batch, senders): (Vec<_>, Vec<_>) = {
            let mut waiting = waiting.lock();
            waiting.retain(|waiter| waiter.since.elapsed() < db::PATIENCE);
            match waiting.len().min(LARGEST_BATCH) {
                0 => return drop(writer),
                count => waiting.drain(..count).map(|waiter| (waiter.request, waiter.outcome)).unzip(),
            }
        };
        let mut outcome = write(&app, &batch).await.map(Vec::into_iter);
        for sender in senders {
            let own = match &mut outcome {
                Ok(answers) => Ok(answers.next().flatten()),
                // It may have committed.
                Err(Error::Unavailable(reason)) => Err(Error::Unavailable(reason.clone())),
                // Alone, only the request that is at fault will fail.
                Err(_) => Ok(None),
            };
            sender.send(own).ok();
        }
    }
}

async fn write<R: Batched>(app: &App, batch: &[R]) -> Result<Vec<Option<Answer>>> {
    let (cause, work) = (Cause::new(Actor::System), async |tx: &mut Tx| R::write_all(tx, batch).await);
    let outcome = AssertUnwindSafe(app.write(&cause, work)).catch_unwind().await;
    outcome.map_err(|_| Error::Unavailable("a batch panicked".into()))?.inspect_err(|error| match error {
        Error::Internal(_, source) => tracing::error!(%source, "a batch failed: {error}"),
        _ => tracing::debug!("a batch failed: {error}"),
    })
}
