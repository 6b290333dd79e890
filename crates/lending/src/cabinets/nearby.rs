//! Cabinets as guests see them, the nearest first.

use std::collections::HashMap;

use base::{AsJson, DeviceId, Found, Location, Name, Result, ShopId, Value};
use commerce::orders::ShopContact;
use db::{Connection, id_list, params};
use devices::Device;
use platform::http::{Call, Json, Page, Paging, Path, Position, Query};
use platform::{App, Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use super::{CabinetId, Sensing};
use crate::cells::FREE;
use crate::copies::AVAILABLE;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_cabinets)).routes(routes!(get_cabinet))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct CabinetBasics from "cabinets join shops on shops.id = shop_id" {
        id: CabinetId = "cabinets.id",
        name: Name = "cabinets.name",
        shop_id: ShopId,
        #[serde(skip)]
        device_id: DeviceId,
        /// How many it has.
        cells: u16 = "cell_count",
        sensing: Sensing,
        #[schema(value_type = Option<Location>)]
        location: Option<AsJson<Location>> = "coalesce(cabinets.location, shops.location)",
    }
}

#[derive(Serialize, ToSchema)]
pub struct CabinetCard {
    #[serde(flatten)]
    basics: CabinetBasics,
    shop: ShopContact,
    /// Copies that can be reserved.
    available: u32,
    /// Cells that can take a return.
    pub free_cells: u32,
    online: bool,
    /// Null unless both places are known.
    distance_m: Option<u32>,
}

impl CabinetCard {
    pub fn id(&self) -> CabinetId {
        self.basics.id
    }

    /// The cabinets in service for which `condition` holds.
    pub async fn nearest_first(
        app: &App,
        connection: &mut Connection,
        condition: &str,
        values: &[Value<'_>],
        from: Option<Location>,
    ) -> Result<Vec<Self>> {
        let clauses = format!("where not cabinets.retired and not shops.retired and {condition} order by cabinets.id");
        let cabinets: Vec<CabinetBasics> = connection.all(&clauses, values).await?;
        let shops: Vec<ShopContact> = connection.all_in("id", cabinets.iter().map(|cabinet| cabinet.shop_id)).await?;
        let devices: Vec<Device> = connection.all_in("id", cabinets.iter().map(|cabinet| cabinet.device_id)).await?;
        let (list, ids) = id_list(cabinets.iter().map(|cabinet| cabinet.id));
        let mut counts = Vec::new();
        for source in [AVAILABLE, FREE] {
            let sql = format!("select cabinet_id, count(*) from {source} and cabinet_id in {list} group by cabinet_id");
            counts.push(HashMap::<CabinetId, u32>::from_iter(connection.rows(&sql, &ids).await?));
        }
        let card = |basics: CabinetBasics| {
            let count = |index: usize| counts[index].get(&basics.id).copied().unwrap_or_default();
            Ok(Self {
                shop: shops.iter().find(|shop| shop.id == basics.shop_id).found()?.clone(),
                available: count(0),
                free_cells: count(1),
                online: devices.iter().any(|device| device.id == basics.device_id && device.is_online(app)),
                distance_m: from.zip(basics.location.as_ref()).map(|(from, to)| from.meters_to(to.0).round() as u32),
                basics,
            })
        };
        let mut cards = cabinets.into_iter().map(card).collect::<Result<Vec<_>>>()?;
        cards.sort_by_key(|card| card.distance_m.unwrap_or(u32::MAX));
        Ok(cards)
    }

    pub async fn load(app: &App, connection: &mut Connection, id: CabinetId) -> Result<Self> {
        Self::nearest_first(app, connection, "cabinets.id = $1", params![id], None).await?.pop().found()
    }
}

/// Lists the cabinets in service, the nearest first.
#[utoipa::path(get, path = "/cabinets", tag = "lending", params(Position, Paging), responses((status = 200, body = Page<CabinetCard>)))]
async fn list_cabinets(
    call: Call,
    paging: Paging,
    Query(position): Query<Position>,
) -> Result<Json<Page<CabinetCard>>> {
    let (from, mut snapshot) = (position.location()?, call.app.db.snapshot().await?);
    Ok(Json(paging.slice(CabinetCard::nearest_first(&call.app, &mut snapshot, "true", params![], from).await?)))
}

/// Shows a cabinet.
#[utoipa::path(get, path = "/cabinets/{id}", tag = "lending", responses((status = 200, body = CabinetCard)))]
async fn get_cabinet(call: Call, Path(id): Path<CabinetId>) -> Result<Json<CabinetCard>> {
    CabinetCard::load(&call.app, &mut call.app.db.snapshot().await?, id).await.map(Json)
}
