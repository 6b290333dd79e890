//! The gate of a flash sale: it turns losers away without the database, and holds the queue.
//!
//! It knows the stock's movements up to some revision, and the admissions that are on their way to becoming movements.
//! It may be lost or fall behind at any time, because the database checks every admission again.

mod admission;
mod memory;
mod redis;

use std::sync::atomic::{AtomicBool, Ordering};

pub use admission::{Admission, AdmissionId, Ticket};
use base::{Label, MemberId};
use memory::MemoryGate;
use platform::App;
use redis::RedisGate;

use crate::stocks::{MovementKind, StockId};

/// What a gate is asked under.
#[derive(Clone, Copy)]
pub struct Terms {
    /// A gate that knows less has been lost, or is being rebuilt.
    pub least_revision: i64,
    pub per_member: u32,
    pub most_queued: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Admitted,
    LimitReached,
    SoldOut,
    /// It depends on admissions that may yet fail.
    Unsure,
    /// A copy of this request is in the queue.
    Queued(Ticket),
    /// A copy of this request has its order.
    Ordered,
    QueueFull,
    Behind,
}

/// Where a ticket's admission is, as far as the gate knows.
#[derive(Debug, PartialEq)]
pub enum Place {
    /// Counts from 1.
    InLine(u64),
    Failed(Label),
    Unknown,
}

db::record! {
    /// A movement, as much of it as a gate needs.
    pub struct Step from "stock_movements" {
        pub revision: i64,
        remaining: i64,
        kind: MovementKind,
        quantity: i64,
        member_id: Option<MemberId>,
        admission: Option<AdmissionId>,
    }
}

impl Step {
    /// How much of the member's allowance it uses up.
    fn taken(&self) -> i64 {
        match self.kind {
            MovementKind::Hold => self.quantity,
            MovementKind::Release | MovementKind::Refund => -self.quantity,
            _ => 0,
        }
    }
}

/// How far a gate has followed its stock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub revision: i64,
    pub remaining: i64,
}

/// In Redis if the server has one, and in memory while that fails. Either starts out [`Verdict::Behind`].
pub struct Gate {
    redis: Option<RedisGate>,
    has_left_redis: AtomicBool,
    memory: MemoryGate,
}

/// Declares the methods that both forms have.
macro_rules! in_either_form {
    ($($(#[$meta:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)+) => {$(
        $(#[$meta])*
        pub async fn $name(&self, $($argument: $type),*) $(-> $result)? {
            if let Some(redis) = self.redis.as_ref().filter(|_| !self.has_left_redis.load(Ordering::Relaxed)) {
                // Boxed, so that a request to a gate in memory does not carry the client's large future.
                match Box::pin(redis.redis.attempt(redis.$name($($argument),*))).await {
                    Some(outcome) => return outcome,
                    None => self.has_left_redis.store(true, Ordering::Relaxed),
                }
            }
            self.memory.$name($($argument),*)
        }
    )+};
}

impl Gate {
    pub fn new(app: &App, stock: StockId) -> Self {
        let redis = app.redis().map(|(client, prefix)| RedisGate::new(client.clone(), &format!("{prefix}:{stock}")));
        Self { redis, has_left_redis: AtomicBool::new(false), memory: MemoryGate::default() }
    }

    /// Goes back to a Redis that answers again, at a moment when nobody waits in memory.
    pub fn return_to_redis(&self) {
        if self.redis.as_ref().is_some_and(|gate| gate.redis.is_up()) && self.memory.depth() == 0 {
            self.has_left_redis.store(false, Ordering::Relaxed);
        }
    }

    in_either_form! {
        /// Sets the admission's quantity aside and, if it has a ticket, queues it, in one step.
        fn admit(admission: &Admission, terms: Terms) -> Verdict;

        fn progress() -> Progress;

        /// Passes over the steps that it has seen, and stops at a gap. A step ends the admission that it came from.
        fn apply(steps: &[Step]);

        /// Forgets everything.
        fn reset();

        /// Gives back what these admissions set aside. A ticket keeps the code of its failure.
        fn withdraw(failures: &[(AdmissionId, Label)]);

        /// The admissions that have waited longest, queued or not.
        fn oldest(count: usize) -> Vec<Admission>;

        /// The first in the queue that no writer is working on. They keep their place until they are ended.
        fn take(count: usize) -> Vec<Admission>;

        fn place(id: AdmissionId) -> Place;

        /// How many admissions are waiting.
        fn depth() -> u64;
    }
}
