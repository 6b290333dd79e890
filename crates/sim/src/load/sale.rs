//! A rush on one flash sale, while a guest elsewhere opens a door again and again.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::json;

use super::chain::{Chain, Member};
use super::door::Door;
use super::measurement::{Figures, Measurement};
use super::wire::Request;
use crate::Created;

pub const STRATEGIES: [&str; 4] = ["gate", "queue", "lock", "optimistic"];
const ORDERS_PER_MEMBER: usize = 3;
const REFUSALS_PER_ORDER: usize = 6;
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);

/// Winners buy all the `stock`, and then losers ask for more.
pub async fn sale(chain: &Chain, stock: usize, strategy: &str) -> Result<Figures> {
    let crowd = stock.div_ceil(ORDERS_PER_MEMBER);
    let (winners, losers) = (chain.members(crowd).await?, chain.members(crowd).await?);
    let (mut door, shop, now) = (Door::new(chain).await?, chain.new_shop().await?, Timestamp::now());
    let sale = json!({
        "shop_id": shop.id, "name": "Bench", "price": 990, "stock": stock, "per_member": ORDERS_PER_MEMBER,
        "strategy": strategy, "starts_at": now, "ends_at": now + SignedDuration::from_hours(1),
    });
    let sale: Created = chain.owner.post("/admin/sales", &sale).await?;
    let path = format!("/sales/{}/purchases", sale.id);
    let buy = async |members: &[Member], count, status, marker: &str| -> Result<Measurement> {
        let request = |member: &Member| Request::post(&path, &member.token, r#"{"quantity":1}"#);
        let requests = Vec::from_iter(members.iter().cycle().take(count).map(request));
        let purchases = chain.rush(count, async |wire, index| {
            let answer = wire.send(&requests[index], status).await?;
            ensure!(answer.contains(marker), "a purchase was answered with {answer}");
            Ok(())
        });
        Ok(purchases.await?.0)
    };

    let rush = async {
        let (status, marker) = if strategy == "queue" { (202, "queued") } else { (201, "pending_payment") };
        let mut orders = buy(&winners, stock, status, marker).await?;
        orders.elapsed += until_all_are_held(chain, &sale, stock).await?;
        let refusals = buy(&losers, stock * REFUSALS_PER_ORDER, 409, "sold_out").await?;
        Ok(orders.throughput("winners").and(refusals.throughput("losers")))
    };
    let (taps, figures) = door.tap_during(rush).await?;
    Ok(figures.and(taps.latency("tap_during_sale")))
}

/// A ticket is not an order yet, so a queue's time runs until it is empty.
async fn until_all_are_held(chain: &Chain, sale: &Created, stock: usize) -> Result<Duration> {
    #[derive(Deserialize)]
    struct Live {
        held: usize,
        queue_depth: usize,
    }
    let started = Instant::now();
    loop {
        let waited = started.elapsed();
        let Live { held, queue_depth } = chain.owner.get(&format!("/admin/sales/{}", sale.id)).await?;
        if queue_depth == 0 {
            ensure!(held == stock, "{held} of {stock} were ordered");
            return Ok(waited);
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}
