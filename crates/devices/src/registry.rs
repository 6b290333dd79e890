//! Devices as owners set them up.

use base::{AsJson, DeviceId, Found, Moment, Name, Result, ShopId, SpaceId, ensure_valid, minutes};
use db::{Connection, params};
use platform::alerts::Whereabouts;
use platform::{App, Edit, Tx, Version, installation, secrets};

use crate::drivers::DriverKind;
use crate::self_tests::{self, SelfTestState};
use crate::wiring::{Setup, Wiring};
use crate::{Claim, Gateway, mqtt, power, silence};

pub const LONGEST_SILENT_MINUTES: u32 = 30 * 24 * 60;

db::record! {
    #[derive(Clone)]
    pub struct Device from "devices" {
        pub id: DeviceId,
        pub shop_id: ShopId,
        pub name: Name,
        pub driver: DriverKind,
        own_topic: Option<String> = "topic",
        pub setup: AsJson<Setup>,
        pub battery: Option<u16>,
        pub self_test: Option<SelfTestState>,
        pub tested_at: Option<Moment>,
        pub silent_minutes: u32,
        stored_last_seen_at: Option<Moment> = "last_seen_at",
        pub watch_at: Option<Moment>,
        pub version: Version,
        pub retired: bool,
    }
}

impl Device {
    pub const MOST_CHANNELS: u16 = 512;

    pub async fn load(connection: &mut Connection, id: DeviceId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// The lock on a device guards its relays. It comes after any order's lock.
    pub async fn lock(tx: &mut Tx, id: DeviceId) -> Result<()> {
        tx.lock("select 1 from devices where id = $1", params![id]).await
    }

    /// What its MQTT topics are built on.
    pub fn topic(&self) -> String {
        self.own_topic.clone().unwrap_or_else(|| self.id.to_string())
    }

    pub fn last_seen_at(&self, app: &App) -> Option<Moment> {
        let remembered = app.module::<Gateway>().links.with(self.id, |link| link.last_seen_at).flatten();
        remembered.max(self.stored_last_seen_at)
    }

    pub fn is_online(&self, app: &App) -> bool {
        let silent_since = app.clock.now() - minutes(self.silent_minutes.into());
        let is_live = |link: &mut crate::links::Link| link.is_connected && link.last_seen_at > Some(silent_since);
        !self.retired && app.module::<Gateway>().links.with(self.id, is_live) == Some(true)
    }

    /// For an alert about one channel, or about the whole device.
    pub async fn whereabouts(&self, tx: &mut Tx, channel: Option<u16>) -> Result<Whereabouts> {
        let sql = "select space_id from output_spaces where device_id = $1 and channel = coalesce($2, channel)";
        let served: Vec<SpaceId> = tx.column(sql, params![self.id, channel]).await?;
        let spaces = spaces_in(tx, self.shop_id).await?;
        let mut names =
            Vec::from_iter(spaces.iter().filter(|(id, _)| served.contains(id)).map(|(_, name)| name.to_string()));
        names.extend(Claim::on(&tx.app.clone(), tx, self.id).await?.and_then(
            |Claim { name, channels }| match channel {
                Some(channel) => (channel <= channels).then(|| format!("{name} #{channel}")),
                None => Some(name.to_string()),
            },
        ));
        Ok(Whereabouts {
            shop_id: Some(self.shop_id),
            place: (!names.is_empty()).then(|| names.join(", ")),
            device_id: Some(self.id),
            device_name: Some(self.name.to_string()),
            last_heartbeat_at: self.last_seen_at(&tx.app),
            ..Whereabouts::default()
        })
    }
}

pub(crate) async fn spaces_in(tx: &mut Tx, shop: ShopId) -> Result<Vec<(SpaceId, Name)>> {
    let (app, mut spaces) = (tx.app.clone(), Vec::new());
    for user in &app.module::<Gateway>().users {
        spaces.extend(user.spaces(tx, shop).await?);
    }
    Ok(spaces)
}

/// Returns the new secret, which cannot be shown again.
pub async fn renew_secret(tx: &mut Tx, id: DeviceId) -> Result<String> {
    let secret = secrets::random();
    let (hash, sealed) = (secrets::hash(&[secret.as_bytes()]), tx.app.vault.seal(secret.as_bytes()));
    let sql = "update devices set secret_hash = $1, sealed_secret = $2 where id = $3";
    tx.execute(sql, params![hash[..], sealed[..], id]).await?;
    sign_in_anew(tx, id).await.map(|()| secret)
}

/// `None` if it is retired, or its secret was sealed under a key that has since been replaced.
pub(crate) async fn secret(app: &App, id: DeviceId) -> Result<Option<Vec<u8>>> {
    let sql = "select sealed_secret from devices where id = $1 and not retired";
    Ok(app.db.read().await?.value(sql, params![id]).await?.and_then(|sealed| app.vault.unseal(sealed).ok()))
}

/// Drops the device's connection, since what it signed in under has changed.
pub(crate) async fn sign_in_anew(tx: &mut Tx, id: DeviceId) -> Result<()> {
    tx.after_commit(move |app| mqtt::disconnect(app, id));
    let (has_account, now) =
        (tx.app.module::<Gateway>().transport.get().is_some_and(|broker| broker.has_accounts()), tx.now);
    if has_account { tx.schedule::<mqtt::EnrolDevice>(id, now).await } else { Ok(()) }
}

pub(crate) async fn ensure_topic_free(tx: &mut Tx, topic: Option<&str>, own: Option<DeviceId>) -> Result<()> {
    let Some(topic) = topic else { return Ok(()) };
    installation::lock(tx).await?;
    let holders: Vec<DeviceId> =
        tx.column("select id from devices where topic = $1 and not retired", params![topic]).await?;
    let is_free = holders.iter().all(|&holder| Some(holder) == own);
    ensure_valid(is_free, "topic", "Another device has this topic.", "这个主题已经被其他设备使用了。")
}

/// A retired device cannot sign in. Its relays stay as they are.
pub async fn set_retired(tx: &mut Tx, id: DeviceId, edit: Edit) -> Result<()> {
    let device = Device::load(tx, id).await?;
    if edit == Edit::Retire {
        for channel in tx.column("select channel from outputs where device_id = $1", params![id]).await? {
            power::release(tx, id, channel).await?;
        }
    } else {
        ensure_topic_free(tx, device.own_topic.as_deref(), Some(id)).await?;
    }
    tx.record_edit(id, edit).await?;
    Wiring::publish(tx, id).await?;
    if device.retired != (edit == Edit::Retire) {
        sign_in_anew(tx, id).await?;
        tx.execute("update outputs set dead = false, test_failures = 0 where device_id = $1", params![id]).await?;
    }
    silence::watch(tx, id).await?;
    self_tests::hasten(tx, id).await?;
    self_tests::locks_changed(tx, device.shop_id).await?;
    power::reconcile_device(tx, id).await
}
