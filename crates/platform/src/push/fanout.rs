//! Nudging open sockets. Nothing promised travels here: a socket that is nudged reads the inbox.

use std::collections::HashMap;
use std::sync::Arc;

use base::ShopId;
use parking_lot::Mutex;
use serde_json::value::RawValue;
use tokio::sync::broadcast::{self, Receiver, Sender};

use super::Recipient;

const BACKLOG: usize = 16;

#[derive(Clone, Debug)]
pub enum Signal {
    InboxGrew,
    /// The type and data of a notice that is not kept.
    Live(&'static str, Arc<RawValue>),
    BoardChanged(ShopId),
    ClockMoved,
    TokenRevoked,
}

#[derive(Clone, Copy)]
pub enum Audience {
    Only(Recipient),
    Everyone,
}

pub trait Fanout: Send + Sync {
    fn publish(&self, audience: Audience, signal: Signal);
    fn subscribe(&self, recipient: Recipient) -> Receiver<Signal>;
    fn unsubscribe(&self, recipient: Recipient, subscription: Receiver<Signal>);
}

#[derive(Default)]
pub struct MemoryFanout(Mutex<HashMap<Recipient, Sender<Signal>>>);

impl Fanout for MemoryFanout {
    fn publish(&self, audience: Audience, signal: Signal) {
        let channels = self.0.lock();
        let send = |channel: &Sender<Signal>| drop(channel.send(signal.clone()));
        match audience {
            Audience::Only(recipient) => channels.get(&recipient).into_iter().for_each(send),
            Audience::Everyone => channels.values().for_each(send),
        }
    }

    fn subscribe(&self, recipient: Recipient) -> Receiver<Signal> {
        self.0.lock().entry(recipient).or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe()
    }

    fn unsubscribe(&self, recipient: Recipient, subscription: Receiver<Signal>) {
        let mut channels = self.0.lock();
        drop(subscription);
        if channels.get(&recipient).is_some_and(|channel| channel.receiver_count() == 0) {
            channels.remove(&recipient);
        }
    }
}
