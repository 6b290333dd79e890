//! What a visit costs if it ends at a given moment.

use base::{Calendar, Duration, Found, Moment, Money, OrderId, Result, ShopId};
use commerce::offers::Discounts;
use commerce::orders::{CommonLine, Line};
use db::Connection;
use platform::http::{Json, Member, Path};
use platform::shops::Shop;
use platform::{Routes, Tx, calendars, outages, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Visit, ensure_stage, look};
use crate::machine::State;
use crate::pricing::{self, EarlyFinish, LineKind, PlanTerms, Tariff};

/// A shop with its calendar, even if it has been retired since a booking was made.
pub(super) struct Place {
    pub shop: Shop,
    pub calendar: Calendar,
}

impl Place {
    pub async fn load(connection: &mut Connection, id: ShopId) -> Result<Self> {
        let shop = Shop::load(connection, id).await?.found()?;
        Ok(Self { calendar: calendars::load(connection, shop.calendar_id).await?, shop })
    }

    pub fn tariff<'a>(&'a self, plan: &'a PlanTerms) -> Tariff<'a> {
        Tariff { plan, zone: &self.shop.timezone, calendar: &self.calendar }
    }
}

/// What staff added or took off. It stays on the bill however the time is priced again.
fn is_adjustment(line: &Line) -> bool {
    line.is(LineKind::Damage) || line.is(CommonLine::Refund) || line.is(CommonLine::Waiver)
}

impl Visit<'_> {
    /// The bill for what was booked, with its discounts.
    pub(super) fn booked_lines(&self) -> Vec<Line> {
        self.order.lines().iter().filter(|line| !is_adjustment(line) && !line.is(LineKind::Overtime)).cloned().collect()
    }

    /// A waiver covers earlier damage first. The rest shrinks with the charges, or it would pay for one that is gone.
    pub(super) fn with_adjustments(&self, mut lines: Vec<Line>) -> Vec<Line> {
        let (adjustments, charges): (Vec<_>, _) = self.order.lines().iter().cloned().partition(is_adjustment);
        // Overtime that is still running has not been waived.
        let charges = if self.booking.finished_at.is_some() { charges } else { self.booked_lines() };
        let mut fall = (Line::total(&charges) - Line::total(&lines)).max(Money::ZERO);
        let mut damage = Money::ZERO;
        for mut line in adjustments {
            if line.is(LineKind::Damage) {
                damage += line.amount;
            } else if line.is(CommonLine::Waiver) {
                let for_damage = damage.min(-line.amount);
                let lapsed = fall.min(-line.amount - for_damage);
                (line.amount, damage, fall) = (line.amount + lapsed, damage - for_damage, fall - lapsed);
            }
            lines.extend((line.amount != Money::ZERO).then_some(line));
        }
        Line::never_below_zero(lines)
    }

    /// The least that finishing early costs.
    pub(super) fn least_charge(&self) -> Money {
        let is_fixed = self.booking.metered || self.booking.finished_at.is_some();
        let fee = if is_fixed { Money::ZERO } else { self.rules.cancellation_fee(Line::total(&self.booked_lines())) };
        fee.max(self.booking.kept_fee)
    }

    /// How long the guest has had the space. A walk-in's meter runs from the payment, and stops for pauses.
    fn time_used(&self, at: Moment) -> Duration {
        let booking = &self.booking;
        if !booking.metered {
            return (at - booking.began_at()).max(Duration::ZERO);
        }
        let from = self.order.paid_at.map_or(booking.starts_at, |paid| paid.max(booking.starts_at));
        let until = at.min(booking.ends_at).min(booking.paused_at.unwrap_or(at));
        (until - from - Duration::from_millis(booking.paused_ms)).max(Duration::ZERO)
    }

    pub(super) async fn final_lines(&self, tx: &mut Tx, at: Moment) -> Result<Vec<Line>> {
        let end = self.booking.ends_at;
        let overstays =
            self.state()? == State::Overtime || self.order.lines().iter().any(|line| line.is(LineKind::Overtime));
        if !overstays || at <= end {
            return self.lines_without_overtime(tx, at).await;
        }
        let overtime = pricing::overtime(&self.plan, at - end - outages::within(tx, end, at).await?);
        Ok(self.with_adjustments(self.booked_lines().into_iter().chain(overtime).collect()))
    }

    async fn lines_without_overtime(&self, connection: &mut Connection, at: Moment) -> Result<Vec<Line>> {
        let (booking, booked) = (&self.booking, self.booked_lines());
        let (from, to) = if booking.metered {
            (booking.starts_at, booking.starts_at + self.time_used(at))
        } else if at < booking.ends_at && booking.early_finish(self.order, &self.plan) == EarlyFinish::ChargeUsed {
            (booking.began_at(), at)
        } else {
            return Ok(self.with_adjustments(booked));
        };
        let place = Place::load(connection, self.order.shop_id).await?;
        let tariff = place.tariff(&self.plan);
        let Some(mut used) = tariff.used(booking.stay(), from, to) else { return Ok(self.with_adjustments(booked)) };
        used.extend(Discounts::held(connection, &booked).await?.lines(tariff.billed(&used, booking.persons)));
        Ok(self.with_adjustments(pricing::early_finish(used, booked, self.least_charge())))
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_bill))
}

#[derive(Serialize, ToSchema)]
struct Bill {
    lines: Vec<Line>,
    total: Money,
    /// Pauses excluded.
    used_minutes: i64,
}

/// Shows what a running visit would cost if it were finished now.
#[utoipa::path(get, path = "/orders/{id}/bill", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = Bill)))]
async fn get_bill(member: Member, Path(id): Path<OrderId>) -> Result<Json<Bill>> {
    let now = member.app.clock.now();
    look(&member, id, async |connection, visit| {
        ensure_stage(visit.state()?.is_running())?;
        let lines = match visit.state()? {
            State::Overtime => visit.order.lines().to_vec(),
            _ => visit.lines_without_overtime(connection, now).await?,
        };
        let used_minutes = (now + visit.time_used(now)).started_minutes_since(now);
        Ok(Json(Bill { total: Line::total(&lines), lines, used_minutes }))
    })
    .await
}
