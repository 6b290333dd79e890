//! One worker for each kind of job, so that a slow provider cannot delay a lock.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use anyhow::anyhow;
use base::{Duration, Error, Found, JobId, Moment, Result, seconds};
use db::params;
use futures_util::{FutureExt, TryFutureExt};
use tokio::sync::{Notify, RwLock, RwLockWriteGuard};
use tokio::task::JoinSet;
use tracing::Instrument;

use super::{JobKind, Run};
use crate::alerts::{AlertKind, Whereabouts};
use crate::cluster::Term;
use crate::{Actor, App, Cause, TraceId, Tx};

const LEASE: Duration = seconds(60);
const TIME_LIMIT: Duration = seconds(50);
/// How often a long job's lease is renewed.
const RENEWAL: Duration = seconds(5);
/// Commits wake the worker. Polling finds leases that ran out, and what other nodes have scheduled.
const POLL: Duration = seconds(5);
const FIRST_BACKOFF: Duration = seconds(5);
/// With the back-off doubling, the last try comes about 45 minutes after the first.
const MOST_FAILURES: u32 = 10;

pub(super) const JOB_DEAD: AlertKind =
    AlertKind::new("job_dead", "An automatic task keeps failing", "一项自动任务多次失败");

/// Takes the real time as `$1`.
const RUNNABLE: &str = "not dead and leased_until < $1 and kind not in (select kind from paused_job_kinds)";

pub struct Workers {
    by_kind: HashMap<&'static str, Worker>,
    /// Workers share this while they run jobs. A sandbox takes it whole to move the clock.
    turn: Arc<RwLock<()>>,
}

struct Worker {
    kind: JobKind,
    woken: Notify,
    /// A job that is due later than this need not wake the worker.
    next_look_ms: AtomicI64,
}

impl Workers {
    pub fn new(kinds: impl Iterator<Item = JobKind>) -> Self {
        let worker = |kind: JobKind| (kind.name, Worker { kind, woken: Notify::new(), next_look_ms: i64::MAX.into() });
        Self { by_kind: kinds.map(worker).collect(), turn: Arc::default() }
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &'static str> {
        self.by_kind.keys().copied()
    }

    fn wake_all(&self) {
        self.by_kind.values().for_each(|worker| worker.woken.notify_one());
    }

    pub(super) fn wake(&self, kind: &str, due: Moment) {
        let worker = self.by_kind.get(kind);
        if let Some(worker) = worker.filter(|worker| due.millis() < worker.next_look_ms.load(Ordering::SeqCst)) {
            worker.woken.notify_one();
        }
    }
}

pub async fn start(app: &App) -> Result<()> {
    release(app).await?;
    for kind in app.workers.kinds() {
        app.tasks.spawn(work(app.clone(), kind));
    }
    Ok(())
}

/// Frees the jobs of nodes that are gone. A run that is not would find its lease taken.
async fn release(app: &App) -> Result<()> {
    let sql = "update jobs set lease = null, leased_until = 0
               where lease is not null and not exists (select 1 from nodes where nodes.id = jobs.node_id)";
    if app.write(&Cause::new(Actor::System), async |tx| tx.execute(sql, params![]).await).await? > 0 {
        app.workers.wake_all();
    }
    Ok(())
}

pub fn release_abandoned(app: &App) {
    let app = app.clone();
    app.tasks.clone().spawn(async move {
        if let Err(error) = release(&app).await {
            tracing::warn!("the jobs of a node that is gone wait for their leases to run out: {error}");
        }
    });
}

async fn work(app: App, kind: &'static str) {
    let (worker, mut running) = (&app.workers.by_kind[kind], JoinSet::new());
    while !app.stopping.is_cancelled() {
        while running.try_join_next().is_some() {}
        let rest = start_due_jobs(&app, worker, &mut running).await.unwrap_or_else(|error| {
            match error {
                // The outage is logged elsewhere, and not by every worker each second.
                Error::Unavailable(_) => tracing::debug!(kind, "cannot look for jobs: {error}"),
                _ => tracing::warn!(kind, "cannot look for jobs: {error}"),
            }
            seconds(1)
        });
        tokio::select! {
            () = worker.woken.notified() => {}
            () = tokio::time::sleep(rest.unsigned_abs()) => {}
            Some(_) = running.join_next() => {}
            () = app.stopping.cancelled() => {}
        }
    }
    running.join_all().await;
}

