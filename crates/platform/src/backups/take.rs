//! Taking a backup, beside a running server if need be.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use base::{Moment, Result};
use db::{Db, Migration, Table, params};
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use object_store::{ObjectStore, ObjectStoreExt};
use tempfile::NamedTempFile;

use super::format::{Base64, Cell, Entry, FORMAT, Header, Totals, Writer};
use crate::Module;
use crate::secrets::{KEY_FILE, Vault};

/// Their rows are about running processes, and mean nothing after a restore.
const LEFT_OUT: [&str; 2] = ["nodes", "changes"];
const PIECE_BYTES: usize = 256 << 10;
/// A file's weight in a backup's progress. A photo is about as large as so many rows.
const ROWS_PER_FILE: u64 = 1000;
/// How the name of a backup ends until it is whole.
pub(super) const UNFINISHED: &str = ".partial";

/// An installation, whose schema may be older than its modules' migrations.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub db: &'a Db,
    pub objects: &'a dyn ObjectStore,
    pub data: &'a Path,
    pub modules: &'a [Arc<dyn Module>],
}

pub struct Taken {
    pub totals: Totals,
    /// Folders that have no file although the database names some, as when the bucket was not given.
    pub absent_folders: Vec<&'static str>,
    /// Whether the data folder has the key of this database.
    pub has_key: bool,
}

impl Source<'_> {
    /// How far a backup would move its `progress` now. It counts every table, so ask only if somebody is watching.
    pub async fn steps(self) -> Result<u64> {
        let mut snapshot = self.db.snapshot().await?;
        snapshot.lift_time_limits().await?;
        let migrations = snapshot.applied(&super::migrations(self.modules)).await?;
        let (folders, mut steps) = (super::file_folders(self.modules), 0);
        for Table { name, .. } in tables_to_copy(&migrations)? {
            let rows: Option<i64> = snapshot.value(&format!("select count(*) from {name}"), params![]).await?;
            let files_per_row =
                folders.iter().find(|folder| folder.table == name).map_or(0, |folder| folder.files_per_row);
            steps += rows.unwrap_or(0) as u64 * (1 + files_per_row * ROWS_PER_FILE);
        }
        Ok(steps)
    }

    /// The file appears whole and synced, or not at all. It blocks its thread.
    pub async fn back_up_to(self, path: &Path, progress: &ProgressBar) -> Result<Taken> {
        let path = std::path::absolute(path).context("the backup needs a file name")?;
        let file = unfinished_file(path.parent().unwrap_or(&path))?;
        let taken = self.write(file.as_file(), Moment::real(), progress).await?;
        keep_as(file, &path).map(|()| taken)
    }

    pub(super) async fn write(self, sink: impl Write, taken_at: Moment, progress: &ProgressBar) -> Result<Taken> {
        let mut snapshot = self.db.snapshot().await?;
        snapshot.lift_time_limits().await?;
        let migrations = snapshot.applied(&super::migrations(self.modules)).await?;
        if migrations.is_empty() {
            return Err(anyhow!("this database is empty: start `wuren serve` on it first").into());
        }
        let fingerprint: Option<Vec<u8>> =
            snapshot.value("select key_fingerprint from installation", params![]).await?;
        let key_path = std::path::absolute(self.data.join(KEY_FILE)).context("cannot tell where the key is")?;
        let has_key = fingerprint.as_ref().is_some_and(|print| Vault::key_at(&key_path, print).is_some());
        let header = Header {
            wuren_backup: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            taken_at,
            migrations: migrations.iter().map(|known| (known.name.into(), known.portable_checksum())).collect(),
            key_fingerprint: fingerprint.map(Base64),
            key_path: key_path.display().to_string().into(),
        };

        let (mut writer, mut filled) = (Writer::new(sink, &header)?, Vec::new());
        for table in tables_to_copy(&migrations)? {
            let (last_key, mut has_rows) = (snapshot.last_key(&table).await?, false);
            writer.add(&Entry::Table { name: table.name.clone(), columns: table.columns.clone(), last_key })?;
            let add_row = |row: Vec<_>| {
                has_rows = true;
                progress.inc(1);
                Ok(writer.add(&Entry::Row(row.into_iter().map(Cell::from).collect()))?)
            };
            snapshot.dump(&table, add_row).await?;
            filled.extend(has_rows.then_some(table.name));
        }
        drop(snapshot);

        // A file is stored before the row that names it, so a listing that follows the snapshot has them all.
        let mut absent_folders = Vec::new();
        for folder in super::file_folders(self.modules) {
            let copied = self.copy_files(folder.name, &mut writer, progress).await?;
            if copied == 0 && filled.iter().any(|table| table == folder.table) {
                absent_folders.push(folder.name);
            }
        }
        Ok(Taken { totals: writer.finish()?, absent_folders, has_key })
    }

    async fn copy_files(self, folder: &str, writer: &mut Writer<impl Write>, progress: &ProgressBar) -> Result<u64> {
        let (mut listing, mut copied) = (self.objects.list(Some(&folder.into())), 0);
        while let Some(file) = listing.try_next().await.with_context(|| format!("cannot list the {folder}"))? {
            let content = match async { self.objects.get(&file.location).await?.bytes().await }.await {
                // Its member has just deleted their account.
                Err(object_store::Error::NotFound { .. }) => continue,
                outcome => outcome.with_context(|| format!("cannot read {}", file.location))?,
            };
            for piece in content.chunks(PIECE_BYTES) {
                writer.add(&Entry::Piece(Base64(piece.into())))?;
            }
            writer.add(&Entry::File(file.location.into()))?;
            copied += 1;
            progress.inc(ROWS_PER_FILE);
        }
        Ok(copied)
    }
}

fn tables_to_copy(migrations: &[Migration]) -> Result<Vec<Table>> {
    let mut tables = Table::made_by(migrations)?;
    tables.retain(|table| !LEFT_OUT.contains(&&*table.name));
    Ok(tables)
}

/// Only its owner can read it, and it is removed when it is dropped.
pub(super) fn unfinished_file(folder: &Path) -> Result<NamedTempFile> {
    let file = tempfile::Builder::new().prefix("wuren-").suffix(UNFINISHED).tempfile_in(folder);
    Ok(file.with_context(|| format!("cannot write to {}", folder.display()))?)
}

/// Returns once the file is on disk under its name.
pub(super) fn keep_as(file: NamedTempFile, path: &Path) -> Result<()> {
    let keep = || {
        file.as_file().sync_all()?;
        file.persist(path)?;
        path.parent().filter(|_| cfg!(unix)).map_or(Ok(()), |folder| File::open(folder)?.sync_all())
    };
    Ok(keep().with_context(|| format!("cannot write {}", path.display()))?)
}
