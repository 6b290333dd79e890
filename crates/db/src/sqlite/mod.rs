//! SQLite: a pool of readers, one writer, and the statements that both run.

mod checkpoints;
mod lane;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use base::{Error, Result, Value};
use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{CachedStatement, Connection, ErrorCode};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
pub use writer::Write;
use writer::Writer;

use crate::{PATIENCE, Row};

const READERS: usize = 8;
const CACHED_STATEMENTS: usize = 256;

const READER_PRAGMAS: &str = "pragma query_only = on; pragma temp_store = memory;";

type IdleReaders = Arc<parking_lot::Mutex<Vec<Connection>>>;

pub struct Sqlite {
    path: PathBuf,
    idle_readers: IdleReaders,
    reader_permits: Arc<Semaphore>,
    pub writer: Arc<Writer>,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            writer: Writer::open(path)?.into(),
            path: path.into(),
            idle_readers: Arc::default(),
            reader_permits: Arc::new(Semaphore::new(READERS)),
        })
    }

    pub async fn reader(&self) -> Result<Reader> {
        let permit = tokio::time::timeout(PATIENCE, self.reader_permits.clone().acquire_owned()).await;
        let permit = permit.map_err(|_| Error::Unavailable("every reader is busy".into()))?.context("no readers")?;
        let idle = self.idle_readers.lock().pop();
        let connection = idle.map_or_else(|| connect(&self.path, READER_PRAGMAS), Ok).map_err(translate)?;
        Ok(Reader { connection: Some(connection), idle: self.idle_readers.clone(), _permit: permit })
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
    let count = row.as_ref().column_count();
    let mut values = Vec::with_capacity(count);
    for index in 0..count {
        values.push(match row.get_ref(index)? {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(number) => Value::Integer(number),
            ValueRef::Real(_) => Value::Integer(row.get(index)?),
            text @ ValueRef::Text(_) => Value::Text(text.as_str()?.to_owned().into()),
            ValueRef::Blob(bytes) => Value::Bytes(bytes.to_vec().into()),
        });
    }
    Ok(values)
}

fn translate(error: rusqlite::Error) -> Error {
    use ErrorCode::{CannotOpen, ConstraintViolation, DatabaseBusy, DiskFull, SystemIoFailure};
    match error.sqlite_error_code() {
        Some(ConstraintViolation) => Error::Constraint(error.to_string()),
        Some(CannotOpen | DatabaseBusy | DiskFull | SystemIoFailure) => Error::Unavailable(error.to_string()),
        _ => anyhow!(error).into(),
    }
}
