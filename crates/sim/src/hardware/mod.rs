//! Virtual devices that speak the `wuren` protocol over real MQTT.

pub mod cabinet;
pub mod controller;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use rumqttc::{AsyncClient, Event, MqttOptions, Packet, QoS};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};

const HEARTBEAT: Duration = Duration::from_secs(30);
const RECONNECT: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(10);
const COMMANDS_REMEMBERED: usize = 64;

/// The device's idea of the time. In a sandbox it has to be the server's.
pub type DeviceClock = Arc<dyn Fn() -> Timestamp + Send + Sync>;

/// What is wired to a device.
pub trait Hardware: Send + Sized + 'static {
    fn execute(device: &Arc<VirtualDevice<Self>>, command: Command);

    fn sense(&mut self, _channel: u16) -> Sensed {
        Sensed::default()
    }

    fn lose_power(&mut self) {}
}

#[derive(Clone, Copy, Default)]
pub struct Faults {
    /// How far its clock is behind.
    pub clock_lag: SignedDuration,
    /// Door events wait in its memory, and queries go unanswered.
    pub holds_reports: bool,
}

pub struct VirtualDevice<H> {
    id: String,
    clock: DeviceClock,
    plug: watch::Sender<bool>,
    state: Mutex<State<H>>,
    /// Signalled on connecting and on each message.
    progress: Notify,
}

struct State<H> {
    hardware: H,
    faults: Faults,
    client: Option<AsyncClient>,
    executed: VecDeque<String>,
    /// Door events, by `seq`, until the server has them.
    unacknowledged: BTreeMap<i64, Report>,
    seq: i64,
    received_seq: i64,
}

#[derive(Deserialize)]
pub struct Command {
    id: String,
    channel: u16,
    expires_at: Timestamp,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    Open,
    PowerOn,
    PowerOff,
    Speak { text: String },
    Query,
}

#[derive(Serialize)]
struct Ack<'a> {
    id: &'a str,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    sensed: Sensed,
}

#[derive(Clone, Default, Serialize)]
pub struct Sensed {
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    occupied: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tag: Option<String>,
}

#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Happening {
    Heartbeat,
    DoorOpened {
        channel: u16,
        command_id: Option<String>,
    },
    DoorClosed {
        channel: u16,
        command_id: Option<String>,
        #[serde(flatten)]
        sensed: Sensed,
    },
    CodeEntered {
        code: String,
    },
}

#[derive(Clone, Serialize)]
struct Report {
    id: String,
    seq: i64,
    at: Timestamp,
    #[serde(flatten)]
    happening: Happening,
}

impl<H: Hardware> VirtualDevice<H> {
    /// Connects, and keeps reconnecting while it is plugged in.
    pub fn plug_in(broker: SocketAddr, id: String, secret: String, clock: DeviceClock, hardware: H) -> Arc<Self> {
        let mut options = MqttOptions::new(&id, broker.ip().to_string(), broker.port());
        options.set_credentials(&id, secret);
        // Starting from the real time makes `seq` rise across restarts.
        let (seq, faults, executed, unacknowledged) =
            (Timestamp::now().as_microsecond(), <_>::default(), <_>::default(), <_>::default());
        let state =
            Mutex::new(State { hardware, faults, client: None, executed, unacknowledged, seq, received_seq: 0 });
        let device = Arc::new(Self { id, clock, plug: watch::Sender::new(true), state, progress: Notify::new() });
        tokio::spawn(device.clone().live(options));
        device
    }

    pub fn set_plugged_in(&self, is_plugged_in: bool) {
        self.plug.send_replace(is_plugged_in);
    }

    pub fn is_plugged_in(&self) -> bool {
        *self.plug.borrow()
    }

    pub fn is_connected(&self) -> bool {
        self.state.lock().client.is_some()
    }

    pub(crate) fn with_hardware<T>(&self, work: impl FnOnce(&mut H) -> T) -> T {
        work(&mut self.state.lock().hardware)
    }

    pub fn faults(&self) -> Faults {
        self.state.lock().faults
    }

    pub fn set_faults(&self, faults: Faults) {
        self.state.lock().faults = faults;
        self.resend();
    }

    /// How many door events the server does not have yet.
    pub fn unacknowledged(&self) -> usize {
        self.state.lock().unacknowledged.len()
    }

    fn now(&self) -> Timestamp {
        (self.clock)() - self.faults().clock_lag
    }

    fn resend(&self) {
        if !self.faults().holds_reports {
            let reports = Vec::from_iter(self.state.lock().unacknowledged.values().cloned());
            reports.iter().for_each(|report| self.publish("event", report));
        }
    }

