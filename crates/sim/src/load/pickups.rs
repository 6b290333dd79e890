//! Households ask for pickups in a town whose collectors all keep a socket open, and report every 5 seconds.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use futures_util::StreamExt;
use http::{Method, StatusCode};
use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval_at, sleep_until};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::{Creation, Measurement, members, spread};
use crate::{Client, Created};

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
    households: Vec<Client>,
    ordered: usize,
    first_offers: FirstOffers,
    reports: Arc<AtomicUsize>,
    /// None of them ends unless it fails.
    background: JoinSet<Result<()>>,
}

/// Orders a second that were taken and dispatched, with the p99 of their answers and the reports a second meanwhile.
/// Then, at half that rate, the median and p99 from sending an order until its first offer arrives.
pub async fn pickups(owner: &Client, count: usize, collectors: usize, connections: usize) -> Result<String> {
    ensure!((2..=1_000_000).contains(&count), "choose from 2 to 1,000,000 orders");
    let mut town = Town::new(owner, count, collectors, connections).await?;

    let (reports_before, started) = (town.reports.load(Ordering::Relaxed), Instant::now());
    let (mut full, orders) = Measurement::of(count, connections, async |index| town.order(index).await).await?;
    full.elapsed = town.first_offers_of(&orders).await?.into_iter().max().context("no orders")? - started;
    let reports = (town.reports.load(Ordering::Relaxed) - reports_before) as f64 / started.elapsed().as_secs_f64();

    // Each is timed from when it was due, so a stall counts against every order that it holds up.
    let (gap, started) = (2 * full.elapsed / count as u32, Instant::now());
    let paced = spread(count / 2, connections, async |index| {
        let due = started + gap * index as u32;
        sleep_until(due.into()).await;
        Ok((due, town.order(count + index).await?))
    });
    let (due, orders): (Vec<_>, Vec<_>) = paced.await?.into_iter().unzip();
    let waits = town.first_offers_of(&orders).await?.into_iter().zip(due).map(|(offered, due)| offered - due);
    let first_offer = Measurement::new(started.elapsed(), waits.collect());
    Ok(format!("pickups {full} reports {reports:.0}\nfirst-offer {}", first_offer.latency()))
}

impl Town {
    async fn new(owner: &Client, count: usize, collectors: usize, connections: usize) -> Result<Self> {
        #[derive(Deserialize)]
        struct Credential {
            id: String,
            token: String,
        }
        let shop: Created = owner.post("/admin/shops", &json!({"name": "Bench", "timezone": "Asia/Shanghai"})).await?;
        owner.post::<IgnoredAny>("/admin/materials", &json!({"name": "Paper", "price_per_kg": 120})).await?;
        let (households, run) = (members(owner, count.div_ceil(2), connections).await?, rand::random::<u16>());
        let tokens = spread(collectors, connections, async |index| {
            let member: Credential =
                owner.post("/sandbox/members", &json!({"phone": format!("+2{run:05}{index:07}")})).await?;
            owner.post::<IgnoredAny>("/admin/collectors", &json!({"shop_id": shop.id, "member_id": member.id})).await?;
            Ok(member.token)
        });
        let tokens = tokens.await?;

        let (first_offers, reports, mut background) =
            (FirstOffers::default(), Arc::<AtomicUsize>::default(), JoinSet::new());
        for listening in
            spread(collectors, connections, async |index| listen(owner, &tokens[index], first_offers.clone()).await)
                .await?
        {
            background.spawn(listening);
        }
        for share in tokens.chunks(collectors.div_ceil(REPORTERS)) {
            let share = share.iter().map(|token| (owner.signed_in(token), somewhere_in_town())).collect();
            background.spawn(keep_reporting(share, reports.clone()));
        }
        let mut town = Self { households, ordered: 0, first_offers, reports, background };
        town.wait_until(|town| town.reports.load(Ordering::Relaxed) >= collectors).await?;
        Ok(town)
    }

    /// Returns the order's id.
    async fn order(&self, number: usize) -> Result<String> {
        let (lat, lng) = somewhere_in_town();
        let request = Creation::new(
            json!({"address": format!("文三路 {number} 号"), "location": {"lat": lat, "lng": lng, "datum": "gcj02"}}),
        );
        let answer = request.send(&self.households[number % self.households.len()], "/api/v1/pickups").await?;
        Ok(serde_json::from_slice::<Created>(&answer)?.id)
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
            if let Some(ended) = self.background.try_join_next() {
                ended??;
            }
            ensure!(Instant::now() < deadline, "some orders found no collector");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }
}

/// Returns once the socket has been greeted, with the task that goes on reading it.
async fn listen(
    owner: &Client,
    token: &str,
    first_offers: FirstOffers,
) -> Result<impl Future<Output = Result<()>> + use<>> {
    #[derive(Deserialize)]
    struct Frame {
        data: Offer,
    }
    #[derive(Deserialize)]
    struct Offer {
        order_id: Option<String>,
    }
    let mut request = format!("ws://{}/api/v1/ws", owner.server()).into_client_request()?;
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
    let config = WebSocketConfig::default().read_buffer_size(512);
    let (mut socket, _) = tokio_tungstenite::connect_async_with_config(request, Some(config), true).await?;
    socket.next().await.context("no greeting")??;
    Ok(async move {
        while let Some(message) = socket.next().await {
            let message = message?;
            if message.is_text()
                && let Some(order) = serde_json::from_str::<Frame>(message.to_text()?)?.data.order_id
            {
                first_offers.lock().entry(order).or_insert_with(Instant::now);
            }
        }
        bail!("a collector's socket was closed")
    })
}

async fn keep_reporting(mut share: Vec<(Client, (f64, f64))>, reports: Arc<AtomicUsize>) -> Result<()> {
    let gap = REPORT_EVERY / share.len() as u32;
    let mut ticks = interval_at(tokio::time::Instant::now() + gap.mul_f64(rand::random()), gap);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Burst);
    loop {
        for (collector, (lat, lng)) in &mut share {
            ticks.tick().await;
            // About as far as a tricycle gets between two reports.
            (*lat, *lng) = (*lat + rand::random_range(-2e-4..2e-4), *lng + rand::random_range(-2e-4..2e-4));
            let body = format!(r#"{{"lat":{lat},"lng":{lng}}}"#);
            let reply = collector.send(Method::PUT, "/api/v1/collector/position", &[], body).await?;
            ensure!(
                reply.status == StatusCode::NO_CONTENT,
                "a report was refused: {}",
                String::from_utf8_lossy(&reply.body)
            );
            reports.fetch_add(1, Ordering::Relaxed);
        }
    }
}
