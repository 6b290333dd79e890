//! A place in a query string.

use base::{Datum, Location, Result, ensure_valid};
use serde::Deserialize;
use utoipa::IntoParams;

/// Where the guest is.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub lat: Option<f64>,
    pub lng: Option<f64>,
    #[param(inline)]
    pub datum: Option<Datum>,
}

impl Position {
    pub fn location(self) -> Result<Option<Location>> {
        let missing = if self.lat.is_none() { "lat" } else { "lng" };
        ensure_valid(
            self.lat.is_some() == self.lng.is_some(),
            missing,
            "Give both lat and lng.",
            "纬度和经度需要同时提供。",
        )?;
        let location =
            self.lat.zip(self.lng).map(|(lat, lng)| Location { lat, lng, datum: self.datum.unwrap_or_default() });
        location.map_or(Ok(()), |location| location.validate("")).map(|()| location)
    }
}
