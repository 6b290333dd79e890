//! Positions in Redis GEO, which servers can share. GEO rounds them, so a hash beside it has each exactly, with its time.

use std::sync::LazyLock;

use anyhow::Result;
use async_trait::async_trait;
use base::{Datum, Id, Location, Moment};
use connectors::Redis;
use redis::Script;

use super::{Position, PositionIndex, Search};
use crate::CollectorId;

static AROUND: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("around.lua")));

/// Both keys go once nobody has reported for this long.
const KEPT_SECONDS: i64 = 3600;

pub struct RedisIndex {
    pub(super) redis: Redis,
    places: String,
    reports: String,
}

impl RedisIndex {
    pub fn new(redis: Redis, prefix: &str) -> Self {
        let [places, reports] = ["places", "reports"].map(|key| format!("{{{prefix}:collectors}}:{key}"));
        Self { redis, places, reports }
    }
}

/// The script reads the time from its start.
fn write(Position { location, at }: Position) -> String {
    format!("{} {} {}", at.millis(), location.lat, location.lng)
}

fn read(report: &str) -> Option<Position> {
    let mut parts = report.split(' ');
    let (at, lat, lng) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Position { location: Location { lat, lng, datum: Datum::Wgs84 }, at: Moment::from_millis(at) })
}

#[async_trait]
impl PositionIndex for RedisIndex {
    async fn report(&self, collector: CollectorId, position: Position) -> Result<()> {
        let (Location { lat, lng, .. }, mut steps) = (position.location, redis::pipe());
        steps.atomic().cmd("GEOADD").arg((&self.places, lng, lat, collector.key()));
        steps.hset(&self.reports, collector.key(), write(position));
        steps.expire(&self.places, KEPT_SECONDS).expire(&self.reports, KEPT_SECONDS);
        Ok(steps.exec_async(&mut self.redis.connection()).await?)
    }

    async fn forget(&self, collector: CollectorId) -> Result<()> {
        let mut steps = redis::pipe();
        steps.atomic().zrem(&self.places, collector.key()).hdel(&self.reports, collector.key());
        Ok(steps.exec_async(&mut self.redis.connection()).await?)
    }

    async fn latest(&self, collectors: &[CollectorId]) -> Result<Vec<Option<Position>>> {
        if collectors.is_empty() {
            return Ok(Vec::new());
        }
        let keys = Vec::from_iter(collectors.iter().map(|collector| collector.key()));
        let reports: Vec<Option<String>> =
            redis::cmd("HMGET").arg(&self.reports).arg(keys).query_async(&mut self.redis.connection()).await?;
        Ok(reports.iter().map(|report| read(report.as_deref()?)).collect())
    }

    async fn around(&self, search: Search, count: usize) -> Result<Vec<(CollectorId, Position)>> {
        let Search { center, radius_meters, stale_until } = search;
        let mut invocation = AROUND.key(&self.places);
        invocation.key(&self.reports).arg((center.lng, center.lat, radius_meters, stale_until.millis(), count));
        let found: Vec<(i64, String)> = invocation.invoke_async(&mut self.redis.connection()).await?;
        Ok(found.iter().filter_map(|(key, report)| Some((CollectorId::from_key(*key), read(report)?))).collect())
    }
}
