//! The server's own backups, in `backups/` of the data folder or the bucket. Their names are the only record of them.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::str::FromStr;

use anyhow::Context;
use base::{Moment, Result, Word, serde_as_text, words};
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use object_store::{ObjectStore, ObjectStoreExt};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use utoipa::ToSchema;

use super::take::{Source, UNFINISHED, keep_as, unfinished_file};
use crate::Config;

pub const FOLDER: &str = "backups";
const EXTENSION: &str = ".wuren";
/// How many are kept for each reason but the night's, so that those never push a night's backup out.
pub const KEPT_OF_OTHERS: usize = 3;
/// A backup gives up before it would leave the database without room.
const RESERVE_MIB: u64 = 100;
/// What S3 allows.
const SMALLEST_PART: u64 = 5 << 20;
const MOST_PARTS: u64 = 10_000;

words! {
    pub enum BackupReason { Nightly = "nightly", Manual = "manual", Upgrade = "upgrade" }
}

#[derive(Clone, Copy)]
pub struct BackupId(Moment, BackupReason);

serde_as_text!(BackupId);

impl BackupId {
    pub fn file_name(self) -> String {
        format!("{self}{EXTENSION}")
    }

    pub fn location(self) -> object_store::path::Path {
        format!("{FOLDER}/{}", self.file_name()).into()
    }
}

impl Display for BackupId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", jiff::Timestamp::from(self.0).strftime("%Y%m%dT%H%M%S%.3fZ"), self.1.word())
    }
}

impl FromStr for BackupId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('-');
        let id = parts.and_then(|(time, reason)| Some(Self(time.parse().ok()?, Word::from_word(reason).ok()?)));
        id.filter(|id| id.to_string() == text).ok_or("expected the id of a backup")
    }
}

#[derive(Serialize, ToSchema)]
pub struct Backup {
    #[schema(value_type = String)]
    id: BackupId,
    /// Real time, in a sandbox too.
    taken_at: Moment,
    reason: BackupReason,
    bytes: u64,
}

/// Newest first. Files that somebody else has put there are passed over.
pub async fn list(objects: &dyn ObjectStore) -> Result<Vec<Backup>> {
    let files: Vec<_> = objects.list(Some(&FOLDER.into())).try_collect().await.context("cannot list the backups")?;
    let mut backups = Vec::from_iter(files.iter().filter_map(|file| {
        let id: BackupId = file.location.filename()?.strip_suffix(EXTENSION)?.parse().ok()?;
        (id.location() == file.location).then_some(Backup { id, taken_at: id.0, reason: id.1, bytes: file.size })
    }));
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.taken_at));
    Ok(backups)
}

/// Takes a backup, and keeps the newest `keep` with its reason. It blocks its thread.
pub async fn add(
    source: Source<'_>,
    config: &Config,
    reason: BackupReason,
    keep: usize,
    abandoned: CancellationToken,
) -> Result<()> {
    let (id, folder) = (BackupId(Moment::real(), reason), config.data.join(FOLDER));
    clear_unfinished(&folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    // An owner whose disk is full makes room by keeping fewer.
    prune(source.objects, reason, keep).await?;

    let file = unfinished_file(&folder)?;
    let taken =
        source.write(Guarded { file: file.as_file(), abandoned: &abandoned }, id.0, &ProgressBar::hidden()).await?;
    for folder in taken.absent_folders {
        tracing::warn!("the backup has no {folder}, although the database names some");
    }
    if config.bucket.is_some() {
        upload(file.path(), source.objects, id, &abandoned).await.context("cannot store the backup in the bucket")?;
    } else {
        keep_as(file, &folder.join(id.file_name()))?;
    }
    tracing::info!(%id, rows = taken.totals.rows, files = taken.totals.files, "backed up");
    prune(source.objects, reason, keep).await
}

/// Makes the folder if need be, and removes what a crash has left in it.
fn clear_unfinished(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.to_string_lossy().ends_with(UNFINISHED) {
            std::fs::remove_file(path)?;
        }
    }
    Ok(())
}

async fn prune(objects: &dyn ObjectStore, reason: BackupReason, keep: usize) -> Result<()> {
    for backup in list(objects).await?.into_iter().filter(|backup| backup.reason == reason).skip(keep) {
        objects.delete(&backup.id.location()).await.context("cannot delete an old backup")?;
    }
    Ok(())
}

async fn upload(
    path: &Path,
    objects: &dyn ObjectStore,
    id: BackupId,
    abandoned: &CancellationToken,
) -> anyhow::Result<()> {
    let file = File::open(path)?;
    let part_bytes = file.metadata()?.len().div_ceil(MOST_PARTS).max(SMALLEST_PART);
    let mut upload = objects.put_multipart(&id.location()).await?;
    let send = async {
        loop {
            let mut part = Vec::new();
            if (&file).take(part_bytes).read_to_end(&mut part)? == 0 {
                upload.complete().await?;
                return anyhow::Ok(());
            }
            abandoned.run_until_cancelled(upload.put_part(part.into())).await.context("it was abandoned")??;
        }
    };
    let outcome = send.await;
    if outcome.is_err() {
        // The failure that is reported is the first one.
        upload.abort().await.ok();
    }
    outcome
}

/// A file that refuses to grow once its backup is abandoned or the disk is nearly full.
struct Guarded<'a> {
    file: &'a File,
    abandoned: &'a CancellationToken,
}

impl Write for Guarded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.abandoned.is_cancelled() {
            return Err(io::Error::other("it was abandoned"));
        }
        if free_bytes(self.file).is_some_and(|free| free < RESERVE_MIB << 20) {
            return Err(io::Error::other(format!("the disk has less than {RESERVE_MIB} MiB free")));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(unix)]
fn free_bytes(file: &File) -> Option<u64> {
    let disk = rustix::fs::fstatvfs(file).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &File) -> Option<u64> {
    None
}
