//! The server under test: the real router and use cases in this process, with commits that fail and crashes.

use std::cell::{Cell, RefCell};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::ConnectInfo;
use axum::http::request::Builder;
use base::{Duration, Error, Moment, minutes, seconds};
use db::{Db, params};
use devices::mqtt::InProcessBroker;
use platform::simulation::{self, CommitFate, NextJob};
use platform::{Actor, App, Cause, Config, checks};
use serde_json::Value;
use tokio::task;
use tower_service::Service;

use super::chance::{Chance, Fault};
use super::world::World;
use crate::storage::Storage;
use crate::{product, server};

const LEASE: Duration = seconds(60);
const LONGEST_DOWNTIME: Duration = minutes(10);

pub struct Server {
    storage: Storage,
    process: RefCell<Option<Rc<Process>>>,
    next_job: RefCell<Option<NextJob>>,
    /// When a commit last failed, or the server last came back.
    pub troubled_at: Cell<Moment>,
}

/// From a start to the next crash.
pub struct Process {
    pub app: App,
    pub broker: InProcessBroker,
    router: Router,
    commits: Arc<Commits>,
}

pub struct Reply {
    pub status: u16,
    pub body: Value,
}

/// Decides what becomes of each commit.
struct Commits {
    chance: Arc<Chance>,
    runs_jobs: Option<task::Id>,
    has_crashed: AtomicBool,
    /// Each of these two is cleared by whoever acts on it.
    has_failed: AtomicBool,
    has_written: AtomicBool,
}

impl Commits {
    fn fate(&self, cause: &Cause) -> CommitFate {
        // A sale's desk saves its count of requests by real time, so that must not draw on the seed.
        let is_by_real_time = cause.actor == Actor::System && task::try_id() != self.runs_jobs;
        let fate = if self.has_crashed.load(Relaxed) {
            CommitFate::Lost
        } else if is_by_real_time {
            return CommitFate::Committed;
        } else if self.chance.strikes(Fault::Crash, "the server") {
            self.has_crashed.store(true, Relaxed);
            *self.chance.pick(&[CommitFate::Lost, CommitFate::Unanswered])
        } else if self.chance.strikes(Fault::CommitLost, "the server") {
            CommitFate::Lost
        } else if self.chance.strikes(Fault::CommitUnanswered, "the server") {
            CommitFate::Unanswered
        } else {
            CommitFate::Committed
        };
        self.has_written.store(true, Relaxed);
        self.has_failed.fetch_or(fate != CommitFate::Committed, Relaxed);
        fate
    }
}

impl Process {
    pub async fn answer(&self, request: Builder, body: Vec<u8>) -> Result<Reply> {
        let peer = ConnectInfo(SocketAddr::from((Ipv4Addr::LOCALHOST, 0)));
        let response = self.router.clone().call(request.extension(peer).body(Body::from(body))?).await?;
        let (status, bytes) = (response.status().as_u16(), to_bytes(response.into_body(), usize::MAX).await?);
        Ok(Reply { status, body: serde_json::from_slice(&bytes).unwrap_or_default() })
    }

    /// Lets the tasks end that commits have spawned. They only publish commands, and wait for nothing.
    async fn finish_tasks(&self) {
        loop {
            let before = self.app.tasks.len();
            if before > 0 {
                task::yield_now().await;
            }
            if self.app.tasks.len() == before {
                return;
            }
        }
    }
}

impl Server {
    pub async fn on_new_data(storage: Storage) -> Result<Self> {
        let db = Db::open(&storage.location()).await?;
        let is_used = db.read().await?.exists("select 1 from installation", params![]).await.is_ok();
        ensure!(!is_used, "a simulation needs new data, and this has been used");
        let (process, next_job) = <_>::default();
        Ok(Self { storage, process, next_job, troubled_at: Cell::new(Moment::EARLIEST) })
    }

    /// `None` while the server is down.
    fn process(&self) -> Option<Rc<Process>> {
        self.process.borrow().clone()
    }

    pub fn app(&self) -> Result<App> {
        Ok(self.process().context("the server is down")?.app.clone())
    }

