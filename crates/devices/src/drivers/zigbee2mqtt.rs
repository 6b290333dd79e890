//! A Zigbee2MQTT installation, each of whose Zigbee devices is one output. Every message repeats all cached fields.

use base::{Moment, Result, ensure_valid};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Abilities, Driver, Instruction, MqttDriver, Outgoing, Read, Topics};
use crate::commands::Action;
use crate::input::OutputInput;
use crate::outputs::Role;
use crate::registry::Device;
use crate::reports::{Report, Sense};
use crate::wiring::{Setup, Terminal, Wiring};

pub struct Zigbee2mqtt;

#[derive(Deserialize)]
#[serde(untagged)]
enum LastSeen {
    Epoch(i64),
    Text(Moment),
}

#[derive(Deserialize)]
struct State {
    #[serde(default)]
    state: Value,
    lock_state: Option<String>,
    contact: Option<bool>,
    presence: Option<bool>,
    occupancy: Option<bool>,
    power: Option<f64>,
    battery: Option<f64>,
    last_seen: Option<LastSeen>,
}

impl State {
    fn is_online(&self) -> bool {
        self.state == "online"
    }

    fn reports(self, channel: u16) -> Vec<Report> {
        let at = self.last_seen.map(|seen| match seen {
            LastSeen::Epoch(millis) => Moment::from_millis(millis),
            LastSeen::Text(moment) => moment,
        });
        let is_cached = at.is_none();
        let senses = [
            (self.state == "ON" || self.state == "OFF").then(|| Sense::Relay(self.state == "ON")),
            self.lock_state.map(|bolt| Sense::Bolt { is_unlocked: bolt == "unlocked" }),
            self.contact.map(|is_shut| Sense::Open(!is_shut)),
            self.presence.or(self.occupancy).map(|present| Sense::Presence { present, is_cached }),
            self.power.map(Sense::Watts),
            self.battery.map(|percent| Sense::Battery(percent as u8)),
        ];
        senses.into_iter().flatten().map(|sense| Report::Sensed { channel, at, sense }).collect()
    }
}

fn is_request(path: &str) -> bool {
    path.starts_with("bridge/request/") || path.ends_with("/set") || path.ends_with("/get")
}

fn send(wiring: &Wiring, output: &Terminal, verb: &str, payload: Value) -> Option<Outgoing> {
    Some(Outgoing::new(format!("{}/{}/{verb}", wiring.topic, output.name.as_ref()?), payload))
}

fn get(wiring: &Wiring, output: &Terminal) -> Option<Outgoing> {
    send(
        wiring,
        output,
        "get",
        if output.role == Role::Sensor { json!({ "power": "" }) } else { json!({ "state": "" }) },
    )
}

impl Driver for Zigbee2mqtt {
    fn abilities(&self) -> Abilities {
        Abilities { most_channels: Device::MOST_CHANNELS, poll_seconds: Some(60), ..Abilities::RELAYS }
    }

    fn validate(&self, _: &Setup, outputs: &[OutputInput]) -> Result<()> {
        outputs.iter().enumerate().try_for_each(|(index, output)| {
            let is_usable = |name: &str| {
                let is_reserved = name.split('/').next() == Some("bridge") || name.ends_with("/availability");
                !name.contains(['+', '#']) && !is_reserved && !is_request(name)
            };
            ensure_valid(
                output.name.as_deref().is_some_and(is_usable)
                    && outputs[..index].iter().all(|other| other.name != output.name),
                format!("outputs[{index}].name"),
                "Enter this Zigbee device's name as Zigbee2MQTT shows it, without + or #. Each can be named once.",
                "请填写这个 Zigbee 设备在 Zigbee2MQTT 里的名称，不能含 + 或 #，也不能重复。",
            )
        })
    }

    fn read(&self, wiring: &Wiring, topic: &str, payload: &[u8]) -> Read {
        let path = topic.strip_prefix(&wiring.topic)?.strip_prefix('/').filter(|path| !is_request(path))?;
        let named = |name| wiring.outputs.iter().find(|output| output.name.as_deref() == Some(name));
        let state = || serde_json::from_slice::<State>(payload).map_err(|error| error.to_string());
        // An empty payload clears a retained topic, as when a device is renamed.
        Some(if payload.is_empty() {
            Ok(Vec::new())
        } else if path == "bridge/state" {
            state().map(|bridge| vec![Report::Online(bridge.is_online())])
        } else if let Some(output) = path.strip_suffix("/availability").and_then(named) {
            state().map(|device| vec![Report::sensed(output.channel, Sense::Available(device.is_online()))])
        } else if let Some(output) = named(path) {
            state().map(|device| device.reports(output.channel))
        } else {
            Ok(Vec::new())
        })
    }
}

impl MqttDriver for Zigbee2mqtt {
    fn topics(&self, Wiring { topic, .. }: &Wiring) -> Topics {
        Topics {
            listens_under: format!("{topic}/"),
            publishes: vec![format!("{topic}/#")],
            wills: vec![format!("{topic}/bridge/state")],
            command: format!("{topic}/any/set"),
        }
    }

    fn command(&self, wiring: &Wiring, &Instruction { action, channel, .. }: &Instruction) -> Vec<Outgoing> {
        let Some(output) = wiring.output(channel) else { return Vec::new() };
        let set = |state| send(wiring, output, "set", json!({ "state": state }));
        let messages = match action {
            Action::Open => [set("UNLOCK"), None],
            // A plug that is already in that state reports nothing by itself.
            Action::PowerOn => [set("ON"), get(wiring, output)],
            Action::PowerOff => [set("OFF"), get(wiring, output)],
            Action::Query => [get(wiring, output), None],
            Action::Speak | Action::SetCode | Action::RemoveCode => [None, None],
        };
        messages.into_iter().flatten().collect()
    }

    /// Only a change confirms an unlock, so each lock's state has to be known first.
    fn greeting(&self, wiring: &Wiring) -> Vec<Outgoing> {
        wiring.outputs.iter().filter(|output| output.role.is_lock()).filter_map(|lock| get(wiring, lock)).collect()
    }

    fn poll(&self, wiring: &Wiring) -> Option<Outgoing> {
        Some(Outgoing::new(format!("{}/bridge/request/health_check", wiring.topic), ""))
    }
}
