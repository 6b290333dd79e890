//! One connection's statements, pipelined.

mod bulk;

use anyhow::anyhow;
use base::{Result, Value};
use bulk::Bulk;
use deadpool_postgres::{ClientWrapper, Object};
use futures_util::FutureExt;
use tokio_postgres::Statement;
use tokio_postgres::types::ToSql;
use tokio_util::sync::CancellationToken;

use super::values::{Column, Parameter, arrays, parameters};
use super::{out_of_reach, translate};
use crate::Row;

const LONGEST_QUEUE: usize = 64;

pub enum Client {
    Pooled(Object),
    Own(ClientWrapper),
}

type Values = Vec<Value<'static>>;
type Outcome<T> = Result<T, tokio_postgres::Error>;

pub struct Session {
    client: Option<Client>,
    outage: CancellationToken,
    /// Statements whose answers nobody needs. They travel with the next one whose answer somebody does.
    queue: Vec<(Statement, Given)>,
    /// Its writes follow the queue.
    bulk: Option<Box<Bulk>>,
    stage: Stage,
    /// PostgreSQL answers `commit` on a failed transaction with a silent rollback, so failure is remembered here.
    failed: bool,
}

enum Given {
    One(Values),
    Cases(Vec<Values>),
}

#[derive(PartialEq)]
enum Stage {
    Outside,
    /// `begin` is still in the queue.
    Beginning,
    Inside,
}

impl Session {
    pub fn new(client: Client, outage: CancellationToken) -> Self {
        Self { client: Some(client), outage, queue: Vec::new(), bulk: None, stage: Stage::Outside, failed: false }
    }

    fn client(&self) -> &ClientWrapper {
        match self.client.as_ref().expect("only dropping takes the client") {
            Client::Pooled(client) => client,
            Client::Own(client) => client,
        }
    }

    /// After a failure, only rolling back to a savepoint can succeed, and that mends the transaction.
    fn note<T>(&mut self, outcome: Option<Outcome<T>>) -> Result<T> {
        self.failed = !matches!(outcome, Some(Ok(_)));
        outcome.ok_or_else(out_of_reach)?.map_err(translate)
    }

    /// Sends the queue and then `last` in one round trip.
    async fn send<T>(&mut self, last: impl AsyncFnOnce(&ClientWrapper) -> Outcome<T>) -> Result<T> {
        if self.bulk.is_some() {
            Box::pin(self.queue_bulk()).await?;
        }
        let queue = std::mem::take(&mut self.queue);
        if self.stage == Stage::Beginning {
            self.stage = Stage::Inside;
        }
        let client = self.client();
        let round_trip = async {
            let mut answers = Vec::with_capacity(queue.len());
            for (statement, given) in &queue {
                let parameters = match given {
                    Given::One(values) => parameters(values),
                    Given::Cases(cases) => arrays(cases),
                };
                let mut answer = Box::pin(client.execute_raw(statement, parameters));
                // The first poll sends it. If the driver refuses to, a commit must not follow.
                match (&mut answer).now_or_never() {
                    Some(outcome) => drop(outcome?),
                    None => answers.push(answer),
                }
            }
            let queued = async {
                for answer in answers {
                    answer.await?;
                }
                Ok(())
            };
            let (queued, last): (Outcome<()>, _) = futures_util::future::join(queued, last(client)).await;
            queued.and(last)
        };
        let outcome = self.outage.run_until_cancelled(round_trip).await;
        self.note(outcome)
    }

    pub async fn flush(&mut self) -> Result<()> {
        if self.queue.is_empty() && self.bulk.is_none() { Ok(()) } else { self.send(async |_| Ok(())).await }
    }

    pub fn forget_queue(&mut self) {
        self.queue.clear();
        self.bulk = None;
    }

    /// A write that travelled with a `begin` that failed would commit by itself.
    async fn make_way_for(&mut self, sql: &str) -> Result<()> {
        let must_wait = self.stage == Stage::Beginning && !sql.starts_with("select");
        if must_wait || self.queue.len() >= LONGEST_QUEUE { Box::pin(self.flush()).await } else { Ok(()) }
    }

    pub async fn begin(&mut self, sql: &str) -> Result<()> {
        self.push(sql, Given::One(Vec::new())).await?;
        self.stage = Stage::Beginning;
        Ok(())
    }

    pub async fn queue(&mut self, sql: &str, values: &[Value<'_>]) -> Result<()> {
        if self.stage == Stage::Outside || self.failed {
            return self.execute(sql, values).await.map(drop);
        }
        self.make_way_for(sql).await?;
        let values = values.iter().cloned().map(Value::into_owned).collect();
        let Some(bulk) = &mut self.bulk else { return self.push(sql, Given::One(values)).await };
        bulk.add(sql, values);
        Ok(())
    }

    async fn prepare(&mut self, sql: &str) -> Result<Statement> {
        let prepared = self.outage.run_until_cancelled(self.client().prepare_cached(sql)).await;
        self.note(prepared)
    }

    async fn push(&mut self, sql: &str, given: Given) -> Result<()> {
        let statement = self.prepare(sql).await?;
        self.queue.push((statement, given));
        Ok(())
    }

    pub async fn script(&mut self, sql: &str) -> Result<()> {
        self.flush().await?;
        self.send(async |client| client.batch_execute(sql).await).await
    }

    pub async fn execute(&mut self, sql: &str, values: &[Value<'_>]) -> Result<u64> {
        self.make_way_for(sql).await?;
        self.send(async |client| client.execute_raw(&client.prepare_cached(sql).await?, parameters(values)).await).await
    }

    pub async fn rows(&mut self, sql: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        self.query(sql, parameters(values)).await
    }

    async fn query(&mut self, sql: &str, parameters: Vec<Parameter<'_>>) -> Result<Vec<Row>> {
        self.make_way_for(sql).await?;
        let parameters: Vec<&(dyn ToSql + Sync)> = parameters.iter().map(|parameter| parameter as _).collect();
        let read = |row: &tokio_postgres::Row| {
            let columns = (0..row.len()).map(|index| row.try_get(index).map(|Column(value)| value));
            Ok(Row(columns.collect::<Outcome<Vec<_>>>()?.into_iter()))
        };
        let query = async |client: &ClientWrapper| {
            client.query(&client.prepare_cached(sql).await?, &parameters).await?.iter().map(read).collect()
        };
        self.send(query).await
    }

    pub async fn end(mut self, keep: bool) -> Result<()> {
        if keep && self.failed {
            return Err(anyhow!("a transaction went on after a failed statement").into());
        }
        if !keep {
            self.forget_queue();
        }
        if keep || self.stage == Stage::Inside {
            self.send(async |client| client.batch_execute(if keep { "commit" } else { "rollback" }).await).await?;
        }
        self.stage = Stage::Outside;
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let Some(Client::Pooled(client)) = self.client.take() else { return };
        if self.stage != Stage::Inside && !self.outage.is_cancelled() {
            return;
        }
        let (mut suspect, outage) = (Suspect(Some(client)), self.outage.clone());
        if let (false, Ok(runtime)) = (outage.is_cancelled(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(async move { outage.run_until_cancelled(suspect.roll_back()).await });
        }
    }
}

/// A connection that may be dead or inside a transaction. It is closed, unless a rollback returns it to its pool.
struct Suspect(Option<Object>);

impl Suspect {
    async fn roll_back(&mut self) {
        if let Some(client) = &self.0
            && client.batch_execute("rollback").await.is_ok()
        {
            self.0 = None;
        }
    }
}

impl Drop for Suspect {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}
