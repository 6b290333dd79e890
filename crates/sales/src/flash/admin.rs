//! Flash sales for staff.

use base::{AsJson, Found, Label, Moment, Money, Name, Refusal, Result, ShopId, ensure_valid};
use commerce::offers::Perk;
use commerce::orders::ShopContact;
use db::params;
use platform::http::{Answer, Json, NoBody, Page, Paging, Query};
use platform::journal::Entry;
use platform::settings::ensure_within;
use platform::shops::Shop;
use platform::staff::{Own, Reach, Staff, can};
use platform::uploads::UploadId;
use platform::{App, Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::api::{self, SaleFilter, SaleView};
use super::{CloseSale, Listing, Sale, SaleId, SaleItem, SaleState, Strategy};
use crate::Sales;
use crate::stocks::{Counter, Fulfilment, MOST_STOCK, Stock, StockId};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_all_sales, create_sale))
        .routes(routes!(watch_sale))
        .routes(routes!(change_sale_stock))
        .routes(routes!(stop_sale))
}

#[derive(Serialize, ToSchema)]
struct StaffSale {
    #[serde(flatten)]
    sale: SaleView,
    /// For its movements.
    stock_id: StockId,
    /// To buy, refused ones too.
    requests: i64,
}

impl StaffSale {
    fn new(app: &App, shop: ShopContact, sale: Sale) -> Self {
        let unsaved = app.module::<Sales>().desks.open(sale.stock_id).map_or(0, |desk| desk.unsaved_requests());
        Self {
            stock_id: sale.stock_id,
            requests: sale.requests + unsaved,
            sale: SaleView::new(shop, sale, app.clock.now()),
        }
    }

    /// Journals `event` and answers with the sale.
    async fn after(tx: &mut Tx, id: SaleId, event: &'static str) -> Result<Self> {
        let sale = Sale::load(tx, id).await?;
        tx.journal(id, Entry { event: Label::new(event), ..Entry::created(sale.state(tx.now)) }).await?;
        let shop = Shop::load(tx, sale.shop_id).await?.found()?;
        Ok(Self::new(&tx.app, ShopContact::from(&shop), sale))
    }
}

/// Lists all sales, past ones too.
#[utoipa::path(get, path = "/admin/sales", tag = "sales", params(SaleFilter, Paging), responses((status = 200, body = Page<StaffSale>)))]
async fn list_all_sales(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<SaleFilter>,
) -> Result<Json<Page<StaffSale>>> {
    let page = api::page(&staff.app, paging, staff.within("shop_id").and_if_some("shop_id = $", only.shop_id)).await?;
    Ok(Json(page.map(|(shop, sale)| StaffSale::new(&staff.app, shop, sale))))
}

#[derive(Serialize, ToSchema)]
struct LiveSale {
    #[serde(flatten)]
    sale: StaffSale,
    /// Requests that have passed the gate and have no order yet.
    queue_depth: u64,
}

