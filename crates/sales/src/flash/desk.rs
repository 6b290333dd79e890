//! A sale's desk: what this server keeps in memory while the sale is in demand, and how its gate follows the database.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicI64, AtomicU64};
use std::time::Duration;

use base::Result;
use db::params;
use foldhash::HashMap;
use parking_lot::RwLock;
use platform::http::Answer;
use platform::{Actor, App, Cause};
use tokio::sync::{Mutex, Notify, mpsc, oneshot, watch};

use super::{Listing, writer};
use crate::BUSY;
use crate::gate::{Admission, Gate, Progress, Step, Terms, Verdict};
use crate::rules::Rules;
use crate::stocks::{Counter, StockId};

const STEPS_AT_ONCE: usize = 1000;
/// Another server's batch is not heard of here.
const LOOK_AGAIN: Duration = Duration::from_millis(250);

/// An admission that has no ticket, and the request that waits for its order.
pub type Waiting = (Admission, oneshot::Sender<Result<Answer>>);

#[derive(Default)]
pub struct Desks(RwLock<HashMap<StockId, Arc<Desk>>>);

impl Desks {
    pub fn open(&self, stock: StockId) -> Option<Arc<Desk>> {
        self.0.read().get(&stock).cloned()
    }

    /// Opens the desk if it is closed.
    pub fn of(&self, app: &App, listing: &Arc<Listing>) -> Arc<Desk> {
        let stock = listing.sale.stock_id;
        let start = || {
            let (sender, waiting) = mpsc::unbounded_channel();
            let desk = Arc::new(Desk::new(app, listing.clone(), sender));
            app.tasks.spawn(writer::serve(app.clone(), desk.clone(), waiting));
            desk
        };
        self.open(stock).unwrap_or_else(|| self.0.write().entry(stock).or_insert_with(start).clone())
    }

    /// For the desk's writer. It fails if a request is at the desk.
    pub fn close(&self, desk: &Arc<Desk>) -> bool {
        let mut desks = self.0.write();
        Arc::strong_count(desk) == 2 && desks.remove(&desk.listing.sale.stock_id).is_some()
    }

    /// Has the gate catch up before it judges another request.
    pub fn stock_moved(&self, stock: StockId) {
        if let Some(desk) = self.open(stock) {
            desk.changes.fetch_add(1, SeqCst);
        }
    }
}

pub struct Desk {
    /// Only what cannot be edited is read from it.
    pub listing: Arc<Listing>,
    pub gate: Gate,
    /// The gate is current when it has `seen` all the `changes`.
    changes: AtomicU64,
    seen: AtomicU64,
    revision: AtomicI64,
    catching_up: Mutex<()>,
    unsaved_requests: AtomicI64,
    /// No longer than the gate's line.
    waiting: mpsc::UnboundedSender<Waiting>,
    pub(super) work: Notify,
    /// Held from taking a batch until it has committed.
    pub(super) writing: Mutex<()>,
    pub(super) batches: watch::Sender<u64>,
}

impl Desk {
    fn new(app: &App, listing: Arc<Listing>, waiting: mpsc::UnboundedSender<Waiting>) -> Self {
        Self {
            gate: Gate::new(app, listing.sale.stock_id),
            listing,
            changes: AtomicU64::new(1),
            seen: AtomicU64::new(0),
            revision: AtomicI64::new(0),
            catching_up: Mutex::new(()),
            unsaved_requests: AtomicI64::new(0),
            waiting,
            work: Notify::new(),
            writing: Mutex::new(()),
            batches: watch::Sender::new(0),
        }
    }

    pub async fn admit(&self, app: &App, admission: &Admission) -> Result<Verdict> {
        let changes = self.changes.load(SeqCst);
        if self.seen.load(SeqCst) < changes {
            Box::pin(self.catch_up_with(app, changes)).await?;
        }
        let (least_revision, most_queued) = (self.revision.load(SeqCst), app.settings::<Rules>().most_queued);
        Ok(self
            .gate
            .admit(admission, Terms { least_revision, per_member: self.listing.sale.per_member, most_queued })
            .await)
    }

    /// However many requests find the gate behind, it catches up once.
    pub fn distrust_gate(&self) {
        self.changes.fetch_max(self.seen.load(SeqCst) + 1, SeqCst);
    }

    pub async fn catch_up(&self, app: &App) -> Result<()> {
        self.catch_up_with(app, u64::MAX).await
    }

    /// Rebuilding a lost gate, correcting one that has drifted and following the latest batch are all this.
    async fn catch_up_with(&self, app: &App, wanted: u64) -> Result<()> {
        let _turn = self.catching_up.lock().await;
        let (changes, stock) = (self.changes.load(SeqCst), self.listing.sale.stock_id);
        if self.seen.load(SeqCst) >= wanted {
            return Ok(());
        }
        let revision = loop {
            // The gate is read first, so it is ahead only if the database was restored from a backup.
            let known = self.gate.progress().await;
            let mut connection = app.db.read().await?;
            let Counter { revision, remaining, .. } = Counter::load(&mut connection, stock).await?;
            if known == (Progress { revision, remaining }) {
                break revision;
            }
            let clauses = format!("where stock_id = $1 and revision > $2 order by revision limit {STEPS_AT_ONCE}");
            let steps: Vec<Step> = connection.all(&clauses, params![stock, known.revision]).await?;
            drop(connection);
            if known.revision >= revision {
                self.gate.reset().await;
                continue;
            }
            self.gate.apply(&steps).await;
            if steps.len() < STEPS_AT_ONCE {
                break revision;
            }
        };
        self.revision.store(revision, SeqCst);
        self.seen.store(changes, SeqCst);
        Ok(())
    }

    /// Has the writer make the order of an admission that has no ticket.
    pub async fn write(&self, admission: Admission) -> Result<Answer> {
        let (sender, answer) = oneshot::channel();
        self.waiting.send((admission, sender)).map_err(|_| BUSY)?;
        self.wake_writer();
        answer.await.map_err(|_| BUSY)?
    }

    pub fn wake_writer(&self) {
        self.work.notify_one();
    }

    pub fn batches_written(&self) -> u64 {
        *self.batches.borrow()
    }

    /// Waits a little for more batches than `written` to reach the gate.
    pub async fn await_batch(&self, written: u64) {
        let mut batches = self.batches.subscribe();
        tokio::time::timeout(LOOK_AGAIN, batches.wait_for(|&now| now > written)).await.ok();
    }

    /// Waits for the batch that is being written, if one is.
    pub async fn finish_batch(&self) {
        drop(self.writing.lock().await);
    }

    pub fn count_request(&self) {
        self.unsaved_requests.fetch_add(1, Relaxed);
    }

    pub fn unsaved_requests(&self) -> i64 {
        self.unsaved_requests.load(Relaxed)
    }

    /// Returns how many there were.
    pub async fn save_requests(&self, app: &App) -> Result<i64> {
        let (count, sale) = (self.unsaved_requests(), self.listing.sale.id);
        if count > 0 {
            let sql = "update sales set requests = requests + $2 where id = $1";
            app.write(&Cause::new(Actor::System), async |tx| tx.execute(sql, params![sale, count]).await).await?;
            self.unsaved_requests.fetch_sub(count, Relaxed);
        }
        Ok(count)
    }
}
