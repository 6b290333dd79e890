//! Keeping every node's caches right. An edit is logged in its transaction, and a node reads the log before it begins
//! a request or a job, so whatever one node has acknowledged holds on all.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};

use base::{Error, Id, Label, Result};
use db::{Connection, params};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use super::Bulletin;
use crate::{App, Tx};

/// A node that is further behind reads everything again.
const KEPT: i64 = 10_000;

/// Something that nodes keep in memory.
#[derive(Clone, Copy)]
pub struct Topic(pub &'static str);

/// What has been edited. `None` is everything.
pub struct Change(Option<(Label, i64)>);

impl Change {
    pub fn is_everything(&self) -> bool {
        self.0.is_none()
    }

    pub fn touches(&self, Topic(name): Topic) -> bool {
        self.0.as_ref().is_none_or(|(topic, _)| topic.as_str() == name)
    }

    /// The one record of this topic that it is about.
    pub fn subject<I: Id>(&self, topic: Topic) -> Option<I> {
        self.0.as_ref().filter(|_| self.touches(topic)).map(|&(_, key)| I::from_key(key))
    }
}

/// Spares an idle node the wait for its next beat.
#[derive(Serialize, Deserialize)]
pub(super) struct Changed;

impl Bulletin for Changed {
    const TOPIC: &'static str = "changed";
}

impl Tx {
    /// Has every node [refresh](crate::Module::refresh) what it keeps of this.
    pub fn changed(&mut self, topic: Topic) {
        self.log_change(topic, 0);
    }

    pub fn changed_one(&mut self, topic: Topic, subject: impl Id) {
        self.log_change(topic, subject.key());
    }

    fn log_change(&mut self, Topic(topic): Topic, key: i64) {
        self.changes.insert((topic, key));
    }
}

pub(crate) async fn latest_change(connection: &mut Connection) -> Result<i64> {
    Ok(connection.value("select max(id) from changes", params![]).await?.unwrap_or(0))
}

/// It is the last thing before the commit, since edits then take turns.
pub(crate) async fn record_changes(tx: &mut Tx) -> Result<()> {
    tx.lock_name("changes").await?;
    let mut id = latest_change(tx).await?;
    for (topic, subject) in tx.changes.clone() {
        id += 1;
        tx.execute("insert into changes (id, topic, subject_id) values ($1, $2, $3)", params![id, topic, subject])
            .await?;
    }
    tx.after_commit(|app| app.announce(&Changed));
    tx.execute("delete from changes where id <= $1", params![id - KEPT]).await.map(drop)
}

pub(super) struct Progress {
    looks_begun: AtomicU64,
    /// How many reasons there are to read everything again.
    doubts: AtomicU64,
    is_queued: AtomicBool,
    known: Mutex<Known>,
}

struct Known {
    change: i64,
    /// The last one that was completed.
    look: u64,
}

impl Progress {
    pub fn new(change: i64) -> Self {
        let known = Known { change, look: 0 }.into();
        Self { looks_begun: 0.into(), doubts: 0.into(), is_queued: false.into(), known }
    }

    pub fn distrust(&self) {
        self.doubts.fetch_add(1, SeqCst);
    }
}

impl App {
    /// Brings memory up to date with all that was committed before the call. Call it while holding no connection.
    pub async fn catch_up(&self) -> Result<()> {
        if !self.config.is_shared && self.cluster.progress.doubts.load(SeqCst) == 0 {
            return Ok(());
        }
        // Boxed, so that a server which is alone does not carry it in each request.
        Box::pin(self.read_changes()).await
    }

    /// Those who arrive during one look at the log share the next.
    async fn read_changes(&self) -> Result<()> {
        if !self.cluster.is_assured() {
            return Err(Error::Unavailable("this node is out of touch with the database".into()));
        }
        let Progress { looks_begun, doubts, known, .. } = &self.cluster.progress;
        let looks_before = looks_begun.load(SeqCst);
        let mut known = known.lock().await;
        if known.look > looks_before {
            return Ok(());
        }
        let look = looks_begun.fetch_add(1, SeqCst) + 1;
        let sql = "select id, topic, subject_id from changes where id > $1 order by id";
        let changes: Vec<(i64, Label, i64)> = self.db.read().await?.rows(sql, params![known.change]).await?;
        let doubted = doubts.load(SeqCst);
        if doubted > 0 || changes.first().is_some_and(|&(id, ..)| id > known.change + 1) {
            let latest = latest_change(&mut self.db.read().await?).await?;
            self.refresh(&Change(None)).await?;
            known.change = latest;
            doubts.fetch_sub(doubted, SeqCst);
        } else {
            for (id, topic, subject) in changes {
                self.refresh(&Change(Some((topic, subject)))).await?;
                known.change = id;
            }
        }
        known.look = look;
        Ok(())
    }

    /// An edit may be on disk that memory has not followed, so the next request or job reads everything again.
    pub(crate) fn distrust_memory(&self) {
        self.cluster.progress.distrust();
    }

    async fn refresh(&self, change: &Change) -> Result<()> {
        for module in self.modules() {
            module.refresh(self, change).await?;
        }
        Ok(())
    }

    /// For sockets and devices, which make no request. A failure is made up for at the next beat.
    pub(super) fn catch_up_soon(&self) {
        if !self.cluster.progress.is_queued.swap(true, SeqCst) {
            let app = self.clone();
            self.tasks.spawn(async move {
                drop(app.cluster.progress.known.lock().await);
                app.cluster.progress.is_queued.store(false, SeqCst);
                app.catch_up().await.ok();
            });
        }
    }
}
