//! The business that a scenario runs in: shops and members that have a long history.

use std::cell::Cell;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::measurement::{Measurement, share};
use super::wire::{Request, Wire};
use crate::hardware::{Hardware, VirtualDevice};
use crate::{Client, Created};

/// A prime, so that stepping by it reaches every member once.
const SCATTER: usize = 1_000_003;
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const JOB_PATIENCE: Duration = Duration::from_secs(120);

/// The phone of the chain's member with this number, from 1.
fn phone(number: usize) -> String {
    format!("+86138{}", 10_000_000 + number)
}

/// One with bands, tiers, extras and a deposit.
pub fn rate_plan() -> Value {
    json!({
        "name": "Bench", "hourly": 4000, "unit_minutes": 30, "minimum_minutes": 60, "holiday_percent": 150,
        "bands": [{"days": ["restday"], "from": "18:00", "to": "02:00", "hourly": 6000},
                  {"from": "02:00", "to": "09:00", "hourly": 2500}],
        "tiers": [{"after_minutes": 60, "percent": 80}],
        "extras": [{"code": "tea", "per_person": 1000}],
        "overtime_per_minute": 100, "grace_minutes": 5, "deposit": 5000,
    })
}

pub struct Chain {
    pub owner: Client,
    pub broker: SocketAddr,
    pub connections: usize,
    /// In shops that are open from 08:00 to 02:00, China's time.
    pub spaces: Vec<String>,
    /// How many members have a history.
    pub regulars: usize,
    /// How many members have been given out.
    pub signed_in: Cell<usize>,
}

#[derive(Deserialize)]
pub struct Member {
    pub id: String,
    pub token: String,
}

/// A new device's.
#[derive(Deserialize)]
pub(super) struct Credentials {
    pub id: String,
    pub secret: String,
}

impl Chain {
    /// Members whom no other call has returned: regulars from all over the list, and new ones once those run out.
    pub async fn members(&self, count: usize) -> Result<Vec<Member>> {
        let first = self.signed_in.replace(self.signed_in.get() + count);
        self.spread(count, async |index| {
            let turn = first + index;
            let number = if turn < self.regulars { turn * SCATTER % self.regulars } else { turn } + 1;
            self.owner.post("/sandbox/members", &json!({"phone": phone(number)})).await
        })
        .await
    }

    /// One that never closes.
    pub(super) async fn new_shop(&self) -> Result<Created> {
        self.owner.post("/admin/shops", &json!({"name": "Bench", "timezone": "Asia/Shanghai"})).await
    }

    pub(super) async fn new_space(&self, shop: &Created, plan: &Created, number: usize) -> Result<Created> {
        let name = format!("Room {number}");
        let space = json!({"shop_id": shop.id, "name": name, "kind": "tea", "capacity": 4, "rate_plan_id": plan.id});
        self.owner.post("/admin/spaces", &space).await
    }

    pub(super) async fn new_device(&self, shop: &Created, outputs: &[Value]) -> Result<Credentials> {
        let device = json!({"shop_id": shop.id, "name": "Bench", "driver": "wuren", "outputs": outputs});
        self.owner.post("/admin/devices", &device).await
    }

    /// Returns once the server has heard from it.
    pub(super) async fn plug_in<H: Hardware>(&self, device: Credentials, hardware: H) -> Arc<VirtualDevice<H>> {
        let device = VirtualDevice::plug_in(self.broker, device.id, device.secret, Arc::new(Timestamp::now), hardware);
        device.check_in().await;
        device
    }

    /// For setting up, which is not timed.
    pub(super) async fn spread<T>(&self, count: usize, task: impl AsyncFn(usize) -> Result<T>) -> Result<Vec<T>> {
        share(count, vec![(); self.connections], async |(), index| task(index).await).await
    }

    pub(super) async fn wires(&self) -> Result<Vec<Wire>> {
        try_join_all((0..self.connections).map(|_| Wire::connect(self.owner.server()))).await
    }

    /// Times `task` on all connections. The whole lasts until no job is due, so no work can be put off.
    pub(super) async fn rush<T>(
        &self,
        count: usize,
        task: impl AsyncFn(&mut Wire, usize) -> Result<T>,
    ) -> Result<(Measurement, Vec<T>)> {
        let (mut measurement, results) = Measurement::of(count, self.wires().await?, task).await?;
        measurement.elapsed += self.until_no_job_is_due().await?;
        Ok((measurement, results))
    }

    /// Starts `task` every `gap`, and gives it the moment at which it was due.
    pub(super) async fn pace<T>(
        &self,
        count: usize,
        gap: Duration,
        task: impl AsyncFn(&mut Wire, usize, Instant) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (wires, started) = (self.wires().await?, Instant::now());
        share(count, wires, async |wire, index| {
            let due = started + gap * index as u32;
            tokio::time::sleep_until(due.into()).await;
            task(wire, index, due).await
        })
        .await
    }

    /// Times the requests one after the other. Any answer but 200 ends the run.
    pub async fn one_by_one(&self, requests: &[Request]) -> Result<Measurement> {
        let wire = Wire::connect(self.owner.server()).await?;
        let get = async |wire: &mut Wire, index: usize| wire.send(&requests[index], 200).await.map(drop);
        Ok(Measurement::of(requests.len(), vec![wire], get).await?.0)
    }

    /// Returns how long that took.
    pub(super) async fn until_no_job_is_due(&self) -> Result<Duration> {
        #[derive(Deserialize)]
        struct Kinds {
            items: Vec<Kind>,
        }
        #[derive(Deserialize)]
        struct Kind {
            kind: String,
            due: usize,
        }
        let started = Instant::now();
        loop {
            let (waited, Kinds { items }) = (started.elapsed(), self.owner.get("/admin/job-kinds").await?);
            let Some(Kind { kind, due }) = items.iter().find(|kind| kind.due > 0) else { return Ok(waited) };
            ensure!(waited < JOB_PATIENCE, "{due} jobs of {kind} are still due");
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
    }
}
