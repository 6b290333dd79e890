//! Cells: what the records say that each holds, beside what its cabinet last sensed.

mod api;
mod openings;
mod outcomes;
mod reports;
mod review;

pub use api::routes;
use base::{DeviceId, Found, Machine, Moment, Name, OrderId, Result, ShopId, ensure_valid, words};
use commerce::orders;
use db::params;
use devices::{CommandId, Device};
pub use openings::{Opening, OpeningId, OpeningState, Purpose, WatchOpening};
pub use outcomes::Seen;
use platform::Tx;
use platform::alerts::Whereabouts;
use platform::journal::{Entry, Subject};
use platform::staff::Located;
pub use reports::hear;
pub use review::{Evidence, OPENED_UNASKED, ReviewCell, review};

use crate::cabinets::{Cabinet, CabinetId, Sensing};
use crate::copies::CopyId;
use crate::loans::Loan;
use crate::queue;

base::id!(CellId, "cel");

impl Subject for CellId {
    const TABLE: &'static str = "cells";
}

impl Located for CellId {
    const SHOPS: &'static str = "select shop_id from cabinets where id = (select cabinet_id from cells where id = $1)";
}

/// The cells that can take a book, for `from`.
pub const FREE: &str = "cells where state = 'free' and doubted_at is null";

words! {
    #[schema(as = CellState)]
    pub enum State {
        Free = "free",
        Occupied = "occupied",
        ReservedForPickup = "reserved_for_pickup",
        ReservedForReturn = "reserved_for_return",
        Maintenance = "maintenance",
        Disabled = "disabled",
    }
}

words! {
    pub enum Event {
        Fill = "fill",
        Empty = "empty",
        Reserve = "reserve",
        Release = "release",
        Maintain = "maintain",
        Disable = "disable",
        Restore = "restore",
    }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Cell",
        transitions: &[
            (Free, Fill, Occupied),
            (Occupied, Empty, Free),
            (Occupied, Reserve, ReservedForPickup),
            (ReservedForPickup, Release, Occupied),
            (ReservedForPickup, Empty, Free),
            (Free, Reserve, ReservedForReturn),
            (ReservedForReturn, Release, Free),
            (ReservedForReturn, Fill, Occupied),
            (Free, Maintain, Maintenance),
            (Occupied, Maintain, Maintenance),
            (Disabled, Maintain, Maintenance),
            (Free, Disable, Disabled),
            (Occupied, Disable, Disabled),
            (Maintenance, Disable, Disabled),
            (Maintenance, Fill, Maintenance),
            (Maintenance, Empty, Maintenance),
            (Disabled, Fill, Disabled),
            (Disabled, Empty, Disabled),
            (Maintenance, Restore, Free),
            (Disabled, Restore, Free),
        ],
    }
};

db::record! {
    /// Locking an order can change its cell, so read a cell after that, and do not keep it.
    pub struct Cell from "cells join cabinets on cabinets.id = cabinet_id" {
        pub id: CellId = "cells.id",
        pub cabinet_id: CabinetId,
        pub shop_id: ShopId,
        pub device_id: DeviceId,
        pub sensing: Sensing,
        pub number: u16,
        pub state: State,
        pub copy_id: Option<CopyId>,
        pub order_id: Option<OrderId>,
        pub opening_id: Option<OpeningId>,
        pub doubted_at: Option<Moment>,
        sensed_occupied: Option<bool>,
        sensed_tag: Option<Name>,
        open_since: Option<Moment>,
        last_seq: Option<i64>,
        closed_seq: Option<i64>,
        first_query_id: Option<CommandId>,
    }
}

impl Cell {
    pub async fn create(tx: &mut Tx, cabinet: CabinetId, number: u16) -> Result<()> {
        let sql = "insert into cells (cabinet_id, number, state) values ($1, $2, $3)";
        let id: CellId = tx.insert(sql, params![cabinet, number, State::Free]).await?;
        tx.journal(id, Entry::created(State::Free)).await
    }

    /// Takes its cabinet's lock.
    pub async fn lock(tx: &mut Tx, id: CellId) -> Result<Self> {
        tx.lock("select 1 from cabinets where id = (select cabinet_id from cells where id = $1)", params![id]).await?;
        tx.find("where cells.id = $1", params![id]).await?.found()
    }

    /// For work that starts from a cell. The loans that are concerned with it are locked first, and caught up.
    pub async fn lock_with_loans(tx: &mut Tx, id: CellId) -> Result<Self> {
        let sql = "select cells.order_id, openings.order_id from cells left join openings on openings.id = opening_id where cells.id = $1";
        let (holder, last_opener): (Option<OrderId>, Option<OrderId>) = tx.row(sql, params![id]).await?.found()?;
        if let Some(order_id) = holder.or(last_opener) {
            orders::lock(tx, order_id).await?;
        }
        Self::lock(tx, id).await
    }

