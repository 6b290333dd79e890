//! What this process knows of each device right now. None of it costs a commit, and all of it may be lost.

use std::collections::HashMap;
use std::sync::Arc;

use base::{DeviceId, Duration, Moment};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::CommandId;
use crate::commands::{Action, DOOR_SWING};
use crate::drivers::Instruction;
use crate::outputs::Role;
use crate::readings::{Measure, Sample};
use crate::sightings::Shared;
use crate::wiring::Wiring;

#[derive(Default)]
pub struct Links(Mutex<All>);

#[derive(Default)]
struct All {
    by_id: HashMap<DeviceId, Link>,
    by_topic: HashMap<String, DeviceId>,
    /// An external broker does not say who is connected, so while it is up every device may be.
    is_listening_assumed: bool,
}

pub struct Link {
    pub wiring: Arc<Wiring>,
    pub is_connected: bool,
    /// Whether it is subscribed to its commands.
    pub is_listening: bool,
    pub last_seen_at: Option<Moment>,
    /// How far its clock was behind the server's at its last heartbeat.
    pub clock_lag: Option<Duration>,
    /// Whether a job is known to be watching for its silence.
    pub is_watched: bool,
    pub is_being_polled: bool,
    /// It is polled at once, and not when its turn comes.
    pub is_newly_wired: bool,
    pub battery: Option<u8>,
    /// The time and the `seq` of the latest door event, for a device that numbers none.
    pub latest_event: Option<(Moment, i64)>,
    pub channels: Vec<Channel>,
    pub awaited: Vec<Awaited>,
    /// Readings that are not yet on disk.
    pub samples: Vec<Sample>,
    pub shared: Shared,
    /// The last switch command published on each channel. Holding the lock keeps publishing in order.
    pub last_switch: Arc<tokio::sync::Mutex<HashMap<u16, CommandId>>>,
}