    /// Sends a heartbeat and waits until the server has it, and so everything sent before it. Unplugged, it does nothing.
    pub async fn check_in(&self) {
        if self.is_plugged_in() {
            self.until(|state| state.client.is_some()).await;
            let seq = self.report(Happening::Heartbeat);
            self.until(|state| state.received_seq >= seq).await;
        }
    }

    /// False if its patience ran out.
    async fn until(&self, condition: impl Fn(&mut State<H>) -> bool) -> bool {
        let wait = async {
            loop {
                let progress = self.progress.notified();
                if condition(&mut self.state.lock()) {
                    return;
                }
                progress.await;
            }
        };
        tokio::time::timeout(PATIENCE, wait).await.is_ok()
    }

    async fn live(self: Arc<Self>, options: MqttOptions) {
        let mut plug = self.plug.subscribe();
        while plug.wait_for(|&is_in| is_in).await.is_ok() {
            tokio::select! {
                () = self.stay_connected(options.clone()) => {}
                // Without power, the connection drops without a goodbye.
                _ = plug.wait_for(|&is_in| !is_in) => self.state.lock().hardware.lose_power(),
            }
            self.state.lock().client = None;
            tokio::time::sleep(RECONNECT).await;
        }
    }

    async fn stay_connected(self: &Arc<Self>, options: MqttOptions) {
        let (client, mut connection) = AsyncClient::new(options, 256);
        let mut network = connection.network_options();
        network.set_tcp_nodelay(true);
        connection.set_network_options(network);
        if client.subscribe(self.topic("+"), QoS::AtLeastOnce).await.is_err() {
            return;
        }
        let listen = async {
            while let Ok(event) = connection.poll().await {
                match event {
                    Event::Incoming(Packet::SubAck(_)) => {
                        self.state.lock().client = Some(client.clone());
                        self.resend();
                    }
                    Event::Incoming(Packet::Publish(message)) => self.receive(&message.topic, &message.payload),
                    _ => continue,
                }
                self.progress.notify_waiters();
            }
        };
        let beat = async {
            loop {
                tokio::time::sleep(HEARTBEAT).await;
                self.resend();
                self.report(Happening::Heartbeat);
            }
        };
        tokio::select! { () = listen => {}, () = beat => {} }
    }

    fn receive(self: &Arc<Self>, topic: &str, payload: &[u8]) {
        if topic == self.topic("event_ack") {
            let receipt = serde_json::from_slice::<crate::Created>(payload).ok();
            let (seq, mut state) =
                (receipt.and_then(|receipt| receipt.id.parse().ok()).unwrap_or_default(), self.state.lock());
            state.received_seq = state.received_seq.max(seq);
            state.unacknowledged.remove(&seq);
        } else if let Ok(command) = serde_json::from_slice::<Command>(payload) {
            let (id, is_in_time) = (command.id.clone(), self.now() <= command.expires_at);
            let sensed = match command.action {
                Action::Query if self.faults().holds_reports => return,
                Action::Query => self.state.lock().hardware.sense(command.channel),
                _ => Sensed::default(),
            };
            self.publish("ack", &Ack { id: &id, ok: is_in_time, error: (!is_in_time).then_some("expired"), sensed });
            if is_in_time && self.remember(id) {
                H::execute(self, command);
            }
        }
    }

    /// False for a command that has been executed before.
    fn remember(&self, command_id: String) -> bool {
        let executed = &mut self.state.lock().executed;
        let is_new = !executed.contains(&command_id);
        executed.push_front(command_id);
        executed.truncate(COMMANDS_REMEMBERED);
        is_new
    }

    fn report(&self, happening: Happening) -> i64 {
        let (at, is_of_door) =
            (self.now(), matches!(happening, Happening::DoorOpened { .. } | Happening::DoorClosed { .. }));
        let mut state = self.state.lock();
        state.seq += 1;
        let (report, is_held) =
            (Report { id: state.seq.to_string(), seq: state.seq, at, happening }, state.faults.holds_reports);
        if is_of_door {
            state.unacknowledged.insert(report.seq, report.clone());
        }
        drop(state);
        if !(is_of_door && is_held) {
            self.publish("event", &report);
        }
        report.seq
    }

    /// What cannot be sent is lost, but for door events.
    fn publish(&self, leaf: &str, payload: &impl Serialize) {
        if let (Some(client), Ok(payload)) = (&self.state.lock().client, serde_json::to_vec(payload)) {
            client.try_publish(self.topic(leaf), QoS::AtLeastOnce, false, payload).unwrap_or_default();
        }
    }

    fn topic(&self, leaf: &str) -> String {
        format!("wuren/{}/{leaf}", self.id)
    }
}
