//! Group commit: the writes that wait together share a transaction, and one sync answers them all.
//!
//! A savepoint copies each page that a write touches, though few writes fail after they have changed anything. So one
//! that can be run again gets none. If it does fail then, the batch is rolled back, its writes run again, and the
//! next batches are wary: they give every write a savepoint.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use base::{Error, Result};
use rusqlite::Connection;
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};

use super::checkpoints::Checkpoints;
use super::lane::{Lane, await_turn};
use super::{connect, execute, translate};
use crate::{Counted, Rerun};

const PRAGMAS: &str = "
    pragma journal_mode = wal;
    pragma synchronous = full;
    pragma fullfsync = on;
    pragma foreign_keys = on;
    pragma cache_size = -32000;
    pragma temp_store = memory;
    pragma journal_size_limit = 64000000;
    pragma wal_autocheckpoint = 50000;";

/// For so long, a batch that others are waiting to join stays open.
const OPEN_FOR: Duration = Duration::from_millis(25);
const WARY_BATCHES: u32 = 100;

pub struct Writer {
    batch: Arc<Mutex<Batch>>,
    queued: AtomicUsize,
    pub lane: Option<Lane>,
}

impl Writer {
    pub fn open(path: &Path) -> Result<Self> {
        let batch = Batch {
            connection: connect(path, PRAGMAS).with_context(|| format!("cannot open {}", path.display()))?,
            waiting: Vec::new(),
            wary_batches: 0,
            checkpoints: Checkpoints::new(path),
        };
        let lane = Lane::start().context("cannot start a thread")?;
        Ok(Self { batch: Arc::new(Mutex::new(batch)), queued: AtomicUsize::new(0), lane })
    }

    async fn turn(&self) -> OwnedMutexGuard<Batch> {
        await_turn(self.batch.clone().lock_owned()).await
    }

    pub async fn begin(self: &Arc<Self>, rerun: Rerun) -> Result<Write> {
        let queued = Counted::new(&self.queued);
        let mut batch = self.turn().await;
        drop(queued);
        if !batch.is_open() {
            batch.command("begin immediate")?;
            batch.wary_batches = batch.wary_batches.saturating_sub(1);
            let closing = self.clone().close_batch(Instant::now() + OPEN_FOR);
            match &self.lane {
                Some(lane) => tokio::spawn(lane.serve(closing)),
                None => tokio::spawn(closing),
            };
        }
        // Those after it in the batch must not undo it either.
        batch.wary_batches = batch.wary_batches.max(u32::from(rerun == Rerun::Never));
        let undo = match batch.wary_batches {
            0 => Undo::Batch { changes_before: batch.connection.total_changes() },
            _ => batch.command("savepoint use_case").map(|()| Undo::Savepoint)?,
        };
        Ok(Write { batch: Some(batch), undo })
    }

    /// Queues on the same fair mutex as the writes, so one sync covers all that arrived before it.
    async fn close_batch(self: Arc<Self>, open_until: Instant) {
        let mut batch = self.turn().await;
        // Without a lane this may be a simulation, whose course must not depend on real time.
        let Some(lane) = &self.lane else { return drop(tokio::task::spawn_blocking(move || batch.commit())) };
        while self.queued.load(Ordering::Relaxed) > 0 && Instant::now() < open_until {
            drop(batch);
            batch = self.turn().await;
        }
        lane.run(move || batch.commit());
    }
}

struct Batch {
    connection: Connection,
    /// Those whose writes are in it. Dropping a sender tells its caller that the batch was lost.
    waiting: Vec<oneshot::Sender<Result<()>>>,
    /// This one included.
    wary_batches: u32,
    checkpoints: Checkpoints,
}

#[derive(Clone, Copy)]
enum Undo {
    Savepoint,
    Batch { changes_before: u64 },
}

impl Batch {
    fn is_open(&self) -> bool {
        !self.connection.is_autocommit()
    }

    fn run<T>(&mut self, statement: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        statement(&self.connection).map_err(|error| {
            // Some errors, such as a full disk, roll back the whole shared transaction.
            if !self.is_open() {
                self.waiting.clear();
            }
            translate(error)
        })
    }

