//! The way between a device and the server, which loses, delays and repeats messages, and breaks.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;
use base::{Duration, Error, Moment, minutes, seconds};
use devices::mqtt::Published;
use serde_json::{Value, json};

use super::Device;
use crate::simulate::chance::Fault;
use crate::simulate::server::Process;
use crate::simulate::views::Created;

const LATENCY: Duration = Duration::from_millis(50);
const LONGEST_COMMAND_DELAY: Duration = minutes(5);
const LONGEST_MESSAGE_DELAY: Duration = minutes(40);
const LONGEST_OUTAGE: Duration = minutes(480);
const BETWEEN_RESENDS: Duration = seconds(30);

#[derive(Default)]
pub(super) struct Link {
    /// The number of its connection. What is on its way ends with that.
    connection: Cell<Option<u64>>,
    connections: Cell<u64>,
    /// What the server publishes keeps its order, so a late message holds up those behind it.
    last_arrival_at: Cell<Option<Moment>>,
    /// The ids of door events that have had no receipt.
    unreceipted: RefCell<HashSet<String>>,
    troubled_until: Cell<Option<Moment>>,
}

impl Device {
    /// When the last fault between it and the server ended. `None` while it is not connected.
    pub fn untroubled_since(&self) -> Option<Moment> {
        self.link.connection.get().and(self.link.troubled_until.get())
    }

    fn note_trouble(&self, until: Moment) {
        self.link.troubled_until.update(|known| known.max(Some(until)));
    }

    pub(super) async fn connect(self: Rc<Self>) -> Result<()> {
        let Self { world, link, id, .. } = &*self;
        while link.connection.get().is_none() {
            world.sleep(world.chance.seconds(1..20)).await;
            let subscribe = async |process: &Process| {
                let outcome = process.broker.connect(*id).await;
                link.connections.update(|count| count + 1);
                link.connection.set(outcome.is_ok().then(|| link.connections.get()));
                outcome
            };
            excuse_failed_commit(world.at_server(subscribe).await)?;
        }
        self.note_trouble(world.now());
        world.story.tell(format_args!("{id} connects"));
        self.send_heartbeat();
        Ok(())
    }

    pub fn lose_connection(self: &Rc<Self>) {
        if self.link.connection.take().is_some() {
            self.world.spawn(self.clone().connect());
        }
    }

    /// It may lose its network, or its power too.
    pub(super) async fn risk_outage(self: &Rc<Self>) {
        let world = &self.world;
        if self.link.connection.get().is_some() && world.chance.strikes(Fault::DeviceOutage, self.id) {
            self.link.connection.set(None);
            if world.chance.percent(50) {
                self.cut_power();
            }
            world.at_server(async |process| process.broker.disconnect(self.id)).await;
            world.spawn_at(world.now() + world.chance.delay(LONGEST_OUTAGE), self.clone().connect());
        }
    }

    /// When a message arrives: never, once or twice.
    fn arrivals(&self, what: &str, [lost, late, repeated]: [Fault; 3], longest: Duration) -> Vec<Moment> {
        let (chance, soonest) = (&self.world.chance, self.world.now() + LATENCY);
        let mut arrivals = Vec::new();
        if !chance.strikes(lost, what) {
            arrivals.push(if chance.strikes(late, what) { soonest + chance.delay(longest) } else { soonest });
            arrivals.extend(chance.strikes(repeated, what).then(|| soonest + chance.delay(longest)));
        }
        if arrivals != [soonest] {
            self.note_trouble(arrivals.iter().copied().max().unwrap_or(soonest));
        }
        arrivals
    }

    pub fn carry_from_server(self: &Rc<Self>, Published { topic, payload, .. }: Published) {
        let Some(connection) = self.link.connection.get() else { return };
        let faults = [Fault::CommandLost, Fault::CommandLate, Fault::CommandRepeated];
        for at in self.arrivals(&topic, faults, LONGEST_COMMAND_DELAY) {
            let (device, payload, is_command) = (self.clone(), payload.clone(), topic.ends_with("/command"));
            let at = self.link.last_arrival_at.get().map_or(at, |last| last.max(at));
            self.link.last_arrival_at.set(Some(at));
            self.world.spawn_at(at, async move {
                if device.link.connection.get() != Some(connection) {
                    return Ok(());
                }
                if is_command {
                    device.carry_to_server("ack", device.obey(&serde_json::from_slice(&payload)?));
                } else {
                    device.link.unreceipted.borrow_mut().remove(&serde_json::from_slice::<Created>(&payload)?.id);
                }
                Ok(())
            });
        }
    }

    pub(super) fn carry_to_server(self: &Rc<Self>, leaf: &'static str, message: Value) {
        let Some(connection) = self.link.connection.get() else { return };
        let what = format!("{} {} {}", self.id, message["type"].as_str().unwrap_or(leaf), message["id"]);
        let faults = [Fault::MessageLost, Fault::MessageLate, Fault::MessageRepeated];
        for at in self.arrivals(&what, faults, LONGEST_MESSAGE_DELAY) {
            let (device, message, what) = (self.clone(), message.clone(), what.clone());
            self.world.spawn_at(at, async move {
                if device.link.connection.get() != Some(connection) {
                    return Ok(());
                }
                device.world.story.tell(format_args!("the server hears {what}"));
                device.deliver(leaf, &message).await
            });
        }
    }

    async fn deliver(&self, leaf: &str, message: &Value) -> Result<()> {
        let (topic, payload) = (format!("wuren/{}/{leaf}", self.id), message.to_string());
        let receive = async |process: &Process| process.broker.receive(self.id, &topic, payload.as_bytes()).await;
        excuse_failed_commit(self.world.at_server(receive).await)
    }

    /// The server sets the device's clock against it, so a late one would be a wrong clock, which is not simulated.
    pub(super) fn send_heartbeat(self: &Rc<Self>) {
        let device = self.clone();
        self.world.spawn(async move {
            if device.link.connection.get().is_none() || device.world.chance.strikes(Fault::MessageLost, device.id) {
                return Ok(());
            }
            device.deliver("event", &device.event("heartbeat", json!({}))).await
        });
    }

    /// Sends a door event until its receipt comes.
    pub(super) fn report(self: &Rc<Self>, event: Value) {
        let (device, id) = (self.clone(), event["seq"].to_string());
        self.link.unreceipted.borrow_mut().insert(id.clone());
        self.world.spawn(async move {
            while device.link.unreceipted.borrow().contains(&id) {
                device.carry_to_server("event", event.clone());
                device.world.sleep(BETWEEN_RESENDS).await;
            }
            Ok(())
        });
    }
}

fn excuse_failed_commit(outcome: Option<base::Result<()>>) -> Result<()> {
    match outcome {
        None | Some(Ok(()) | Err(Error::Unavailable(_))) => Ok(()),
        Some(Err(error)) => Err(anyhow::Error::from(error).context("the server could not take a device's word")),
    }
}
