//! Finishing, cancelling and refunding. Every way of ending a visit ends its power and its door access.

use base::{Moment, Money, OrderId, Refusal, Result};
use commerce::orders::{Line, OrderView};
use commerce::refunds::RefundReason;
use devices::outputs::Role;
use devices::{codes, unlocks};
use platform::http::{Answer, Member, NoBody, Path};
use platform::{Routes, Tx, routes};

use super::timers::OVERTIME;
use super::{Visit, act};
use crate::machine::{Event, MACHINE, State};
use crate::pricing::LineKind;
use crate::{BookingRefusal, cleaning, power};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(finish_visit))
}

/// Ends the visit now: cuts power, ends door access, frees the rest of the time, and settles.
#[utoipa::path(post, path = "/orders/{id}/finish", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn finish_visit(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| {
        let now = tx.now;
        visit.end(tx, now).await
    })
    .await
}

impl Visit<'_> {
    /// Ends the visit as of `at`, which is earlier than now if a timer ran late or staff say so.
    pub(super) async fn end(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        let lines = self.final_lines(tx, at).await?;
        self.booking.kept_fee = self.least_charge();
        self.drop_change(tx).await?;
        self.apply(tx, Event::Finish).await?;
        self.leave(tx, at).await?;
        self.order.settle(tx, lines, at, RefundReason::Settlement).await?;
        self.close_if_settled(tx).await
    }

    /// Everything about ending a running visit but its money.
    async fn leave(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        if self.booking.ends_at < tx.now {
            OVERTIME.resolve(tx, &self.order.id.to_string()).await?;
        }
        self.trim_claim(tx, at).await?;
        unlocks::cut_short(tx, self.order, Role::Door, at).await?;
        codes::withdraw(tx, self.order.id).await?;
        self.end_pause(at);
        self.booking.finished_at = Some(at);
        self.booking.in_use_until = self.booking.in_use_until.map(|until| until.min(at));
        self.save(tx, None).await?;
        if self.booking.may_be_inside() {
            cleaning::make_task(tx, self.booking.space_id, Some(self.order.id)).await?;
        }
        power::visit_left(tx, self.booking.space_id).await
    }

    /// Frees what comes after `at`, but for the cleaning time.
    pub(super) async fn trim_claim(&self, tx: &mut Tx, at: Moment) -> Result<()> {
        let Some(claim) = self.claim(tx).await? else { return Ok(()) };
        claim.resize(tx, claim.starts_at, claim.ends_at.min(at.ceil_minute() + self.booking.cleaning())).await
    }

    pub async fn cancel(&mut self, tx: &mut Tx) -> Result<()> {
        let (state, now) = (self.state()?, tx.now);
        let Some(fee) = self.booking.cancellation_fee(self.order, state, now, &self.rules) else {
            let was_paid = MACHINE.allows(state, Event::Refund);
            return Err(if was_paid { BookingRefusal::TooLateToCancel.into() } else { Refusal::wrong_state().into() });
        };
        if unlocks::any_in_flight(tx, self.order).await? {
            return Err(BookingRefusal::UnlockInFlight.into());
        }
        self.call_off(tx, fee, RefundReason::Cancellation).await
    }

    pub async fn refund_in_full(&mut self, tx: &mut Tx) -> Result<()> {
        let kept_a_fee = matches!(self.state()?, State::Refunding | State::Refunded) && self.order.total.is_positive();
        if kept_a_fee {
            self.order.correct(tx, Vec::new()).await
        } else {
            self.call_off(tx, Money::ZERO, RefundReason::Staff).await
        }
    }

    /// Ends the booking at whatever stage, keeping only `fee`.
    async fn call_off(&mut self, tx: &mut Tx, fee: Money, reason: RefundReason) -> Result<()> {
        let (state, now) = (self.state()?, tx.now);
        self.drop_change(tx).await?;
        self.close_review(tx).await?;
        self.apply(tx, if state.is_pending() { Event::Cancel } else { Event::Refund }).await?;
        if self.booking.entered_at.is_none() {
            unlocks::cut_short(tx, self.order, Role::Door, now).await?;
            codes::withdraw(tx, self.order.id).await?;
            self.release_claim(tx).await?;
            self.end_pause(now);
            self.booking.in_use_until = self.booking.in_use_until.map(|until| until.min(now));
            self.save(tx, None).await?;
            if state.is_running() {
                power::visit_left(tx, self.booking.space_id).await?;
            }
        } else if state.is_running() {
            self.leave(tx, now).await?;
        }
        unlocks::cut_short(tx, self.order, Role::StreetDoor, now).await?;
        let lines = Vec::from_iter(fee.is_positive().then(|| Line::new(LineKind::CancellationFee, fee)));
        self.order.settle(tx, lines, now, reason).await?;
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

    pub async fn reopen_if_unsettled(&mut self, tx: &mut Tx) -> Result<()> {
        let reopens = !self.order.is_settled() && MACHINE.allows(self.state()?, Event::Reopen);
        if reopens { self.apply(tx, Event::Reopen).await } else { Ok(()) }
    }
}
