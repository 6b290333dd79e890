//! Walking in: a booking from now that is prepaid, and then billed for the time used.

use base::{Moment, Money, Name, Result, SpaceId, ensure_valid, minutes};
use commerce::offers::cards::CardId;
use commerce::offers::coupons::CouponId;
use commerce::orders::{Channel, OrderView};
use db::params;
use platform::http::{Answer, Call, Json, Member, Path, Query};
use platform::{App, Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::offer::Offer;
use crate::pricing::Stay;
use crate::quote::BookingRequest;
use crate::{BookingRefusal, booking, claims, policy};

const USUAL_MINUTES: [i64; 4] = [60, 120, 180, 240];
/// Less free time than this is not offered.
const FEWEST_MINUTES: i64 = 10;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_walk_in)).routes(routes!(create_walk_in))
}

/// The time that a guest who walks in now can have.
struct Opening {
    start: Moment,
    free_minutes: i64,
}

impl Opening {
    async fn of(app: &App, offer: &Offer) -> Result<Self> {
        if !offer.house_rules.walk_ins {
            return Err(BookingRefusal::NoWalkIns.into());
        }
        offer.ensure_in_order()?;
        let (now, space, mut connection) = (app.clock.now(), offer.space.id, app.db.read().await?);
        let (this_minute, next_minute) = (now.floor_minute(), now.floor_minute() + minutes(1));
        let sql = "select ends_at from claims where space_id = $1 and starts_at < $2 order by starts_at desc limit 1";
        // A visit that has just finished keeps its claim to the end of the minute.
        let start =
            connection.value(sql, params![space, next_minute]).await?.map_or(this_minute, |end| this_minute.max(end));
        let cleaning = minutes(offer.space.cleaning_minutes.into());
        let next = claims::next_start(&mut connection, space, start).await?.map(|next| next - cleaning);
        let latest = (start + policy::LONGEST_BOOKING).min(next.unwrap_or(Moment::LATEST));
        let until = offer.shop.open_until(start, latest, &offer.calendar);
        if start > next_minute || latest < start + minutes(FEWEST_MINUTES) {
            return Err(BookingRefusal::InUse.into());
        }
        if until < start + minutes(FEWEST_MINUTES) {
            return Err(BookingRefusal::ShopClosed.into());
        }
        offer.ensure_clean_by(&mut connection, start, now).await?;
        Ok(Self { start, free_minutes: until.started_minutes_since(start) })
    }
}

/// The `usual` lengths that fit into `free` minutes, and then all of those if the longest does not.
pub fn lengths(usual: &[i64], free: i64) -> Vec<i64> {
    let mut lengths: Vec<_> = usual.iter().map(|&length| length.min(free)).filter(|&length| length > 0).collect();
    lengths.dedup();
    lengths
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Party {
    /// 1 by default.
    persons: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct WalkInOffer {
    /// Until the next claim or closing time.
    free_minutes: i64,
    options: Vec<Prepayment>,
    deposit: Money,
    /// How long the guest can pause, in all.
    pause_minutes: u32,
}

#[derive(Serialize, ToSchema)]
struct Prepayment {
    minutes: i64,
    total: Money,
}

/// Shows how long a space is free from now, and what prepaying costs. It refuses as walking in would.
#[utoipa::path(get, path = "/spaces/{id}/walk-in", tag = "bookings", params(Party), responses((status = 200, body = WalkInOffer)))]
async fn get_walk_in(call: Call, Path(id): Path<SpaceId>, Query(party): Query<Party>) -> Result<Json<WalkInOffer>> {
    let (offer, persons) = (Offer::get(&call.app, id).await?, party.persons.unwrap_or(1));
    offer.ensure_room_for(persons)?;
    let Opening { start, free_minutes } = Opening::of(&call.app, &offer).await?;
    let option = |length| {
        let price = offer.tariff().quote(Stay::plain(start, start + minutes(length), persons))?;
        Ok(Prepayment { minutes: length, total: price.total() })
    };
    let usual = USUAL_MINUTES.map(|length| offer.tariff().covered_by(length));
    let options = lengths(&usual, free_minutes).into_iter().map(option).collect::<Result<_>>()?;
    let pause_minutes = call.app.settings::<policy::Rules>().pause_minutes;
    Ok(Json(WalkInOffer { free_minutes, options, pause_minutes, deposit: offer.space.plan.0.deposit }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WalkInRequest {
    space_id: SpaceId,
    /// How long to prepay for. It is raised to what that price covers, and cut to the time that is free.
    minutes: u32,
    persons: Option<u32>,
    extras: Option<Vec<Name>>,
    card_id: Option<CardId>,
    coupon_id: Option<CouponId>,
}

/// Claims a space from now for as long as the prepayment covers. The meter starts when that is paid.
#[utoipa::path(post, path = "/walk-ins", tag = "bookings", security(("bearer" = [])), request_body = WalkInRequest, responses((status = 201, body = OrderView)))]
async fn create_walk_in(member: Member, Json(request): Json<WalkInRequest>) -> Result<Answer> {
    let WalkInRequest { space_id, minutes: wanted, persons, extras, card_id, coupon_id } = request;
    let is_in_range = (FEWEST_MINUTES..=policy::LONGEST_BOOKING.as_mins()).contains(&wanted.into());
    ensure_valid(is_in_range, "minutes", "From 10 to 1,440 minutes.", "应在 10 到 1440 分钟之间。")?;
    let offer = Offer::get(&member.app, space_id).await?;
    let Opening { start, free_minutes } = Opening::of(&member.app, &offer).await?;
    let end = start + minutes(free_minutes.min(offer.tariff().covered_by(wanted.into())));
    let request = BookingRequest { space_id, start, end, persons, package: None, extras, card_id, coupon_id };
    booking::book(&member, &offer, &request, Channel::WalkIn).await
}
