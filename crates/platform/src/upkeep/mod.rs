//! What the server does for itself every night: a backup, a check of the five promises, and pruning.

mod check;
mod pruning;

use anyhow::anyhow;
use axum::http::StatusCode;
use base::{AsJson, Found, Moment, Result, Zone};
use check::{CheckPromises, Finding};
use db::{Connection, params};
use jiff::civil::Time;
pub use pruning::Pruning;
pub(crate) use pruning::prunings;
use serde::Serialize;
use utoipa::ToSchema;

use crate::alerts::{AlertKind, Whereabouts};
use crate::backups::{self, BackupReason, BackupSettings, TakeBackup};
use crate::http::{Answer, Json, NoBody};
use crate::jobs::{Job, JobKind, Run};
use crate::secrets::KEY_FILE;
use crate::staff::{Staff, can};
use crate::{Actor, App, Cause, Routes, Tx, routes};

base::id!(UpkeepId, "upk");

/// The one row of `upkeep`, which is the subject of all these jobs and guards their scheduling.
pub(crate) const UPKEEP: UpkeepId = UpkeepId(1);

/// A backup holds every shop's data.
pub(crate) type Keeper = Staff<can::Everywhere<can::Administer>>;

const RESTORED: AlertKind = AlertKind::new("restored", "The data was restored from a backup", "数据已从备份恢复");

pub(crate) fn jobs() -> [JobKind; 4] {
    [
        JobKind::of::<BeginNight>(),
        JobKind::of::<TakeBackup>(),
        JobKind::of::<CheckPromises>(),
        JobKind::of::<pruning::Prune>(),
    ]
}

/// Makes sure of the next night, and tells staff if this is the first start after a restore.
pub(crate) async fn start(app: &App) -> Result<()> {
    app.write(&Cause::new(Actor::System), async |tx| {
        if lock_next_run::<BeginNight>(tx).await?.is_none() {
            let night = next_night(tx).await?;
            tx.schedule::<BeginNight>(UPKEEP, night).await?;
        }
        let Some::<Moment>(taken_at) = tx.value("select restored_from from upkeep", params![]).await? else {
            return Ok(());
        };
        tx.execute("update upkeep set restored_from = null", params![]).await?;
        let local = zone(tx).await?.local(taken_at).strftime("%Y-%m-%d %H:%M").to_string();
        RESTORED.raise(tx, &taken_at.to_string(), Whereabouts { note: Some(local), ..<_>::default() }).await
    })
    .await
}

async fn next_run<J: Job>(connection: &mut Connection) -> Result<Option<Moment>> {
    connection.value("select min(due_at) from jobs where kind = $1 and not dead", params![J::KIND]).await
}

async fn lock_next_run<J: Job>(tx: &mut Tx) -> Result<Option<Moment>> {
    tx.lock("select 1 from upkeep", params![]).await?;
    next_run::<J>(tx).await
}

/// Has the job run now. There is never more than one of it, so false means that one was there already.
pub(crate) async fn request<J: Job<Subject = UpkeepId>>(tx: &mut Tx) -> Result<bool> {
    if lock_next_run::<J>(tx).await?.is_some() {
        return tx.hasten::<J>(UPKEEP).await.map(|()| false);
    }
    tx.schedule::<J>(UPKEEP, tx.now).await.map(|()| true)
}

async fn zone(tx: &mut Tx) -> Result<Zone> {
    let first = tx.value("select timezone from shops where not retired order by id limit 1", params![]).await?;
    Ok(first.unwrap_or_else(Zone::mainland_china))
}

async fn next_night(tx: &mut Tx) -> Result<Moment> {
    let (zone, hour) = (zone(tx).await?, Time::constant(tx.app.settings::<BackupSettings>().hour as i8, 0, 0, 0));
    let days = std::iter::successors(Some(zone.local(tx.now).date()), |day| day.tomorrow().ok());
    let next = days.map(|day| zone.moment(day.to_datetime(hour))).find(|&at| at > tx.now);
    next.ok_or_else(|| anyhow!("there is no next night").into())
}

