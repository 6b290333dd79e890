//! The catalogue of goods, which all shops share.

use base::{Found, Id, Money, Name, Result};
use db::{Connection, params};
use platform::http::{Answer, Filter, Json, NoBody, Page, Paging, Path};
use platform::journal::Subject;
use platform::staff::{Staff, can};
use platform::uploads::UploadId;
use platform::{Edit, Routes, Tx, Version, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

base::id!(GoodsId, "gds");

impl Subject for GoodsId {
    const TABLE: &'static str = "goods";
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct Goods from "goods" {
        pub id: GoodsId,
        pub name: Name,
        pub category: Option<Name>,
        pub price: Money,
        pub photo: Option<UploadId>,
        version: Version,
        pub retired: bool,
    }
}

impl Goods {
    pub async fn load(connection: &mut Connection, id: GoodsId) -> Result<Option<Self>> {
        connection.find("where id = $1", params![id]).await
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GoodsInput {
    pub name: Name,
    /// A shelf is grouped by it.
    pub category: Option<Name>,
    pub price: Money,
    pub photo: Option<UploadId>,
}

impl GoodsInput {
    pub async fn save(&self, tx: &mut Tx, existing: Option<GoodsId>) -> Result<Goods> {
        let Self { name, category, price, photo } = self;
        if let Some(photo) = photo {
            photo.ensure_exists(tx, "photo").await?;
        }
        let id = tx.save_edit(existing, "name, category, price, photo", params![name, category, price, photo]).await?;
        Goods::load(tx, id).await?.found()
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_goods, create_goods))
        .routes(routes!(change_goods))
        .routes(routes!(retire_goods))
        .routes(routes!(reinstate_goods))
}

/// Lists the catalogue of goods, retired ones too.
#[utoipa::path(get, path = "/admin/goods", tag = "goods", params(Paging), responses((status = 200, body = Page<Goods>)))]
async fn list_goods(staff: Staff<can::View>, paging: Paging) -> Result<Json<Page<Goods>>> {
    let mut connection = staff.app.db.read().await?;
    paging.oldest_first(&mut connection, "id", Filter::default(), |goods: &Goods| goods.id.key()).await.map(Json)
}

/// Adds goods to the catalogue. A shop sells them once it has a stock of them.
#[utoipa::path(post, path = "/admin/goods", tag = "goods", request_body = GoodsInput, responses((status = 201, body = Goods)))]
async fn create_goods(staff: Staff<can::Administer>, Json(input): Json<GoodsInput>) -> Result<Answer> {
    staff.created(async |tx| input.save(tx, None).await).await
}

/// Replaces the details of goods. Orders keep the name and price that they were made with.
#[utoipa::path(put, path = "/admin/goods/{id}", tag = "goods", request_body = GoodsInput, responses((status = 200, body = Goods)))]
async fn change_goods(
    staff: Staff<can::Administer>,
    Path(id): Path<GoodsId>,
    Json(input): Json<GoodsInput>,
) -> Result<Answer> {
    staff.ok(async |tx| input.save(tx, Some(id)).await).await
}

async fn set_retired(tx: &mut Tx, id: GoodsId, edit: Edit) -> Result<Goods> {
    tx.record_edit(id, edit).await?;
    Goods::load(tx, id).await?.found()
}

/// Takes goods off every shelf. Orders and sales that have been made go on.
#[utoipa::path(post, path = "/admin/goods/{id}/retire", tag = "goods", responses((status = 200, body = Goods)))]
async fn retire_goods(staff: Staff<can::Administer>, Path(id): Path<GoodsId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Brings retired goods back.
#[utoipa::path(post, path = "/admin/goods/{id}/reinstate", tag = "goods", responses((status = 200, body = Goods)))]
async fn reinstate_goods(staff: Staff<can::Administer>, Path(id): Path<GoodsId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}
