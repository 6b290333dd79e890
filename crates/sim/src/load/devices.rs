//! A fleet of meters that report every 30 seconds, while a guest opens a door.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::FutureExt;
use jiff::Timestamp;
use rumqttc::{AsyncClient, Event, MqttOptions, Packet, QoS};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::chain::{Chain, Credentials};
use super::door::Door;
use super::measurement::Figures;

const REPORT_EVERY: Duration = Duration::from_secs(30);
const BETWEEN_TAPS: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(30);
const DEVICES_IN_A_SHOP: usize = 20;

/// Its devices stay connected until it is dropped.
pub struct Fleet {
    devices: JoinSet<Result<()>>,
    receipts: Arc<AtomicUsize>,
    door: Door,
}

struct Plan {
    broker: SocketAddr,
    credentials: Credentials,
    first_report: Duration,
    receipts: Arc<AtomicUsize>,
}

/// Ends only if its connection does.
async fn live(plan: Plan, subscribed: oneshot::Sender<()>) -> Result<()> {
    let Plan { broker, credentials: Credentials { id, secret }, first_report, receipts } = plan;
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
                    let command: Value = serde_json::from_slice(&message.payload)?;
                    let ack = json!({"id": command["id"], "ok": true}).to_string();
                    client.try_publish(format!("wuren/{id}/ack"), QoS::AtLeastOnce, false, ack)?;
                }
                Event::Incoming(Packet::Publish(_)) => drop(receipts.fetch_add(1, Ordering::Relaxed)),
                _ => {}
            }
        }
    };
    tokio::select! { outcome = reporting => outcome, outcome = listening => outcome }
}

impl Fleet {
    pub async fn connect(chain: &Chain, count: usize) -> Result<Self> {
        let shops = chain.spread(count.div_ceil(DEVICES_IN_A_SHOP), async |_| chain.new_shop().await).await?;
        let (devices, receipts) = (parking_lot::Mutex::new(JoinSet::new()), Arc::<AtomicUsize>::default());
        let connect = async |index: usize| {
            let (shop, outputs) = (&shops[index / DEVICES_IN_A_SHOP], [json!({"channel": 1, "role": "power"})]);
            let (credentials, first_report) =
                (chain.new_device(shop, &outputs).await?, REPORT_EVERY.mul_f64(rand::random()));
            let plan = Plan { broker: chain.broker, credentials, first_report, receipts: receipts.clone() };
            let (subscribed, is_subscribed) = oneshot::channel();
            devices.lock().spawn(live(plan, subscribed));
            is_subscribed.await.context("a device could not connect")
        };
        chain.spread(count, connect).await?;
        let door = Door::new(chain).await?.tapped_every(BETWEEN_TAPS);
        Ok(Self { devices: devices.into_inner(), receipts, door })
    }

    /// Times taps on the door, and counts the readings that the server takes meanwhile.
    pub async fn run_for(&mut self, length: Duration) -> Result<Figures> {
        self.receipts.store(0, Ordering::Relaxed);
        let (taps, ()) = self.door.tap_during(tokio::time::sleep(length).map(Ok)).await?;
        let lost = self.devices.try_join_next();
        ensure!(lost.is_none(), "a device lost its connection: {lost:?}");
        let readings = self.receipts.load(Ordering::Relaxed) as f64 / length.as_secs_f64();
        Ok(taps.latency("tap_among_devices").with("readings_per_second", readings))
    }
}
