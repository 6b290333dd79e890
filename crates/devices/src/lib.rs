//! The device gateway: which outputs serve what, commands that are driven until confirmed, and what devices report.

mod api;
mod archives;
pub mod bridge;
mod calls;
pub mod codes;
mod commands;
mod digest;
mod doors;
pub mod drivers;
mod errands;
mod facts;
mod input;
mod links;
pub mod messages;
pub mod mqtt;
mod nightly;
pub mod outputs;
pub mod power;
pub mod queries;
pub mod readings;
mod registry;
mod reports;
mod rounds;
mod self_tests;
mod settings;
mod sightings;
pub mod signals;
mod signed_http;
mod silence;
pub mod speech;
mod trials;
pub mod unlocks;
pub mod wiring;

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use base::{DeviceId, Diagram, Found, Moment, Name, Result, ShopId, SpaceId};
pub use commands::CommandId;
use commerce::OrderHandler;
use commerce::orders::Order;
use db::{Connection, Migration};
pub use facts::SERVICE_CALLED;
use outputs::Role;
use parking_lot::Mutex;
use platform::backups::FileFolder;
use platform::checks::{Check, Promise};
use platform::cluster::{Change, Heard};
use platform::http::Urgency;
use platform::jobs::JobKind;
use platform::upkeep::Pruning;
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

    /// A door was opened with the keypad code of one of this line's orders. It can be told twice, and long after.
    async fn code_used(&self, _tx: &mut Tx, _order: &mut Order, _role: Role, _at: Moment) -> Result<()> {
        Ok(())
    }

    /// One of a space's presence sensors says something new.
    async fn presence_changed(&self, _tx: &mut Tx, _space: SpaceId) -> Result<()> {
        Ok(())
    }

    /// Some of a shop's locks may have died or recovered. It comes again every so often while any is dead.
    async fn locks_changed(&self, _tx: &mut Tx, _shop: ShopId) -> Result<()> {
        Ok(())
    }
}

pub struct Gateway {
    users: Vec<Arc<dyn DeviceUser>>,
    links: links::Links,
    lines: calls::Lines,
    errands: errands::Awaited,
    transport: OnceLock<Arc<dyn mqtt::Transport>>,
    listening_since: Mutex<Option<Moment>>,
}

impl Gateway {
    pub fn new(users: Vec<Arc<dyn DeviceUser>>) -> Self {
        Self {
            users,
            links: links::Links::default(),
            lines: calls::Lines::default(),
            errands: errands::Awaited::default(),
            transport: OnceLock::new(),
            listening_since: Mutex::default(),
        }
    }

    /// Begins to hear from devices, and says where they connect.
    pub async fn start(app: &App, broker: mqtt::Broker) -> anyhow::Result<mqtt::Listening> {
        Self::load(app).await?;
        let listening = mqtt::start(app, broker).await?;
        if !app.leads() {
            // If there is no leader to answer, the next one starts from nothing too.
            errands::Errand::ShareSightings.complete(app).await.ok();
        }
        app.tasks.spawn(rounds::go(app.clone()));
        Ok(listening)
    }

    async fn load(app: &App) -> Result<()> {
        wiring::load_all(app).await?;
        *app.module::<Self>().listening_since.lock() = Some(app.clock.now());
        Ok(())
    }

    fn user_of(&self, order: &Order) -> Result<&dyn DeviceUser> {
        self.users.iter().find(|user| user.kind() == order.kind).map(|user| &**user).found()
    }
}

#[async_trait]
impl Module for Gateway {
    fn migrations(&self) -> &'static [Migration] {
        &[Migration { name: "devices/0001", sql: include_str!("../migrations/0001_devices.sql") }]
    }

    fn routes(&self) -> Routes {
        [
            archives::routes(),
            drivers::ttlock_routes(),
            settings::routes(),
            signed_http::routes(),
            trials::routes(),
            unlocks::routes(),
        ]
        .into_iter()
        .fold(api::routes(), Routes::merge)
    }

    fn jobs(&self) -> Vec<JobKind> {
        vec![
            JobKind::of::<unlocks::RetryUnlock>(),
            JobKind::of::<power::RetrySwitch>(),
            JobKind::of::<power::LightsOut>(),
            JobKind::of::<commands::ExpireCommand>(),
            JobKind::of::<messages::ReapplyMessage>(),
            JobKind::of::<silence::WatchSilence>(),
            JobKind::of::<doors::WatchDoors>(),
            JobKind::of::<codes::DriveCode>(),
            JobKind::of::<nightly::TendDevice>(),
            JobKind::of::<self_tests::RunSelfTest>(),
            JobKind::of::<archives::ArchiveMessages>(),
            JobKind::of::<mqtt::EnrolDevice>(),
        ]
    }

    fn prunings(&self) -> Vec<Pruning> {
        let condition = "valid_until < $1 and coalesce(held_until, 0) < $1 and due_at is null";
        vec![Pruning { table: "keypad_codes", key: &["id"], condition, kept: base::days(90) }]
    }

    fn file_folders(&self) -> &'static [FileFolder] {
        &[FileFolder { name: "archives", table: "message_archives" }]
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
            Check::has_job::<codes::DriveCode>("nothing sends or withdraws a keypad code", "select id from keypad_codes where due_at is not null"),
            Check::has_job::<self_tests::RunSelfTest>("nothing carries a self-test on", "select id from devices where test_due_at is not null"),
            Check::has_job::<power::LightsOut>("nothing ends the test of a relay", "select device_id from outputs where trial_until is not null"),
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

    fn urgencies(&self) -> &'static [(&'static str, Urgency)] {
        &[("/devices/", Urgency::Vital), ("/ttlock-notices/", Urgency::Vital), ("/admin/unlocks/", Urgency::Vital)]
    }

    async fn refresh(&self, app: &App, change: &Change) -> Result<()> {
        wiring::refresh(app, change).await
    }

    fn hear(&self, app: &App, heard: Heard<'_>) {
        errands::hear(app, heard);
        sightings::hear(app, heard);
    }

    fn is_ready(&self) -> bool {
        self.transport.get().is_some_and(|broker| broker.is_up())
    }

    fn machines(&self) -> Vec<&'static dyn Diagram> {
        vec![&commands::MACHINE]
    }
}
