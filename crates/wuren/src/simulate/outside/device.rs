//! Locks, relays and cells as they really are, behind firmware that follows the `wuren` protocol.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Deref;
use std::rc::Rc;

use anyhow::Result;
use base::{DeviceId, Duration, Moment, minutes, seconds};
use serde::Deserialize;
use serde_json::{Value, json};

use super::network::Link;
use crate::simulate::caller::Caller;
use crate::simulate::chance::Fault;
use crate::simulate::story::verify;
use crate::simulate::world::World;

/// Far rarer than a real device's, since each costs time and shows little.
const HEARTBEAT: Duration = minutes(120);
/// Outages pass only the shortest, and a device is looked after once in each such span.
const SILENT_MINUTES: [u32; 4] = [270, 1440, 1440, 1440];
const DOOR_PULSE: Duration = seconds(4);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Its doors fall shut by themselves.
    Controller,
    /// With the API's word for what it senses.
    Cabinet(&'static str),
}

#[derive(Clone, Default)]
pub struct Channel {
    pub is_on: bool,
    /// The unlock behind its door, while that is open.
    unlock: Option<String>,
    /// The tag of the book in it.
    pub book: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Opening {
    pub channel: u16,
    pub at: Moment,
}

pub struct Device {
    pub id: DeviceId,
    pub(super) world: World,
    pub(super) link: Link,
    kind: Kind,
    channels: Vec<RefCell<Channel>>,
    /// Whether each command that it has had was carried out.
    is_obeyed: RefCell<HashMap<String, bool>>,
    seq: Cell<i64>,
    is_attended: Cell<bool>,
    /// Since whoever stands at it came.
    opening: Cell<Option<Opening>>,
}

#[derive(Deserialize)]
pub(super) struct Command {
    id: String,
    action: String,
    channel: u16,
    expires_at: Moment,
}

#[derive(Deserialize)]
struct Registered {
    id: DeviceId,
}

/// Somebody stands at a device. Only one can, so it is known whom a door opens for.
pub struct Attendance<'a>(&'a Rc<Device>);

impl Device {
    /// Registers a device with these `outputs`, and switches it on.
    pub async fn install(owner: &Caller, shop: &str, kind: Kind, channels: u16, outputs: Value) -> Result<Rc<Self>> {
        let silent_minutes = owner.world.chance.pick(&SILENT_MINUTES);
        let device = json!({
            "shop_id": shop, "name": "设备", "driver": "wuren", "silent_minutes": silent_minutes, "outputs": outputs,
        });
        let (Registered { id }, world) = (owner.post("/admin/devices", device).await?, owner.world.clone());
        let channels = vec![RefCell::default(); channels.into()];
        let (link, is_obeyed, seq, is_attended, opening) = <_>::default();
        let device = Rc::new(Self { id, world, link, kind, channels, is_obeyed, seq, is_attended, opening });
        owner.world.devices.borrow_mut().insert(id, device.clone());
        owner.world.spawn(device.clone().connect());
        owner.world.spawn(device.clone().beat());
        Ok(device)
    }

    pub fn channel(&self, number: u16) -> &RefCell<Channel> {
        &self.channels[usize::from(number) - 1]
    }

    async fn beat(self: Rc<Self>) -> Result<()> {
        loop {
            self.world.sleep(HEARTBEAT).await;
            self.risk_outage().await;
            self.send_heartbeat();
        }
    }

    pub(super) fn cut_power(&self) {
        self.channels.iter().for_each(|channel| channel.borrow_mut().is_on = false);
    }

    pub(super) fn event(&self, kind: &str, mut fields: Value) -> Value {
        self.seq.update(|seq| seq + 1);
        (fields["id"], fields["seq"]) = (json!(self.seq.get().to_string()), json!(self.seq.get()));
        (fields["type"], fields["at"]) = (json!(kind), json!(self.world.now()));
        fields
    }