/// Returns how long the worker can rest.
async fn start_due_jobs(app: &App, worker: &Worker, running: &mut JoinSet<()>) -> Result<Duration> {
    let room = worker.kind.concurrency - running.len();
    if room == 0 || worker.kind.needs_leader && !app.leads() {
        return Ok(POLL);
    }
    worker.next_look_ms.store(i64::MAX, Ordering::SeqCst);
    let turn = Arc::new(app.workers.turn.clone().read_owned().await);
    let head =
        app.db.read().await?.value::<Moment>(&head_of_queue("$2"), params![Moment::real(), worker.kind.name]).await?;
    let Some(due) = head else { return Ok(POLL) };
    let wait = due - app.clock.now();
    if wait.is_positive() {
        worker.next_look_ms.store(due.millis(), Ordering::SeqCst);
        return Ok(if app.clock.is_running() { wait.min(POLL) } else { POLL });
    }
    let term = app.cluster.term();
    for job in claim(app, worker.kind, room, &term).await? {
        let (app, kind, turn, term) = (app.clone(), worker.kind, turn.clone(), term.clone());
        running.spawn(app.clone().db.express(async move {
            app.cluster.within(&term, attempt(&app, kind, job)).await;
            drop(turn);
        }));
    }
    Ok(Duration::ZERO)
}

fn head_of_queue(kind: &str) -> String {
    format!("select due_at, id, kind from jobs where kind = {kind} and {RUNNABLE} order by due_at, id limit 1")
}

type Claimed = (JobId, i64, i64, u32, TraceId);

async fn claim(app: &App, kind: JobKind, most: usize, term: &Term) -> Result<Vec<Claimed>> {
    let node = term.node;
    app.write(&Cause::new(Actor::System), async |tx| {
        let sql = format!(
            "with due as materialized (
                 select id from jobs where kind = $2 and due_at <= $3 and {RUNNABLE} order by due_at, id limit $4{})
             update jobs set lease = $5, leased_until = $6, node_id = $7 where id in (select id from due)
             returning id, lease, subject_id, failures, trace_id",
            tx.skip_locked()
        );
        let (real, now) = (Moment::real(), tx.now);
        tx.rows(&sql, params![real, kind.name, now, most as i64, rand::random::<i64>(), real + LEASE, node]).await
    })
    .await
}

async fn attempt(app: &App, kind: JobKind, (id, lease, subject, failures, trace_id): Claimed) {
    let span = tracing::error_span!("job", kind = kind.name, trace = %trace_id);
    let cause = Cause::within(Actor::System, trace_id);
    let run = Arc::new(Run { app: app.clone(), cause, id, lease, is_complete: AtomicBool::new(false) });
    let attempt = async {
        let job = app.catch_up().and_then(|()| (kind.runner)(run.clone(), subject));
        let job = AssertUnwindSafe(job).catch_unwind();
        let outcome = tokio::select! {
            biased;
            ended = job => ended.unwrap_or_else(|_panic| Err(anyhow!("the job panicked").into())),
            () = tokio::time::sleep(TIME_LIMIT.unsigned_abs()), if !kind.is_long => {
                Err(anyhow!("the job ran out of time").into())
            }
            () = hold_lease(&run), if kind.is_long => return,
        };
        let outcome = match outcome {
            Ok(()) if !run.is_complete.load(Ordering::Relaxed) => run.complete(async |_| Ok(())).await,
            outcome => outcome,
        };
        let result = if outcome.is_ok() { "done" } else { "failed" };
        metrics::counter!("wuren_job_runs_total", "kind" => kind.name, "result" => result).increment(1);
        if let Err(error) = outcome {
            tracing::warn!("{error}");
            if let Err(error) = app.write(&run.cause, async |tx| back_off(tx, &run, kind, failures, &error).await).await
            {
                tracing::warn!("cannot record the failure, so the job waits for its lease to run out: {error}");
            }
        }
    };
    attempt.instrument(span).await;
}

