//! Staff say what each cell holds, and the records follow: loans start or end, and copies move or go missing.

use base::{Found, Reason, Result, ensure_valid};
use commerce::orders;
use db::params;
use platform::http::{Answer, Json};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{BookCopy, CopyId, State, stock};
use crate::cabinets::{Cabinet, CabinetId, Grid};
use crate::cells::{self, Cell, CellId, Evidence, Opening, OpeningState, Seen};
use crate::loans::Loan;

/// Their locks come before the cabinet's, which the first cell takes.
const MEMBERS_CONCERNED: &str = "select 1 from members where id in (
    select member_id from cells left join openings on openings.id = opening_id
    join orders on orders.id = coalesce(cells.order_id, openings.order_id) where cabinet_id = $1) order by id";

pub fn routes() -> Routes {
    Routes::new().routes(routes!(take_stock))
}

/// Records that a cell holds `found` and nothing else.
pub async fn count(tx: &mut Tx, id: CellId, found: Option<CopyId>) -> Result<()> {
    settle_openings(tx, id, found).await?;
    reconcile(tx, id, found).await
}

/// Whatever the cabinet left unsaid or unclear, it is known now.
async fn settle_openings(tx: &mut Tx, id: CellId, found: Option<CopyId>) -> Result<()> {
    let mut cell = Cell::lock_with_loans(tx, id).await?;
    cell.counted(tx).await?;
    let mut unsettled = Opening::awaited(tx, id).await?;
    if cell.state == cells::State::ReservedForReturn && unsettled.iter().all(|opening| opening.order_id.is_none()) {
        unsettled.extend(tx.find("where order_id = $1 order by id desc limit 1", params![cell.order_id]).await?);
    }
    for opening in unsettled {
        let (seen, at) = (if opening.copy_id == found { Seen::TheCopy } else { Seen::Nothing }, opening.asked_at);
        opening.conclude(tx, OpeningState::Checked, seen, at).await?;
    }
    Ok(())
}

async fn reconcile(tx: &mut Tx, id: CellId, found: Option<CopyId>) -> Result<()> {
    let (cell, now) = (Cell::lock(tx, id).await?, tx.now);
    if let Some(recorded) = cell.copy_id.filter(|&recorded| Some(recorded) != found) {
        stock::vacate(tx, recorded).await?;
        let mut copy = BookCopy::load(tx, recorded).await?;
        match copy.unverified_order_id {
            // Only the cell's record was wrong.
            _ if copy.state != State::Shelved => {}
            Some(order_id) => {
                let mut order = orders::lock(tx, order_id).await?;
                Loan::load(tx, &mut order).await?.contest_return(tx).await?;
            }
            None => {
                let at = cell.whereabouts(tx).await?;
                copy.go_missing(tx, at).await?;
            }
        }
    }
    match found {
        Some(copy) if cell.copy_id == found => BookCopy::load(tx, copy).await?.set_unverified(tx, None).await?,
        Some(copy) => stock::place(tx, copy, id, now).await?,
        None => {}
    }
    cells::review(tx, id, Evidence::Old).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Stocktake {
    /// Some of the cabinet's cells, or all of them.
    counts: Vec<CellCount>,
    reason: Option<Reason>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CellCount {
    cell: u16,
    /// Null if the cell is empty.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    copy_id: Option<CopyId>,
}

/// Records what staff found in cells.
#[utoipa::path(post, path = "/admin/cabinets/{id}/stocktakes", tag = "lending", request_body = Stocktake, responses((status = 200, body = Grid)))]
async fn take_stock(
    staff: Staff<can::Operate>,
    Own(id): Own<CabinetId>,
    Json(input): Json<Stocktake>,
) -> Result<Answer> {
    let staff = staff.because_if_given(input.reason.as_ref());
    // Another shop's copy is theirs to move, unless this cell was opened for it or reads its tag.
    let countable = format!(
        "select copies.id from copies join cells on cells.id = $2 where copies.id = $1 and ({} or upper(tag) = upper(sensed_tag)
             or exists (select 1 from openings where cell_id = $2 and openings.copy_id = $1 and openings.id = opening_id))",
        staff.reach().condition("copies.shop_id")
    );
    staff
        .ok(async |tx| {
            let (cabinet, now, mut counted) = (Cabinet::load(tx, id).await?.found()?, tx.now, Vec::new());
            ensure_valid(!input.counts.is_empty(), "counts", "Count at least one cell.", "请至少盘点一个格口。")?;
            for (index, &CellCount { cell, copy_id }) in input.counts.iter().enumerate() {
                let (cell_field, copy_field) = (format!("counts[{index}].cell"), format!("counts[{index}].copy_id"));
                let cell = Cell::numbered(tx, id, cell, &cell_field).await?;
                let is_new = counted.iter().all(|&(other, _)| other != cell);
                ensure_valid(is_new, cell_field, "This cell is listed twice.", "这个格口重复了。")?;
                if copy_id.is_some() {
                    tx.value::<CopyId>(&countable, params![copy_id, cell]).await?.named_by(&copy_field)?;
                    let is_new = counted.iter().all(|&(_, other)| other != copy_id);
                    ensure_valid(is_new, copy_field, "This copy is listed twice.", "这本书重复了。")?;
                }
                counted.push((cell, copy_id));
            }
            tx.lock(MEMBERS_CONCERNED, params![id]).await?;
            for &(cell, found) in &counted {
                settle_openings(tx, cell, found).await?;
            }
            // A copy that is only in the wrong cell must not go missing on its way to the right one.
            for &(cell, found) in &counted {
                if let Some(copy) = found
                    && Cell::lock(tx, cell).await?.copy_id != found
                {
                    stock::vacate(tx, copy).await?;
                }
            }
            for &(cell, found) in &counted {
                reconcile(tx, cell, found).await?;
            }
            if counted.len() == usize::from(cabinet.cells) {
                tx.execute("update cabinets set counted_at = $2 where id = $1", params![id, now]).await?;
            }
            Grid::load(&staff.app, tx, id).await
        })
        .await
}
