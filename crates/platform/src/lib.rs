//! What every business needs: members, staff, shops, the journal, jobs, idempotency, push and alerts.

pub mod alerts;
mod app;
pub mod auth;
pub mod backups;
pub mod batches;
pub mod brand;
pub mod calendars;
mod catalog;
pub mod checks;
pub mod cluster;
mod edits;
pub mod heavy;
pub mod http;
pub mod identity;
pub mod imports;
pub mod installation;
pub mod jobs;
pub mod journal;
pub mod limits;
pub mod maps;
pub mod members;
pub mod messages;
mod module;
pub mod objects;
pub mod outages;
pub mod personal_data;
pub mod push;
pub mod reports;
pub mod sandbox;
pub mod secrets;
pub mod services;
pub mod settings;
pub mod shops;
pub mod simulation;
pub mod staff;
pub mod tables;
mod trace;
mod tx;
pub mod upkeep;
pub mod uploads;

pub use app::{App, Config};
pub use catalog::Catalog;
use db::Migration;
pub use edits::{Edit, Version};
pub use http::Routes;
pub use module::Module;
pub use trace::TraceId;
pub use tx::{Actor, Cause, Tx};
#[doc(hidden)]
pub use utoipa_axum;

pub struct Platform;

#[async_trait::async_trait]
impl Module for Platform {
    fn migrations(&self) -> &'static [Migration] {
        &[
            Migration { name: "platform/0001", sql: include_str!("../migrations/0001_platform.sql") },
            Migration { name: "platform/0002", sql: include_str!("../migrations/0002_mainland_calendar.sql") },
            Migration { name: "platform/0003", sql: include_str!("../migrations/0003_mainland_calendar_2027.sql") },
        ]
    }

    fn routes(&self) -> Routes {
        [
            alerts::routes(),
            auth::routes(),
            backups::routes(),
            brand::routes(),
            calendars::routes(),
            cluster::routes(),
            identity::routes(),
            imports::routes(),
            installation::routes(),
            jobs::routes(),
            maps::routes(),
            messages::routes(),
            personal_data::routes(),
            push::routes(),
            sandbox::routes(),
            services::routes(),
            settings::routes(),
            shops::routes(),
            staff::routes(),
            upkeep::routes(),
            uploads::routes(),
        ]
        .into_iter()
        .fold(Routes::new(), Routes::merge)
    }

    fn jobs(&self) -> Vec<jobs::JobKind> {
        let mut kinds = vec![
            jobs::JobKind::of::<messages::SendMessage>(),
            jobs::JobKind::of::<messages::SendWebhook>(),
            jobs::JobKind::of::<uploads::EraseUploads>(),
        ];
        kinds.extend(upkeep::jobs());
        kinds
    }

    fn prunings(&self) -> Vec<upkeep::Pruning> {
        upkeep::prunings()
    }

    fn file_folders(&self) -> &'static [backups::FileFolder] {
        &[backups::FileFolder { name: "uploads", table: "uploads", files_per_row: 2 }]
    }

    async fn start(&self, app: &App) -> base::Result<()> {
        upkeep::start(app).await
    }

    fn checks(&self) -> Vec<checks::Check> {
        messages::checks()
    }

    async fn refresh(&self, app: &App, change: &cluster::Change) -> base::Result<()> {
        catalog::refresh(app, change);
        auth::refresh(app, change).await?;
        settings::refresh(app, change).await?;
        services::refresh(app, change).await?;
        sandbox::refresh(app, change).await
    }

    fn hear(&self, app: &App, heard: cluster::Heard<'_>) {
        push::hear(app, heard);
    }

    fn urgencies(&self) -> &'static [(&'static str, http::Urgency)] {
        &[("/shops", http::Urgency::Browsing), ("/uploads/", http::Urgency::Browsing)]
    }

    fn machines(&self) -> Vec<&'static dyn base::Diagram> {
        vec![&identity::MACHINE]
    }

    async fn disclose(&self, dossier: &mut personal_data::Dossier<'_>) -> base::Result<()> {
        personal_data::disclose(dossier).await
    }

    async fn forget(&self, tx: &mut Tx, member: base::MemberId) -> base::Result<()> {
        personal_data::forget(tx, member).await
    }
}
