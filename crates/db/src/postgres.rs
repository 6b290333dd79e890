//! PostgreSQL through a pool, at read committed.

use anyhow::{Context, anyhow};
use base::{Error, Result, Value};
use bytes::BytesMut;
use deadpool_postgres::{Manager, Object, Pool, Runtime};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};
use tokio_postgres::{Config, NoTls};

use crate::{PATIENCE, Row};

const WRITERS: usize = 16;
const READERS: usize = 8;

/// Reads have their own pool, so that writers queueing on a lock cannot starve them.
pub struct Postgres {
    writers: Pool,
    readers: Pool,
}

impl Postgres {
    pub async fn open(url: &str) -> Result<Self> {
        let config: Config = url.parse().context("the database address is not a PostgreSQL URL")?;
        let pool = |size| {
            let builder = Pool::builder(Manager::new(config.clone(), NoTls)).max_size(size).runtime(Runtime::Tokio1);
            builder.wait_timeout(Some(PATIENCE)).create_timeout(Some(PATIENCE)).build().context("cannot make a pool")
        };
        let postgres = Self { writers: pool(WRITERS)?, readers: pool(READERS)? };
        postgres.reader().await?;
        Ok(postgres)
    }

    pub async fn reader(&self) -> Result<Session> {
        Session::from_pool(&self.readers).await
    }

    pub async fn begin(&self) -> Result<Session> {
        let mut session = Session::from_pool(&self.writers).await?;
        session.begin("begin isolation level read committed").await?;
        Ok(session)
    }
}

pub struct Session {
    client: Option<Object>,
    in_transaction: bool,
    /// PostgreSQL answers `commit` on a failed transaction with a silent rollback, so failure is remembered here.
    failed: bool,
}

impl Session {
    async fn from_pool(pool: &Pool) -> Result<Self> {
        let client = Box::pin(pool.get()).await.map_err(|error| Error::Unavailable(format!("{:#}", anyhow!(error))))?;
        Ok(Self { client: Some(client), in_transaction: false, failed: false })
    }

    fn client(&self) -> &Object {
        self.client.as_ref().expect("only dropping takes the client")
    }

    /// After a failure, only rolling back to a savepoint can succeed, and that mends the transaction.
    fn note<T>(&mut self, outcome: Result<T, tokio_postgres::Error>) -> Result<T> {
        self.failed = outcome.is_err();
        outcome.map_err(translate)
    }

    pub async fn begin(&mut self, sql: &str) -> Result<()> {
        self.in_transaction = true;
        self.script(sql).await
    }

    pub async fn script(&mut self, sql: &str) -> Result<()> {
        let outcome = self.client().batch_execute(sql).await;
        self.note(outcome)
    }

    pub async fn execute(&mut self, sql: &str, values: &[Value<'_>]) -> Result<u64> {
        let client = self.client();
        let outcome = async { client.execute_raw(&client.prepare_cached(sql).await?, parameters(values)).await }.await;
        self.note(outcome)
    }

    pub async fn rows(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let (client, parameters) = (self.client(), parameters(values));
        let parameters: Vec<&(dyn ToSql + Sync)> = parameters.iter().map(|parameter| parameter as _).collect();
        let read = |row: &tokio_postgres::Row| {
            let columns = (0..row.len()).map(|index| row.try_get(index).map(|Column(value)| value));
            Ok(Row(columns.collect::<Result<Vec<_>, _>>()?.into_iter()))
        };
        let outcome =
            async { client.query(&client.prepare_cached(sql).await?, &parameters).await?.iter().map(read).collect() }
                .await;
        self.note(outcome)
    }

    pub async fn end(mut self, keep: bool) -> Result<()> {
        if keep && self.failed {
            return Err(anyhow!("a transaction went on after a failed statement").into());
        }
        self.script(if keep { "commit" } else { "rollback" }).await?;
        self.in_transaction = false;
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let (true, Some(client), Ok(runtime)) =
            (self.in_transaction, self.client.take(), tokio::runtime::Handle::try_current())
        {
            // The client rejoins the pool only after this. If it fails, the connection is dead and the pool drops it.
            runtime.spawn(async move { client.batch_execute("rollback").await.ok() });
        }
    }
}

type Failure = Box<dyn std::error::Error + Sync + Send>;

#[derive(Debug)]
struct Parameter<'a>(&'a Value<'a>);

fn parameters<'a>(values: &'a [Value<'a>]) -> Vec<Parameter<'a>> {
    values.iter().map(Parameter).collect()
}

impl ToSql for Parameter<'_> {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Failure> {
        match (self.0, kind) {
            (Value::Null, _) => Ok(IsNull::Yes),
            (Value::Integer(number), &Type::BOOL) => (*number != 0).to_sql(kind, out),
            (Value::Integer(number), &Type::INT4) => i32::try_from(*number)?.to_sql(kind, out),
            (Value::Integer(number), _) => number.to_sql_checked(kind, out),
            (Value::Text(text), _) => text.to_sql_checked(kind, out),
            (Value::Bytes(bytes), _) => bytes.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

struct Column(Value<'static>);

impl FromSql<'_> for Column {
    fn from_sql(kind: &Type, raw: &[u8]) -> Result<Self, Failure> {
        Ok(Self(match *kind {
            Type::BOOL => Value::Integer(bool::from_sql(kind, raw)?.into()),
            Type::INT4 => Value::Integer(i32::from_sql(kind, raw)?.into()),
            Type::INT8 => Value::Integer(i64::from_sql(kind, raw)?),
            Type::BYTEA => Value::Bytes(raw.to_vec().into()),
            Type::TEXT | Type::NAME => Value::Text(String::from_sql(kind, raw)?.into()),
            _ => return Err(format!("SQLite has no {kind}: cast it to bigint or text").into()),
        }))
    }

    fn from_sql_null(_: &Type) -> Result<Self, Failure> {
        Ok(Self(Value::Null))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

fn translate(error: tokio_postgres::Error) -> Error {
    // Only the message is kept: the detail quotes the row, which may hold a phone number.
    let Some((state, message)) = error.as_db_error().map(|error| (error.code(), error.message().to_owned())) else {
        let is_network = std::error::Error::source(&error).is_some_and(|source| source.is::<std::io::Error>());
        return if error.is_closed() || is_network {
            Error::Unavailable(error.to_string())
        } else {
            anyhow!(error).into()
        };
    };
    match &state.code()[..2] {
        _ if [SqlState::T_R_DEADLOCK_DETECTED, SqlState::T_R_SERIALIZATION_FAILURE].contains(state) => {
            Error::Contention
        }
        "23" => Error::Constraint(message),
        // A lost connection, exhausted resources, a shutdown or an I/O error.
        "08" | "53" | "57" | "58" => Error::Unavailable(message),
        _ => anyhow!(message).into(),
    }
}
