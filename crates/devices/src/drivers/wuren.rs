//! The product's own protocol: JSON under `wuren/{id}/`.

use base::{DeviceId, Moment, Word};
use platform::http::parse_json;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::{Abilities, Driver, MqttDriver, Outgoing, Read, Topics};
use crate::CommandId;
use crate::codes::CodeId;
use crate::commands::Action;
use crate::outputs::Role;
use crate::registry::Device;
use crate::reports::{Event, Report};
use crate::wiring::Wiring;

pub struct Wuren;

/// A command as a device gets it.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = DeviceCommand)]
pub struct Instruction {
    /// A device executes an id once, and acknowledges it every time.
    pub id: CommandId,
    pub action: Action,
    pub channel: u16,
    /// A device must not execute it later than this.
    pub expires_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code_id: Option<CodeId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_from: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_until: Option<Moment>,
}

impl Wuren {
    pub const ABILITIES: Abilities = Abilities {
        roles: Role::ALL,
        most_channels: Device::MOST_CHANNELS,
        can_have_keypad: true,
        speaks_wuren: true,
        ..Abilities::RELAYS
    };

    pub fn topic(device: DeviceId, leaf: &str) -> String {
        format!("wuren/{device}/{leaf}")
    }

    pub fn read_own(wiring: &Wiring, topic: &str, payload: &[u8]) -> Read {
        let report = match topic.strip_prefix("wuren/")?.strip_prefix(&wiring.topic)? {
            "/ack" => parse_json(payload).map(Report::Ack),
            "/event" => parse_json(payload).map(Report::Event),
            "/status" => return Some(Ok(Report::online(payload, "online", "offline"))),
            _ => return None,
        };
        Some(report.map(|report| vec![report]).map_err(|error| error.to_string()))
    }
}

impl Driver for Wuren {
    fn abilities(&self) -> Abilities {
        Self::ABILITIES
    }
}

impl MqttDriver for Wuren {
    fn topics(&self, wiring: &Wiring) -> Topics {
        let own = |leaf| Self::topic(wiring.id, leaf);
        Topics {
            listens_under: own(""),
            publishes: ["ack", "event", "status"].map(own).into(),
            wills: ["event", "status"].map(own).into(),
            command: own("command"),
        }
    }

    fn command(&self, wiring: &Wiring, instruction: &Instruction) -> Vec<Outgoing> {
        vec![Outgoing::new(Self::topic(wiring.id, "command"), json!(instruction))]
    }

    fn receipt(&self, wiring: &Wiring, event: &Event) -> Option<Outgoing> {
        Some(Outgoing::new(Self::topic(wiring.id, "event_ack"), json!({ "id": event.id })))
    }
}
