//! Finding a free space for a given time, across shops.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use base::{Datum, Found, Moment, Money, Name, Result};
use commerce::orders::ShopContact;
use db::params;
use platform::http::{Call, Json, Page, Paging, Position, Query};
use platform::shops::Shop;
use platform::{Routes, calendars, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::pricing::{Stay, Tariff};
use crate::space::Space;
use crate::{claims, cleaning, offer};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_free_spaces))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Search {
    start: Moment,
    end: Moment,
    /// 1 by default.
    persons: Option<u32>,
    kind: Option<Name>,
    /// With `lng`, where the guest is.
    lat: Option<f64>,
    lng: Option<f64>,
    #[serde(default)]
    #[param(inline)]
    datum: Datum,
}

#[derive(Serialize, ToSchema)]
struct FreeSpace {
    space: Space,
    shop: ShopContact,
    /// Null unless both the guest's and the shop's location are known.
    distance_meters: Option<u32>,
    /// What the time would cost, deposit excluded.
    total: Money,
}

/// Lists the spaces that can be booked for a time, the nearest first and then the cheapest.
#[utoipa::path(get, path = "/free-spaces", tag = "spaces", params(Search, Paging), responses((status = 200, body = Page<FreeSpace>)))]
async fn list_free_spaces(
    Call { app, .. }: Call,
    paging: Paging,
    Query(search): Query<Search>,
) -> Result<Json<Page<FreeSpace>>> {
    let Search { start, end, persons, kind, lat, lng, datum } = search;
    let stay = Stay::plain(start, end, persons.unwrap_or(1));
    stay.validate()?;
    offer::ensure_on_sale(start, end, &app)?;
    let guest = Position { lat, lng, datum: Some(datum) }.location()?;

    let mut snapshot = app.db.snapshot().await?;
    let shops: Vec<Shop> = snapshot.all("where not retired", params![]).await?;
    let mut calendars = HashMap::new();
    for shop in &shops {
        if let Entry::Vacant(entry) = calendars.entry(shop.calendar_id) {
            entry.insert(calendars::load(&mut snapshot, shop.calendar_id).await?);
        }
    }
    let is_soon = start < app.clock.now() + cleaning::TIME_TO_CLEAN;
    let clauses = format!(
        "where not spaces.retired and capacity >= $1 and kind = coalesce($2, kind) and {}
         and not ($5 and shop_id in (select shop_id from house_rules where not sell_dirty_now) and {})",
        claims::is_free("spaces.id", "$3", "$4 + cleaning_minutes * 60000"),
        cleaning::IS_DIRTY,
    );
    let spaces: Vec<Space> = snapshot.all(&clauses, params![stay.persons, kind, start, end, is_soon]).await?;
    let spaces = Space::in_order(&mut snapshot, spaces).await?;
    drop(snapshot);

    let mut free = Vec::new();
    for space in spaces {
        let Some(shop) = shops.iter().find(|shop| shop.id == space.shop_id) else { continue };
        let calendar = calendars.get(&shop.calendar_id).found()?;
        if shop.is_open(start, end, calendar) {
            let total = Tariff { plan: &space.plan.0, zone: &shop.timezone, calendar }.price(stay)?.total();
            let distance_meters =
                guest.zip(shop.location.as_ref()).map(|(guest, shop)| guest.meters_to(shop.0).round() as u32);
            free.push(FreeSpace { space, shop: shop.into(), distance_meters, total });
        }
    }
    free.sort_by_key(|found| (found.distance_meters.unwrap_or(u32::MAX), found.total, found.space.id));
    Ok(Json(paging.slice(free)))
}
