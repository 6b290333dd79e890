//! The product's own protocol: JSON under `wuren/{id}/`.

use base::{DeviceId, Moment};
use platform::http::parse_json;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Driver, Event, Outgoing, Report};
use crate::CommandId;
use crate::commands::{Action, Command};

pub struct Wuren;

#[derive(Serialize, ToSchema)]
#[schema(as = DeviceCommand)]
pub struct WurenCommand {
    /// A device executes an id once, and acknowledges it every time.
    id: CommandId,
    action: Action,
    channel: u16,
    /// A device must not execute it later than this.
    expires_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl From<&Command> for WurenCommand {
    fn from(&Command { id, action, channel, expires_at, ref text, .. }: &Command) -> Self {
        Self { id, action, channel, expires_at, text: text.clone() }
    }
}

impl Wuren {
    pub fn topic(device: DeviceId, leaf: &str) -> String {
        format!("wuren/{device}/{leaf}")
    }
}

fn leaf(device: DeviceId, topic: &str) -> Option<&str> {
    topic.strip_prefix(&Wuren::topic(device, ""))
}

fn outgoing(device: DeviceId, leaf: &str, payload: &impl Serialize) -> Outgoing {
    let payload = serde_json::to_vec(payload).expect("payloads have string keys");
    Outgoing { topic: Wuren::topic(device, leaf), payload }
}

impl Driver for Wuren {
    fn command(&self, command: &Command) -> Outgoing {
        outgoing(command.device_id, "command", &WurenCommand::from(command))
    }

    fn receipt(&self, device: DeviceId, event: &Event) -> Option<Outgoing> {
        Some(outgoing(device, "event_ack", &serde_json::json!({ "id": event.id })))
    }

    fn read(&self, device: DeviceId, topic: &str, payload: &[u8]) -> Option<Result<Report, String>> {
        let report = match leaf(device, topic)? {
            "ack" => parse_json(payload).map(Report::Ack),
            "event" => parse_json(payload).map(Report::Event),
            _ => return None,
        };
        Some(report.map_err(|error| error.to_string()))
    }

    fn may_subscribe(&self, device: DeviceId, filter: &str) -> bool {
        matches!(leaf(device, filter), Some("command" | "event_ack" | "+" | "#"))
    }

    /// Nothing reads a will, but many MQTT libraries leave one. It must not be able to pose as a command.
    fn may_leave_will(&self, device: DeviceId, topic: &str) -> bool {
        matches!(leaf(device, topic), Some("event" | "status"))
    }

    fn hears_commands(&self, device: DeviceId, filter: &str) -> bool {
        matches!(leaf(device, filter), Some("command" | "+" | "#"))
    }
}
