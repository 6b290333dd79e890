//! Devices that speak MQTT, through the embedded broker or an external one.

mod accounts;
mod broker;
mod external;
mod in_process;
mod session;

use std::net::SocketAddr;
use std::path::PathBuf;

pub(crate) use accounts::EnrolDevice;
use async_trait::async_trait;
use base::{DeviceId, Found, Result};
pub use broker::Port;
pub use external::BrokerUrl;
pub use in_process::{InProcessBroker, Published};
use platform::{Actor, App, Cause};
use serde::Serialize;
use utoipa::ToSchema;

use crate::drivers::Outgoing;
use crate::reports::Report;
use crate::wiring::Wiring;
use crate::{Gateway, messages, silence};

/// Zigbee2MQTT's list of its devices can approach a megabyte.
const LARGEST_PACKET: usize = 2 << 20;
const LARGEST_READ: usize = 64 << 10;

/// Which broker devices connect to.
pub enum Broker {
    Embedded { listen: SocketAddr, tls: Option<Tls> },
    External { url: BrokerUrl, has_dynamic_security: bool },
}

pub struct Tls {
    pub listen: SocketAddr,
    pub certificate: PathBuf,
    pub key: PathBuf,
}

#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Gateway)]
pub struct Listening {
    /// An external broker's, as the server reaches it.
    pub mqtt_host: Option<String>,
    pub mqtt_port: u16,
    pub mqtt_tls_port: Option<u16>,
    /// True if only this machine can reach the broker, as is the default.
    pub mqtt_local_only: bool,
}

/// How messages reach devices.
#[async_trait]
pub(crate) trait Transport: Send + Sync {
    /// Says nothing of delivery: only the device's answer does.
    fn publish(&self, device: DeviceId, message: Outgoing);

    /// Drops the device's connection with whatever is still on the way to it, if the broker allows that.
    fn disconnect(&self, _device: DeviceId) {}

    fn listening(&self) -> Listening;

    fn is_up(&self) -> bool {
        true
    }

    /// Whether the broker has accounts of its own, which the server manages.
    fn has_accounts(&self) -> bool {
        false
    }

    /// Makes the broker's account of a device match the device.
    async fn enrol(&self, _app: &App, _device: DeviceId) -> Result<()> {
        Ok(())
    }
}

pub(crate) async fn start(app: &App, broker: Broker) -> anyhow::Result<Listening> {
    match broker {
        Broker::Embedded { listen, tls } => broker::start(app, listen, tls)?,
        Broker::External { url, has_dynamic_security } => external::start(app, url, has_dynamic_security).await,
    }
    Ok(app.module::<Gateway>().transport.get().found()?.listening())
}

pub(crate) fn publish(app: &App, device: DeviceId, messages: impl IntoIterator<Item = Outgoing>) {
    if let Some(transport) = app.module::<Gateway>().transport.get().filter(|_| app.leads()) {
        messages.into_iter().for_each(|message| transport.publish(device, message));
    }
}

pub(crate) fn disconnect(app: &App, device: DeviceId) {
    app.module::<Gateway>().transport.get().inspect(|transport| transport.disconnect(device));
}

pub(crate) fn greet(app: &App, device: DeviceId) {
    let wiring = app.module::<Gateway>().links.with(device, |link| link.hears_commands().then(|| link.wiring.clone()));
    if let Some(wiring) = wiring.flatten() {
        publish(app, device, wiring.driver.mqtt().into_iter().flat_map(|driver| driver.greeting(&wiring)));
    }
}

/// The device hears its commands from now on. It may have rebooted.
async fn arrived(app: &App, device: DeviceId) -> Result<()> {
    let shop = app.module::<Gateway>().links.with(device, |link| {
        (link.is_connected, link.is_listening) = (true, true);
        link.awaited.retain(|awaited| !awaited.action.switches());
        link.wiring.shop_id
    });
    greet(app, device);
    silence::heard(app, device).await?;
    let noted = app.write(&Cause::new(Actor::Device(device)), async |tx| silence::rebooted(tx, device).await).await;
    // Its next message then counts as its arrival.
    noted.inspect_err(|_| silence::set_watched(app, device, false))?;
    shop.inspect(|&shop| app.board_changed(shop));
    Ok(())
}

fn left(app: &App, device: DeviceId) {
    let shop = app.module::<Gateway>().links.with(device, |link| {
        link.hang_up(app.clock.now());
        link.wiring.shop_id
    });
    shop.inspect(|&shop| app.board_changed(shop));
}

/// `None` if it is on no topic of the device's.
fn read(wiring: &Wiring, topic: &str, payload: &[u8]) -> crate::drivers::Read {
    let reports = wiring.driver.driver().read(wiring, topic, payload)?;
    let is_ignored = reports.as_ref().is_ok_and(Vec::is_empty);
    Some(if payload.len() > LARGEST_READ && !is_ignored { Err("it is larger than 64 KiB".into()) } else { reports })
}

async fn take(
    app: &App,
    wiring: &Wiring,
    topic: &str,
    payload: &[u8],
    reports: Result<Vec<Report>, String>,
) -> Result<()> {
    let receipt = match (reports.as_deref(), wiring.driver.mqtt()) {
        (Ok([Report::Event(event)]), Some(driver)) => driver.receipt(wiring, event),
        _ => None,
    };
    messages::receive(app, wiring, topic, payload, reports).await?;
    publish(app, wiring.id, receipt);
    Ok(())
}
