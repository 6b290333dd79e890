//! What devices send is logged first and applied second, so that a fault in applying it loses nothing.

use base::{DeviceId, Found, Label, Moment, Name, Result};
use db::{Connection, params};
use platform::jobs::{Job, Run};
use platform::limits::Limit;
use platform::staff::Located;
use platform::{Actor, App, Cause, Tx};
use serde::Serialize;
use utoipa::ToSchema;

use crate::digest::Fact;
use crate::reports::Report;
use crate::wiring::Wiring;
use crate::{Gateway, facts, silence};

const LONGEST_KEPT: usize = 4000;
/// A device that babbles must not fill the log.
const UNREADABLE: Limit = Limit { name: "unreadable", burst: 100, every: std::time::Duration::from_secs(60) };

base::id!(MessageId, "msg");

impl Located for MessageId {
    const SHOPS: &'static str =
        "select shop_id from devices where id = (select device_id from device_messages where id = $1)";
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct DeviceMessage from "device_messages" {
        pub id: MessageId,
        pub device_id: DeviceId,
        pub(crate) received_at: Moment,
        topic: String,
        /// `ack`, `relay`, `code_used`, the event's type, or `unreadable`.
        kind: Label,
        channel: Option<u16>,
        payload: String,
        /// Why it has not been applied.
        error: Option<String>,
    }
}

/// The first hundred messages about a channel that arrived from `from` to `to`.
pub async fn about(
    connection: &mut Connection,
    (device, channel): (DeviceId, u16),
    (from, to): (Moment, Moment),
) -> Result<Vec<DeviceMessage>> {
    let clauses =
        "where device_id = $1 and channel = $2 and received_at between $3 and $4 order by received_at, id limit 100";
    connection.all(clauses, params![device, channel, from, to]).await
}

/// Takes a word from the device itself. Returns once it is on disk, or in memory if it is only a reading.
pub(crate) async fn receive(
    app: &App,
    wiring: &Wiring,
    topic: &str,
    payload: &[u8],
    reports: Result<Vec<Report>, String>,
) -> Result<()> {
    silence::heard(app, wiring.id).await?;
    take(app, wiring.id, topic, payload, reports).await
}

/// The same for what others say of it, which does not show that it is alive.
pub(crate) async fn take(
    app: &App,
    device: DeviceId,
    topic: &str,
    payload: &[u8],
    reports: Result<Vec<Report>, String>,
) -> Result<()> {
    let event_id = reports.iter().flatten().find_map(|report| match report {
        Report::Event(event) => Some(event.id.clone()),
        _ => None,
    });
    let (links, now) = (&app.module::<Gateway>().links, app.clock.now());
    let facts = reports.map(|reports| links.with(device, |link| link.digest(reports, now)).unwrap_or_default());
    if facts.as_ref().is_ok_and(Vec::is_empty)
        || facts.is_err() && app.limit(UNREADABLE, &device.to_string()).await.is_err()
    {
        return Ok(());
    }
    let unreadable = facts.as_ref().err().map(|why| storable(why));
    let (topic, payload) = (storable(topic), storable(&String::from_utf8_lossy(payload)));
    let arrival = Arrival { device, topic, payload, event_id, unreadable, facts: facts.unwrap_or_default() };
    let (owned, cause) = (app.clone(), Cause::new(Actor::Device(device)));
    let keeping = async move {
        let kept = owned.write(&cause, async |tx| arrival.keep(tx).await).await;
        if kept.is_err() {
            owned.module::<Gateway>().links.with(device, |link| link.forget(&arrival.facts));
        }
        kept
    };
    app.db.express(keeping).await
}

/// A message that is worth a transaction.
struct Arrival {
    device: DeviceId,
    topic: String,
    payload: String,
    event_id: Option<Name>,
    unreadable: Option<String>,
    facts: Vec<Fact>,
}

impl Arrival {
    async fn keep(&self, tx: &mut Tx) -> Result<()> {
        let &Self { device, ref topic, ref payload, ref event_id, ref unreadable, ref facts } = self;
        let heading = facts.iter().find_map(Fact::heading).or(unreadable.as_ref().map(|_| ("unreadable", None)));
        let Some((kind, channel)) = heading else { return facts::apply(tx, device, facts).await };
        let answered = match facts.first() {
            Some(Fact::Ack(ack)) => facts::own_command(tx, device, ack.command_id()).await?,
            _ => None,
        };
        let (now, channel) =
            (tx.now, channel.or(answered.filter(|command| !command.is_test).map(|command| command.channel)));
        let logged = tx
            .value::<MessageId>(
                "insert into device_messages (device_id, received_at, topic, kind, event_id, channel, payload, error)
                 values ($1, $2, $3, $4, $5, $6, $7, $8) on conflict do nothing returning id",
                params![device, now, topic, kind, event_id, channel, payload, unreadable],
            )
            .await?;
        let Some(id) = logged else { return Ok(()) };
        if let Err(error) = tx.step(async |tx| facts::apply(tx, device, facts).await).await? {
            tracing::error!(%device, "cannot apply a message: {error}");
            set_error(tx, id, Some(&error.to_string())).await?;
            tx.schedule::<ReapplyMessage>(id, now).await?;
        }
        Ok(())
    }
}

pub(crate) fn storable(text: &str) -> String {
    text.chars().filter(|&letter| letter != '\0').take(LONGEST_KEPT).collect()
}

async fn set_error(tx: &mut Tx, id: MessageId, error: Option<&str>) -> Result<()> {
    tx.execute("update device_messages set error = $1 where id = $2", params![error.map(storable), id]).await.map(drop)
}

/// Reads a message that has not been applied once more, and applies it if it can be read.
pub(crate) async fn replay(tx: &mut Tx, id: MessageId) -> Result<()> {
    tx.lock("select 1 from device_messages where id = $1", params![id]).await?;
    let message = tx.find("where id = $1 and error is not null", params![id]).await?;
    let Some(DeviceMessage { device_id, received_at, topic, payload, .. }) = message else { return Ok(()) };
    let wiring = tx.app.module::<Gateway>().links.wiring(device_id).found()?;
    let read = wiring.driver.driver().read(&wiring, &topic, payload.as_bytes());
    let reports = match read.unwrap_or_else(|| Err("its topic is no longer the device's".into())) {
        Ok(reports) => reports,
        Err(why) => return set_error(tx, id, Some(&why)).await,
    };
    let facts = Vec::from_iter(reports.into_iter().flat_map(|report| Fact::in_old(report, received_at)));
    tx.acting_as(Actor::Device(device_id), async |tx| facts::apply(tx, device_id, &facts).await).await?;
    set_error(tx, id, None).await
}

/// Applies a logged message again after a fault, until it works or staff are alerted.
pub(crate) struct ReapplyMessage;

impl Job for ReapplyMessage {
    const KIND: &'static str = "reapply_message";
    type Subject = MessageId;

    async fn run(run: &Run, id: MessageId) -> Result<()> {
        run.complete(async |tx| replay(tx, id).await).await
    }
}
