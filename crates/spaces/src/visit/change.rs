//! A guest changes the time, the space or the party before the start, and pays or gets back the difference.

use base::{Moment, Money, OrderId, Result, ensure_valid};
use commerce::offers::Discounts;
use commerce::orders::{self, Channel, Line, OrderView};
use db::Connection;
use devices::unlocks;
use platform::http::{Answer, Json, Member, Path};
use platform::{App, Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::pending::Change;
use super::{ChangeKind, Visit, act, ensure_stage, look};
use crate::offer::Offer;
use crate::pricing::{self, Tariff};
use crate::quote::BookingRequest;
use crate::{BookingRefusal, claims};

impl Visit<'_> {
    /// `asked` is negative if money goes back.
    async fn change(
        &self,
        app: &App,
        connection: &mut Connection,
        now: Moment,
        offer: &Offer,
        request: &BookingRequest,
    ) -> Result<Change> {
        let (state, stay, space) = (self.state()?, request.stay(), &offer.space);
        ensure_stage(self.booking.can_change(state, now))?;
        self.ensure_same_shop(offer)?;
        let (english, chinese) =
            ("A booking keeps the card and coupon that it has.", "修改预订时不能更换时长卡或优惠券。");
        ensure_valid(!request.names_discount(), "coupon_id", english, chinese)?;
        offer.ensure_room_for(stay.persons)?;
        offer.ensure_bookable(stay.start, stay.end, app)?;
        offer.ensure_clean_by(connection, stay.start, now).await?;
        offer.ensure_admits(connection, self.order.member_id, stay.start).await?;
        if stay.start < self.booking.starts_at || space.kind != self.booking.space_kind {
            offer.ensure_not_into_tonight(connection, self.order.member_id, now, stay.start).await?;
        }

        // In its own space a booking keeps the prices that it was made under.
        let (plan, plan_version_id, deposit) = match space.id == self.booking.space_id {
            true => (&*self.plan, self.booking.plan_version_id, self.order.deposit),
            false => (&space.plan.0, space.plan_version_id, space.plan.0.deposit),
        };
        let tariff = Tariff { plan, ..offer.tariff() };
        let mut lines = tariff.quote(stay)?.lines;
        if self.order.channel == Channel::Import {
            // It was priced elsewhere, so only what the change makes of the plan's price is paid or returned.
            let at_plan = Tariff { plan: &self.plan, ..tariff }.price(self.booking.stay())?.total();
            let above_plan = Line::total(&self.booked_lines()) - at_plan;
            lines.iter_mut().take(1).for_each(|time| time.amount = (time.amount + above_plan).max(Money::ZERO));
        }
        let discounts = Discounts::held(connection, self.order.lines()).await?.allowed_for(offer.purpose(stay.start));
        let discounts = discounts.for_packages(|code| tariff.package_minutes(code, stay.start, stay.persons).is_some());
        lines.extend(discounts.lines(tariff.billed(&lines, stay.persons)));
        // Otherwise a late change to a short or distant booking would be a way round the cancellation fee.
        let kept_fee = self.booking.cancellation_fee(self.order, state, now, &self.rules).unwrap_or_default();
        let lines = pricing::at_least(lines, kept_fee);
        Ok(Change {
            kind: ChangeKind::Change,
            space_id: space.id,
            space_name: space.name.clone(),
            plan_version_id,
            start: stay.start,
            end: stay.end,
            persons: stay.persons,
            package: stay.package.cloned(),
            extras: stay.extras.to_vec(),
            cleaning_minutes: space.cleaning_minutes,
            kept_fee,
            deposit,
            asked: Line::total(&self.with_adjustments(lines.clone())) + deposit - self.order.held(),
            lines,
        })
    }

    pub(super) fn ensure_same_shop(&self, offer: &Offer) -> Result<()> {
        ensure_valid(
            offer.shop.id == self.order.shop_id,
            "space_id",
            "Choose a space in the same shop.",
            "只能换到同一家门店的空间。",
        )
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(quote_change)).routes(routes!(change_booking))
}

#[derive(Serialize, ToSchema)]
struct ChangeQuote {
    lines: Vec<Line>,
    total: Money,
    deposit: Money,
    /// More to pay, or what goes back if it is negative.
    difference: Money,
}

/// Prices a change. It ignores other bookings.
#[utoipa::path(post, path = "/orders/{id}/change-quote", tag = "bookings", security(("bearer" = [])), request_body = BookingRequest, responses((status = 200, body = ChangeQuote)))]
async fn quote_change(
    member: Member,
    Path(id): Path<OrderId>,
    Json(request): Json<BookingRequest>,
) -> Result<Json<ChangeQuote>> {
    let (app, offer) = (&member.app, Offer::get(&member.app, request.space_id).await?);
    look(&member, id, async |connection, visit| {
        let change = visit.change(app, connection, app.clock.now(), &offer, &request).await?;
        let lines = visit.with_adjustments(change.lines);
        Ok(Json(ChangeQuote { total: Line::total(&lines), lines, deposit: change.deposit, difference: change.asked }))
    })
    .await
}

/// Changes a booking at once if it costs no more. Otherwise the new time is held until what is `due` is paid.
#[utoipa::path(post, path = "/orders/{id}/change", tag = "bookings", security(("bearer" = [])), request_body = BookingRequest, responses((status = 200, body = OrderView)))]
async fn change_booking(
    member: Member,
    Path(id): Path<OrderId>,
    Json(request): Json<BookingRequest>,
) -> Result<Answer> {
    let (app, offer) = (&member.app, Offer::get(&member.app, request.space_id).await?);
    act(&member, id, Some(request.space_id), async |tx, visit| {
        let now = tx.now;
        orders::ensure_not_banned(tx, member.id).await?;
        if unlocks::any_in_flight(tx, visit.order).await? {
            return Err(BookingRefusal::UnlockInFlight.into());
        }
        visit.start_afresh(tx).await?;
        claims::catch_up_occupant(tx, request.space_id).await?;
        let change = visit.change(app, tx, now, &offer, &request).await?;
        visit.propose(tx, change).await
    })
    .await
}
