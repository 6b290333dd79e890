//! The staff's routes for cabinets.

use base::{Id, Result, ShopId};
use platform::http::{Answer, Json, NoBody, Page, Paging, Query};
use platform::staff::{Own, Staff, can};
use platform::{Edit, Routes, routes};
use serde::Deserialize;
use utoipa::IntoParams;

use super::grid::{Grid, Summary};
use super::{Cabinet, CabinetId, CabinetInput};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_all_cabinets, create_cabinet))
        .routes(routes!(get_cabinet_grid, change_cabinet))
        .routes(routes!(retire_cabinet))
        .routes(routes!(reinstate_cabinet))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct CabinetFilter {
    shop_id: Option<ShopId>,
}

/// Lists cabinets with how full they are, retired ones too.
#[utoipa::path(get, path = "/admin/cabinets", tag = "lending", params(CabinetFilter, Paging), responses((status = 200, body = Page<Summary>)))]
async fn list_all_cabinets(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<CabinetFilter>,
) -> Result<Json<Page<Summary>>> {
    let (mut snapshot, filter) =
        (staff.app.db.snapshot().await?, staff.within("shop_id").and_if_some("shop_id = $", only.shop_id));
    let Page { items, next } =
        paging.newest_first(&mut snapshot, "id", filter, |cabinet: &Cabinet| cabinet.id.key()).await?;
    Ok(Json(Page { items: Summary::of_all(&staff.app, &mut snapshot, items).await?, next }))
}

/// Shows a cabinet with every cell. A `board` notice for its shop says when to look again.
#[utoipa::path(get, path = "/admin/cabinets/{id}", tag = "lending", responses((status = 200, body = Grid)))]
async fn get_cabinet_grid(staff: Staff<can::View>, Own(id): Own<CabinetId>) -> Result<Json<Grid>> {
    Grid::load(&staff.app, &mut staff.app.db.snapshot().await?, id).await.map(Json)
}

/// Adds a cabinet with its cells.
#[utoipa::path(post, path = "/admin/cabinets", tag = "lending", request_body = CabinetInput, responses((status = 201, body = Grid)))]
async fn create_cabinet(staff: Staff<can::Operate>, Json(input): Json<CabinetInput>) -> Result<Answer> {
    staff.reach().ensure(input.shop_id)?;
    staff
        .created(async |tx| {
            let id = input.save(tx, None).await?;
            Grid::load(&staff.app, tx, id).await
        })
        .await
}

/// Replaces a cabinet's details.
#[utoipa::path(put, path = "/admin/cabinets/{id}", tag = "lending", request_body = CabinetInput, responses((status = 200, body = Grid)))]
async fn change_cabinet(
    staff: Staff<can::Operate>,
    Own(id): Own<CabinetId>,
    Json(input): Json<CabinetInput>,
) -> Result<Answer> {
    staff
        .ok(async |tx| {
            input.save(tx, Some(id)).await?;
            Grid::load(&staff.app, tx, id).await
        })
        .await
}

/// Stops reservations and returns at a cabinet. Reservations already made are honoured.
#[utoipa::path(post, path = "/admin/cabinets/{id}/retire", tag = "lending", responses((status = 200, body = Grid)))]
async fn retire_cabinet(staff: Staff<can::Operate>, Own(id): Own<CabinetId>, _: NoBody) -> Result<Answer> {
    set_retired(&staff, id, Edit::Retire).await
}

/// Puts a retired cabinet back in service.
#[utoipa::path(post, path = "/admin/cabinets/{id}/reinstate", tag = "lending", responses((status = 200, body = Grid)))]
async fn reinstate_cabinet(staff: Staff<can::Operate>, Own(id): Own<CabinetId>, _: NoBody) -> Result<Answer> {
    set_retired(&staff, id, Edit::Reinstate).await
}

async fn set_retired(staff: &Staff<can::Operate>, id: CabinetId, edit: Edit) -> Result<Answer> {
    staff
        .ok(async |tx| {
            tx.record_edit(id, edit).await?;
            Grid::load(&staff.app, tx, id).await
        })
        .await
}
