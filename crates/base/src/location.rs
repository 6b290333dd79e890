//! Points on the map, in the three datums that are used in China.

use std::f64::consts::PI;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Result, ensure_valid, words};

pub const EARTH_RADIUS_METERS: f64 = 6_371_008.8;
/// The Krasovsky ellipsoid, on which GCJ-02 is defined.
const SEMI_MAJOR_AXIS: f64 = 6_378_245.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_693_421_622_965_94;

words! {
    #[derive(Default)]
    pub enum Datum { #[default] Wgs84 = "wgs84", Gcj02 = "gcj02", Bd09 = "bd09" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Location {
    pub lat: f64,
    pub lng: f64,
    #[serde(default)]
    pub datum: Datum,
}

/// Latitude and longitude in degrees.
type Point = (f64, f64);

impl Location {
    /// `prefix` comes before the names of the fields in a refusal.
    pub fn validate(self, prefix: impl Display) -> Result<()> {
        let (lat, lng) = (format!("{prefix}lat"), format!("{prefix}lng"));
        ensure_valid(self.lat.abs() <= 90.0, lat, "Latitude is from -90 to 90.", "纬度应在 -90 到 90 之间。")?;
        ensure_valid(self.lng.abs() <= 180.0, lng, "Longitude is from -180 to 180.", "经度应在 -180 到 180 之间。")
    }

    /// Along the ground, whichever datums the two are in.
    pub fn meters_to(self, other: Self) -> f64 {
        let ((lat, lng), (other_lat, other_lng)) = (self.wgs84(), other.wgs84());
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let across = lat.to_radians().cos() * other_lat.to_radians().cos() * haversine(other_lng - lng);
        2.0 * EARTH_RADIUS_METERS * (haversine(other_lat - lat) + across).sqrt().min(1.0).asin()
    }

    /// The same place.
    pub fn in_datum(self, datum: Datum) -> Self {
        let (lat, lng) = match datum {
            _ if datum == self.datum => return self,
            Datum::Wgs84 => self.wgs84(),
            Datum::Gcj02 => wgs84_to_gcj02(self.wgs84()),
            Datum::Bd09 => gcj02_to_bd09(wgs84_to_gcj02(self.wgs84())),
        };
        Self { lat, lng, datum }
    }

    fn wgs84(self) -> Point {
        let point = (self.lat, self.lng);
        match self.datum {
            Datum::Wgs84 => point,
            Datum::Gcj02 => undo(wgs84_to_gcj02, point),
            Datum::Bd09 => undo(wgs84_to_gcj02, undo(gcj02_to_bd09, point)),
        }
    }
}

/// The shifts have no closed inverse, but they vary so slowly that a few corrections come within a centimetre.
fn undo(shift: fn(Point) -> Point, shifted: Point) -> Point {
    (0..4).fold(shifted, |guess, _| {
        let reached = shift(guess);
        (guess.0 + shifted.0 - reached.0, guess.1 + shifted.1 - reached.1)
    })
}

fn wgs84_to_gcj02((lat, lng): Point) -> Point {
    let is_near_china = (0.8..55.9).contains(&lat) && (72.0..137.9).contains(&lng);
    if !is_near_china {
        return (lat, lng);
    }
    let (x, y, wave) = (lng - 105.0, lat - 35.0, |turns: f64| (PI * turns).sin());
    let ripples = |along: f64, long: f64, longest: f64| {
        let short = 20.0 * (wave(6.0 * x) + wave(2.0 * x) + wave(along)) + 40.0 * wave(along / 3.0);
        (short + long * wave(along / 12.0) + longest * wave(along / 30.0)) * 2.0 / 3.0
    };
    let north =
        -100.0 + 2.0 * x + 3.0 * y + 0.2 * y * y + 0.1 * x * y + 0.2 * x.abs().sqrt() + ripples(y, 160.0, 320.0);
    let east = 300.0 + x + 2.0 * y + 0.1 * x * x + 0.1 * x * y + 0.1 * x.abs().sqrt() + ripples(x, 150.0, 300.0);
    let squash = 1.0 - ECCENTRICITY_SQUARED * lat.to_radians().sin().powi(2);
    let meridian_radius = SEMI_MAJOR_AXIS * (1.0 - ECCENTRICITY_SQUARED) / squash.powf(1.5);
    let parallel_radius = SEMI_MAJOR_AXIS * lat.to_radians().cos() / squash.sqrt();
    (lat + (north / meridian_radius).to_degrees(), lng + (east / parallel_radius).to_degrees())
}

fn gcj02_to_bd09((lat, lng): Point) -> Point {
    let radius = lng.hypot(lat) + 0.000_02 * (3000.0 * lat).to_radians().sin();
    let angle = lat.atan2(lng) + 0.000_003 * (3000.0 * lng).to_radians().cos();
    (radius * angle.sin() + 0.006, radius * angle.cos() + 0.0065)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_place_is_one_place_in_every_datum() {
        let at = |lat, lng, datum| Location { lat, lng, datum };
        let beijing = at(39.915, 116.404, Datum::Wgs84);
        assert!(beijing.meters_to(at(39.916_404_3, 116.410_244_5, Datum::Gcj02)) < 0.1);
        assert!(at(39.915, 116.404, Datum::Gcj02).meters_to(at(39.921_337, 116.410_369_5, Datum::Bd09)) < 0.1);
        assert!((550.0..560.0).contains(&beijing.meters_to(at(39.915, 116.404, Datum::Gcj02))));
        for datum in [Datum::Gcj02, Datum::Bd09] {
            let moved = beijing.in_datum(datum);
            assert!(moved.datum == datum && moved.lng > beijing.lng && moved.meters_to(beijing) < 0.1);
        }
    }
}
