//! Whether each door is open, and an alert for one that is left so.

use base::{DeviceId, Moment, Result};
use db::params;
use platform::Tx;
use platform::alerts::AlertKind;
use platform::jobs::{Job, Run};

use crate::commands::{Action, NewCommand};
use crate::outputs::{self, Role};
use crate::registry::Device;
use crate::settings::DeviceSettings;
use crate::signals::DoorEvent;

const DOOR_LEFT_OPEN: AlertKind = AlertKind::new("door_left_open", "A door has been left open", "门一直没有关");

/// An older event never rolls a door's state back.
pub(crate) async fn set(tx: &mut Tx, device: DeviceId, event: DoorEvent, is_open: bool) -> Result<()> {
    let alert_at = is_open.then(|| tx.now + tx.app.settings::<DeviceSettings>().door_may_stay_open());
    let sql = "update outputs set is_open = $1, last_seq = $2, left_open_at = $5
               where device_id = $3 and channel = $4 and (last_seq is null or last_seq < $2)";
    if tx.execute(sql, params![is_open, event.seq, device, event.channel, alert_at]).await? == 0 {
        return Ok(());
    }
    let shop = Device::load(tx, device).await?.shop_id;
    tx.board_changed(shop);
    match alert_at {
        Some(at) => tx.schedule::<WatchDoors>(device, at).await,
        None => DOOR_LEFT_OPEN.resolve(tx, &format!("{device} {}", event.channel)).await,
    }
}

/// Asks about the doors that were last known to be open, since a device that was away may not have seen them shut.
pub(crate) async fn ask_about_open(tx: &mut Tx, device: DeviceId) -> Result<()> {
    let sql = "select channel, role from outputs where device_id = $1 and is_open";
    for (channel, role) in tx.rows(sql, params![device]).await? {
        NewCommand { is_test: true, ..NewCommand::new(device, channel, role, Action::Query) }.issue_once(tx).await?;
    }
    Ok(())
}

pub(crate) async fn found_shut(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<()> {
    let sql =
        "update outputs set is_open = false, left_open_at = null where device_id = $1 and channel = $2 and is_open";
    if tx.execute(sql, params![device, channel]).await? == 0 {
        return Ok(());
    }
    DOOR_LEFT_OPEN.resolve(tx, &format!("{device} {channel}")).await
}

pub(crate) struct WatchDoors;

impl Job for WatchDoors {
    const KIND: &'static str = "watch_doors";
    type Subject = DeviceId;

    async fn run(run: &Run, id: DeviceId) -> Result<()> {
        run.complete(async |tx| {
            Device::lock(tx, id).await?;
            let (device, now) = (Device::load(tx, id).await?, tx.now);
            let sql = "select channel, role from outputs where device_id = $1 and left_open_at <= $2";
            for (channel, role) in tx.rows::<(u16, Role)>(sql, params![id, now]).await? {
                // Guests may leave their own door open, so its time counts from when they go.
                let used_until =
                    if role == Role::StreetDoor { None } else { outputs::in_use_until(tx, id, channel).await? };
                let patience = tx.app.settings::<DeviceSettings>().door_may_stay_open();
                let next: Option<Moment> = used_until.map(|until| until.min(now) + patience).filter(|&next| next > now);
                let sql = "update outputs set left_open_at = $3 where device_id = $1 and channel = $2";
                tx.execute(sql, params![id, channel, next]).await?;
                if let Some(next) = next {
                    tx.schedule::<Self>(id, next).await?;
                } else if !device.retired {
                    let at = device.whereabouts(tx, Some(channel)).await?;
                    DOOR_LEFT_OPEN.raise(tx, &format!("{id} {channel}"), at).await?;
                }
            }
            Ok(())
        })
        .await
    }
}
