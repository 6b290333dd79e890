//! Cabinets: where they stand, which device runs them, and what they can sense.

mod api;
mod grid;
pub mod keypad;
mod nearby;

use std::sync::Arc;

use base::{AsJson, DeviceId, Found, Location, Moment, Name, Result, ShopId, ensure_valid, words};
use commerce::orders::ShopContact;
use db::{Connection, params};
use devices::{Claim, Device};
pub use grid::Grid;
pub use nearby::CabinetCard;
use platform::journal::Subject;
use platform::shops::Shop;
use platform::staff::Located;
use platform::{App, Routes, Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cells::Cell;
use crate::{Lending, LendingRefusal, sweep};

base::id!(CabinetId, "cab");

impl Subject for CabinetId {
    const TABLE: &'static str = "cabinets";
}

impl Located for CabinetId {
    const SHOPS: &'static str = "select shop_id from cabinets where id = $1";
}

words! {
    /// What a cabinet reports when a door closes: which book is inside, whether one is, or nothing more.
    pub enum Sensing { Tag = "tag", Presence = "presence", Door = "door" }
}

pub fn routes() -> Routes {
    api::routes().merge(keypad::routes()).merge(nearby::routes())
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Cabinet from "cabinets" {
        pub id: CabinetId,
        pub shop_id: ShopId,
        pub name: Name,
        /// How many it has. Cell 1 is channel 1 of the device.
        pub cells: u16 = "cell_count",
        pub device_id: DeviceId,
        pub sensing: Sensing,
        /// Null if it stands at its shop.
        #[schema(value_type = Option<Location>)]
        pub location: Option<AsJson<Location>>,
        /// Whether a link for a keypad has been made.
        has_keypad: bool = "keypad_hash is not null",
        pub keypad_locked_until: Option<Moment>,
        /// When a stocktake last covered every cell.
        counted_at: Option<Moment>,
        version: Version,
        pub retired: bool,
    }
}

impl Cabinet {
    pub async fn load(connection: &mut Connection, id: CabinetId) -> Result<Option<Self>> {
        connection.find("where id = $1", params![id]).await
    }

    pub async fn run_by(connection: &mut Connection, device: DeviceId) -> Result<Option<Self>> {
        connection.find("where device_id = $1", params![device]).await
    }

    pub async fn lock(tx: &mut Tx, id: CabinetId) -> Result<()> {
        tx.lock("select 1 from cabinets where id = $1", params![id]).await
    }
}

/// What a request needs to know of a cabinet that is in service, before its transaction.
pub struct Site {
    pub id: CabinetId,
    pub shop: ShopContact,
    pub location: Option<Location>,
}

impl Site {
    pub async fn get(app: &App, id: CabinetId) -> Result<Arc<Self>> {
        app.module::<Lending>().sites.get(app, id, async |connection| Self::load(connection, id).await).await
    }

    pub async fn load(connection: &mut Connection, id: CabinetId) -> Result<Self> {
        let cabinet = Cabinet::load(connection, id).await?.filter(|cabinet| !cabinet.retired).named_by("cabinet_id")?;
        let shop =
            Shop::load(connection, cabinet.shop_id).await?.filter(|shop| !shop.retired).named_by("cabinet_id")?;
        Ok(Self { id, shop: (&shop).into(), location: cabinet.location.or(shop.location).map(|location| location.0) })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CabinetInput {
    shop_id: ShopId,
    name: Name,
    /// How many: 1 to 512. It can grow, and not shrink.
    cells: u16,
    device_id: DeviceId,
    sensing: Sensing,
    location: Option<Location>,
}

impl CabinetInput {
    async fn validate(&self, tx: &mut Tx, before: Option<&Cabinet>) -> Result<()> {
        let is_in_range = (1..=Device::MOST_CHANNELS).contains(&self.cells);
        ensure_valid(is_in_range, "cells", "A cabinet has 1 to 512 cells.", "格口数量应在 1 到 512 之间。")?;
        self.location.map_or(Ok(()), |location| location.validate("location."))?;
        Shop::load(tx, self.shop_id).await?.named_by("shop_id")?;
        if let Some(before) = before {
            ensure_valid(
                before.shop_id == self.shop_id,
                "shop_id",
                "A cabinet cannot move to another shop.",
                "书柜不能转到其他门店。",
            )?;
            ensure_valid(
                before.cells <= self.cells,
                "cells",
                "Cells cannot be removed. Disable those that are gone.",
                "格口数量不能减少，请把不用的格口设为停用。",
            )?;
        }
        let is_in_shop = tx
            .exists("select 1 from devices where id = $1 and shop_id = $2", params![self.device_id, self.shop_id])
            .await?;
        ensure_valid(is_in_shop, "device_id", "Choose a device of the same shop.", "请选择同一家门店的设备。")?;
        let other =
            Cabinet::run_by(tx, self.device_id).await?.filter(|other| Some(other.id) != before.map(|before| before.id));
        other.map_or(Ok(()), |_| Err(LendingRefusal::DeviceTaken.into()))
    }

    async fn save(&self, tx: &mut Tx, existing: Option<CabinetId>) -> Result<CabinetId> {
        Device::lock(tx, self.device_id).await?;
        let mut before = None;
        if let Some(id) = existing {
            Cabinet::lock(tx, id).await?;
            before = Some(Cabinet::load(tx, id).await?.found()?);
        }
        self.validate(tx, before.as_ref()).await?;
        let (Self { shop_id, name, cells, device_id, sensing, .. }, location) = (self, self.location.map(AsJson));
        let values = params![shop_id, name, cells, device_id, sensing, location];
        let id = tx.save_edit(existing, "shop_id, name, cell_count, device_id, sensing, location", values).await?;
        Claim::ensure_exclusive(tx, *device_id, "device_id").await?;
        for number in before.as_ref().map_or(0, |before| before.cells) + 1..=*cells {
            Cell::create(tx, id, number).await?;
        }
        tx.board_changed(*shop_id);
        match before {
            None => sweep::schedule(tx, id).await?,
            // Another device counts its events afresh, and other sensors have said nothing yet.
            Some(before) if (before.device_id, before.sensing) != (*device_id, *sensing) => {
                let sql =
                    "update cells set last_seq = null, closed_seq = null, sensed_occupied = null, sensed_tag = null,
                                            open_since = null, first_query_id = null where cabinet_id = $1";
                tx.execute(sql, params![id]).await?;
            }
            Some(_) => {}
        }
        Ok(id)
    }
}
