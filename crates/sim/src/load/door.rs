//! A guest who opens a door again and again, while others keep the server busy.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use tokio::sync::watch;

use super::chain::Chain;
use super::measurement::Measurement;
use super::socket::Socket;
use super::wire::{Request, Wire};
use crate::Created;
use crate::hardware::{Command, Hardware, VirtualDevice};

const BETWEEN_TAPS: Duration = Duration::from_millis(10);

/// It only notes when its last command came.
struct Lock(watch::Sender<Instant>);

impl Hardware for Lock {
    fn execute(device: &Arc<VirtualDevice<Self>>, _: Command) {
        device.with_hardware(|lock| lock.0.send_replace(Instant::now()));
    }
}

pub(super) struct Door {
    token: String,
    order: Created,
    wire: Wire,
    socket: Socket,
    commanded: watch::Receiver<Instant>,
    between_taps: Duration,
}

/// The start of the next minute, and `length` from then.
pub(super) fn stay_from_now(space: &Created, length: SignedDuration) -> Result<String> {
    let start = Timestamp::from_second((Timestamp::now().as_second() / 60 + 1) * 60)?;
    Ok(json!({"space_id": space.id, "start": start, "end": start + length, "persons": 2}).to_string())
}

impl Door {
    /// In a shop of its own.
    pub async fn new(chain: &Chain) -> Result<Self> {
        let plan = chain.owner.post("/admin/rate-plans", &json!({"name": "Free", "hourly": 0})).await?;
        let shop = chain.new_shop().await?;
        let space = chain.new_space(&shop, &plan, 1).await?;
        let device = chain.new_device(&shop, &[json!({"channel": 1, "role": "door", "space_ids": [space.id]})]).await?;
        let (tell, commanded) = watch::channel(Instant::now());
        chain.plug_in(device, Lock(tell)).await;

        let (guest, mut wire) = (chain.members(1).await?.remove(0), Wire::connect(chain.owner.server()).await?);
        let stay = stay_from_now(&space, SignedDuration::from_hours(3))?;
        let order = wire.ask(&Request::post("/bookings", &guest.token, &stay), 201).await?;
        let socket = Socket::open(chain, &guest).await?;
        Ok(Self { token: guest.token, order, wire, socket, commanded, between_taps: BETWEEN_TAPS })
    }

    pub fn tapped_every(self, between_taps: Duration) -> Self {
        Self { between_taps, ..self }
    }

    /// Times each tap until the lock has its command over MQTT, for as long as `load` lasts.
    pub async fn tap_during<T>(&mut self, load: impl Future<Output = Result<T>>) -> Result<(Measurement, T)> {
        let (is_over, started, mut latencies) = (Cell::new(false), Instant::now(), Vec::new());
        let tapping = async {
            while latencies.is_empty() || !is_over.get() {
                let tapped = Instant::now();
                let tap = Request::post(&format!("/orders/{}/open", self.order.id), &self.token, "{}");
                self.wire.send(&tap, 202).await?;
                self.socket.hear(&self.order.id, "opened").await?;
                latencies.push(*self.commanded.borrow() - tapped);
                tokio::time::sleep(self.between_taps).await;
            }
            Ok(())
        };
        let ((), outcome) = tokio::try_join!(tapping, async { load.await.inspect(|_| is_over.set(true)) })?;
        Ok((Measurement::new(started.elapsed(), latencies), outcome))
    }
}
