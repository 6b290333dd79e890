//! A space's day, as guests see it.

use base::{Duration, Moment, OrderId, Phrase, Refusal, Result, SpaceId, Zone, minutes};
use commerce::orders;
use db::params;
use jiff::civil::Date;
use platform::http::{Call, Json, Path, Query};
use platform::settings::General;
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::claims::{self, Claim};
use crate::offer::Offer;

const SLOT: Duration = minutes(30);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_schedule))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct LocalDay {
    /// A date in the shop's zone; today by default.
    #[param(value_type = Option<String>, format = Date)]
    date: Option<Date>,
}

impl LocalDay {
    pub fn bounds(&self, zone: &Zone, now: Moment) -> Result<(Moment, Moment)> {
        let detail = Phrase::new("That date is out of range.", "日期超出了范围。");
        zone.day(self.date.unwrap_or_else(|| zone.local(now).date()))
            .ok_or_else(|| Refusal::invalid("date", detail).into())
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct ScheduleQuery {
    /// A date in the shop's zone; today by default.
    #[param(value_type = Option<String>, format = Date)]
    date: Option<Date>,
    /// One of the member's own bookings, whose time counts as free because they are changing it.
    ignore_order_id: Option<OrderId>,
}

#[derive(Serialize, ToSchema)]
struct Schedule {
    /// Each half hour of the day in which the shop is open.
    slots: Vec<Slot>,
    /// The exact times that are claimed, cleaning included.
    taken: Vec<Span>,
    /// The earliest start, while the space is dirty and its shop does not sell it for now.
    bookable_from: Option<Moment>,
    /// The latest start that can be booked now.
    bookable_until: Moment,
    /// A lock on the way in is dead, so no slot is available.
    out_of_order: bool,
}

#[derive(Serialize, ToSchema)]
struct Slot {
    start: Moment,
    end: Moment,
    /// Not over, and touched by no claim.
    available: bool,
}

#[derive(Serialize, ToSchema)]
struct Span {
    start: Moment,
    end: Moment,
}

/// Shows which half hours of a day are free.
#[utoipa::path(get, path = "/spaces/{id}/schedule", tag = "spaces", params(ScheduleQuery), responses((status = 200, body = Schedule)))]
async fn get_schedule(
    call: Call,
    Path(id): Path<SpaceId>,
    Query(query): Query<ScheduleQuery>,
) -> Result<Json<Schedule>> {
    let (offer, now) = (Offer::get(&call.app, id).await?, call.app.clock.now());
    let (from, until) = LocalDay { date: query.date }.bounds(&offer.shop.timezone, now)?;
    let clauses = format!("where {} order by starts_at", claims::touching("$1"));
    let mut connection = call.app.db.read().await?;
    let mut claims: Vec<Claim> = connection.all(&clauses, params![id, from, until]).await?;
    if let Some(own) = query.ignore_order_id {
        orders::load_own(&mut connection, call.member()?, own).await?;
        claims.retain(|claim| claim.order_id != Some(own));
    }
    let out_of_order = offer.is_out_of_order();
    let bookable_from = offer.bookable_from(&mut connection, now).await?;
    drop(connection);

    let starts = std::iter::successors(Some(from), |&start| Some(start + SLOT)).take_while(|&start| start < until);
    let mut closes_at = from;
    let open = starts.map(|start| (start, start + SLOT)).filter(|&(start, end)| {
        if end > closes_at {
            closes_at = offer.shop.open_until(start, until + SLOT, &offer.calendar);
        }
        end <= closes_at
    });
    let slot = |(start, end)| {
        let is_claimed = claims.iter().any(|claim| claim.starts_at < end && start < claim.ends_at);
        Slot { start, end, available: end > now && !is_claimed && !out_of_order }
    };
    Ok(Json(Schedule {
        slots: open.map(slot).collect(),
        taken: claims.iter().map(|claim| Span { start: claim.starts_at, end: claim.ends_at }).collect(),
        bookable_from,
        out_of_order,
        bookable_until: now + call.app.settings::<General>().horizon(),
    }))
}
