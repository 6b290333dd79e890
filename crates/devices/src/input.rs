//! A device as its owner describes it.

use std::collections::HashSet;

use base::{AsJson, DeviceId, Found, Name, Phrase, Refusal, Result, ShopId, SpaceId, ensure_valid};
use db::params;
use platform::Tx;
use platform::shops::Shop;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::claims::Claim;
use crate::drivers::DriverKind;
use crate::outputs::{Keypad, Role};
use crate::registry::{self, Device, LONGEST_SILENT_MINUTES};
use crate::settings::DeviceSettings;
use crate::wiring::{Setup, Wiring};
use crate::{codes, nightly, power, self_tests, silence};

const MOST_SPACES_PER_OUTPUT: usize = 1000;
const LONGEST_TOPIC: usize = 64;
/// The first levels of other drivers' topics, and those on which all of a maker's devices listen.
const RESERVED_TOPICS: [&str; 8] =
    ["wuren", "cmnd", "stat", "tele", "tasmota", "tasmotas", "shellies", "homeassistant"];

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeviceInput {
    pub shop_id: ShopId,
    name: Name,
    driver: DriverKind,
    outputs: Option<Vec<OutputInput>>,
    /// For another maker's MQTT device: what its topics are built on, if not its id.
    topic: Option<String>,
    #[serde(default)]
    setup: Setup,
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
    /// What Zigbee2MQTT calls it.
    pub name: Option<Name>,
}

impl DeviceInput {
    /// `is_owner` may have the server call new addresses.
    pub async fn save(&self, tx: &mut Tx, existing: Option<DeviceId>, is_owner: bool) -> Result<DeviceId> {
        let silent_minutes = self.silent_minutes.or(self.driver.abilities().silent_minutes);
        let silent_minutes = silent_minutes.unwrap_or_else(|| tx.app.settings::<DeviceSettings>().silent_minutes);
        let is_in_range = (1..=LONGEST_SILENT_MINUTES).contains(&silent_minutes);
        ensure_valid(
            is_in_range,
            "silent_minutes",
            "Choose from 1 minute to 30 days.",
            "请选择 1 分钟到 30 天之间的时长。",
        )?;
        Shop::load(tx, self.shop_id).await?.named_by("shop_id")?;
        let topic = self.topic.as_deref().filter(|topic| existing.is_none_or(|id| id.to_string() != *topic));
        self.validate_topic(topic)?;
        registry::ensure_topic_free(tx, topic, existing).await?;
        let before = match existing {
            Some(id) => Some(self.validate_change(tx, id).await?),
            None => None,
        };
        let outputs = self.outputs.as_deref().unwrap_or_default();
        validate_outputs(tx, self.shop_id, self.driver, outputs).await?;
        self.setup.validate()?;
        self.driver.driver().validate(&self.setup, outputs)?;
        self.ensure_may_call(tx, before.as_ref(), is_owner)?;

        let (setup, keypad) = (AsJson(&self.setup), self.keypad()?);
        let values = params![self.shop_id, self.name, self.driver, silent_minutes, topic, setup, keypad];
        let id = tx.save_edit(existing, "shop_id, name, driver, silent_minutes, topic, setup, keypad", values).await?;
        let device = Device::load(tx, id).await?;
        replace_outputs(tx, id, outputs).await?;
        Claim::ensure_exclusive(tx, id, "outputs").await?;
        Wiring::publish(tx, id).await?;
        if before.as_ref().is_some_and(|before| before.setup.0.targets() != self.setup.targets()) {
            codes::start_afresh(tx, id).await?;
        }
        match before {
            Some(before) if before.topic() != device.topic() => registry::sign_in_anew(tx, id).await?,
            Some(_) => self_tests::hasten(tx, id).await?,
            None => nightly::plan(tx, &device).await?,
        }
        self_tests::locks_changed(tx, self.shop_id).await?;
        silence::watch(tx, id).await?;
        power::reconcile_device(tx, id).await.map(|()| id)
    }

