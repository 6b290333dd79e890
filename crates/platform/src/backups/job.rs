//! The job that takes the server's own backups.

use base::{Duration, Found, Moment, Result, minutes};
use db::params;
use tokio_util::sync::CancellationToken;

use super::shelf::{self, BackupReason};
use super::{BackupSettings, Source};
use crate::alerts::{AlertKind, Whereabouts};
use crate::jobs::{Job, Run};
use crate::upkeep::{self, UPKEEP, UpkeepId};
use crate::{App, Tx, heavy};

/// A backup is too heavy for a job's usual quick retries.
const RETRY_AFTER: Duration = minutes(60);

const BACKUP_FAILED: AlertKind = AlertKind::new("backup_failed", "A backup failed", "备份没有成功");

/// One that is waiting or running serves this request too.
pub(crate) async fn request(tx: &mut Tx, reason: BackupReason) -> Result<()> {
    if upkeep::request::<TakeBackup>(tx).await? {
        tx.execute("update upkeep set backup_reason = $1", params![reason]).await?;
    }
    Ok(())
}

pub(crate) struct TakeBackup;

impl Job for TakeBackup {
    const KIND: &'static str = "take_backup";
    const CONCURRENCY: usize = 1;
    const IS_LONG: bool = true;
    type Subject = UpkeepId;

    async fn run(run: &Run, _: UpkeepId) -> Result<()> {
        let reason = run.app.db.read().await?.value("select backup_reason from upkeep", params![]).await?.found()?;
        let (began, abandoned) = (Moment::real(), CancellationToken::new());
        let _abandon_with_this_run = abandoned.clone().drop_guard();
        let failure = heavy::apart(take(run.app.clone(), reason, abandoned)).await.err().map(|error| error.to_string());
        run.complete(async |tx| {
            tx.execute("update upkeep set backup_error = $1", params![failure]).await?;
            if failure.is_none() {
                tx.execute("update upkeep set backed_up_at = $1", params![began]).await?;
                return BACKUP_FAILED.resolve(tx, "").await;
            }
            if reason != BackupReason::Nightly || tx.app.settings::<BackupSettings>().nightly {
                tx.schedule::<Self>(UPKEEP, tx.now + RETRY_AFTER).await?;
            }
            BACKUP_FAILED.raise(tx, "", Whereabouts { note: failure.clone(), ..<_>::default() }).await
        })
        .await
    }
}

async fn take(app: App, reason: BackupReason, abandoned: CancellationToken) -> Result<()> {
    let source = Source { db: &app.db, objects: &*app.objects, data: &app.config.data, modules: app.modules() };
    let keep = match reason {
        BackupReason::Nightly => app.settings::<BackupSettings>().keep as usize,
        BackupReason::Manual | BackupReason::Upgrade => shelf::KEPT_OF_OTHERS,
    };
    shelf::add(source, &app.config, reason, keep, abandoned).await.inspect_err(|error| {
        tracing::error!("a backup failed: {error}");
    })
}
