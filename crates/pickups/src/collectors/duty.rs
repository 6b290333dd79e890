//! A collector's own day. They are on duty for as long as their position is fresh.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use base::{Error, Found, Location, Money, OrderId, Result, seconds};
use commerce::orders::ShopContact;
use db::params;
use platform::http::{Answer, FileBody, Json, Member};
use platform::limits::Limit;
use platform::push::Notice;
use platform::shops::Shop;
use platform::uploads::{self, Upload};
use platform::{App, Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::roster::Standing;
use super::{Collector, CollectorId};
use crate::positions::{self, Position, PositionIndex};
use crate::rules::Rules;
use crate::{PickupRefusal, Pickups};

const UPLOADS: Limit = Limit { name: "collector_uploads", burst: 100, every: Duration::from_secs(60) };

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_own_collector))
        .routes(routes!(report_position, go_off_duty))
        .routes(routes!(create_collector_upload))
}

/// A request from a collector.
pub struct OnRoster {
    member: Member,
    standing: Arc<Standing>,
}

impl OnRoster {
    pub fn collector(&self) -> CollectorId {
        self.standing.collector
    }
}

impl Deref for OnRoster {
    type Target = Member;

    fn deref(&self) -> &Member {
        &self.member
    }
}

impl FromRequestParts<App> for OnRoster {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let member = Member::from_request_parts(parts, app).await?;
        Ok(Self {
            standing: app.module::<Pickups>().roster.get(member.id).ok_or(PickupRefusal::NotACollector)?,
            member,
        })
    }
}

/// `None` for each who is off duty.
pub async fn fresh_positions(app: &App, collectors: &[CollectorId]) -> Result<Vec<Option<Position>>> {
    let stale_until = app.clock.now() - seconds(app.settings::<Rules>().position_seconds.into());
    let latest = Pickups::positions(app).latest(collectors).await?;
    Ok(latest.into_iter().map(|position| position.filter(|position| position.at > stale_until)).collect())
}

#[derive(Serialize)]
struct Approach {
    order_id: OrderId,
    location: Location,
    distance_m: u32,
}

impl Notice for Approach {
    const TYPE: &'static str = "approach";
}

/// Says where the collector is, which puts them on duty. Send it every 5 seconds.
#[utoipa::path(put, path = "/collector/position", tag = "collectors", security(("bearer" = [])), request_body = Location, responses((status = 204)))]
async fn report_position(caller: OnRoster, Json(location): Json<Location>) -> Result<StatusCode> {
    positions::validate(location, "")?;
    let position @ Position { location, .. } = Position::new(location, caller.app.clock.now());
    Pickups::positions(&caller.app).report(caller.collector(), position).await?;
    for stop in &caller.standing.stops {
        let distance_m = location.meters_to(stop.location.0).round() as u32;
        caller.app.push(stop.member_id, &Approach { order_id: stop.order_id, location, distance_m });
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Takes the collector off duty. The pickups that they have accepted stay theirs.
#[utoipa::path(delete, path = "/collector/position", tag = "collectors", security(("bearer" = [])), responses((status = 204)))]
async fn go_off_duty(caller: OnRoster) -> Result<StatusCode> {
    Pickups::positions(&caller.app).forget(caller.collector()).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct CollectorDay {
    #[serde(flatten)]
    collector: Collector,
    shop: ShopContact,
    on_duty: bool,
    /// Since midnight in the collector's shop.
    today: DayTotals,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CollectorTotals)]
struct DayTotals {
    /// Weighed, and not cancelled afterwards.
    pickups: u32,
    grams: i64,
    payout: Money,
}

/// Shows the collector who is signed in, with the day's totals.
#[utoipa::path(get, path = "/collector", tag = "collectors", security(("bearer" = [])), responses((status = 200, body = CollectorDay)))]
async fn get_own_collector(caller: OnRoster) -> Result<Json<CollectorDay>> {
    let on_duty = fresh_positions(&caller.app, &[caller.collector()]).await?[0].is_some();
    let mut snapshot = caller.app.db.snapshot().await?;
    let collector = Collector::load(&mut snapshot, caller.collector()).await?;
    let shop = Shop::load(&mut snapshot, collector.shop_id).await?.found()?;
    let (midnight, _) = shop.timezone.day(shop.timezone.local(caller.app.clock.now()).date()).found()?;
    let sql = "select count(*), cast(coalesce(sum((select sum(grams) from weighed_items where order_id = pickups.order_id)), 0) as bigint),
                   cast(coalesce(sum(payout), 0) as bigint)
               from pickups where collector_id = $1 and weighed_at >= $2 and cancelled_by is null";
    let (pickups, grams, payout) = snapshot.row(sql, params![collector.id, midnight]).await?.found()?;
    Ok(Json(CollectorDay { collector, shop: (&shop).into(), on_duty, today: DayTotals { pickups, grams, payout } }))
}

/// Stores a photo of a weighing. A collector can send 100, and then one a minute.
#[utoipa::path(post, path = "/collector/uploads", tag = "collectors", security(("bearer" = [])),
    request_body(content = inline(FileBody), content_type = "application/octet-stream"), responses((status = 201, body = Upload)))]
async fn create_collector_upload(caller: OnRoster, FileBody(file): FileBody) -> Result<Answer> {
    uploads::store_for(&caller, UPLOADS, file).await
}
