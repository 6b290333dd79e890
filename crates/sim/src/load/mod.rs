//! Load scenarios, run against a sandbox.

mod booking;
mod crowd;
mod devices;
mod lending;
mod pickups;
mod sale;

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
pub use booking::booking;
pub use devices::Fleet;
use futures_util::future::try_join_all;
use http::{Method, StatusCode};
pub use lending::lending;
pub use pickups::{pickups, somewhere_in_town};
pub use sale::sale;
use serde::Deserialize;
use serde_json::json;

use crate::{Client, SignedIn};

pub struct Measurement {
    elapsed: Duration,
    /// Sorted.
    latencies: Vec<Duration>,
}

impl Measurement {
    fn new(elapsed: Duration, mut latencies: Vec<Duration>) -> Self {
        latencies.sort_unstable();
        Self { elapsed, latencies }
    }

    /// Times each run of `task`, as [`spread`] runs it.
    async fn of<T>(count: usize, connections: usize, task: impl AsyncFn(usize) -> Result<T>) -> Result<(Self, Vec<T>)> {
        let timed = async |index| {
            let sent = Instant::now();
            task(index).await.map(|result| (sent.elapsed(), result))
        };
        let started = Instant::now();
        let (latencies, results) = spread(count, connections, timed).await?.into_iter().unzip();
        Ok((Self::new(started.elapsed(), latencies), results))
    }

    /// The median and the 99th percentile.
    pub fn latency(&self) -> String {
        let [median, slow] = [50, 99].map(|percent| self.percentile(percent).as_secs_f64() * 1000.0);
        format!("{median:.2}ms {slow:.2}ms")
    }

    fn percentile(&self, percent: usize) -> Duration {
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
    let get = async |index: usize| {
        let (client, path) = &requests[index];
        let reply = client.send(Method::GET, path, &[], "").await?;
        ensure!(reply.status == StatusCode::OK, "{path} answered {}", String::from_utf8_lossy(&reply.body));
        Ok(())
    };
    Ok(Measurement::of(requests.len(), 1, get).await?.0)
}

/// New members, signed in.
async fn members(owner: &Client, count: usize, connections: usize) -> Result<Vec<Client>> {
    Ok(tokens(owner, count, connections).await?.into_iter().map(|token| owner.signed_in(token)).collect())
}

async fn tokens(owner: &Client, count: usize, connections: usize) -> Result<Vec<String>> {
    let run: u16 = rand::random();
    let sign_in = async |index| {
        let phone = json!({"phone": format!("+1{run:05}{index:07}")});
        owner.post("/sandbox/members", &phone).await.map(|member: SignedIn| member.token)
    };
    spread(count, connections, sign_in).await
}

/// A new device's.
#[derive(Deserialize)]
struct Credentials {
    id: String,
    secret: String,
}

/// A POST with an idempotency key, made ready before the clock starts.
struct Creation {
    key: String,
    body: bytes::Bytes,
}

impl Creation {
    fn new(body: serde_json::Value) -> Self {
        Self { key: format!("{:032x}", rand::random::<u128>()), body: body.to_string().into() }
    }

    /// Any answer but 201 is an error.
    async fn send(&self, member: &Client, path: &str) -> Result<bytes::Bytes> {
        let headers = [("content-type", "application/json"), ("idempotency-key", self.key.as_str())];
        let reply = member.send(Method::POST, path, &headers, self.body.clone()).await?;
        ensure!(reply.status == StatusCode::CREATED, "{path} was refused: {}", String::from_utf8_lossy(&reply.body));
        Ok(reply.body)
    }
}
