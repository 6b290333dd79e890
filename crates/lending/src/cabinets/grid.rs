//! Cabinets as staff see them: how full each is, and every cell of one.

use base::{Found, Label, MemberId, Moment, Name, OrderId, Phone, Result, words};
use db::{Connection, id_list, params};
use devices::Device;
use platform::App;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Cabinet, CabinetId};
use crate::cells::{self, CellId, Purpose};
use crate::copies::{CopyId, CopyView};

/// Of the cells in service.
const LEAST_FREE_PERCENT: u32 = 10;
const LEAST_STOCKED_PERCENT: u32 = 30;

words! {
    /// Too full with under 10% of its working cells free, and too empty with under 30% of them stocked.
    #[schema(as = CabinetFill)]
    enum Fill { TooFull = "too_full", Balanced = "balanced", TooEmpty = "too_empty" }
}

#[derive(Serialize, ToSchema)]
#[schema(as = CabinetSummary)]
pub struct Summary {
    #[serde(flatten)]
    cabinet: Cabinet,
    online: bool,
    free_cells: u32,
    /// Occupied or reserved.
    stocked_cells: u32,
    out_of_service_cells: u32,
    /// Not offered until it is known what they hold.
    doubted_cells: u32,
    fill: Fill,
}

impl Summary {
    pub async fn of_all(app: &App, connection: &mut Connection, cabinets: Vec<Cabinet>) -> Result<Vec<Self>> {
        let devices: Vec<Device> = connection.all_in("id", cabinets.iter().map(|cabinet| cabinet.device_id)).await?;
        let (list, ids) = id_list(cabinets.iter().map(|cabinet| cabinet.id));
        let sql = format!(
            "select cabinet_id, count(*) filter (where state = 'free'),
                    count(*) filter (where state in ('maintenance', 'disabled')), count(doubted_at)
             from cells where cabinet_id in {list} group by cabinet_id"
        );
        let counts: Vec<(CabinetId, u32, u32, u32)> = connection.rows(&sql, &ids).await?;
        let summary = |mut cabinet: Cabinet| {
            let &(_, free_cells, out_of_service_cells, doubted_cells) =
                counts.iter().find(|row| row.0 == cabinet.id).found()?;
            let working = u32::from(cabinet.cells) - out_of_service_cells;
            let stocked_cells = working - free_cells;
            let fill = match () {
                () if free_cells * 100 < working * LEAST_FREE_PERCENT => Fill::TooFull,
                () if stocked_cells * 100 < working * LEAST_STOCKED_PERCENT => Fill::TooEmpty,
                () => Fill::Balanced,
            };
            let online = devices.iter().any(|device| device.id == cabinet.device_id && device.is_online(app));
            cabinet.keypad_locked_until.take_if(|until| *until <= app.clock.now());
            Ok(Self { cabinet, online, free_cells, stocked_cells, out_of_service_cells, doubted_cells, fill })
        };
        cabinets.into_iter().map(summary).collect()
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct CellFacts from "cells" {
        id: CellId,
        number: u16,
        state: cells::State,
        #[serde(skip)]
        copy_id: Option<CopyId>,
        /// Since when it has not been offered, because it is open or does not hold what it should.
        doubted_at: Option<Moment>,
        open_since: Option<Moment>,
        /// What the cabinet last said. Null if nothing, or if staff have looked since.
        sensed_occupied: Option<bool>,
        sensed_tag: Option<Name>,
        /// Of the copy that has that tag.
        sensed_title: Option<Name> =
            "(select title from copies join titles on titles.id = title_id where tag is not null and upper(tag) = upper(sensed_tag))",
        /// Why it was unlocked, while the outcome is unknown.
        awaiting: Option<Purpose> = "(select purpose from openings where cell_id = cells.id and state = 'awaited' order by id limit 1)",
        /// Unlocks that failed in a row.
        failures: u32,
    }
}

db::record! {
    /// The loan that a cell is reserved for.
    #[derive(Serialize, ToSchema)]
    struct CellLoan from "cells join loans using (order_id) join orders on orders.id = order_id
                          join members on members.id = loans.member_id join titles on titles.id = title_id" {
        #[serde(skip)]
        cell_id: CellId = "cells.id",
        order_id: OrderId,
        state: Label = "orders.state",
        copy_id: CopyId = "loans.copy_id",
        title: Name,
        member_id: MemberId = "members.id",
        member_name: Option<Name> = "members.name",
        phone: Phone,
    }
}

#[derive(Serialize, ToSchema)]
struct GridCell {
    #[serde(flatten)]
    facts: CellFacts,
    copy: Option<CopyView>,
    loan: Option<CellLoan>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CabinetGrid)]
pub struct Grid {
    #[serde(flatten)]
    summary: Summary,
    /// Cell 1 first.
    grid: Vec<GridCell>,
}

impl Grid {
    pub async fn load(app: &App, connection: &mut Connection, id: CabinetId) -> Result<Self> {
        let cabinet = Cabinet::load(connection, id).await?.found()?;
        let cells: Vec<CellFacts> = connection.all("where cabinet_id = $1 order by number", params![id]).await?;
        let mut copies: Vec<CopyView> = connection.all("where cells.cabinet_id = $1", params![id]).await?;
        let mut loans: Vec<CellLoan> = connection.all("where cells.cabinet_id = $1", params![id]).await?;
        let cell = |facts: CellFacts| {
            let copy = copies.extract_if(.., |copy| Some(copy.id) == facts.copy_id).next();
            let loan = loans.extract_if(.., |loan| loan.cell_id == facts.id).next();
            GridCell { facts, copy, loan }
        };
        let grid = cells.into_iter().map(cell).collect();
        Ok(Self { summary: Summary::of_all(app, connection, vec![cabinet]).await?.pop().found()?, grid })
    }
}