pub(crate) async fn move_next_night(tx: &mut Tx) -> Result<()> {
    let (now, night) = (tx.now, next_night(tx).await?);
    let sql = "update jobs set due_at = $1 where kind = $2 and due_at > $3";
    tx.execute(sql, params![night, BeginNight::KIND, now]).await.map(drop)
}

struct BeginNight;

impl Job for BeginNight {
    const KIND: &'static str = "begin_night";
    const CONCURRENCY: usize = 1;
    type Subject = UpkeepId;

    async fn run(run: &Run, _: UpkeepId) -> Result<()> {
        run.complete(async |tx| {
            request::<pruning::Prune>(tx).await?;
            // A clock that stands still can be moved through many nights in a second, and these two read everything.
            if tx.app.clock.is_running() {
                request::<CheckPromises>(tx).await?;
                if tx.app.settings::<BackupSettings>().nightly {
                    backups::request(tx, BackupReason::Nightly).await?;
                }
            }
            if !tx.app.config.sandbox {
                backups::warn_unless_key_saved(tx).await?;
            }
            let night = next_night(tx).await?;
            tx.schedule_by::<Self>(UPKEEP, night).await
        })
        .await
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct UpkeepRecord from "upkeep" {
        /// When the last backup that succeeded began, in real time.
        backed_up_at: Option<Moment>,
        /// Why the last backup failed, if it did.
        backup_error: Option<String>,
        /// When the promises were last checked, in real time.
        checked_at: Option<Moment>,
        /// What that check found.
        #[schema(value_type = Vec<Finding>)]
        violations: AsJson<Vec<Finding>>,
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Upkeep {
    #[serde(flatten)]
    record: UpkeepRecord,
    next_night_at: Option<Moment>,
    backing_up: bool,
    checking: bool,
    /// Whether backups go to the bucket, and not to the data folder.
    in_bucket: bool,
    /// Where `secret.key` is on the server.
    key_path: String,
    /// Whether somebody has said that there is a copy of it in a safe place.
    key_saved: bool,
}

impl Upkeep {
    pub async fn load(app: &App, connection: &mut Connection) -> Result<Self> {
        let key_path = app.config.data.join(KEY_FILE);
        let is_due = |due: Option<Moment>| due.is_some_and(|due| due <= app.clock.now());
        Ok(Self {
            // Before the record, so that a job which has ended is seen with its outcome.
            backing_up: is_due(next_run::<TakeBackup>(connection).await?),
            checking: is_due(next_run::<CheckPromises>(connection).await?),
            record: connection.find("", params![]).await?.found()?,
            next_night_at: next_run::<BeginNight>(connection).await?,
            in_bucket: app.config.bucket.is_some(),
            key_path: std::path::absolute(&key_path).unwrap_or(key_path).display().to_string(),
            key_saved: backups::is_key_saved(connection).await?,
        })
    }
}

/// Brings the gauges of the last backup and the last check up to date, whichever node ran them.
pub async fn report(app: &App) -> Result<()> {
    let record: UpkeepRecord = app.db.read().await?.find("", params![]).await?.found()?;
    let seconds = record.backed_up_at.map_or(0, |at| at.millis() / 1000);
    metrics::gauge!("wuren_backup_last_success_seconds").set(seconds as f64);
    metrics::gauge!("wuren_check_violations").set(record.violations.0.len() as f64);
    Ok(())
}

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(get_upkeep)).routes(routes!(start_check))
}

/// Shows how the last backup and the last check went.
#[utoipa::path(get, path = "/admin/upkeep", tag = "backups", responses((status = 200, body = Upkeep)))]
async fn get_upkeep(staff: Keeper) -> Result<Json<Upkeep>> {
    Upkeep::load(&staff.app, &mut staff.app.db.read().await?).await.map(Json)
}

/// Starts a check of the five promises, unless one is under way.
#[utoipa::path(post, path = "/admin/upkeep/check", tag = "backups", responses((status = 202, body = Upkeep)))]
async fn start_check(staff: Keeper, _: NoBody) -> Result<Answer> {
    staff
        .answer(StatusCode::ACCEPTED, async |tx| {
            request::<CheckPromises>(tx).await?;
            Upkeep::load(&tx.app.clone(), tx).await
        })
        .await
}
