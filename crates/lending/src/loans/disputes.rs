//! A member objects to a fine, a loss or a return that did not count, and staff answer.

use std::collections::HashMap;

use base::{Found, Id, Moment, Money, Name, OrderId, Reason, Refusal, Result};
use commerce::refunds::RefundReason;
use commerce::review::{self, Requester, ReviewFilter, ReviewState, Reviewed, Verdict};
use db::{Connection, id_list, params};
use platform::alerts::{AlertKind, Whereabouts};
use platform::http::{Answer, Json, Page, Paging, Query};
use platform::journal::{Entry, Subject};
use platform::messages::StaffTopic;
use platform::staff::{Because, Located, Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Event, Loan, MACHINE, Record, State};
use crate::LendingRefusal;
use crate::copies::BookCopy;

base::id!(DisputeId, "dsp");

impl Subject for DisputeId {
    const TABLE: &'static str = "loan_disputes";
}

impl Located for DisputeId {
    const SHOPS: &'static str =
        "select shop_id from orders where id = (select order_id from loan_disputes where id = $1)";
}

impl Reviewed for DisputeId {
    const ALERT: AlertKind =
        AlertKind::new("loan_disputed", "A member disputes a loan", "会员对借阅有异议").under(StaffTopic::Dispute);
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_loan_disputes))
        .routes(routes!(approve_loan_dispute))
        .routes(routes!(reject_loan_dispute))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    #[schema(as = LoanDispute)]
    pub struct Dispute from "loan_disputes" {
        id: DisputeId,
        #[serde(skip)]
        order_id: OrderId,
        reason: Reason,
        /// The loan's bill when the dispute was raised.
        total: Money,
        state: ReviewState,
        answer: Option<Reason>,
        created_at: Moment,
    }
}

impl Dispute {
    pub async fn latest(
        connection: &mut Connection,
        orders: impl IntoIterator<Item = OrderId>,
    ) -> Result<HashMap<OrderId, Self>> {
        let (list, ids) = id_list(orders);
        let disputes: Vec<Self> = connection.all(&format!("where order_id in {list} order by id"), &ids).await?;
        Ok(disputes.into_iter().map(|dispute| (dispute.order_id, dispute)).collect())
    }

    /// Staff have turned down the same complaint.
    pub fn has_decided(&self, total: Money) -> bool {
        self.state == ReviewState::Rejected && self.total == total
    }
}

impl Record {
    pub(super) fn has_grounds_for_dispute(&self, state: State, total: Money) -> bool {
        let return_did_not_count = self.tried_return && state.is_out();
        MACHINE.allows(state, Event::Dispute)
            && (total.is_positive() || return_did_not_count || self.loss.is_some() || self.blocked)
    }
}

impl Loan<'_> {
    pub async fn dispute(&mut self, tx: &mut Tx, reason: &Reason) -> Result<()> {
        let (id, total, state, now) = (self.order.id, self.order.total, ReviewState::Pending, tx.now);
        if !self.record.has_grounds_for_dispute(self.state()?, total) {
            return Err(Refusal::wrong_state().into());
        }
        if Dispute::latest(tx, [id]).await?.get(&id).is_some_and(|earlier| earlier.has_decided(total)) {
            return Err(LendingRefusal::AlreadyDecided.into());
        }
        let sql = "insert into loan_disputes (order_id, reason, total, state, created_at) values ($1, $2, $3, $4, $5)";
        let dispute: DisputeId = tx.insert(sql, params![id, reason, total, state, now]).await?;
        tx.journal(dispute, Entry::created(state).amount(total)).await?;
        let at = Whereabouts { note: Some(reason.to_string()), ..self.order.whereabouts() };
        DisputeId::ALERT.raise(tx, &dispute.to_string(), at).await?;
        self.record.disputed = true;
        self.advance(tx).await
    }

    /// Nothing is owed any more. A book that is not back is no longer the member's to answer for.
    async fn uphold(&mut self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        self.order.apply(tx, &MACHINE, Event::Uphold).await?;
        if self.record.returned_at.is_none() {
            BookCopy::load(tx, self.record.copy_id).await?.go_missing(tx, self.order.whereabouts()).await?;
        }
        let record = &mut self.record;
        (record.forgiven, record.blocked, record.loss, record.lost_at) = (true, false, None, None);
        record.returned_at.get_or_insert(now);
        self.order.settle(tx, Vec::new(), now, RefundReason::Staff).await
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = StaffLoanDispute)]
struct StaffDispute {
    #[serde(flatten)]
    dispute: Dispute,
    #[serde(flatten)]
    requester: Requester,
    title: Name,
}

