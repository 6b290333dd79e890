//! What a simulation needs in order to decide everything itself: when jobs run, and what becomes of each commit.

use base::{Error, Moment, Result};
use db::{Connection, params};

use crate::{App, Cause, jobs};

#[derive(Clone, Copy, PartialEq)]
pub enum CommitFate {
    Committed,
    /// It is undone, as on a full disk.
    Lost,
    /// It is on disk and yet reported as failed, as when the connection drops before the database answers.
    Unanswered,
}

pub type CommitFates = Box<dyn Fn(&Cause) -> CommitFate + Send + Sync>;

/// For an app that is never started, so that no job runs by itself.
pub fn decide_commits(app: &App, fates: CommitFates) {
    app.commit_fates.get_or_init(|| fates);
}

pub(crate) async fn commit(app: &App, connection: Connection, cause: &Cause) -> Result<()> {
    let fate = app.commit_fates.get().map_or(CommitFate::Committed, |fate_of| fate_of(cause));
    if fate == CommitFate::Lost {
        Box::pin(connection.roll_back()).await?;
    } else {
        connection.commit().await?;
    }
    if fate == CommitFate::Committed { Ok(()) } else { Err(Error::Unavailable("a simulated commit failed".into())) }
}

db::record! {
    /// The job that is due soonest, of those that nobody holds.
    #[derive(Clone)]
    pub struct NextJob from "jobs" {
        pub kind: String,
        pub due_at: Moment,
        /// Why its last run failed.
        pub error: Option<String>,
    }
}

impl NextJob {
    pub async fn find(app: &App) -> Result<Option<Self>> {
        app.db.read().await?.find("where not dead and lease is null order by due_at, id limit 1", params![]).await
    }

    pub async fn run(&self, app: &App) -> Result<()> {
        jobs::run_oldest(app, &self.kind).await
    }
}

/// Leases run on real time, which a simulation does not wait for.
pub async fn end_leases(app: &App) -> Result<()> {
    let mut write = app.db.begin().await?;
    write.execute("update jobs set lease = null, leased_until = 0 where lease is not null", params![]).await?;
    write.commit().await
}
