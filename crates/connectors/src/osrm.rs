//! Road distances from the table service of an OSRM server.

use std::time::Duration;

use anyhow::{Result, ensure};
use base::{Datum, Location};
use serde::Deserialize;

#[derive(Deserialize)]
struct Table {
    code: String,
    #[serde(default)]
    distances: Vec<[Option<f64>; 1]>,
}

/// Metres from each origin to the destination; `None` where no road leads there.
pub async fn distances(
    server: &str,
    origins: &[Location],
    destination: Location,
    patience: Duration,
) -> Result<Vec<Option<f64>>> {
    let places =
        Vec::from_iter([&destination].into_iter().chain(origins).map(|&place| crate::coordinates(place, Datum::Wgs84)));
    let sources = Vec::from_iter((1..=origins.len()).map(|index| index.to_string()));
    let (server, places, sources) = (server.trim_end_matches('/'), places.join(";"), sources.join(";"));
    let url = format!("{server}/table/v1/driving/{places}?sources={sources}&destinations=0&annotations=distance");
    let Table { code, distances } = serde_json::from_slice(&crate::http::get(&url, patience).await?)?;
    ensure!(
        code == "Ok" && distances.len() == origins.len(),
        "OSRM answered {code} with {} distances",
        distances.len()
    );
    Ok(distances.into_iter().map(|[meters]| meters).collect())
}
