//! SQLite with group commit: each write is a savepoint in a shared transaction, and one sync answers them all.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use base::{Error, Result, Value};
use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{CachedStatement, Connection, ErrorCode};
use tokio::sync::{Mutex, OwnedMutexGuard, OwnedSemaphorePermit, Semaphore, oneshot};

use crate::checkpoints::Checkpoints;
use crate::lane::{Lane, await_turn};
use crate::{PATIENCE, Row};

const READERS: usize = 8;
const CACHED_STATEMENTS: usize = 256;

const WRITER_PRAGMAS: &str = "
    pragma journal_mode = wal;
    pragma synchronous = full;
    pragma fullfsync = on;
    pragma foreign_keys = on;
    pragma cache_size = -32000;
    pragma temp_store = memory;
    pragma wal_autocheckpoint = 50000;";
const READER_PRAGMAS: &str = "pragma query_only = on; pragma temp_store = memory;";

type IdleReaders = Arc<parking_lot::Mutex<Vec<Connection>>>;

pub struct Sqlite {
    path: PathBuf,
    idle_readers: IdleReaders,
    reader_permits: Arc<Semaphore>,
    writer: Arc<Mutex<Writer>>,
    pub lane: Option<Lane>,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = connect(path, WRITER_PRAGMAS).with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Self {
            path: path.into(),
            lane: Lane::start().context("cannot start a thread")?,
            idle_readers: Arc::default(),
            reader_permits: Arc::new(Semaphore::new(READERS)),
            writer: Arc::new(Mutex::new(Writer {
                connection,
                waiting: Vec::new(),
                checkpoints: Checkpoints::new(path),
            })),
        })
    }

    pub async fn reader(&self) -> Result<Reader> {
        let permit = tokio::time::timeout(PATIENCE, self.reader_permits.clone().acquire_owned()).await;
        let permit = permit.map_err(|_| Error::Unavailable("every reader is busy".into()))?.context("no readers")?;
        let idle = self.idle_readers.lock().pop();
        let connection = idle.map_or_else(|| connect(&self.path, READER_PRAGMAS), Ok).map_err(translate)?;
        Ok(Reader { connection: Some(connection), idle: self.idle_readers.clone(), _permit: permit })
    }

    pub async fn begin(&self) -> Result<Write> {
        let mut writer = await_turn(self.writer.clone().lock_owned()).await;
        if writer.connection.is_autocommit() {
            writer.command("begin immediate")?;
            let closing = close_batch(self.writer.clone(), self.lane.clone());
            match &self.lane {
                Some(lane) => tokio::spawn(lane.serve(closing)),
                None => tokio::spawn(closing),
            };
        }
        writer.command("savepoint use_case")?;
        Ok(Write { writer: Some(writer) })
    }
}

/// Queues on the same fair mutex as the writes, so one sync covers all that arrived before it.
async fn close_batch(writer: Arc<Mutex<Writer>>, lane: Option<Lane>) {
    let mut writer = await_turn(writer.lock_owned()).await;
    match lane {
        Some(lane) => lane.run(move || writer.commit()),
        None => drop(tokio::task::spawn_blocking(move || writer.commit())),
    }
}

pub fn connect(path: &Path, pragmas: &str) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open(path)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    // Otherwise SQLite compiles some statements again for every new set of values.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.busy_handler(Some(wait_for_other_process))?;
    connection.execute_batch(pragmas)?;
    Ok(connection)
}

/// A busy server lets go of the write lock only for an instant between batches. SQLite's own handler backs off to
/// 100 ms and would keep missing it, so a command that runs beside the server looks often instead.
fn wait_for_other_process(tries: i32) -> bool {
    std::thread::sleep(Duration::from_micros(100));
    tries < 50_000
}

struct Writer {
    connection: Connection,
    /// Those whose writes are in the open batch. Dropping a sender tells its caller that the batch was lost.
    waiting: Vec<oneshot::Sender<()>>,
    checkpoints: Checkpoints,
}

impl Writer {
    fn run<T>(&mut self, statement: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        statement(&self.connection).map_err(|error| {
            // Some errors, such as a full disk, roll back the whole shared transaction.
            if self.connection.is_autocommit() {
                self.waiting.clear();
            }
            translate(error)
        })
    }

    fn command(&mut self, sql: &str) -> Result<()> {
        self.run(|connection| execute(connection, sql, &[])).map(drop)
    }

    fn commit(&mut self) {
        if self.connection.is_autocommit() {
            return;
        }
        match self.command("commit") {
            Ok(()) => {
                self.waiting.drain(..).for_each(|waiter| waiter.send(()).unwrap_or_default());
                self.checkpoints.after_commit(&self.connection);
            }
            Err(error) => self.abandon(&error),
        }
    }

