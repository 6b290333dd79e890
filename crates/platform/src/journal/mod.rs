//! The append-only record of who changed what, when and why, and the one function that changes a state.

mod reading;

use base::{DeviceId, Id, Label, Machine, MemberId, Money, Refusal, Result, Value, Word, words};
use db::params;
pub use reading::{JournalEntry, history, latest};

use crate::{Actor, Tx};

/// An id whose record has a history.
pub trait Subject: Id {
    const TABLE: &'static str;
}

impl Subject for base::OrderId {
    const TABLE: &'static str = "orders";
}

impl Subject for base::ShopId {
    const TABLE: &'static str = "shops";
}

impl Subject for base::SpaceId {
    const TABLE: &'static str = "spaces";
}

impl Subject for MemberId {
    const TABLE: &'static str = "members";
}

impl Subject for DeviceId {
    const TABLE: &'static str = "devices";
}

pub struct Entry {
    pub event: Label,
    pub from: Option<Label>,
    pub to: Label,
    pub amount: Option<Money>,
    pub reason: Option<Label>,
}

impl Entry {
    pub fn created(state: impl Into<Label>) -> Self {
        Self { event: Label::new("created"), from: None, to: state.into(), amount: None, reason: None }
    }

    /// Something that happened without changing the state.
    pub fn note(event: impl Into<Label>, state: impl Into<Label>) -> Self {
        let state = state.into();
        Self { event: event.into(), from: Some(state.clone()), to: state, amount: None, reason: None }
    }

    pub fn amount(self, amount: Money) -> Self {
        Self { amount: Some(amount), ..self }
    }

    pub fn reason(self, reason: impl Into<Label>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }
}

words! {
    enum ActorKind {
        Member = "member",
        Staff = "staff",
        Device = "device",
        Provider = "provider",
        Visitor = "visitor",
        System = "system",
    }
}

impl Tx {
    pub async fn journal<S: Subject>(&mut self, subject: S, entry: Entry) -> Result<()> {
        let (actor_kind, actor_id) = match self.cause.actor {
            Actor::Member(id) => (ActorKind::Member, Some(id.key())),
            Actor::Staff(id) => (ActorKind::Staff, Some(id.key())),
            Actor::Device(id) => (ActorKind::Device, Some(id.key())),
            Actor::Provider => (ActorKind::Provider, None),
            Actor::Visitor => (ActorKind::Visitor, None),
            Actor::System => (ActorKind::System, None),
        };
        let (now, trace_id, note) = (self.now, self.cause.trace_id.clone(), self.cause.reason.clone());
        let Entry { event, from, to, amount, reason } = entry;
        self.queue(
            "insert into journal (subject_table, subject_id, at, actor_kind, actor_id, event, from_state, to_state,
                                  amount, reason, note, trace_id)
            values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
            params![S::TABLE, subject, now, actor_kind, actor_id, event, from, to, amount, reason, note, trace_id],
        )
        .await
    }

    /// Applies `event` to a record that is in state `from`, journals it, and returns the new state.
    pub async fn transition<I: Subject, S: Word, E: Word>(
        &mut self,
        machine: &Machine<S, E>,
        subject: I,
        from: S,
        event: E,
    ) -> Result<S> {
        self.transition_with(machine, subject, from, event, ("", &[])).await
    }

    /// The same with more `assignments`, such as `, paid_at = $4`, and their values.
    pub async fn transition_with<I: Subject, S: Word, E: Word>(
        &mut self,
        machine: &Machine<S, E>,
        subject: I,
        from: S,
        event: E,
        (assignments, values): (&str, &[Value<'_>]),
    ) -> Result<S> {
        let to = machine.next(from, event)?;
        let sql = ["update ", I::TABLE, " set state = $1", assignments, " where id = $2 and state = $3"].concat();
        if self.execute(&sql, &[params![to.word(), subject, from.word()], values].concat()).await? == 0 {
            return Err(Refusal::wrong_state().into());
        }
        self.journal(subject, Entry { to: to.into(), ..Entry::note(event, from) }).await?;
        Ok(to)
    }
}
