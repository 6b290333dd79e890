//! The staff's routes for copies.

use base::{Found, Id, Label, Name, Reason, Result};
use db::params;
use devices::unlocks::StaffUnlock;
use platform::http::{Answer, Json, Page, Paging, Query};
use platform::journal::{self, JournalEntry};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{BookCopy, CopyId, CopyView, Listing, NewCopy, State, stock};
use crate::cabinets::{Cabinet, CabinetId};
use crate::cells::{Cell, CellId};
use crate::titles::TitleId;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_copies, create_copy))
        .routes(routes!(get_copy, change_copy))
        .routes(routes!(shelve_copy))
        .routes(routes!(remove_copy))
        .routes(routes!(list_copy_journal))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct CopyFilter {
    title_id: Option<TitleId>,
    cabinet_id: Option<CabinetId>,
    #[param(inline)]
    state: Option<State>,
    #[param(inline)]
    listing: Option<Listing>,
    tag: Option<Name>,
    /// Only members' copies, or only the operator's.
    shared: Option<bool>,
}

/// Lists copies.
#[utoipa::path(get, path = "/admin/copies", tag = "lending", params(CopyFilter, Paging), responses((status = 200, body = Page<CopyView>)))]
async fn list_copies(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<CopyFilter>,
) -> Result<Json<Page<CopyView>>> {
    let filter = staff
        .within("copies.shop_id")
        .and_if_some("title_id = $", only.title_id)
        .and_if_some("cabinet_id = $", only.cabinet_id)
        .and_if_some("copies.state = $", only.state)
        .and_if_some("listing = $", only.listing)
        .and_if_some("tag is not null and upper(tag) = upper($)", only.tag)
        .and_if_some("(owner_id is not null) = $", only.shared);
    let mut connection = staff.app.db.read().await?;
    paging.newest_first(&mut connection, "copies.id", filter, |copy: &CopyView| copy.id.key()).await.map(Json)
}

/// Shows a copy.
#[utoipa::path(get, path = "/admin/copies/{id}", tag = "lending", responses((status = 200, body = CopyView)))]
async fn get_copy(staff: Staff<can::View>, Own(id): Own<CopyId>) -> Result<Json<CopyView>> {
    CopyView::load(&mut staff.app.db.read().await?, id).await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct MovedCopy {
    #[serde(flatten)]
    copy: CopyView,
    /// If the cell was to open.
    unlock: Option<StaffUnlock>,
}

impl MovedCopy {
    async fn after(tx: &mut Tx, id: CopyId, cell_to_open: Option<CellId>) -> Result<Self> {
        let unlock = match cell_to_open {
            Some(cell) => Some(Cell::open_for_staff(tx, cell).await?),
            None => None,
        };
        Ok(Self { copy: CopyView::load(tx, id).await?, unlock })
    }
}

async fn cell_in(tx: &mut Tx, staff: &Staff<can::Operate>, cabinet: CabinetId, number: u16) -> Result<CellId> {
    staff.reach().ensure(Cabinet::load(tx, cabinet).await?.named_by("cabinet_id")?.shop_id)?;
    Cell::numbered(tx, cabinet, number, "cell").await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CopyInput {
    title_id: TitleId,
    cabinet_id: CabinetId,
    cell: u16,
    /// What the cabinet's reader will see.
    tag: Option<Name>,
    /// Also opens the cell, to put the book in.
    open: Option<bool>,
}

/// Adds a copy to a free cell.
#[utoipa::path(post, path = "/admin/copies", tag = "lending", request_body = CopyInput, responses((status = 201, body = MovedCopy)))]
async fn create_copy(staff: Staff<can::Operate>, Json(input): Json<CopyInput>) -> Result<Answer> {
    staff
        .created(async |tx| {
            let cell = cell_in(tx, &staff, input.cabinet_id, input.cell).await?;
            let id =
                NewCopy { title_id: input.title_id, tag: input.tag.as_ref(), owner_id: None }.stock(tx, cell).await?;
            MovedCopy::after(tx, id, (input.open == Some(true)).then_some(cell)).await
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CopyChange {
    /// Null for none.
    tag: Option<Name>,
}

/// Replaces a copy's tag.
#[utoipa::path(put, path = "/admin/copies/{id}", tag = "lending", request_body = CopyChange, responses((status = 200, body = CopyView)))]
async fn change_copy(
    staff: Staff<can::Operate>,
    Own(id): Own<CopyId>,
    Json(CopyChange { tag }): Json<CopyChange>,
) -> Result<Answer> {
    staff
        .ok(async |tx| {
            if let Some(cell) = tx.value("select id from cells where copy_id = $1", params![id]).await? {
                stock::restate(tx, cell).await?;
            }
            BookCopy::ensure_tag_is_free(tx, tag.as_ref(), Some(id)).await?;
            tx.execute("update copies set tag = $2 where id = $1", params![id, tag]).await?;
            BookCopy::load(tx, id).await?.note(tx, Label::new("tagged")).await?;
            CopyView::load(tx, id).await
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CopyShelving)]
struct Shelving {
    cabinet_id: CabinetId,
    cell: u16,
    /// Also opens the cell, to put the book in.
    open: Option<bool>,
    reason: Option<Reason>,
}

/// Puts a copy that staff have in hand into a free cell. If it was on loan or lost, that loan ends as returned.
#[utoipa::path(post, path = "/admin/copies/{id}/shelve", tag = "lending", request_body = Shelving, responses((status = 200, body = MovedCopy)))]
async fn shelve_copy(staff: Staff<can::Operate>, Own(id): Own<CopyId>, Json(input): Json<Shelving>) -> Result<Answer> {
    let staff = staff.because_if_given(input.reason.as_ref());
    staff
        .ok(async |tx| {
            let (cell, now) = (cell_in(tx, &staff, input.cabinet_id, input.cell).await?, tx.now);
            stock::lock_free(tx, cell).await?;
            stock::place(tx, id, cell, now).await?;
            stock::restate(tx, cell).await?;
            MovedCopy::after(tx, id, (input.open == Some(true)).then_some(cell)).await
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CopyRemoval)]
struct Removal {
    /// Also opens the cell, to take the book out.
    open: Option<bool>,
    reason: Option<Reason>,
}

/// Takes a copy out of its cabinet, or writes off one that is missing. A reservation of it is cancelled.
#[utoipa::path(post, path = "/admin/copies/{id}/remove", tag = "lending", request_body = Removal, responses((status = 200, body = MovedCopy)))]
async fn remove_copy(staff: Staff<can::Operate>, Own(id): Own<CopyId>, Json(input): Json<Removal>) -> Result<Answer> {
    staff
        .because_if_given(input.reason.as_ref())
        .ok(async |tx| {
            let cell = stock::remove(tx, id).await?;
            MovedCopy::after(tx, id, cell.filter(|_| input.open == Some(true))).await
        })
        .await
}

/// Lists everything that happened to a copy, the newest first.
#[utoipa::path(get, path = "/admin/copies/{id}/journal", tag = "lending", params(Paging), responses((status = 200, body = Page<JournalEntry>)))]
async fn list_copy_journal(
    staff: Staff<can::View>,
    Own(id): Own<CopyId>,
    paging: Paging,
) -> Result<Json<Page<JournalEntry>>> {
    journal::latest(&mut staff.app.db.read().await?, id, paging).await.map(Json)
}
