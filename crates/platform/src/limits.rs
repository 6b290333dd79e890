//! Rate limits. They run on real time, and may be forgotten. A cluster keeps them in Redis.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::sync::LazyLock;
use std::time::Duration;

use base::{Result, refusals};
use connectors::Redis;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use parking_lot::Mutex;
use redis::Script;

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

impl App {
    /// Uses up one of `key`'s allowance. Each node also counts for itself, for when Redis is down or flushed.
    pub async fn limit(&self, limit: Limit, key: &str) -> Result<()> {
        let shared = match self.config.is_shared.then(|| self.redis()).flatten() {
            Some((redis, prefix)) => {
                // A key can be a phone number or an address.
                let key =
                    format!("{prefix}:limit:{}:{}", limit.name, hex::encode(&self.vault.sign(key.as_bytes())[..12]));
                Box::pin(redis.attempt(take_in_redis(redis, limit, key))).await
            }
            None => None,
        };
        let outcome = shared.unwrap_or(Ok(())).and_then(|()| self.limiter.take(limit, key));
        outcome.map_err(|wait| LimitRefusal::Exceeded { retry_after_seconds: wait.as_secs() + 1 }.into())
    }
}

async fn take_in_redis(redis: &Redis, limit: Limit, key: String) -> anyhow::Result<Result<(), Duration>> {
    static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("limits.lua")));
    let mut invocation = SCRIPT.key(key);
    let wait =
        invocation.arg((limit.burst, limit.every.as_micros() as u64)).invoke_async(&mut redis.connection()).await?;
    Ok(if wait == 0 { Ok(()) } else { Err(Duration::from_micros(wait)) })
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

impl MemoryLimiter {
    fn take(&self, limit: Limit, key: &str) -> Result<(), Duration> {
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
