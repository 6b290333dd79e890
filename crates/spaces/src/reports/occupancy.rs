//! How much of the time that spaces were on sale was sold, hour by hour. No I/O.

use base::{Calendar, Moment, Windowed, minutes};
use platform::reports::Period;
use platform::shops::Shop;
use serde::Serialize;
use utoipa::ToSchema;

const WEEK_HOURS: usize = 7 * 24;

/// From the first moment up to the second.
pub type Stretch = (Moment, Moment);

/// A stretch in which a shop was open, within one hour of its clocks.
struct OpenHour {
    start: Moment,
    end: Moment,
    /// Counted from the start of Monday.
    of_week: usize,
}

/// One shop's open time, and how it was used, in minutes for each hour of the week.
pub struct Occupancy {
    hours: Vec<OpenHour>,
    available: [i64; WEEK_HOURS],
    used: [i64; WEEK_HOURS],
}

impl Occupancy {
    /// Covers the part of `period` that has passed.
    pub fn new(shop: &Shop, calendar: &Calendar, period: Period, now: Moment) -> Self {
        let ((mut reached, end), mut hours) = (period.bounds(&shop.timezone), Vec::new());
        for (opens, closes) in opening_times(shop, calendar, period) {
            reached = reached.max(opens);
            let closes = closes.min(end).min(now.floor_minute());
            while reached < closes {
                let local = shop.timezone.local(reached);
                let of_week = (local.weekday().to_monday_zero_offset() as usize) * 24 + local.hour() as usize;
                let end = closes.min(reached + minutes(60 - i64::from(local.minute())));
                hours.push(OpenHour { start: std::mem::replace(&mut reached, end), end, of_week });
            }
        }
        Self { hours, available: [0; WEEK_HOURS], used: [0; WEEK_HOURS] }
    }

    /// Counts one space as on sale throughout a stretch.
    pub fn offer(&mut self, stretch: Stretch) {
        overlaps(&self.hours, stretch).for_each(|(of_week, length)| self.available[of_week] += length);
    }

    pub fn occupy(&mut self, stretch: Stretch) {
        overlaps(&self.hours, stretch).for_each(|(of_week, length)| self.used[of_week] += length);
    }

    pub fn available_minutes(&self) -> i64 {
        self.available.iter().sum()
    }

    pub fn used_minutes(&self) -> i64 {
        self.used.iter().sum()
    }
}

fn overlaps(hours: &[OpenHour], (start, end): Stretch) -> impl Iterator<Item = (usize, i64)> {
    let touched = hours[hours.partition_point(|hour| hour.end <= start)..].iter();
    let touched = touched.take_while(move |hour| hour.start < end && start < end);
    touched.map(move |hour| (hour.of_week, hour.end.min(end).started_minutes_since(hour.start.max(start))))
}

/// In order of their starts. They may overlap, and reach past the period at either end.
fn opening_times(shop: &Shop, calendar: &Calendar, period: Period) -> Vec<Stretch> {
    let Some(windows) = &shop.hours else { return vec![period.bounds(&shop.timezone)] };
    let mut times = Vec::new();
    for date in period.from.yesterday().into_iter().chain(period.days()) {
        times.extend(windows.0.iter().filter_map(|window| window.on(date, &shop.timezone, calendar)));
    }
    times.sort_unstable();
    times
}

#[derive(Serialize, ToSchema)]
pub struct HourOfWeek {
    /// 1 is Monday.
    weekday: usize,
    /// On each shop's own clocks.
    hour: usize,
    available_minutes: i64,
    used_minutes: i64,
}

/// All 168 hours, from the start of Monday.
pub fn week<'a>(shops: impl Iterator<Item = &'a Occupancy> + Clone) -> Vec<HourOfWeek> {
    let hour = |of_week| HourOfWeek {
        weekday: of_week / 24 + 1,
        hour: of_week % 24,
        available_minutes: shops.clone().map(|shop| shop.available[of_week]).sum(),
        used_minutes: shops.clone().map(|shop| shop.used[of_week]).sum(),
    };
    (0..WEEK_HOURS).map(hour).collect()
}
