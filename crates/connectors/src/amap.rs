//! Driving distances from Amap's web service.

use std::time::Duration;

use anyhow::{Result, ensure};
use base::{Datum, Location};
use reqwest::Url;
use serde::Deserialize;

use crate::ServiceUrl;

pub(crate) const NAME: &str = "amap";

#[derive(Deserialize)]
struct Distances {
    status: String,
    info: String,
    #[serde(default)]
    results: Vec<Distance>,
}

#[derive(Deserialize)]
struct Distance {
    /// Counts from 1.
    origin_id: String,
    distance: Option<String>,
    /// Set only if this origin has no route.
    code: Option<String>,
}

/// Metres from each origin to the destination; `None` where no road leads there.
pub async fn distances(
    overrides: &[ServiceUrl],
    key: &str,
    origins: &[Location],
    destination: Location,
    patience: Duration,
) -> Result<Vec<Option<f64>>> {
    let written = |&place: &Location| crate::coordinates(place, Datum::Gcj02);
    let (from, to) = (Vec::from_iter(origins.iter().map(written)).join("|"), written(&destination));
    let route = format!("{}/v3/distance", crate::link::base_url(overrides, NAME, "https://restapi.amap.com"));
    let url = Url::parse_with_params(&route, [("key", key), ("origins", &from), ("destination", &to), ("type", "1")])?;
    let Distances { status, info, results } = serde_json::from_slice(&crate::http::get(url.as_str(), patience).await?)?;
    ensure!(status == "1", "Amap answered {info}");
    let meters = |number: usize| {
        let found = results.iter().find(|result| result.origin_id == number.to_string() && result.code.is_none());
        found?.distance.as_ref()?.parse().ok()
    };
    Ok((1..=origins.len()).map(meters).collect())
}
