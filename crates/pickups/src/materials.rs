//! What is bought, and for how much. All shops pay the same.

use base::{AsJson, Found, Id, Money, Name, Result, ensure_valid};
use db::{Connection, params};
use platform::http::{Answer, Call, Filter, Json, NoBody, Page, Paging, Path};
use platform::journal::Subject;
use platform::staff::{Staff, can};
use platform::{Edit, Routes, Tx, Version, installation, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const MOST_MATERIALS: usize = 200;
const HIGHEST_PRICE: Money = Money::from_minor(1_000_000);

base::id!(MaterialId, "mat");
base::id!(PriceListId, "prl");

impl Subject for MaterialId {
    const TABLE: &'static str = "materials";
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct Material from "materials" {
        id: MaterialId,
        name: Name,
        price_per_kg: Money,
        version: Version,
        retired: bool,
    }
}

db::record! {
    #[derive(Clone, Serialize, Deserialize, ToSchema)]
    #[schema(as = MaterialPrice)]
    pub struct Price from "materials" {
        pub id: MaterialId,
        pub name: Name,
        pub price_per_kg: Money,
    }
}

impl Price {
    async fn current(connection: &mut Connection) -> Result<Vec<Self>> {
        connection.all("where not retired order by id", params![]).await
    }

    /// Those of `list`, and today's for the materials that have been added since.
    pub async fn as_of(connection: &mut Connection, list: Option<PriceListId>) -> Result<Vec<Self>> {
        let then = connection.value("select prices from price_lists where id = $1", params![list]).await?;
        let mut prices: Vec<Self> = then.map(|AsJson(prices)| prices).unwrap_or_default();
        for price in Self::current(connection).await? {
            if prices.iter().all(|known| known.id != price.id) {
                prices.push(price);
            }
        }
        Ok(prices)
    }
}

/// Makes an edit, and the price list that follows from it.
async fn edit(tx: &mut Tx, change: impl AsyncFnOnce(&mut Tx) -> Result<MaterialId>) -> Result<Material> {
    installation::lock(tx).await?;
    let id = change(tx).await?;
    let prices = Price::current(tx).await?;
    ensure_valid(
        prices.len() <= MOST_MATERIALS,
        "name",
        "At most 200 materials can be in use.",
        "最多同时使用 200 种品类。",
    )?;
    tx.execute("insert into price_lists (prices) values ($1)", params![AsJson(&prices)]).await?;
    tx.find("where id = $1", params![id]).await?.found()
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MaterialInput {
    name: Name,
    price_per_kg: Money,
}

impl MaterialInput {
    async fn save(&self, tx: &mut Tx, existing: Option<MaterialId>) -> Result<MaterialId> {
        let Self { name, price_per_kg } = self;
        ensure_valid(
            *price_per_kg <= HIGHEST_PRICE,
            "price_per_kg",
            "A kilogram costs at most 10,000.00.",
            "每公斤的价格不能超过 10000 元。",
        )?;
        tx.save_edit(existing, "name, price_per_kg", params![name, price_per_kg]).await
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_prices))
        .routes(routes!(list_materials, create_material))
        .routes(routes!(change_material))
        .routes(routes!(retire_material))
        .routes(routes!(reinstate_material))
}

/// Lists today's prices.
#[utoipa::path(get, path = "/materials", tag = "pickups", responses((status = 200, body = Page<Price>)))]
async fn list_prices(call: Call) -> Result<Json<Page<Price>>> {
    Ok(Json(Page::whole(Price::current(&mut call.app.db.read().await?).await?)))
}

/// Lists the materials, retired ones too.
#[utoipa::path(get, path = "/admin/materials", tag = "pickups", params(Paging), responses((status = 200, body = Page<Material>)))]
async fn list_materials(staff: Staff<can::View>, paging: Paging) -> Result<Json<Page<Material>>> {
    let mut connection = staff.app.db.read().await?;
    paging
        .oldest_first(&mut connection, "id", Filter::default(), |material: &Material| material.id.key())
        .await
        .map(Json)
}

/// Starts buying a material.
#[utoipa::path(post, path = "/admin/materials", tag = "pickups", request_body = MaterialInput, responses((status = 201, body = Material)))]
async fn create_material(staff: Staff<can::Administer>, Json(input): Json<MaterialInput>) -> Result<Answer> {
    staff.created(async |tx| edit(tx, async |tx| input.save(tx, None).await).await).await
}

/// Replaces a material's name and price. Orders keep the prices that they were made under.
#[utoipa::path(put, path = "/admin/materials/{id}", tag = "pickups", request_body = MaterialInput, responses((status = 200, body = Material)))]
async fn change_material(
    staff: Staff<can::Administer>,
    Path(id): Path<MaterialId>,
    Json(input): Json<MaterialInput>,
) -> Result<Answer> {
    staff.ok(async |tx| edit(tx, async |tx| input.save(tx, Some(id)).await).await).await
}

async fn set_retired(staff: Staff<can::Administer>, id: MaterialId, how: Edit) -> Result<Answer> {
    staff.ok(async |tx| edit(tx, async |tx| tx.record_edit(id, how).await.map(|()| id)).await).await
}

/// Stops buying a material, but for the orders that have been made.
#[utoipa::path(post, path = "/admin/materials/{id}/retire", tag = "pickups", responses((status = 200, body = Material)))]
async fn retire_material(staff: Staff<can::Administer>, Path(id): Path<MaterialId>, _: NoBody) -> Result<Answer> {
    set_retired(staff, id, Edit::Retire).await
}

/// Buys a retired material again.
#[utoipa::path(post, path = "/admin/materials/{id}/reinstate", tag = "pickups", responses((status = 200, body = Material)))]
async fn reinstate_material(staff: Staff<can::Administer>, Path(id): Path<MaterialId>, _: NoBody) -> Result<Answer> {
    set_retired(staff, id, Edit::Reinstate).await
}
