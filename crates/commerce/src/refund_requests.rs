//! A guest who can no longer cancel asks the shop for money back.

use std::collections::HashMap;

use base::{Found, Id, Moment, Money, OrderId, Reason, Refusal, Result, refusals};
use db::{Connection, id_list, params};
use platform::alerts::{AlertKind, Whereabouts};
use platform::http::{Answer, Json, Member, Page, Paging, Path, Query};
use platform::journal::{Entry, Subject};
use platform::messages::StaffTopic;
use platform::staff::{Because, Located, Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Serialize;
use utoipa::ToSchema;

use crate::orders::{self, Concession, Order, OrderView};
use crate::review::{self, Requester, ReviewFilter, ReviewState, Reviewed, Verdict};

base::id!(RefundRequestId, "req");

impl Subject for RefundRequestId {
    const TABLE: &'static str = "refund_requests";
}

impl Located for RefundRequestId {
    const SHOPS: &'static str =
        "select shop_id from orders where id = (select order_id from refund_requests where id = $1)";
}

impl Reviewed for RefundRequestId {
    const ALERT: AlertKind =
        AlertKind::new("refund_requested", "A guest asks for a refund", "顾客申请退款").under(StaffTopic::Dispute);
}

refusals! {
    enum RequestRefusal {
        AlreadyAsked = (409, "already_requested", "The shop has yet to answer your earlier request.", "您之前的申请还在处理中，请耐心等待。"),
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct RefundRequest from "refund_requests" {
        id: RefundRequestId,
        #[serde(skip)]
        order_id: OrderId,
        /// Null asks for everything.
        amount: Option<Money>,
        reason: Reason,
        state: ReviewState,
        answer: Option<Reason>,
        created_at: Moment,
    }
}

impl RefundRequest {
    pub async fn latest(connection: &mut Connection, orders: &[Order]) -> Result<HashMap<OrderId, Self>> {
        let (list, ids) = id_list(orders.iter().map(|order| order.id));
        let requests: Vec<Self> = connection.all(&format!("where order_id in {list} order by id"), &ids).await?;
        Ok(requests.into_iter().map(|request| (request.order_id, request)).collect())
    }

    async fn pending(tx: &mut Tx, order: &Order) -> Result<Option<Self>> {
        tx.find("where order_id = $1 and state = 'pending'", params![order.id]).await
    }

    async fn load(tx: &mut Tx, id: RefundRequestId) -> Result<Self> {
        tx.find("where id = $1", params![id]).await?.found()
    }
}

/// Once everything has been refunded, a request has nothing left to wait for.
pub async fn grant_pending(tx: &mut Tx, order: &Order) -> Result<()> {
    match RefundRequest::pending(tx, order).await? {
        Some(request) => review::answer(tx, request.id, order, Verdict::Approve).await,
        None => Ok(()),
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(request_refund))
        .routes(routes!(list_refund_requests))
        .routes(routes!(approve_refund_request))
        .routes(routes!(reject_refund_request))
}

/// Asks the shop for a refund. The answer follows in the order.
#[utoipa::path(post, path = "/orders/{id}/request-refund", tag = "orders", security(("bearer" = [])), request_body = Concession, responses((status = 200, body = OrderView)))]
async fn request_refund(member: Member, Path(id): Path<OrderId>, Json(input): Json<Concession>) -> Result<Answer> {
    orders::act_in_words(&member, id, async |tx, order| {
        if !order.has_anything_to_refund() {
            return Err(Refusal::wrong_state().into());
        }
        if RefundRequest::pending(tx, order).await?.is_some() {
            return Err(RequestRefusal::AlreadyAsked.into());
        }
        input.amount.map_or(Ok(()), |amount| order.ensure_refundable(amount))?;
        let (state, now) = (ReviewState::Pending, tx.now);
        let sql =
            "insert into refund_requests (order_id, amount, reason, state, created_at) values ($1, $2, $3, $4, $5)";
        let request: RefundRequestId = tx.insert(sql, params![id, input.amount, input.reason, state, now]).await?;
        tx.cause.reason = Some(input.reason.clone());
        tx.journal(request, Entry::created(state)).await?;
        tx.journal(id, Entry { amount: input.amount, ..order.note("asked_for_refund") }).await?;
        let at = Whereabouts { note: Some(input.reason.to_string()), ..order.whereabouts() };
        RefundRequestId::ALERT.raise(tx, &request.to_string(), at).await?;
        order.announce(tx)
    })
    .await
}

#[derive(Serialize, ToSchema)]
struct StaffRefundRequest {
    #[serde(flatten)]
    request: RefundRequest,
    #[serde(flatten)]
    requester: Requester,
    refundable: Money,
}

impl StaffRefundRequest {
    async fn of_all(connection: &mut Connection, requests: Vec<RefundRequest>) -> Result<Vec<Self>> {
        let order_ids = Vec::from_iter(requests.iter().map(|request| request.order_id));
        let requesters = Requester::of(connection, order_ids.clone()).await?;
        let orders: Vec<Order> = connection.all_in("id", order_ids).await?;
        let view = |request: RefundRequest| {
            let refundable = orders.iter().find(|order| order.id == request.order_id).found()?.refundable();
            Ok(Self { requester: requesters.get(&request.order_id).found()?.clone(), refundable, request })
        };
        requests.into_iter().map(view).collect()
    }

    async fn load(tx: &mut Tx, id: RefundRequestId) -> Result<Self> {
        let request = RefundRequest::load(tx, id).await?;
        Self::of_all(tx, vec![request]).await?.pop().found()
    }
}

/// Lists guests' requests for a refund.
#[utoipa::path(get, path = "/admin/refund-requests", tag = "orders", params(ReviewFilter, Paging), responses((status = 200, body = Page<StaffRefundRequest>)))]
async fn list_refund_requests(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<ReviewFilter>,
) -> Result<Json<Page<StaffRefundRequest>>> {
    let (mut snapshot, filter) = (staff.app.db.snapshot().await?, only.for_staff(&staff));
    let Page { items, next } =
        paging.newest_first(&mut snapshot, "id", filter, |request: &RefundRequest| request.id.key()).await?;
    Ok(Json(Page { items: StaffRefundRequest::of_all(&mut snapshot, items).await?, next }))
}

/// Refunds what was asked for, or another amount. The guest reads the reason.
#[utoipa::path(post, path = "/admin/refund-requests/{id}/approve", tag = "orders", request_body = Concession, responses((status = 200, body = StaffRefundRequest)))]
async fn approve_refund_request(
    staff: Staff<can::Refund>,
    Own(id): Own<RefundRequestId>,
    Json(input): Json<Concession>,
) -> Result<Answer> {
    staff
        .because(&input.reason)
        .ok(async |tx| {
            let mut order = review::lock_order(tx, id).await?;
            review::answer(tx, id, &order, Verdict::Approve).await?;
            let asked = RefundRequest::load(tx, id).await?.amount;
            order.refund(tx, input.amount.or(asked)).await?;
            StaffRefundRequest::load(tx, id).await
        })
        .await
}

/// Declines a request. The guest reads the reason.
#[utoipa::path(post, path = "/admin/refund-requests/{id}/reject", tag = "orders", request_body = Because, responses((status = 200, body = StaffRefundRequest)))]
async fn reject_refund_request(
    staff: Staff<can::Refund>,
    Own(id): Own<RefundRequestId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    staff
        .because(&input.reason)
        .ok(async |tx| {
            let order = review::lock_order(tx, id).await?;
            review::answer(tx, id, &order, Verdict::Reject).await?;
            StaffRefundRequest::load(tx, id).await
        })
        .await
}
