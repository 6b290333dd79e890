//! The sample goods, and a flash sale that is about to start.

use anyhow::{Context, Result};
use base::{Moment, days, minutes};
use devices::outputs::Role;
use serde::de::IgnoredAny;
use serde_json::json;
use sim::{Client, Created};

use super::Listed;
use super::shops::{self, FittedDevice, Named};
use super::visit::{Guest, pay};

/// Name, category, price and stock. The last is kept behind a door in the first shop.
const GOODS: [(&str, &str, u32, u32); 7] = [
    ("矿泉水", "饮料", 300, 48),
    ("冰红茶", "饮料", 500, 24),
    ("无糖乌龙茶", "饮料", 600, 7),
    ("瓜子", "零食", 800, 30),
    ("桂花糕", "零食", 1200, 12),
    ("扑克牌", "用品", 500, 20),
    ("明前龙井 50 克", "茶叶", 8800, 10),
];

/// Returns the device of the tea cupboard.
pub async fn open(owner: &Client) -> Result<FittedDevice> {
    let shops: Listed<Named> = owner.get("/shops").await?;
    let first = shops.items.first().context("no shops")?;
    let cupboard = shops::fit(owner, first, "茶叶柜", vec![(Role::Door, &[])]).await?;
    for (index, (name, category, price, quantity)) in GOODS.into_iter().enumerate() {
        let goods: Created =
            owner.post("/admin/goods", &json!({"name": name, "category": category, "price": price})).await?;
        let is_locked_up = index == GOODS.len() - 1;
        for shop in &shops.items[..if is_locked_up { 1 } else { shops.items.len() }] {
            let mut stock = json!({"shop_id": shop.id, "goods_id": goods.id, "quantity": quantity, "low_stock": 5});
            if is_locked_up {
                (stock["fulfilment"], stock["device_id"], stock["channel"]) =
                    ("door".into(), cupboard.id.clone().into(), 1.into());
            }
            owner.post::<IgnoredAny>("/admin/stocks", &stock).await?;
        }
    }
    Ok(cupboard)
}

pub async fn leave_things_to_try(owner: &Client, guests: &[Guest], now: Moment) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Stock {
        shop_id: String,
        goods_id: String,
    }
    let stocks: Listed<Stock> = owner.get("/admin/stocks").await?;
    for (guest, stock) in guests.iter().skip(1).zip(stocks.items.iter().step_by(2)) {
        let basket = json!({"shop_id": stock.shop_id, "lines": [{"goods_id": stock.goods_id, "quantity": 2}]});
        let order: Created = guest.client.post("/purchases", &basket).await?;
        pay(&guest.client, &order.id, "sandbox").await?;
    }
    let coupons: Listed<Named> = owner.get("/admin/coupon-offers").await?;
    let (shop, coupon) = (stocks.items.first().context("no stock")?, coupons.items.last().context("no coupons")?);
    let sale = json!({
        "shop_id": shop.shop_id, "name": "1 元抢 20 元券", "price": 100, "stock": 50,
        "starts_at": now.ceil_minute() + minutes(10), "ends_at": now.ceil_minute() + days(7),
        "item": {"type": "coupon", "offer_id": coupon.id},
    });
    owner.post::<IgnoredAny>("/admin/sales", &sale).await.map(drop)
}