    fn abandon(&mut self, cause: &Error) {
        tracing::error!("a batch of writes failed: {cause}");
        self.waiting.clear();
        if !self.connection.is_autocommit()
            && let Err(error) = self.command("rollback")
        {
            tracing::error!("cannot roll back: {error}");
        }
    }

    fn end_savepoint(&mut self, keep: bool) -> Result<()> {
        if self.connection.is_autocommit() {
            return Err(batch_lost());
        }
        let undone = if keep { Ok(()) } else { self.command("rollback to use_case") };
        // A savepoint that cannot be ended would leave half a use case in the batch.
        undone.and_then(|()| self.command("release use_case")).inspect_err(|error| self.abandon(error))
    }
}

fn batch_lost() -> Error {
    Error::Unavailable("the transaction could not be committed".into())
}

/// One use case's savepoint.
pub struct Write {
    writer: Option<OwnedMutexGuard<Writer>>,
}

impl Write {
    pub fn run<T>(&mut self, statement: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        // Once the batch is gone, a statement would commit on its own.
        let writer = self.writer.as_mut().filter(|writer| !writer.connection.is_autocommit());
        writer.ok_or_else(batch_lost)?.run(statement)
    }

    pub async fn end(mut self, keep: bool) -> Result<()> {
        let (waiter, committed) = oneshot::channel();
        {
            let mut writer = self.writer.take().ok_or_else(batch_lost)?;
            writer.end_savepoint(keep)?;
            writer.waiting.push(waiter);
        }
        committed.await.map_err(|_| batch_lost())
    }
}

impl Drop for Write {
    fn drop(&mut self) {
        if let Some(writer) = &mut self.writer {
            // A failure has already failed the batch, and there is nobody else to tell.
            writer.end_savepoint(false).ok();
        }
    }
}

pub struct Reader {
    connection: Option<Connection>,
    idle: IdleReaders,
    _permit: OwnedSemaphorePermit,
}

impl Reader {
    pub fn run<T>(&mut self, statement: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        statement(self.connection.as_ref().expect("only dropping takes the connection")).map_err(translate)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let is_clean =
            |connection: &Connection| connection.is_autocommit() || execute(connection, "rollback", &[]).is_ok();
        let connection = self.connection.take().filter(is_clean);
        self.idle.lock().extend(connection);
    }
}

/// SQLite numbers `$n` by first appearance, so each placeholder is bound by its name.
fn bound<'a>(connection: &'a Connection, sql: &str, values: &[Value<'_>]) -> rusqlite::Result<CachedStatement<'a>> {
    let mut statement = connection.prepare_cached(sql)?;
    let count = statement.parameter_count();
    for index in 1..=count {
        let number = statement.parameter_name(index).and_then(|name| name[1..].parse::<usize>().ok());
        let value = number.filter(|_| count == values.len()).and_then(|number| values.get(number.wrapping_sub(1)));
        let value = match value.ok_or(rusqlite::Error::InvalidParameterCount(values.len(), count))? {
            Value::Null => ValueRef::Null,
            Value::Integer(number) => ValueRef::Integer(*number),
            Value::Text(text) => ValueRef::Text(text.as_bytes()),
            Value::Bytes(bytes) => ValueRef::Blob(bytes),
        };
        statement.raw_bind_parameter(index, ToSqlOutput::Borrowed(value))?;
    }
    Ok(statement)
}

pub fn execute(connection: &Connection, sql: &str, values: &[Value<'_>]) -> rusqlite::Result<u64> {
    bound(connection, sql, values)?.raw_execute().map(|changed| changed as u64)
}

pub fn rows(connection: &Connection, sql: &str, values: &[Value<'_>]) -> rusqlite::Result<Vec<Row>> {
    bound(connection, sql, values)?.raw_query().mapped(|row| Ok(Row(columns(row)?.into_iter()))).collect()
}

pub fn columns(row: &rusqlite::Row<'_>) -> rusqlite::Result<Vec<Value<'static>>> {
    let column = |index| {
        Ok(match row.get_ref(index)? {
            ValueRef::Null => Value::Null,
            ValueRef::Text(_) => Value::Text(row.get::<_, String>(index)?.into()),
            ValueRef::Blob(bytes) => Value::Bytes(bytes.to_vec().into()),
            ValueRef::Integer(_) | ValueRef::Real(_) => Value::Integer(row.get(index)?),
        })
    };
    (0..row.as_ref().column_count()).map(column).collect()
}

fn translate(error: rusqlite::Error) -> Error {
    use ErrorCode::{CannotOpen, ConstraintViolation, DatabaseBusy, DiskFull, SystemIoFailure};
    match error.sqlite_error_code() {
        Some(ConstraintViolation) => Error::Constraint(error.to_string()),
        Some(CannotOpen | DatabaseBusy | DiskFull | SystemIoFailure) => Error::Unavailable(error.to_string()),
        _ => anyhow!(error).into(),
    }
}

#[cfg(test)]
mod tests {
    use base::Error;

    use crate::{Db, Location, params};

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
