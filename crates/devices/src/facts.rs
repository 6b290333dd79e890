//! Applying what a device has said, whichever driver brought it.

use base::{DeviceId, Result};
use db::params;
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};
use platform::messages::StaffTopic;

use crate::commands::{Action, Command, CommandEvent, CommandId, CommandState, DOOR_SWING};
use crate::digest::Fact;
use crate::messages::storable;
use crate::registry::Device;
use crate::reports::Ack;
use crate::signals::{self, CLOCK_LAG, DoorEvent, Sensed, Signal};
use crate::{codes, doors, power, self_tests, unlocks};

const LOW_BATTERY_PERCENT: u8 = 20;

pub const SERVICE_CALLED: AlertKind =
    AlertKind::new("service_called", "A guest is calling for service", "顾客呼叫服务").under(StaffTopic::ServiceCall);
const BATTERY_LOW: AlertKind = AlertKind::new("battery_low", "A battery is low", "设备电量不足");

pub(crate) async fn apply(tx: &mut Tx, device: DeviceId, facts: &[Fact]) -> Result<()> {
    for fact in facts {
        apply_one(tx, device, fact).await?;
    }
    Ok(())
}

async fn apply_one(tx: &mut Tx, device: DeviceId, fact: &Fact) -> Result<()> {
    match *fact {
        Fact::Ack(ref ack) => apply_ack(tx, device, ack).await,
        Fact::DoorOpened { event, is_named } => {
            if let Some(unlock) = unlock_behind(tx, device, event, is_named).await? {
                confirm(tx, unlock).await?;
            }
            doors::set(tx, device, event, true).await?;
            Signal::DoorOpened(event).send(tx, device).await
        }
        Fact::DoorClosed(event, ref sensed) => {
            doors::set(tx, device, event, false).await?;
            Signal::DoorClosed(event, sensed.clone()).send(tx, device).await
        }
        Fact::CodeUsed { id, at } => codes::used(tx, device, id, at).await,
        Fact::CodeEntered { ref code, at } => {
            let (code, is_late) = (code.clone(), signals::is_late(tx, device, at));
            Signal::CodeEntered { code, at, is_late }.send(tx, device).await
        }
        Fact::ServiceCalled { channel } => {
            let at = Device::load(tx, device).await?.whereabouts(tx, Some(channel)).await?;
            SERVICE_CALLED.raise(tx, &format!("{device} {channel}"), at).await
        }
        Fact::Relay { channel, is_on, keeps_tripping } => {
            power::observe(tx, device, channel, is_on, keeps_tripping).await
        }
        Fact::LockHeld { channel } => doors::release_lock(tx, device, channel).await,
        Fact::PresenceChanged { channel } => presence_changed(tx, device, channel).await,
        Fact::Battery(percent) => set_battery(tx, device, percent).await,
        Fact::Available(true) => self_tests::hasten(tx, device).await,
        Fact::Available(false) => self_tests::begin(tx, device).await,
    }
}

