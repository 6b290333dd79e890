//! Which shop serves an address, and on what terms.

mod terms;
mod windows;

use std::collections::HashMap;
use std::sync::Arc;

use base::{Calendar, Datum, Found, Location, Moment, Money, Result};
use commerce::orders::ShopContact;
use db::{Connection, params};
use platform::http::{Call, Json, Query};
use platform::shops::Shop;
use platform::{App, Routes, calendars, routes};
use serde::{Deserialize, Serialize};
pub use terms::Terms;
use utoipa::{IntoParams, ToSchema};
pub use windows::{PickupWindow, WindowId};

use crate::materials::PriceListId;
use crate::{PickupRefusal, Pickups, positions};

pub struct Service {
    pub shop: ShopContact,
    pub terms: Terms,
    location: Option<Location>,
    has_collectors: bool,
    zone: base::Zone,
    calendar: Calendar,
}

impl Service {
    pub async fn load(connection: &mut Connection, shop: &Shop) -> Result<Self> {
        let sql = "select 1 from collectors where shop_id = $1 and not retired limit 1";
        Ok(Self {
            shop: shop.into(),
            terms: Terms::load(connection, shop.id).await?,
            location: shop.location.as_ref().map(|location| location.0.in_datum(Datum::Wgs84)),
            has_collectors: connection.exists(sql, params![shop.id]).await?,
            zone: shop.timezone.clone(),
            calendar: calendars::load(connection, shop.calendar_id).await?,
        })
    }
}

/// All that an order needs to know before it asks for the writer.
pub struct Directory {
    services: Vec<Service>,
    pub price_list: Option<PriceListId>,
}

impl Directory {
    pub async fn get(app: &App) -> Result<Arc<Self>> {
        let load = async |connection: &mut Connection| {
            let mut services = Vec::new();
            for shop in connection.all::<Shop>("where not retired order by id", params![]).await? {
                services.push(Service::load(connection, &shop).await?);
            }
            Ok(Self { services, price_list: connection.value("select max(id) from price_lists", params![]).await? })
        };
        app.module::<Pickups>().directory.get(app, (), load).await
    }

    /// Shops with collectors come before the others, and those with no location last among their like.
    pub fn nearest(&self, location: Location) -> Result<&Service> {
        let location = location.in_datum(Datum::Wgs84);
        let rank = |service: &&Service| {
            (!service.has_collectors, service.location.map_or(u64::MAX, |shop| shop.meters_to(location) as u64))
        };
        self.services.iter().min_by_key(rank).ok_or_else(|| PickupRefusal::NoService.into())
    }
}

pub fn routes() -> Routes {
    terms::routes().routes(routes!(get_pickup_service))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Whereto {
    lat: Option<f64>,
    lng: Option<f64>,
    #[param(inline)]
    datum: Option<Datum>,
}

#[derive(Serialize, ToSchema)]
struct PickupService {
    shop: ShopContact,
    /// The shop's.
    location: Option<Location>,
    /// For a pickup that is `bulky`.
    call_out_fee: Money,
    /// Those that have not begun, the earliest first.
    windows: Vec<OpenWindow>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = OpenPickupWindow)]
struct OpenWindow {
    #[schema(value_type = String)]
    id: WindowId,
    start: Moment,
    end: Moment,
    places_left: u32,
}

/// Shows the shop that would take a pickup at a place, with its fee and its windows. Without a place, it shows the first.
#[utoipa::path(get, path = "/pickup-service", tag = "pickups", params(Whereto), responses((status = 200, body = PickupService)))]
async fn get_pickup_service(Call { app, .. }: Call, Query(at): Query<Whereto>) -> Result<Json<PickupService>> {
    let directory = Directory::get(&app).await?;
    let service = match (at.lat, at.lng) {
        (None, None) => {
            directory.services.iter().min_by_key(|service| !service.has_collectors).ok_or(PickupRefusal::NoService)?
        }
        (lat, lng) => {
            let location =
                Location { lat: lat.named_by("lat")?, lng: lng.named_by("lng")?, datum: at.datum.unwrap_or_default() };
            positions::validate(location, "")?;
            directory.nearest(location)?
        }
    };
    let (shop, now) = (service.shop.clone(), app.clock.now());
    let sql = "select starts_at, booked from pickup_windows where shop_id = $1 and starts_at > $2";
    let booked = HashMap::<Moment, u32>::from_iter(app.db.read().await?.rows(sql, params![shop.id, now]).await?);
    let open = |PickupWindow { id, end, capacity }| {
        let places_left = capacity.saturating_sub(booked.get(&id.start).copied().unwrap_or(0));
        OpenWindow { id, start: id.start, end, places_left }
    };
    let windows = service.windows(&app, now).into_iter().map(open).collect();
    Ok(Json(PickupService { shop, location: service.location, call_out_fee: service.terms.call_out_fee, windows }))
}
