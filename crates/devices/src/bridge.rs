//! `wuren bridge`: runs in the shop, reaches a board by serial port or LAN, and connects outward as a `wuren` device.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use base::{DeviceId, Moment};
use connectors::{Failure, Outcome};
use rumqttc::{AsyncClient, Event, LastWill, Packet, Publish, QoS, SubscribeFilter};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::MissedTickBehavior;

use crate::calls::FOLLOWED_AFTER_UNLOCK;
use crate::commands::Action;
use crate::drivers::boards::{Board, ChannelState, Place, Port};
use crate::drivers::{DriverKind, Instruction, Wuren};
use crate::mqtt::BrokerUrl;
use crate::reports::Ack;
use crate::wiring::Setup;

const ROUND_SECONDS: u64 = 30;
const RESEND_SECONDS: u64 = 5;
const BETWEEN_TRIES: Duration = Duration::from_secs(1);
const MOST_UNACKNOWLEDGED: usize = 10_000;
const MOST_WAITING: usize = 1024;

pub struct Options {
    pub broker: BrokerUrl,
    pub device: DeviceId,
    pub secret: String,
    pub driver: DriverKind,
    /// A serial port's path and speed, in place of `setup.address`.
    pub serial: Option<(String, u32)>,
    pub channels: u16,
    pub setup: Setup,
}

enum News {
    Connected(AsyncClient),
    Message(Publish),
}

#[derive(Deserialize)]
struct Named {
    id: String,
}

#[derive(Clone, Copy, Default)]
struct Channel {
    /// As the server last had it switched.
    wanted_on: Option<bool>,
    is_open: Option<bool>,
    followed_until: Option<Moment>,
}

struct Bridge<'a> {
    options: &'a Options,
    board: &'static dyn Board,
    port: Port,
    client: Option<AsyncClient>,
    /// Each with its deadline, after which no copy would be executed anyway.
    executed: HashMap<String, (Moment, Ack)>,
    unacknowledged: BTreeMap<i64, Value>,
    channels: HashMap<u16, Channel>,
    /// The channels that have yet to be read in this round, the next one last.
    unread: Vec<u16>,
    owes_heartbeat: bool,
    last_seq: i64,
}

/// Runs until it is dropped.
pub async fn run(options: &Options) -> Result<()> {
    let board = options.driver.board().context("--driver is modbus or lock_board")?;
    let most = board.abilities().most_channels;
    ensure!((1..=most).contains(&options.channels), "--channels is from 1 to {most}");
    options.setup.validate().map_err(|error| anyhow!("{error}"))?;
    let (news, inbox) = mpsc::channel(MOST_WAITING);
    let bridge = Bridge {
        options,
        board,
        port: Port::default(),
        client: None,
        executed: HashMap::new(),
        unacknowledged: BTreeMap::new(),
        channels: HashMap::new(),
        unread: Vec::new(),
        owes_heartbeat: false,
        last_seq: 0,
    };
    tokio::join!(keep_connected(options, news), bridge.work(inbox));
    Ok(())
}

async fn keep_connected(Options { broker, device, secret, .. }: &Options, news: mpsc::Sender<News>) {
    let mut complaint = String::new();
    loop {
        let will = LastWill::new(Wuren::topic(*device, "status"), "offline", QoS::AtLeastOnce, true);
        let (client, mut events) =
            broker.client(&device.to_string(), Some((device.to_string(), secret.clone())), Some(will));
        let error = loop {
            match events.poll().await {
                Ok(Event::Incoming(Packet::ConnAck(_))) => {
                    tracing::info!("connected to the server");
                    complaint.clear();
                    drop(news.send(News::Connected(client.clone())).await);
                }
                Ok(Event::Incoming(Packet::Publish(message))) => drop(news.try_send(News::Message(message))),
                Ok(_) => {}
                Err(error) => break error.to_string(),
            }
        };
        if std::mem::replace(&mut complaint, error) != complaint {
            tracing::warn!("no connection to the server, and trying again: {complaint}");
        }
        tokio::time::sleep(BETWEEN_TRIES).await;
    }
}

