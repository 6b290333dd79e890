//! The four ways from a request to its order. All end in [`vet`] and [`Listing::place`], where the database has the last word.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use base::{Error, MemberId, OrderId, Result};
use commerce::Details;
use commerce::orders::{self, OrderView};
use foldhash::HashMap;
use platform::http::{Answer, Member, NotARepeat};
use platform::{Tx, members};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout};

use super::api::TicketView;
use super::desk::Desk;
use super::{Listing, SaleState, Strategy};
use crate::gate::{Admission, AdmissionId, Verdict};
use crate::purchases::{NewPurchase, Wanted};
use crate::stocks::Counter;
use crate::{BUSY, KIND, Sales, SalesRefusal};

const OPTIMISTIC_TRIES: usize = 3;
/// Fewer than the database has connections for writing.
const TURNS: usize = 8;
const TURN_PATIENCE: Duration = Duration::from_secs(30);
/// How long a request waits to hear whether those ahead of it get their orders.
const UNSURE_PATIENCE: Duration = Duration::from_secs(12);

/// Requests that have no gate take turns at the database, so that a rush does not stand between it and a door.
pub struct Turns(Semaphore);

impl Default for Turns {
    fn default() -> Self {
        Self(Semaphore::new(TURNS))
    }
}

impl Turns {
    async fn take(&self) -> Result<SemaphorePermit<'_>> {
        timeout(TURN_PATIENCE, self.0.acquire()).await.ok().and_then(Result::ok).ok_or_else(|| BUSY.into())
    }
}

pub enum Outcome {
    Answered(Answer),
    Refused(Error),
    /// Refused, and known not to be a winner's repeat, so the database need not be asked.
    Lost(SalesRefusal),
}

impl IntoResponse for Outcome {
    fn into_response(self) -> Response {
        match self {
            Self::Answered(answer) => answer.into_response(),
            Self::Refused(error) => {
                count_refusal(&error);
                error.into_response()
            }
            Self::Lost(refusal) => {
                let error = refusal.into();
                count_refusal(&error);
                NotARepeat(error).into_response()
            }
        }
    }
}

/// Each thread keeps its counters, since finding one in the registry takes a lock that all threads share.
fn count_refusal(error: &Error) {
    thread_local! {
        static COUNTERS: RefCell<HashMap<&'static str, metrics::Counter>> = RefCell::default();
    }
    let code = if let Error::Refused(refusal) = error { refusal.code } else { error.refusal().code };
    let register = || metrics::counter!("wuren_sale_refusals_total", "code" => code);
    COUNTERS.with_borrow_mut(|counters| counters.entry(code).or_insert_with(register).increment(1));
}

pub async fn buy(member: &Member, listing: &Arc<Listing>, quantity: u32) -> Outcome {
    let desk = member.app.module::<Sales>().desks.of(&member.app, listing);
    desk.count_request();
    let outcome = match (listing.sale.state(member.app.clock.now()), listing.sale.strategy) {
        (SaleState::Upcoming, _) => Ok(Outcome::Lost(SalesRefusal::NotStarted)),
        (SaleState::Ended | SaleState::Stopped, _) => Err(SalesRefusal::Ended.into()),
        // Boxed, so that the many requests which a gate turns away stay small.
        (_, Strategy::Lock) => Box::pin(under_lock(member, listing, quantity)).await.map(Outcome::Answered),
        (_, Strategy::Optimistic) => Box::pin(if_unchanged(member, listing, quantity)).await.map(Outcome::Answered),
        (_, Strategy::Gate | Strategy::Queue) => through_gate(member, &desk, quantity).await,
    };
    outcome.unwrap_or_else(Outcome::Refused)
}

async fn under_lock(member: &Member, listing: &Listing, quantity: u32) -> Result<Answer> {
    let _turn = member.app.module::<Sales>().turns.take().await?;
    member
        .created(async |tx| {
            members::lock(tx, member.id).await?;
            let mut counter = Counter::lock(tx, listing.sale.stock_id).await?;
            let order = listing.order(tx, &mut counter, member.id, quantity).await?;
            counter.save(tx).await.map(|()| order)
        })
        .await
}

