//! The outside service that ranks collectors by road. Dispatch never depends on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use axum::http::Uri;
use base::{Location, Name, Result, ensure_valid, words};
use connectors::{amap, osrm};
use db::{Connection, params};
use parking_lot::Mutex;
use platform::http::{Answer, Json};
use platform::staff::{Staff, can};
use platform::{App, Routes, installation, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Pickups;

const PATIENCE: Duration = Duration::from_secs(1);
/// So that a service which hangs delays few rounds.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(30);

words! {
    enum RoutingService { Osrm = "osrm", Amap = "amap" }
}

db::record! {
    struct Setup from "routing" {
        service: RoutingService,
        url: Option<Name>,
        sealed_key: Option<Vec<u8>>,
    }
}

pub struct Router {
    setup: Setup,
    /// Of the latest call, if it failed.
    failure: Mutex<Option<(Instant, String)>>,
}

impl Router {
    pub async fn get(app: &App) -> Result<Arc<Option<Self>>> {
        let load = async |connection: &mut Connection| {
            Ok(connection.find("", params![]).await?.map(|setup| Self { setup, failure: Mutex::default() }))
        };
        app.module::<Pickups>().routing.get(app, (), load).await
    }

    pub fn is_worth_asking(&self) -> bool {
        self.failure.lock().as_ref().is_none_or(|(at, _)| at.elapsed() > REST_AFTER_FAILURE)
    }

    /// Metres from each origin to the door, where a road leads there; `None` if the service fails or is slow.
    pub async fn distances(&self, app: &App, origins: &[Location], door: Location) -> Option<Vec<Option<f64>>> {
        let outcome = self.ask(app, origins, door).await.map_err(|error| format!("{error:#}"));
        if let Err(error) = &outcome {
            tracing::warn!("dispatch goes on by straight lines: {error}");
            metrics::counter!("wuren_routing_failures_total").increment(1);
        }
        *self.failure.lock() = outcome.as_ref().err().map(|error| (Instant::now(), error.clone()));
        outcome.ok()
    }

    async fn ask(&self, app: &App, origins: &[Location], door: Location) -> anyhow::Result<Vec<Option<f64>>> {
        let Setup { service, url, sealed_key } = &self.setup;
        match service {
            RoutingService::Osrm => {
                osrm::distances(url.as_deref().context("no address")?, origins, door, PATIENCE).await
            }
            RoutingService::Amap => {
                let key = String::from_utf8(app.vault.unseal(sealed_key.clone().context("no key")?)?)?;
                amap::distances(&app.config.service_urls, &key, origins, door, PATIENCE).await
            }
        }
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_routing, change_routing))
}

#[derive(Default, Serialize, ToSchema)]
struct Routing {
    /// Null if collectors are ranked by straight lines.
    service: Option<RoutingService>,
    url: Option<Name>,
    /// Why the latest call failed, if it did.
    failure: Option<String>,
}

/// Shows which routing service is used. Its key is never shown.
#[utoipa::path(get, path = "/admin/routing", tag = "pickups", responses((status = 200, body = Routing)))]
async fn get_routing(staff: Staff<can::Administer>) -> Result<Json<Routing>> {
    let view = |Router { setup, failure }: &Router| Routing {
        service: Some(setup.service),
        url: setup.url.clone(),
        failure: failure.lock().as_ref().map(|(_, error)| error.clone()),
    };
    Ok(Json(Option::as_ref(&*Router::get(&staff.app).await?).map(view).unwrap_or_default()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RoutingInput {
    /// Null for none.
    service: Option<RoutingService>,
    /// With `osrm`: the server's address.
    url: Option<Name>,
    /// With `amap`: a key for its web service.
    key: Option<Name>,
}

/// Chooses the routing service. It is sent the positions of collectors and households.
#[utoipa::path(put, path = "/admin/routing", tag = "pickups", request_body = RoutingInput, responses((status = 200, body = Routing)))]
async fn change_routing(
    staff: Staff<can::Administer>,
    Json(RoutingInput { service, url, key }): Json<RoutingInput>,
) -> Result<Answer> {
    let uri = url.as_deref().and_then(|url| url.parse::<Uri>().ok());
    let is_address = uri.is_some_and(|uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none());
    ensure_valid(
        if service == Some(RoutingService::Osrm) { is_address } else { url.is_none() },
        "url",
        "OSRM, and nothing else, needs an address such as http://127.0.0.1:5000.",
        "只有 OSRM 需要填写地址，例如 http://127.0.0.1:5000。",
    )?;
    let has_key_if_needed = key.is_some() == (service == Some(RoutingService::Amap));
    ensure_valid(has_key_if_needed, "key", "Amap, and nothing else, needs a key.", "只有高德地图需要填写 Key。")?;
    let sealed_key = key.map(|key| staff.app.vault.seal(key.trim().as_bytes()));
    staff
        .ok(async |tx| {
            installation::lock(tx).await?;
            tx.execute("delete from routing", params![]).await?;
            if let Some(service) = service {
                let sql = "insert into routing (service, url, sealed_key) values ($1, $2, $3)";
                tx.execute(sql, params![service, url, sealed_key.as_deref()]).await?;
            }
            tx.catalog_changed();
            Ok(Routing { service, url: url.clone(), failure: None })
        })
        .await
}