impl Bridge<'_> {
    async fn work(mut self, mut inbox: mpsc::Receiver<News>) {
        let (mut ticks, mut second) = (tokio::time::interval(Duration::from_secs(1)), 0);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                Some(news) = inbox.recv() => self.hear(news).await,
                () = std::future::ready(()), if !self.unread.is_empty() => self.read_next().await,
                _ = ticks.tick() => {
                    self.listen();
                    self.plan_round(second);
                    second += 1;
                }
            }
        }
    }

    fn publish(&self, leaf: &str, payload: impl ToString) {
        let topic = Wuren::topic(self.options.device, leaf);
        // What is lost here is sent again, by the server or by the bridge.
        self.client
            .as_ref()
            .inspect(|client| drop(client.try_publish(topic, QoS::AtLeastOnce, leaf == "status", payload.to_string())));
    }

    fn check_in(&self) {
        let filter = |leaf| SubscribeFilter::new(Wuren::topic(self.options.device, leaf), QoS::AtLeastOnce);
        self.client.as_ref().inspect(|client| drop(client.try_subscribe_many(["command", "event_ack"].map(filter))));
        self.publish("status", "online");
    }

    async fn hear(&mut self, news: News) {
        match news {
            News::Connected(client) => {
                self.client = Some(client);
                self.check_in();
                self.plan_round(0);
            }
            News::Message(Publish { topic, payload, .. }) => match serde_json::from_slice(&payload) {
                Ok(Named { id }) if topic.ends_with("/event_ack") => {
                    self.unacknowledged.retain(|_, event| event["id"] != id)
                }
                Ok(Named { id }) => self.obey(id, &payload).await,
                Err(_) => {}
            },
        }
    }

    async fn obey(&mut self, id: String, payload: &[u8]) {
        self.executed.retain(|_, (deadline, _)| Moment::real() < *deadline);
        if let Some((_, ack)) = self.executed.get(&id) {
            return self.publish("ack", json!(ack));
        }
        let Ok(Instruction { action, channel, expires_at, .. }) = serde_json::from_slice(payload) else {
            return self.publish("ack", json!(Ack::refused(id, "unknown action")));
        };
        match self.ask(channel, action, expires_at).await {
            Ok(state) => {
                let ack = Ack { open: state.open, on: state.on, ..Ack::done(&id) };
                self.publish("ack", json!(ack));
                if action == Action::Open {
                    self.channels.entry(channel).or_default().followed_until =
                        Some(Moment::real() + FOLLOWED_AFTER_UNLOCK);
                }
                if action.switches() {
                    self.channels.entry(channel).or_default().wanted_on = state.on;
                }
                self.saw(channel, state);
                self.executed.insert(id, (expires_at, ack));
            }
            // The board may have acted, so this is no refusal.
            Err(Failure::Unknown(error)) => tracing::warn!("no answer to a command: {error:#}"),
            Err(failure) => self.publish("ack", json!(Ack::refused(id, failure))),
        }
    }

    async fn ask(&mut self, channel: u16, action: Action, deadline: Moment) -> Outcome<ChannelState> {
        let Options { serial, setup, channels, .. } = self.options;
        let place = match serial {
            Some((path, baud)) => Place::Serial { path, baud: *baud },
            None => Place::Network(setup.address.as_deref().unwrap_or_default()),
        };
        self.port.open(self.board, &place).await?;
        if channel > *channels {
            Err(Failure::refused("channel", "the board has no such channel"))
        } else if Moment::real() >= deadline {
            Err(Failure::refused("late", "its deadline has passed by the bridge's clock"))
        } else {
            self.port.ask(self.board, setup, channel, action).await
        }
    }

    fn listen(&mut self) {
        for (channel, is_open) in self.port.listen(self.board, &self.options.setup) {
            if (1..=self.options.channels).contains(&channel) {
                self.saw(channel, ChannelState { open: Some(is_open), on: None });
            }
        }
    }

    fn plan_round(&mut self, second: u64) {
        let (is_full, now) = (second.is_multiple_of(ROUND_SECONDS), Some(Moment::real()));
        let is_followed = |channel: &u16| {
            self.channels.get(channel).is_some_and(|door| door.is_open == Some(true) || door.followed_until > now)
        };
        self.unread = (1..=self.options.channels).rev().filter(|channel| is_full || is_followed(channel)).collect();
        self.owes_heartbeat |= is_full;
        if second.is_multiple_of(RESEND_SECONDS) {
            self.unacknowledged.values().for_each(|event| self.publish("event", event));
        }
    }

    async fn read_next(&mut self) {
        let Some(channel) = self.unread.pop() else { return };
        match self.ask(channel, Action::Query, Moment::LATEST).await {
            Ok(state) => {
                self.saw(channel, state);
                // The board has lost its relays, as after a power cut, and subscribing anew has them driven again.
                let known = self.channels.entry(channel).or_default();
                if known.wanted_on.take_if(|wanted| state.on == Some(!*wanted)).is_some() {
                    self.check_in();
                }
                if std::mem::take(&mut self.owes_heartbeat) {
                    let heartbeat = self.event(json!({ "type": "heartbeat" }));
                    self.publish("event", heartbeat);
                }
            }
            Err(failure) => {
                if std::mem::take(&mut self.owes_heartbeat) {
                    tracing::warn!("cannot read the board: {failure}");
                }
                self.unread.clear();
            }
        }
    }

    fn saw(&mut self, channel: u16, state: ChannelState) {
        let Some(is_open) = state.open else { return };
        // A door that is found shut has not just been closed.
        if self.channels.entry(channel).or_default().is_open.replace(is_open).unwrap_or(false) != is_open {
            let event =
                self.event(json!({ "type": if is_open { "door_opened" } else { "door_closed" }, "channel": channel }));
            self.publish("event", &event);
            self.unacknowledged.insert(self.last_seq, event);
            if self.unacknowledged.len() > MOST_UNACKNOWLEDGED {
                self.unacknowledged.pop_first();
            }
        }
    }

    /// The time is its number, which so rises across restarts.
    fn event(&mut self, mut event: Value) -> Value {
        let now = Moment::real();
        self.last_seq = now.millis().max(self.last_seq + 1);
        (event["id"], event["seq"], event["at"]) = (self.last_seq.to_string().into(), self.last_seq.into(), json!(now));
        event
    }
}
