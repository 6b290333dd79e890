//! Redis or Valkey, for state that may be lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use redis::aio::{ConnectionManager, ConnectionManagerConfig};

/// Whoever uses Redis can do without it, so it is not waited for long.
const PATIENCE: Duration = Duration::from_secs(2);

/// Clones share one connection, which is made at first use and again after a failure.
#[derive(Clone)]
pub struct Redis {
    connection: ConnectionManager,
    is_up: Arc<AtomicBool>,
}

impl Redis {
    pub fn new(url: &str) -> Result<Self> {
        let client = redis::Client::open(url).context("expected an address such as redis://127.0.0.1:6379")?;
        let config = ConnectionManagerConfig::new()
            .set_number_of_retries(0)
            .set_connection_timeout(Some(PATIENCE))
            .set_response_timeout(Some(PATIENCE));
        Ok(Self { connection: ConnectionManager::new_lazy_with_config(client, config)?, is_up: Arc::new(true.into()) })
    }

    pub fn connection(&self) -> ConnectionManager {
        self.connection.clone()
    }

    /// As far as the last call showed. After a failure only [`Redis::ping`] asks again, so that nobody else waits.
    pub fn is_up(&self) -> bool {
        self.is_up.load(Ordering::Relaxed)
    }

    /// `None` if it fails, or Redis is down.
    pub async fn attempt<T>(&self, call: impl Future<Output = Result<T>>) -> Option<T> {
        if !self.is_up() {
            return None;
        }
        call.await.inspect_err(|error| self.went_down(error)).ok()
    }

    pub async fn ping(&self) {
        match redis::cmd("PING").exec_async(&mut self.connection()).await {
            Ok(()) if !self.is_up.swap(true, Ordering::Relaxed) => tracing::info!("Redis answers again"),
            Ok(()) => {}
            Err(error) => self.went_down(&error.into()),
        }
    }

    fn went_down(&self, error: &anyhow::Error) {
        if self.is_up.swap(false, Ordering::Relaxed) {
            tracing::warn!("Redis does not answer, and the server does without it until it does: {error:#}");
        }
    }
}
