//! A record's history, as staff read it.

use base::{DeviceId, Found, Id, Label, MemberId, Moment, Money, Reason, Result, StaffId, Word};
use db::{Connection, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::{ActorKind, Subject};
use crate::http::{Filter, Page, Paging};

db::record! {
    struct StoredEntry from "journal
        left join staff on actor_kind = 'staff' and staff.id = actor_id
        left join members on actor_kind = 'member' and members.id = actor_id" {
        id: i64 = "journal.id",
        at: Moment,
        actor_kind: ActorKind,
        actor_id: Option<i64>,
        actor_name: Option<String> = "coalesce(staff.name, members.name, members.phone)",
        event: Label,
        from_state: Option<Label>,
        to_state: Label,
        amount: Option<Money>,
        reason: Option<Label>,
        note: Option<Reason>,
        trace_id: String,
    }
}

#[derive(Serialize, ToSchema)]
pub struct JournalEntry {
    at: Moment,
    /// `member:ID`, `staff:ID`, `device:ID`, `provider` or `system`.
    actor: String,
    actor_name: Option<String>,
    event: Label,
    from: Option<Label>,
    to: Label,
    amount: Option<Money>,
    reason: Option<Label>,
    /// Why, in the words of whoever did it.
    note: Option<Reason>,
    trace_id: String,
}

/// A record that does not exist is not found.
async fn of_subject<S: Subject>(connection: &mut Connection, subject: S) -> Result<Filter> {
    connection.value::<i64>(&format!("select id from {} where id = $1", S::TABLE), params![subject]).await?.found()?;
    Ok(Filter::default().and("subject_table = $", S::TABLE).and("subject_id = $", subject))
}

/// One record's history, oldest first.
pub async fn history<S: Subject>(
    connection: &mut Connection,
    subject: S,
    paging: Paging,
) -> Result<Page<JournalEntry>> {
    let filter = of_subject(connection, subject).await?;
    let page = paging.oldest_first(connection, "journal.id", filter, |entry: &StoredEntry| entry.id).await?;
    Ok(page.map(JournalEntry::from))
}

/// The same, newest first, for a record whose history never ends.
pub async fn latest<S: Subject>(connection: &mut Connection, subject: S, paging: Paging) -> Result<Page<JournalEntry>> {
    let filter = of_subject(connection, subject).await?;
    let page = paging.newest_first(connection, "journal.id", filter, |entry: &StoredEntry| entry.id).await?;
    Ok(page.map(JournalEntry::from))
}

impl From<StoredEntry> for JournalEntry {
    fn from(entry: StoredEntry) -> Self {
        Self {
            at: entry.at,
            actor: match (entry.actor_kind, entry.actor_id) {
                (ActorKind::Member, Some(key)) => format!("member:{}", MemberId::from_key(key)),
                (ActorKind::Staff, Some(key)) => format!("staff:{}", StaffId::from_key(key)),
                (ActorKind::Device, Some(key)) => format!("device:{}", DeviceId::from_key(key)),
                (kind, _) => kind.word().into(),
            },
            actor_name: entry.actor_name,
            event: entry.event,
            from: entry.from_state,
            to: entry.to_state,
            amount: entry.amount,
            reason: entry.reason,
            note: entry.note,
            trace_id: entry.trace_id,
        }
    }
}
