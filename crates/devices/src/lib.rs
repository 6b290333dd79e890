//! The device gateway: which outputs serve what, commands that are driven until confirmed, and what devices report.

mod api;
mod archives;
pub mod bridge;
mod calls;
mod checks;
mod claims;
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
mod user;
pub mod wiring;

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use base::{Diagram, Found, Moment, Result};
pub use claims::Claim;
pub use commands::CommandId;
use commerce::orders::Order;
use db::Migration;
pub use facts::SERVICE_CALLED;
use parking_lot::Mutex;
use platform::backups::FileFolder;
use platform::checks::Check;
use platform::cluster::{Change, Heard};
use platform::http::Urgency;
use platform::jobs::JobKind;
use platform::upkeep::Pruning;
use platform::{App, Module, Routes};
pub use registry::Device;
pub use user::DeviceUser;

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
        &[FileFolder { name: "archives", table: "message_archives", files_per_row: 1 }]
    }

    fn checks(&self) -> Vec<Check> {
        checks::all()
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
