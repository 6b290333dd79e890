//! Noticing a device that has gone silent. A heartbeat touches only memory; one job for each device does the rest.

use base::{DeviceId, Moment, Result, minutes};
use db::params;
use platform::alerts::AlertKind;
use platform::jobs::{Job, Run};
use platform::{Actor, App, Cause, Tx};

use crate::registry::Device;
use crate::{Gateway, codes, doors, power, self_tests};

const DEVICE_OFFLINE: AlertKind = AlertKind::new("device_offline", "A device is offline", "设备离线");

/// Only the first word after a start or an alert costs a commit.
pub async fn heard(app: &App, id: DeviceId) -> Result<()> {
    let is_watched = app.module::<Gateway>().links.with(id, |link| {
        (link.is_connected, link.last_seen_at) = (true, Some(app.clock.now()));
        link.shared.is_outdated = true;
        link.is_watched
    });
    if is_watched == Some(false) {
        Box::pin(app.write(&Cause::new(Actor::Device(id)), async |tx| {
            watch(tx, id).await?;
            self_tests::hasten(tx, id).await?;
            codes::hasten(tx, id).await?;
            tx.after_commit(move |app| set_watched(app, id, true));
            DEVICE_OFFLINE.resolve(tx, &id.to_string()).await
        }))
        .await?;
    }
    Ok(())
}

/// Nothing that the device confirmed before counts, and it may have missed something.
pub async fn rebooted(tx: &mut Tx, id: DeviceId) -> Result<()> {
    power::drive_device(tx, id).await?;
    doors::ask_about_open(tx, id).await?;
    self_tests::hasten(tx, id).await?;
    codes::hasten(tx, id).await
}

/// Gives the device its allowed silence from now, or stops watching it if it is retired.
pub async fn watch(tx: &mut Tx, id: DeviceId) -> Result<()> {
    Device::lock(tx, id).await?;
    let device = Device::load(tx, id).await?;
    if device.retired {
        DEVICE_OFFLINE.resolve(tx, &id.to_string()).await?;
    }
    let abilities = device.driver.abilities();
    let can_be_heard = !abilities.is_mute || abilities.poll_seconds.is_some();
    let deadline = (!device.retired && can_be_heard).then(|| tx.now + minutes(device.silent_minutes.into()));
    look_again(tx, &device, deadline).await
}

async fn look_again(tx: &mut Tx, device: &Device, at: Option<Moment>) -> Result<()> {
    let last_seen_at = device.last_seen_at(&tx.app);
    let sql = "update devices set watch_at = $1, last_seen_at = $2 where id = $3";
    tx.execute(sql, params![at, last_seen_at, device.id]).await?;
    match at {
        Some(at) if device.watch_at != Some(at) => tx.schedule::<WatchSilence>(device.id, at).await,
        _ => Ok(()),
    }
}

pub fn set_watched(app: &App, id: DeviceId, is_watched: bool) {
    let shop = app.module::<Gateway>().links.with(id, |link| {
        link.is_watched = is_watched;
        link.wiring.shop_id
    });
    shop.into_iter().for_each(|shop| app.board_changed(shop));
}

pub struct WatchSilence;

impl Job for WatchSilence {
    const KIND: &'static str = "watch_silence";
    const NEEDS_LEADER: bool = true;
    type Subject = DeviceId;

    async fn run(run: &Run, id: DeviceId) -> Result<()> {
        run.complete(async |tx| {
            Device::lock(tx, id).await?;
            let device = Device::load(tx, id).await?;
            if device.watch_at.is_none_or(|at| at > tx.now) {
                return Ok(());
            }
            // A device cannot be blamed for the time in which the server was not listening.
            let silent_since = device.last_seen_at(&tx.app).max(*tx.app.module::<Gateway>().listening_since.lock());
            let deadline = silent_since.map(|since| since + minutes(device.silent_minutes.into()));
            if deadline > Some(tx.now) {
                return look_again(tx, &device, deadline).await;
            }
            look_again(tx, &device, None).await?;
            tx.after_commit(move |app| set_watched(app, id, false));
            let test_at = tx.now + self_tests::AFTER_GOING_OFFLINE;
            self_tests::plan(tx, id, test_at).await?;
            let at = device.whereabouts(tx, None).await?;
            DEVICE_OFFLINE.raise(tx, &id.to_string(), at).await
        })
        .await
    }
}
