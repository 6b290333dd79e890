//! Caches of what owners set up, so that busy routes can price and validate without the database.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use base::Result;
use db::Connection;
use quick_cache::sync::Cache;

use crate::cluster::{Change, Topic};
use crate::{App, Tx};

const CAPACITY: usize = 20_000;
const CATALOG: Topic = Topic("catalog");

/// Each entry is stamped with the edition that it was read under. Any edit, which is rare, outdates them all.
pub struct Catalog<K, V>(Cache<K, (u64, Arc<V>)>);

impl<K: Copy + Eq + Hash, V> Catalog<K, V> {
    /// Takes a connection of its own on a miss, so call it while holding none.
    pub async fn get(&self, app: &App, key: K, load: impl AsyncFnOnce(&mut Connection) -> Result<V>) -> Result<Arc<V>> {
        let edition = app.catalog_edition.load(Ordering::Acquire);
        if let Some((_, value)) = self.0.get(&key).filter(|(read_under, _)| *read_under == edition) {
            return Ok(value);
        }
        // Boxed, so that the many requests which find their entry stay small.
        let value = Arc::new(Box::pin(async { load(&mut app.db.snapshot().await?).await }).await?);
        self.0.insert(key, (edition, value.clone()));
        Ok(value)
    }
}

impl<K: Eq + Hash, V> Default for Catalog<K, V> {
    fn default() -> Self {
        Self(Cache::new(CAPACITY))
    }
}

impl Tx {
    /// Every edit of something that a [`Catalog`] holds must call this.
    pub fn catalog_changed(&mut self) {
        self.changed(CATALOG);
        self.after_commit(outdate);
    }
}

pub(crate) fn refresh(app: &App, change: &Change) {
    if change.touches(CATALOG) {
        outdate(app);
    }
}

fn outdate(app: &App) {
    app.catalog_edition.fetch_add(1, Ordering::Release);
}
