//! What staff do to a booking on a guest's behalf. Each takes a reason, which the journal keeps.

use base::{Moment, Money, OrderId, Reason, Result, SpaceId, ensure_valid};
use commerce::orders::{self, Line, StaffOrder};
use devices::outputs::Role;
use devices::unlocks;
use platform::http::{Answer, Json};
use platform::staff::{Because, Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::pending::Change;
use super::{ChangeKind, Visit, ensure_stage};
use crate::claims;
use crate::machine::State;
use crate::offer::Offer;
use crate::pricing::{LineKind, Stay};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(admit_guest))
        .routes(routes!(move_booking))
        .routes(routes!(extend_for_guest))
        .routes(routes!(finish_for_guest))
        .routes(routes!(charge_damage))
}

/// Runs a staff action on a booking, and answers with the order. `target` is a space that it may move to.
pub(super) async fn act(
    staff: Staff<can::Operate>,
    id: OrderId,
    target: Option<SpaceId>,
    action: impl AsyncFnOnce(&mut Tx, &mut Visit<'_>) -> Result<()> + Clone,
) -> Result<Answer> {
    staff
        .ok(async move |tx| {
            claims::lock_spaces_of(tx, id, target).await?;
            let mut order = orders::lock(tx, id).await?;
            let mut visit = Visit::load(tx, &mut order).await?;
            action(tx, &mut visit).await?;
            StaffOrder::of(tx, order).await
        })
        .await
}

/// Records that staff have let the guest in. It is the entry, so the power comes on, but no lock opens.
#[utoipa::path(post, path = "/admin/orders/{id}/admit", tag = "bookings", request_body = Because, responses((status = 200, body = StaffOrder)))]
async fn admit_guest(staff: Staff<can::Operate>, Own(id): Own<OrderId>, Json(input): Json<Because>) -> Result<Answer> {
    act(staff.because(&input.reason), id, None, async |tx, visit| visit.admit(tx).await).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffMove {
    /// In the same shop.
    space_id: SpaceId,
    /// The times can change only before the visit has begun.
    start: Option<Moment>,
    end: Option<Moment>,
    reason: Reason,
}

/// Moves a booking to another space or time, at the same price.
#[utoipa::path(post, path = "/admin/orders/{id}/move", tag = "bookings", request_body = StaffMove, responses((status = 200, body = StaffOrder)))]
async fn move_booking(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<StaffMove>,
) -> Result<Answer> {
    let offer = Offer::get(&staff.app, input.space_id).await?;
    act(staff.because(&input.reason), id, Some(input.space_id), async |tx, visit| {
        visit.ensure_same_shop(&offer)?;
        offer.ensure_room_for(visit.booking.persons)?;
        let (space, booked) = (&offer.space, (visit.booking.starts_at, visit.booking.ends_at));
        let (start, end) = (input.start.unwrap_or(booked.0), input.end.unwrap_or(booked.1));
        offer.ensure_no_known_minor(tx, visit.order.member_id, start).await?;
        if (start, end) == booked {
            let is_elsewhere = space.id != visit.booking.space_id;
            ensure_valid(is_elsewhere, "space_id", "Choose another space or time.", "请选择其他空间或时间。")?;
            return visit.relocate(tx, space).await;
        }
        visit.start_afresh(tx).await?;
        ensure_stage(visit.state()? == State::Paid)?;
        Stay::plain(start, end, visit.booking.persons).validate()?;
        offer.ensure_bookable(start, end, &tx.app)?;
        let now = tx.now;
        unlocks::cut_short(tx, visit.order, Role::Door, now).await?;
        let (space_id, space_name, cleaning_minutes) = (space.id, space.name.clone(), space.cleaning_minutes);
        let change =
            Change { space_id, space_name, cleaning_minutes, start, end, ..visit.as_booked(ChangeKind::Change) };
        visit.propose(tx, change).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffExtension {
    /// Counted from the booked end.
    minutes: u32,
    /// Whether its price goes on the bill, to be settled at the end.
    charge: bool,
    reason: Reason,
}

/// Extends a booking at once.
#[utoipa::path(post, path = "/admin/orders/{id}/extend", tag = "bookings", request_body = StaffExtension, responses((status = 200, body = StaffOrder)))]
async fn extend_for_guest(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<StaffExtension>,
) -> Result<Answer> {
    act(staff.because(&input.reason), id, None, async |tx, visit| {
        let priced = visit.extension(tx, input.minutes).await?;
        let lines = if input.charge { priced.lines.clone() } else { visit.booked_lines() };
        visit.propose(tx, Change { lines, asked: Money::ZERO, ..priced }).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffFinish {
    /// Now by default.
    at: Option<Moment>,
    reason: Reason,
}

/// Ends a visit as of a moment that has passed. One that has already ended is billed again up to an earlier moment.
#[utoipa::path(post, path = "/admin/orders/{id}/finish", tag = "bookings", request_body = StaffFinish, responses((status = 200, body = StaffOrder)))]
async fn finish_for_guest(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<StaffFinish>,
) -> Result<Answer> {
    act(staff.because(&input.reason), id, None, async |tx, visit| {
        let (state, at) = (visit.state()?, input.at.unwrap_or(tx.now));
        ensure_stage(state.is_running() || (state.is_finished() && input.at.is_some()))?;
        let is_within =
            visit.booking.began_at().floor_minute() <= at && at <= visit.booking.finished_at.unwrap_or(tx.now);
        ensure_valid(
            is_within,
            "at",
            "Choose a time during the visit that has passed.",
            "请选择使用期间一个已经过去的时间。",
        )?;
        if state.is_running() {
            return visit.end(tx, at).await;
        }
        let lines = visit.final_lines(tx, at).await?;
        tx.journal(id, visit.order.note("end_corrected")).await?;
        visit.trim_claim(tx, at).await?;
        visit.booking.finished_at = Some(at);
        visit.booking.save(tx).await?;
        visit.order.correct(tx, lines).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Damage {
    amount: Money,
    reason: Reason,
}

/// Adds damage to the bill. The deposit covers it if that is still held, and the rest becomes due.
#[utoipa::path(post, path = "/admin/orders/{id}/damage", tag = "bookings", request_body = Damage, responses((status = 200, body = StaffOrder)))]
async fn charge_damage(staff: Staff<can::Operate>, Own(id): Own<OrderId>, Json(input): Json<Damage>) -> Result<Answer> {
    ensure_valid(input.amount.is_positive(), "amount", "Enter more than nothing.", "金额必须大于 0。")?;
    act(staff.because(&input.reason), id, None, async |tx, visit| {
        let (state, lines) = (visit.state()?, visit.order.lines_and(Line::new(LineKind::Damage, input.amount)));
        ensure_stage(state.is_running() || state.is_finished())?;
        tx.journal(id, visit.order.note("damage_charged").amount(input.amount)).await?;
        if state.is_finished() {
            return visit.order.correct(tx, lines).await;
        }
        visit.order.run_up(tx, lines).await?;
        visit.order.announce(tx)
    })
    .await
}
