//! A shop's stock of some goods, and how they reach the buyer.

mod api;
mod counter;

pub use api::routes;
use base::{DeviceId, Found, Money, Name, Result, ShopId, ensure_valid, words};
pub use counter::{Counter, MOST_STOCK, Movement, MovementKind};
use db::{Connection, params};
use devices::outputs;
use platform::alerts::AlertKind;
use platform::journal::Subject;
use platform::settings::ensure_within;
use platform::shops::Shop;
use platform::staff::Located;
use platform::uploads::UploadId;
use platform::{Tx, Version};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::SalesRefusal;
use crate::goods::{Goods, GoodsId};

/// Its cause is the stock's id.
pub const DOOR_MISSING: AlertKind =
    AlertKind::new("goods_door_missing", "The door of some goods is gone", "商品的柜门已不可用");

base::id!(StockId, "stk");

impl Subject for StockId {
    const TABLE: &'static str = "stocks";
}

impl Located for StockId {
    const SHOPS: &'static str = "select shop_id from stocks where id = $1";
}

words! {
    #[derive(Default)]
    pub enum Fulfilment {
        /// The buyer takes it from an open shelf.
        #[default]
        Shelf = "shelf",
        /// A door opens for the buyer.
        Door = "door",
        /// Staff scan the buyer's code.
        Staff = "staff",
        /// A coupon or a card is put in the member's account.
        Account = "account",
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct Stock from "stocks join goods on goods.id = goods_id" {
        pub id: StockId = "stocks.id",
        pub shop_id: ShopId,
        pub goods_id: GoodsId,
        pub name: Name,
        category: Option<Name>,
        pub price: Money,
        pub photo: Option<UploadId>,
        /// Neither sold nor held.
        remaining: i64,
        /// By unpaid purchases.
        held: i64,
        sold: i64,
        per_member: Option<u32>,
        low_stock: Option<u32>,
        pub fulfilment: Fulfilment,
        device_id: Option<DeviceId>,
        channel: Option<u16>,
        version: Version = "stocks.version",
        retired: bool = "stocks.retired",
        goods_retired: bool = "goods.retired",
    }
}

/// SQL that holds for a [`Stock`] that guests can buy from.
const ON_SALE: &str =
    "not stocks.retired and not goods.retired and shop_id in (select id from shops where not retired)";

impl Stock {
    pub async fn load(connection: &mut Connection, id: StockId) -> Result<Self> {
        connection.find("where stocks.id = $1", params![id]).await?.found()
    }

    pub async fn on_sale(connection: &mut Connection, shop: ShopId, goods: GoodsId) -> Result<Option<Self>> {
        connection.find(&format!("where shop_id = $1 and goods_id = $2 and {ON_SALE}"), params![shop, goods]).await
    }
}

/// The door that the goods of a stock, or of the sale that it belongs to, are behind now.
pub async fn door_of(tx: &mut Tx, stock: StockId) -> Result<Option<(DeviceId, u16)>> {
    let sql = "select shop_id, device_id, channel from stocks
               where id = (select coalesce(source_id, id) from stocks where id = $1) and device_id is not null";
    let Some((shop, device, channel)) = tx.row(sql, params![stock]).await? else { return Ok(None) };
    Ok(outputs::is_spare_door(tx, shop, device, channel).await?.then_some((device, channel)))
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StockInput {
    /// `shelf` by default.
    #[serde(default)]
    pub fulfilment: Fulfilment,
    /// With `door`: a device in the shop.
    pub device_id: Option<DeviceId>,
    /// With `door`: one of its door outputs that serves no space.
    pub channel: Option<u16>,
    /// Staff are alerted when no more than this remain.
    pub low_stock: Option<u32>,
    /// The most that one member may buy, over all their orders.
    pub per_member: Option<u32>,
}

impl StockInput {
    async fn validate(&self, tx: &mut Tx, shop: ShopId) -> Result<()> {
        ensure_within(&[
            ("low_stock", self.low_stock.unwrap_or(0), 0..=MOST_STOCK),
            ("per_member", self.per_member.unwrap_or(1), 1..=MOST_STOCK),
        ])?;
        let is_for_goods = self.fulfilment != Fulfilment::Account;
        ensure_valid(is_for_goods, "fulfilment", "Choose shelf, door or staff.", "请选择开放货架、柜门或店员核销。")?;
        let is_right = match (self.fulfilment, self.device_id, self.channel) {
            (Fulfilment::Door, Some(device), Some(channel)) => {
                outputs::is_spare_door(tx, shop, device, channel).await?
            }
            (Fulfilment::Door, ..) => false,
            (_, device, channel) => device.is_none() && channel.is_none(),
        };
        ensure_valid(
            is_right,
            "channel",
            "Goods behind a door, and no others, name a door output in the shop that opens nothing else.",
            "放在柜门后的商品需要选择本店一个专用的门锁通道，其他商品不用填写。",
        )
    }

    pub async fn create(&self, tx: &mut Tx, shop: ShopId, goods: GoodsId, quantity: u32) -> Result<Stock> {
        Shop::load(tx, shop).await?.filter(|shop| !shop.retired).named_by("shop_id")?;
        tx.lock("select 1 from goods where id = $1", params![goods]).await?;
        Goods::load(tx, goods).await?.filter(|goods| !goods.retired).named_by("goods_id")?;
        if tx.exists("select 1 from stocks where shop_id = $1 and goods_id = $2", params![shop, goods]).await? {
            return Err(SalesRefusal::AlreadyStocked.into());
        }
        self.validate(tx, shop).await?;
        let Self { fulfilment, device_id, channel, low_stock, per_member } = self;
        let columns = "shop_id, goods_id, fulfilment, device_id, channel, low_stock, per_member";
        let id = tx
            .save_edit(None, columns, params![shop, goods, fulfilment, device_id, channel, low_stock, per_member])
            .await?;
        let mut counter = Counter::lock(tx, id).await?;
        counter.adjust(tx, MovementKind::Restock, quantity.into(), "quantity").await?;
        counter.review_alert(tx).await?;
        Stock::load(tx, id).await
    }

    async fn change(&self, tx: &mut Tx, id: StockId) -> Result<Stock> {
        let shop = Stock::load(tx, id).await?.shop_id;
        self.validate(tx, shop).await?;
        let Self { fulfilment, device_id, channel, low_stock, per_member } = self;
        let columns = "fulfilment, device_id, channel, low_stock, per_member";
        tx.save_edit(Some(id), columns, params![fulfilment, device_id, channel, low_stock, per_member]).await?;
        DOOR_MISSING.resolve(tx, &id.to_string()).await?;
        Counter::lock(tx, id).await?.review_alert(tx).await?;
        Stock::load(tx, id).await
    }
}
