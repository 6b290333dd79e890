//! A driver turns commands into one maker's messages, and that maker's messages into reports. It does no I/O.

mod wuren;

use base::{DeviceId, FreeText, Moment, Name, words};
use serde::Deserialize;
use utoipa::ToSchema;
pub(crate) use wuren::{Wuren, WurenCommand};

use crate::commands::Command;

words! {
    pub enum DriverKind { Wuren = "wuren" }
}

impl DriverKind {
    pub(crate) fn driver(self) -> &'static dyn Driver {
        match self {
            Self::Wuren => &Wuren,
        }
    }
}

pub(crate) struct Outgoing {
    pub topic: String,
    pub payload: Vec<u8>,
}

pub(crate) trait Driver: Sync {
    fn command(&self, command: &Command) -> Outgoing;

    /// Tells the device that it can stop resending an event, if the protocol has a way to.
    fn receipt(&self, device: DeviceId, event: &Event) -> Option<Outgoing>;

    /// `None` if the topic is not the device's to publish on. The error says why a payload cannot be read.
    fn read(&self, device: DeviceId, topic: &str, payload: &[u8]) -> Option<Result<Report, String>>;

    fn may_subscribe(&self, device: DeviceId, filter: &str) -> bool;

    fn may_leave_will(&self, device: DeviceId, topic: &str) -> bool;

    /// Whether a subscription to `filter` brings the device its commands.
    fn hears_commands(&self, device: DeviceId, filter: &str) -> bool;
}

pub(crate) enum Report {
    Ack(Ack),
    Event(Event),
}

/// A device's answer to a command. Fields that this version does not know are ignored.
#[derive(Deserialize, ToSchema)]
#[schema(as = DeviceAck)]
pub(crate) struct Ack {
    /// The command's id.
    pub id: Name,
    pub ok: bool,
    pub error: Option<String>,
    /// In the answer to a query, as are `occupied` and `tag`. Absent means unknown.
    pub open: Option<bool>,
    pub occupied: Option<bool>,
    pub tag: Option<FreeText>,
}

/// Something that a device noticed. Fields that this version does not know are ignored.
#[derive(Deserialize, ToSchema)]
#[schema(as = DeviceEvent)]
pub(crate) struct Event {
    /// Unique for the device. An id is applied once.
    pub id: Name,
    /// Rises with every event, across reboots.
    pub seq: i64,
    pub at: Moment,
    pub command_id: Option<String>,
    #[serde(flatten)]
    pub happening: Happening,
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Happening {
    Heartbeat,
    DoorOpened { channel: u16 },
    DoorClosed { channel: u16, occupied: Option<bool>, tag: Option<FreeText> },
    Power { channel: u16, watts: f64 },
    Presence { channel: u16, present: bool },
    CodeEntered { code: FreeText },
    ServiceCalled { channel: u16 },
}
