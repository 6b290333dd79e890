//! The device gateway: which outputs serve what, commands that are driven until confirmed, and what devices report.

mod api;
mod broker;
mod commands;
pub mod drivers;
mod links;
pub mod messages;
pub mod outputs;
pub mod power;
pub mod queries;
mod registry;
mod settings;
pub mod signals;
mod signed_http;
mod silence;
pub mod speech;
pub mod unlocks;

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use base::{DeviceId, Diagram, Moment, Name, Result, ShopId, SpaceId};
pub use commands::CommandId;
use commerce::OrderHandler;
use commerce::orders::Order;
use db::{Connection, Migration};
pub use messages::SERVICE_CALLED;
use platform::checks::{Check, Promise};
use platform::jobs::JobKind;
use platform::{App, Module, Routes, Tx};
pub use registry::{Claim, Device};
use signals::Signal;
use unlocks::UnlockOutcome;

/// What the gateway asks of, and tells, a line whose orders use devices.
#[async_trait]
pub trait DeviceUser: OrderHandler {
    /// The spaces of this line that an output in the shop may serve.
    async fn spaces(&self, _connection: &mut Connection, _shop: ShopId) -> Result<Vec<(SpaceId, Name)>> {
        Ok(Vec::new())
    }

    /// The last moment at which any of these spaces is, or was, in use. [`Moment::LATEST`] while no end is known.
    async fn in_use_until(&self, _connection: &mut Connection, _spaces: &[SpaceId]) -> Result<Option<Moment>> {
        Ok(None)
    }

    /// The channels of a device that this line addresses by number, without outputs.
    async fn claim(&self, _connection: &mut Connection, _device: DeviceId) -> Result<Option<Claim>> {
        Ok(None)
    }

    /// An event comes once, but not in the order in which things happened. An answer can come twice.
    async fn signalled(&self, _tx: &mut Tx, _device: DeviceId, _signal: &Signal) -> Result<()> {
        Ok(())
    }

    /// An unlock for one of this line's orders was confirmed or has failed. A confirmation can follow a failure.
    async fn unlock_ended(&self, _tx: &mut Tx, _order: &mut Order, _outcome: UnlockOutcome) -> Result<()> {
        Ok(())
    }
}

/// How messages reach devices.
#[async_trait]
trait Transport: Send + Sync {
    /// Says nothing of delivery: only the device's answer does.
    async fn publish(&self, message: drivers::Outgoing);

    async fn disconnect(&self, device: DeviceId);

    fn address(&self) -> SocketAddr;
}

pub struct Gateway {
    users: Vec<Arc<dyn DeviceUser>>,
    links: links::Links,
    nonces: signed_http::Nonces,
    transport: OnceLock<Box<dyn Transport>>,
    started_at: OnceLock<Moment>,
}

impl Gateway {
    pub fn new(users: Vec<Arc<dyn DeviceUser>>) -> Self {
        Self {
            users,
            links: links::Links::default(),
            nonces: signed_http::Nonces::default(),
            transport: OnceLock::new(),
            started_at: OnceLock::new(),
        }
    }

    /// Starts the embedded broker, and returns where it listens.
    pub async fn start(app: &App, address: SocketAddr) -> anyhow::Result<SocketAddr> {
        let (gateway, broker) = (app.module::<Self>(), broker::start(app, address).await?);
        gateway.started_at.get_or_init(|| app.clock.now());
        Ok(gateway.transport.get_or_init(|| Box::new(broker)).address())
    }
}

impl Module for Gateway {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "devices/0001", sql: include_str!("../migrations/0001_devices.sql") }]
    }

    fn routes(&self) -> Routes {
        api::routes().merge(settings::routes()).merge(signed_http::routes()).merge(unlocks::routes())
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![
            JobKind::of::<unlocks::RetryUnlock>(),
            JobKind::of::<power::RetrySwitch>(),
            JobKind::of::<power::LightsOut>(),
            JobKind::of::<commands::ExpireCommand>(),
            JobKind::of::<messages::ReapplyMessage>(),
            JobKind::of::<silence::WatchSilence>(),
        ]
    }

    fn checks(&self) -> Vec<Check> {
        vec![
            Check::has_job::<unlocks::RetryUnlock>(
                "nothing retries an unlock in flight",
                "select id from commands where action = 'open' and state in ('pending', 'sent')",
            ),
            Check::has_job::<power::RetrySwitch>(
                "nothing drives an output to its wanted state",
                "select command_id from outputs where command_id is not null",
            ),
            Check::new::<CommandId>(
                Promise::PaidGuestsGetIn,
                "an unlock failed, the door did not open afterwards, and staff were not alerted",
                "select id from commands as failed
                where action = 'open' and state in ('failed', 'unknown') and order_id is not null
                and not exists (select 1 from commands where order_id = failed.order_id and id > failed.id
                    and (device_id, channel, state) = (failed.device_id, failed.channel, 'confirmed'))
                and order_id not in (select order_id from alerts where kind = 'unlock_failed' and order_id is not null)",
),
            Check::journalled::<CommandId>(),
        ]
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&commands::MACHINE]
    }
}
