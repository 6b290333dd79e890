//! Flash sales: a limited count of one thing, from a set moment.

mod admin;
mod api;
mod desk;
mod strategies;
mod writer;

use std::sync::Arc;

use base::{AsJson, Found, Moment, Money, Name, Result, ShopId, words};
use commerce::offers::Perk;
use commerce::offers::cards::CardOfferId;
use commerce::offers::coupons::CouponOfferId;
use commerce::orders::ShopContact;
use db::{Connection, params};
pub use desk::Desks;
use platform::jobs::{Job, Run};
use platform::journal::Subject;
use platform::shops::Shop;
use platform::staff::Located;
use platform::uploads::UploadId;
use platform::{App, Routes, Tx};
use serde::{Deserialize, Serialize};
pub use strategies::Turns;
use utoipa::ToSchema;

use crate::Sales;
use crate::goods::GoodsId;
use crate::stocks::{Counter, Fulfilment, StockId};

base::id!(SaleId, "sale");

impl Subject for SaleId {
    const TABLE: &'static str = "sales";
}

impl Located for SaleId {
    const SHOPS: &'static str = "select shop_id from sales join stocks on stocks.id = stock_id where sales.id = $1";
}

pub fn routes() -> Routes {
    api::routes().merge(admin::routes())
}

words! {
    #[derive(Default)]
    #[schema(as = SaleStrategy)]
    pub enum Strategy { Lock = "lock", Optimistic = "optimistic", #[default] Gate = "gate", Queue = "queue" }
}

words! {
    pub enum SaleState { Upcoming = "upcoming", Running = "running", Ended = "ended", Stopped = "stopped" }
}

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum SaleItem {
    /// The sale's stock comes out of the shop's, and what is left goes back at its end.
    Goods {
        goods_id: GoodsId,
    },
    Coupon {
        offer_id: CouponOfferId,
    },
    Card {
        offer_id: CardOfferId,
    },
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct Sale from "sales join stocks on stocks.id = stock_id join shops on shops.id = shop_id" {
        id: SaleId = "sales.id",
        #[serde(skip)]
        stock_id: StockId,
        shop_id: ShopId,
        name: Name = "sales.name",
        price: Money,
        photo: Option<UploadId>,
        /// Remaining, held and sold together.
        stock: i64 = "total",
        /// Neither sold nor held.
        remaining: i64,
        /// By unpaid purchases. What is not paid in time comes back.
        held: i64,
        sold: i64,
        per_member: u32,
        starts_at: Moment,
        ends_at: Moment,
        strategy: Strategy,
        #[schema(value_type = Option<SaleItem>)]
        item: Option<AsJson<SaleItem>>,
        /// The terms of the coupon or card.
        #[schema(value_type = Option<Perk>)]
        perk: Option<AsJson<Perk>>,
        fulfilment: Fulfilment,
        #[serde(skip)]
        is_stopped: bool = "(stopped or shops.retired)",
        #[serde(skip)]
        requests: i64,
    }
}

impl Sale {
    async fn load(connection: &mut Connection, id: SaleId) -> Result<Self> {
        connection.find("where sales.id = $1", params![id]).await?.found()
    }

    fn state(&self, now: Moment) -> SaleState {
        if self.is_stopped {
            SaleState::Stopped
        } else if now >= self.ends_at {
            SaleState::Ended
        } else if now >= self.starts_at {
            SaleState::Running
        } else {
            SaleState::Upcoming
        }
    }
}

/// What a request needs to know of a sale, from memory. The sale's counts are stale here.
pub struct Listing {
    sale: Sale,
    shop: ShopContact,
}

impl Listing {
    async fn of(app: &App, id: SaleId) -> Result<Arc<Self>> {
        let load = async |connection: &mut Connection| {
            let sale = Sale::load(connection, id).await?;
            let shop = ShopContact::from(&Shop::load(connection, sale.shop_id).await?.found()?);
            Ok(Self { sale, shop })
        };
        app.module::<Sales>().listings.get(app, id, load).await
    }
}

/// Nothing more can be held from a closed stock. What is held can still be paid for.
async fn close(tx: &mut Tx, stock: StockId) -> Result<()> {
    let mut counter = Counter::lock_with_source(tx, stock).await?;
    tx.execute("update stocks set retired = true where id = $1", params![stock]).await?;
    counter.retired = true;
    tx.board_changed(counter.shop_id);
    counter.hand_back_leftovers(tx).await
}

pub struct CloseSale;

impl Job for CloseSale {
    const KIND: &'static str = "close_sale";
    type Subject = SaleId;

    async fn run(run: &Run, id: SaleId) -> Result<()> {
        run.complete(async |tx| {
            let stock = Sale::load(tx, id).await?.stock_id;
            close(tx, stock).await
        })
        .await
    }
}