async fn presence_changed(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<()> {
    let sql = "update outputs set senses_presence = true where device_id = $1 and channel = $2 and not senses_presence";
    tx.execute(sql, params![device, channel]).await?;
    let (app, sql) = (tx.app.clone(), "select space_id from output_spaces where device_id = $1 and channel = $2");
    for space in tx.column(sql, params![device, channel]).await? {
        for user in &app.module::<crate::Gateway>().users {
            user.presence_changed(tx, space).await?;
        }
    }
    Ok(())
}

async fn set_battery(tx: &mut Tx, device: DeviceId, percent: u8) -> Result<()> {
    tx.execute("update devices set battery = $1 where id = $2", params![u16::from(percent), device]).await?;
    if percent >= LOW_BATTERY_PERCENT {
        return BATTERY_LOW.resolve(tx, &device.to_string()).await;
    }
    let at = Device::load(tx, device).await?.whereabouts(tx, None).await?;
    BATTERY_LOW.raise(tx, &device.to_string(), Whereabouts { note: Some(format!("{percent}%")), ..at }).await
}

/// A device cannot answer for another.
pub(crate) async fn own_command(tx: &mut Tx, device: DeviceId, id: Option<CommandId>) -> Result<Option<Command>> {
    tx.find("where id = $1 and device_id = $2", params![id, device]).await
}

async fn apply_ack(tx: &mut Tx, device: DeviceId, ack: &Ack) -> Result<()> {
    let Some(command) = own_command(tx, device, ack.command_id()).await? else { return Ok(()) };
    let Command { id, channel, action, is_test, .. } = command;
    if let Some(digits) = &ack.computed_code {
        let (command, _) = command.locked(tx).await?;
        return codes::confirm(tx, command, Some(digits)).await;
    }
    if ack.ok {
        confirm(tx, command).await?;
        if action == Action::Query && ack.open == Some(false) {
            doors::found_shut(tx, device, channel).await?;
        }
        if action == Action::Query && !is_test {
            let sensed = Sensed::new(ack.occupied, ack.tag.as_deref());
            Signal::Answer { query_id: id, channel, is_open: ack.open, sensed }.send(tx, device).await?;
        }
        return Ok(());
    }
    let (mut command, order) = command.locked(tx).await?;
    if !command.is_in_flight() {
        return Ok(());
    }
    command.error = Some(storable(ack.error.as_deref().unwrap_or("refused")));
    command.refusals += 1;
    tx.execute("update commands set error = $1, refusals = refusals + 1 where id = $2", params![command.error, id])
        .await?;
    if action == Action::Open { unlocks::refused(tx, command, order).await } else { command.give_up(tx).await }
}

pub(crate) async fn confirm(tx: &mut Tx, command: Command) -> Result<()> {
    // Devices repeat themselves, and a confirmation is never taken back.
    if command.state == CommandState::Confirmed {
        return Ok(());
    }
    let (mut command, order) = command.locked(tx).await?;
    let Command { device_id, channel, is_test, .. } = command;
    match command.action {
        _ if command.state == CommandState::Confirmed => return Ok(()),
        Action::Open => unlocks::confirm(tx, command, order).await?,
        Action::PowerOn | Action::PowerOff => power::confirm(tx, command).await?,
        Action::SetCode | Action::RemoveCode => return codes::confirm(tx, command, None).await,
        Action::Speak | Action::Query => command.apply(tx, CommandEvent::Confirm).await?,
    }
    self_tests::confirmed(tx, device_id, channel, is_test).await
}

/// The unlock that an opening confirms: the one that it names, or else the door's latest if the times fit.
/// A door that is opened with a key an hour later confirms nothing.
async fn unlock_behind(tx: &mut Tx, device: DeviceId, event: DoorEvent, is_named: bool) -> Result<Option<Command>> {
    if is_named {
        let command = own_command(tx, device, event.unlock_id).await?;
        return Ok(command.filter(|command| command.action == Action::Open));
    }
    let sql = "select 1 from outputs where device_id = $1 and channel = $2 and last_seq >= $3";
    if tx.exists(sql, params![device, event.channel, event.seq]).await? {
        return Ok(None);
    }
    let clauses = "where device_id = $1 and channel = $2 and action = 'open' order by id desc limit 1";
    let latest: Option<Command> = tx.find(clauses, params![device, event.channel]).await?;
    // A door event that was buffered for hours must not pass for this one, so only a hopeless clock is overruled.
    let happened_at = signals::plausible(event.at, tx.now).unwrap_or(tx.now);
    let fits = |unlock: &Command| {
        matches!(unlock.state, CommandState::Sent | CommandState::Unknown)
            && (unlock.asked_at - CLOCK_LAG..=unlock.expires_at + DOOR_SWING).contains(&happened_at)
    };
    Ok(latest.filter(fits))
}
