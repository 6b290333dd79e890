//! A district with a shop that buys cardboard at 1.20 yuan a kilogram, and its collectors.

use std::ops::Deref;

use super::{Caller, Sandbox, Value, each, json, merge};

pub const METERS_PER_DEGREE: f64 = 111_195.08;

/// So many metres north of the household's door.
pub fn north(meters: f64) -> Value {
    json!({"lat": 30.25 + meters / METERS_PER_DEGREE, "lng": 120.15})
}

pub fn pickup_request(fields: Value) -> Value {
    merge(json!({"address": "文三路 8 号 301", "location": north(0.0)}), fields)
}

pub struct District<'a> {
    pub sandbox: &'a Sandbox,
    pub shop_id: Value,
    pub cardboard: Value,
}

pub struct Collector {
    pub id: Value,
    caller: Caller,
}

impl Deref for Collector {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Sandbox {
    pub async fn district(&self) -> District<'_> {
        self.district_of(&self.shop(json!({})).await["id"]).await
    }

    pub async fn district_of(&self, shop_id: &Value) -> District<'_> {
        let cardboard = self.owner.post("/admin/materials", json!({"name": "纸板", "price_per_kg": 120})).await;
        District { sandbox: self, shop_id: shop_id.clone(), cardboard }
    }
}

impl District<'_> {
    pub async fn enrol(&self, caller: Caller, fields: Value) -> Collector {
        let collector = json!({"shop_id": self.shop_id, "member_id": caller.get("/me").await["id"]});
        Collector {
            id: self.sandbox.owner.post("/admin/collectors", merge(collector, fields)).await["id"].clone(),
            caller,
        }
    }

    /// On duty, so many metres from the door.
    pub async fn collector(&self, meters: f64) -> Collector {
        let collector = self.enrol(self.sandbox.member().await, json!({})).await;
        collector.report(north(meters)).await;
        collector
    }

    pub async fn terms(&self, terms: Value) {
        self.sandbox
            .owner
            .call("PUT", &format!("/admin/shops/{}/pickup-terms", self.shop_id.as_str().unwrap()), terms)
            .await;
    }

    /// A new household's order, after its first round.
    pub async fn ask(&self, fields: Value) -> (Caller, Value) {
        let household = self.sandbox.member().await;
        let order = household.post("/pickups", pickup_request(fields)).await;
        self.sandbox.run_jobs().await;
        (household, order)
    }

    pub fn slip(&self, grams: u32) -> Value {
        json!({"items": [{"material_id": self.cardboard["id"], "grams": grams}]})
    }

    /// A new household's order, which the collector has weighed.
    pub async fn weighed(&self, collector: &Collector, grams: u32) -> (Caller, Value) {
        collector.report(north(0.0)).await;
        let (household, order) = self.ask(json!({})).await;
        collector.act(&order, "accept").await;
        (household, collector.act_with(&order, "weigh", self.slip(grams)).await)
    }
}

impl Collector {
    pub async fn report(&self, location: Value) {
        assert_eq!(self.send("PUT", "/collector/position", &location).await.0, 204);
    }

    /// The orders that they are offered.
    pub async fn offers(&self) -> Value {
        each(&self.get("/collector/offers").await, "order_id")
    }
}
