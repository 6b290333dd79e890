//! A `wuren` device on a real MQTT connection, which does exactly what a test tells it to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rumqttc::{AsyncClient, Event, MqttOptions, Packet, QoS};
use tokio::task::JoinHandle;

use super::{Sandbox, Value, at, eventually, id, json, merge};

pub struct Device {
    pub id: String,
    pub secret: String,
    /// What it takes the time to be.
    pub clock: Box<dyn Fn() -> String>,
    state: Arc<Mutex<State>>,
    connection: Option<(AsyncClient, JoinHandle<()>)>,
}

#[derive(Default)]
struct State {
    is_mute: bool,
    commands: Vec<Value>,
    receipts: Vec<Value>,
    relays: HashMap<u64, bool>,
    seq: u64,
}

pub fn mqtt_options(sandbox: &Sandbox, client_id: &str, user: &str, password: &str) -> MqttOptions {
    options_at(sandbox.server().mqtt.port(), client_id, user, password)
}

fn options_at(port: u16, client_id: &str, user: &str, password: &str) -> MqttOptions {
    let mut options = MqttOptions::new(client_id, "127.0.0.1", port);
    options.set_credentials(user, password);
    options
}

impl Device {
    pub fn new(created: &Value) -> Self {
        let secret = created["secret"].as_str().unwrap().into();
        Self {
            id: id(created).into(),
            secret,
            clock: Box::new(|| at("11-03 09:00")),
            state: Arc::default(),
            connection: None,
        }
    }

    /// Boots: its relays are off, and it has forgotten all commands.
    pub async fn connect(&mut self, sandbox: &Sandbox) {
        let port = sandbox.server().mqtt.port();
        self.unplug();
        let (client, mut events) = AsyncClient::new(options_at(port, &self.id, &self.id, &self.secret), 64);
        let mut network = events.network_options();
        network.set_tcp_nodelay(true);
        events.set_network_options(network);
        for leaf in ["command", "event_ack"] {
            client.subscribe(self.topic(leaf), QoS::AtLeastOnce).await.unwrap();
        }
        let (state, acks, ack_topic) = (self.state.clone(), client.clone(), self.topic("ack"));
        let listening = tokio::spawn(async move {
            while let Ok(event) = events.poll().await {
                let Event::Incoming(Packet::Publish(message)) = event else { continue };
                let (payload, mut state): (Value, _) =
                    (serde_json::from_slice(&message.payload).unwrap(), state.lock().unwrap());
                if message.topic.ends_with("event_ack") {
                    state.receipts.push(payload["id"].clone());
                    continue;
                }
                if !state.is_mute {
                    if let Some(switch) = payload["action"].as_str().unwrap().strip_prefix("power_") {
                        state.relays.insert(payload["channel"].as_u64().unwrap(), switch == "on");
                    }
                    let ack = json!({"id": payload["id"], "ok": true}).to_string();
                    acks.try_publish(&ack_topic, QoS::AtLeastOnce, false, ack).unwrap();
                }
                state.commands.push(payload);
            }
        });
        self.connection = Some((client, listening));
        self.sync().await;
    }

    pub fn unplug(&mut self) {
        self.connection.take().inspect(|(_, listening)| listening.abort());
        let mut state = self.state.lock().unwrap();
        state.relays.clear();
        state.commands.clear();
    }

    pub fn is_connected(&self) -> bool {
        self.connection.as_ref().is_some_and(|(_, listening)| !listening.is_finished())
    }

    /// A mute device receives commands, and neither obeys nor answers.
    pub fn set_mute(&self, is_mute: bool) {
        self.state.lock().unwrap().is_mute = is_mute;
    }

    pub fn topic(&self, leaf: &str) -> String {
        format!("wuren/{}/{leaf}", self.id)
    }

    pub async fn publish(&self, topic: &str, payload: impl ToString) {
        self.connection.as_ref().unwrap().0.publish(topic, QoS::AtLeastOnce, false, payload.to_string()).await.unwrap();
    }

    /// Returns once the server has applied it.
    pub async fn ack(&self, command: &Value, ok: bool) {
        self.publish(&self.topic("ack"), json!({"id": command["id"], "ok": ok, "error": (!ok).then_some("jammed")}))
            .await;
        self.sync().await;
    }

    /// Answers its latest query, and returns once the server has applied that.
    pub async fn answer(&self, sensed: Value) {
        let query = self.received("query").pop().expect("no query has come");
        self.publish(&self.topic("ack"), merge(json!({"id": query["id"], "ok": true}), sensed)).await;
        self.sync().await;
    }

    /// Returns once the server has acknowledged it.
    pub async fn report(&self, kind: &str, fields: Value) {
        let (seq, receipts) = {
            let mut state = self.state.lock().unwrap();
            state.seq += 1;
            (state.seq, state.receipts.len())
        };
        let event = merge(json!({"id": format!("e{seq}"), "seq": seq, "type": kind, "at": (self.clock)()}), fields);
        self.publish(&self.topic("event"), &event).await;
        eventually(json!(true), async || self.state.lock().unwrap().receipts[receipts..].contains(&event["id"]).into())
            .await;
    }

    /// Waits until the server has dealt with everything that this device has sent.
    pub async fn sync(&self) {
        self.report("heartbeat", json!({})).await;
    }

    pub fn received(&self, action: &str) -> Vec<Value> {
        self.state.lock().unwrap().commands.iter().filter(|command| command["action"] == action).cloned().collect()
    }

    /// Waits until it has received exactly `count` commands with this action, and its answers are applied.
    pub async fn receives(&self, count: usize, action: &str) -> Vec<Value> {
        eventually(json!(count), async || self.received(action).len().into()).await;
        self.sync().await;
        self.received(action)
    }

    /// Waits until the relay is as given, and the server both wants that and knows it.
    pub async fn relay_is(&self, sandbox: &Sandbox, channel: u64, is_on: bool) {
        eventually(json!({"relay": is_on, "server": {"wanted_on": is_on, "on": is_on}}), async || {
            let server = self.view(sandbox).await["outputs"][channel as usize - 1].clone();
            json!({"relay": self.state.lock().unwrap().relays.get(&channel), "server": server})
        })
        .await;
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/admin/devices/{}{rest}", self.id)
    }

    pub async fn view(&self, sandbox: &Sandbox) -> Value {
        sandbox.owner.get(&self.path("")).await
    }
}