/// Shows a sale with its requests and its queue.
#[utoipa::path(get, path = "/admin/sales/{id}", tag = "sales", responses((status = 200, body = LiveSale)))]
async fn watch_sale(staff: Staff<can::View>, Own(id): Own<SaleId>) -> Result<Json<LiveSale>> {
    let (app, listing) = (&staff.app, Listing::of(&staff.app, id).await?);
    let queue_depth = match app.module::<Sales>().desks.open(listing.sale.stock_id) {
        Some(desk) => desk.gate.depth().await,
        None => 0,
    };
    let sale = Sale::load(&mut app.db.read().await?, id).await?;
    Ok(Json(LiveSale { sale: StaffSale::new(app, listing.shop.clone(), sale), queue_depth }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSale {
    shop_id: ShopId,
    name: Name,
    price: Money,
    stock: u32,
    starts_at: Moment,
    ends_at: Moment,
    /// 1 by default.
    per_member: Option<u32>,
    /// `gate` by default.
    strategy: Option<Strategy>,
    /// Without one, staff hand over what the name says.
    item: Option<SaleItem>,
    /// That of the goods by default.
    photo: Option<UploadId>,
}

impl NewSale {
    async fn create(&self, tx: &mut Tx, reach: &Reach) -> Result<SaleId> {
        let Self { shop_id, name, price, starts_at, ends_at, item, .. } = self;
        let (per_member, strategy) = (self.per_member.unwrap_or(1), self.strategy.unwrap_or_default());
        ensure_within(&[("stock", self.stock, 1..=MOST_STOCK), ("per_member", per_member, 1..=MOST_STOCK)])?;
        let is_ahead = *ends_at > tx.now.max(*starts_at);
        ensure_valid(
            is_ahead,
            "ends_at",
            "A sale ends after it starts, and in the future.",
            "结束时间应晚于开始时间，且晚于现在。",
        )?;
        Shop::load(tx, *shop_id).await?.filter(|shop| !shop.retired).named_by("shop_id")?;
        if let Some(photo) = &self.photo {
            photo.ensure_exists(tx, "photo").await?;
        }

        let (source, perk) = match *item {
            None => (None, None),
            Some(SaleItem::Goods { goods_id }) => {
                (Some(Stock::on_sale(tx, *shop_id, goods_id).await?.named_by("item.goods_id")?), None)
            }
            Some(SaleItem::Coupon { offer_id }) => (None, Some(Perk::of_coupon(tx, offer_id).await?)),
            Some(SaleItem::Card { offer_id }) => (None, Some(Perk::of_card(tx, offer_id).await?)),
        };
        let perk =
            perk.map(|perk| perk.named_by("item.offer_id")?.sold_in(*shop_id, reach, "item.offer_id")).transpose()?;
        let fulfilment = match (&source, &perk) {
            (Some(source), _) => source.fulfilment,
            (_, Some(_)) => Fulfilment::Account,
            _ => Fulfilment::Staff,
        };
        let (source_id, goods_photo) = source.map(|source| (source.id, source.photo)).unzip();
        let photo = self.photo.clone().or(goods_photo.flatten());

        let sql = "insert into stocks (shop_id, source_id, per_member, fulfilment) values ($1, $2, $3, $4)";
        let stock: StockId = tx.insert(sql, params![shop_id, source_id, per_member, fulfilment]).await?;
        Counter::lock_with_source(tx, stock).await?.resize(tx, self.stock.into()).await?;
        let sql = "insert into sales (stock_id, name, price, photo, starts_at, ends_at, strategy, item, perk)
                   values ($1, $2, $3, $4, $5, $6, $7, $8, $9)";
        let (item, perk) = (item.map(AsJson), perk.map(AsJson));
        let id = tx.insert(sql, params![stock, name, price, photo, starts_at, ends_at, strategy, item, perk]).await?;
        tx.schedule::<CloseSale>(id, *ends_at).await.map(|()| id)
    }
}

/// Creates a flash sale. A coupon or a card that it sells works only in the caller's shops.
#[utoipa::path(post, path = "/admin/sales", tag = "sales", request_body = NewSale, responses((status = 201, body = StaffSale)))]
async fn create_sale(staff: Staff<can::Operate>, Json(new): Json<NewSale>) -> Result<Answer> {
    staff.reach().ensure(new.shop_id)?;
    staff
        .created(async |tx| {
            let id = new.create(tx, staff.reach()).await?;
            StaffSale::after(tx, id, "created").await
        })
        .await
}

/// Refuses a sale that is over.
async fn lock_open(tx: &mut Tx, id: SaleId) -> Result<Counter> {
    let sale = Sale::load(tx, id).await?;
    let counter = Counter::lock_with_source(tx, sale.stock_id).await?;
    if counter.retired || sale.state(tx.now) == SaleState::Ended {
        Err(Refusal::wrong_state().into())
    } else {
        Ok(counter)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SaleStock {
    /// The new total, which is at least what is held and sold.
    stock: u32,
}

/// Changes how many a sale offers, before it starts or while it runs.
#[utoipa::path(post, path = "/admin/sales/{id}/stock", tag = "sales", request_body = SaleStock, responses((status = 200, body = StaffSale)))]
async fn change_sale_stock(
    staff: Staff<can::Operate>,
    Own(id): Own<SaleId>,
    Json(input): Json<SaleStock>,
) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let mut counter = lock_open(tx, id).await?;
            ensure_within(&[("stock", input.stock, (counter.total - counter.remaining) as u32..=MOST_STOCK)])?;
            counter.resize(tx, input.stock.into()).await?;
            StaffSale::after(tx, id, "changed").await
        })
        .await
}

/// Stops a sale for good. Orders that have been made can still be paid.
#[utoipa::path(post, path = "/admin/sales/{id}/stop", tag = "sales", responses((status = 200, body = StaffSale)))]
async fn stop_sale(staff: Staff<can::Operate>, Own(id): Own<SaleId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let stock = lock_open(tx, id).await?.id;
            super::close(tx, stock).await?;
            tx.execute("update sales set stopped = true where id = $1", params![id]).await?;
            tx.catalog_changed();
            StaffSale::after(tx, id, "stopped").await
        })
        .await
}
