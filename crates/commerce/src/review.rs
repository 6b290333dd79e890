//! What refund requests, withdrawals and disputes share: a guest asks about an order, and staff answer.

use std::collections::HashMap;

use base::{Found, Label, Machine, OrderId, Phone, Result, ShopId, words};
use db::{Connection, id_list, params};
use platform::Tx;
use platform::alerts::AlertKind;
use platform::http::Filter;
use platform::journal::Subject;
use platform::staff::Staff;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::orders::{self, Order};

words! {
    pub enum ReviewState { Pending = "pending", Approved = "approved", Rejected = "rejected" }
}

words! {
    pub enum Verdict { Approve = "approve", Reject = "reject" }
}

pub static MACHINE: Machine<ReviewState, Verdict> = {
    use {ReviewState::*, Verdict::*};
    Machine {
        name: "Refund request, withdrawal or dispute",
        transitions: &[(Pending, Approve, Approved), (Pending, Reject, Rejected)],
    }
};

/// The id of something that awaits an answer. Its table has `order_id`, `state` and `answer`.
pub trait Reviewed: Subject {
    /// Open for as long as it waits.
    const ALERT: AlertKind;
}

/// Locks the order that a request is about, which guards the request too.
pub async fn lock_order<I: Reviewed>(tx: &mut Tx, id: I) -> Result<Order> {
    let order_id = tx.value(&format!("select order_id from {} where id = $1", I::TABLE), params![id]).await?.found()?;
    orders::lock(tx, order_id).await
}

/// The reason that staff gave is the answer that the guest reads.
pub async fn answer<I: Reviewed>(tx: &mut Tx, id: I, order: &Order, verdict: Verdict) -> Result<()> {
    tx.transition(&MACHINE, id, ReviewState::Pending, verdict).await?;
    let answer = tx.cause.reason.clone();
    tx.execute(&format!("update {} set answer = $2 where id = $1", I::TABLE), params![id, answer]).await?;
    let event = if verdict == Verdict::Approve { "request_approved" } else { "request_rejected" };
    tx.journal(order.id, order.note(event)).await?;
    I::ALERT.resolve(tx, &id.to_string()).await?;
    order.announce(tx)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct ReviewFilter {
    #[param(inline)]
    state: Option<ReviewState>,
}

impl ReviewFilter {
    pub fn for_staff<R>(self, staff: &Staff<R>) -> Filter {
        staff.within("(select shop_id from orders where orders.id = order_id)").and_if_some("state = $", self.state)
    }
}

/// Who asks, and about which order.
#[derive(Clone, Serialize, ToSchema)]
pub struct Requester {
    order_id: OrderId,
    order_number: String,
    order_kind: Label,
    shop_id: ShopId,
    phone: Phone,
}

impl Requester {
    pub async fn of(
        connection: &mut Connection,
        orders: impl IntoIterator<Item = OrderId>,
    ) -> Result<HashMap<OrderId, Self>> {
        let (list, ids) = id_list(orders);
        let sql = format!(
            "select orders.id, kind, shop_id, phone from orders join members on members.id = member_id where orders.id in {list}"
        );
        let requester = |(order_id, order_kind, shop_id, phone): (OrderId, _, _, _)| {
            (order_id, Self { order_id, order_number: order_id.number(), order_kind, shop_id, phone })
        };
        Ok(connection.rows(&sql, &ids).await?.into_iter().map(requester).collect())
    }
}