/// A command that has gone out, for a device whose answers have no ids.
#[derive(Clone, Copy)]
pub struct Awaited {
    pub id: CommandId,
    pub channel: u16,
    pub action: Action,
    pub sent_at: Moment,
    pub expires_at: Moment,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Channel {
    pub number: u16,
    pub on: Latest<bool>,
    pub open: Latest<bool>,
    pub watts: Latest<f64>,
    pub present: Latest<bool>,
    pub battery: Latest<u8>,
    /// When a door's relay was last seen to close, or told to.
    pub pulsed_at: Option<Moment>,
    /// In real time, until when a board's door is looked at every second.
    pub followed_until: Option<Moment>,
    /// When it first switched itself off against the wanted state, and how often since.
    pub trips: Option<(Moment, u8)>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Latest<T> {
    pub value: Option<T>,
    /// The event's `seq`, or the device's time.
    order: Option<i64>,
    pub at: Option<Moment>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Novelty {
    /// From before what is known, or a copy of it.
    Old,
    Same,
    First,
    Changed,
}

impl<T: Copy + PartialEq> Latest<T> {
    pub fn take(&mut self, value: T, order: Option<i64>, at: Moment) -> Novelty {
        let novelty = match self.value {
            _ if order.is_some() && order < self.order => return Novelty::Old,
            None => Novelty::First,
            Some(known) if known != value => Novelty::Changed,
            Some(_) if order.is_some() && order == self.order => return Novelty::Old,
            Some(_) => Novelty::Same,
        };
        *self = Self { value: Some(value), order: order.or(self.order), at: Some(at) };
        novelty
    }

    pub fn since(self, moment: Moment) -> Option<T> {
        self.value.filter(|_| self.at >= Some(moment))
    }
}

impl Link {
    pub fn hears_commands(&self) -> bool {
        !self.wiring.retired && (self.is_listening || self.wiring.driver.called().is_some())
    }

    pub fn known(&self, number: u16) -> Channel {
        self.channels.iter().find(|channel| channel.number == number).copied().unwrap_or_default()
    }

    pub fn channel(&mut self, number: u16) -> &mut Channel {
        let index = self.channels.iter().position(|channel| channel.number == number).unwrap_or_else(|| {
            self.channels.reserve_exact(1);
            self.channels.push(Channel { number, ..Channel::default() });
            self.channels.len() - 1
        });
        &mut self.channels[index]
    }

    pub fn await_answer(&mut self, &Instruction { id, channel, action, expires_at, .. }: &Instruction, now: Moment) {
        let is_replaced = |other: &Awaited| other.channel == channel && other.action.switches() && action.switches();
        self.awaited.retain(|other| other.id != id && !is_replaced(other) && now <= other.expires_at + DOOR_SWING);
        if action == Action::Open {
            self.channel(channel).pulsed_at = Some(now);
        }
        self.awaited.push(Awaited { id, channel, action, sent_at: now, expires_at });
    }

    /// Whatever a channel sensed, or every channel did, is now unknown.
    pub fn lose_sight(&mut self, only: Option<u16>, now: Moment) {
        self.shared.is_outdated = true;
        for channel in self.channels.iter_mut().filter(|channel| only.is_none_or(|only| only == channel.number)) {
            channel.watts.value = None;
            // A lock's last state is what a change is told from.
            channel.on.value.take_if(|_| self.wiring.role(channel.number).is_some_and(Role::is_switched));
            if channel.present.value.take().is_some() {
                self.samples.push(Sample::new(channel.number, now, Measure::Presence(None)));
            }
        }
    }

    pub fn hang_up(&mut self, now: Moment) {
        (self.is_connected, self.is_listening) = (false, false);
        self.lose_sight(None, now);
    }
}

impl Links {
    pub fn rewire(&self, wiring: Wiring) {
        let (All { by_id, by_topic, is_listening_assumed }, wiring) = (&mut *self.0.lock(), Arc::new(wiring));
        let link = by_id.entry(wiring.id).or_insert_with(|| Link {
            wiring: wiring.clone(),
            is_connected: false,
            is_listening: *is_listening_assumed,
            last_seen_at: None,
            clock_lag: None,
            is_watched: false,
            is_being_polled: false,
            is_newly_wired: false,
            battery: None,
            latest_event: None,
            channels: Vec::new(),
            awaited: Vec::new(),
            samples: Vec::new(),
            shared: Shared::default(),
            last_switch: Arc::default(),
        });
        // Commits in one batch wake in any order.
        if wiring.version < link.wiring.version {
            return;
        }
        if by_topic.get(&link.wiring.topic) == Some(&wiring.id) {
            by_topic.remove(&link.wiring.topic);
        }
        if !wiring.retired && wiring.driver.mqtt().is_some() {
            by_topic.insert(wiring.topic.clone(), wiring.id);
        }
        link.is_newly_wired = wiring.driver.called().is_some();
        link.wiring = wiring;
    }

    pub fn with<T>(&self, device: DeviceId, look: impl FnOnce(&mut Link) -> T) -> Option<T> {
        self.0.lock().by_id.get_mut(&device).map(look)
    }

    pub fn each<T>(&self, look: impl FnMut(&mut Link) -> Option<T>) -> Vec<T> {
        self.0.lock().by_id.values_mut().filter_map(look).collect()
    }

    pub fn wiring(&self, device: DeviceId) -> Option<Arc<Wiring>> {
        self.with(device, |link| link.wiring.clone())
    }

    pub fn in_service(&self) -> Vec<Arc<Wiring>> {
        self.each(|link| (!link.wiring.retired).then(|| link.wiring.clone()))
    }

    pub fn with_topic(&self, topic: &str) -> Option<DeviceId> {
        self.0.lock().by_topic.get(topic).copied()
    }

    pub fn hears_commands(&self, device: DeviceId) -> bool {
        self.with(device, |link| link.hears_commands()) == Some(true)
    }

    pub fn assume_listening(&self, is_up: bool) {
        let all = &mut *self.0.lock();
        all.is_listening_assumed = is_up;
        all.by_id
            .values_mut()
            .filter(|link| link.wiring.driver.mqtt().is_some())
            .for_each(|link| link.is_listening = is_up);
    }

    /// The broker has come or gone, and any device may have rebooted meanwhile.
    pub fn follow_external_broker(&self, is_up: bool, now: Moment) {
        self.each(|link| link.wiring.driver.mqtt().map(|_| link.hang_up(now)));
        self.assume_listening(is_up);
    }
}
