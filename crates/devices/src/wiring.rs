//! What a driver needs to know of one device. All of it is in memory, so that a message costs no query.

use base::{AsJson, DeviceId, FreeText, Name, Result, ShopId, ensure_valid, words};
use db::{Connection, params};
use platform::cluster::{Change, Topic};
use platform::{App, Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::claims::Claim;
use crate::drivers::DriverKind;
use crate::outputs::Role;
use crate::registry::Device;
use crate::{Gateway, mqtt};

const WIRING: Topic = Topic("wiring");

words! {
    #[derive(Default)]
    #[schema(as = ModbusFraming)]
    pub enum Framing { #[default] Tcp = "tcp", Rtu = "rtu" }
}

words! {
    #[derive(Default)]
    #[schema(as = SpeakerFormat)]
    pub enum Format { #[default] Json = "json", Form = "form", Text = "text" }
}

/// Each driver reads the fields that it needs.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = DeviceSetup)]
#[serde(deny_unknown_fields, default)]
pub struct Setup {
    /// How long a door's relay closes: 3,000 by default.
    pub pulse_ms: Option<u32>,
    /// Whether its doors take keypad codes.
    pub keypad: bool,
    /// A board's `host:port`.
    pub address: Option<Name>,
    /// The Modbus unit, or the lock board's number: 1 by default.
    pub unit: Option<u8>,
    pub framing: Framing,
    /// Whether each input of a Modbus board is on while the door of that number is shut.
    pub door_inputs: bool,
    /// Whether a board's door contacts are wired the other way round.
    pub inverted: bool,
    /// TTLock's id of the lock.
    pub lock_id: Option<u64>,
    /// Whether a TTLock that is out of reach gets codes that cannot be withdrawn.
    pub offline_codes: bool,
    pub url: Option<FreeText>,
    /// A speaker's message, with `{text}` where the words go.
    pub template: Option<FreeText>,
    pub format: Format,
}

impl Setup {
    pub(crate) fn pulse_ms(&self) -> u32 {
        self.pulse_ms.unwrap_or(3000)
    }

    pub(crate) fn unit(&self) -> u8 {
        self.unit.unwrap_or(1)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let is_pulse = (100..=60_000).contains(&self.pulse_ms());
        ensure_valid(is_pulse, "setup.pulse_ms", "Choose from 0.1 to 60 seconds.", "应在 0.1 到 60 秒之间。")?;
        // Unit 0 is a broadcast to every board.
        ensure_valid((1..=247).contains(&self.unit()), "setup.unit", "Choose from 1 to 247.", "应在 1 到 247 之间。")
    }

    pub(crate) fn ensure_url(&self) -> Result<()> {
        ensure_valid(
            self.url.as_deref().is_some_and(connectors::appliances::is_address),
            "setup.url",
            "Enter an address that begins with http:// or https://.",
            "请填写以 http:// 或 https:// 开头的地址。",
        )
    }

    /// What the server is to call, which may be anything on its network.
    pub(crate) fn targets(&self) -> [Option<String>; 3] {
        let lock = self.lock_id.map(|lock| lock.to_string());
        [self.address.as_deref().map(str::to_owned), self.url.as_deref().map(str::to_owned), lock]
    }
}

db::record! {
    pub(crate) struct Terminal from "outputs" {
        pub device_id: DeviceId,
        pub channel: u16,
        pub role: Role,
        pub name: Option<Name>,
    }
}

pub(crate) struct Wiring {
    pub id: DeviceId,
    pub shop_id: ShopId,
    pub driver: DriverKind,
    pub topic: String,
    pub setup: Setup,
    pub outputs: Vec<Terminal>,
    /// How many channels, from 1 on, are a cabinet's doors.
    pub claimed: u16,
    pub version: Version,
    pub retired: bool,
}

impl Wiring {
    fn new(device: Device, outputs: Vec<Terminal>, claim: Option<Claim>) -> Self {
        let (topic, claimed) = (device.topic(), claim.map_or(0, |claim| claim.channels));
        let Device { id, shop_id, driver, setup: AsJson(setup), version, retired, .. } = device;
        Self { id, shop_id, driver, topic, setup, outputs, claimed, version, retired }
    }

    async fn load(app: &App, connection: &mut Connection, id: DeviceId) -> Result<Self> {
        let outputs = connection.all("where device_id = $1 order by channel", params![id]).await?;
        Ok(Self::new(Device::load(connection, id).await?, outputs, Claim::on(app, connection, id).await?))
    }

    /// Has the server use the device as it now stands.
    pub async fn publish(tx: &mut Tx, id: DeviceId) -> Result<()> {
        let wiring = Self::load(&tx.app.clone(), tx, id).await?;
        tx.changed_one(WIRING, id);
        tx.after_commit(move |app| wiring.put_to_use(app));
        Ok(())
    }

    fn put_to_use(self, app: &App) {
        let id = self.id;
        app.module::<Gateway>().links.rewire(self);
        mqtt::greet(app, id);
    }

    pub fn output(&self, channel: u16) -> Option<&Terminal> {
        self.outputs.iter().find(|output| output.channel == channel)
    }

    pub fn role(&self, channel: u16) -> Option<Role> {
        self.output(channel).map(|output| output.role).or((channel <= self.claimed).then_some(Role::Door))
    }

    pub fn channels(&self) -> impl Iterator<Item = u16> {
        (1..=self.claimed).chain(self.outputs.iter().map(|output| output.channel).filter(|&own| own > self.claimed))
    }
}

pub(crate) async fn load_all(app: &App) -> Result<()> {
    let mut snapshot = app.db.snapshot().await?;
    let mut outputs: Vec<Terminal> = snapshot.all("order by device_id, channel", params![]).await?;
    for device in snapshot.all::<Device>("order by id desc", params![]).await? {
        let own = outputs.split_off(outputs.partition_point(|output| output.device_id < device.id));
        let claim = Claim::on(app, &mut snapshot, device.id).await?;
        app.module::<Gateway>().links.rewire(Wiring::new(device, own, claim));
    }
    Ok(())
}

pub(crate) async fn refresh(app: &App, change: &Change) -> Result<()> {
    match change.subject(WIRING) {
        Some(id) => Wiring::load(app, &mut app.db.snapshot().await?, id).await.map(|wiring| wiring.put_to_use(app)),
        None if change.is_everything() => load_all(app).await,
        None => Ok(()),
    }
}
