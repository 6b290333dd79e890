//! Devices as owners set them up.

use std::collections::HashSet;

use base::{DeviceId, Found, Moment, Name, Result, ShopId, SpaceId, ensure_valid, minutes};
use db::{Connection, params};
use platform::alerts::Whereabouts;
use platform::shops::Shop;
use platform::{App, Edit, Tx, Version, secrets};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::drivers::DriverKind;
use crate::outputs::Role;
use crate::settings::DeviceSettings;
use crate::{Gateway, power, silence};

pub const LONGEST_SILENT_MINUTES: u32 = 30 * 24 * 60;

const MOST_SPACES_PER_OUTPUT: usize = 1000;

db::record! {
    #[derive(Clone)]
    pub struct Device from "devices" {
        pub id: DeviceId,
        pub shop_id: ShopId,
        pub name: Name,
        pub driver: DriverKind,
        pub silent_minutes: u32,
        stored_last_seen_at: Option<Moment> = "last_seen_at",
        pub watch_at: Option<Moment>,
        pub version: Version,
        pub retired: bool,
    }
}

/// The channels from 1 to `channels` of a device, which together are one place.
pub struct Claim {
    pub name: Name,
    pub channels: u16,
}

impl Claim {
    pub(crate) async fn on(tx: &mut Tx, device: DeviceId) -> Result<Option<Self>> {
        let app = tx.app.clone();
        for user in &app.module::<Gateway>().users {
            if let Some(claim) = user.claim(tx, device).await? {
                return Ok(Some(claim));
            }
        }
        Ok(None)
    }

