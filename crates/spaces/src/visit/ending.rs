//! Finishing and cancelling. Every way of ending a visit ends its power and its door access.

use axum::http::StatusCode;
use base::{Found, Moment, OrderId, Refusal, Result};
use commerce::orders::{self, Line, OrderView};
use commerce::refunds::RefundReason;
use devices::outputs::Role;
use devices::{power, unlocks};
use platform::http::{Answer, Member, NoBody, Path};
use platform::shops::Shop;
use platform::{Routes, Tx, calendars};
use utoipa_axum::routes;

use super::Visit;
use super::timers::OVERTIME;
use crate::machine::{Event, MACHINE, State};
use crate::pricing::{EarlyFinish, LineKind, Tariff};
use crate::{BookingRefusal, KIND};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(finish_visit))
}

/// Ends the visit now: cuts power, ends door access, frees the rest of the time, and settles.
#[utoipa::path(post, path = "/orders/{id}/finish", tag = "bookings", security(("bearer" = [])),
    responses((status = 200, body = OrderView)))]
async fn finish_visit(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| {
        if order.kind != KIND {
            return Err(Refusal::wrong_state().into());
        }
        let now = tx.now;
        Visit::load(tx, order).await?.end(tx, now).await
    })
    .await
}

impl Visit<'_> {
    /// Ends the visit as of `at`, which is earlier than now if a timer ran late.
    pub(super) async fn end(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        let was_overtime = self.state()? == State::Overtime;
        self.apply(tx, Event::Finish).await?;
        let lines = if was_overtime {
            OVERTIME.resolve(tx, &self.order.id.to_string()).await?;
            self.lines_with_overtime(tx, at).await?
        } else if at < self.booking.ends_at && self.plan.early_finish == EarlyFinish::ChargeUsed {
            self.lines_for_time_used(tx, at).await?
        } else {
            self.order.lines().to_vec()
        };

        let claim = self.claim(tx).await?.found()?;
        claim.resize(tx, claim.starts_at, claim.ends_at.min(at.ceil_minute() + self.booking.cleaning())).await?;
        unlocks::cut_short(tx, self.order, Role::Door, at).await?;
        self.booking.finished_at = Some(at);
        self.booking.in_use_until = self.booking.entered_at.map(|_| at);
        self.save(tx, None).await?;
        power::reconcile_space(tx, self.booking.space_id).await?;

        self.order.settle(tx, lines, at, RefundReason::Settlement).await?;
        self.close_if_settled(tx).await
    }

    async fn lines_for_time_used(&self, tx: &mut Tx, until: Moment) -> Result<Vec<Line>> {
        let shop = Shop::load(tx, self.order.shop_id).await?.found()?;
        let calendar = calendars::load(tx, shop.calendar_id).await?;
        let tariff = Tariff { plan: &self.plan, zone: &shop.timezone, calendar: &calendar };
        let from = self.booking.entered_at.map_or(self.booking.starts_at, |entry| entry.min(self.booking.starts_at));
        Ok(tariff.early_finish(self.booking.stay(), self.order.lines(), from, until))
    }

    pub async fn cancel(&mut self, tx: &mut Tx) -> Result<()> {
        let (state, now) = (self.state()?, tx.now);
        let Some(fee) = self.booking.cancellation_fee(self.order, state, now) else {
            let was_paid = MACHINE.allows(state, Event::Refund) || state == State::Overtime;
            return Err(if was_paid { BookingRefusal::TooLateToCancel.into() } else { Refusal::wrong_state().into() });
        };
        if unlocks::any_in_flight(tx, self.order).await? {
            return Err(BookingRefusal::UnlockInFlight.into());
        }
        self.apply(tx, if state == State::PendingPayment { Event::Cancel } else { Event::Refund }).await?;
        self.release_claim(tx).await?;
        self.save(tx, None).await?;

        let lines = Vec::from_iter(fee.is_positive().then(|| Line::new(LineKind::CancellationFee, fee)));
        self.order.settle(tx, lines, now, RefundReason::Cancellation).await?;
        self.close_if_settled(tx).await
    }

    pub(super) async fn release_claim(&self, tx: &mut Tx) -> Result<()> {
        match self.claim(tx).await? {
            Some(claim) => claim.release(tx).await,
            None => Ok(()),
        }
    }

    pub async fn close_if_settled(&mut self, tx: &mut Tx) -> Result<()> {
        match self.state()? {
            State::Settling if self.order.is_settled() => self.apply(tx, Event::Settle).await,
            State::Refunding if self.order.is_settled() => self.apply(tx, Event::ConfirmRefund).await,
            _ => Ok(()),
        }
    }
}
