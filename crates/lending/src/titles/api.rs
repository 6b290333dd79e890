//! The staff's routes for titles. All shops share one catalogue.

use base::{Found, Result};
use platform::http::{Answer, Json, NoBody, Page, Paging, Path, Query};
use platform::staff::{Staff, can};
use platform::{Edit, Routes, routes};

use super::browse::{TitleCard, TitleFilter};
use super::{Title, TitleId, TitleInput, set_retired};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_all_titles, create_title))
        .routes(routes!(get_any_title, change_title))
        .routes(routes!(retire_title))
        .routes(routes!(reinstate_title))
}

/// Searches the catalogue, retired and proposed titles too.
#[utoipa::path(get, path = "/admin/titles", tag = "lending", params(TitleFilter, Paging), responses((status = 200, body = Page<TitleCard>)))]
async fn list_all_titles(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<TitleFilter>,
) -> Result<Json<Page<TitleCard>>> {
    only.page(&staff, paging, false).await
}

/// Shows a title, even a retired one.
#[utoipa::path(get, path = "/admin/titles/{id}", tag = "lending", responses((status = 200, body = TitleCard)))]
async fn get_any_title(staff: Staff<can::View>, Path(id): Path<TitleId>) -> Result<Json<TitleCard>> {
    TitleCard::of_all(&mut staff.app.db.snapshot().await?, &[id], None).await?.pop().found().map(Json)
}

/// Adds a title.
#[utoipa::path(post, path = "/admin/titles", tag = "lending", request_body = TitleInput, responses((status = 201, body = Title)))]
async fn create_title(staff: Staff<can::Operate>, Json(input): Json<TitleInput>) -> Result<Answer> {
    staff
        .created(async |tx| {
            let id = input.save(tx, None).await?;
            Title::load(tx, id).await?.found()
        })
        .await
}

/// Replaces a title's details. Loans keep the price that they were made at.
#[utoipa::path(put, path = "/admin/titles/{id}", tag = "lending", request_body = TitleInput, responses((status = 200, body = Title)))]
async fn change_title(
    staff: Staff<can::Operate>,
    Path(id): Path<TitleId>,
    Json(input): Json<TitleInput>,
) -> Result<Answer> {
    staff
        .ok(async |tx| {
            input.save(tx, Some(id)).await?;
            Title::load(tx, id).await?.found()
        })
        .await
}

/// Stops lending a title. Loans already made are honoured.
#[utoipa::path(post, path = "/admin/titles/{id}/retire", tag = "lending", responses((status = 200, body = Title)))]
async fn retire_title(staff: Staff<can::Administer>, Path(id): Path<TitleId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Lends a retired title again.
#[utoipa::path(post, path = "/admin/titles/{id}/reinstate", tag = "lending", responses((status = 200, body = Title)))]
async fn reinstate_title(staff: Staff<can::Administer>, Path(id): Path<TitleId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}
