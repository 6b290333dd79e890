//! Events for the owner's own programs.

use base::{Duration, Label, Moment, OrderId, Result, ShopId, minutes, seconds, words};
use connectors::Outcome;
use serde::Serialize;

use super::{Audience, Delivery, DeliveryId, Outgoing, Tried};
use crate::jobs::{Job, Run};
use crate::services::{ServiceAccount, Setup};
use crate::{App, Tx, secrets};

const RETRIES: [Duration; 7] =
    [seconds(5), minutes(5), minutes(30), minutes(120), minutes(300), minutes(600), minutes(600)];

words! {
    pub enum WebhookEvent {
        OrderCreated = "order.created",
        OrderUpdated = "order.updated",
        AlertRaised = "alert.raised",
        AlertResolved = "alert.resolved",
    }
}

#[derive(Serialize)]
struct Payload<D> {
    #[serde(rename = "type")]
    event: Label,
    timestamp: Moment,
    data: D,
}

impl Tx {
    /// `data` also gives a key. Of a transaction's events with one key, only the last is sent.
    pub fn publish<D: Serialize>(
        &mut self,
        event: WebhookEvent,
        (shop, order): (Option<ShopId>, Option<OrderId>),
        data: impl Fn() -> (String, D),
    ) {
        for account in self.app.service_accounts().iter().filter(|account| account.serves(shop)) {
            if matches!(&account.setup, Setup::Webhook(webhook) if webhook.events.contains(&event)) {
                let (key, data) = data();
                let payload = Payload { event: event.into(), timestamp: self.now, data };
                self.outgoing.push(Outgoing {
                    account_id: Some(account.id),
                    latest: Some(format!("{} {event:?} {key}", account.id)),
                    ..Outgoing::new(self, Audience::Webhook, event, order, &payload)
                });
            }
        }
    }
}

pub struct SendWebhook;

impl Job for SendWebhook {
    const KIND: &'static str = "send_webhook";
    const CONCURRENCY: usize = 16;
    type Subject = DeliveryId;

    async fn run(run: &Run, id: DeliveryId) -> Result<()> {
        let delivery = Delivery::load(&mut run.app.db.read().await?, id).await?;
        let account = delivery.account(&run.app);
        let tried = match &account {
            Some(account) => {
                let sent = async { account.endpoint(&run.app)?.post(&id.to_string(), delivery.content.clone()).await };
                Tried::of(sent.await, |_| true)
            }
            None => Tried::Withdrawn(Some("the account is retired")),
        };
        run.complete(async |tx| delivery.record(tx, account.as_deref(), &tried, &RETRIES).await).await
    }
}

pub async fn test(app: &App, account: &ServiceAccount) -> Outcome<()> {
    let payload = Payload { event: Label::new("test"), timestamp: app.clock.now(), data: serde_json::Map::new() };
    account.endpoint(app)?.post(&format!("test_{}", secrets::random()), serde_json::to_string(&payload)?).await
}
