//! Shelly's relays from the second generation on: JSON-RPC over MQTT, with channels from 0.

use base::{Id, Moment};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Abilities, Driver, Instruction, MqttDriver, Outgoing, Read, Topics};
use crate::CommandId;
use crate::commands::Action;
use crate::outputs::Role;
use crate::reports::{Ack, Report, Sense};
use crate::wiring::Wiring;

/// The id of a request that is no command's.
const POLL: i64 = 0;

pub struct Shelly;

fn request(Wiring { topic, .. }: &Wiring, id: i64, method: &str, params: Value) -> Outgoing {
    let request = json!({ "id": id, "src": format!("{topic}/reply"), "method": method, "params": params });
    Outgoing::new(format!("{topic}/rpc"), request)
}

#[derive(Deserialize)]
struct Reply {
    id: i64,
    result: Option<Map<String, Value>>,
    error: Option<Fault>,
}

#[derive(Deserialize)]
struct Fault {
    code: i64,
    #[serde(default)]
    message: String,
}

#[derive(Deserialize)]
struct Notification {
    params: Map<String, Value>,
}

/// A notification has only what changed.
fn components(status: &Map<String, Value>, at: Option<Moment>) -> Vec<Report> {
    let mut reports = Vec::new();
    for (name, state) in status {
        let Some(("switch" | "pm1" | "em1", index)) = name.split_once(':') else { continue };
        let Ok(channel) = index.parse::<u8>().map(|index| u16::from(index) + 1) else { continue };
        let watts = state["apower"].as_f64().or(state["act_power"].as_f64());
        let senses = [state["output"].as_bool().map(Sense::Relay), watts.map(Sense::Watts)];
        reports.extend(senses.into_iter().flatten().map(|sense| Report::Sensed { channel, at, sense }));
    }
    reports
}

fn replied(Reply { id, result, error }: Reply) -> Vec<Report> {
    let (command, result) = (CommandId::from_key(id), result.unwrap_or_default());
    let ack = (id != POLL).then(|| match error {
        Some(Fault { code, message }) => Ack::refused(command, format_args!("{code}: {message}")),
        None => Ack { on: result.get("output").and_then(Value::as_bool), ..Ack::done(command) },
    });
    ack.map(Report::Ack).into_iter().chain(components(&result, None)).collect()
}

fn notified(Notification { params }: Notification) -> Vec<Report> {
    let seconds = params.get("ts").and_then(Value::as_f64);
    components(&params, seconds.map(|seconds| Moment::from_millis((seconds * 1000.0) as i64)))
}

impl Driver for Shelly {
    fn abilities(&self) -> Abilities {
        Abilities { most_channels: 16, poll_seconds: Some(30), ..Abilities::RELAYS }
    }

    fn read(&self, wiring: &Wiring, topic: &str, payload: &[u8]) -> Read {
        let reports = match topic.strip_prefix(&wiring.topic)? {
            "/online" => Ok(Report::online(payload, "true", "false")),
            "/reply/rpc" => serde_json::from_slice(payload).map(replied),
            "/events/rpc" => serde_json::from_slice(payload).map(notified),
            _ => return None,
        };
        Some(reports.map_err(|error| error.to_string()))
    }
}

impl MqttDriver for Shelly {
    fn topics(&self, Wiring { topic, .. }: &Wiring) -> Topics {
        let own = |leaf| format!("{topic}/{leaf}");
        Topics {
            listens_under: own(""),
            publishes: ["online", "reply/rpc", "events/rpc", "status/#", "announce"].map(own).into(),
            wills: vec![own("online")],
            command: own("rpc"),
        }
    }

    fn command(&self, wiring: &Wiring, &Instruction { id, action, channel, .. }: &Instruction) -> Vec<Outgoing> {
        let (index, pulse_seconds) = (channel - 1, f64::from(wiring.setup.pulse_ms()) / 1000.0);
        let (method, params) = match action {
            Action::Open => ("Switch.Set", json!({ "id": index, "on": true, "toggle_after": pulse_seconds })),
            Action::PowerOn | Action::PowerOff => {
                ("Switch.Set", json!({ "id": index, "on": action == Action::PowerOn }))
            }
            Action::Query if wiring.role(channel) == Some(Role::Sensor) => ("Shelly.GetStatus", json!({})),
            Action::Query => ("Switch.GetStatus", json!({ "id": index })),
            Action::Speak | Action::SetCode | Action::RemoveCode => return Vec::new(),
        };
        vec![request(wiring, id.key(), method, params)]
    }

    fn poll(&self, wiring: &Wiring) -> Option<Outgoing> {
        Some(request(wiring, POLL, "Shelly.GetStatus", json!({})))
    }
}
