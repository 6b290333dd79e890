//! A shop's shelf for guests, and its stock for staff.

use base::{Id, Moment, Money, Name, OrderId, Reason, Result, ShopId, ensure_valid};
use platform::http::{Answer, Call, Filter, Json, NoBody, Page, Paging, Path, Query};
use platform::settings::ensure_within;
use platform::staff::{Own, Staff, can};
use platform::uploads::UploadId;
use platform::{Edit, Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Counter, Fulfilment, MOST_STOCK, MovementKind, ON_SALE, Stock, StockId, StockInput};
use crate::goods::GoodsId;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_shelf))
        .routes(routes!(list_stocks, create_stock))
        .routes(routes!(change_stock))
        .routes(routes!(restock))
        .routes(routes!(correct_stock))
        .routes(routes!(retire_stock))
        .routes(routes!(reinstate_stock))
        .routes(routes!(list_stock_movements))
}

#[derive(Serialize, ToSchema)]
struct ShelfItem {
    goods_id: GoodsId,
    name: Name,
    category: Option<Name>,
    price: Money,
    photo: Option<UploadId>,
    remaining: i64,
    per_member: Option<u32>,
    fulfilment: Fulfilment,
}

/// Lists the goods that a shop sells, those that have run out too.
#[utoipa::path(get, path = "/shops/{id}/goods", tag = "goods", params(Paging), responses((status = 200, body = Page<ShelfItem>)))]
async fn list_shelf(call: Call, Path(shop): Path<ShopId>, paging: Paging) -> Result<Json<Page<ShelfItem>>> {
    let page = page(&call, paging, Filter::default().and("shop_id = $", shop).and_always(ON_SALE)).await?;
    Ok(Json(page.map(|Stock { goods_id, name, category, price, photo, remaining, per_member, fulfilment, .. }| {
        ShelfItem { goods_id, name, category, price, photo, remaining, per_member, fulfilment }
    })))
}

async fn page(call: &Call, paging: Paging, filter: Filter) -> Result<Page<Stock>> {
    paging.oldest_first(&mut call.app.db.read().await?, "stocks.id", filter, |stock: &Stock| stock.id.key()).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct StockFilter {
    shop_id: Option<ShopId>,
    goods_id: Option<GoodsId>,
}

/// Lists the shops' stocks of goods, retired ones too.
#[utoipa::path(get, path = "/admin/stocks", tag = "goods", params(StockFilter, Paging), responses((status = 200, body = Page<Stock>)))]
async fn list_stocks(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<StockFilter>,
) -> Result<Json<Page<Stock>>> {
    let filter =
        staff.within("shop_id").and_if_some("shop_id = $", only.shop_id).and_if_some("goods_id = $", only.goods_id);
    page(&staff, paging, filter).await.map(Json)
}

/// The other fields are those of `StockInput`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewStock {
    shop_id: ShopId,
    goods_id: GoodsId,
    quantity: u32,
    #[serde(default)]
    fulfilment: Fulfilment,
    device_id: Option<base::DeviceId>,
    channel: Option<u16>,
    low_stock: Option<u32>,
    per_member: Option<u32>,
}

/// Starts selling goods in a shop.
#[utoipa::path(post, path = "/admin/stocks", tag = "goods", request_body = NewStock, responses((status = 201, body = Stock)))]
async fn create_stock(staff: Staff<can::Operate>, Json(new): Json<NewStock>) -> Result<Answer> {
    let NewStock { shop_id, goods_id, quantity, fulfilment, device_id, channel, low_stock, per_member } = new;
    staff.reach().ensure(shop_id)?;
    let input = StockInput { fulfilment, device_id, channel, low_stock, per_member };
    staff.created(async |tx| input.create(tx, shop_id, goods_id, quantity).await).await
}

/// Replaces how a shop sells some goods. The counts stay as they are.
#[utoipa::path(put, path = "/admin/stocks/{id}", tag = "goods", request_body = StockInput, responses((status = 200, body = Stock)))]
async fn change_stock(
    staff: Staff<can::Operate>,
    Own(id): Own<StockId>,
    Json(input): Json<StockInput>,
) -> Result<Answer> {
    staff.ok(async |tx| input.change(tx, id).await).await
}

