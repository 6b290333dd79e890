//! What a node tells the others right now. A bulletin can be lost, so nothing that is promised rests on one.

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use crate::App;

const MOST_WAITING_BYTES: usize = 16 << 20;

/// During an upgrade, nodes of two versions read each other's: add fields with defaults, or a new topic.
pub trait Bulletin: Serialize + DeserializeOwned {
    const TOPIC: &'static str;
}

/// Bulletins to or from some node may have been lost.
#[derive(Serialize, Deserialize)]
pub struct Missed;

impl Bulletin for Missed {
    const TOPIC: &'static str = "missed";
}

#[derive(Clone, Copy)]
pub struct Heard<'a> {
    topic: &'a str,
    json: &'a str,
}

impl<'a> Heard<'a> {
    pub(super) fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        text.lines().filter_map(|line| line.split_once(' ')).map(|(topic, json)| Self { topic, json })
    }

    pub fn is<B: Bulletin>(self) -> bool {
        self.topic == B::TOPIC
    }

    /// `None` if it is another kind.
    pub fn read<B: Bulletin>(self) -> Option<B> {
        let read = self.is::<B>().then(|| serde_json::from_str(self.json))?;
        read.inspect_err(|_| tracing::warn!(topic = self.topic, "cannot read another node's bulletin")).ok()
    }
}

fn line<B: Bulletin>(bulletin: &B) -> String {
    format!("{} {}\n", B::TOPIC, serde_json::to_string(bulletin).expect("a bulletin is plain data"))
}

/// All that gathers while one broadcast is on its way goes in the next.
#[derive(Default)]
pub(super) struct Outbox {
    lines: Mutex<String>,
    filled: Notify,
}

impl Outbox {
    pub async fn take(&self) -> String {
        loop {
            let lines = std::mem::take(&mut *self.lines.lock());
            if !lines.is_empty() {
                return lines;
            }
            self.filled.notified().await;
        }
    }
}

impl App {
    /// Tells the other nodes, if there can be any.
    pub fn announce<B: Bulletin>(&self, bulletin: &B) {
        if !self.config.is_shared {
            return;
        }
        let (Outbox { lines, filled }, new) = (&self.cluster.outbox, line(bulletin));
        let mut lines = lines.lock();
        if lines.len() > MOST_WAITING_BYTES {
            *lines = line(&Missed);
        }
        lines.push_str(&new);
        filled.notify_one();
    }

    pub(super) fn hear(&self, heard: Heard<'_>) {
        if heard.is::<super::changes::Changed>() {
            self.catch_up_soon();
        }
        self.modules().iter().for_each(|module| module.hear(self, heard));
    }

    pub(super) fn recover_missed(&self) {
        if self.config.is_shared {
            self.hear(Heard { topic: Missed::TOPIC, json: "null" });
        }
    }
}
