//! A driver turns commands into one maker's messages, and that maker's messages into reports.

pub mod bench;
pub(crate) mod boards;
mod http;
mod lock_board;
mod modbus;
mod shelly;
mod speakers;
mod tasmota;
mod ttlock;
mod wuren;
mod zigbee2mqtt;

use async_trait::async_trait;
use base::{Moment, Result, words};
use connectors::Outcome;
use platform::App;
pub(crate) use ttlock::routes as ttlock_routes;
pub(crate) use wuren::{Instruction, Wuren};

use crate::input::OutputInput;
use crate::outputs::Role;
use crate::reports::{Event, Report};
use crate::wiring::{Setup, Wiring};

words! {
    pub enum DriverKind {
        Wuren = "wuren",
        Tasmota = "tasmota",
        Shelly = "shelly",
        Zigbee2mqtt = "zigbee2mqtt",
        Ttlock = "ttlock",
        Modbus = "modbus",
        LockBoard = "lock_board",
        Http = "http",
        MqttSpeaker = "mqtt_speaker",
        HttpSpeaker = "http_speaker",
    }
}

enum Protocol {
    Mqtt(&'static dyn MqttDriver),
    Called(&'static dyn CalledDriver),
}

impl DriverKind {
    fn protocol(self) -> Protocol {
        match self {
            Self::Wuren => Protocol::Mqtt(&Wuren),
            Self::Tasmota => Protocol::Mqtt(&tasmota::Tasmota),
            Self::Shelly => Protocol::Mqtt(&shelly::Shelly),
            Self::Zigbee2mqtt => Protocol::Mqtt(&zigbee2mqtt::Zigbee2mqtt),
            Self::MqttSpeaker => Protocol::Mqtt(&speakers::MqttSpeaker),
            Self::Ttlock => Protocol::Called(&ttlock::Ttlock),
            Self::Modbus => Protocol::Called(&modbus::Modbus),
            Self::LockBoard => Protocol::Called(&lock_board::LockBoard),
            Self::Http => Protocol::Called(&http::Http),
            Self::HttpSpeaker => Protocol::Called(&speakers::HttpSpeaker),
        }
    }

    pub(crate) fn driver(self) -> &'static dyn Driver {
        match self.protocol() {
            Protocol::Mqtt(driver) => driver,
            Protocol::Called(driver) => driver,
        }
    }

    pub(crate) fn mqtt(self) -> Option<&'static dyn MqttDriver> {
        if let Protocol::Mqtt(driver) = self.protocol() { Some(driver) } else { None }
    }

    pub(crate) fn called(self) -> Option<&'static dyn CalledDriver> {
        if let Protocol::Called(driver) = self.protocol() { Some(driver) } else { None }
    }

    pub(crate) fn board(self) -> Option<&'static dyn boards::Board> {
        match self {
            Self::Modbus => Some(&modbus::Modbus),
            Self::LockBoard => Some(&lock_board::LockBoard),
            _ => None,
        }
    }

    pub(crate) fn abilities(self) -> Abilities {
        self.driver().abilities()
    }
}

pub(crate) struct Abilities {
    pub roles: &'static [Role],
    /// It stops short of any channel that the maker takes to mean "every output".
    pub most_channels: u16,
    /// The last channel on which it can time a pulse, if not all of them.
    pub last_door: u16,
    pub can_have_keypad: bool,
    /// Whether it executes an id once, and nothing after its deadline.
    pub speaks_wuren: bool,
    /// It never says anything unasked, or at all.
    pub is_mute: bool,
    /// In real time. `None` for a device that reports by itself.
    pub poll_seconds: Option<i64>,
    /// In place of the setting.
    pub silent_minutes: Option<u32>,
}

impl Abilities {
    const RELAYS: Self = Self {
        roles: &[Role::Door, Role::StreetDoor, Role::Power, Role::Light, Role::Sensor],
        most_channels: 1,
        last_door: u16::MAX,
        can_have_keypad: false,
        speaks_wuren: false,
        is_mute: false,
        poll_seconds: None,
        silent_minutes: None,
    };
    const LOCKS: Self = Self { roles: &[Role::Door, Role::StreetDoor], ..Self::RELAYS };
}

/// `None` if the topic is not the device's to publish on. The error says why a payload cannot be read.
pub(crate) type Read = Option<Result<Vec<Report>, String>>;

pub(crate) trait Driver: Sync {
    fn abilities(&self) -> Abilities;

    fn validate(&self, _setup: &Setup, _outputs: &[OutputInput]) -> Result<()> {
        Ok(())
    }

    /// The answers of a device that is called are logged as the `wuren` protocol's.
    fn read(&self, wiring: &Wiring, topic: &str, payload: &[u8]) -> Read {
        Wuren::read_own(wiring, topic, payload)
    }
}

pub(crate) struct Outgoing {
    pub topic: String,
    pub payload: Vec<u8>,
    /// It is dropped if it is still waiting then.
    pub deadline: Moment,
}

impl Outgoing {
    fn new(topic: String, payload: impl ToString) -> Self {
        Self { topic, payload: payload.to_string().into(), deadline: Moment::LATEST }
    }
}

/// Where a device belongs on a broker.
pub(crate) struct Topics {
    /// The prefix of every filter that it may subscribe to.
    pub listens_under: String,
    /// Filters.
    pub publishes: Vec<String>,
    pub wills: Vec<String>,
    /// It hears its commands once a subscription covers this.
    pub command: String,
}

/// For a device that connects to a broker. It does no I/O.
pub(crate) trait MqttDriver: Driver {
    fn topics(&self, wiring: &Wiring) -> Topics;

    fn command(&self, wiring: &Wiring, instruction: &Instruction) -> Vec<Outgoing>;

    /// What it is sent when it connects, and after an edit.
    fn greeting(&self, _wiring: &Wiring) -> Vec<Outgoing> {
        Vec::new()
    }

    fn poll(&self, _wiring: &Wiring) -> Option<Outgoing> {
        None
    }

    /// Tells the device that it can stop resending an event, if the protocol has a way to.
    fn receipt(&self, _wiring: &Wiring, _event: &Event) -> Option<Outgoing> {
        None
    }
}

/// One call's hold on the line to a device.
pub(crate) struct Turn<'a> {
    pub app: &'a App,
    pub wiring: &'a Wiring,
    pub port: &'a mut boards::Port,
}

/// For a device that the server calls.
#[async_trait]
pub(crate) trait CalledDriver: Driver {
    /// Calls on one line take turns.
    fn line(&self, wiring: &Wiring) -> String {
        wiring.id.to_string()
    }

    /// The first report is the ack.
    async fn execute(&self, turn: Turn<'_>, instruction: &Instruction) -> Outcome<Vec<Report>>;

    /// The doors that it has reported unasked, and whether each is open.
    fn listen(&self, _turn: Turn<'_>) -> Vec<(u16, bool)> {
        Vec::new()
    }

    async fn poll(&self, _turn: Turn<'_>, _channel: u16) -> Outcome<Vec<Report>> {
        Ok(Vec::new())
    }
}
