//! Buying a basket, finding purchases, and fulfilling them.

use std::collections::BTreeMap;

use base::{Error, Found, MemberId, Name, OrderId, Phrase, Refusal, Result, ShopId, ensure_valid};
use commerce::orders::{self, Order, OrderView, StaffOrder, Standing};
use db::params;
use platform::http::{Answer, Filter, Json, Member, NoBody, Page, Paging, Query};
use platform::settings::ensure_within;
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{MOST_QUANTITY, NewPurchase, Purchase, State, Wanted, view};
use crate::flash::SaleId;
use crate::goods::GoodsId;
use crate::rules::Rules;
use crate::stocks::{Counter, Stock};
use crate::{KIND, SalesRefusal};

const MOST_LINES: usize = 100;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_purchases, create_purchase))
        .routes(routes!(list_all_purchases))
        .routes(routes!(fulfil_order))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BasketLine {
    goods_id: GoodsId,
    /// 1 by default.
    quantity: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Basket {
    shop_id: ShopId,
    /// Lines with the same goods count together.
    lines: Vec<BasketLine>,
    /// The member's visit to this shop, if it is bought during one.
    parent_id: Option<OrderId>,
}

/// Some goods of a basket, with the first line that names them.
struct Sum {
    line: usize,
    stock: Stock,
    quantity: u32,
}

impl Sum {
    /// Has a refusal say which goods it is about.
    fn blame(&self, error: Error) -> Error {
        let Error::Refused(refusal) = error else { return error };
        let (name, field) = (&self.stock.name, Some(format!("lines[{}]", self.line)));
        let detail = Phrase::new(format!("{name}: "), format!("{name}：")).followed_by(&refusal.detail);
        Refusal { field, detail, ..*refusal }.into()
    }
}

impl Basket {
    /// In the order of their stocks' ids, which is the order of their locks.
    async fn sums(&self, tx: &mut Tx) -> Result<Vec<Sum>> {
        let mut sums = BTreeMap::new();
        for (line, BasketLine { goods_id, quantity }) in self.lines.iter().enumerate() {
            let stock =
                Stock::on_sale(tx, self.shop_id, *goods_id).await?.named_by(&format!("lines[{line}].goods_id"))?;
            let (field, quantity) = (format!("lines[{line}].quantity"), quantity.unwrap_or(1));
            let sum = sums.entry(stock.id).or_insert(Sum { line, stock, quantity: 0 });
            sum.quantity = sum.quantity.saturating_add(quantity);
            ensure_within(&[(&field, quantity, 1..=MOST_QUANTITY), (&field, sum.quantity, 1..=MOST_QUANTITY)])?;
        }
        Ok(sums.into_values().collect())
    }

    async fn order(&self, tx: &mut Tx, member_id: MemberId) -> Result<Order> {
        let Self { shop_id, parent_id, .. } = *self;
        if orders::vet_member(tx, member_id, &KIND).await? >= tx.app.settings::<Rules>().most_unpaid as usize {
            return Err(SalesRefusal::TooManyUnpaid.into());
        }
        if let Some(parent) = parent_id {
            let parent = tx
                .find::<Order>("where id = $1 and member_id = $2", params![parent, member_id])
                .await?
                .named_by("parent_id")?;
            let is_visit = parent.kind != KIND && parent.shop_id == shop_id && parent.standing == Standing::Open;
            ensure_valid(
                is_visit,
                "parent_id",
                "That is not a visit to this shop that is paid and not over.",
                "这不是本店一笔已支付且未结束的订单。",
            )?;
        }
        let (sums, mut counters, mut short) = (self.sums(tx).await?, Vec::new(), None);
        for sum in &sums {
            let counter = Counter::lock(tx, sum.stock.id).await?;
            match counter.ensure_available(tx, member_id, sum.quantity).await {
                // A limit, on whichever line, is told first.
                Err(Error::Refused(refusal)) if refusal.code == "sold_out" => short = short.or(Some(sum)),
                outcome => outcome.map_err(|error| sum.blame(error))?,
            }
            counters.push(counter);
        }
        if let Some(sum) = short {
            return Err(sum.blame(SalesRefusal::SoldOut.into()));
        }
        let mut basket = Vec::new();
        for (Sum { stock, quantity, .. }, counter) in sums.iter().zip(&mut counters) {
            basket.push(Wanted {
                counter,
                name: &stock.name,
                price: stock.price,
                quantity: *quantity,
                fulfilment: stock.fulfilment,
            });
        }
        let new = NewPurchase { member_id, shop_id, parent_id, sale_id: None, admission: None, is_queued: false };
        let (order, _) = new.create(tx, &mut basket).await?;
        for counter in &mut counters {
            counter.save(tx).await?;
        }
        Ok(order)
    }
}

/// Orders a basket of goods, whole or not at all. It holds them until it is paid or expires.
#[utoipa::path(post, path = "/purchases", tag = "goods", security(("bearer" = [])), request_body = Basket, responses((status = 201, body = OrderView)))]
async fn create_purchase(member: Member, Json(basket): Json<Basket>) -> Result<Answer> {
    let is_in_range = (1..=MOST_LINES).contains(&basket.lines.len());
    ensure_valid(is_in_range, "lines", "A basket has 1 to 100 lines.", "购物篮应有 1 到 100 项商品。")?;
    member
        .created(async |tx| {
            let order = basket.order(tx, member.id).await?;
            OrderView::of(&member.app, tx, order).await
        })
        .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct PurchaseFilter {
    /// The visit that they were bought during.
    parent_id: Option<OrderId>,
    sale_id: Option<SaleId>,
}

/// Lists the member's purchases.
#[utoipa::path(get, path = "/purchases", tag = "goods", security(("bearer" = [])), params(PurchaseFilter, Paging), responses((status = 200, body = Page<OrderView>)))]
async fn list_purchases(
    member: Member,
    paging: Paging,
    Query(only): Query<PurchaseFilter>,
) -> Result<Json<Page<OrderView>>> {
    let filter = Filter::default()
        .and("kind = $", KIND)
        .and_if_some("exists (select 1 from purchases where order_id = orders.id and parent_id = $)", only.parent_id)
        .and_if_some("exists (select 1 from purchases where order_id = orders.id and sale_id = $)", only.sale_id);
    orders::member_page(&member, paging, filter).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct StaffPurchaseFilter {
    shop_id: Option<ShopId>,
    parent_id: Option<OrderId>,
    sale_id: Option<SaleId>,
    /// Only those that are paid and not fulfilled.
    #[serde(default)]
    owed: bool,
    /// A buyer's `fulfilment_code`, which finds its order in any state.
    code: Option<Name>,
}

/// Lists everyone's purchases.
#[utoipa::path(get, path = "/admin/purchases", tag = "goods", params(StaffPurchaseFilter, Paging), responses((status = 200, body = Page<StaffOrder>)))]
async fn list_all_purchases(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<StaffPurchaseFilter>,
) -> Result<Json<Page<StaffOrder>>> {
    let filter = Filter::default()
        .and("kind = $", KIND)
        .and_if_some("id in (select order_id from purchases where parent_id = $)", only.parent_id)
        .and_if_some("id in (select order_id from purchases where sale_id = $)", only.sale_id)
        .and_if_some("shop_id = $", only.shop_id)
        .and_if_some("shop_id in (select id from shops) and state = $", only.owed.then_some(State::Paid))
        .and_if_some("id = $", only.code.map(|code| view::order_with_code(&staff.app, &code)));
    orders::staff_page(&staff, paging, filter).await
}

/// Records that staff have handed over all that a paid purchase still owes.
#[utoipa::path(post, path = "/admin/orders/{id}/fulfil", tag = "goods", responses((status = 200, body = StaffOrder)))]
async fn fulfil_order(staff: Staff<can::Operate>, Own(id): Own<OrderId>, _: NoBody) -> Result<Answer> {
    orders::act_as_staff(staff, id, async |tx, order| Purchase::load(tx, order).await?.fulfil(tx).await).await
}
