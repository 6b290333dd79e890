//! Staying longer. Time that is bought during overtime takes the place of that charge.

use base::{Moment, Money, OrderId, Result, ensure_valid, minutes};
use commerce::orders::{Line, OrderView};
use platform::http::{Answer, Json, Member, Path};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bill::Place;
use super::pending::Change;
use super::{ChangeKind, Visit, act, ensure_stage, look};
use crate::{BookingRefusal, claims, policy, walk_in};

const USUAL_MINUTES: [i64; 4] = [30, 60, 120, 180];

impl Visit<'_> {
    fn extension_lines(&self, place: &Place, end: Moment) -> Vec<Line> {
        place.tariff(&self.plan).extension(self.booking.stay(), &self.booked_lines(), end)
    }

    /// The booking with `length` more minutes, and the price of those added to its bill and asked for.
    pub(super) async fn extension(&mut self, tx: &mut Tx, length: u32) -> Result<Change> {
        self.start_afresh(tx).await?;
        ensure_stage(self.booking.can_extend(self.state()?, tx.now))?;
        let (place, end) = (Place::load(tx, self.order.shop_id).await?, self.booking.ends_at + minutes(length.into()));
        let is_ahead = length > 0 && end > tx.now;
        ensure_valid(is_ahead, "minutes", "The new end must be later than now.", "续时后的结束时间必须晚于现在。")?;
        let is_short_enough = end - self.booking.starts_at <= policy::LONGEST_BOOKING;
        ensure_valid(is_short_enough, "minutes", "A booking lasts at most 24 hours.", "单次预订最长 24 小时。")?;
        if !place.shop.is_open(self.booking.ends_at, end, &place.calendar) {
            return Err(BookingRefusal::ShopClosed.into());
        }
        let (added, booked) = (self.extension_lines(&place, end), self.as_booked(ChangeKind::Extension));
        Ok(Change { end, asked: Line::total(&added), lines: [&booked.lines[..], &added].concat(), ..booked })
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_extensions)).routes(routes!(extend_booking))
}

#[derive(Serialize, ToSchema)]
struct Extensions {
    /// From the booked end until the next claim or closing time.
    free_minutes: i64,
    options: Vec<Extension>,
}

#[derive(Serialize, ToSchema)]
struct Extension {
    minutes: i64,
    end: Moment,
    amount: Money,
}

/// Shows by how much a booking can be extended, and what that costs.
#[utoipa::path(get, path = "/orders/{id}/extensions", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = Extensions)))]
async fn list_extensions(member: Member, Path(id): Path<OrderId>) -> Result<Json<Extensions>> {
    let now = member.app.clock.now();
    look(&member, id, async |connection, visit| {
        ensure_stage(visit.state()?.is_live())?;
        let (booking, place) = (&visit.booking, Place::load(connection, visit.order.shop_id).await?);
        let after = booking.ends_at.max(booking.claimed_from + minutes(1));
        let next = claims::next_start(connection, booking.space_id, after).await?.map(|next| next - booking.cleaning());
        let latest = (booking.starts_at + policy::LONGEST_BOOKING).min(next.unwrap_or(Moment::LATEST));
        let free_minutes =
            place.shop.open_until(booking.ends_at, latest, &place.calendar).started_minutes_since(booking.ends_at);
        let option = |length| {
            let end = booking.ends_at + minutes(length);
            (end > now).then(|| Extension {
                minutes: length,
                end,
                amount: Line::total(&visit.extension_lines(&place, end)),
            })
        };
        let options = walk_in::lengths(&USUAL_MINUTES, free_minutes).into_iter().filter_map(option).collect();
        Ok(Json(Extensions { free_minutes, options }))
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ExtensionRequest {
    /// Counted from the booked end.
    minutes: u32,
}

/// Holds more time until what it costs, which becomes `due`, is paid.
#[utoipa::path(post, path = "/orders/{id}/extend", tag = "bookings", security(("bearer" = [])), request_body = ExtensionRequest, responses((status = 200, body = OrderView)))]
async fn extend_booking(
    member: Member,
    Path(id): Path<OrderId>,
    Json(request): Json<ExtensionRequest>,
) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| {
        commerce::orders::ensure_not_banned(tx, member.id).await?;
        let change = visit.extension(tx, request.minutes).await?;
        visit.propose(tx, change).await
    })
    .await
}
