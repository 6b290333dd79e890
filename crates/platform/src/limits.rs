//! Rate limits. They run on real time, and may be forgotten.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::time::Duration;

use async_trait::async_trait;
use base::{Result, refusals};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use parking_lot::Mutex;

use crate::App;

/// A burst of `burst`, then one for each `every`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limit {
    pub name: &'static str,
    pub burst: u32,
    pub every: Duration,
}

refusals! {
    pub(crate) enum LimitRefusal {
        Exceeded { retry_after_seconds: u64 } =
            (429, "rate_limited", "That was too many tries. Please wait a little.", "操作太频繁，请稍后再试。"),
    }
}

#[async_trait]
pub trait Limiter: Send + Sync {
    /// Uses up one of `key`'s allowance, or says how long to wait.
    async fn take(&self, limit: Limit, key: &str) -> Result<(), Duration>;
}

impl App {
    pub async fn limit(&self, limit: Limit, key: &str) -> Result<()> {
        let outcome = self.limiter.take(limit, key).await;
        outcome.map_err(|wait| LimitRefusal::Exceeded { retry_after_seconds: wait.as_secs() + 1 }.into())
    }
}

#[derive(Default)]
pub struct MemoryLimiter {
    hasher: RandomState,
    allowances: Mutex<HashMap<Limit, Allowances>>,
}

struct Allowances {
    by_key: DefaultKeyedRateLimiter<u64>,
    takes: u32,
}

const TAKES_BETWEEN_SWEEPS: u32 = 10_000;

#[async_trait]
impl Limiter for MemoryLimiter {
    async fn take(&self, limit: Limit, key: &str) -> Result<(), Duration> {
        let mut all = self.allowances.lock();
        let allowances = all.entry(limit).or_insert_with(|| {
            let quota = Quota::with_period(limit.every).zip(NonZeroU32::new(limit.burst));
            let (quota, burst) = quota.expect("a limit has a period and a burst");
            Allowances { by_key: DefaultKeyedRateLimiter::keyed(quota.allow_burst(burst)), takes: 0 }
        });
        allowances.takes = (allowances.takes + 1) % TAKES_BETWEEN_SWEEPS;
        if allowances.takes == 0 {
            allowances.by_key.retain_recent();
        }
        let outcome = allowances.by_key.check_key(&self.hasher.hash_one(key));
        outcome.map_err(|not_until| not_until.wait_time_from(allowances.by_key.clock().now()))
    }
}
