//! Virtual collectors. They use the API as their phones would, and ride much faster than anybody does.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use axum::http::Method;
use base::{Location, words};
use parking_lot::Mutex;
use platform::App;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sim::{Client, Created};
use utoipa::ToSchema;

use super::Listed;
use super::district::{self, COLLECTOR_PHONE, Enrolled};

const TICK: Duration = Duration::from_secs(2);
const ROAMING_METERS: f64 = 25.0;
const RIDING_METERS: f64 = 120.0;
/// They leave an offer for so many ticks, so that the person at the demo can take it first.
const TICKS_TO_ACCEPT: u32 = 6;
const BETWEEN_NEIGHBOURS: Duration = Duration::from_secs(75);

words! {
    enum DemoCollectorActivity { Roaming = "roaming", Deciding = "deciding", Riding = "riding" }
}

#[derive(Clone)]
pub struct VirtualCollector {
    name: String,
    pub client: Client,
    /// `None` until they are on duty.
    doing: Arc<Mutex<Option<DemoCollectorActivity>>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = DemoDistrict)]
pub struct DistrictView {
    /// Of a collector whom the person at the demo can sign in as.
    collector_phone: &'static str,
    collectors: Vec<CollectorView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = DemoCollector)]
struct CollectorView {
    name: String,
    on_duty: bool,
    doing: DemoCollectorActivity,
}

pub fn view(collectors: &[VirtualCollector]) -> DistrictView {
    let view = |VirtualCollector { name, doing, .. }: &VirtualCollector| {
        let doing = *doing.lock();
        CollectorView {
            name: name.clone(),
            on_duty: doing.is_some(),
            doing: doing.unwrap_or(DemoCollectorActivity::Roaming),
        }
    };
    DistrictView { collector_phone: COLLECTOR_PHONE, collectors: collectors.iter().map(view).collect() }
}

pub async fn report(collector: &Client, location: Location) -> Result<()> {
    let reply = collector.send(Method::PUT, "/api/v1/collector/position", &[], serde_json::to_vec(&location)?).await?;
    ensure!(reply.status.is_success(), "a report was answered {}", reply.status);
    Ok(())
}

pub async fn weigh(collector: &Client, order: &str, random: &mut StdRng) -> Result<()> {
    let materials: Listed<Created> = collector.get("/materials").await?;
    let chosen = Vec::from_iter(materials.items.choose_multiple(random, 2));
    let items = Vec::from_iter(
        chosen.iter().map(|material| json!({"material_id": material.id, "grams": 100 * random.random_range(8..120)})),
    );
    collector.post::<IgnoredAny>(&format!("/orders/{order}/weigh"), &json!({"items": items})).await.map(drop)
}

/// Where one collector is, and what they have in mind.
struct Ride {
    here: Location,
    roaming_to: Location,
    ticks_with_offer: u32,
    random: StdRng,
}

impl Ride {
    /// Returns whether they have arrived.
    fn head_for(&mut self, goal: Location, meters: f64) -> bool {
        let (goal, here) = (goal.in_datum(self.here.datum), &mut self.here);
        let share = (meters / here.meters_to(goal)).min(1.0);
        (here.lat, here.lng) = (here.lat + (goal.lat - here.lat) * share, here.lng + (goal.lng - here.lng) * share);
        share == 1.0
    }

    async fn tick(&mut self, client: &Client) -> Result<DemoCollectorActivity> {
        #[derive(Deserialize)]
        struct Stop {
            id: String,
            location: Location,
        }
        #[derive(Deserialize)]
        struct Offer {
            order_id: String,
        }
        report(client, self.here).await?;
        if let Some(stop) = client.get::<Listed<Stop>>("/collector/pickups?in_hand=true").await?.items.pop() {
            if self.head_for(stop.location, RIDING_METERS) {
                weigh(client, &stop.id, &mut self.random).await?;
            }
            return Ok(DemoCollectorActivity::Riding);
        }
        let offers: Listed<Offer> = client.get("/collector/offers").await?;
        let Some(offer) = offers.items.first() else {
            self.ticks_with_offer = 0;
            if self.head_for(self.roaming_to, ROAMING_METERS) {
                self.roaming_to = district::somewhere(&mut self.random);
            }
            return Ok(DemoCollectorActivity::Roaming);
        };
        self.ticks_with_offer += 1;
        if self.ticks_with_offer > TICKS_TO_ACCEPT {
            client.post::<IgnoredAny>(&format!("/orders/{}/accept", offer.order_id), &json!({})).await?;
        }
        Ok(DemoCollectorActivity::Deciding)
    }
}

impl VirtualCollector {
    pub fn new(owner: &Client, Enrolled { name, token }: &Enrolled) -> Self {
        Self { name: name.clone(), client: owner.signed_in(token), doing: Arc::default() }
    }

    async fn work(self) {
        let mut random = StdRng::from_os_rng();
        let (here, roaming_to) = (district::somewhere(&mut random), district::somewhere(&mut random));
        let mut ride = Ride { here, roaming_to, ticks_with_offer: 0, random };
        loop {
            match ride.tick(&self.client).await {
                Ok(doing) => *self.doing.lock() = Some(doing),
                // Another was quicker, or the person at the demo has cancelled the pickup or retired them.
                Err(error) => tracing::debug!("a virtual collector was refused: {error:#}"),
            }
            tokio::time::sleep(TICK).await;
        }
    }
}

/// A neighbour asks now and then, and confirms the weighing just before the next one asks.
async fn keep_neighbours_asking(owner: Client) {
    let mut random = StdRng::from_os_rng();
    loop {
        let asked = district::neighbour_asks(&owner, &mut random).await;
        tokio::time::sleep(BETWEEN_NEIGHBOURS).await;
        if let Ok((neighbour, order)) = asked {
            neighbour.post::<IgnoredAny>(&format!("/orders/{order}/confirm"), &json!({})).await.ok();
        }
    }
}

pub fn set_going(app: &App, owner: &Client, collectors: &[VirtualCollector]) {
    let everyone = futures_util::future::join_all(collectors.iter().cloned().map(VirtualCollector::work));
    let district = futures_util::future::join(everyone, keep_neighbours_asking(owner.clone()));
    app.tasks.spawn(app.stopping.clone().run_until_cancelled_owned(district));
}