    /// Refuses, naming `field`, if an output would let a guest of a space open one of the claimed channels.
    pub async fn ensure_exclusive(tx: &mut Tx, device: DeviceId, field: &str) -> Result<()> {
        let Some(Self { channels, .. }) = Self::on(tx, device).await? else { return Ok(()) };
        let sql = "select 1 from outputs left join output_spaces using (device_id, channel)
                   where device_id = $1 and channel <= $2 and (role <> 'door' or space_id is not null)";
        ensure_valid(
            !tx.exists(sql, params![device, channels]).await?,
            field,
            "One of the device's channels would have two uses. Give the outputs higher channel numbers.",
            "设备的同一个通道不能有两种用途，请把输出改到编号更大的通道。",
        )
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

    pub fn last_seen_at(&self, app: &App) -> Option<Moment> {
        let remembered = app.module::<Gateway>().links.with(self.id, |link| link.last_seen_at).flatten();
        remembered.max(self.stored_last_seen_at)
    }

    pub fn is_online(&self, app: &App) -> bool {
        let silent_since = app.clock.now() - minutes(self.silent_minutes.into());
        let is_live = |link: &mut crate::links::Link| {
            (link.connections > 0 || link.uses_http) && link.last_seen_at > Some(silent_since)
        };
        !self.retired && app.module::<Gateway>().links.with(self.id, is_live) == Some(true)
    }

    /// For an alert about one channel, or about the whole device.
    pub async fn whereabouts(&self, tx: &mut Tx, channel: Option<u16>) -> Result<Whereabouts> {
        let sql = "select space_id from output_spaces where device_id = $1 and channel = coalesce($2, channel)";
        let served: Vec<SpaceId> = tx.column(sql, params![self.id, channel]).await?;
        let spaces = spaces_in(tx, self.shop_id).await?;
        let mut names =
            Vec::from_iter(spaces.iter().filter(|(id, _)| served.contains(id)).map(|(_, name)| name.to_string()));
        names.extend(Claim::on(tx, self.id).await?.and_then(|Claim { name, channels }| match channel {
            Some(channel) => (channel <= channels).then(|| format!("{name} #{channel}")),
            None => Some(name.to_string()),
        }));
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

async fn spaces_in(tx: &mut Tx, shop: ShopId) -> Result<Vec<(SpaceId, Name)>> {
    let (app, mut spaces) = (tx.app.clone(), Vec::new());
    for user in &app.module::<Gateway>().users {
        spaces.extend(user.spaces(tx, shop).await?);
    }
    Ok(spaces)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeviceInput {
    pub shop_id: ShopId,
    name: Name,
    driver: DriverKind,
    outputs: Option<Vec<OutputInput>>,
    /// How long it may stay silent before staff are alerted: the setting by default, more for a battery device.
    silent_minutes: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OutputInput {
    /// Counts from 1.
    pub channel: u16,
    pub role: Role,
    /// A street door that names no space serves the whole shop.
    #[serde(default)]
    pub space_ids: Vec<SpaceId>,
}

impl DeviceInput {
    pub async fn save(&self, tx: &mut Tx, existing: Option<DeviceId>) -> Result<DeviceId> {
        let silent_minutes = self.silent_minutes.unwrap_or_else(|| tx.app.settings::<DeviceSettings>().silent_minutes);
        let is_in_range = (1..=LONGEST_SILENT_MINUTES).contains(&silent_minutes);
        ensure_valid(
            is_in_range,
            "silent_minutes",
            "Choose from 1 minute to 30 days.",
            "请选择 1 分钟到 30 天之间的时长。",
        )?;
        Shop::load(tx, self.shop_id).await?.named_by("shop_id")?;
        if let Some(id) = existing {
            Device::lock(tx, id).await?;
            let stays = Device::load(tx, id).await?.shop_id == self.shop_id;
            ensure_valid(stays, "shop_id", "A device cannot move to another shop.", "设备不能转到其他门店。")?;
        }
        let outputs = self.outputs.as_deref().unwrap_or_default();
        validate_outputs(tx, self.shop_id, outputs).await?;

        let values = params![self.shop_id, self.name, self.driver, silent_minutes];
        let id = tx.save_edit(existing, "shop_id, name, driver, silent_minutes", values).await?;
        replace_outputs(tx, id, outputs).await?;
        Claim::ensure_exclusive(tx, id, "outputs").await?;
        tx.board_changed(self.shop_id);
        silence::watch(tx, id).await?;
        power::reconcile_device(tx, id).await.map(|()| id)
    }
}

async fn validate_outputs(tx: &mut Tx, shop: ShopId, outputs: &[OutputInput]) -> Result<()> {
    let spaces: HashSet<SpaceId> = spaces_in(tx, shop).await?.into_iter().map(|(id, _)| id).collect();
    let mut channels = HashSet::new();
    for (index, OutputInput { channel, space_ids, .. }) in outputs.iter().enumerate() {
        let field = format!("outputs[{index}].channel");
        ensure_valid(
            (1..=Device::MOST_CHANNELS).contains(channel),
            &field,
            "Channels are 1 to 512.",
            "通道号应在 1 到 512 之间。",
        )?;
        ensure_valid(channels.insert(channel), &field, "This channel is listed twice.", "这个通道重复了。")?;
        ensure_valid(
            space_ids.len() <= MOST_SPACES_PER_OUTPUT && space_ids.iter().all(|space| spaces.contains(space)),
            format!("outputs[{index}].space_ids"),
            "An output serves up to 1,000 spaces, all in the device's shop.",
            "一个通道最多关联 1000 个空间，且都必须属于设备所在的门店。",
        )?;
    }
    Ok(())
}

/// An output that keeps its channel and role keeps its state, so that an edit switches nothing by itself.
async fn replace_outputs(tx: &mut Tx, device: DeviceId, outputs: &[OutputInput]) -> Result<()> {
    tx.execute("delete from output_spaces where device_id = $1", params![device]).await?;
    let before: Vec<(u16, Role)> =
        tx.rows("select channel, role from outputs where device_id = $1", params![device]).await?;
    for (channel, role) in before {
        if !outputs.iter().any(|output| (output.channel, output.role) == (channel, role)) {
            power::remove(tx, device, channel).await?;
            tx.execute("delete from outputs where device_id = $1 and channel = $2", params![device, channel]).await?;
        }
    }
    for OutputInput { channel, role, space_ids } in outputs {
        let sql = "insert into outputs (device_id, channel, role) values ($1, $2, $3) on conflict do nothing";
        tx.execute(sql, params![device, channel, role]).await?;
        for space in space_ids {
            let sql =
                "insert into output_spaces (device_id, channel, space_id) values ($1, $2, $3) on conflict do nothing";
            tx.execute(sql, params![device, channel, space]).await?;
        }
    }
    Ok(())
}

/// Returns the new secret, which cannot be shown again.
pub async fn renew_secret(tx: &mut Tx, id: DeviceId) -> Result<String> {
    let secret = secrets::random();
    let (hash, sealed) = (secrets::hash(&[secret.as_bytes()]), tx.app.vault.seal(secret.as_bytes()));
    let sql = "update devices set secret_hash = $1, sealed_secret = $2 where id = $3";
    tx.execute(sql, params![hash[..], sealed[..], id]).await?;
    Ok(secret)
}

/// A retired device cannot sign in. Its relays stay as they are.
pub async fn set_retired(tx: &mut Tx, id: DeviceId, edit: Edit) -> Result<()> {
    if edit == Edit::Retire {
        for channel in tx.column("select channel from outputs where device_id = $1", params![id]).await? {
            power::release(tx, id, channel).await?;
        }
        tx.after_commit(move |app| disconnect(app, id));
    }
    tx.record_edit(id, edit).await?;
    silence::watch(tx, id).await?;
    power::reconcile_device(tx, id).await
}

pub fn disconnect(app: &App, id: DeviceId) {
    let app = app.clone();
    app.tasks.clone().spawn(async move {
        if let Some(transport) = app.module::<Gateway>().transport.get() {
            transport.disconnect(id).await;
        }
    });
}
