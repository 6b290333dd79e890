//! A booking made at night holds its time, and cannot be paid, until staff have answered.

use base::{Duration, OrderId, Reason, Result, minutes};
use commerce::orders::StaffOrder;
use commerce::review::ReviewState;
use db::params;
use platform::alerts::AlertKind;
use platform::http::{Answer, Json};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Visit, desk, ensure_stage};
use crate::machine::{Event, State};
use crate::policy::lasting;

pub const TIME_TO_REVIEW: Duration = minutes(15);

const NIGHT_REVIEW: AlertKind =
    AlertKind::new("night_review", "A night booking waits for approval", "有一笔夜间预订等待审核");

impl Visit<'_> {
    pub async fn ask_for_review(&mut self, tx: &mut Tx) -> Result<()> {
        self.record_review(tx, ReviewState::Pending).await?;
        NIGHT_REVIEW.raise(tx, &self.order.id.to_string(), self.whereabouts()).await
    }

    /// For every way out of `pending_review`, before it is taken.
    pub(super) async fn close_review(&self, tx: &mut Tx) -> Result<()> {
        match self.state()? {
            State::PendingReview => NIGHT_REVIEW.resolve(tx, &self.order.id.to_string()).await,
            _ => Ok(()),
        }
    }

    async fn record_review(&mut self, tx: &mut Tx, review: ReviewState) -> Result<()> {
        ensure_stage(self.state()? == State::PendingReview)?;
        self.booking.review = Some(review);
        tx.execute("update bookings set review = $2 where order_id = $1", params![self.order.id, review])
            .await
            .map(drop)
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(approve_booking)).routes(routes!(reject_booking))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReviewAnswer {
    reason: Option<Reason>,
}

/// Approves a booking that is `pending_review`. Its guest then has the usual time to pay.
#[utoipa::path(post, path = "/admin/orders/{id}/approve", tag = "safeguards", request_body = ReviewAnswer, responses((status = 200, body = StaffOrder)))]
async fn approve_booking(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<ReviewAnswer>,
) -> Result<Answer> {
    desk::act(staff.because_if_given(input.reason.as_ref()), id, None, async |tx, visit| {
        visit.record_review(tx, ReviewState::Approved).await?;
        visit.close_review(tx).await?;
        visit.apply(tx, Event::Approve).await?;
        let pay_by = (tx.now + lasting(visit.rules.hold_minutes)).min(visit.booking.ends_at);
        visit.save(tx, Some(pay_by)).await?;
        visit.order.ask_for_first_bill(tx, pay_by).await
    })
    .await
}

/// Declines a booking that is `pending_review`, which cancels it.
#[utoipa::path(post, path = "/admin/orders/{id}/reject", tag = "safeguards", request_body = ReviewAnswer, responses((status = 200, body = StaffOrder)))]
async fn reject_booking(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<ReviewAnswer>,
) -> Result<Answer> {
    desk::act(staff.because_if_given(input.reason.as_ref()), id, None, async |tx, visit| {
        visit.record_review(tx, ReviewState::Rejected).await?;
        tx.journal(id, visit.order.note("review_rejected")).await?;
        visit.cancel(tx).await
    })
    .await
}
