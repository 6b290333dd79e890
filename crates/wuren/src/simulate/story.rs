//! The account of a run: what happened, how often, and where the server and the world disagree.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use base::{Clock, Moment};
use parking_lot::Mutex;
use ring::digest::{Context, SHA256};

const DIGEST_BYTES: usize = 8;

#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    fn add(&mut self, what: &'static str, count: u64) {
        *self.0.entry(what).or_default() += count;
    }

    pub fn absorb(&mut self, other: Self) {
        other.0.into_iter().for_each(|(what, count)| self.add(what, count));
    }
}

impl Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Vec::from_iter(self.0.iter().map(|(what, count)| format!("{what} {count}"))).join(", "))
    }
}

#[derive(Default)]
pub struct Outcome {
    pub happenings: Tally,
    pub faults: Tally,
    pub mismatches: Vec<String>,
    pub digest: String,
}

pub struct Story {
    /// It runs on while the server is down.
    pub clock: Clock,
    is_printed: bool,
    digest: Mutex<Context>,
    outcome: Mutex<Outcome>,
}

impl Story {
    pub fn new(beginning: Moment, is_printed: bool) -> Self {
        let (digest, outcome) = (Mutex::new(Context::new(&SHA256)), Mutex::default());
        Self { clock: Clock::still(beginning), is_printed, digest, outcome }
    }

    /// It must name no token, code or reference: the server draws those from the system's randomness.
    pub fn tell(&self, what: impl Display) {
        let line = format!("{} {what}", self.clock.now());
        self.digest(&line);
        if self.is_printed {
            println!("{line}");
        }
    }

    pub fn digest(&self, text: &str) {
        self.digest.lock().update(text.as_bytes());
    }

    pub fn count(&self, happening: &'static str) {
        self.outcome.lock().happenings.add(happening, 1);
    }

    pub fn fault(&self, fault: &'static str, victim: impl Display) {
        self.outcome.lock().faults.add(fault, 1);
        self.tell(format_args!("fault {fault}: {victim}"));
    }

    /// The run goes on, so that its account shows all that came of it.
    pub fn mismatch(&self, what: impl Display) {
        let (what, mut outcome) = (what.to_string(), self.outcome.lock());
        if !outcome.mismatches.iter().any(|earlier| earlier.ends_with(&what)) {
            outcome.mismatches.push(format!("{} {what}", self.clock.now()));
            self.tell(format_args!("MISMATCH {what}"));
        }
    }

    pub fn end(&self) -> Outcome {
        let digest = hex::encode(&self.digest.lock().clone().finish().as_ref()[..DIGEST_BYTES]);
        Outcome { digest, ..std::mem::take(&mut self.outcome.lock()) }
    }
}

/// Records a mismatch, in the words that follow, unless the condition holds.
macro_rules! verify {
    ($story:expr, $holds:expr, $($words:tt)+) => {
        if !$holds {
            $story.mismatch(format_args!($($words)+));
        }
    };
}

pub(super) use verify;
