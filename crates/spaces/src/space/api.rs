//! The routes with which guests browse spaces and owners edit them.

use base::{Found, Id, Result, ShopId, SpaceId};
use db::Connection;
use platform::http::{Answer, Call, Filter, Json, NoBody, Page, Paging, Path, Query};
use platform::shops::Shop;
use platform::staff::{Own, Staff, can};
use platform::{Edit, Routes, routes};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Space, SpaceInput, set_retired};
use crate::offer::Offer;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_spaces))
        .routes(routes!(get_space))
        .routes(routes!(list_all_spaces, create_space))
        .routes(routes!(get_any_space, change_space))
        .routes(routes!(retire_space))
        .routes(routes!(reinstate_space))
}

async fn page(connection: &mut Connection, paging: Paging, filter: Filter) -> Result<Json<Page<Space>>> {
    paging.newest_first(connection, "spaces.id", filter, |space: &Space| space.id.key()).await.map(Json)
}

/// Lists the spaces that a shop has on sale.
#[utoipa::path(get, path = "/shops/{id}/spaces", tag = "spaces", params(Paging), responses((status = 200, body = Page<Space>)))]
async fn list_spaces(call: Call, Path(id): Path<ShopId>, paging: Paging) -> Result<Json<Page<Space>>> {
    let mut connection = call.app.db.read().await?;
    Shop::load(&mut connection, id).await?.filter(|shop| !shop.retired).found()?;
    page(&mut connection, paging, Filter::default().and("shop_id = $ and not spaces.retired", id)).await
}

/// Shows a space that is on sale, with its rate plan.
#[utoipa::path(get, path = "/spaces/{id}", tag = "spaces", responses((status = 200, body = Space)))]
async fn get_space(call: Call, Path(id): Path<SpaceId>) -> Result<Json<Space>> {
    Ok(Json(Offer::get(&call.app, id).await?.space.clone()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct SpaceFilter {
    shop_id: Option<ShopId>,
}

/// Lists spaces, retired ones too.
#[utoipa::path(get, path = "/admin/spaces", tag = "spaces", params(SpaceFilter, Paging),
    responses((status = 200, body = Page<Space>)))]
async fn list_all_spaces(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<SpaceFilter>,
) -> Result<Json<Page<Space>>> {
    page(&mut staff.app.db.read().await?, paging, staff.within("shop_id").and_if_some("shop_id = $", only.shop_id))
        .await
}

/// Shows a space, even a retired one.
#[utoipa::path(get, path = "/admin/spaces/{id}", tag = "spaces", responses((status = 200, body = Space)))]
async fn get_any_space(staff: Staff<can::View>, Own(id): Own<SpaceId>) -> Result<Json<Space>> {
    Space::load(&mut staff.app.db.read().await?, id).await.map(Json)
}

/// Creates a space.
#[utoipa::path(post, path = "/admin/spaces", tag = "spaces", request_body = SpaceInput, responses((status = 201, body = Space)))]
async fn create_space(staff: Staff<can::Operate>, Json(input): Json<SpaceInput>) -> Result<Answer> {
    staff.reach().ensure(input.shop_id)?;
    staff.created(async |tx| input.save(tx, None).await).await
}

/// Replaces a space's details. Bookings already made keep their price and cleaning time.
#[utoipa::path(put, path = "/admin/spaces/{id}", tag = "spaces", request_body = SpaceInput,
    responses((status = 200, body = Space)))]
async fn change_space(
    staff: Staff<can::Operate>,
    Own(id): Own<SpaceId>,
    Json(input): Json<SpaceInput>,
) -> Result<Answer> {
    staff.ok(async |tx| input.save(tx, Some(id)).await).await
}

/// Takes a space off sale. Bookings already made are honoured.
#[utoipa::path(post, path = "/admin/spaces/{id}/retire", tag = "spaces", responses((status = 200, body = Space)))]
async fn retire_space(staff: Staff<can::Operate>, Own(id): Own<SpaceId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Puts a retired space back on sale.
#[utoipa::path(post, path = "/admin/spaces/{id}/reinstate", tag = "spaces", responses((status = 200, body = Space)))]
async fn reinstate_space(staff: Staff<can::Operate>, Own(id): Own<SpaceId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}
