//! PostgreSQL through a pool, at read committed.

mod for_many;
mod session;
mod values;

use anyhow::{Context, anyhow};
use base::{Error, Result};
use deadpool_postgres::{Manager, Pool, Runtime};
use parking_lot::RwLock;
pub use session::{Client, Session};
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;
use tokio_postgres::{Config, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::sync::CancellationToken;

use crate::PATIENCE;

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
        session.begin("begin isolation level read committed").await.map(|()| session)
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
