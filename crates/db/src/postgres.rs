//! PostgreSQL through a pool, at read committed.

use anyhow::{Context, anyhow};
use base::{Error, Result, Value};
use bytes::BytesMut;
use deadpool_postgres::{ClientWrapper, Manager, Object, Pool, Runtime};
use parking_lot::RwLock;
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};
use tokio_postgres::{Config, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::sync::CancellationToken;

use crate::{PATIENCE, Row};

const WRITERS: usize = 16;
const READERS: usize = 8;

/// Reads have their own pool, so that writers queueing on a lock cannot starve them.
pub struct Postgres {
    pub config: Config,
    pub tls: Option<MakeRustlsConnect>,
    writers: Pool,
    readers: Pool,
    /// Cancelled while the database is known to be out of reach, which fails all that waits for it.
    outage: RwLock<CancellationToken>,
}

impl Postgres {
    pub async fn open(url: &str) -> Result<Self> {
        // The driver knows only `require`, and here that verifies the certificate and the name.
        let url = url.replace("sslmode=verify-full", "sslmode=require");
        let mut config: Config = url.parse().context("the database address is not a PostgreSQL URL")?;
        config.application_name(format!("wuren {:016x}", rand::random::<u64>()));
        let tls = (config.get_ssl_mode() == SslMode::Require).then(MakeRustlsConnect::with_native_certs).transpose();
        let tls = tls.map_err(|_| anyhow!("this machine has no trusted certificates"))?.map(|(tls, _)| tls);
        let pool = |size| {
            let manager = match tls.clone() {
                Some(tls) => Manager::new(config.clone(), tls),
                None => Manager::new(config.clone(), NoTls),
            };
            let builder = Pool::builder(manager).max_size(size).runtime(Runtime::Tokio1);
            builder.wait_timeout(Some(PATIENCE)).create_timeout(Some(PATIENCE)).build().context("cannot make a pool")
        };
        let postgres = Self { writers: pool(WRITERS)?, readers: pool(READERS)?, outage: <_>::default(), config, tls };
        postgres.reader().await?;
        Ok(postgres)
    }

    pub async fn reader(&self) -> Result<Session> {
        self.session(&self.readers).await
    }

    pub async fn begin(&self) -> Result<Session> {
        let mut session = self.session(&self.writers).await?;
        session.begin("begin isolation level read committed").await?;
        Ok(session)
    }

    async fn session(&self, pool: &Pool) -> Result<Session> {
        let outage = self.outage.read().clone();
        let client = Box::pin(outage.run_until_cancelled(pool.get())).await.ok_or_else(out_of_reach)?;
        let client = client.map_err(|error| Error::Unavailable(format!("{:#}", anyhow!(error))))?;
        Ok(Session::new(Client::Pooled(client), outage))
    }

    pub fn cut_off(&self) {
        self.outage.read().cancel();
    }

    /// No connection from before an outage is used after it.
    pub fn resume(&self) {
        let mut outage = self.outage.write();
        if outage.is_cancelled() {
            [&self.writers, &self.readers].into_iter().for_each(|pool| drop(pool.retain(|_, _| false)));
            *outage = CancellationToken::new();
        }
    }
}

fn out_of_reach() -> Error {
    Error::Unavailable("the database is out of reach".into())
}

pub enum Client {
    Pooled(Object),
    Own(ClientWrapper),
}

pub struct Session {
    client: Option<Client>,
    outage: CancellationToken,
    in_transaction: bool,
    /// PostgreSQL answers `commit` on a failed transaction with a silent rollback, so failure is remembered here.
    failed: bool,
}

impl Session {
    pub fn new(client: Client, outage: CancellationToken) -> Self {
        Self { client: Some(client), outage, in_transaction: false, failed: false }
    }

    fn client(&self) -> &ClientWrapper {
        match self.client.as_ref().expect("only dropping takes the client") {
            Client::Pooled(client) => client,
            Client::Own(client) => client,
        }
    }

    /// After a failure, only rolling back to a savepoint can succeed, and that mends the transaction.
    fn note<T>(&mut self, outcome: Option<Result<T, tokio_postgres::Error>>) -> Result<T> {
        self.failed = !matches!(outcome, Some(Ok(_)));
        outcome.ok_or_else(out_of_reach)?.map_err(translate)
    }

    pub async fn begin(&mut self, sql: &str) -> Result<()> {
        self.in_transaction = true;
        self.script(sql).await
    }

    pub async fn script(&mut self, sql: &str) -> Result<()> {
        let outcome = self.outage.run_until_cancelled(self.client().batch_execute(sql)).await;
        self.note(outcome)
    }

    pub async fn execute(&mut self, sql: &str, values: &[Value<'_>]) -> Result<u64> {
        let client = self.client();
        let statement = async { client.execute_raw(&client.prepare_cached(sql).await?, parameters(values)).await };
        let outcome = self.outage.run_until_cancelled(statement).await;
        self.note(outcome)
    }

    pub async fn rows(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let (client, parameters) = (self.client(), parameters(values));
        let parameters: Vec<&(dyn ToSql + Sync)> = parameters.iter().map(|parameter| parameter as _).collect();
        let read = |row: &tokio_postgres::Row| {
            let columns = (0..row.len()).map(|index| row.try_get(index).map(|Column(value)| value));
            Ok(Row(columns.collect::<Result<Vec<_>, _>>()?.into_iter()))
        };
        let query =
            async { client.query(&client.prepare_cached(sql).await?, &parameters).await?.iter().map(read).collect() };
        let outcome = self.outage.run_until_cancelled(query).await;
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
        let Some(Client::Pooled(client)) = self.client.take() else { return };
        if self.outage.is_cancelled() {
            drop(Object::take(client));
        } else if let (true, Ok(runtime)) = (self.in_transaction, tokio::runtime::Handle::try_current()) {
            // The client rejoins the pool only after this. If it fails, the connection is dead and the pool drops it.
            let outage = self.outage.clone();
            runtime.spawn(async move {
                if outage.run_until_cancelled(client.batch_execute("rollback")).await.is_none() {
                    drop(Object::take(client));
                }
            });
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

pub fn translate(error: tokio_postgres::Error) -> Error {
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
        // A standby that has yet to be promoted.
        _ if *state == SqlState::READ_ONLY_SQL_TRANSACTION => Error::Unavailable(message),
        "23" => Error::Constraint(message),
        // A lost connection, exhausted resources, a shutdown or an I/O error.
        "08" | "53" | "57" | "58" => Error::Unavailable(message),
        _ => anyhow!(message).into(),
    }
}
