//! What a driver makes of a device's message.

use std::fmt::Display;

use base::{FreeText, Moment, Name};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::CommandId;
use crate::codes::CodeId;

pub(crate) enum Report {
    Ack(Ack),
    Event(Event),
    /// A channel's state, which may be no news. `at` is by the device's clock.
    Sensed {
        channel: u16,
        at: Option<Moment>,
        sense: Sense,
    },
    /// A refusal that names no command.
    Refusal(String),
    Online(bool),
}

#[derive(Clone, Copy)]
pub(crate) enum Sense {
    Relay(bool),
    /// Only a change counts, since the state may come from a cache.
    Bolt {
        is_unlocked: bool,
    },
    Open(bool),
    Watts(f64),
    Presence {
        present: bool,
        is_cached: bool,
    },
    Battery(u8),
    /// Of a channel that is a device of its own.
    Available(bool),
    CodeUsed(CodeId),
}

impl Report {
    pub fn sensed(channel: u16, sense: Sense) -> Self {
        Self::Sensed { channel, at: None, sense }
    }

    pub fn online(payload: &[u8], yes: &str, no: &str) -> Vec<Self> {
        let is_known = payload == yes.as_bytes() || payload == no.as_bytes();
        Vec::from_iter(is_known.then(|| Self::Online(payload == yes.as_bytes())))
    }
}

/// A device's answer to a command. Fields that this version does not know are ignored.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = DeviceAck)]
pub(crate) struct Ack {
    /// The command's id.
    pub id: String,
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// In the answer to a query, as are `occupied`, `tag` and `on`. Absent means unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occupied: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<FreeText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<bool>,
    /// A keypad code that the lock takes in place of the one that it could not be told.
    #[serde(skip)]
    pub computed_code: Option<String>,
}

impl Ack {
    pub fn done(command: impl Display) -> Self {
        Self { id: command.to_string(), ok: true, ..Self::default() }
    }

    pub fn refused(command: impl Display, error: impl Display) -> Self {
        Self { ok: false, error: Some(error.to_string()), ..Self::done(command) }
    }

    pub fn command_id(&self) -> Option<CommandId> {
        self.id.parse().ok()
    }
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
    Heartbeat { battery: Option<u8> },
    DoorOpened { channel: u16, code_id: Option<String> },
    DoorClosed { channel: u16, occupied: Option<bool>, tag: Option<FreeText> },
    Power { channel: u16, watts: f64 },
    Presence { channel: u16, present: bool },
    CodeEntered { code: FreeText },
    ServiceCalled { channel: u16 },
}
