//! A virtual controller of locks, relays and speakers that speaks the `wuren` protocol over real MQTT.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use rumqttc::{AsyncClient, Event, MqttOptions, Packet, QoS};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};

const DOOR_PULSE: Duration = Duration::from_secs(4);
const HEARTBEAT: Duration = Duration::from_secs(30);
const RECONNECT: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(5);
const COMMANDS_REMEMBERED: usize = 64;

/// The device's idea of the time. In a sandbox it has to be the server's.
pub type DeviceClock = Arc<dyn Fn() -> Timestamp + Send + Sync>;

#[derive(Clone, Default)]
pub struct Channel {
    /// A relay that is on, or a door that is open.
    pub is_on: bool,
    pub last_said: Option<String>,
}

pub struct VirtualDevice {
    id: String,
    clock: DeviceClock,
    plug: watch::Sender<bool>,
    state: Mutex<State>,
    /// Signalled on connecting and on each receipt for an event.
    progress: Notify,
}

#[derive(Default)]
struct State {
    client: Option<AsyncClient>,
    channels: HashMap<u16, Channel>,
    executed: VecDeque<String>,
    /// The `seq` at which each door last opened.
    last_openings: HashMap<u16, i64>,
    seq: i64,
    received_seq: i64,
}

#[derive(Deserialize)]
struct Command {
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
}

#[derive(Serialize)]
struct Ack<'a> {
    id: &'a str,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Happening {
    Heartbeat,
    DoorOpened { channel: u16, command_id: String },
    DoorClosed { channel: u16 },
}

#[derive(Serialize)]
struct Report {
    id: String,
    seq: i64,
    at: Timestamp,
    #[serde(flatten)]
    happening: Happening,
}

impl VirtualDevice {
    /// Connects, and keeps reconnecting while it is plugged in.
    pub fn plug_in(broker: SocketAddr, id: String, secret: String, clock: DeviceClock) -> Arc<Self> {
        let mut options = MqttOptions::new(&id, broker.ip().to_string(), broker.port());
        options.set_credentials(&id, secret);
        // Starting from the real time makes `seq` rise across restarts.
        let state = Mutex::new(State { seq: Timestamp::now().as_microsecond(), ..State::default() });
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

    pub fn channel(&self, number: u16) -> Channel {
        self.state.lock().channels.get(&number).cloned().unwrap_or_default()
    }

    /// Sends a heartbeat and waits until the server has it, and so everything sent before it. Unplugged, it does nothing.
    pub async fn check_in(&self) {
        if self.is_plugged_in() {
            self.until(|state| state.client.is_some()).await;
            let seq = self.report(Happening::Heartbeat);
            self.until(|state| state.received_seq >= seq).await;
        }
    }

    async fn until(&self, condition: impl Fn(&State) -> bool) {
        let wait = async {
            loop {
                let progress = self.progress.notified();
                if condition(&self.state.lock()) {
                    return;
                }
                progress.await;
            }
        };
        tokio::time::timeout(PATIENCE, wait).await.unwrap_or_default();
    }

    async fn live(self: Arc<Self>, options: MqttOptions) {
        let mut plug = self.plug.subscribe();
        while plug.wait_for(|&is_in| is_in).await.is_ok() {
            tokio::select! {
                () = self.stay_connected(options.clone()) => {}
                // Without power, the relays fall open and the connection drops without a goodbye.
                _ = plug.wait_for(|&is_in| !is_in) => self.state.lock().channels.clear(),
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
                    Event::Incoming(Packet::SubAck(_)) => self.state.lock().client = Some(client.clone()),
                    Event::Incoming(Packet::Publish(message)) => self.receive(&message.topic, &message.payload),
                    _ => continue,
                }
                self.progress.notify_waiters();
            }
        };
        let beat = async {
            loop {
                tokio::time::sleep(HEARTBEAT).await;
                self.report(Happening::Heartbeat);
            }
        };
        tokio::select! { () = listen => {}, () = beat => {} }
    }

    fn receive(self: &Arc<Self>, topic: &str, payload: &[u8]) {
        if topic == self.topic("event_ack") {
            let receipt = serde_json::from_slice::<crate::Created>(payload).ok();
            let (seq, mut state) = (receipt.and_then(|receipt| receipt.id.parse().ok()), self.state.lock());
            state.received_seq = state.received_seq.max(seq.unwrap_or_default());
        } else if let Ok(command) = serde_json::from_slice::<Command>(payload) {
            let (id, is_in_time) = (command.id.clone(), (self.clock)() <= command.expires_at);
            self.publish("ack", &Ack { id: &id, ok: is_in_time, error: (!is_in_time).then_some("expired") });
            if is_in_time && self.remember(id) {
                self.execute(command);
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

    fn execute(self: &Arc<Self>, Command { id, channel, action, .. }: Command) {
        match action {
            Action::PowerOn => self.switch(channel, true),
            Action::PowerOff => self.switch(channel, false),
            Action::Speak { text } => self.state.lock().channels.entry(channel).or_default().last_said = Some(text),
            Action::Open => {
                self.switch(channel, true);
                let seq = self.report(Happening::DoorOpened { channel, command_id: id });
                self.state.lock().last_openings.insert(channel, seq);
                let device = self.clone();
                tokio::spawn(async move {
                    tokio::time::sleep(DOOR_PULSE).await;
                    // Opening again restarts the pulse.
                    if device.state.lock().last_openings.get(&channel) == Some(&seq) {
                        device.switch(channel, false);
                        device.report(Happening::DoorClosed { channel });
                    }
                });
            }
        }
    }

    fn switch(&self, channel: u16, is_on: bool) {
        self.state.lock().channels.entry(channel).or_default().is_on = is_on;
    }

    fn report(&self, happening: Happening) -> i64 {
        let seq = {
            let mut state = self.state.lock();
            state.seq += 1;
            state.seq
        };
        self.publish("event", &Report { id: seq.to_string(), seq, at: (self.clock)(), happening });
        seq
    }

    /// What cannot be sent is lost, as it would be on a cheap device.
    fn publish(&self, leaf: &str, payload: &impl Serialize) {
        if let (Some(client), Ok(payload)) = (&self.state.lock().client, serde_json::to_vec(payload)) {
            client.try_publish(self.topic(leaf), QoS::AtLeastOnce, false, payload).unwrap_or_default();
        }
    }

    fn topic(&self, leaf: &str) -> String {
        format!("wuren/{}/{leaf}", self.id)
    }
}
