//! What staff do with one cell.

use base::{Reason, Result, words};
use db::params;
use devices::unlocks::{StaffUnlock, UnlockState};
use platform::http::{Answer, Json, Page, Paging};
use platform::journal::{self, JournalEntry};
use platform::staff::{Own, Staff, can};
use platform::{Routes, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Cell, CellId, Event, Evidence, Opening, Purpose, State, review};
use crate::LendingRefusal;
use crate::cabinets::Grid;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(open_cell)).routes(routes!(set_cell_service)).routes(routes!(list_cell_journal))
}

impl Cell {
    /// The cell is not offered until its door is shut on what the records say.
    pub async fn open_for_staff(tx: &mut platform::Tx, id: CellId) -> Result<StaffUnlock> {
        let mut cell = Self::lock_with_loans(tx, id).await?;
        let opening = Opening::begin(tx, &mut cell, Purpose::Staff, None).await?;
        review(tx, id, Evidence::Old).await?;
        Ok(StaffUnlock { id: opening.unlock_id, state: UnlockState::Opening })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CellOpening {
    reason: Option<Reason>,
}

/// Opens a cell, whatever its state.
#[utoipa::path(post, path = "/admin/cells/{id}/open", tag = "lending", request_body = CellOpening, responses((status = 202, body = StaffUnlock)))]
async fn open_cell(staff: Staff<can::Operate>, Own(id): Own<CellId>, Json(input): Json<CellOpening>) -> Result<Answer> {
    let staff = staff.because_if_given(input.reason.as_ref());
    staff.answer(axum::http::StatusCode::ACCEPTED, async |tx| Cell::open_for_staff(tx, id).await).await
}

words! {
    #[schema(as = CellServiceState)]
    enum ServiceState { InService = "in_service", Maintenance = "maintenance", Disabled = "disabled" }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CellService {
    service: ServiceState,
    reason: Reason,
}

/// Takes a cell out of service, for a repair or for good, or puts it back. A reservation of its copy is cancelled.
#[utoipa::path(post, path = "/admin/cells/{id}/service", tag = "lending", request_body = CellService, responses((status = 200, body = Grid)))]
async fn set_cell_service(
    staff: Staff<can::Operate>,
    Own(id): Own<CellId>,
    Json(input): Json<CellService>,
) -> Result<Answer> {
    let staff = staff.because(&input.reason);
    staff
        .ok(async |tx| {
            let cell = Cell::lock_with_loans(tx, id).await?;
            if cell.state == State::ReservedForReturn || Opening::awaited_from_member(tx, id).await?.is_some() {
                return Err(LendingRefusal::CellInUse.into());
            }
            let mut cell = cell.call_off_pickup(tx).await?;
            let (copy, event) = (
                cell.copy_id,
                match input.service {
                    ServiceState::InService => Event::Restore,
                    ServiceState::Maintenance => Event::Maintain,
                    ServiceState::Disabled => Event::Disable,
                },
            );
            cell.apply(tx, event, copy, None).await?;
            if event == Event::Restore && copy.is_some() {
                cell.apply(tx, Event::Fill, copy, None).await?;
            }
            tx.execute("update cells set failures = 0 where id = $1", params![id]).await?;
            Grid::load(&staff.app, tx, cell.cabinet_id).await
        })
        .await
}

/// Lists everything that happened to a cell, the newest first.
#[utoipa::path(get, path = "/admin/cells/{id}/journal", tag = "lending", params(Paging), responses((status = 200, body = Page<JournalEntry>)))]
async fn list_cell_journal(
    staff: Staff<can::View>,
    Own(id): Own<CellId>,
    paging: Paging,
) -> Result<Json<Page<JournalEntry>>> {
    journal::latest(&mut staff.app.db.read().await?, id, paging).await.map(Json)
}
