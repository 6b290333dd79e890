//! Bookings of spaces.

use anyhow::{Result, ensure};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::{Creation, Measurement, members, spread};
use crate::{Client, Created};

const SPACES: usize = 1000;
/// A member may hold this many unpaid bookings.
const BOOKINGS_PER_MEMBER: usize = 3;
/// Two-hour slots that a space has inside the bookable horizon.
const SLOTS: usize = 12 * 58;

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
    let members = members(owner, count.div_ceil(BOOKINGS_PER_MEMBER), connections).await?;

    let tomorrow = Timestamp::from_second((Timestamp::now().as_second() / 3600 + 24) * 3600)?;
    let request = |index: usize| {
        let start = tomorrow + SignedDuration::from_hours(2 * (index / SPACES) as i64);
        let end = start + SignedDuration::from_mins(90);
        Creation::new(json!({"space_id": spaces[index % SPACES].id, "start": start, "end": end, "persons": 2}))
    };
    let requests: Vec<_> = (0..count).map(request).collect();
    let book =
        async |index: usize| requests[index].send(&members[index % members.len()], "/api/v1/bookings").await.map(drop);
    Ok(Measurement::of(count, connections, book).await?.0)
}
