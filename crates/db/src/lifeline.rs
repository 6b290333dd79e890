//! A server's own connection to PostgreSQL. It shows that the database is there, keeps out servers that cannot
//! share it, and carries what the nodes of a cluster tell each other.

use std::future::poll_fn;

use base::{Found, Result};
use deadpool_postgres::ClientWrapper;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio_postgres::{AsyncMessage, NoTls};

use crate::connection::Handle;
use crate::postgres::{Client, Session, translate};
use crate::{Connection, Db, Engine, params};

/// A notification holds less than 8,000 bytes.
const LARGEST_PIECE: usize = 7900;
const MOST_UNREAD_PIECES: usize = 4096;

/// How a server occupies a database.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Alone,
    Shared,
}

pub struct Lifeline {
    /// Its writes are not waited for, and a crash of the database can undo them.
    pub connection: Connection,
    /// What all of this process's connections are called.
    pub process: String,
    channel: String,
    pieces: mpsc::Receiver<String>,
    unfinished: String,
}

impl Db {
    /// `None` on SQLite, whose folder only one server can occupy.
    pub async fn lifeline(&self) -> Result<Option<Lifeline>> {
        let Engine::Postgres(postgres) = &self.engine else { return Ok(None) };
        let (sender, pieces) = mpsc::channel(MOST_UNREAD_PIECES);
        let client = match postgres.tls.clone() {
            Some(tls) => postgres.config.connect(tls).await.map(|parts| drive(parts, sender)),
            None => postgres.config.connect(NoTls).await.map(|parts| drive(parts, sender)),
        };
        let client = Client::Own(client.map_err(translate)?);
        let mut connection = Connection(Handle::Postgres(Session::new(client, <_>::default())));
        connection.script("set synchronous_commit = off").await?;
        let names = "select current_setting('application_name'), 'wuren_' || md5(current_schema())";
        let (process, channel) = connection.row(names, params![]).await?.found()?;
        Ok(Some(Lifeline { connection, process, channel, pieces, unfinished: String::new() }))
    }

    /// Fails every statement at once, those that are waiting included, until [`Db::resume`].
    pub fn cut_off(&self) {
        if let Engine::Postgres(postgres) = &self.engine {
            postgres.cut_off();
        }
    }

    pub fn resume(&self) {
        if let Engine::Postgres(postgres) = &self.engine {
            postgres.resume();
        }
    }
}

fn drive<S, T>(
    (client, mut connection): (tokio_postgres::Client, tokio_postgres::Connection<S, T>),
    pieces: mpsc::Sender<String>,
) -> ClientWrapper
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    T: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let driver = tokio::spawn(async move {
        while let Some(Ok(message)) = poll_fn(|context| connection.poll_message(context)).await {
            // A listener that is this far behind starts afresh.
            if let AsyncMessage::Notification(piece) = message
                && pieces.try_send(piece.payload().into()).is_err()
            {
                return;
            }
        }
    });
    ClientWrapper::new(client, driver)
}

impl Lifeline {
    /// SQL for the database's time in milliseconds, which is the same for all nodes.
    pub const NOW: &str = "cast(extract(epoch from clock_timestamp()) * 1000 as bigint)";

    /// False if another server is in the way. The seat is kept for as long as this connection.
    pub async fn take(&mut self, seat: Seat) -> Result<bool> {
        let mode = if seat == Seat::Shared { "_shared" } else { "" };
        let sql = format!("select pg_try_advisory_lock{mode}(hashtextextended($1, 0))");
        self.connection.value(&sql, params![self.channel]).await?.found()
    }

    /// Has the database hang up after this much silence, so that a machine which lost power gives up its seat.
    pub async fn expire_after(&mut self, silence: std::time::Duration) -> Result<()> {
        self.connection.script(&format!("set idle_session_timeout = {}", silence.as_millis())).await
    }

    /// Ends a process's other connections. What they had begun is rolled back, and their locks are free.
    pub async fn evict(&mut self, process: &str) -> Result<()> {
        let sql = "select pg_terminate_backend(pid) from pg_stat_activity
                   where application_name = $1 and usename = current_user and pid <> pg_backend_pid()";
        self.connection.execute(sql, params![process]).await.map(drop)
    }

    pub async fn listen(&mut self) -> Result<()> {
        self.connection.script(&format!("listen {}", self.channel)).await
    }

    /// Reaches the other processes that are listening now.
    pub async fn broadcast(&mut self, mut text: &str) -> Result<()> {
        // The pieces of one transaction arrive together and in order. Their numbers keep equal ones from being merged.
        let is_long = text.len() > LARGEST_PIECE;
        if is_long {
            self.connection.script("begin").await?;
        }
        for number in 0.. {
            let (piece, rest) = text.split_at(text.floor_char_boundary(LARGEST_PIECE));
            let piece = format!("{}:{}:{piece}", self.process, if rest.is_empty() { -1 } else { number });
            self.connection.execute("select pg_notify($1, $2)", params![self.channel, piece]).await?;
            text = rest;
            if text.is_empty() {
                break;
            }
        }
        if is_long { self.connection.script("commit").await } else { Ok(()) }
    }

    /// What another process has broadcast; `None` once the connection is lost. It is safe to cancel.
    pub async fn hear(&mut self) -> Option<String> {
        loop {
            let piece = self.pieces.recv().await?;
            if let [sender, number, text] = Vec::from_iter(piece.splitn(3, ':'))[..]
                && sender != self.process
            {
                self.unfinished.push_str(text);
                if number == "-1" {
                    return Some(std::mem::take(&mut self.unfinished));
                }
            }
        }
    }
}
