//! This server as a node: alone on its database, or one of several that share it.
//!
//! Nodes agree through PostgreSQL only, so they still do while Redis or the broker is down.

mod api;
mod bulletins;
mod changes;
mod heartbeat;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub(crate) use api::routes;
pub use bulletins::{Bulletin, Heard, Missed};
pub use changes::{Change, Topic};
pub(crate) use changes::{latest_change, record_changes};
pub use heartbeat::take_seat;
pub(crate) use heartbeat::{any_node_runs, join};
use parking_lot::{Mutex, RwLock};
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::App;

base::id!(NodeId, "nod");

pub(crate) struct Cluster {
    /// `None` on SQLite, where the one server is always in touch and always leads.
    membership: Option<RwLock<Membership>>,
    leader_is_ready: AtomicBool,
    beat_now: Notify,
    leaving: CancellationToken,
    heart: Mutex<Option<JoinHandle<()>>>,
    outbox: bulletins::Outbox,
    progress: changes::Progress,
}

/// A stretch of time in which this node is in touch with the database.
#[derive(Clone, Default)]
pub(crate) struct Term {
    pub node: Option<NodeId>,
    ended: CancellationToken,
}

struct Membership {
    term: Term,
    /// The others take this node for dead only after this.
    assured_until: Instant,
    leads: bool,
}

impl Cluster {
    pub fn new(has_lifeline: bool, latest_change: i64) -> Self {
        let unassured = || Membership { term: Term::default(), assured_until: Instant::now(), leads: false }.into();
        Self {
            membership: has_lifeline.then(unassured),
            leader_is_ready: false.into(),
            beat_now: Notify::new(),
            leaving: CancellationToken::new(),
            heart: Mutex::default(),
            outbox: <_>::default(),
            progress: changes::Progress::new(latest_change),
        }
    }

    pub fn term(&self) -> Term {
        self.membership.as_ref().map_or_else(Term::default, |membership| membership.read().term.clone())
    }

    /// It goes by the clock, so it holds for a process that has just thawed and has heard nothing yet.
    fn is_assured(&self) -> bool {
        self.membership.as_ref().is_none_or(|membership| Instant::now() < membership.read().assured_until)
    }

    /// Drops `work` as soon as another node could have taken it over.
    pub async fn within<T>(&self, term: &Term, work: impl Future<Output = T>) -> Option<T> {
        let mut work = std::pin::pin!(work);
        let fenced = std::future::poll_fn(|context| match self.is_assured() {
            true => work.as_mut().poll(context).map(Some),
            false => None.into(),
        });
        term.ended.run_until_cancelled(fenced).await.flatten()
    }

    /// Tells the others at once that this node is no longer ready.
    pub fn hand_over(&self) {
        self.beat_now.notify_one();
    }

    pub async fn leave(&self) {
        self.leaving.cancel();
        let heart = self.heart.lock().take();
        if let Some(heart) = heart {
            heart.await.ok();
        }
    }
}

impl App {
    /// One node at a time is the leader, and does what cannot be shared: it speaks to the devices.
    pub fn leads(&self) -> bool {
        let cluster = &self.cluster;
        !self.config.is_shared || cluster.is_assured() && cluster.membership.iter().all(|own| own.read().leads)
    }

    pub fn leader_is_ready(&self) -> bool {
        self.cluster.leader_is_ready.load(Ordering::Relaxed)
    }

    /// Whether this node has all that it needs besides the database.
    pub fn is_ready(&self) -> bool {
        !self.stopping.is_cancelled() && self.modules().iter().all(|module| module.is_ready())
    }
}
