//! A rush on one flash sale under each strategy, while a guest elsewhere opens a door again and again.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::crowd::Crowd;
use super::{Credentials, Measurement, members, tokens};
use crate::hardware::VirtualDevice;
use crate::hardware::controller::Controller;
use crate::{Client, Created};

/// Each with its share of the orders, so that the slow ones take about as long as the others.
const STRATEGIES: [(&str, usize); 4] = [("lock", 5), ("optimistic", 20), ("gate", 1), ("queue", 1)];
const ORDERS_PER_MEMBER: usize = 3;
const REFUSALS_PER_ORDER: usize = 10;
const BETWEEN_OPENINGS: Duration = Duration::from_millis(10);
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);

/// One line for each strategy: orders a second and their p99, the same for refusals, and the door's median and p99.
pub async fn sale(owner: &Client, broker: SocketAddr, count: usize, connections: usize) -> Result<String> {
    ensure!((20..=1_000_000).contains(&count), "choose from 20 to 1,000,000 orders");
    let shop: Created = owner.post("/admin/shops", &json!({"name": "Bench", "timezone": "Asia/Shanghai"})).await?;
    let losers = tokens(owner, count.div_ceil(ORDERS_PER_MEMBER), connections).await?;
    let (door, mut lines) = (Arc::new(Door::new(owner, broker).await?), Vec::new());

    for (strategy, share) in STRATEGIES {
        let (stock, now) = (count / share, Timestamp::now());
        // New ones, so that no strategy pays for the orders of those before it.
        let winners = tokens(owner, stock.div_ceil(ORDERS_PER_MEMBER), connections).await?;
        let sale = json!({
            "shop_id": shop.id, "name": "Bench", "price": 990, "stock": stock, "per_member": ORDERS_PER_MEMBER,
            "strategy": strategy, "starts_at": now, "ends_at": now + SignedDuration::from_hours(1),
        });
        let sale: Created = owner.post("/admin/sales", &sale).await?;
        let crowd = |tokens: &[String]| Crowd {
            server: owner.server(),
            path: format!("/api/v1/sales/{}/purchases", sale.id),
            tokens: tokens.into(),
            connections,
        };
        let is_over = Arc::new(AtomicBool::new(false));
        let openings = tokio::spawn(door.clone().keep_opening(is_over.clone()));

        let (status, marker) = if strategy == "queue" { (202, "queued") } else { (201, "pending_payment") };
        let mut orders = crowd(&winners).send(stock, status, marker).await?;
        orders.elapsed += until_all_are_held(owner, &sale, stock).await?;
        let refusals = crowd(&losers).send(stock * REFUSALS_PER_ORDER, 409, "sold_out").await?;
        is_over.store(true, Ordering::Relaxed);
        lines.push(format!("{strategy} orders {orders} refusals {refusals} door {}", openings.await??.latency()));
    }
    Ok(lines.join("\n"))
}

/// A ticket is not an order yet, so a queue's time runs until it is empty.
async fn until_all_are_held(owner: &Client, sale: &Created, stock: usize) -> Result<Duration> {
    #[derive(Deserialize)]
    struct Live {
        held: usize,
        queue_depth: usize,
    }
    let started = Instant::now();
    loop {
        let Live { held, queue_depth } = owner.get(&format!("/admin/sales/{}", sale.id)).await?;
        if queue_depth == 0 {
            ensure!(held == stock, "{held} of {stock} were ordered");
            return Ok(started.elapsed());
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}

/// A guest in a room of another shop, and its lock.
struct Door {
    guest: Client,
    order: Created,
    _lock: Arc<VirtualDevice<Controller>>,
}

impl Door {
    async fn new(owner: &Client, broker: SocketAddr) -> Result<Self> {
        let shop: Created = owner.post("/admin/shops", &json!({"name": "Elsewhere", "timezone": "UTC"})).await?;
        let plan: Created = owner.post("/admin/rate-plans", &json!({"name": "Free", "hourly": 0})).await?;
        let space = json!({"shop_id": shop.id, "name": "Room", "kind": "tea", "capacity": 4, "rate_plan_id": plan.id});
        let space: Created = owner.post("/admin/spaces", &space).await?;
        let outputs = json!([{"channel": 1, "role": "door", "space_ids": [space.id]}]);
        let device = json!({"shop_id": shop.id, "name": "Lock", "driver": "wuren", "outputs": outputs});
        let Credentials { id, secret } = owner.post("/admin/devices", &device).await?;
        let lock = VirtualDevice::plug_in(broker, id, secret, Arc::new(Timestamp::now), Controller::default());
        lock.check_in().await;

        let guest = members(owner, 1, 1).await?.remove(0);
        let start = Timestamp::from_second((Timestamp::now().as_second() / 60 + 1) * 60)?;
        let stay = json!({"space_id": space.id, "start": start, "end": start + SignedDuration::from_hours(3)});
        Ok(Self { order: guest.post("/bookings", &stay).await?, guest, _lock: lock })
    }

    /// Times each from the tap, through the lock's answer over MQTT, until the guest's order says that it opened.
    async fn keep_opening(self: Arc<Self>, is_over: Arc<AtomicBool>) -> Result<Measurement> {
        #[derive(Deserialize)]
        struct Order {
            unlock: Unlock,
        }
        #[derive(Deserialize)]
        struct Unlock {
            state: String,
        }
        let (path, started, mut latencies) = (format!("/orders/{}", self.order.id), Instant::now(), Vec::new());
        while latencies.is_empty() || !is_over.load(Ordering::Relaxed) {
            let tapped = Instant::now();
            self.guest.post::<IgnoredAny>(&format!("{path}/open"), &json!({})).await?;
            loop {
                match &*self.guest.get::<Order>(&path).await?.unlock.state {
                    "opening" => tokio::time::sleep(BETWEEN_LOOKS).await,
                    state => break ensure!(state == "opened", "the door did not open"),
                }
            }
            latencies.push(tapped.elapsed());
            tokio::time::sleep(BETWEEN_OPENINGS).await;
        }
        Ok(Measurement::new(started.elapsed(), latencies))
    }
}
