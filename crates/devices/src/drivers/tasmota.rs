//! Relays with Tasmota's firmware. Its answers name no command, only the state that a relay is in.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Abilities, Driver, Instruction, MqttDriver, Outgoing, Read, Topics};
use crate::commands::Action;
use crate::outputs::Role;
use crate::reports::{Report, Sense};
use crate::wiring::Wiring;

pub struct Tasmota;

fn send(wiring: &Wiring, command: impl std::fmt::Display, value: impl ToString) -> Outgoing {
    Outgoing::new(format!("cmnd/{}/{command}", wiring.topic), value)
}

/// Tenths of a second up to 111, and above that seconds plus 100.
fn pulse_time(pulse_ms: u32) -> u32 {
    Some(pulse_ms.div_ceil(100)).filter(|&tenths| tenths <= 111).unwrap_or(pulse_ms.div_ceil(1000) + 100)
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Watts {
    One(f64),
    Each(Vec<f64>),
}

fn relay(name: &str, state: &Value) -> Option<Report> {
    let channel = match name.strip_prefix("POWER")? {
        "" => 1,
        number => number.parse().ok()?,
    };
    let is_on = match state.as_str()? {
        "ON" => true,
        "OFF" => false,
        _ => return None,
    };
    Some(Report::sensed(channel, Sense::Relay(is_on)))
}

fn reports(fields: &Map<String, Value>) -> Vec<Report> {
    let mut reports = Vec::from_iter(fields.iter().filter_map(|(name, state)| relay(name, state)));
    reports.extend(fields.get("Command").and_then(Value::as_str).map(|verdict| Report::Refusal(verdict.into())));
    let energy = fields.get("ENERGY").or_else(|| fields.get("StatusSNS")?.get("ENERGY"));
    let watts = match energy.and_then(|energy| Watts::deserialize(&energy["Power"]).ok()) {
        Some(Watts::One(watts)) => vec![watts],
        Some(Watts::Each(watts)) => watts,
        None => Vec::new(),
    };
    reports.extend((1..=u16::MAX).zip(watts).map(|(channel, watts)| Report::sensed(channel, Sense::Watts(watts))));
    reports
}

impl Driver for Tasmota {
    fn abilities(&self) -> Abilities {
        // Older firmware has eight pulse timers, and would hold a ninth door open.
        Abilities { most_channels: 32, last_door: 8, ..Abilities::RELAYS }
    }

    fn read(&self, wiring: &Wiring, topic: &str, payload: &[u8]) -> Read {
        let (prefix, rest) = topic.split_once('/')?;
        Some(match (prefix, rest.strip_prefix(&wiring.topic)?.strip_prefix('/')?) {
            ("tele", "LWT") => Ok(Report::online(payload, "Online", "Offline")),
            ("stat", "RESULT" | "STATUS10") | ("tele", "STATE" | "SENSOR") => {
                serde_json::from_slice(payload).map(|fields| reports(&fields)).map_err(|error| error.to_string())
            }
            ("stat" | "tele", _) => Ok(Vec::new()),
            _ => return None,
        })
    }
}

impl MqttDriver for Tasmota {
    fn topics(&self, Wiring { topic, .. }: &Wiring) -> Topics {
        Topics {
            listens_under: format!("cmnd/{topic}/"),
            publishes: vec![format!("stat/{topic}/#"), format!("tele/{topic}/#")],
            wills: vec![format!("tele/{topic}/LWT")],
            command: format!("cmnd/{topic}/POWER1"),
        }
    }

    fn command(&self, wiring: &Wiring, &Instruction { action, channel, .. }: &Instruction) -> Vec<Outgoing> {
        let power = |state| send(wiring, format_args!("POWER{channel}"), state);
        match action {
            // The pulse is a stored setting, which a reset of the device would have lost.
            Action::Open => {
                vec![send(wiring, format_args!("PulseTime{channel}"), pulse_time(wiring.setup.pulse_ms())), power("ON")]
            }
            Action::PowerOn => vec![power("ON")],
            Action::PowerOff => vec![power("OFF")],
            Action::Query if wiring.role(channel) == Some(Role::Sensor) => vec![send(wiring, "Status", 10)],
            Action::Query => vec![power("")],
            Action::Speak | Action::SetCode | Action::RemoveCode => Vec::new(),
        }
    }

    fn greeting(&self, wiring: &Wiring) -> Vec<Outgoing> {
        let switched = wiring.outputs.iter().filter(|output| output.role.is_switched());
        let mut settings = vec![send(wiring, "TelePeriod", 30)];
        settings.extend(switched.map(|output| send(wiring, format_args!("PulseTime{}", output.channel), 0)));
        // By default it restores the last state, which would open a door after a power cut.
        let has_door = wiring.channels().any(|channel| wiring.role(channel).is_some_and(Role::is_lock));
        settings.extend(has_door.then(|| send(wiring, "PowerOnState", 0)));
        settings
    }
}
