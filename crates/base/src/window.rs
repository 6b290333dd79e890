//! Stretches of local time that recur: opening hours, rate bands and package hours.

use std::fmt::{self, Display};
use std::str::FromStr;

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Calendar, Day, Moment, Result, Zone, ensure_valid, minutes, serde_as_text};

/// A local time such as `18:30`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ToSchema)]
#[schema(value_type = String)]
pub struct TimeOfDay(i64);

serde_as_text!(TimeOfDay);

impl TimeOfDay {
    pub const MIDNIGHT: Self = Self(0);
    const DAY_MINUTES: i64 = 24 * 60;

    pub fn of(local: DateTime) -> Self {
        Self(i64::from(local.hour()) * 60 + i64::from(local.minute()))
    }

    /// Minutes on the clock face until it next shows `later`: 1 to 1440.
    pub fn minutes_until(self, later: Self) -> i64 {
        (later.0 - self.0 - 1).rem_euclid(Self::DAY_MINUTES) + 1
    }
}

impl Display for TimeOfDay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for TimeOfDay {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once(':').map(|(hour, minute)| (hour.parse::<u8>(), minute.parse::<u8>()));
        match parts {
            Some((Ok(24), Ok(0))) => Ok(Self::MIDNIGHT),
            Some((Ok(hour @ 0..24), Ok(minute @ 0..60))) => Ok(Self(i64::from(hour) * 60 + i64::from(minute))),
            _ => Err("expected a time of day such as 18:30"),
        }
    }
}

/// `to` at or before `from` runs into the next day, and belongs to the day on which it began.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Window {
    /// Every day if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<Vec<Day>>,
    pub from: TimeOfDay,
    pub to: TimeOfDay,
}

/// Anything that has a window's three fields.
pub trait Windowed {
    fn window(&self) -> (Option<&[Day]>, TimeOfDay, TimeOfDay);

    fn validate_days(&self, field: impl Display) -> Result<()> {
        ensure_valid(
            self.window().0.is_none_or(|days| (1..=10).contains(&days.len())),
            format_args!("{field}.days"),
            "Choose at least one day, or leave the days out to mean every day.",
            "请至少选择一天；不指定则表示每天。",
        )
    }

    fn holds(&self, local: DateTime, calendar: &Calendar) -> bool {
        let ((days, from, to), time) = (self.window(), TimeOfDay::of(local));
        let began = if time >= from && (time < to || to <= from) {
            Some(local.date())
        } else if time < to && to <= from {
            local.date().yesterday().ok()
        } else {
            None
        };
        began.is_some_and(|date| days.is_none_or(|days| days.iter().any(|&day| calendar.is(date, day))))
    }

    /// The start and end of the occurrence that begins on `date`, if one does.
    fn on(&self, date: Date, zone: &Zone, calendar: &Calendar) -> Option<(Moment, Moment)> {
        let (days, from, to) = self.window();
        let start = DateTime::from(date).saturating_add(minutes(from.0));
        days.is_none_or(|days| days.iter().any(|&day| calendar.is(date, day)))
            .then(|| (zone.moment(start), zone.moment(start.saturating_add(minutes(from.minutes_until(to))))))
    }

    /// When the occurrence that holds `moment` ends, if one does.
    fn end_of(&self, moment: Moment, zone: &Zone, calendar: &Calendar) -> Option<Moment> {
        let (local, to) = (zone.local(moment), self.window().2);
        self.holds(local, calendar).then(|| {
            let left = minutes(TimeOfDay::of(local).minutes_until(to));
            let end = zone.moment(local.saturating_add(left));
            // In an hour that the clocks repeat, the end's first showing may have passed.
            if end > moment { end } else { moment + left }
        })
    }
}

impl Windowed for Window {
    fn window(&self) -> (Option<&[Day]>, TimeOfDay, TimeOfDay) {
        (self.days.as_deref(), self.from, self.to)
    }
}
