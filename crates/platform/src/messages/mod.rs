//! What is sent out: messages to guests and staff, and webhooks. Each delivery commits with its cause.

mod guests;
mod log;
mod staff;
mod webhooks;

use std::collections::HashSet;

use base::{Duration, Found, Label, Language, MemberId, Moment, Money, OrderId, Result, ShopId, Zone, words};
use connectors::Failure;
use db::{Connection, params};
pub use guests::{GuestTopic, Template};
use serde::{Deserialize, Serialize};
pub use staff::StaffTopic;
pub(crate) use staff::test as test_staff;
pub use webhooks::WebhookEvent;
pub(crate) use webhooks::{SendWebhook, test as test_webhook};

use crate::alerts::AlertId;
use crate::jobs::{Job, Run};
use crate::services::{ServiceAccount, ServiceAccountId};
use crate::{App, Routes, TraceId, Tx};

const RETRIES: [Duration; 3] = [base::seconds(10), base::minutes(1), base::minutes(5)];

base::id!(DeliveryId, "dlv");

words! {
    #[schema(as = DeliveryAudience)]
    enum Audience { Guest = "guest", Staff = "staff", Webhook = "webhook" }
}

words! {
    enum DeliveryState {
        Pending = "pending",
        Sent = "sent",
        Failed = "failed",
        /// It was no longer wanted when its time came.
        Withdrawn = "withdrawn",
    }
}

pub(crate) fn routes() -> Routes {
    log::routes().merge(guests::routes())
}

/// What a message can mention.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Facts {
    pub shop_id: Option<ShopId>,
    pub order_id: Option<OrderId>,
    /// The name of the space, book or device.
    pub item: Option<String>,
    pub time: Option<Moment>,
    #[serde(default, deserialize_with = "computed_amount")]
    pub amount: Option<Money>,
    pub code: Option<String>,
    /// What somebody or something said.
    pub note: Option<String>,
}

fn computed_amount<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Money>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(Money::from_minor))
}

db::record! {
    /// A message about no shop takes its language and zone from the first.
    struct Setting from "shops" {
        name: String,
        timezone: Zone,
        language: Language,
    }
}

impl Setting {
    async fn of(app: &App, shop: Option<ShopId>) -> Result<Self> {
        let clauses = "where id = coalesce($1, id) order by id limit 1";
        let found: Option<Self> = app.db.read().await?.find(clauses, params![shop]).await?;
        let mut setting = found.unwrap_or(Self {
            name: String::new(),
            timezone: Zone::mainland_china(),
            language: Language::Chinese,
        });
        if shop.is_none() {
            setting.name = app.settings::<crate::brand::Brand>().name.as_deref().unwrap_or("Wuren").into();
        }
        Ok(setting)
    }

    fn time(&self, moment: Moment) -> String {
        self.timezone.local(moment).strftime("%Y-%m-%d %H:%M").to_string()
    }
}

/// A delivery that waits for its transaction to commit.
pub(crate) struct Outgoing {
    audience: Audience,
    topic: Label,
    account_id: Option<ServiceAccountId>,
    member_id: Option<MemberId>,
    order_id: Option<OrderId>,
    /// The alert whose acknowledgement withdraws it.
    alert_id: Option<AlertId>,
    content: String,
    delay: Duration,
    /// No second delivery is made with this key.
    once: Option<String>,
    /// Of a transaction's deliveries with this key, only the last is made.
    latest: Option<String>,
    /// A batch has many.
    trace_id: TraceId,
}

impl Outgoing {
    fn new(
        tx: &Tx,
        audience: Audience,
        topic: impl Into<Label>,
        order_id: Option<OrderId>,
        content: &impl Serialize,
    ) -> Self {
        Self {
            audience,
            topic: topic.into(),
            account_id: None,
            member_id: None,
            order_id,
            alert_id: None,
            content: serde_json::to_string(content).expect("a message is plain data"),
            delay: Duration::ZERO,
            once: None,
            latest: None,
            trace_id: tx.cause.trace_id.clone(),
        }
    }
}

impl Tx {
    pub(crate) async fn write_deliveries(&mut self) -> Result<()> {
        let (mut outgoing, mut seen, now) = (std::mem::take(&mut self.outgoing), HashSet::new(), self.now);
        outgoing.reverse();
        outgoing.retain(|delivery| delivery.latest.clone().is_none_or(|key| seen.insert(key)));
        for Outgoing {
            audience,
            topic,
            account_id,
            member_id,
            order_id,
            alert_id,
            content,
            delay,
            once,
            trace_id,
            ..
        } in outgoing.into_iter().rev()
        {
            let sql = "insert into deliveries (audience, topic, account_id, member_id, order_id, alert_id, content, once, state, created_at)
                       values ($1, $2, $3, $4, $5, $6, $7, $8, 'pending', $9) on conflict do nothing returning id";
            let values = params![audience, topic, account_id, member_id, order_id, alert_id, content, once, now];
            if let Some(id) = self.value(sql, values).await? {
                self.cause.trace_id = trace_id;
                schedule(self, id, audience, now + delay).await?;
            }
        }
        Ok(())
    }
}

