//! Where the collectors are. It may be lost at any time, since each of them reports again within seconds.

mod memory;
mod redis;

use std::collections::{HashMap, HashSet};

use async_trait::async_trait;
use base::{Datum, Location, Moment, Result, ensure_valid};
use connectors::Redis;
pub use memory::MemoryIndex;
pub use redis::RedisIndex;
use serde::Serialize;
use utoipa::ToSchema;

use crate::CollectorId;

/// Redis indexes nothing nearer the poles.
const HIGHEST_LATITUDE: f64 = 85.0;

/// `prefix` comes before the names of the fields in a refusal.
pub(crate) fn validate(location: Location, prefix: &str) -> Result<()> {
    location.validate(prefix)?;
    let is_indexed = location.lat.abs() <= HIGHEST_LATITUDE;
    ensure_valid(is_indexed, format_args!("{prefix}lat"), "Latitude is from -85 to 85.", "纬度应在 -85 到 85 之间。")
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = CollectorPosition)]
pub struct Position {
    /// In WGS-84.
    pub location: Location,
    pub at: Moment,
}

impl Position {
    pub fn new(location: Location, at: Moment) -> Self {
        Self { location: location.in_datum(Datum::Wgs84), at }
    }
}

#[derive(Clone, Copy)]
pub struct Search {
    center: Location,
    radius_meters: f64,
    /// Positions of this moment and earlier are stale, and an index may forget them.
    stale_until: Moment,
}

impl Search {
    pub fn new(center: Location, radius_meters: f64, stale_until: Moment) -> Self {
        Self { center: center.in_datum(Datum::Wgs84), radius_meters, stale_until }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearby {
    pub collector: CollectorId,
    pub location: Location,
    pub meters: f64,
}

#[async_trait]
pub trait PositionIndex: Send + Sync {
    async fn report(&self, collector: CollectorId, position: Position) -> anyhow::Result<()>;

    async fn forget(&self, collector: CollectorId) -> anyhow::Result<()>;

    /// The latest of each, however old.
    async fn latest(&self, collectors: &[CollectorId]) -> anyhow::Result<Vec<Option<Position>>>;

    /// At least the `count` nearest fresh positions within the radius, and all that tie with them. Others may come too.
    async fn around(&self, search: Search, count: usize) -> anyhow::Result<Vec<(CollectorId, Position)>>;
}

/// The `wanted` nearest collectors among those whom `eligible` picks, exactly as a scan of everyone would find them.
/// Each comes with what `eligible` has said of them.
pub async fn nearest<T, F: Future<Output = Result<HashMap<CollectorId, T>>>>(
    index: &dyn PositionIndex,
    search: Search,
    wanted: usize,
    eligible: impl Fn(Vec<CollectorId>) -> F,
) -> Result<Vec<(Nearby, T)>> {
    const ASKED_AT_ONCE: usize = 256;
    let (mut count, mut judged, mut chosen) = (wanted.next_power_of_two(), HashSet::new(), Vec::new());
    loop {
        let measure = |(collector, Position { location, at })| {
            let nearby = Nearby { collector, location, meters: search.center.meters_to(location) };
            (at > search.stale_until && nearby.meters <= search.radius_meters).then_some(nearby)
        };
        let mut found = Vec::from_iter(index.around(search, count).await?.into_iter().filter_map(measure));
        found.sort_by(|one, other| one.meters.total_cmp(&other.meters).then(one.collector.cmp(&other.collector)));
        let is_everyone = found.len() < count;
        found.truncate(count);
        found.retain(|nearby| judged.insert(nearby.collector));
        for some in found.chunks(ASKED_AT_ONCE) {
            let mut picked = eligible(some.iter().map(|nearby| nearby.collector).collect()).await?;
            chosen.extend(some.iter().filter_map(|&nearby| Some((nearby, picked.remove(&nearby.collector)?))));
            if chosen.len() >= wanted {
                chosen.truncate(wanted);
                return Ok(chosen);
            }
        }
        if is_everyone {
            return Ok(chosen);
        }
        count *= 4;
    }
}

/// Redis if the server has one, with a copy in memory of the reports that came here, for while Redis fails.
pub(crate) struct Positions {
    redis: Option<RedisIndex>,
    memory: MemoryIndex,
}

impl Positions {
    pub fn new(redis: Option<(&Redis, String)>) -> Self {
        Self {
            redis: redis.map(|(redis, prefix)| RedisIndex::new(redis.clone(), &prefix)),
            memory: MemoryIndex::default(),
        }
    }

    async fn in_redis<'a, T, F: Future<Output = anyhow::Result<T>>>(
        &'a self,
        ask: impl FnOnce(&'a RedisIndex) -> F,
    ) -> Option<T> {
        let index = self.redis.as_ref()?;
        let outcome = index.redis.attempt(ask(index)).await;
        if outcome.is_none() {
            metrics::counter!("wuren_position_redis_failures_total").increment(1);
        }
        outcome
    }
}

#[async_trait]
impl PositionIndex for Positions {
    async fn report(&self, collector: CollectorId, position: Position) -> anyhow::Result<()> {
        self.memory.report(collector, position).await?;
        self.in_redis(|redis| redis.report(collector, position)).await;
        Ok(())
    }

    async fn forget(&self, collector: CollectorId) -> anyhow::Result<()> {
        self.in_redis(|redis| redis.forget(collector)).await;
        self.memory.forget(collector).await
    }

    async fn latest(&self, collectors: &[CollectorId]) -> anyhow::Result<Vec<Option<Position>>> {
        match self.in_redis(|redis| redis.latest(collectors)).await {
            Some(positions) => Ok(positions),
            None => self.memory.latest(collectors).await,
        }
    }

    async fn around(&self, search: Search, count: usize) -> anyhow::Result<Vec<(CollectorId, Position)>> {
        match self.in_redis(|redis| redis.around(search, count)).await {
            Some(positions) => Ok(positions),
            None => self.memory.around(search, count).await,
        }
    }
}
