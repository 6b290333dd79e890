//! A shop's day, as staff see it.

use base::{Found, Moment, Name, OrderId, Phone, Reason, Result, ShopId, SpaceId};
use db::params;
use devices::outputs::{Fittings, Online, Role};
use platform::http::{Json, Query};
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use crate::blocks::BlockId;
use crate::machine::State;
use crate::power::PowerMode;
use crate::schedule::LocalDay;
use crate::{claims, cleaning};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_timeline))
}

#[derive(Serialize, ToSchema)]
struct Timeline {
    start: Moment,
    end: Moment,
    spaces: Vec<TimelineSpace>,
}

#[derive(Serialize, ToSchema)]
struct TimelineSpace {
    id: SpaceId,
    name: Name,
    kind: Name,
    /// Null without a relay, or before it has confirmed anything.
    power_on: Option<bool>,
    /// Null without a lock.
    lock_online: Option<bool>,
    dirty: bool,
    power_mode: PowerMode,
    /// When staff stop holding the power on or off.
    power_until: Option<Moment>,
    claims: Vec<TimelineClaim>,
}

#[derive(Serialize, ToSchema)]
struct TimelineClaim {
    start: Moment,
    /// Cleaning included.
    end: Moment,
    /// Either this or `block` is set.
    booking: Option<TimelineBooking>,
    block: Option<TimelineBlock>,
}

#[derive(Serialize, ToSchema)]
struct TimelineBlock {
    id: BlockId,
    reason: Reason,
    weekly: bool,
}

#[derive(Serialize, ToSchema)]
struct TimelineBooking {
    order_id: OrderId,
    number: String,
    state: State,
    start: Moment,
    end: Moment,
    cleaning_minutes: u32,
    phone: Phone,
    entered: bool,
}

db::record! {
    struct BookedClaim from "spaces cross join claims join bookings on bookings.order_id = claims.order_id
        join orders on orders.id = claims.order_id join members on members.id = member_id" {
        space_id: SpaceId = "spaces.id",
        claim_start: Moment = "claims.starts_at",
        claim_end: Moment = "claims.ends_at",
        order_id: OrderId = "orders.id",
        /// Time that is held for a change shows like any other that is not paid for.
        state: State = "case when is_hold then 'pending_payment' else state end",
        start: Moment = "case when is_hold then claims.starts_at else bookings.starts_at end",
        end: Moment = "case when is_hold then claims.ends_at else bookings.ends_at end",
        cleaning_minutes: u32 = "bookings.cleaning_minutes",
        phone: Phone,
        entered: bool = "entered_at is not null",
    }
}

impl From<&BookedClaim> for TimelineClaim {
    fn from(claim: &BookedClaim) -> Self {
        let BookedClaim { order_id, state, start, end, cleaning_minutes, entered, .. } = *claim;
        let (number, phone) = (order_id.number(), claim.phone.clone());
        let booking = TimelineBooking { order_id, number, state, start, end, cleaning_minutes, phone, entered };
        Self { start: claim.claim_start, end: claim.claim_end, booking: Some(booking), block: None }
    }
}

db::record! {
    struct BlockedClaim from "spaces cross join claims join blocks on blocks.id = block_id" {
        space_id: SpaceId = "spaces.id",
        start: Moment = "claims.starts_at",
        end: Moment = "claims.ends_at",
        block_id: BlockId,
        reason: Reason,
        weekly: bool,
    }
}

impl From<&BlockedClaim> for TimelineClaim {
    fn from(claim: &BlockedClaim) -> Self {
        let block = TimelineBlock { id: claim.block_id, reason: claim.reason.clone(), weekly: claim.weekly };
        Self { start: claim.start, end: claim.end, booking: None, block: Some(block) }
    }
}

type SpaceRow = (SpaceId, Name, Name, bool, bool, PowerMode, Option<Moment>);

/// Shows one local day of every space in a shop. A retired space appears only if it has a claim that day.
#[utoipa::path(get, path = "/admin/shops/{id}/timeline", tag = "bookings", params(LocalDay),
    responses((status = 200, body = Timeline)))]
async fn get_timeline(
    staff: Staff<can::View>,
    Own(shop): Own<ShopId>,
    Query(day): Query<LocalDay>,
) -> Result<Json<Timeline>> {
    let mut snapshot = staff.app.db.snapshot().await?;
    let (start, end) = day.bounds(&Shop::load(&mut snapshot, shop).await?.found()?.timezone, staff.app.clock.now())?;
    let sql = format!(
        "select id, name, kind, retired, {}, coalesce(mode, 'auto'), case when mode <> 'auto' then ends_at end
     from spaces left join space_power on space_power.space_id = id where shop_id = $1 order by id",
        cleaning::IS_DIRTY
    );
    let spaces: Vec<SpaceRow> = snapshot.rows(&sql, params![shop]).await?;
    let clauses = format!("where spaces.shop_id = $1 and {}", claims::touching("spaces.id"));
    let booked: Vec<BookedClaim> = snapshot.all(&clauses, params![shop, start, end]).await?;
    let blocked: Vec<BlockedClaim> = snapshot.all(&clauses, params![shop, start, end]).await?;
    let fittings = Fittings::of(&mut snapshot, &Vec::from_iter(spaces.iter().map(|space| (shop, space.0)))).await?;
    let online = Online::in_shop(&staff.app, &mut snapshot, shop).await?;

    let row = |(id, name, kind, is_retired, dirty, power_mode, power_until): SpaceRow| {
        let mut claims: Vec<_> = booked.iter().filter(|claim| claim.space_id == id).map(TimelineClaim::from).collect();
        claims.extend(blocked.iter().filter(|claim| claim.space_id == id).map(TimelineClaim::from));
        claims.sort_by_key(|claim| claim.start);
        let power_on = fittings.serving(shop, id, Role::Power).iter().filter_map(|relay| relay.confirmed_on).max();
        let lock_online = fittings.serving(shop, id, Role::Door).iter().map(|lock| online.reaches(lock)).min();
        let is_shown = !is_retired || !claims.is_empty();
        is_shown.then_some(TimelineSpace {
            id,
            name,
            kind,
            power_on,
            lock_online,
            dirty,
            power_mode,
            power_until,
            claims,
        })
    };
    Ok(Json(Timeline { start, end, spaces: spaces.into_iter().filter_map(row).collect() }))
}
