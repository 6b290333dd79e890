//! A monitor that raises the alarm when its address has not been fetched for a while, as healthchecks.io does.

use std::str::FromStr;
use std::time::Duration;

use reqwest::Url;

use crate::http;

const PATIENCE: Duration = Duration::from_secs(10);

/// It has no `Display`, since whoever knows the address can silence the alarm.
#[derive(Clone)]
pub struct Monitor(Url);

impl FromStr for Monitor {
    type Err = &'static str;

    fn from_str(address: &str) -> Result<Self, Self::Err> {
        let url = address.parse().ok().filter(http::is_web);
        url.map(Self).ok_or("expected an address that begins with http:// or https://")
    }
}

impl Monitor {
    pub async fn ping(&self) -> anyhow::Result<()> {
        http::get(self.0.as_str(), PATIENCE).await.map(drop)
    }
}