    /// `field` is the input that gave the number.
    pub async fn numbered(tx: &mut Tx, cabinet: CabinetId, number: u16, field: &str) -> Result<CellId> {
        let id =
            tx.value("select id from cells where cabinet_id = $1 and number = $2", params![cabinet, number]).await?;
        ensure_valid(id.is_some(), field, "The cabinet has no cell with this number.", "书柜没有这个编号的格口。")?;
        id.found()
    }

    /// The cell for a book that is coming in: the one that took the latest return, then the lowest number.
    /// One whose lock has failed twice in a row comes last, or it would turn everybody away.
    pub async fn choose_free(tx: &mut Tx, cabinet: CabinetId) -> Result<Option<Self>> {
        Cabinet::lock(tx, cabinet).await?;
        let sql = format!(
            "where cells.id = (select id from {FREE} and cabinet_id = $1 order by failures >= 2, return_rank desc, number limit 1)"
        );
        tx.find(&sql, params![cabinet]).await
    }

    pub async fn apply(
        &mut self,
        tx: &mut Tx,
        event: Event,
        copy: Option<CopyId>,
        order: Option<OrderId>,
    ) -> Result<()> {
        // Writing the same copy again would cost an index entry and a look at its row.
        let values = params![order, copy];
        let contents = if copy == self.copy_id {
            (", order_id = $4", &values[..1])
        } else {
            (", order_id = $4, copy_id = $5", &values[..])
        };
        self.state = tx.transition_with(&MACHINE, self.id, self.state, event, contents).await?;
        (self.copy_id, self.order_id) = (copy, order);
        tx.board_changed(self.shop_id);
        self.offer(tx).await
    }

    /// Ends its reservation, leaving it as it was before.
    pub async fn release(&mut self, tx: &mut Tx) -> Result<()> {
        let kept = self.copy_id.filter(|_| self.state == State::ReservedForPickup);
        self.apply(tx, Event::Release, kept, None).await
    }

    /// A copy that can be reserved again goes to its title's queue first.
    pub async fn offer(&self, tx: &mut Tx) -> Result<()> {
        match self.copy_id {
            Some(copy) if self.state == State::Occupied && self.doubted_at.is_none() => queue::earmark(tx, copy).await,
            _ => Ok(()),
        }
    }

    pub async fn took_return(&self, tx: &mut Tx) -> Result<()> {
        let sql = "update cells set return_rank = (select max(return_rank) + 1 from cells where cabinet_id = $2) where id = $1";
        tx.execute(sql, params![self.id, self.cabinet_id]).await.map(drop)
    }

    /// Cancels a reservation that cannot be honoured, at no cost to its member.
    pub async fn call_off_pickup(self, tx: &mut Tx) -> Result<Self> {
        let Some(order_id) = self.order_id.filter(|_| self.state == State::ReservedForPickup) else { return Ok(self) };
        let mut order = orders::lock(tx, order_id).await?;
        Loan::load(tx, &mut order).await?.call_off(tx).await?;
        Self::lock(tx, self.id).await
    }

    pub async fn whereabouts(&self, tx: &mut Tx) -> Result<Whereabouts> {
        Device::load(tx, self.device_id).await?.whereabouts(tx, Some(self.number)).await
    }

    /// The records now rest on what staff saw or did, so whatever the cabinet said before is out of date.
    pub async fn forget_sensed(&mut self, tx: &mut Tx) -> Result<()> {
        (self.sensed_occupied, self.sensed_tag, self.first_query_id) = (None, None, None);
        self.save_sensed(tx).await
    }

    /// Staff have looked inside, and leave the door shut.
    pub async fn counted(&mut self, tx: &mut Tx) -> Result<()> {
        self.open_since = None;
        self.forget_sensed(tx).await?;
        OPENED_UNASKED.resolve(tx, &self.id.to_string()).await?;
        tx.journal(self.id, Entry::note(base::Label::new("counted"), self.state)).await
    }

    async fn save_sensed(&self, tx: &mut Tx) -> Result<()> {
        let Self {
            id,
            doubted_at,
            sensed_occupied,
            sensed_tag,
            open_since,
            last_seq,
            closed_seq,
            first_query_id,
            opening_id,
            ..
        } = self;
        tx.board_changed(self.shop_id);
        tx.execute(
            "update cells set doubted_at = $2, sensed_occupied = $3, sensed_tag = $4, open_since = $5, last_seq = $6,
                              closed_seq = $7, first_query_id = $8, opening_id = $9 where id = $1",
            params![
                id,
                doubted_at,
                sensed_occupied,
                sensed_tag,
                open_since,
                last_seq,
                closed_seq,
                first_query_id,
                opening_id
            ],
        )
        .await
        .map(drop)
    }

    pub async fn query(&mut self, tx: &mut Tx) -> Result<()> {
        let id = devices::queries::ask(tx, self.device_id, self.number).await?;
        self.first_query_id.get_or_insert(id);
        self.save_sensed(tx).await
    }
}
