//! Load scenarios, run against a sandbox.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use http::{Method, StatusCode};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use crate::{Client, Created, SignedIn};

const SPACES: usize = 1000;
/// A member may hold this many unpaid bookings.
const BOOKINGS_PER_MEMBER: usize = 3;
/// Two-hour slots that a space has inside the bookable horizon.
const SLOTS: usize = 12 * 58;

pub struct Measurement {
    elapsed: Duration,
    /// Sorted.
    latencies: Vec<Duration>,
}

impl Measurement {
    pub fn percentile(&self, percent: usize) -> Duration {
        self.latencies[(self.latencies.len() - 1) * percent / 100]
    }
}

/// Requests a second, then the 99th percentile of latency.
impl Display for Measurement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let per_second = self.latencies.len() as f64 / self.elapsed.as_secs_f64();
        write!(formatter, "{per_second:.0} {:.2}ms", self.percentile(99).as_secs_f64() * 1000.0)
    }
}

/// Runs `task` for each index below `count`, `connections` at a time, and returns the results in no order.
async fn spread<T>(count: usize, connections: usize, task: impl AsyncFn(usize) -> Result<T>) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let connection = async |_| {
        let mut results = Vec::new();
        while let Some(index) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count) {
            results.push(task(index).await?);
        }
        Ok::<_, anyhow::Error>(results)
    };
    Ok(try_join_all((0..connections).map(connection)).await?.into_iter().flatten().collect())
}

/// Gets the paths one after the other, each as its client. Any answer but 200 ends the run.
pub async fn pages(requests: &[(Client, String)]) -> Result<Measurement> {
    ensure!(!requests.is_empty(), "choose at least one request");
    let (started, mut latencies) = (Instant::now(), Vec::new());
    for (client, path) in requests {
        let sent = Instant::now();
        let reply = client.send(Method::GET, path, &[], "").await?;
        latencies.push(sent.elapsed());
        ensure!(reply.status == StatusCode::OK, "{path} answered {}", String::from_utf8_lossy(&reply.body));
    }
    latencies.sort_unstable();
    Ok(Measurement { elapsed: started.elapsed(), latencies })
}

/// Signed-in members book free slots with idempotency keys, under a plan with bands, tiers and extras.
/// Any answer but 201 ends the run.
pub async fn booking(owner: &Client, count: usize, connections: usize) -> Result<Measurement> {
    ensure!((1..=SPACES * SLOTS).contains(&count), "choose from 1 to {} bookings", SPACES * SLOTS);
    let shop: Created = owner.post("/admin/shops", &json!({"name": "Bench", "timezone": "Asia/Shanghai"})).await?;
    let plan = json!({
        "name": "Bench", "hourly": 4000, "unit_minutes": 30, "minimum_minutes": 60, "holiday_percent": 150,
        "bands": [{"days": ["restday"], "from": "18:00", "to": "02:00", "hourly": 6000},
                  {"from": "02:00", "to": "09:00", "hourly": 2500}],
        "tiers": [{"after_minutes": 60, "percent": 80}],
        "extras": [{"code": "tea", "per_person": 1000}],
        "overtime_per_minute": 100, "grace_minutes": 5, "deposit": 5000,
    });
    let plan: Created = owner.post("/admin/rate-plans", &plan).await?;
    let spaces: Vec<Created> = spread(SPACES, connections, async |index| {
        let name = format!("Room {index}");
        let space = json!({"shop_id": shop.id, "name": name, "kind": "tea", "capacity": 4, "rate_plan_id": plan.id});
        owner.post("/admin/spaces", &space).await
    })
    .await?;
    let run: u16 = rand::random();
    let members = spread(count.div_ceil(BOOKINGS_PER_MEMBER), connections, async |index| {
        let phone = json!({"phone": format!("+1{run:05}{index:07}")});
        owner.post("/sandbox/members", &phone).await.map(|member: SignedIn| owner.signed_in(member.token))
    })
    .await?;

    let tomorrow = Timestamp::from_second((Timestamp::now().as_second() / 3600 + 24) * 3600)?;
    let request = |index: usize| {
        let start = tomorrow + SignedDuration::from_hours(2 * (index / SPACES) as i64);
        let end = start + SignedDuration::from_mins(90);
        let body = json!({"space_id": spaces[index % SPACES].id, "start": start, "end": end, "persons": 2});
        (format!("{:032x}", rand::random::<u128>()), bytes::Bytes::from(body.to_string()))
    };
    let requests: Vec<_> = (0..count).map(request).collect();

    let started = Instant::now();
    let mut latencies = spread(count, connections, async |index| {
        let ((key, body), sent) = (&requests[index], Instant::now());
        let headers = [("content-type", "application/json"), ("idempotency-key", key.as_str())];
        let reply =
            members[index % members.len()].send(Method::POST, "/api/v1/bookings", &headers, body.clone()).await?;
        ensure!(reply.status == StatusCode::CREATED, "a booking was refused: {}", String::from_utf8_lossy(&reply.body));
        Ok(sent.elapsed())
    })
    .await?;
    let elapsed = started.elapsed();
    latencies.sort_unstable();
    Ok(Measurement { elapsed, latencies })
}
