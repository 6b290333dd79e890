//! A fleet of meters that report every 30 seconds, while a guest opens a door.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::{SignedDuration, Timestamp};
use rumqttc::{AsyncClient, Event, MqttOptions, Packet, QoS};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

use super::{Credentials, Measurement, members, spread};
use crate::{Client, Created};

const REPORT_EVERY: Duration = Duration::from_secs(30);
const BETWEEN_TAPS: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(30);
const DEVICES_IN_A_SHOP: usize = 20;

/// Its devices stay connected until it is dropped.
pub struct Fleet {
    devices: JoinSet<Result<()>>,
    receipts: Arc<AtomicUsize>,
    unlocks: mpsc::Receiver<Instant>,
    guest: Client,
    order: Created,
}

struct Plan {
    broker: SocketAddr,
    credentials: Credentials,
    first_report: Duration,
    receipts: Arc<AtomicUsize>,
    unlocks: mpsc::Sender<Instant>,
}

/// Ends only if its connection does.
async fn live(plan: Plan, subscribed: oneshot::Sender<()>) -> Result<()> {
    let Plan { broker, credentials: Credentials { id, secret }, first_report, receipts, unlocks } = plan;
    let mut options = MqttOptions::new(&id, broker.ip().to_string(), broker.port());
    options.set_credentials(&id, secret).set_inflight(4);
    let ((client, mut events), mut subscribed) = (AsyncClient::new(options, 8), Some(subscribed));
    events.network_options.set_tcp_nodelay(true);
    events.network_options.set_connection_timeout(PATIENCE.as_secs());
    client.subscribe(format!("wuren/{id}/+"), QoS::AtLeastOnce).await?;
    let reporting = async {
        let mut ticks = tokio::time::interval_at((Instant::now() + first_report).into(), REPORT_EVERY);
        for seq in 1_u64.. {
            ticks.tick().await;
            let watts: u16 = rand::random_range(0..2000);
            let event = json!({"id": seq.to_string(), "seq": seq, "type": "power", "at": Timestamp::now(), "channel": 1, "watts": watts});
            client.publish(format!("wuren/{id}/event"), QoS::AtLeastOnce, false, event.to_string()).await?;
        }
        Ok(())
    };
    let listening = async {
        loop {
            match events.poll().await? {
                Event::Incoming(Packet::SubAck(_)) => drop(subscribed.take().map(|subscribed| subscribed.send(()))),
                Event::Incoming(Packet::Publish(message)) if message.topic.ends_with("/command") => {
                    let (received, command): (_, Value) = (Instant::now(), serde_json::from_slice(&message.payload)?);
                    let ack = json!({"id": command["id"], "ok": true}).to_string();
                    client.try_publish(format!("wuren/{id}/ack"), QoS::AtLeastOnce, false, ack)?;
                    if command["action"] == "open" {
                        unlocks.send(received).await?;
                    }
                }
                Event::Incoming(Packet::Publish(_)) => drop(receipts.fetch_add(1, Ordering::Relaxed)),
                _ => {}
            }
        }
    };
    tokio::select! { outcome = reporting => outcome, outcome = listening => outcome }
}

impl Fleet {
    /// The first device also has the lock of the guest's room.
    pub async fn connect(owner: &Client, broker: SocketAddr, count: usize, connections: usize) -> Result<Self> {
        let shop = async |index| {
            owner.post("/admin/shops", &json!({"name": format!("Shop {index}"), "timezone": "UTC"})).await
        };
        let shops: Vec<Created> = spread(count.div_ceil(DEVICES_IN_A_SHOP), connections, shop).await?;
        let plan: Created = owner.post("/admin/rate-plans", &json!({"name": "Free", "hourly": 0})).await?;
        let space =
            json!({"shop_id": shops[0].id, "name": "Room", "kind": "tea", "capacity": 4, "rate_plan_id": plan.id});
        let space: Created = owner.post("/admin/spaces", &space).await?;

        let (devices, receipts) = (parking_lot::Mutex::new(JoinSet::new()), Arc::<AtomicUsize>::default());
        let (tell_of_unlock, unlocks) = mpsc::channel(16);
        spread(count, connections, async |index| {
            let mut outputs = vec![json!({"channel": 1, "role": "power"})];
            outputs.extend((index == 0).then(|| json!({"channel": 2, "role": "door", "space_ids": [space.id]})));
            let device = json!({"shop_id": shops[index / DEVICES_IN_A_SHOP].id, "name": "Meter", "driver": "wuren", "outputs": outputs});
            let (credentials, first_report) = (owner.post("/admin/devices", &device).await?, REPORT_EVERY.mul_f64(rand::random()));
            let plan = Plan { broker, credentials, first_report, receipts: receipts.clone(), unlocks: tell_of_unlock.clone() };
            let (subscribed, is_subscribed) = oneshot::channel();
            devices.lock().spawn(live(plan, subscribed));
            is_subscribed.await.context("a device could not connect")
        })
        .await?;

        let guest = members(owner, 1, 1).await?.remove(0);
        let start = Timestamp::from_second((Timestamp::now().as_second() / 60 + 1) * 60)?;
        let order = guest
            .post(
                "/bookings",
                &json!({"space_id": space.id, "start": start, "end": start + SignedDuration::from_hours(3)}),
            )
            .await?;
        Ok(Self { devices: devices.into_inner(), receipts, unlocks, guest, order })
    }

    /// Times each tap until the lock has its command, and counts the readings that the server took meanwhile.
    pub async fn tap_for(&mut self, length: Duration) -> Result<(Measurement, usize)> {
        let (path, started, mut latencies) = (format!("/orders/{}/open", self.order.id), Instant::now(), Vec::new());
        self.receipts.store(0, Ordering::Relaxed);
        while started.elapsed() < length {
            let tapped = Instant::now();
            self.guest.post::<IgnoredAny>(&path, &json!({})).await?;
            let received = tokio::time::timeout(PATIENCE, self.unlocks.recv()).await.ok().flatten();
            latencies.push(received.context("the lock got no command")? - tapped);
            tokio::time::sleep(BETWEEN_TAPS).await;
        }
        let lost = self.devices.try_join_next();
        ensure!(lost.is_none(), "a device lost its connection: {lost:?}");
        Ok((Measurement::new(started.elapsed(), latencies), self.receipts.load(Ordering::Relaxed)))
    }
}
