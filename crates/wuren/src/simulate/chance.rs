//! The seed's decisions, and the faults among them.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use base::Duration;
use parking_lot::Mutex;
use rand::distr::uniform::SampleUniform;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::story::Story;

/// A seed makes each fault rarer or commoner by one of these, so that seeds differ in kind.
const WEIGHTS: [f64; 4] = [0.3, 1.0, 1.0, 2.5];

macro_rules! faults {
    ($($(#[$meta:meta])* $fault:ident = ($name:literal, $likelihood:literal),)+) => {
        #[derive(Clone, Copy)]
        pub enum Fault { $($(#[$meta])* $fault),+ }

        const FAULTS: &[(&str, f64)] = &[$(($name, $likelihood)),+];
    };
}

faults! {
    NoticeLost = ("notice_lost", 0.15),
    NoticeLate = ("notice_late", 0.15),
    NoticeRepeated = ("notice_repeated", 0.15),
    /// The call never arrives.
    ProviderTimeout = ("provider_timeout", 0.06),
    /// The provider acts, and the call times out all the same.
    ProviderUnanswered = ("provider_unanswered", 0.06),
    ProviderDeclined = ("provider_declined", 0.1),
    ProviderOutage = ("provider_outage", 0.003),
    CommandLost = ("command_lost", 0.1),
    CommandLate = ("command_late", 0.05),
    CommandRepeated = ("command_repeated", 0.05),
    MessageLost = ("message_lost", 0.08),
    MessageLate = ("message_late", 0.06),
    MessageRepeated = ("message_repeated", 0.06),
    LockJammed = ("lock_jammed", 0.06),
    DeviceOutage = ("device_outage", 0.015),
    CommitLost = ("commit_lost", 0.01),
    CommitUnanswered = ("commit_unanswered", 0.01),
    Crash = ("crash", 0.001),
    /// The server's answer does not reach the client, which asks again.
    AnswerLost = ("answer_lost", 0.03),
}

pub struct Chance {
    random: Mutex<StdRng>,
    likelihoods: Vec<f64>,
    has_faults: AtomicBool,
    story: Arc<Story>,
}

impl Chance {
    pub fn new(seed: u64, story: Arc<Story>) -> Self {
        let mut random = StdRng::seed_from_u64(seed);
        let likelihoods =
            FAULTS.iter().map(|(_, usual)| usual * WEIGHTS[random.random_range(0..WEIGHTS.len())]).collect();
        Self { random: Mutex::new(random), likelihoods, has_faults: AtomicBool::new(false), story }
    }

    pub fn allow_faults(&self, has_faults: bool) {
        self.has_faults.store(has_faults, Relaxed);
    }

    pub fn strikes(&self, fault: Fault, victim: impl Display) -> bool {
        let strikes = self.has_faults.load(Relaxed) && self.random.lock().random_bool(self.likelihoods[fault as usize]);
        if strikes {
            self.story.fault(FAULTS[fault as usize].0, victim);
        }
        strikes
    }

    pub fn percent(&self, percent: u32) -> bool {
        self.among(0..100) < percent
    }

    pub fn among<T: SampleUniform + PartialOrd>(&self, range: Range<T>) -> T {
        self.random.lock().random_range(range)
    }

    pub fn pick<'a, T>(&self, choices: &'a [T]) -> &'a T {
        &choices[self.among(0..choices.len())]
    }

    pub fn seconds(&self, range: Range<i64>) -> Duration {
        Duration::from_millis(self.among(range.start * 1000..range.end * 1000))
    }

    pub fn minutes(&self, range: Range<i64>) -> Duration {
        self.seconds(range.start * 60..range.end * 60)
    }

    /// Up to `longest`, and about as often seconds as minutes.
    pub fn delay(&self, longest: Duration) -> Duration {
        let scale = self.among(0..10);
        Duration::from_millis(self.among(1..(longest.as_millis() as i64 >> scale).max(2)))
    }
}
