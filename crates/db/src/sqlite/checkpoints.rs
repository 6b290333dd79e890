//! Copying SQLite's log into the database without holding up its writer.
//!
//! The log starts over only when all of it has been copied, which never happens beside a busy writer. So another
//! thread copies the bulk, and the writer itself the few pages that came meanwhile.

use std::fs::File;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::task::JoinHandle;

/// In pages. A longer log would save copying, but syncing its copy would hold up commits for longer.
const LONGEST_LOG: i64 = 5000;
const FEW: i64 = 500;
const MOST_PASSES: usize = 3;
const PRAGMAS: &str = "pragma synchronous = full; pragma fullfsync = on;";

pub struct Checkpoints {
    path: PathBuf,
    /// Opened when it is first needed.
    copier: Arc<Mutex<Option<Copier>>>,
    copying: Option<JoinHandle<()>>,
}

struct Copier {
    connection: Connection,
    /// Never closed: closing any descriptor of the database would drop the locks of all connections in this process.
    database: ManuallyDrop<File>,
}

struct Log {
    pages: i64,
    copied: i64,
}

fn checkpoint(connection: &Connection, sql: &str) -> rusqlite::Result<Log> {
    connection.prepare_cached(sql)?.query_row([], |row| Ok(Log { pages: row.get(1)?, copied: row.get(2)? }))
}

fn measure(connection: &Connection) -> rusqlite::Result<Log> {
    checkpoint(connection, "pragma wal_checkpoint(noop)")
}

fn copy(connection: &Connection) -> rusqlite::Result<Log> {
    checkpoint(connection, "pragma wal_checkpoint(passive)")
}

/// Nothing is lost: the log keeps the pages, and the next commit tries again.
fn report(outcome: Result<(), impl std::fmt::Display>) {
    outcome.unwrap_or_else(|error| tracing::warn!("cannot copy the log into the database: {error}"));
}

impl Checkpoints {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), copier: Arc::default(), copying: None }
    }

    pub fn after_commit(&mut self, writer: &Connection) {
        if self.copying.take_if(|copying| copying.is_finished()).is_some() {
            report(copy(writer).map(drop));
        } else if self.copying.is_none() {
            report(self.start_if_due(writer));
        }
    }

    fn start_if_due(&mut self, writer: &Connection) -> rusqlite::Result<()> {
        match measure(writer)? {
            Log { pages, .. } if pages < LONGEST_LOG => {}
            // A reader was in the way of starting over.
            Log { pages, copied } if pages - copied < FEW => copy(writer).map(drop)?,
            _ => {
                let (path, copier) = (self.path.clone(), self.copier.clone());
                self.copying = Some(tokio::task::spawn_blocking(move || report(copy_bulk(&path, &mut copier.lock()))));
            }
        }
        Ok(())
    }
}

fn copy_bulk(path: &Path, copier: &mut Option<Copier>) -> Result<()> {
    let Copier { connection, database } = match copier {
        Some(copier) => copier,
        None => copier.insert(Copier {
            connection: super::connect(path, PRAGMAS)?,
            database: ManuallyDrop::new(File::options().write(true).open(path)?),
        }),
    };
    for _ in 0..MOST_PASSES {
        let before = copy(connection)?;
        // SQLite syncs only after a copy that has reached the log's end, so it would leave all of that to the writer.
        database.sync_data()?;
        if measure(connection)?.pages - before.pages < FEW {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sqlite::connect;

    #[tokio::test]
    async fn a_long_log_starts_over_beside_a_writer_that_never_rests() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        let pragmas = "pragma page_size = 512; pragma journal_mode = wal; pragma wal_autocheckpoint = 0";
        let (writer, mut checkpoints) = (connect(&path, pragmas).unwrap(), Checkpoints::new(&path));
        let write = |pages: i64| writer.execute("insert into files values (zeroblob(512 * $1))", [pages]).unwrap();
        writer.execute_batch("create table files (content blob)").unwrap();

        write(LONGEST_LOG);
        // The copy is held back until the next batch has begun.
        {
            let copier = checkpoints.copier.clone();
            let _held = copier.lock();
            checkpoints.after_commit(&writer);
            writer.execute_batch("begin immediate").unwrap();
        }
        checkpoints.copying.as_mut().unwrap().await.unwrap();
        write(10);
        writer.execute_batch("commit").unwrap();
        let Log { pages, copied } = measure(&writer).unwrap();
        assert!(LONGEST_LOG <= copied && copied < pages);

        checkpoints.after_commit(&writer);
        write(10);
        assert!(measure(&writer).unwrap().pages < FEW);
        assert_eq!(writer.query_one("select count(*) from files", [], |row| row.get(0)), Ok(3));
    }
}
