//! One use case is one transaction. This is that transaction: who caused it, when, and what follows its commit.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering;

use base::{DeviceId, Error, MemberId, Moment, Reason, Result, StaffId};
use db::{Connection, Rerun};

use crate::messages::Outgoing;
use crate::push::Unwritten;
use crate::{App, TraceId, Version, cluster};

const TRIES_UNDER_CONTENTION: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Member(MemberId),
    Staff(StaffId),
    Device(DeviceId),
    Provider,
    /// Someone who is not signed in.
    Visitor,
    System,
}

#[derive(Clone, Debug)]
pub struct Cause {
    pub actor: Actor,
    pub trace_id: TraceId,
    /// Why, in the actor's words.
    pub reason: Option<Reason>,
    /// The version of the record that an edit was made from, if the caller said.
    pub based_on: Option<Version>,
}

impl Cause {
    /// Begins a new trace.
    pub fn new(actor: Actor) -> Self {
        Self::within(actor, TraceId::random())
    }

    pub(crate) fn within(actor: Actor, trace_id: TraceId) -> Self {
        Self { actor, trace_id, reason: None, based_on: None }
    }
}

type Effect = Box<dyn FnOnce(&App) + Send>;

pub struct Tx {
    connection: Connection,
    pub app: App,
    /// The business time of everything in this transaction. It is read before any lock, so rows that another
    /// transaction has just committed can hold slightly later times.
    pub now: Moment,
    pub cause: Cause,
    effects: Vec<Effect>,
    pub(crate) notices: Vec<Unwritten>,
    pub(crate) outgoing: Vec<Outgoing>,
    /// One that is left by a step that was undone only costs a refresh.
    pub(crate) changes: BTreeSet<(&'static str, i64)>,
    /// The id in a staff request's 201 answer, for the log of staff actions.
    pub(crate) created: Option<String>,
}

impl App {
    /// How often a transaction has met a deadlock and run again, since the start.
    pub fn deadlocks(&self) -> u64 {
        self.deadlocks.load(Ordering::Relaxed)
    }

    /// Runs `work` as one transaction and returns once its outcome is on disk.
    ///
    /// `work` makes no network call and awaits nothing but its statements. It may run again, even after it has succeeded.
    pub async fn write<T>(&self, cause: &Cause, work: impl AsyncFnOnce(&mut Tx) -> Result<T> + Clone) -> Result<T> {
        for earlier_tries in 0..TRIES_UNDER_CONTENTION {
            let mut tx =
                Tx::begin(self, cause, if earlier_tries == 0 { Rerun::Possible } else { Rerun::Never }).await?;
            let ended = match work.clone()(&mut tx).await {
                Ok(value) => tx.commit().await.map(|()| value),
                Err(error) => Err(tx.give_up(error).await),
            };
            if !matches!(ended, Err(Error::Contention)) {
                return ended;
            }
            self.deadlocks.fetch_add(self.db.has_many_writers().into(), Ordering::Relaxed);
        }
        Err(Error::Contention)
    }
}

impl Tx {
    async fn begin(app: &App, cause: &Cause, rerun: Rerun) -> Result<Self> {
        Ok(Self {
            connection: app.db.begin_as(rerun).await?,
            app: app.clone(),
            now: app.clock.now(),
            cause: cause.clone(),
            effects: Vec::new(),
            notices: Vec::new(),
            outgoing: Vec::new(),
            changes: BTreeSet::new(),
            created: None,
        })
    }

    async fn commit(mut self) -> Result<()> {
        if let Err(error) = self.write_news().await {
            return Err(self.give_up(error).await);
        }
        let outcome = crate::simulation::commit(&self.app, self.connection, &self.cause).await;
        match outcome {
            Ok(()) => self.effects.into_iter().for_each(|effect| effect(&self.app)),
            // The database may have committed, and only its answer been lost.
            Err(Error::Unavailable(_)) if !self.changes.is_empty() => self.app.distrust_memory(),
            Err(_) => {}
        }
        outcome
    }

    /// Returns `error`, or why it no longer stands.
    async fn give_up(self, error: Error) -> Error {
        match error {
            Error::Internal(..) | Error::Unavailable(_) => error,
            _ => self.connection.roll_back().await.err().unwrap_or(error),
        }
    }

    async fn write_news(&mut self) -> Result<()> {
        if !self.outgoing.is_empty() {
            // Boxed, so that every use case's future does not carry it.
            Box::pin(self.write_deliveries()).await?;
        }
        self.write_notices().await?;
        let others_must_hear = self.app.config.is_shared && !self.changes.is_empty();
        if others_must_hear { Box::pin(cluster::record_changes(self)).await } else { Ok(()) }
    }

    /// Runs `effect` if and when this transaction commits. A crash can lose it, so a job backs up whatever matters.
    pub fn after_commit(&mut self, effect: impl FnOnce(&App) + Send + 'static) {
        self.effects.push(Box::new(effect));
    }

    /// Runs a step whose failure undoes only itself. The outer error is one that ends the whole transaction.
    pub async fn step<T>(&mut self, step: impl AsyncFnOnce(&mut Tx) -> Result<T>) -> Result<Result<T>> {
        let (effects_before, notices_before, outgoing_before) =
            (self.effects.len(), self.notices.len(), self.outgoing.len());
        self.connection.begin_step().await?;
        let outcome = match step(self).await {
            Ok(value) => self.connection.flush().await.map(|()| value),
            failure => failure,
        };
        match outcome {
            Err(error @ (Error::Contention | Error::Unavailable(_))) => Err(error),
            outcome => {
                if outcome.is_err() {
                    self.effects.truncate(effects_before);
                    self.notices.truncate(notices_before);
                    self.outgoing.truncate(outgoing_before);
                }
                self.connection.end_step(outcome.is_ok()).await?;
                Ok(outcome)
            }
        }
    }

    /// Journals `work` under another actor, as when a request finds that a timer is overdue and does its job.
    pub async fn acting_as<T>(&mut self, actor: Actor, work: impl AsyncFnOnce(&mut Tx) -> T) -> T {
        let other = Cause::within(actor, self.cause.trace_id.clone());
        let original = std::mem::replace(&mut self.cause, other);
        let outcome = work(self).await;
        self.cause = original;
        outcome
    }
}

impl Deref for Tx {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.connection
    }
}
