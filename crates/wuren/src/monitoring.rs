//! What the server tells its operator unasked: that it is alive, and which statements are slow.

use std::time::Duration;

use anyhow::{Result, ensure};
use connectors::Monitor;
use platform::{Actor, App, Cause, outages};
use tokio::time::MissedTickBehavior;

use crate::health;

const BETWEEN_PINGS: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Monitoring {
    /// Fetched every minute while this node is healthy, so that an outside monitor notices when it is not
    #[arg(long, env = "WUREN_MONITOR_URL", value_name = "URL", hide_env_values = true)]
    monitor_url: Option<Monitor>,

    /// Logs each SQL statement that takes at least this many milliseconds, without its values
    #[arg(long, env = "WUREN_SLOW_QUERY_MS", value_name = "N", default_value = "500")]
    slow_query_ms: u32,
}

impl Monitoring {
    pub(crate) fn has_monitor(&self) -> bool {
        self.monitor_url.is_some()
    }

    pub(crate) fn start(self, app: &App) {
        db::log_statements_from(Duration::from_millis(self.slow_query_ms.into()));
        if let Some(monitor) = self.monitor_url {
            let stopping = app.stopping.clone();
            app.tasks.spawn(stopping.run_until_cancelled_owned(keep_pinging(app.clone(), monitor)));
        }
    }
}

async fn keep_pinging(app: App, monitor: Monitor) {
    let mut minutes = tokio::time::interval(BETWEEN_PINGS);
    minutes.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        minutes.tick().await;
        if let Err(error) = ping_if_healthy(&app, &monitor).await {
            tracing::warn!("the monitor has not heard from this node: {error:#}");
        }
    }
}

/// A full disk still answers reads, so health takes a commit too.
pub async fn ping_if_healthy(app: &App, monitor: &Monitor) -> Result<()> {
    // A node of a cluster stays ready without its broker, but no door opens through it.
    ensure!(app.is_ready(), "it cannot reach its broker");
    ensure!(health::is_ready(app).await, "it is not ready");
    app.write(&Cause::new(Actor::System), async |tx| outages::pulse(tx).await).await?;
    monitor.ping().await
}
