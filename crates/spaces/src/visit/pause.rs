//! A walk-in's break: no billing and no power, with the claim unchanged.

use base::{Moment, OrderId, Result};
use commerce::orders::OrderView;
use devices::power::reconcile_space;
use platform::http::{Answer, Member, NoBody, Path};
use platform::{Routes, Tx, routes};

use super::{Visit, act, ensure_stage};
use crate::machine::Event;
use crate::{BookingRefusal, power};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(pause_visit)).routes(routes!(resume_visit))
}

/// Stops a walk-in's meter and power. It resumes by itself when the allowance is used up.
#[utoipa::path(post, path = "/orders/{id}/pause", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn pause_visit(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| {
        let now = tx.now;
        ensure_stage(visit.booking.metered && now < visit.booking.ends_at)?;
        visit.apply(tx, Event::Pause).await?;
        if !visit.booking.pause_left(&visit.rules).is_positive() {
            return Err(BookingRefusal::NoPauseLeft.into());
        }
        visit.booking.paused_at = Some(now);
        visit.booking.in_use_until = visit.booking.in_use_until.map(|_| now);
        visit.resume_clock(tx).await?;
        power::visit_left(tx, visit.booking.space_id).await
    })
    .await
}

/// Ends a pause.
#[utoipa::path(post, path = "/orders/{id}/resume", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn resume_visit(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| {
        let now = tx.now;
        visit.resume(tx, now).await?;
        visit.resume_clock(tx).await
    })
    .await
}

impl Visit<'_> {
    pub(super) fn pause_ends_at(&self) -> Moment {
        self.booking.paused_at.map_or(Moment::EARLIEST, |since| since + self.booking.pause_left(&self.rules))
    }

    pub(super) async fn resume(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        self.apply(tx, Event::Resume).await?;
        self.end_pause(at);
        self.booking.in_use_until = self.booking.may_be_inside().then_some(Moment::LATEST);
        self.booking.save(tx).await?;
        // A visit that ends in this same step must not flash its power on.
        let goes_on = tx.now < self.booking.ends_at || self.booking.pending_change.is_some();
        if goes_on { reconcile_space(tx, self.booking.space_id).await } else { Ok(()) }
    }

    pub(super) fn end_pause(&mut self, at: Moment) {
        if let Some(since) = self.booking.paused_at.take() {
            self.booking.paused_ms += (at.millis() - since.millis()).max(0);
        }
    }
}
