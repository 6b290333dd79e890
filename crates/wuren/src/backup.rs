//! `wuren backup` and `wuren restore`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use db::Db;
use platform::backups::{self, KeyChoice, Restore, Restored, Source, Taken};
use platform::objects;
use platform::secrets::KEY_FILE;

use crate::storage::Storage;
use crate::{product, progress};

#[derive(clap::Args)]
pub struct BackupOptions {
    /// The file to write. It replaces an earlier backup, and no other kind of file
    file: PathBuf,

    #[command(flatten)]
    storage: Storage,
}

#[derive(clap::Args)]
pub struct RestoreOptions {
    /// A backup
    file: PathBuf,

    /// Your copy of secret.key [default: the one in the data folder, or else where the backup was taken]
    #[arg(long, env = "WUREN_KEY", value_name = "FILE")]
    key: Option<PathBuf>,

    /// Restores although secret.key is lost. The next start then needs --replace-key
    #[arg(long, env = "WUREN_WITHOUT_KEY", conflicts_with = "key", value_parser = clap::builder::BoolishValueParser::new())]
    without_key: bool,

    #[command(flatten)]
    storage: Storage,
}

pub async fn back_up(BackupOptions { file, storage }: BackupOptions) -> Result<ExitCode> {
    let is_free =
        file.metadata().map_or(true, |other| other.is_file() && (other.len() == 0 || backups::is_backup(&file)));
    ensure!(is_free, "{} exists and is not a backup: choose another file", file.display());
    let (db, data, modules) = (storage.open_unverified().await?, storage.folder(), product::modules(Vec::new()));
    let objects = objects::open(data, storage.bucket()?.as_ref())?;
    let source = Source { db: &db, objects: &*objects, data, modules: &modules };
    let progress = progress::unmeasured_bar("Backing up");
    if !progress.is_hidden() {
        progress.set_length(source.steps().await?);
    }
    let Taken { totals, absent_folders, has_key } = source.back_up_to(&file, &progress).await?;
    drop(progress);

    println!("Backed up {} rows and {} files to {}.", totals.rows, totals.files, file.display());
    let key = if has_key { data.join(KEY_FILE).display().to_string() } else { format!("the server's {KEY_FILE}") };
    println!("A restore also needs {key}, which is in no backup. Keep a copy of it somewhere else.");
    for folder in &absent_folders {
        eprintln!("wuren: the backup has no {folder}, because none were found: pass the server's --data and --bucket");
    }
    Ok(if absent_folders.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub async fn restore(RestoreOptions { file, key, without_key, storage }: RestoreOptions) -> Result<()> {
    let (data, modules) = (storage.folder(), product::modules(Vec::new()));
    let choice = if without_key { KeyChoice::Lost } else { key.as_deref().map_or(KeyChoice::Nearby, KeyChoice::At) };
    let restore = async {
        let progress = progress::unmeasured_bar("Restoring");
        let (restore, bucket) = (Restore::prepare(&file, choice, data, &modules, &progress)?, storage.bucket()?);
        let _folder_lock = storage.occupy()?;
        restore.run(&Db::open(&storage.location()).await?, &*objects::open(data, bucket.as_ref())?).await
    };
    let Restored { taken_at, totals, key_from } = restore.await.context("nothing was restored")?;

    println!("Restored {} rows and {} files as they were at {taken_at}.", totals.rows, totals.files);
    if without_key {
        println!(
            "Without {KEY_FILE}, start the server once with --replace-key, then enter outside services' secrets again."
        );
    } else if let Some(path) = key_from {
        println!("Copied the key from {}. It is in no backup, so keep a copy of it off this machine.", path.display());
    }
    println!("Stop the old server for good before you start this one. Whatever it did after that time is not here.");
    Ok(())
}
