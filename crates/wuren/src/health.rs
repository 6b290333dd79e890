//! What monitoring asks.

use std::sync::LazyLock;
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use base::Result;
use db::params;
use devices::Gateway;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use platform::staff::{Staff, can};
use platform::{App, Module, jobs};

const SECONDS_BUCKETS: [f64; 10] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0, 30.0];
const UPKEEP: Duration = Duration::from_secs(5);

static METRICS: LazyLock<PrometheusHandle> = LazyLock::new(|| {
    let builder = PrometheusBuilder::new().set_buckets(&SECONDS_BUCKETS);
    builder.and_then(PrometheusBuilder::install_recorder).expect("nothing else installs a recorder")
});

pub fn record_metrics() {
    LazyLock::force(&METRICS);
    platform::http::declare_shedding();
}

/// Folds samples into their buckets, so that they do not pile up on a server that nobody scrapes.
pub async fn keep_up_metrics(app: App) {
    while app.stopping.run_until_cancelled(tokio::time::sleep(UPKEEP)).await.is_some() {
        METRICS.run_upkeep();
    }
}

/// It answers without the database too, as long as the caller's token is remembered.
pub async fn metrics(staff: Staff<can::SignIn>) -> Result<String> {
    let is_ready = is_ready(&staff.app).await;
    metrics::gauge!("wuren_ready").set(u8::from(is_ready));
    metrics::gauge!("wuren_broker_up").set(u8::from(staff.app.module::<Gateway>().is_ready()));
    if is_ready {
        jobs::report_backlog(&staff.app).await?;
        platform::upkeep::report(&staff.app).await?;
    }
    Ok(METRICS.render())
}

pub async fn is_ready(app: &App) -> bool {
    let database = async { app.db.read().await?.exists("select 1 from installation", params![]).await };
    // A broker that is down must not have a balancer take every node of a cluster out of service.
    (app.config.is_shared || app.is_ready()) && database.await.is_ok()
}

pub async fn ready(State(app): State<App>) -> (StatusCode, &'static str) {
    if is_ready(&app).await { (StatusCode::OK, "ok") } else { (StatusCode::SERVICE_UNAVAILABLE, "not ready") }
}
