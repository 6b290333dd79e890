//! One SQL interface over SQLite and PostgreSQL.
//!
//! Callers write SQL that both accept, with `$1` placeholders. Only this crate and the migrations know which runs.

mod connection;
mod dump;
mod lifeline;
mod migrate;
mod postgres;
mod row;
mod slow;
mod sqlite;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use base::{Error, Result};
pub use connection::Connection;
use connection::Handle;
pub use dump::{Load, Table};
use futures_util::future::Either;
pub use lifeline::{Lifeline, Seat};
pub use migrate::{Migration, recognise};
pub use row::{FromRow, Record, Row, id_list};
pub use slow::log_statements_from;
use tokio::sync::{Semaphore, SemaphorePermit};

/// Writes that may wait their turn. One more is refused at once.
const WRITE_QUEUE: usize = 4096;
/// How long anything waits for a pooled connection.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(10);

#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

/// Whether the caller runs a transaction again that has ended with [`Error::Contention`].
#[derive(Clone, Copy, PartialEq)]
pub enum Rerun {
    /// It spares SQLite a savepoint, but another write's refusal can then undo this one. It must not change the schema.
    Possible,
    Never,
}

pub struct Db {
    engine: Engine,
    write_queue: Semaphore,
    waiting_reads: AtomicUsize,
}

enum Engine {
    Sqlite(sqlite::Sqlite),
    Postgres(Box<postgres::Postgres>),
}

impl Db {
    pub async fn open(location: &Location) -> Result<Self> {
        let engine = match location {
            Location::Sqlite(path) => Engine::Sqlite(sqlite::Sqlite::open(path)?),
            Location::Postgres(url) => Engine::Postgres(postgres::Postgres::open(url).await?.into()),
        };
        Ok(Self { engine, write_queue: Semaphore::new(WRITE_QUEUE), waiting_reads: 0.into() })
    }

    /// How many reads and writes are waiting for their turn.
    pub fn backlog(&self) -> usize {
        WRITE_QUEUE - self.write_queue.available_permits() + self.waiting_reads.load(Ordering::Relaxed)
    }

    /// Counts a write as waiting until the place is dropped.
    pub fn place_in_queue(&self) -> Result<SemaphorePermit<'_>> {
        self.write_queue.try_acquire().map_err(|_| Error::Unavailable("too many writes wait".into()))
    }

    /// Whether transactions run side by side, which is how they can deadlock.
    pub fn has_many_writers(&self) -> bool {
        matches!(self.engine, Engine::Postgres(_))
    }

    /// A connection on which each statement sees what was committed before it.
    ///
    /// Connections come from a bounded pool, so let go of one before taking another.
    pub async fn read(&self) -> Result<Connection> {
        let _waiting = Counted::new(&self.waiting_reads);
        Ok(Connection(match &self.engine {
            Engine::Sqlite(sqlite) => Handle::SqliteReader(sqlite.reader().await?),
            Engine::Postgres(postgres) => Handle::Postgres(postgres.reader().await?),
        }))
    }

    /// A connection on which all statements see the same committed state.
    pub async fn snapshot(&self) -> Result<Connection> {
        let mut connection = self.read().await?;
        match &mut connection.0 {
            Handle::Postgres(session) => session.begin("begin isolation level repeatable read read only").await?,
            _ => connection.script("begin").await?,
        }
        Ok(connection)
    }

    /// Does now what PostgreSQL does by itself some minutes after `tables` were loaded in bulk.
    pub async fn tidy(&self, tables: &str) -> Result<()> {
        let mut connection = self.read().await?;
        if connection.is_postgres() { connection.script(&format!("vacuum analyze {tables}")).await } else { Ok(()) }
    }

    /// Runs `work`, and its writes sooner than they would otherwise run when many wait. For use cases that come in crowds.
    pub fn express<F>(&self, work: F) -> impl Future<Output = F::Output> + Send + Unpin + use<F>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        match &self.engine {
            Engine::Sqlite(sqlite) if let Some(lane) = &sqlite.writer.lane => Either::Left(lane.serve(work)),
            _ => Either::Right(Box::pin(work)),
        }
    }

    /// Starts a write transaction, to be ended by [`Connection::commit`] or [`Connection::roll_back`].
    /// Dropping it also rolls it back.
    ///
    /// On SQLite it holds the only writer: await nothing but its own statements until it ends.
    pub async fn begin(&self) -> Result<Connection> {
        self.begin_as(Rerun::Never).await
    }

    pub async fn begin_as(&self, rerun: Rerun) -> Result<Connection> {
        let _place = self.place_in_queue()?;
        Ok(Connection(match &self.engine {
            Engine::Sqlite(sqlite) => Handle::SqliteWriter(sqlite.writer.begin(rerun).await?),
            Engine::Postgres(postgres) => Handle::Postgres(postgres.begin().await?),
        }))
    }
}

/// Counts until it is dropped.
struct Counted<'a>(&'a AtomicUsize);

impl<'a> Counted<'a> {
    fn new(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Ordering::Relaxed);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// The values for a statement's placeholders, in order.
#[macro_export]
macro_rules! params {
    ($($value:expr),* $(,)?) => {
        &[$(::base::ToValue::to_value(&$value)),*]
    };
}