impl StaffDispute {
    async fn of_all(connection: &mut Connection, disputes: Vec<Dispute>) -> Result<Vec<Self>> {
        let order_ids = Vec::from_iter(disputes.iter().map(|dispute| dispute.order_id));
        let (requesters, (list, ids)) = (Requester::of(connection, order_ids.clone()).await?, id_list(order_ids));
        let sql =
            format!("select order_id, title from loans join titles on titles.id = title_id where order_id in {list}");
        let titles: HashMap<OrderId, Name> = HashMap::from_iter(connection.rows(&sql, &ids).await?);
        let view = |dispute: Dispute| {
            let (requester, title) = requesters.get(&dispute.order_id).zip(titles.get(&dispute.order_id)).found()?;
            Ok(Self { requester: requester.clone(), title: title.clone(), dispute })
        };
        disputes.into_iter().map(view).collect()
    }
}

/// Lists members' disputes of loans.
#[utoipa::path(get, path = "/admin/loan-disputes", tag = "lending", params(ReviewFilter, Paging), responses((status = 200, body = Page<StaffDispute>)))]
async fn list_loan_disputes(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<ReviewFilter>,
) -> Result<Json<Page<StaffDispute>>> {
    let (mut snapshot, filter) = (staff.app.db.snapshot().await?, only.for_staff(&staff));
    let Page { items, next } =
        paging.newest_first(&mut snapshot, "id", filter, |dispute: &Dispute| dispute.id.key()).await?;
    Ok(Json(Page { items: StaffDispute::of_all(&mut snapshot, items).await?, next }))
}

async fn decide(tx: &mut Tx, id: DisputeId, verdict: Verdict) -> Result<StaffDispute> {
    let mut order = review::lock_order(tx, id).await?;
    review::answer(tx, id, &order, verdict).await?;
    let mut loan = Loan::load(tx, &mut order).await?;
    loan.record.disputed = false;
    match verdict {
        Verdict::Approve if loan.state()? != State::Disputed => return Err(LendingRefusal::StillOut.into()),
        Verdict::Approve => loan.uphold(tx).await?,
        Verdict::Reject => loan.step_out_of_dispute(tx).await?,
    }
    loan.advance(tx).await?;
    let disputes = tx.all("where id = $1", params![id]).await?;
    StaffDispute::of_all(tx, disputes).await?.pop().found()
}

/// Upholds a dispute: the loan is settled, and its money and credit go back. The member reads the reason.
#[utoipa::path(post, path = "/admin/loan-disputes/{id}/approve", tag = "lending", request_body = Because, responses((status = 200, body = StaffDispute)))]
async fn approve_loan_dispute(
    staff: Staff<can::Refund>,
    Own(id): Own<DisputeId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    staff.because(&input.reason).ok(async |tx| decide(tx, id, Verdict::Approve).await).await
}

/// Rejects a dispute, and the loan is what it would have been without it. The member reads the reason.
#[utoipa::path(post, path = "/admin/loan-disputes/{id}/reject", tag = "lending", request_body = Because, responses((status = 200, body = StaffDispute)))]
async fn reject_loan_dispute(
    staff: Staff<can::Refund>,
    Own(id): Own<DisputeId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    staff.because(&input.reason).ok(async |tx| decide(tx, id, Verdict::Reject).await).await
}
