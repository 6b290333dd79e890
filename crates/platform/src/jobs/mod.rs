//! Jobs are rows with a due time and a lease. They are both the timers and the outbox.

mod admin;
mod worker;

use std::pin::Pin;
use std::sync::Arc;

pub use admin::report_backlog;
pub(crate) use admin::routes;
use anyhow::anyhow;
use base::{Id, JobId, Moment, Result};
use db::params;
pub(crate) use worker::{Workers, hold_workers, release_abandoned, run_oldest, start};

use crate::{App, Cause, Tx};

/// Work that follows a commit. It may run late, and more than once.
pub trait Job: 'static {
    const KIND: &'static str;
    /// How many of this kind may run at once.
    const CONCURRENCY: usize = 64;
    /// For work that rests on what only the leader of a cluster knows.
    const NEEDS_LEADER: bool = false;
    /// A long job has no time limit, and its lease is renewed while it runs. It is dropped at any `await` when the
    /// server stops or the lease passes to another run.
    const IS_LONG: bool = false;
    /// The record that it is about.
    type Subject: Id;

    /// An error backs off and runs it again, until it is handed to staff.
    fn run(run: &Run, subject: Self::Subject) -> impl Future<Output = Result<()>> + Send;
}

type Runner = fn(Arc<Run>, i64) -> Pin<Box<dyn Future<Output = Result<()>> + Send>>;

#[derive(Clone, Copy)]
pub struct JobKind {
    name: &'static str,
    concurrency: usize,
    needs_leader: bool,
    is_long: bool,
    runner: Runner,
}

impl JobKind {
    pub fn of<J: Job>() -> Self {
        let runner: Runner = |run, key| Box::pin(async move { J::run(&run, Id::from_key(key)).await });
        Self { name: J::KIND, concurrency: J::CONCURRENCY, needs_leader: J::NEEDS_LEADER, is_long: J::IS_LONG, runner }
    }
}

impl Tx {
    pub async fn schedule<J: Job>(&mut self, subject: J::Subject, due: Moment) -> Result<()> {
        let trace_id = self.cause.trace_id.clone();
        let sql = "insert into jobs (kind, subject_id, due_at, trace_id) values ($1, $2, $3, $4)";
        self.queue(sql, params![J::KIND, subject, due, trace_id]).await?;
        self.after_commit(move |app| app.workers.wake(J::KIND, due));
        Ok(())
    }

    /// Does nothing if the subject's job is waiting for that moment or an earlier one.
    pub async fn schedule_by<J: Job>(&mut self, subject: J::Subject, due: Moment) -> Result<()> {
        let sql =
            "select 1 from jobs where kind = $1 and subject_id = $2 and due_at <= $3 and due_at > $4 and not dead";
        let now = self.now;
        if self.exists(sql, params![J::KIND, subject, due, now]).await? {
            return Ok(());
        }
        self.schedule::<J>(subject, due).await
    }

    /// Saves a run that would find nothing to do. It finds only a job that still waits for exactly that moment.
    pub async fn unschedule<J: Job>(&mut self, subject: J::Subject, due: Moment) -> Result<()> {
        if due <= self.now {
            return Ok(());
        }
        let sql = "delete from jobs where kind = $1 and due_at = $2 and subject_id = $3 and lease is null and not dead";
        self.queue(sql, params![J::KIND, due, subject]).await
    }

    /// Makes the subject's waiting job due now.
    pub async fn hasten<J: Job>(&mut self, subject: J::Subject) -> Result<()> {
        let (sql, now) =
            ("update jobs set due_at = $3 where kind = $1 and subject_id = $2 and due_at > $3 and not dead", self.now);
        self.queue(sql, params![J::KIND, subject, now]).await?;
        self.after_commit(move |app| app.workers.wake(J::KIND, now));
        Ok(())
    }
}

/// One attempt at a job.
pub struct Run {
    pub app: App,
    pub cause: Cause,
    id: JobId,
    lease: i64,
    is_complete: std::sync::atomic::AtomicBool,
}

impl Run {
    /// Commits `work` together with the job's completion, and only if the lease is still this run's.
    pub async fn complete(&self, work: impl AsyncFnOnce(&mut Tx) -> Result<()> + Clone) -> Result<()> {
        let (id, lease) = (self.id, self.lease);
        let completion = async move |tx: &mut Tx| {
            if tx.execute("delete from jobs where id = $1 and lease = $2", params![id, lease]).await? == 0 {
                return Err(anyhow!("the lease has passed to another run").into());
            }
            work(tx).await
        };
        self.app.write(&self.cause, completion).await?;
        self.is_complete.store(true, std::sync::atomic::Ordering::Relaxed);
        Ok(())
    }
}
