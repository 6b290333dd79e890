//! The statements that callers run, whichever database is behind them.

use anyhow::anyhow;
use base::{FromValue, Id, Result, Value};
use futures_util::future::BoxFuture;

use crate::slow::Stopwatch;
use crate::{FromRow, Record, Row, id_list, params, postgres, sqlite};

pub struct Connection(pub(crate) Handle);

pub(crate) enum Handle {
    SqliteWriter(sqlite::Write),
    SqliteReader(sqlite::Reader),
    Postgres(postgres::Session),
}

impl Connection {
    async fn raw_rows(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let _stopwatch = Stopwatch::start(sql);
        match &mut self.0 {
            Handle::SqliteWriter(write) => write.run(|writer| sqlite::rows(writer, sql, values)),
            Handle::SqliteReader(reader) => reader.run(|reader| sqlite::rows(reader, sql, values)),
            // Boxed, so that each use case's future does not carry a copy of the driver's large one per statement.
            Handle::Postgres(session) => Box::pin(session.rows(sql, values)).await,
        }
    }

    pub async fn rows<T: FromRow>(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Vec<T>> {
        self.raw_rows(sql, values).await?.iter_mut().map(T::from_row).collect()
    }

    pub async fn row<T: FromRow>(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Option<T>> {
        self.raw_rows(sql, values).await?.first_mut().map(T::from_row).transpose()
    }

    /// The first column of every row.
    pub async fn column<T: FromValue>(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Vec<T>> {
        self.raw_rows(sql, values).await?.iter_mut().map(Row::column).collect()
    }

    /// The first column of the first row; `None` if there is no row or the column is null.
    pub async fn value<T: FromValue>(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Option<T>> {
        Ok(self.row::<(Option<T>,)>(sql, values).await?.and_then(|(value,)| value))
    }

    pub async fn exists(&mut self, sql: &str, values: &[Value<'_>]) -> Result<bool> {
        Ok(!self.raw_rows(sql, values).await?.is_empty())
    }

    /// Every record that `clauses`, from `where` on, select.
    pub async fn all<T: Record>(&mut self, clauses: &str, values: &[Value<'_>]) -> Result<Vec<T>> {
        self.rows(&[T::SELECT, " ", clauses].concat(), values).await
    }

    /// The records whose `column` is one of `ids`, in no order.
    ///
    /// Not an `async fn`, whose future would hold the iterator: the compiler cannot prove that `Send` if it has a closure.
    pub fn all_in<'a, T: Record + Send + 'a, I: Id>(
        &'a mut self,
        column: &str,
        ids: impl IntoIterator<Item = I>,
    ) -> BoxFuture<'a, Result<Vec<T>>> {
        let (list, ids) = id_list(ids);
        let clauses = format!("where {column} in {list}");
        Box::pin(async move { self.all(&clauses, &ids).await })
    }

    /// What [`Self::all`] finds with each set of values. On PostgreSQL it is one statement.
    pub async fn all_for_each<T: Record>(&mut self, clauses: &str, cases: &[Vec<Value<'_>>]) -> Result<Vec<Vec<T>>> {
        let (sql, mut found) = ([T::SELECT, " ", clauses].concat(), Vec::new());
        if let (Handle::Postgres(session), [_, _, ..]) = (&mut self.0, cases) {
            let _stopwatch = Stopwatch::start(&sql);
            found = Box::pin(session.rows_for_each(&sql, cases)).await?;
        } else {
            for values in cases {
                found.push(self.raw_rows(&sql, values).await?);
            }
        }
        found.iter_mut().map(|rows| rows.iter_mut().map(T::from_row).collect()).collect()
    }

    pub async fn find<T: Record>(&mut self, clauses: &str, values: &[Value<'_>]) -> Result<Option<T>> {
        self.row(&[T::SELECT, " ", clauses].concat(), values).await
    }

    /// Returns how many rows changed.
    pub async fn execute(&mut self, sql: &str, values: &[Value<'_>]) -> Result<u64> {
        let _stopwatch = Stopwatch::start(sql);
        match &mut self.0 {
            Handle::SqliteWriter(write) => write.run(|writer| sqlite::execute(writer, sql, values)),
            Handle::SqliteReader(reader) => reader.run(|reader| sqlite::execute(reader, sql, values)),
            Handle::Postgres(session) => Box::pin(session.execute(sql, values)).await,
        }
    }

    /// Runs a statement whose outcome the caller does not need. On PostgreSQL it saves a round trip by leaving with the
    /// next statement that is not queued, or with the commit, and that is where it fails if it does.
    pub async fn queue(&mut self, sql: &str, values: &[Value<'_>]) -> Result<()> {
        match &mut self.0 {
            Handle::Postgres(session) => Box::pin(session.queue(sql, values)).await,
            _ => self.execute(sql, values).await.map(drop),
        }
    }

    /// Before making so many `records`, each with the same statements and regardless of the others. On PostgreSQL,
    /// [`Self::insert`] is then queued too, and all uses of a queued statement leave as one. Undoing a step ends it.
    pub fn begin_bulk(&mut self, records: usize) {
        if let Handle::Postgres(session) = &mut self.0 {
            session.begin_bulk(records);
        }
    }

    pub async fn end_bulk(&mut self) -> Result<()> {
        if let Handle::Postgres(session) = &mut self.0 { Box::pin(session.end_bulk()).await } else { Ok(()) }
    }

    pub fn is_in_bulk(&self) -> bool {
        matches!(&self.0, Handle::Postgres(session) if session.is_in_bulk())
    }

    /// Returns once all that is queued has run.
    pub async fn flush(&mut self) -> Result<()> {
        if let Handle::Postgres(session) = &mut self.0 { Box::pin(session.flush()).await } else { Ok(()) }
    }

    /// Runs an `insert` of exactly one row and returns the `id` that the database gave it.
    pub async fn insert<I: Id>(&mut self, sql: &str, values: &[Value<'_>]) -> Result<I> {
        let id = match &mut self.0 {
            Handle::SqliteWriter(write) => {
                let _stopwatch = Stopwatch::start(sql);
                // Cheaper than `returning`, for which SQLite builds a temporary table.
                Some(write.run(|writer| sqlite::execute(writer, sql, values).map(|_| writer.last_insert_rowid()))?)
            }
            Handle::Postgres(session) if session.is_in_bulk() => {
                Some(Box::pin(session.insert_in_bulk(sql, values)).await?)
            }
            _ => self.value(&format!("{sql} returning id"), values).await?,
        };
        id.map(I::from_key).ok_or_else(|| anyhow!("an insert made no row").into())
    }

    /// Keeps other writers from the rows that `select` names until this transaction ends. It is queued.
    /// SQLite has one writer, so there it costs nothing.
    pub async fn lock(&mut self, select: &str, values: &[Value<'_>]) -> Result<()> {
        if self.is_postgres() {
            self.queue(&format!("{select} for no key update"), values).await?;
        }
        Ok(())
    }

    /// The same for something that has no row.
    pub async fn lock_name(&mut self, name: &str) -> Result<()> {
        if self.is_postgres() {
            let sql = "select pg_advisory_xact_lock(hashtextextended(current_schema() || ' ' || $1, 0))";
            self.execute(sql, params![name]).await?;
        }
        Ok(())
    }

    /// Locks those of a table's rows that no other writer has, without waiting, and returns them.
    pub async fn lock_if_free<I: Id>(&mut self, table: &str, ids: &[I]) -> Result<Vec<I>> {
        let (list, ids) = id_list(ids.iter().copied());
        self.column(&format!("select id from {table} where id in {list}{}", self.skip_locked()), &ids).await
    }

    /// The ending for a `select` that locks its rows and passes over those that another writer has.
    pub fn skip_locked(&self) -> &'static str {
        if self.is_postgres() { " for no key update skip locked" } else { "" }
    }

    /// Runs several statements that take no values.
    pub async fn script(&mut self, sql: &str) -> Result<()> {
        match &mut self.0 {
            Handle::SqliteWriter(write) => write.run(|writer| writer.execute_batch(sql)),
            Handle::SqliteReader(reader) => reader.run(|reader| reader.execute_batch(sql)),
            Handle::Postgres(session) => Box::pin(session.script(sql)).await,
        }
    }

    /// Starts a step that can be undone without ending the transaction.
    pub async fn begin_step(&mut self) -> Result<()> {
        self.execute("savepoint step", params![]).await.map(drop)
    }

    /// Flush before deciding to keep it.
    pub async fn end_step(&mut self, keep: bool) -> Result<()> {
        if !keep {
            if let Handle::Postgres(session) = &mut self.0 {
                session.forget_queue();
            }
            self.execute("rollback to step", params![]).await?;
        }
        // Not queued: a step around this one could forget it, and would then undo only this one.
        self.execute("release step", params![]).await.map(drop)
    }

    /// Returns once the transaction is on disk.
    pub async fn commit(self) -> Result<()> {
        self.end(true).await
    }

    /// Returns once everything that the transaction read is on disk, so a refusal never rests on a lost write.
    pub async fn roll_back(self) -> Result<()> {
        self.end(false).await
    }

    async fn end(self, keep: bool) -> Result<()> {
        let _stopwatch = Stopwatch::start(if keep { "commit" } else { "rollback" });
        match self.0 {
            Handle::SqliteWriter(write) => write.end(keep).await,
            Handle::SqliteReader(_) => Ok(()),
            Handle::Postgres(session) => Box::pin(session.end(keep)).await,
        }
    }

    /// What the database itself reports as damaged or unsafe.
    pub async fn faults(&mut self) -> Result<Vec<String>> {
        let sql = if self.is_postgres() {
            "select name || ' is off' from pg_settings
             where name in ('fsync', 'synchronous_commit', 'full_page_writes') and setting = 'off'"
        } else {
            "select quick_check from pragma_quick_check where quick_check <> 'ok'
             union all select 'a row of ' || \"table\" || ' refers to a missing row of ' || parent
             from pragma_foreign_key_check"
        };
        self.column(sql, params![]).await
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.0, Handle::Postgres(_))
    }
}
