//! Errands take turns in virtual time. One runs until it sleeps, and the clock jumps to the next.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use base::Moment;

/// What a person, a device or a message does over time.
type Errand = Pin<Box<dyn Future<Output = ()>>>;

#[derive(Default)]
pub struct Agenda {
    /// Those due at the same moment go in the order in which they were added.
    asleep: RefCell<BTreeMap<(Moment, u64), Errand>>,
    added: Cell<u64>,
    /// Set by the running errand as it falls asleep, which tells that from waiting for the database.
    wakes_at: Cell<Option<Moment>>,
}

impl Agenda {
    pub fn add(&self, at: Moment, errand: Errand) {
        self.asleep.borrow_mut().insert((at, self.added.replace(self.added.get() + 1)), errand);
    }

    pub fn next_at(&self) -> Option<Moment> {
        self.asleep.borrow().first_key_value().map(|(&(at, _), _)| at)
    }

    pub async fn sleep_until(&self, at: Moment) {
        let mut at = Some(at);
        poll_fn(|_| {
            self.wakes_at.set(at);
            if at.take().is_some() { Poll::Pending } else { Poll::Ready(()) }
        })
        .await
    }

    /// Runs the next errand until it sleeps or ends.
    pub async fn run_next(&self) {
        let Some((_, mut errand)) = self.asleep.borrow_mut().pop_first() else { return };
        let turn = poll_fn(|context| match errand.as_mut().poll(context) {
            Poll::Ready(()) => Poll::Ready(None),
            Poll::Pending => self.wakes_at.take().map_or(Poll::Pending, |at| Poll::Ready(Some(at))),
        });
        if let Some(at) = turn.await {
            self.add(at, errand);
        }
    }

    /// Errands hold the world that holds them, so neither is freed without this.
    pub fn clear(&self) {
        drop(self.asleep.take());
    }
}