async fn schedule(tx: &mut Tx, id: DeliveryId, audience: Audience, due: Moment) -> Result<()> {
    match audience {
        Audience::Webhook => tx.schedule::<SendWebhook>(id, due).await,
        Audience::Guest | Audience::Staff => tx.schedule::<SendMessage>(id, due).await,
    }
}

db::record! {
    struct Delivery from "deliveries" {
        id: DeliveryId,
        audience: Audience,
        topic: Label,
        account_id: Option<ServiceAccountId>,
        member_id: Option<MemberId>,
        alert_id: Option<AlertId>,
        content: String,
        attempts: u32,
    }
}

/// How one try has ended.
enum Tried {
    Sent,
    /// For the reason given, if it is not that somebody has dealt with the alert.
    Withdrawn(Option<&'static str>),
    Failed {
        failure: Failure,
        may_retry: bool,
    },
}

impl Tried {
    fn of(outcome: connectors::Outcome<()>, may_retry: impl FnOnce(&Failure) -> bool) -> Self {
        outcome.map_or_else(|failure| Self::Failed { may_retry: may_retry(&failure), failure }, |()| Self::Sent)
    }

    /// Aliyun cannot tell a repeat, so a text that may have gone is not sent again.
    fn by_sms(outcome: connectors::Outcome<()>) -> Self {
        Self::of(outcome, |failure| !matches!(failure, Failure::Unknown(_)))
    }
}

impl Delivery {
    async fn load(connection: &mut Connection, id: DeliveryId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// `None` once it is retired.
    fn account(&self, app: &App) -> Option<std::sync::Arc<ServiceAccount>> {
        app.service_account(self.account_id?).filter(|account| !account.retired)
    }

    async fn record(
        &self,
        tx: &mut Tx,
        account: Option<&ServiceAccount>,
        tried: &Tried,
        retries: &[Duration],
    ) -> Result<()> {
        let (now, mut failure) = (tx.now, None);
        let (state, error) = match tried {
            Tried::Sent => (DeliveryState::Sent, None),
            Tried::Withdrawn(why) => (DeliveryState::Withdrawn, why.map(String::from)),
            Tried::Failed { failure: why, may_retry } => {
                match retries.get(self.attempts as usize).filter(|_| *may_retry) {
                    Some(&wait) => {
                        schedule(tx, self.id, self.audience, now + wait).await?;
                        (DeliveryState::Pending, Some(why.to_string()))
                    }
                    None => (DeliveryState::Failed, Some(failure.insert(why).to_string())),
                }
            }
        };
        let attempts = self.attempts + u32::from(state != DeliveryState::Withdrawn);
        let sql = "update deliveries set state = $2, error = $3, attempts = $4, account_id = coalesce($5, account_id) where id = $1";
        tx.execute(sql, params![self.id, state, error, attempts, account.map(|account| account.id)]).await?;
        // One guest who cannot be reached says little about the service.
        let says_much = self.audience != Audience::Guest && (state == DeliveryState::Sent || failure.is_some());
        if let Some(account) = account.filter(|_| says_much) {
            account.report(tx, failure).await?;
        }
        Ok(())
    }
}

pub(crate) struct SendMessage;

impl Job for SendMessage {
    const KIND: &'static str = "send_message";
    const CONCURRENCY: usize = 16;
    type Subject = DeliveryId;

    async fn run(run: &Run, id: DeliveryId) -> Result<()> {
        // It is gone if its member has deleted their account.
        let Some::<Delivery>(delivery) = run.app.db.read().await?.find("where id = $1", params![id]).await? else {
            return run.complete(async |_| Ok(())).await;
        };
        let (account, tried) = match delivery.audience {
            Audience::Guest => guests::send(&run.app, &delivery).await?,
            _ => (delivery.account(&run.app), staff::send(&run.app, &delivery).await?),
        };
        run.complete(async |tx| delivery.record(tx, account.as_deref(), &tried, &RETRIES).await).await
    }
}

pub(crate) fn checks() -> Vec<crate::checks::Check> {
    use crate::checks::Check;
    let waiting =
        |condition| format!("select id from deliveries where state = 'pending' and audience {condition} 'webhook'");
    vec![
        Check::has_job::<SendMessage>("nothing sends a message", &waiting("<>")),
        Check::has_job::<SendWebhook>("nothing sends a webhook", &waiting("=")),
    ]
}