    fn command(&mut self, sql: &str) -> Result<()> {
        self.run(|connection| execute(connection, sql, &[])).map(drop)
    }

    fn answer(&mut self, outcome: fn() -> Result<()>) {
        self.waiting.drain(..).for_each(|waiter| waiter.send(outcome()).unwrap_or_default());
    }

    fn commit(&mut self) {
        if !self.is_open() {
            return;
        }
        match self.command("commit") {
            Ok(()) => {
                self.answer(|| Ok(()));
                self.checkpoints.after_commit(&self.connection);
            }
            Err(error) => self.abandon(&error),
        }
    }

    fn abandon(&mut self, cause: &Error) {
        tracing::error!("a batch of writes failed: {cause}");
        self.waiting.clear();
        if self.is_open()
            && let Err(error) = self.command("rollback")
        {
            tracing::error!("cannot roll back: {error}");
        }
    }

    /// Returns whether the write's outcome has yet to wait for the batch's.
    fn end_write(&mut self, undo: Undo, keep: bool) -> Result<bool> {
        if !self.is_open() {
            return Err(batch_lost());
        }
        let commands: &[&str] = match undo {
            Undo::Savepoint if keep => &["release use_case"],
            Undo::Savepoint => &["rollback to use_case", "release use_case"],
            Undo::Batch { changes_before } if keep || changes_before == self.connection.total_changes() => &[],
            Undo::Batch { .. } => &["rollback"],
        };
        // A write that cannot be ended would leave half a use case in the batch.
        commands.iter().try_for_each(|sql| self.command(sql)).inspect_err(|error| self.abandon(error))?;
        if self.is_open() || self.waiting.is_empty() {
            return Ok(self.is_open());
        }
        self.wary_batches = WARY_BATCHES;
        self.answer(|| Err(Error::Contention));
        // Its refusal may rest on what the others wrote.
        Err(Error::Contention)
    }
}

fn batch_lost() -> Error {
    Error::Unavailable("the transaction could not be committed".into())
}

/// One use case's turn in a batch.
pub struct Write {
    batch: Option<OwnedMutexGuard<Batch>>,
    undo: Undo,
}

impl Write {
    pub fn run<T>(&mut self, statement: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        // Once the batch is gone, a statement would commit on its own.
        self.batch.as_mut().filter(|batch| batch.is_open()).ok_or_else(batch_lost)?.run(statement)
    }

    pub async fn end(mut self, keep: bool) -> Result<()> {
        let (waiter, committed) = oneshot::channel();
        {
            let mut batch = self.batch.take().ok_or_else(batch_lost)?;
            if !batch.end_write(self.undo, keep)? {
                return Ok(());
            }
            batch.waiting.push(waiter);
        }
        committed.await.map_err(|_| batch_lost())?
    }
}

