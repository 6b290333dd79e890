//! Households have scrap collected. The model knows what was really weighed, and so what each has earned.

use std::rc::Rc;

use anyhow::{Result, ensure};
use base::{OrderId, seconds};
use serde::Deserialize;
use serde_json::json;

use crate::simulate::Fen;
use crate::simulate::caller::because;
use crate::simulate::member::Member;
use crate::simulate::script::Shop;
use crate::simulate::views::{Created, Order, Page};

const PRICE_PER_KG: Fen = 120;
const CALL_OUT_FEE: Fen = 1500;

pub struct ScrapYard {
    shop: Rc<Shop>,
    material: String,
    collectors: Vec<Rc<Member>>,
}

#[derive(Deserialize)]
struct Offer {
    order_id: OrderId,
}

#[derive(Deserialize)]
struct Earnings {
    transferable: Fen,
}

impl ScrapYard {
    pub async fn open(shop: &Rc<Shop>) -> Result<Rc<Self>> {
        let (owner, mut collectors) = (&shop.owner, Vec::new());
        let material = json!({"name": "纸板", "price_per_kg": PRICE_PER_KG});
        let Created { id: material } = owner.post("/admin/materials", material).await?;
        owner.put(&format!("/admin/shops/{}/pickup-terms", shop.id), json!({"call_out_fee": CALL_OUT_FEE})).await?;
        for number in 0..2 {
            let collector =
                Member::sign_up(&shop.world, format!("collector {number}"), 13_800_000_000 + number).await?;
            owner.act("/admin/collectors", json!({"shop_id": shop.id, "member_id": collector.id})).await?;
            collectors.push(collector);
        }
        Ok(Rc::new(Self { shop: shop.clone(), material, collectors }))
    }

    pub fn draw_households(self: &Rc<Self>) {
        self.shop.world.draw_members(8, || self.clone().ask());
    }

    async fn ask(self: Rc<Self>) -> Result<()> {
        let (world, household) = (&self.shop.world, self.shop.any_member());
        let (address, is_bulky) = (format!("文三路 {} 号", world.now().millis()), world.chance.percent(40));
        let request = json!({"address": address, "location": {"lat": 30.25, "lng": 120.15}, "bulky": is_bulky});
        let Some(order) = household.place("/pickups", request).await? else { return Ok(()) };
        let order = household.pay_somehow(&order).await?;
        let collector = match world.chance.among(0..100) {
            0..8 => None,
            8..16 => household.try_act(&order.path("cancel"), json!({})).await.map(|_| None)?,
            _ => self.find_collector(&order).await?,
        };
        let Some(collector) = collector else { return household.settle(&order).await };

        world.sleep(world.chance.minutes(5..90)).await;
        let grams = world.chance.among(500..250_000);
        collector.act(&order.path("weigh"), json!({"items": [{"material_id": self.material, "grams": grams}]})).await?;
        household.earned.update(|earned| earned + (grams * PRICE_PER_KG + 500) / 1000);
        let fee = if is_bulky { CALL_OUT_FEE } else { 0 };
        household.note_worth(&order, fee..=fee);
        world.story.count("pickups_weighed");
        self.get_paid(household, &order).await
    }

    /// All who are offered the pickup accept it, and only one may get it.
    async fn find_collector(&self, order: &Order) -> Result<Option<&Member>> {
        let world = &self.shop.world;
        for _ in 0..3 {
            for (number, collector) in (1..).zip(&self.collectors) {
                let position = json!({"lat": 30.25 + f64::from(number) / 1000.0, "lng": 120.15});
                collector.put("/collector/position", position).await?;
            }
            world.sleep(seconds(35)).await;
            let (mut offered, mut winners) = (Vec::new(), Vec::new());
            for collector in &self.collectors {
                let offers: Page<Offer> = collector.get("/collector/offers").await?;
                offered.extend(offers.items.iter().any(|offer| offer.order_id == order.id).then_some(collector));
            }
            for collector in offered {
                winners.extend(collector.try_act(&order.path("accept"), json!({})).await?.then_some(collector));
            }
            ensure!(winners.len() < 2, "two collectors got {}", order.id);
            match winners.pop() {
                Some(winner) if world.chance.percent(15) => winner.act(&order.path("hand-back"), json!({})).await?,
                Some(winner) => return Ok(Some(winner)),
                None => {}
            }
        }
        Ok(None)
    }

    async fn get_paid(&self, household: &Member, order: &Order) -> Result<()> {
        let Shop { world, owner, .. } = &*self.shop;
        match world.chance.among(0..100) {
            0..15 => {}
            15..30 => household.act(&order.path("dispute"), because()).await?,
            _ => household.act(&order.path("confirm"), json!({})).await?,
        }
        let order = household.wait_for(order, "the weighing to stand", |order| !order.is("weighed")).await?;
        if order.payout_state.as_deref() != Some("paid") {
            world.sleep(world.chance.minutes(0..300)).await;
            owner.act(&order.staff_path("approve-payout"), because()).await?;
        }
        let Earnings { transferable } = household.get("/wallet/earnings").await?;
        if transferable > 0 && world.chance.percent(60) {
            household.try_act("/transfers", json!({"amount": transferable})).await?;
        }
        Ok(())
    }
}
