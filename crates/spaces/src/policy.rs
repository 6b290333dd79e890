//! The house rules of booking and visiting, in one place.

use base::{Duration, minutes};

pub const LONGEST_BOOKING: Duration = minutes(24 * 60);
/// How long ago a booking may start, so that "now" survives a slow guest.
pub const LATE_START: Duration = minutes(5);
pub const HOLD: Duration = minutes(5);
pub const MOST_UNPAID: usize = 3;
pub const LONGEST_CLEANING: Duration = minutes(240);

pub const FREE_CANCELLATION_NOTICE: Duration = minutes(120);
pub const FREE_CANCELLATION_AFTER_PAYING: Duration = minutes(5);
pub const CANCELLATION_PERCENT: u32 = 50;

pub const EARLY_ENTRY: Duration = minutes(15);
pub const STREET_DOOR_LINGERS: Duration = minutes(10);
/// Minutes before the end, the earliest first.
pub const REMINDERS: [i64; 2] = [30, 5];

pub const LONGEST_OVERTIME: Duration = minutes(120);
pub const OVERTIME_BEFORE_ALERT: Duration = minutes(30);