impl Drop for Write {
    fn drop(&mut self) {
        if let Some(batch) = &mut self.batch {
            // A failure has already reached the rest of the batch, and there is nobody else to tell.
            batch.end_write(self.undo, false).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use base::Error;

    use crate::{Db, Location, Rerun, params};

    async fn notes() -> (tempfile::TempDir, Db) {
        let folder = tempfile::tempdir().unwrap();
        let db = Db::open(&Location::Sqlite(folder.path().join("db"))).await.unwrap();
        let mut write = db.begin().await.unwrap();
        write.script("create table notes (text text)").await.unwrap();
        write.commit().await.unwrap();
        (folder, db)
    }

    async fn texts(db: &Db) -> Vec<String> {
        db.read().await.unwrap().column("select text from notes", params![]).await.unwrap()
    }

    async fn note(db: &Db, text: &str) -> base::Result<crate::Connection> {
        let mut write = db.begin().await?;
        write.execute("insert into notes values ($1)", params![text]).await?;
        Ok(write)
    }

    #[tokio::test]
    async fn a_dropped_write_leaves_the_rest_of_its_batch() {
        let (_folder, db) = notes().await;
        let (kept, ()) = tokio::join!(async { note(&db, "kept").await?.commit().await }, async {
            drop(note(&db, "dropped").await.unwrap());
        });
        kept.unwrap();
        assert_eq!(texts(&db).await, ["kept"]);
    }

    /// Writes `text`, if there is one, and then commits or refuses.
    async fn attempt(db: &Db, rerun: Rerun, text: Option<&str>, keep: bool) -> base::Result<()> {
        let mut write = db.begin_as(rerun).await?;
        write.execute("insert into notes select $1 where $1 is not null", params![text]).await?;
        if keep { write.commit().await } else { write.roll_back().await }
    }

    #[tokio::test]
    async fn a_refusal_that_has_written_has_its_batch_run_again_and_the_next_batches_are_wary() {
        let (_folder, db) = notes().await;
        let batch = async || {
            let kept = attempt(&db, Rerun::Possible, Some("kept"), true);
            let refused_unwritten = attempt(&db, Rerun::Possible, None, false);
            let refused = attempt(&db, Rerun::Possible, Some("refused"), false);
            <[_; 3]>::from(tokio::join!(biased; kept, refused_unwritten, refused))
        };
        assert!(batch().await.iter().all(|outcome| matches!(outcome, Err(Error::Contention))));
        assert_eq!(texts(&db).await, [""; 0]);
        assert!(batch().await.iter().all(Result::is_ok));
        assert_eq!(texts(&db).await, ["kept"]);
    }

    #[tokio::test]
    async fn a_refusal_that_is_alone_or_has_not_written_undoes_nobody() {
        let (_folder, db) = notes().await;
        attempt(&db, Rerun::Possible, Some("refused"), false).await.unwrap();
        let kept = attempt(&db, Rerun::Possible, Some("kept"), true);
        tokio::try_join!(biased; kept, attempt(&db, Rerun::Possible, None, false)).unwrap();
        assert_eq!(texts(&db).await, ["kept"]);
    }

    #[tokio::test]
    async fn a_write_that_cannot_run_again_is_never_undone_by_another() {
        let (_folder, db) = notes().await;
        let (first, second) =
            (attempt(&db, Rerun::Possible, Some("first"), true), attempt(&db, Rerun::Never, Some("second"), true));
        tokio::try_join!(biased; first, second, attempt(&db, Rerun::Possible, Some("refused"), false)).unwrap();
        assert_eq!(texts(&db).await, ["first", "second"]);
    }

    #[tokio::test]
    async fn a_write_without_a_savepoint_leaves_nothing_when_it_is_dropped() {
        let (_folder, db) = notes().await;
        let dropped = async {
            let mut write = db.begin_as(Rerun::Possible).await.unwrap();
            write.execute("insert into notes values ('dropped')", params![]).await.unwrap();
        };
        let (earlier, ()) = tokio::join!(biased; attempt(&db, Rerun::Possible, Some("earlier"), true), dropped);
        assert!(matches!(earlier, Err(Error::Contention)));
        attempt(&db, Rerun::Possible, Some("later"), true).await.unwrap();
        assert_eq!(texts(&db).await, ["later"]);
    }

    #[tokio::test]
    async fn a_full_disk_fails_the_whole_batch_and_the_next_one_works() {
        let (_folder, db) = notes().await;
        let mut write = db.begin().await.unwrap();
        write.script("pragma max_page_count = 20").await.unwrap();
        write.commit().await.unwrap();

        let huge = "x".repeat(1 << 20);
        let (first, refusal, overflow) = tokio::join!(
            async { note(&db, "in the lost batch").await?.commit().await },
            async { db.begin().await?.roll_back().await },
            async { note(&db, &huge).await?.commit().await },
        );
        for outcome in [first, refusal, overflow] {
            assert!(matches!(outcome, Err(Error::Unavailable(_))), "{outcome:?}");
        }

        note(&db, "later").await.unwrap().commit().await.unwrap();
        assert_eq!(texts(&db).await, ["later"]);
    }

    #[tokio::test]
    async fn placeholders_go_by_number_not_by_position() {
        let (_folder, db) = notes().await;
        let row = db.read().await.unwrap().row("select $2, $1, $2", params!["one", "two"]).await.unwrap();
        assert_eq!(row, Some((String::from("two"), String::from("one"), String::from("two"))));
    }
}
