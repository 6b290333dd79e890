//! What devices send is logged first and applied second, so that a fault in applying it loses nothing.

use base::{DeviceId, Duration, Found, Label, Moment, Result, minutes};
use db::{Connection, params};
use platform::alerts::AlertKind;
use platform::jobs::{Job, Run};
use platform::messages::StaffTopic;
use platform::{Actor, App, Cause, Tx};
use serde::Serialize;
use utoipa::ToSchema;

use crate::commands::{Action, Command, CommandEvent, CommandId, CommandState};
use crate::drivers::{Ack, Event, Happening, Report};
use crate::registry::Device;
use crate::signals::{self, CLOCK_LAG, DoorEvent, Sensed, Signal};
use crate::{Gateway, power, silence, unlocks};

/// How long after an unlock's deadline a guest may still be pushing the door.
const DOOR_SWING: Duration = minutes(1);

const LONGEST_KEPT: usize = 4000;

pub const SERVICE_CALLED: AlertKind =
    AlertKind::new("service_called", "A guest is calling for service", "顾客呼叫服务").under(StaffTopic::ServiceCall);

base::id!(MessageId, "msg");

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct DeviceMessage from "device_messages" {
        pub id: MessageId,
        pub device_id: DeviceId,
        received_at: Moment,
        topic: String,
        /// `ack`, the event's type, or `unreadable`.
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

/// Returns once the message is on disk, or in memory if it is only a reading.
pub(crate) async fn receive(
    app: &App,
    device: DeviceId,
    topic: &str,
    payload: &[u8],
    report: Result<&Report, &str>,
) -> Result<()> {
    let cause = Cause::new(Actor::Device(device));
    silence::heard(app, &cause, device).await?;
    let (kind, event_id, channel) = match report {
        Err(_) => ("unreadable", None, None),
        Ok(Report::Ack(_)) => ("ack", None, None),
        Ok(Report::Event(event @ Event { id, happening, .. })) => match *happening {
            Happening::DoorOpened { channel } => ("door_opened", Some(id), Some(channel)),
            Happening::DoorClosed { channel, .. } => ("door_closed", Some(id), Some(channel)),
            Happening::ServiceCalled { channel } => ("service_called", Some(id), Some(channel)),
            Happening::CodeEntered { .. } => ("code_entered", Some(id), None),
            Happening::Heartbeat | Happening::Power { .. } | Happening::Presence { .. } => {
                remember_reading(app, device, event);
                return Ok(());
            }
        },
    };
    let (payload, unreadable) = (storable(&String::from_utf8_lossy(payload)), report.err().map(storable));
    app.write(&cause, async |tx| {
        let answered = match report {
            Ok(Report::Ack(ack)) => own_command(tx, device, &ack.id).await?,
            _ => None,
        };
        let (now, channel) = (tx.now, channel.or(answered.map(|command| command.channel)));
        let logged = tx
            .value::<MessageId>(
                "insert into device_messages (device_id, received_at, topic, kind, event_id, channel, payload, error)
             values ($1, $2, $3, $4, $5, $6, $7, $8) on conflict do nothing returning id",
                params![device, now, topic, kind, event_id, channel, payload, unreadable],
            )
            .await?;
        let (Some(id), Ok(report)) = (logged, report) else { return Ok(()) };
        if let Err(error) = tx.step(async |tx| apply(tx, device, report).await).await? {
            tracing::error!(%device, "cannot apply a message: {error}");
            tx.execute("update device_messages set error = $1 where id = $2", params![error.to_string(), id]).await?;
            tx.schedule::<ReapplyMessage>(id, now).await?;
        }
        Ok(())
    })
    .await
}

fn storable(text: &str) -> String {
    text.chars().filter(|&letter| letter != '\0').take(LONGEST_KEPT).collect()
}

fn remember_reading(app: &App, device: DeviceId, &Event { seq, at, ref happening, .. }: &Event) {
    fn keep_newer<T>(kept: &mut Option<(i64, T)>, seq: i64, value: T) {
        if kept.as_ref().is_none_or(|(last_seq, _)| seq > *last_seq) {
            *kept = Some((seq, value));
        }
    }
    app.module::<Gateway>().links.with(device, |link| match *happening {
        Happening::Heartbeat => link.clock_lag = Some(app.clock.now() - at),
        Happening::Power { channel, watts } => {
            keep_newer(&mut link.readings.entry(channel).or_default().watts, seq, watts)
        }
        Happening::Presence { channel, present } => {
            keep_newer(&mut link.readings.entry(channel).or_default().present, seq, present);
        }
        _ => {}
    });
}

async fn apply(tx: &mut Tx, device: DeviceId, report: &Report) -> Result<()> {
    let event = match report {
        Report::Ack(ack) => return apply_ack(tx, device, ack).await,
        Report::Event(event) => event,
    };
    let Event { seq, at, .. } = *event;
    let door =
        |channel| DoorEvent { channel, seq, at, unlock_id: event.command_id.as_ref().and_then(|id| id.parse().ok()) };
    match event.happening {
        Happening::DoorOpened { channel } => {
            if let Some(id) = unlock_behind(tx, device, channel, event).await? {
                confirm(tx, id).await?;
            }
            set_door(tx, device, channel, seq, true).await?;
            Signal::DoorOpened(door(channel)).send(tx, device).await
        }
        Happening::DoorClosed { channel, occupied, ref tag } => {
            set_door(tx, device, channel, seq, false).await?;
            Signal::DoorClosed(door(channel), Sensed::new(occupied, tag.as_deref())).send(tx, device).await
        }
        Happening::ServiceCalled { channel } => {
            let at = Device::load(tx, device).await?.whereabouts(tx, Some(channel)).await?;
            SERVICE_CALLED.raise(tx, &format!("{device} {channel}"), at).await
        }
        Happening::CodeEntered { ref code } => {
            let (code, is_late) = (code.clone(), signals::is_late(tx, device, at));
            Signal::CodeEntered { code, at, is_late }.send(tx, device).await
        }
        Happening::Heartbeat | Happening::Power { .. } | Happening::Presence { .. } => Ok(()),
    }
}

/// The device's own command with this id. A device cannot answer for another.
async fn own_command(tx: &mut Tx, device: DeviceId, id: &str) -> Result<Option<Command>> {
    tx.find("where id = $1 and device_id = $2", params![id.parse::<CommandId>().ok(), device]).await
}

async fn apply_ack(tx: &mut Tx, device: DeviceId, ack: &Ack) -> Result<()> {
    let Some(Command { id, channel, action, .. }) = own_command(tx, device, &ack.id).await? else { return Ok(()) };
    if ack.ok {
        confirm(tx, id).await?;
        if action == Action::Query {
            let sensed = Sensed::new(ack.occupied, ack.tag.as_deref());
            Signal::Answer { query_id: id, channel, is_open: ack.open, sensed }.send(tx, device).await?;
        }
        return Ok(());
    }
    let (mut command, order) = Command::lock(tx, id).await?;
    if !command.is_in_flight() {
        return Ok(());
    }
    command.error = Some(storable(ack.error.as_deref().unwrap_or("refused")));
    tx.execute("update commands set error = $1 where id = $2", params![command.error, id]).await?;
    match command.action {
        Action::Open => unlocks::refused(tx, command, order).await,
        Action::PowerOn | Action::PowerOff | Action::Speak | Action::Query => command.give_up(tx).await,
    }
}

pub(crate) async fn confirm(tx: &mut Tx, id: CommandId) -> Result<()> {
    let (mut command, order) = Command::lock(tx, id).await?;
    match command.action {
        _ if command.state == CommandState::Confirmed => Ok(()),
        Action::Open => unlocks::confirm(tx, command, order).await,
        Action::PowerOn | Action::PowerOff => power::confirm(tx, command).await,
        Action::Speak | Action::Query => command.apply(tx, CommandEvent::Confirm).await,
    }
}

/// The unlock that a `door_opened` confirms: the one that it names, or else the door's latest if the times fit.
/// A door that is opened with a key an hour later confirms nothing.
async fn unlock_behind(tx: &mut Tx, device: DeviceId, channel: u16, event: &Event) -> Result<Option<CommandId>> {
    if let Some(id) = &event.command_id {
        let command = own_command(tx, device, id).await?;
        return Ok(command.filter(|command| command.action == Action::Open).map(|command| command.id));
    }
    let sql = "select 1 from outputs where device_id = $1 and channel = $2 and last_seq >= $3";
    if tx.exists(sql, params![device, channel, event.seq]).await? {
        return Ok(None);
    }
    let clauses = "where device_id = $1 and channel = $2 and action = 'open' order by id desc limit 1";
    let latest: Option<Command> = tx.find(clauses, params![device, channel]).await?;
    // A door event that was buffered for hours must not pass for this one, so only a hopeless clock is overruled.
    let happened_at = signals::plausible(event.at, tx.now).unwrap_or(tx.now);
    let fits = |unlock: &Command| {
        matches!(unlock.state, CommandState::Sent | CommandState::Unknown)
            && (unlock.asked_at - CLOCK_LAG..=unlock.expires_at + DOOR_SWING).contains(&happened_at)
    };
    Ok(latest.filter(fits).map(|unlock| unlock.id))
}

/// An older event never rolls a door's state back.
async fn set_door(tx: &mut Tx, device: DeviceId, channel: u16, seq: i64, is_open: bool) -> Result<()> {
    let sql = "update outputs set is_open = $1, last_seq = $2
               where device_id = $3 and channel = $4 and (last_seq is null or last_seq < $2)";
    if tx.execute(sql, params![is_open, seq, device, channel]).await? > 0 {
        let shop = Device::load(tx, device).await?.shop_id;
        tx.board_changed(shop);
    }
    Ok(())
}

/// Applies a logged message again after a fault, until it works or staff are alerted.
pub(crate) struct ReapplyMessage;

impl Job for ReapplyMessage {
    const KIND: &'static str = "reapply_message";
    type Subject = MessageId;

    async fn run(run: &Run, id: MessageId) -> Result<()> {
        run.complete(async |tx| {
            let DeviceMessage { device_id, topic, payload, .. } =
                tx.find("where id = $1", params![id]).await?.found()?;
            let driver = Device::load(tx, device_id).await?.driver.driver();
            let report = driver.read(device_id, &topic, payload.as_bytes()).found()?.map_err(anyhow::Error::msg)?;
            tx.acting_as(Actor::Device(device_id), async |tx| apply(tx, device_id, &report).await).await?;
            tx.execute("update device_messages set error = null where id = $1", params![id]).await.map(drop)
        })
        .await
    }
}
