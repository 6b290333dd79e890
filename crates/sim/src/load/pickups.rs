//! Households ask for pickups in a town whose collectors all keep a socket open, and report every 5 seconds.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::interval_at;

use super::chain::{Chain, Member};
use super::measurement::{Figures, Measurement};
use super::socket::{Audience, Notice};
use super::wire::{Request, Wire};
use crate::Created;

const REPORT_EVERY: Duration = Duration::from_secs(5);
/// Each sends the reports of its share of the collectors.
const REPORTERS: usize = 50;
const DISPATCH_PATIENCE: Duration = Duration::from_secs(120);

/// Latitude and longitude in a square of 20 km around Hangzhou's centre.
pub fn somewhere_in_town() -> (f64, f64) {
    (30.16 + 0.18 * rand::random::<f64>(), 120.05 + 0.208 * rand::random::<f64>())
}

/// When each order was first offered to anybody.
type FirstOffers = Arc<Mutex<HashMap<String, Instant>>>;

struct Town {
    households: Vec<Member>,
    ordered: usize,
    first_offers: FirstOffers,
    reports: Arc<AtomicUsize>,
    collectors: Audience,
    /// None of them ends unless it fails.
    reporters: JoinSet<Result<()>>,
}

/// Orders are taken as fast as they come, and count once they have been offered to a collector.
/// Then, at half that rate, each is timed until its first offer arrives.
pub async fn pickups(chain: &Chain, count: usize, collectors: usize) -> Result<Figures> {
    let mut town = Town::new(chain, count, collectors).await?;

    let (reports_before, started) = (town.reports.load(Ordering::Relaxed), Instant::now());
    let (mut full, orders) = chain.rush(count, async |wire, index| town.order(wire, index).await).await?;
    let last_offer = town.first_offers_of(&orders).await?.into_iter().max().context("no orders")?;
    full.elapsed = full.elapsed.max(last_offer - started);
    let reports = (town.reports.load(Ordering::Relaxed) - reports_before) as f64 / started.elapsed().as_secs_f64();

    // Each is timed from when it was due, so a stall counts against every order that it holds up.
    let order = async |wire: &mut Wire, index, due| Ok((due, town.order(wire, count + index).await?));
    let (due, orders): (Vec<Instant>, Vec<_>) =
        chain.pace(count.div_ceil(4), full.half_pace(), order).await?.into_iter().unzip();
    let waits = town.first_offers_of(&orders).await?.into_iter().zip(due).map(|(offered, due)| offered - due);
    let first_offer = Measurement::new(started.elapsed(), waits.collect());
    Ok(full.throughput("pickups").with("positions_per_second", reports).and(first_offer.latency("first_offer")))
}

impl Town {
    async fn new(chain: &Chain, count: usize, collectors: usize) -> Result<Self> {
        let (owner, shop) = (&chain.owner, chain.new_shop().await?);
        owner.post::<IgnoredAny>("/admin/materials", &json!({"name": "Paper", "price_per_kg": 120})).await?;
        let (households, members) = (chain.members(count.div_ceil(2)).await?, chain.members(collectors).await?);
        let enrol = async |index: usize| {
            let collector = json!({"shop_id": shop.id, "member_id": members[index].id});
            owner.post::<IgnoredAny>("/admin/collectors", &collector).await
        };
        chain.spread(collectors, enrol).await?;

        let (first_offers, reports, mut reporters) =
            (FirstOffers::default(), Arc::<AtomicUsize>::default(), JoinSet::new());
        let noted = first_offers.clone();
        let note_offer = move |notice: Notice| {
            if let Some(order) = notice.order_id {
                noted.lock().entry(order).or_insert_with(Instant::now);
            }
        };
        let collectors = Audience::of(chain, &members, note_offer).await?;
        for share in members.chunks(members.len().div_ceil(REPORTERS)) {
            let share = share.iter().map(|member| (member.token.clone(), somewhere_in_town())).collect();
            reporters.spawn(keep_reporting(Wire::connect(owner.server()).await?, share, reports.clone()));
        }
        let mut town = Self { households, ordered: 0, first_offers, reports, collectors, reporters };
        town.wait_until(|town| town.reports.load(Ordering::Relaxed) >= members.len()).await?;
        Ok(town)
    }

    /// Returns the order's id.
    async fn order(&self, wire: &mut Wire, number: usize) -> Result<String> {
        let ((lat, lng), household) = (somewhere_in_town(), &self.households[number % self.households.len()]);
        let order =
            json!({"address": format!("文三路 {number} 号"), "location": {"lat": lat, "lng": lng, "datum": "gcj02"}});
        Ok(wire.ask::<Created>(&Request::post("/pickups", &household.token, &order.to_string()), 201).await?.id)
    }

    async fn first_offers_of(&mut self, orders: &[String]) -> Result<Vec<Instant>> {
        self.ordered += orders.len();
        self.wait_until(|town| town.first_offers.lock().len() >= town.ordered).await?;
        let offered = self.first_offers.lock();
        orders.iter().map(|order| offered.get(order).copied().context("an order was not offered")).collect()
    }

    async fn wait_until(&mut self, is_reached: impl Fn(&Self) -> bool) -> Result<()> {
        let deadline = Instant::now() + DISPATCH_PATIENCE;
        while !is_reached(self) {
            self.collectors.ensure_all_are_connected()?;
            if let Some(ended) = self.reporters.try_join_next() {
                ended??;
            }
            ensure!(Instant::now() < deadline, "some orders found no collector");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }
}

async fn keep_reporting(mut wire: Wire, mut share: Vec<(String, (f64, f64))>, reports: Arc<AtomicUsize>) -> Result<()> {
    let gap = REPORT_EVERY / share.len() as u32;
    let mut ticks = interval_at(tokio::time::Instant::now() + gap.mul_f64(rand::random()), gap);
    loop {
        for (token, (lat, lng)) in &mut share {
            ticks.tick().await;
            // About as far as a tricycle gets between two reports.
            (*lat, *lng) = (*lat + rand::random_range(-2e-4..2e-4), *lng + rand::random_range(-2e-4..2e-4));
            let position = format!(r#"{{"lat":{lat},"lng":{lng}}}"#);
            wire.send(&Request::put("/collector/position", token, &position), 204).await?;
            reports.fetch_add(1, Ordering::Relaxed);
        }
    }
}
