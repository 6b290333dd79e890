//! Rounds of offers. The search and the routing come first, and only their result is written.

mod offers;
mod routing;

use std::collections::HashMap;

use base::{Location, MemberId, Moment, OrderId, Result, seconds};
use commerce::orders;
use db::{id_list, params};
pub use offers::{Candidate, OfferState, Offers};
use platform::jobs::{Job, Run};
use platform::{App, Routes};
pub use routing::Router;

use crate::pickup::Pickup;
use crate::positions::{self, Search};
use crate::rules::Rules;
use crate::{CollectorId, Pickups};

/// With a routing service, so many times as many are ranked as are offered the pickup.
const ROUTED_PER_OFFER: usize = 4;

pub fn routes() -> Routes {
    offers::routes().merge(routing::routes())
}

/// Those of `collectors` who can take the pickup, and have not had their chance at it.
async fn eligible(app: &App, order: OrderId, collectors: Vec<CollectorId>) -> Result<HashMap<CollectorId, MemberId>> {
    let (list, mut values) = id_list(collectors);
    values.extend_from_slice(params![order]);
    let sql = format!(
        "select collectors.id, member_id from collectors join members on members.id = member_id
         where collectors.id in {list} and workload < capacity and not retired and not banned
         and member_id <> (select member_id from orders where id = ${order})
         and collectors.id not in (select collector_id from pickup_offers where order_id = ${order} and state <> 'withdrawn')",
        order = values.len()
    );
    Ok(app.db.read().await?.rows(&sql, &values).await?.into_iter().collect())
}

async fn candidates(app: &App, order: OrderId, door: Location) -> Result<Vec<Candidate>> {
    let (rules, router) = (app.settings::<Rules>(), Router::get(app).await?);
    let router = Option::as_ref(&router).filter(|router| router.is_worth_asking());
    let offers = rules.offers_per_round as usize;
    let search =
        Search::new(door, rules.radius_meters.into(), app.clock.now() - seconds(rules.position_seconds.into()));
    let wanted = if router.is_some() { offers * ROUTED_PER_OFFER } else { offers };
    let nearest =
        positions::nearest(Pickups::positions(app), search, wanted, |some| eligible(app, order, some)).await?;

    let by_road = match router.filter(|_| !nearest.is_empty()) {
        Some(router) => {
            router.distances(app, &Vec::from_iter(nearest.iter().map(|(nearby, _)| nearby.location)), door).await
        }
        None => None,
    };
    let candidate = |(index, &(nearby, member)): (usize, &(positions::Nearby, _))| {
        let road = by_road.as_ref().and_then(|distances| distances[index]);
        Candidate {
            collector: nearby.collector,
            member,
            distance_m: road.unwrap_or(nearby.meters).round() as u32,
            by_road: road.is_some(),
        }
    };
    let mut candidates = Vec::from_iter(nearest.iter().enumerate().map(candidate));
    // Whoever has no road to the door comes last.
    candidates.sort_by_key(|candidate| (!candidate.by_road, candidate.distance_m));
    candidates.truncate(offers);
    Ok(candidates)
}

pub struct DispatchPickup;

impl Job for DispatchPickup {
    const KIND: &'static str = "dispatch_pickup";
    const CONCURRENCY: usize = 256;
    type Subject = OrderId;

    async fn run(run: &Run, id: OrderId) -> Result<()> {
        let (app, sql) =
            (&run.app, "select location, next_round_at from pickups where order_id = $1 and next_round_at <= $2");
        let due = app.db.read().await?.row(sql, params![id, app.clock.now()]).await?;
        // Otherwise the pickup has moved on, and whatever is next for it has a job of its own.
        let Some::<(base::AsJson<Location>, Moment)>((door, due_at)) = due else { return Ok(()) };
        let candidates = candidates(app, id, door.0).await?;
        run.complete(async |tx| {
            let mut order = orders::lock_as_it_stands(tx, id).await?;
            let mut pickup = Pickup::load(tx, &mut order).await?;
            pickup.catch_up(tx).await?;
            pickup.hold_round(tx, due_at, &candidates).await
        })
        .await
    }
}
