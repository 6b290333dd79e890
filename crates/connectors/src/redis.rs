//! Redis or Valkey, for state that may be lost.

use std::time::Duration;

use anyhow::{Context, Result};
use redis::aio::{ConnectionManager, ConnectionManagerConfig};

/// Whoever uses Redis can do without it, so it is not waited for long.
const PATIENCE: Duration = Duration::from_secs(2);

/// Clones share one connection, which is made at first use and again after a failure.
#[derive(Clone)]
pub struct Redis(ConnectionManager);

impl Redis {
    pub fn new(url: &str) -> Result<Self> {
        let client = redis::Client::open(url).context("expected an address such as redis://127.0.0.1:6379")?;
        let config = ConnectionManagerConfig::new()
            .set_number_of_retries(0)
            .set_connection_timeout(Some(PATIENCE))
            .set_response_timeout(Some(PATIENCE));
        Ok(Self(ConnectionManager::new_lazy_with_config(client, config)?))
    }

    pub fn connection(&self) -> ConnectionManager {
        self.0.clone()
    }

    pub async fn ping(&self) -> Result<()> {
        Ok(redis::cmd("PING").exec_async(&mut self.connection()).await?)
    }
}