async fn adjust(tx: &mut Tx, id: StockId, kind: MovementKind, quantity: i64) -> Result<Stock> {
    // A sale's stock is not found here.
    Stock::load(tx, id).await?;
    Counter::lock(tx, id).await?.adjust(tx, kind, quantity, "quantity").await?;
    Stock::load(tx, id).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Restock {
    /// How many were added.
    quantity: u32,
    reason: Option<Reason>,
}

/// Adds to a stock.
#[utoipa::path(post, path = "/admin/stocks/{id}/restock", tag = "goods", request_body = Restock, responses((status = 200, body = Stock)))]
async fn restock(staff: Staff<can::Operate>, Own(id): Own<StockId>, Json(input): Json<Restock>) -> Result<Answer> {
    ensure_within(&[("quantity", input.quantity, 1..=MOST_STOCK)])?;
    let staff = staff.because_if_given(input.reason.as_ref());
    staff.ok(async |tx| adjust(tx, id, MovementKind::Restock, input.quantity.into()).await).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StockCorrection {
    /// How many more there are than the record says; negative for fewer. A difference stays right while guests buy.
    quantity: i32,
    reason: Reason,
}

/// Corrects a stock that was miscounted, or some of which is spoiled or gone.
#[utoipa::path(post, path = "/admin/stocks/{id}/correct", tag = "goods", request_body = StockCorrection, responses((status = 200, body = Stock)))]
async fn correct_stock(
    staff: Staff<can::Operate>,
    Own(id): Own<StockId>,
    Json(input): Json<StockCorrection>,
) -> Result<Answer> {
    ensure_valid(input.quantity != 0, "quantity", "Say how many more or fewer there are.", "请填写多出或少了多少件。")?;
    staff.because(&input.reason).ok(async |tx| adjust(tx, id, MovementKind::Correct, input.quantity.into()).await).await
}

async fn set_retired(tx: &mut Tx, id: StockId, edit: Edit) -> Result<Stock> {
    Stock::load(tx, id).await?;
    tx.record_edit(id, edit).await?;
    Counter::lock(tx, id).await?.review_alert(tx).await?;
    Stock::load(tx, id).await
}

/// Takes goods off one shop's shelf. Orders and sales that have been made go on.
#[utoipa::path(post, path = "/admin/stocks/{id}/retire", tag = "goods", responses((status = 200, body = Stock)))]
async fn retire_stock(staff: Staff<can::Operate>, Own(id): Own<StockId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Puts goods back on a shop's shelf.
#[utoipa::path(post, path = "/admin/stocks/{id}/reinstate", tag = "goods", responses((status = 200, body = Stock)))]
async fn reinstate_stock(staff: Staff<can::Operate>, Own(id): Own<StockId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct StockMovement from "stock_movements left join staff on staff.id = staff_id" {
        revision: i64,
        at: Moment,
        kind: MovementKind,
        /// Negative where a correction or a transfer took some away.
        quantity: i64,
        /// After this movement.
        remaining: i64,
        order_id: Option<OrderId>,
        staff_name: Option<Name> = "staff.name",
        note: Option<Reason>,
    }
}

/// Lists the movements of a shop's stock, or of a sale's.
#[utoipa::path(get, path = "/admin/stocks/{id}/movements", tag = "goods", params(Paging), responses((status = 200, body = Page<StockMovement>)))]
async fn list_stock_movements(
    staff: Staff<can::View>,
    Own(id): Own<StockId>,
    paging: Paging,
) -> Result<Json<Page<StockMovement>>> {
    let (mut connection, filter) = (staff.app.db.read().await?, Filter::default().and("stock_id = $", id));
    Counter::load(&mut connection, id).await?;
    paging
        .newest_first(&mut connection, "revision", filter, |movement: &StockMovement| movement.revision)
        .await
        .map(Json)
}
