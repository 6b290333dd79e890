//! Where the data is.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use db::{Db, Location};
use platform::objects::Bucket;

use crate::product;

const LOCK_FILE: &str = "server.lock";

#[derive(Clone, Default, clap::Args)]
pub struct Storage {
    /// The data folder [default: ./data; a temporary folder for demo, bench and simulate]
    #[arg(long, env = "WUREN_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,

    /// A PostgreSQL URL. Without it, the database is SQLite in the data folder
    #[arg(long, env = "WUREN_DATABASE", value_name = "URL", hide_env_values = true)]
    pub database: Option<String>,

    /// Keeps photos and archives in an S3-compatible bucket, such as s3://KEY:SECRET@BUCKET?endpoint=https://HOST, and not in the data folder
    #[arg(long, env = "WUREN_BUCKET", value_name = "URL", hide_env_values = true)]
    pub bucket: Option<String>,
}

impl Storage {
    pub fn folder(&self) -> &Path {
        self.data.as_deref().unwrap_or(Path::new("data"))
    }

    pub fn location(&self) -> Location {
        self.database.clone().map_or_else(|| Location::Sqlite(self.folder().join("wuren.db")), Location::Postgres)
    }

    pub fn bucket(&self) -> Result<Option<Bucket>> {
        self.bucket.as_deref().map(str::parse).transpose().context("cannot use --bucket")
    }

    /// Gives storage without a folder one that is removed when the result is dropped.
    pub(crate) fn default_to_temporary(&mut self) -> Result<Option<tempfile::TempDir>> {
        let folder =
            self.data.is_none().then(|| tempfile::tempdir().context("cannot make a temporary folder")).transpose()?;
        self.data = self.data.take().or_else(|| folder.as_ref().map(|folder| folder.path().into()));
        Ok(folder)
    }

    /// Creates the folder if need be, and keeps other servers out of it until the file is dropped.
    pub(crate) fn occupy(&self) -> Result<File> {
        let (folder, mut builder) = (self.folder(), DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let lock = builder.recursive(true).create(folder).and_then(|()| File::create(folder.join(LOCK_FILE)));
        let lock = lock.with_context(|| format!("cannot write to the data folder {}", folder.display()))?;
        let advice = "each node needs a folder of its own, and only PostgreSQL can be shared";
        lock.try_lock()
            .with_context(|| format!("another server is using the data folder {}: {advice}", folder.display()))?;
        Ok(lock)
    }

    /// Whether a server is using the folder.
    pub(crate) fn is_occupied(&self) -> bool {
        let lock = File::open(self.folder().join(LOCK_FILE));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Opens data that a server has made, and may be using, without creating or migrating anything.
    pub async fn open_existing(&self) -> Result<Db> {
        let (db, modules) = (self.open_unverified().await?, product::modules(Vec::new()));
        db.verify(&Vec::from_iter(modules.iter().flat_map(|module| module.migrations()).copied())).await?;
        Ok(db)
    }

    /// The same for data of any version.
    pub(crate) async fn open_unverified(&self) -> Result<Db> {
        let location = self.location();
        if let Location::Sqlite(path) = &location {
            ensure!(
                path.exists(),
                "{} has no data: start `wuren serve` there first, or pass --data",
                self.folder().display()
            );
        }
        Ok(Db::open(&location).await?)
    }
}