/// Returns when a long job must end: its lease has passed to another run, or it is given back as the server stops.
async fn hold_lease(run: &Run) {
    let (app, mut held_until) = (&run.app, Moment::real() + LEASE);
    loop {
        let is_stopping = app.stopping.run_until_cancelled(tokio::time::sleep(RENEWAL.unsigned_abs())).await.is_none();
        let until = if is_stopping { Moment::EARLIEST } else { Moment::real() + LEASE };
        let sql = "update jobs set leased_until = $1 where id = $2 and lease = $3";
        match app.write(&run.cause, async |tx| tx.execute(sql, params![until, run.id, run.lease]).await).await {
            Ok(1) => held_until = until,
            // Its own completion has taken the row away, and the run is about to end.
            Ok(_) if run.is_complete.load(Ordering::Relaxed) => return std::future::pending().await,
            Ok(_) => return,
            Err(error) => tracing::warn!("cannot renew the lease: {error}"),
        }
        if is_stopping || held_until < Moment::real() + RENEWAL {
            return;
        }
    }
}

async fn back_off(tx: &mut Tx, run: &Run, kind: JobKind, earlier_failures: u32, error: &Error) -> Result<()> {
    // An overloaded database is not the job's fault.
    let failures = earlier_failures + u32::from(!matches!(error, Error::Unavailable(_) | Error::Contention));
    let (due, is_dead) = (tx.now + FIRST_BACKOFF * (1 << earlier_failures), failures >= MOST_FAILURES);
    let error = error.to_string();
    let changed = tx
        .execute(
            "update jobs set failures = $1, error = $2, due_at = $3, dead = $4, lease = null, leased_until = 0
         where id = $5 and lease = $6",
            params![failures, error, due, is_dead, run.id, run.lease],
        )
        .await?;
    if changed == 1 && is_dead {
        let at = Whereabouts { job_id: Some(run.id), note: Some(format!("{}: {error}", kind.name)), ..<_>::default() };
        JOB_DEAD.raise(tx, &run.id.to_string(), at).await?;
    }
    Ok(())
}

/// While this lives, no worker runs a job.
pub struct HeldWorkers<'a> {
    app: &'a App,
    _turn: RwLockWriteGuard<'a, ()>,
}

pub async fn hold_workers(app: &App) -> HeldWorkers<'_> {
    HeldWorkers { app, _turn: app.workers.turn.write().await }
}

impl HeldWorkers<'_> {
    /// Runs what is due one at a time, oldest first, until nothing is.
    pub async fn run_due_jobs(self) -> Result<()> {
        let (app, workers) = (self.app, &self.app.workers);
        // Each kind's head comes from the index, so a long backlog is never sorted.
        let head = |kind| format!("select * from ({}) as head", head_of_queue(&format!("'{kind}'")));
        let heads = Vec::from_iter(workers.kinds().map(head)).join(" union all ");
        let oldest = format!("select kind from ({heads}) as heads where due_at <= $2 order by due_at, id limit 1");
        loop {
            let kind: Option<String> =
                app.db.read().await?.value(&oldest, params![Moment::real(), app.clock.now()]).await?;
            let Some(kind) = kind else { return Ok(()) };
            run_oldest(app, &kind).await?;
        }
    }
}

/// Runs the oldest job of this kind in the caller's task, if it is due.
pub async fn run_oldest(app: &App, kind: &str) -> Result<()> {
    let kind = app.workers.by_kind.get(kind).found()?.kind;
    for job in claim(app, kind, 1, &app.cluster.term()).await? {
        attempt(app, kind, job).await;
    }
    Ok(())
}

impl Drop for HeldWorkers<'_> {
    /// The clock has moved, so each worker's planned rest is wrong.
    fn drop(&mut self) {
        self.app.workers.wake_all();
    }
}
