//! Backups: one file with every row and every photo, which restores into either database.

mod api;
mod format;
mod job;
mod key;
mod restore;
mod shelf;
mod take;

use std::sync::Arc;

use anyhow::{Context, anyhow};
use base::Result;
use db::{Connection, Db, Migration};
pub use format::is_backup;
pub(crate) use job::{TakeBackup, request};
pub(crate) use key::{is_key_saved, warn_unless_key_saved};
pub use restore::{KeyChoice, Restore, Restored};
use serde::{Deserialize, Serialize};
pub use shelf::BackupReason;
pub use take::{Source, Taken};
use tokio_util::sync::CancellationToken;
use utoipa::ToSchema;

use crate::settings::{Settings, ensure_within};
use crate::{Config, Module, Routes, cluster, objects};

/// A folder of the object store that belongs in a backup.
#[derive(Clone, Copy)]
pub struct FileFolder {
    pub name: &'static str,
    /// The table whose rows name the files.
    pub table: &'static str,
    pub files_per_row: u64,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BackupSettings {
    /// Whether a backup is taken every night.
    pub nightly: bool,
    /// When the night's backup, check and pruning begin, in the zone of the first shop.
    pub hour: u32,
    /// How many nightly backups are kept.
    pub keep: u32,
}

impl Default for BackupSettings {
    fn default() -> Self {
        Self { nightly: true, hour: 4, keep: 7 }
    }
}

impl Settings for BackupSettings {
    const SECTION: &'static str = "backups";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        ensure_within(&[("hour", self.hour, 0..=23), ("keep", self.keep, 1..=365)])
    }
}

pub(crate) fn routes() -> Routes {
    api::routes().merge(key::routes())
}

fn migrations(modules: &[Arc<dyn Module>]) -> Vec<Migration> {
    modules.iter().flat_map(|module| module.migrations()).copied().collect()
}

fn file_folders(modules: &[Arc<dyn Module>]) -> Vec<FileFolder> {
    modules.iter().flat_map(|module| module.file_folders()).copied().collect()
}

/// Brings the schema up to date. Data from an older version is backed up first, and left alone if that fails.
pub(crate) async fn upgrade(db: &Db, config: &Config, modules: &[Arc<dyn Module>]) -> Result<()> {
    let back_up = async {
        // They would go on writing, after the backup and into tables that they do not know.
        if config.is_shared && cluster::any_node_runs(&mut db.read().await?).await? {
            return Err(anyhow!("this version has migrations, and older nodes are running: stop them all first").into());
        }
        tracing::info!("backing up before the upgrade");
        let objects = objects::open(&config.data, config.bucket.as_ref())?;
        let source = Source { db, objects: &*objects, data: &config.data, modules };
        let added = shelf::add(source, config, BackupReason::Upgrade, shelf::KEPT_OF_OTHERS, CancellationToken::new());
        Ok(added.await.context("the data has not been upgraded, because the backup before that failed")?)
    };
    db.migrate_after(back_up, &migrations(modules)).await
}