async fn if_unchanged(member: &Member, listing: &Listing, quantity: u32) -> Result<Answer> {
    let _turn = member.app.module::<Sales>().turns.take().await?;
    for _ in 0..OPTIMISTIC_TRIES {
        let mut snapshot = member.app.db.snapshot().await?;
        let read = Counter::load(&mut snapshot, listing.sale.stock_id).await?;
        read.ensure_available(&mut snapshot, member.id, quantity).await?;
        drop(snapshot);
        let attempt = member.created(async |tx| {
            members::lock(tx, member.id).await?;
            if !read.lock_if_unchanged(tx).await? {
                return Err(BUSY.into());
            }
            let mut counter = read;
            let order = listing.order(tx, &mut counter, member.id, quantity).await?;
            counter.save(tx).await.map(|()| order)
        });
        match attempt.await {
            Err(Error::Refused(refusal)) if refusal.code == "busy" => {}
            outcome => return outcome,
        }
    }
    Err(BUSY.into())
}

async fn through_gate(member: &Member, desk: &Desk, quantity: u32) -> Result<Outcome> {
    let (sale, mut id, mut patience) = (&desk.listing.sale, AdmissionId::of(member), None);
    let queued =
        |ticket| Answer::new(StatusCode::ACCEPTED, &TicketView::queued(ticket, sale.id)).map(Outcome::Answered);
    loop {
        let admission = Admission::new(member, id, quantity, (sale.strategy == Strategy::Queue).then_some(sale.id));
        let batches = desk.batches_written();
        match (desk.admit(&member.app, &admission).await?, admission.ticket.clone()) {
            (Verdict::Admitted, None) => return desk.write(admission).await.map(Outcome::Answered),
            (Verdict::Admitted, Some(ticket)) | (Verdict::Queued(ticket), _) => {
                desk.wake_writer();
                return queued(ticket);
            }
            (Verdict::LimitReached, _) => return Ok(Outcome::Lost(SalesRefusal::LimitReached)),
            (Verdict::SoldOut, _) => return Ok(Outcome::Lost(SalesRefusal::SoldOut)),
            (Verdict::QueueFull, _) => return Ok(Outcome::Lost(BUSY)),
            (Verdict::Ordered, _) => match Box::pin(member.earlier_answer()).await? {
                Some(answer) => return Ok(Outcome::Answered(answer)),
                // The key has expired, which makes this a new request.
                None => id = AdmissionId::random(),
            },
            (Verdict::Behind, _) => desk.distrust_gate(),
            (Verdict::Unsure, _) => Box::pin(desk.await_batch(batches)).await,
        }
        if Instant::now() > *patience.get_or_insert_with(|| Instant::now() + UNSURE_PATIENCE) {
            return Err(BUSY.into());
        }
    }
}

/// It writes nothing, so its refusal leaves nothing to undo.
pub(super) async fn vet(tx: &mut Tx, counter: &Counter, member: MemberId, quantity: u32) -> Result<()> {
    counter.ensure_available(tx, member, quantity).await?;
    orders::vet_member(tx, member, &KIND).await.map(drop)
}

impl Listing {
    /// The member and the counter are locked, and the caller saves the counter.
    async fn order(&self, tx: &mut Tx, counter: &mut Counter, member: MemberId, quantity: u32) -> Result<OrderView> {
        vet(tx, counter, member, quantity).await?;
        Ok(self.place(tx, counter, member, quantity, None).await?.1)
    }

    /// The same for an order that [`vet`] has allowed.
    pub(super) async fn place(
        &self,
        tx: &mut Tx,
        counter: &mut Counter,
        member_id: MemberId,
        quantity: u32,
        admission: Option<AdmissionId>,
    ) -> Result<(OrderId, OrderView)> {
        let sale = &self.sale;
        let is_queued = sale.strategy == Strategy::Queue;
        let new = NewPurchase {
            member_id,
            shop_id: sale.shop_id,
            parent_id: None,
            sale_id: Some(sale.id),
            admission,
            is_queued,
        };
        let wanted = Wanted { counter, name: &sale.name, price: sale.price, quantity, fulfilment: sale.fulfilment };
        let (order, details) = new.create(tx, &mut [wanted]).await?;
        Ok((order.id, OrderView::new(&order, self.shop.clone(), Details::new(details))))
    }
}
