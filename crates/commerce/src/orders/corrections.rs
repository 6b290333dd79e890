//! Staff change what an order costs: they refund it, or waive what is due.

use base::{Money, OrderId, Reason, Refusal, Result, ensure_valid, refusals};
use platform::http::{Answer, Json};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{CommonLine, Line, Order, StaffOrder, Standing, act_as_staff};
use crate::refunds::{self, RefundReason};
use crate::{Commerce, refund_requests};

refusals! {
    enum CorrectionRefusal {
        StillDue = (409, "still_due", "The guest still owes for this order. Waive that first, or refund everything.", "这笔订单还有欠款，请先减免欠款，或选择全额退款。"),
    }
}

impl Order {
    /// Replaces the final bill of an order that has ended.
    pub async fn correct(&mut self, tx: &mut Tx, lines: Vec<Line>) -> Result<()> {
        let now = tx.now;
        self.settle(tx, lines, now, RefundReason::Staff).await?;
        tx.app.module::<Commerce>().handler(&self.kind)?.corrected(tx, self).await?;
        self.money_moved(tx).await
    }

    /// Gives back `amount` and lets the order go on, or without one gives back everything and ends it.
    pub async fn refund(&mut self, tx: &mut Tx, amount: Option<Money>) -> Result<()> {
        let handler = tx.app.module::<Commerce>().handler(&self.kind)?;
        let is_everything =
            |amount: &Money| amount.is_positive() && *amount == self.refundable() && handler.ends_with_its_money();
        let Some(amount) = amount.filter(|amount| !is_everything(amount)) else {
            return handler.refund_in_full(tx, self).await;
        };
        self.ensure_refundable(amount)?;
        let lines = self.lines_and(Line::new(CommonLine::Refund, -amount));
        match self.standing {
            Standing::Ended if self.due.is_positive() => Err(CorrectionRefusal::StillDue.into()),
            Standing::Ended => self.correct(tx, lines).await,
            _ => {
                refunds::spread(tx, self, amount, RefundReason::Staff).await?;
                self.run_up(tx, lines).await?;
                self.announce(tx)
            }
        }
    }

    pub(crate) fn ensure_refundable(&self, amount: Money) -> Result<()> {
        ensure_valid(
            amount.is_positive() && amount <= self.refundable(),
            "amount",
            "A refund is more than nothing, and at most what was paid and has not gone back.",
            "退款金额应大于 0，且不能超过实付且尚未退回的金额。",
        )
    }

    pub fn lines_and(&self, line: Line) -> Vec<Line> {
        [self.lines(), &[line]].concat()
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(refund_order)).routes(routes!(waive_due))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Concession {
    /// Everything if absent.
    pub amount: Option<Money>,
    pub reason: Reason,
}

/// Refunds part of an order. Without an amount it refunds everything and ends the order, its power and its door access.
#[utoipa::path(post, path = "/admin/orders/{id}/refund", tag = "orders", request_body = Concession, responses((status = 200, body = StaffOrder)))]
async fn refund_order(
    staff: Staff<can::Refund>,
    Own(id): Own<OrderId>,
    Json(input): Json<Concession>,
) -> Result<Answer> {
    act_as_staff(staff.because(&input.reason), id, async |tx, order| {
        order.refund(tx, input.amount).await?;
        if input.amount.is_none() { refund_requests::grant_pending(tx, order).await } else { Ok(()) }
    })
    .await
}

/// Lets a guest off what they owe for an order that has ended.
#[utoipa::path(post, path = "/admin/orders/{id}/waive", tag = "orders", request_body = Concession, responses((status = 200, body = StaffOrder)))]
async fn waive_due(staff: Staff<can::Refund>, Own(id): Own<OrderId>, Json(input): Json<Concession>) -> Result<Answer> {
    act_as_staff(staff.because(&input.reason), id, async |tx, order| {
        if order.standing != Standing::Ended || !order.due.is_positive() {
            return Err(Refusal::wrong_state().into());
        }
        let amount = input.amount.unwrap_or(order.due);
        let is_owed = amount.is_positive() && amount <= order.due;
        ensure_valid(
            is_owed,
            "amount",
            "Waive more than nothing, and at most what is due.",
            "减免金额应大于 0，且不能超过欠款。",
        )?;
        tx.journal(order.id, order.note("waived").amount(amount)).await?;
        order.correct(tx, order.lines_and(Line::new(CommonLine::Waiver, -amount))).await
    })
    .await
}
