//! Nudging open sockets. Nothing promised travels here: a socket that is nudged reads the inbox.

use std::collections::HashMap;
use std::sync::Arc;

use base::{Label, ShopId};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::sync::broadcast::{self, Receiver, Sender};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::Recipient;
use crate::App;
use crate::cluster::{Bulletin, Heard, Missed};

const MOST_READING: usize = 16;

const BACKLOG: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Signal {
    InboxGrew,
    /// The type and data of a notice that is not kept.
    Live(Label, Arc<RawValue>),
    BoardChanged(ShopId),
    ClockMoved,
    TokenRevoked,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Audience {
    Only(Recipient),
    Everyone,
}

#[derive(Serialize, Deserialize)]
struct Nudge(Audience, Signal);

impl Bulletin for Nudge {
    const TOPIC: &'static str = "nudge";
}

impl App {
    /// Reaches the sockets on every node.
    pub(crate) fn signal(&self, audience: Audience, signal: Signal) {
        let nudge = Nudge(audience, signal);
        self.announce(&nudge);
        self.fanout.publish(audience, nudge.1);
    }
}

pub fn hear(app: &App, heard: Heard<'_>) {
    if let Some(Nudge(audience, signal)) = heard.read() {
        app.fanout.publish(audience, signal);
    } else if heard.is::<Missed>() {
        app.fanout.publish(Audience::Everyone, Signal::InboxGrew);
    }
}

/// This node's sockets.
pub struct Fanout {
    channels: Mutex<HashMap<Recipient, Sender<Signal>>>,
    turns: Semaphore,
}

impl Default for Fanout {
    fn default() -> Self {
        Self { channels: Mutex::default(), turns: Semaphore::new(MOST_READING) }
    }
}

impl Fanout {
    /// All sockets can wake at once, and must not crowd requests out of the database's queue.
    pub async fn turn_to_read(&self) -> SemaphorePermit<'_> {
        self.turns.acquire().await.expect("it is never closed")
    }

    pub fn publish(&self, audience: Audience, signal: Signal) {
        let channels = self.channels.lock();
        let send = |channel: &Sender<Signal>| drop(channel.send(signal.clone()));
        match audience {
            Audience::Only(recipient) => channels.get(&recipient).into_iter().for_each(send),
            Audience::Everyone => channels.values().for_each(send),
        }
    }

    pub fn subscribe(&self, recipient: Recipient) -> Receiver<Signal> {
        self.channels.lock().entry(recipient).or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe()
    }

    pub fn unsubscribe(&self, recipient: Recipient, subscription: Receiver<Signal>) {
        let mut channels = self.channels.lock();
        drop(subscription);
        if channels.get(&recipient).is_some_and(|channel| channel.receiver_count() == 0) {
            channels.remove(&recipient);
        }
    }
}
