//! Buyers take goods from a shelf, from behind a door and from staff. The model counts what is really left.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::flash_sales;
use crate::simulate::Fen;
use crate::simulate::caller::because;
use crate::simulate::member::Member;
use crate::simulate::outside::{Device, Kind};
use crate::simulate::script::Shop;
use crate::simulate::story::verify;
use crate::simulate::views::{Created, Order};

/// Few enough that goods run out.
const DELIVERY: i64 = 5;

pub struct Store {
    pub(super) shop: Rc<Shop>,
    fridge: Rc<Device>,
    /// One of each fulfilment, the shelf first.
    pub(super) goods: Vec<Goods>,
}

pub(super) struct Goods {
    pub id: String,
    stock_id: String,
    fulfilment: &'static str,
    price: Fen,
    on_hand: Cell<i64>,
}

#[derive(Deserialize)]
struct StockRecord {
    id: String,
    remaining: i64,
    held: i64,
}

/// A paid purchase, with what its buyer has yet to get and what they have got.
struct Basket<'a> {
    order: &'a Order,
    owed: Vec<(&'a Goods, i64)>,
    taken: Vec<(&'a Goods, i64)>,
}

impl Store {
    pub async fn open(shop: &Rc<Shop>) -> Result<Rc<Self>> {
        let (owner, mut goods) = (&shop.owner, Vec::new());
        let outputs = json!([{"channel": 1, "role": "door", "space_ids": []}]);
        let fridge = Device::install(owner, &shop.id, Kind::Controller, 1, outputs).await?;
        for (fulfilment, price) in [("shelf", 500), ("door", 350), ("staff", 1280)] {
            let Created { id } = owner.post("/admin/goods", json!({"name": fulfilment, "price": price})).await?;
            let mut stock = json!({"shop_id": shop.id, "goods_id": id, "quantity": DELIVERY, "fulfilment": fulfilment});
            if fulfilment == "door" {
                (stock["device_id"], stock["channel"]) = (json!(fridge.id), json!(1));
            }
            let stock_id = owner.post::<Created>("/admin/stocks", stock).await?.id;
            goods.push(Goods { id, stock_id, fulfilment, price, on_hand: Cell::new(DELIVERY) });
        }
        Ok(Rc::new(Self { shop: shop.clone(), fridge, goods }))
    }

    pub fn draw_buyers(self: &Rc<Self>) {
        self.shop.world.draw_members(14, || self.clone().buy());
        self.shop.world.draw_members(2, || flash_sales::hold(self.clone()));
    }

    pub async fn restock(&self) -> Result<()> {
        for goods in self.goods.iter().filter(|goods| goods.on_hand.get() < 2) {
            self.deliver(goods, DELIVERY).await?;
        }
        Ok(())
    }

    pub(super) async fn deliver(&self, goods: &Goods, quantity: i64) -> Result<()> {
        goods.on_hand.update(|count| count + quantity);
        self.shop.owner.act(&format!("/admin/stocks/{}/restock", goods.stock_id), json!({"quantity": quantity})).await
    }

    pub(super) fn hand_over(&self, order: &Order, goods: &Goods, quantity: i64) {
        let story = &self.shop.world.story;
        goods.on_hand.update(|count| count - quantity);
        story.count("goods_handed_over");
        verify!(story, goods.on_hand.get() >= 0, "{} bought goods that are not there", order.id);
    }

    async fn buy(self: Rc<Self>) -> Result<()> {
        let (world, buyer) = (&self.shop.world, self.shop.any_member());
        let main = world.chance.pick(&self.goods);
        let chosen = self.goods.iter().filter(|goods| goods.id == main.id || world.chance.percent(25));
        let owed = Vec::from_iter(chosen.map(|goods| (goods, world.chance.among(1..3))));
        let lines = Vec::from_iter(owed.iter().map(|(goods, count)| json!({"goods_id": goods.id, "quantity": count})));
        let Some(order) = buyer.place("/purchases", json!({"shop_id": self.shop.id, "lines": lines})).await? else {
            return Ok(());
        };
        world.story.count("purchases");
        if world.chance.percent(8) && buyer.try_act(&order.path("cancel"), json!({})).await? {
            return Ok(());
        }
        if buyer.pay_somehow(&order).await?.is("paid fulfilled") {
            self.collect(buyer, Basket { order: &order, owed, taken: Vec::new() }).await?;
        }
        Ok(())
    }

    async fn collect(&self, buyer: &Member, mut basket: Basket<'_>) -> Result<()> {
        let (Shop { world, owner, .. }, order) = (&*self.shop, basket.order);
        let owes = |basket: &Basket, fulfilment| basket.owed.iter().any(|(goods, _)| goods.fulfilment == fulfilment);
        let take = |basket: &mut Basket, fulfilment| {
            for (goods, quantity) in basket.owed.extract_if(.., |(goods, _)| goods.fulfilment == fulfilment) {
                self.hand_over(order, goods, quantity);
                basket.taken.push((goods, quantity));
            }
        };
        take(&mut basket, "shelf");
        if owes(&basket, "door") && self.open_fridge(buyer, order).await? {
            take(&mut basket, "door");
        }
        if owes(&basket, "staff") {
            world.sleep(world.chance.minutes(0..60)).await;
            owner.act(&order.staff_path("fulfil"), json!({})).await?;
            take(&mut basket, "door");
            take(&mut basket, "staff");
        } else if owes(&basket, "door") {
            buyer.act(&order.path("cancel"), json!({})).await?;
        }
        if !basket.taken.is_empty() && world.chance.percent(12) {
            world.sleep(world.chance.minutes(0..120)).await;
            basket.taken.drain(..).for_each(|(goods, quantity)| goods.on_hand.update(|count| count + quantity));
            owner.act(&order.staff_path("refund"), because()).await?;
            world.story.count("goods_brought_back");
        }
        let worth = basket.taken.iter().map(|(goods, quantity)| goods.price * quantity).sum();
        buyer.note_worth(order, worth..=worth);
        Ok(())
    }

    /// False if the door stayed shut, and the buyer has been told so.
    async fn open_fridge(&self, buyer: &Member, order: &Order) -> Result<bool> {
        for _ in 0..self.shop.world.chance.among(1..3) {
            let door = self.fridge.attend().await;
            buyer.act(&order.path("open"), json!({})).await?;
            if door.wait_for_door().await.is_some() {
                return Ok(true);
            }
            drop(door);
            buyer.wait_for(order, "word of the door", |order| order.unlock_state.as_deref() == Some("failed")).await?;
        }
        Ok(false)
    }

    pub async fn compare(&self) -> Result<()> {
        let (story, stocks) = (&self.shop.world.story, self.shop.owner.list::<StockRecord>("/admin/stocks?").await?);
        for Goods { stock_id, on_hand, .. } in &self.goods {
            let StockRecord { remaining, held, .. } =
                stocks.iter().find(|stock| stock.id == *stock_id).context("a stock is gone")?;
            let real = on_hand.get();
            let agree = (*remaining, *held) == (real, 0);
            verify!(story, agree, "{stock_id} really has {real} left, and shows {remaining} with {held} held");
        }
        Ok(())
    }
}