    /// Carries out a command once, and never late. Returns its ack.
    pub(super) fn obey(self: &Rc<Self>, Command { id, action, channel, expires_at }: &Command) -> Value {
        if !self.is_obeyed.borrow().contains_key(id) {
            let is_in_time = self.world.now() <= *expires_at;
            let obeys = is_in_time && !(action == "open" && self.world.chance.strikes(Fault::LockJammed, id));
            self.is_obeyed.borrow_mut().insert(id.clone(), obeys);
            let deed = if obeys { "obeys" } else { "refuses" };
            self.world.story.tell(format_args!("{} {deed} {id}: {action} #{channel}", self.id));
            match &**action {
                "open" if obeys => self.open(*channel, id),
                "power_on" | "power_off" if obeys => self.channel(*channel).borrow_mut().is_on = action == "power_on",
                _ => {}
            }
        }
        let mut ack = json!({});
        if action == "query" {
            let Channel { is_on, unlock, .. } = self.channel(*channel).borrow().clone();
            ack = self.sense(*channel);
            (ack["on"], ack["open"]) = (json!(is_on), json!(unlock.is_some()));
        }
        (ack["id"], ack["ok"]) = (json!(id), json!(self.is_obeyed.borrow()[id]));
        ack
    }

    fn sense(&self, channel: u16) -> Value {
        let book = &self.channel(channel).borrow().book;
        match self.kind {
            Kind::Cabinet("tag") => json!({"occupied": book.is_some(), "tag": book}),
            Kind::Cabinet("presence") => json!({"occupied": book.is_some()}),
            _ => json!({}),
        }
    }

    fn open(self: &Rc<Self>, channel: u16, unlock: &str) {
        let (world, device) = (&self.world, self.clone());
        let is_first = self.opening.replace(Some(Opening { channel, at: world.now() })).is_none();
        verify!(world.story, self.is_attended.get() && is_first, "{unlock} opened {} #{channel} for nobody", self.id);
        if self.channel(channel).borrow_mut().unlock.replace(unlock.into()).is_none() {
            self.report(self.event("door_opened", json!({"channel": channel, "command_id": unlock})));
        }
        if self.kind == Kind::Controller {
            world.spawn_at(world.now() + DOOR_PULSE, async move {
                device.shut(channel);
                Ok(())
            });
        }
    }

    pub fn shut(self: &Rc<Self>, channel: u16) {
        let Some(unlock) = self.channel(channel).borrow_mut().unlock.take() else { return };
        let mut fields = self.sense(channel);
        (fields["channel"], fields["command_id"]) = (json!(channel), json!(unlock));
        self.report(self.event("door_closed", fields));
    }

    pub fn is_attended(&self) -> bool {
        self.is_attended.get()
    }

    /// Waits until nobody else stands at it.
    pub async fn attend(self: &Rc<Self>) -> Attendance<'_> {
        while self.is_attended.replace(true) {
            self.world.sleep(seconds(5)).await;
        }
        self.opening.set(None);
        self.risk_outage().await;
        Attendance(self)
    }
}

impl Attendance<'_> {
    /// No unlock may be obeyed later than this after the server has answered.
    const PATIENCE: Duration = seconds(31);
    /// A code may be this late while the server has no heartbeat to set the cabinet's clock against.
    const CODE_PATIENCE: Duration = minutes(5);

    /// `None` if every door stays shut.
    pub async fn wait_for_door(&self) -> Option<Opening> {
        self.wait_until(self.world.now() + Self::PATIENCE).await
    }

    pub async fn type_code(&self, code: &str) -> Option<Opening> {
        self.carry_to_server("event", self.event("code_entered", json!({"code": code})));
        self.wait_until(self.world.now() + Self::CODE_PATIENCE + Self::PATIENCE).await
    }

    async fn wait_until(&self, deadline: Moment) -> Option<Opening> {
        while self.opening.get().is_none() && self.world.now() < deadline {
            self.world.sleep(seconds(2)).await;
        }
        self.opening.get()
    }
}

impl Deref for Attendance<'_> {
    type Target = Rc<Device>;

    fn deref(&self) -> &Rc<Device> {
        self.0
    }
}

impl Drop for Attendance<'_> {
    fn drop(&mut self) {
        self.is_attended.set(false);
    }
}
