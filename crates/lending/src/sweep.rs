//! Each cabinet is swept hourly for cells, copies and loans that disagree. What is safe to mend is mended.

use base::{Duration, Found, OrderId, Result, minutes};
use commerce::orders;
use db::params;
use devices::Device;
use platform::alerts::{AlertKind, Whereabouts};
use platform::http::{Answer, NoBody};
use platform::jobs::{Job, Run};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};

use crate::cabinets::{Cabinet, CabinetId, Grid};
use crate::cells::{self, Cell, CellId, Evidence};
use crate::checks::{CELL_HELD_FOR_NOBODY, CELL_WITH_ABSENT_COPY, LOAN_WITHOUT_ITS_CELL};
use crate::loans::Loan;

const INTERVAL: Duration = Duration::from_hours(1);
/// By then, the queries that follow an unlock or a doubt have all been sent.
const SETTLING: Duration = minutes(10);

const RECORDS_DISAGREE: AlertKind =
    AlertKind::new("records_disagree", "A book's records disagree", "一本书的记录互相矛盾");

pub async fn schedule(tx: &mut Tx, cabinet: CabinetId) -> Result<()> {
    let at = tx.now + INTERVAL;
    tx.schedule::<SweepCabinet>(cabinet, at).await
}

pub struct SweepCabinet;

impl Job for SweepCabinet {
    const KIND: &'static str = "sweep_cabinet";
    const CONCURRENCY: usize = 2;
    type Subject = CabinetId;

    async fn run(run: &Run, id: CabinetId) -> Result<()> {
        run.complete(async |tx| {
            sweep(tx, id, false).await?;
            schedule(tx, id).await
        })
        .await
    }
}

/// The cabinet is asked about the cells that are unsettled, or about all of them.
async fn sweep(tx: &mut Tx, id: CabinetId, asks_about_all: bool) -> Result<()> {
    let cabinet = Cabinet::load(tx, id).await?.found()?;
    mend_records(tx, &cabinet).await?;
    let (is_online, settled) = (Device::load(tx, cabinet.device_id).await?.is_online(&tx.app), tx.now - SETTLING);
    let sql = "select id from cells where cabinet_id = $1 and ($3 or doubted_at <= $2 or open_since <= $2
                 or exists (select 1 from openings where cell_id = cells.id and state = 'awaited' and asked_at <= $2))";
    for cell in tx.column::<CellId>(sql, params![id, settled, asks_about_all]).await? {
        let mut locked = Cell::lock(tx, cell).await?;
        if is_online {
            locked.query(tx).await?;
        }
        cells::review(tx, cell, Evidence::Old).await?;
    }
    // Whoever was passed over in a queue may be able to borrow by now.
    let clauses = "where cabinet_id = $1 and copy_id in (select id from copies where title_id in (select title_id from queue_places))";
    for cell in tx.all::<Cell>(clauses, params![id]).await? {
        cell.offer(tx).await?;
    }
    Ok(())
}

/// No use case leaves records like these, but a restore or a hand in the database can.
async fn mend_records(tx: &mut Tx, cabinet: &Cabinet) -> Result<()> {
    let here = |select: &str| format!("{select} and cabinet_id = $1");
    for order_id in tx.column::<OrderId>(&here(LOAN_WITHOUT_ITS_CELL), params![cabinet.id]).await? {
        let mut order = orders::lock(tx, order_id).await?;
        Loan::load(tx, &mut order).await?.lost_its_cell(tx).await?;
    }
    Cabinet::lock(tx, cabinet.id).await?;
    for cell in tx.column::<CellId>(&here(CELL_HELD_FOR_NOBODY), params![cabinet.id]).await? {
        Cell::lock(tx, cell).await?.release(tx).await?;
    }
    // Which of two records is right, only a look inside can tell.
    let unclear: Vec<CellId> = tx.column(&here(CELL_WITH_ABSENT_COPY), params![cabinet.id]).await?;
    let Some(&first) = unclear.first() else { return RECORDS_DISAGREE.resolve(tx, &cabinet.id.to_string()).await };
    let mut numbers = Vec::new();
    for id in unclear {
        let mut cell = Cell::lock(tx, id).await?;
        if cell.state == cells::State::Occupied {
            cell.apply(tx, cells::Event::Maintain, cell.copy_id, None).await?;
        }
        numbers.push(format!("#{}", cell.number));
    }
    let at = Cell::lock(tx, first).await?.whereabouts(tx).await?;
    RECORDS_DISAGREE.raise(tx, &cabinet.id.to_string(), Whereabouts { note: Some(numbers.join(" ")), ..at }).await
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(sweep_cabinet))
}

/// Sweeps a cabinet now, and asks it about every cell. Its answers follow within seconds.
#[utoipa::path(post, path = "/admin/cabinets/{id}/sweep", tag = "lending", responses((status = 200, body = Grid)))]
async fn sweep_cabinet(staff: Staff<can::Operate>, Own(id): Own<CabinetId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            sweep(tx, id, true).await?;
            Grid::load(&staff.app, tx, id).await
        })
        .await
}
