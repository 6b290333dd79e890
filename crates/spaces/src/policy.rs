//! The limits and rules of booking and visiting. Owners can change the rules, and a booking keeps those that it was
//! made under.

use base::{Duration, Money, Result, ensure_valid, minutes};
use db::Connection;
use platform::settings::{Section, Settings, ensure_within};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const LONGEST_BOOKING: Duration = minutes(24 * 60);
/// How long ago a booking may start, so that "now" survives a slow guest.
pub const LATE_START: Duration = minutes(5);
pub const LONGEST_CLEANING: Duration = minutes(240);
const MOST_EARLY_MINUTES: u32 = 60;
const MOST_OVERTIME_MINUTES: u32 = 12 * 60;
/// No booking that is still going on can have been claimed from longer ago.
pub const LONGEST_VISIT: Duration =
    minutes(LONGEST_BOOKING.as_mins() + (MOST_EARLY_MINUTES + MOST_OVERTIME_MINUTES) as i64);

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = BookingSettings)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How long unpaid time is held.
    pub hold_minutes: u32,
    /// Unpaid bookings for each member.
    pub most_unpaid: u32,
    /// Cancelling is free until this long before the start.
    pub free_cancellation_minutes: u32,
    pub free_minutes_after_paying: u32,
    cancellation_percent: u32,
    pub early_entry_minutes: u32,
    /// How long the street door still opens after a visit.
    pub street_door_minutes: u32,
    /// How long after entering a guest who reports a problem can move.
    pub move_minutes: u32,
    /// For each walk-in, in all.
    pub pause_minutes: u32,
    /// Before the end.
    pub first_reminder_minutes: u32,
    pub last_reminder_minutes: u32,
    pub overtime_alert_minutes: u32,
    pub longest_overtime_minutes: u32,
    /// Overtime ends once the space has been empty for this long.
    pub empty_minutes: u32,
    /// How long power may stay above a space's `high_watts` during a visit.
    pub high_power_minutes: u32,
    /// How long after a visit it may still be above that.
    pub power_after_minutes: u32,
}

/// A rule's minutes as a length of time.
pub fn lasting(rule: u32) -> Duration {
    minutes(rule.into())
}

impl Rules {
    pub fn cancellation_fee(&self, total: Money) -> Money {
        total.percent(self.cancellation_percent)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hold_minutes: 5,
            most_unpaid: 3,
            free_cancellation_minutes: 120,
            free_minutes_after_paying: 5,
            cancellation_percent: 50,
            early_entry_minutes: 15,
            street_door_minutes: 10,
            move_minutes: 10,
            pause_minutes: 15,
            first_reminder_minutes: 30,
            last_reminder_minutes: 5,
            overtime_alert_minutes: 30,
            longest_overtime_minutes: 120,
            empty_minutes: 10,
            high_power_minutes: 15,
            power_after_minutes: 30,
        }
    }
}

impl Settings for Rules {
    const SECTION: &'static str = "bookings";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        ensure_within(&[
            ("hold_minutes", self.hold_minutes, 1..=60),
            ("most_unpaid", self.most_unpaid, 1..=20),
            ("free_cancellation_minutes", self.free_cancellation_minutes, 0..=7 * 24 * 60),
            ("free_minutes_after_paying", self.free_minutes_after_paying, 0..=60),
            ("cancellation_percent", self.cancellation_percent, 0..=100),
            ("early_entry_minutes", self.early_entry_minutes, 0..=MOST_EARLY_MINUTES),
            ("street_door_minutes", self.street_door_minutes, 0..=60),
            ("move_minutes", self.move_minutes, 0..=60),
            ("pause_minutes", self.pause_minutes, 0..=120),
            ("first_reminder_minutes", self.first_reminder_minutes, 1..=120),
            ("last_reminder_minutes", self.last_reminder_minutes, 1..=120),
            ("overtime_alert_minutes", self.overtime_alert_minutes, 1..=MOST_OVERTIME_MINUTES),
            ("longest_overtime_minutes", self.longest_overtime_minutes, 1..=MOST_OVERTIME_MINUTES),
            ("empty_minutes", self.empty_minutes, 5..=120),
            ("high_power_minutes", self.high_power_minutes, 1..=120),
            ("power_after_minutes", self.power_after_minutes, 1..=240),
        ])?;
        ensure_valid(
            self.last_reminder_minutes <= self.first_reminder_minutes,
            "last_reminder_minutes",
            "The last reminder cannot come before the first.",
            "最后一次提醒不能早于第一次提醒。",
        )
    }
}

platform::settings_routes!(Rules, "/admin/settings/bookings", get_booking_settings, change_booking_settings);
