//! Restoring a backup into an empty database, all or nothing.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base::{Moment, Value};
use db::{Db, Migration, params};
use indicatif::ProgressBar;
use object_store::{ObjectStore, ObjectStoreExt};

use super::format::{Entry, Header, Reader, Totals};
use super::take::{keep_as, unfinished_file};
use crate::Module;
use crate::secrets::{KEY_FILE, Vault};

/// More ids than are likely to have been given out after a backup. One is added for each second of its age, so
/// that restoring it again skips those of the first time too.
const IDS_SKIPPED: i64 = 1_000_000;

#[derive(Clone, Copy)]
pub enum KeyChoice<'a> {
    /// The one in the data folder, or else the one that is still where the backup was taken.
    Nearby,
    At(&'a Path),
    Lost,
}

pub struct Restored {
    pub taken_at: Moment,
    pub totals: Totals,
    /// Where the key was copied from, unless it is lost or was in the data folder already.
    pub key_from: Option<PathBuf>,
}

/// A backup that is whole, that this release can read, and whose key is at hand.
pub struct Restore<'a> {
    taken_at: Moment,
    reader: Reader,
    schema: Vec<Migration>,
    key: Option<Key>,
    data: &'a Path,
    modules: &'a [Arc<dyn Module>],
}

struct Key {
    text: String,
    path: PathBuf,
}

impl<'a> Restore<'a> {
    /// Changes nothing. `progress` moves while it runs.
    pub fn prepare(
        file: &Path,
        key: KeyChoice,
        data: &'a Path,
        modules: &'a [Arc<dyn Module>],
        progress: &ProgressBar,
    ) -> Result<Self> {
        let (header, reader) = Reader::open(file, progress)?;
        let schema = db::recognise(&header.migrations, &super::migrations(modules), Migration::portable_checksum)
            .with_context(|| format!("this backup needs Wuren {} or later", header.version))?;
        Ok(Self { taken_at: header.taken_at, reader, schema, key: key_to_copy(&header, key, data)?, data, modules })
    }

    pub async fn run(mut self, db: &Db, objects: &dyn ObjectStore) -> Result<Restored> {
        let added = tempfile::tempfile_in(self.data).context("cannot write to the data folder")?;
        let mut files = Files { objects, added };
        if let Err(error) = self.load(db, &mut files).await {
            if let Err(error) = files.take_back().await {
                tracing::warn!("some restored files are left, which does no harm: {error:#}");
            }
            return Err(error);
        }
        Ok(Restored { taken_at: self.taken_at, totals: self.reader.totals, key_from: self.key.map(|key| key.path) })
    }

    async fn load(&mut self, db: &Db, files: &mut Files<'_>) -> Result<()> {
        let not_empty = "the database is not empty: restore into a new data folder or an empty PostgreSQL database";
        let mut load = db.begin_load(&self.schema).await?.context(not_empty)?;
        let (folders, mut content) = (super::file_folders(self.modules), Vec::new());
        loop {
            match self.reader.read_entry()? {
                Entry::Table { name, columns, last_key } => load.begin_table(&name, &columns, last_key).await?,
                Entry::Row(cells) => load.add_row(cells.into_iter().map(Value::from).collect()).await?,
                Entry::Piece(piece) => content.extend(piece.0),
                Entry::File(path) => {
                    let folder = path.split_once('/').map(|(folder, _)| folder);
                    let is_expected = folders.iter().any(|known| Some(known.name) == folder);
                    let location = object_store::path::Path::parse(&path).ok().filter(|_| is_expected);
                    let location = location.with_context(|| format!("no backup holds such a file as {path:?}"))?;
                    let added = files.add(&location, std::mem::take(&mut content)).await;
                    added.with_context(|| format!("cannot store {location}"))?;
                }
                Entry::End(_) => break,
            }
        }

        let age = (Moment::real() - self.taken_at).as_secs().max(0);
        let mut write = load.finish(IDS_SKIPPED + age, &super::migrations(self.modules)).await?;
        // Nodes are numbered anew, and a lease must not pass for one of theirs.
        write.execute("update jobs set lease = null, leased_until = 0 where lease is not null", params![]).await?;
        write.execute("update upkeep set restored_from = $1", params![self.taken_at]).await?;
        let Some(key) = &self.key else { return Ok(write.commit().await?) };

        let (path, mut file) = (self.data.join(KEY_FILE), unfinished_file(self.data)?);
        file.write_all(key.text.as_bytes()).context("cannot write the key")?;
        keep_as(file, &std::path::absolute(&path)?)?;
        Ok(write.commit().await.inspect_err(|_| std::fs::remove_file(&path).unwrap_or_default())?)
    }
}

fn key_to_copy(header: &Header, choice: KeyChoice, data: &Path) -> Result<Option<Key>> {
    let (own, was_at) = (data.join(KEY_FILE), &header.key_path);
    let Some(fingerprint) = &header.key_fingerprint else { return Ok(None) };
    let key_at = |path: &Path| Vault::key_at(path, &fingerprint.0).map(|text| Key { text, path: path.into() });
    let key = match choice {
        _ if key_at(&own).is_some() => return Ok(None),
        KeyChoice::Lost => return Ok(None),
        KeyChoice::At(path) if !path.is_file() => bail!("there is no key at {}", path.display()),
        KeyChoice::At(path) => key_at(path).with_context(|| format!("{} is not this backup's key", path.display()))?,
        KeyChoice::Nearby => key_at(was_at).ok_or_else(|| {
            anyhow!(
                "a backup does not hold its {KEY_FILE}, which was {} on the machine that took it. Name your copy with \
                 --key FILE. If it is lost, --without-key restores all orders, balances and photos, but not outside \
                 services' secrets, second sign-in steps, ID numbers or keypad codes",
                was_at.display()
            )
        })?,
    };
    ensure!(!own.exists(), "{} is the key of other data: move it away, or use a new data folder", own.display());
    Ok(Some(key))
}

struct Files<'a> {
    objects: &'a dyn ObjectStore,
    /// The paths of those that were not there before, one to a line.
    added: File,
}

impl Files<'_> {
    /// Files never change, so one that has outlived its database stays as it is.
    async fn add(&mut self, location: &object_store::path::Path, content: Vec<u8>) -> Result<()> {
        match self.objects.head(location).await {
            Ok(kept) if kept.size == content.len() as u64 => return Ok(()),
            Ok(_) => {}
            Err(object_store::Error::NotFound { .. }) => self.added.write_all(format!("{location}\n").as_bytes())?,
            Err(error) => return Err(error.into()),
        }
        self.objects.put(location, content.into()).await?;
        Ok(())
    }

    async fn take_back(mut self) -> Result<()> {
        self.added.rewind()?;
        for path in BufReader::new(self.added).lines() {
            match self.objects.delete(&object_store::path::Path::parse(path?)?).await {
                Err(object_store::Error::NotFound { .. }) => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }
}
