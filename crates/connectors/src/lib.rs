//! The wire protocols of outside services, one module each. Nothing here knows the database.

pub mod amap;
pub mod open_library;
pub mod osrm;
mod redis;

use std::str::FromStr;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base::{Datum, Location};
use reqwest::{Client, Response, Url};

pub use self::redis::Redis;

const SERVICES: [&str; 2] = [amap::NAME, open_library::NAME];
const LONGEST_ANSWER: usize = 1 << 20;

/// Where a service is reached instead of its usual address, written `NAME=URL`.
#[derive(Clone)]
pub struct ServiceUrl {
    service: &'static str,
    url: Url,
}

impl FromStr for ServiceUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, url) = text.split_once('=').context("expected NAME=URL")?;
        let service = SERVICES.into_iter().find(|known| *known == name);
        let service = service.with_context(|| format!("the services are: {}", SERVICES.join(", ")))?;
        let url: Url = url.parse()?;
        ensure!(matches!(url.scheme(), "http" | "https"), "expected an address that begins with http");
        Ok(Self { service, url })
    }
}

/// The address of `service`, without a closing slash.
fn base_url<'a>(overrides: &'a [ServiceUrl], service: &str, usual: &'a str) -> &'a str {
    overrides
        .iter()
        .find(|given| given.service == service)
        .map_or(usual, |given| given.url.as_str().trim_end_matches('/'))
}

/// `lng,lat`, as routing services write a place.
fn coordinates(location: Location, datum: Datum) -> String {
    let Location { lat, lng, .. } = location.in_datum(datum);
    format!("{lng:.6},{lat:.6}")
}

/// Made at first use, since loading the system's certificates takes time and memory.
fn client() -> Result<&'static Client> {
    static CLIENT: OnceLock<Client> = OnceLock::new();
    if let Some(client) = CLIENT.get() {
        return Ok(client);
    }
    // An error only says that it has been installed already.
    #[expect(deprecated, reason = "ring is the one provider in the binary, since the broker and the vault use it")]
    rustls::crypto::ring::default_provider().install_default().unwrap_or_default();
    let client = Client::builder().user_agent(concat!("Wuren/", env!("CARGO_PKG_VERSION"))).build()?;
    Ok(CLIENT.get_or_init(|| client))
}

/// An error leaves out the address, which can hold a key or somebody's position.
async fn get(url: &str, patience: Duration) -> Result<Vec<u8>> {
    let sent = client()?.get(url).timeout(patience).send().await.and_then(Response::error_for_status);
    let (mut response, mut body) = (sent.map_err(reqwest::Error::without_url)?, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        body.extend_from_slice(&chunk);
        ensure!(body.len() <= LONGEST_ANSWER, "the answer is longer than 1 MiB");
    }
    Ok(body)
}
