//! Power and presence over time, for staff.

use base::{Duration, Found, Moment, OrderId, Result, SpaceId, days, ensure_valid};
use db::params;
use devices::readings::{Readings, Series};
use platform::http::{Json, Query};
use platform::staff::{Own, Staff, can};
use platform::{Routes, routes};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::space::Space;
use crate::visit::Booking;

const LONGEST_CHART: Duration = days(31);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_space_readings)).routes(routes!(get_visit_readings))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Stretch {
    /// A day before `to` by default, and at most 31.
    from: Option<Moment>,
    /// Now by default.
    to: Option<Moment>,
}

/// Shows a space's power and presence over time.
#[utoipa::path(get, path = "/admin/spaces/{id}/readings", tag = "spaces", params(Stretch), responses((status = 200, body = Readings)))]
async fn get_space_readings(
    staff: Staff<can::View>,
    Own(id): Own<SpaceId>,
    Query(stretch): Query<Stretch>,
) -> Result<Json<Readings>> {
    let now = staff.app.clock.now();
    let to = stretch.to.unwrap_or(now);
    let from = stretch.from.unwrap_or(to - days(1));
    ensure_valid(
        from < to && to - from <= LONGEST_CHART,
        "from",
        "Choose a stretch of up to 31 days.",
        "请选择不超过 31 天的时间段。",
    )?;
    let mut connection = staff.app.db.read().await?;
    Space::load(&mut connection, id).await?;
    Ok(Json(Series::of(&staff.app, &mut connection, id, from.min(now), to.min(now)).await?.into()))
}

/// Shows the power and presence of a visit so far, in the space where it is or ended.
#[utoipa::path(get, path = "/admin/orders/{id}/readings", tag = "bookings", responses((status = 200, body = Readings)))]
async fn get_visit_readings(staff: Staff<can::View>, Own(id): Own<OrderId>) -> Result<Json<Readings>> {
    let (now, mut connection) = (staff.app.clock.now(), staff.app.db.read().await?);
    let booking: Booking = connection.find("where order_id = $1", params![id]).await?.found()?;
    let from = booking.began_at().max(booking.claimed_from).min(now);
    let until = booking.in_use_until.map_or(from, |until| booking.finished_at.unwrap_or(until).min(now));
    Ok(Json(Series::of(&staff.app, &mut connection, booking.space_id, from, until).await?.into()))
}