    pub fn follow_clock(&self, now: Moment) {
        self.process().inspect(|process| process.app.clock.jump(now));
    }

    pub async fn next_job(&self) -> Result<Option<NextJob>> {
        let Some(process) = self.process() else { return Ok(None) };
        if process.commits.has_written.swap(false, Relaxed) {
            self.next_job.replace(NextJob::find(&process.app).await?);
        }
        Ok(self.next_job.borrow().clone())
    }

    pub async fn stop(&self) {
        if let Some(process) = self.process.take() {
            process.app.stop().await;
        }
    }
}

impl World {
    /// The app is never started, so no worker or timer of its own runs.
    pub async fn start_server(&self) -> Result<()> {
        let storage = &self.server.storage;
        let (data, clock) = (storage.folder().into(), Some(self.now()));
        let config = Config { data, sandbox: true, clock, rate_limit: Some(0), ..Config::default() };
        let modules = product::modules(vec![self.provider.clone()]);
        let app = App::open(Db::open(&storage.location()).await?, config, modules).await?;
        let broker = InProcessBroker::start(&app).await?;
        for module in app.modules() {
            module.start(&app).await?;
        }
        simulation::end_leases(&app).await?;

        let [has_crashed, has_failed, has_written] = [false, false, true].map(AtomicBool::new);
        let (chance, runs_jobs) = (self.chance.clone(), task::try_id());
        let commits = Arc::new(Commits { chance, runs_jobs, has_crashed, has_failed, has_written });
        let judge = commits.clone();
        simulation::decide_commits(&app, Box::new(move |cause| judge.fate(cause)));
        self.server.process.replace(Some(Rc::new(Process { router: server::router(&app), app, broker, commits })));
        self.server.troubled_at.set(self.now());
        self.story.tell("the server starts");
        Ok(())
    }

    /// Has the server do `work`, and deals with what follows. `None` if it is down, or crashes on the way.
    pub async fn at_server<T>(&self, work: impl AsyncFnOnce(&Process) -> T) -> Option<T> {
        let process = self.server.process()?;
        let outcome = work(&process).await;
        process.finish_tasks().await;
        if process.commits.has_crashed.load(Relaxed) {
            self.crash().await;
            return None;
        }
        if process.commits.has_failed.swap(false, Relaxed) {
            self.server.troubled_at.set(self.now());
            self.end_leases_later();
        }
        for published in process.broker.take_published() {
            self.devices.borrow()[&published.device].carry_from_server(published);
        }
        Some(outcome)
    }

    /// Nothing more commits, and whatever was to be published is lost.
    async fn crash(&self) {
        self.server.stop().await;
        self.devices.borrow().values().for_each(|device| device.lose_connection());
        let world = self.clone();
        self.spawn_at(self.now() + self.chance.delay(LONGEST_DOWNTIME), async move { world.start_server().await });
    }

    /// A failed commit can leave a job with a run that is over.
    fn end_leases_later(&self) {
        let world = self.clone();
        self.spawn_at(self.now() + LEASE, async move {
            let Some(process) = world.server.process() else { return Ok(()) };
            process.commits.has_written.store(true, Relaxed);
            Ok(simulation::end_leases(&process.app).await?)
        });
    }

    pub async fn run_job(&self, job: NextJob) -> Result<()> {
        if let Some(error) = job.error.as_ref().filter(|error| !error.contains("simulated")) {
            self.story.mismatch(format_args!("a job {} failed by itself: {error}", job.kind));
        }
        self.story.count("jobs");
        match self.at_server(async |process| job.run(&process.app).await).await {
            None | Some(Ok(()) | Err(Error::Unavailable(_))) => Ok(()),
            Some(Err(error)) => Err(error.into()),
        }
    }

    /// Does what `wuren check` does, unless the server is down.
    pub async fn check(&self) -> Result<()> {
        let Some(process) = self.server.process() else { return Ok(()) };
        for violation in checks::run(&process.app.db, process.app.modules()).await? {
            self.story.mismatch(format_args!("check: {violation}"));
        }
        self.story.count("checks");
        Ok(())
    }
}
