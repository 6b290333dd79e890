//! Instants and time zones.

use std::fmt::{self, Display};
use std::ops::{Add, Sub};
use std::str::FromStr;

use anyhow::anyhow;
pub use jiff::SignedDuration as Duration;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use utoipa::ToSchema;

use crate::{FromValue, Result, ToValue, Value, serde_as_text, stored_as};

const MINUTE_MS: i64 = 60_000;

pub const fn minutes(count: i64) -> Duration {
    Duration::from_mins(count)
}

pub const fn seconds(count: i64) -> Duration {
    Duration::from_secs(count)
}

/// Of 24 hours each, whatever the clocks do.
pub const fn days(count: i64) -> Duration {
    Duration::from_hours(24 * count)
}

/// An instant, to the millisecond, written as RFC 3339 with an offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Moment(i64);

stored_as!(Moment, i64);
serde_as_text!(Moment);

impl Moment {
    /// The start of 1900. With [`Self::LATEST`], it leaves date arithmetic on any input room not to overflow.
    pub const EARLIEST: Self = Self(-2_208_988_800_000);
    /// The start of 9000; also stands for "until further notice".
    pub const LATEST: Self = Self(221_845_392_000_000);

    /// The machine's time, for leases and signatures. Business time comes from the [`Clock`](crate::Clock).
    pub fn real() -> Self {
        Timestamp::now().into()
    }

    pub const fn from_millis(since_epoch: i64) -> Self {
        Self(since_epoch)
    }

    pub const fn millis(self) -> i64 {
        self.0
    }

    pub fn floor_minute(self) -> Self {
        Self(self.0 - self.0.rem_euclid(MINUTE_MS))
    }

    pub fn ceil_minute(self) -> Self {
        Self(self.0 + MINUTE_MS - 1).floor_minute()
    }

    /// The minutes begun since `earlier`; 0 if that is not earlier.
    pub fn started_minutes_since(self, earlier: Self) -> i64 {
        ((self.0 - earlier.0).max(0) + MINUTE_MS - 1) / MINUTE_MS
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).expect("moments stay within the calendar")
    }
}

impl From<Timestamp> for Moment {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_millisecond())
    }
}

impl From<Moment> for Timestamp {
    fn from(moment: Moment) -> Self {
        moment.timestamp()
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0 + duration.as_millis() as i64)
    }
}

impl Sub<Duration> for Moment {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        self + -duration
    }
}

impl Sub for Moment {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0 - earlier.0)
    }
}

impl Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.timestamp(), formatter)
    }
}

impl fmt::Debug for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl FromStr for Moment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let timestamp: Timestamp =
            text.parse().map_err(|_| "expected a time with an offset, such as 2026-11-03T14:00:00+08:00")?;
        Some(timestamp.into())
            .filter(|moment| (Self::EARLIEST..Self::LATEST).contains(moment))
            .ok_or("expected a time in the years 1900 to 8999")
    }
}

/// An IANA time zone, such as `Asia/Shanghai`.
#[derive(Clone, Debug, PartialEq, Eq, ToSchema)]
#[schema(value_type = String)]
pub struct Zone(TimeZone);

serde_as_text!(Zone);

impl Zone {
    pub fn mainland_china() -> Self {
        "Asia/Shanghai".parse().expect("the zone data is bundled")
    }

    pub fn name(&self) -> &str {
        self.0.iana_name().unwrap_or("UTC")
    }

    pub fn local(&self, moment: Moment) -> DateTime {
        self.0.to_datetime(moment.timestamp())
    }

    /// When the clocks show `local`: the first time if they show it twice, and as much later as they skip if never.
    pub fn moment(&self, local: DateTime) -> Moment {
        self.0.to_timestamp(local).expect("moments stay within the calendar").into()
    }

    /// The start and end of a local day, or `None` for a date outside the years that moments cover.
    pub fn day(&self, date: Date) -> Option<(Moment, Moment)> {
        let next = date.tomorrow().ok().filter(|_| (1900..9000).contains(&date.year()))?;
        Some((self.moment(date.into()), self.moment(next.into())))
    }

    /// When the clocks next go forward or back.
    pub fn next_change(&self, after: Moment) -> Option<Moment> {
        self.0.following(after.timestamp()).next().map(|change| change.timestamp().into())
    }
}

impl Display for Zone {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Zone {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let zone = TimeZone::get(name).ok().filter(|zone| !zone.is_unknown());
        zone.map(Self).ok_or("expected an IANA time zone, such as Asia/Shanghai")
    }
}

impl ToValue for Zone {
    fn to_value(&self) -> Value<'_> {
        self.name().to_value()
    }
}

impl FromValue for Zone {
    fn from_value(value: Value<'static>) -> Result<Self> {
        String::from_value(value)?.parse().map_err(|reason: &str| anyhow!(reason).into())
    }
}
