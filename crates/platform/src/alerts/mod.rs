//! What staff must know about. Repeats merge, and an alert resolves itself when its cause is gone.

mod api;

pub(crate) use api::routes;
use base::{DeviceId, JobId, Label, Moment, OrderId, Phrase, Result, ShopId};
use db::params;
use serde::Serialize;

use crate::Tx;
use crate::journal::{Entry, Subject};
use crate::messages::{Facts, StaffTopic, WebhookEvent};
use crate::push::Notice;
use crate::staff::{Located, Permission};

const MOST_EARLIER_LINES: usize = 9;

base::id!(AlertId, "alr");

impl Subject for AlertId {
    const TABLE: &'static str = "alerts";
}

impl Located for AlertId {
    const SHOPS: &'static str = "select shop_id from alerts where id = $1 and shop_id is not null";
}

#[derive(Clone, Copy)]
pub struct AlertKind {
    pub code: &'static str,
    /// What a message to staff calls it, in English and in Chinese.
    title: [&'static str; 2],
    topic: StaffTopic,
}

/// Whatever is known of where an alert applies.
#[derive(Clone, Default)]
pub struct Whereabouts {
    pub shop_id: Option<ShopId>,
    /// The name of the space or cabinet.
    pub place: Option<String>,
    pub order_id: Option<OrderId>,
    pub device_id: Option<DeviceId>,
    pub device_name: Option<String>,
    pub last_heartbeat_at: Option<Moment>,
    pub job_id: Option<JobId>,
    /// What the device, provider, job or guest said.
    pub note: Option<String>,
}

#[derive(Serialize)]
struct AlertNotice {
    alert_id: AlertId,
    kind: Label,
    shop_id: Option<ShopId>,
    resolved: bool,
}

impl Notice for AlertNotice {
    const TYPE: &'static str = "alert";
}

#[derive(Serialize)]
struct AlertEvent<'a> {
    id: AlertId,
    kind: &'a str,
    shop_id: Option<ShopId>,
    order_id: Option<OrderId>,
}

impl AlertEvent<'_> {
    fn publish(&self, tx: &mut Tx, event: WebhookEvent) {
        tx.publish(event, (self.shop_id, self.order_id), || (self.id.to_string(), self));
    }
}

impl AlertKind {
    pub const fn new(code: &'static str, english: &'static str, chinese: &'static str) -> Self {
        Self { code, title: [english, chinese], topic: StaffTopic::Alert }
    }

    pub const fn under(self, topic: StaffTopic) -> Self {
        Self { topic, ..self }
    }

    /// An open alert with the same `cause` and order counts this as a repeat.
    pub async fn raise(self, tx: &mut Tx, cause: &str, at: Whereabouts) -> Result<()> {
        self.store(tx, cause, at, false).await
    }

    /// For what a person says: on a repeat, the note is added to the earlier ones, and staff are told again.
    pub async fn relay(self, tx: &mut Tx, cause: &str, at: Whereabouts) -> Result<()> {
        let Some(note) = &at.note else { return self.raise(tx, cause, at).await };
        let sql = "select note from alerts where kind = $1 and cause = $2 and coalesce(order_id, 0) = $3 and resolved_at is null";
        let earlier: Option<String> = tx.value(sql, params![self.code, cause, at.order_id]).await?;
        let kept = earlier.iter().flat_map(|notes| notes.lines().rev().take(MOST_EARLIER_LINES));
        let mut lines = Vec::from_iter([&**note].into_iter().chain(kept));
        lines.reverse();
        self.store(tx, cause, Whereabouts { note: Some(lines.join("\n")), ..at.clone() }, true).await
    }

    async fn store(self, tx: &mut Tx, cause: &str, at: Whereabouts, is_news: bool) -> Result<()> {
        let (now, Whereabouts { shop_id, place, order_id, device_id, device_name, last_heartbeat_at, job_id, note }) =
            (tx.now, at);
        let raised = tx
            .row::<(AlertId, i64)>(
                "insert into alerts (kind, cause, shop_id, place, order_id, device_id, device_name, last_heartbeat_at,
                                 job_id, note, raised_at, last_raised_at)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $11)
             on conflict (kind, cause, coalesce(order_id, 0)) where resolved_at is null
             do update set count = alerts.count + 1, last_heartbeat_at = $8, note = coalesce($10, alerts.note), last_raised_at = $11,
                 acknowledged_at = case when cast($12 as bigint) = 1 then null else alerts.acknowledged_at end
             returning id, count",
                params![
                    self.code,
                    cause,
                    shop_id,
                    place,
                    order_id,
                    device_id,
                    device_name,
                    last_heartbeat_at,
                    job_id,
                    note,
                    now,
                    i64::from(is_news)
                ],
            )
            .await?;
        let Some((alert_id, _)) = raised.filter(|&(_, count)| count == 1 || is_news) else { return Ok(()) };
        // A demo's alerts are there to be tried, and in its log they would look like a faulty start.
        if !tx.app.config.demo {
            tracing::warn!(kind = self.code, cause, "alert raised");
        }
        AlertEvent { id: alert_id, kind: self.code, shop_id, order_id }.publish(tx, WebhookEvent::AlertRaised);
        tx.tell_listeners(self.topic, shop_id, Some(alert_id), || {
            let item = place.clone().or(device_name.clone());
            (
                Phrase::new(self.title[0], self.title[1]),
                Facts { order_id, item, note: note.clone(), ..Facts::default() },
            )
        });
        tx.notify_staff(
            Permission::View,
            shop_id,
            &AlertNotice { alert_id, kind: Label::new(self.code), shop_id, resolved: false },
        )
    }

    /// Resolves the open alerts with this `cause`, whichever order they name.
    pub async fn resolve(self, tx: &mut Tx, cause: &str) -> Result<()> {
        let sql = "select id from alerts where kind = $1 and cause = $2 and resolved_at is null";
        for id in tx.column(sql, params![self.code, cause]).await? {
            resolve(tx, id).await?;
        }
        Ok(())
    }
}

async fn resolve(tx: &mut Tx, alert_id: AlertId) -> Result<()> {
    let now = tx.now;
    let sql =
        "update alerts set resolved_at = $1 where id = $2 and resolved_at is null returning kind, shop_id, order_id";
    let Some::<(Label, _, _)>((kind, shop_id, order_id)) = tx.row(sql, params![now, alert_id]).await? else {
        return Ok(());
    };
    AlertEvent { id: alert_id, kind: kind.as_str(), shop_id, order_id }.publish(tx, WebhookEvent::AlertResolved);
    tx.journal(
        alert_id,
        Entry { to: Label::new("resolved"), ..Entry::note(Label::new("resolve"), Label::new("open")) },
    )
    .await?;
    tx.notify_staff(Permission::View, shop_id, &AlertNotice { alert_id, kind, shop_id, resolved: true })
}