    /// Returns the device as it was.
    async fn validate_change(&self, tx: &mut Tx, id: DeviceId) -> Result<Device> {
        Device::lock(tx, id).await?;
        let device = Device::load(tx, id).await?;
        ensure_valid(
            device.shop_id == self.shop_id,
            "shop_id",
            "A device cannot move to another shop.",
            "设备不能转到其他门店。",
        )?;
        let (english, chinese) =
            ("A device keeps its kind. Retire it, and add a new one.", "设备类型不能修改。请停用它，再添加新设备。");
        ensure_valid(device.driver == self.driver, "driver", english, chinese).map(|()| device)
    }

    fn validate_topic(&self, topic: Option<&str>) -> Result<()> {
        let Some(topic) = topic else { return Ok(()) };
        let takes_one = self.driver.mqtt().is_some() && self.driver != DriverKind::Wuren;
        ensure_valid(takes_one, "topic", "This kind of device takes no topic.", "这种设备不需要填写主题。")?;
        let is_plain = topic.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"_-".contains(&letter));
        ensure_valid(
            is_plain && (1..=LONGEST_TOPIC).contains(&topic.len()),
            "topic",
            "Use up to 64 letters, digits, _ or -.",
            "只能使用字母、数字、_ 和 -，最多 64 个字符。",
        )?;
        ensure_valid(
            !RESERVED_TOPICS.contains(&topic) && !topic.starts_with("dev_") && !topic.starts_with("DVES_"),
            "topic",
            "Other devices listen on this topic. Choose one of its own.",
            "其他设备也会收到这个主题的消息，请换一个。",
        )
    }

    fn keypad(&self) -> Result<Keypad> {
        let is_possible = !self.setup.keypad || self.driver.abilities().can_have_keypad;
        ensure_valid(is_possible, "setup.keypad", "This kind of device has no keypad.", "这种设备没有密码键盘。")?;
        Ok(match self.setup.keypad {
            true if self.setup.offline_codes && self.driver == DriverKind::Ttlock => Keypad::Computed,
            true => Keypad::Told,
            false => Keypad::None,
        })
    }

    /// An address or a lock's id could be anything on the server's network, or another shop's door.
    fn ensure_may_call(&self, tx: &Tx, before: Option<&Device>, is_owner: bool) -> Result<()> {
        if self.driver.called().is_none() {
            return Ok(());
        }
        let (english, chinese) = (
            "A demo is open to all, so it calls no devices.",
            "演示环境人人可用，因此不能添加由服务器主动连接的设备。",
        );
        ensure_valid(!tx.app.config.demo, "driver", english, chinese)?;
        if is_owner || before.is_some_and(|before| before.setup.0.targets() == self.setup.targets()) {
            return Ok(());
        }
        let detail = Phrase::new("Only an owner can set a device's address.", "只有老板可以设置设备的地址。");
        Err(Refusal::new(403, "forbidden", detail).into())
    }
}

async fn validate_outputs(tx: &mut Tx, shop: ShopId, driver: DriverKind, outputs: &[OutputInput]) -> Result<()> {
    let spaces: HashSet<SpaceId> = registry::spaces_in(tx, shop).await?.into_iter().map(|(id, _)| id).collect();
    let (mut channels, abilities) = (HashSet::new(), driver.abilities());
    for (index, OutputInput { channel, role, space_ids, .. }) in outputs.iter().enumerate() {
        let field = format!("outputs[{index}].channel");
        let most = abilities.most_channels.min(if role.is_lock() { abilities.last_door } else { u16::MAX });
        if !(1..=most).contains(channel) {
            let detail = Phrase::new(
                format!("On this device, that can be on channels 1 to {most}."),
                format!("在这种设备上，这个用途的通道号应在 1 到 {most} 之间。"),
            );
            return Err(Refusal::invalid(field, detail).into());
        }
        let (english, chinese) = ("This kind of device cannot do that.", "这种设备不支持这个用途。");
        ensure_valid(abilities.roles.contains(role), format!("outputs[{index}].role"), english, chinese)?;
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
    for OutputInput { channel, role, space_ids, name } in outputs {
        let sql = "insert into outputs (device_id, channel, role, name) values ($1, $2, $3, $4)
                   on conflict (device_id, channel) do update set name = $4";
        tx.execute(sql, params![device, channel, role, name]).await?;
        for space in space_ids {
            let sql =
                "insert into output_spaces (device_id, channel, space_id) values ($1, $2, $3) on conflict do nothing";
            tx.execute(sql, params![device, channel, space]).await?;
        }
    }
    Ok(())
}
