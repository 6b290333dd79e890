//! What an owner can change about pickups.

use base::{Money, Result};
use db::Connection;
use platform::settings::{Section, Settings, ensure_within};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = PickupRules)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How many collectors one round offers a pickup to.
    pub offers_per_round: u32,
    pub radius_meters: u32,
    /// A position of this age is ignored.
    pub position_seconds: u32,
    pub offer_minutes: u32,
    /// How soon a round that found nobody is repeated.
    pub retry_seconds: u32,
    /// Staff are alerted to a pickup that nobody has taken for this long.
    pub alert_minutes: u32,
    /// A pickup that nobody has taken for this long is cancelled.
    pub give_up_minutes: u32,
    /// Staff are alerted to a pickup that is not weighed this long after it was accepted, or after its window.
    pub late_minutes: u32,
    /// How long before its window a pickup is dispatched.
    pub lead_minutes: u32,
    /// On how many days after today windows can be booked.
    pub days_ahead: u32,
    /// How many pickups a member can have that are not over.
    pub most_open: u32,
    /// How long a call-out fee can stay unpaid.
    pub hold_minutes: u32,
    /// A weighing that the household has not answered for this long counts as confirmed.
    pub confirm_hours: u32,
    /// A greater payout waits for staff.
    pub approval_above: Money,
    /// So does one that takes what a household was weighed for within 24 hours past this.
    pub daily_household_limit: Money,
    /// And one that takes what a collector has weighed within 24 hours past this.
    pub daily_collector_limit: Money,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            offers_per_round: 5,
            radius_meters: 3000,
            position_seconds: 60,
            offer_minutes: 5,
            retry_seconds: 30,
            alert_minutes: 10,
            give_up_minutes: 30,
            late_minutes: 120,
            lead_minutes: 30,
            days_ahead: 7,
            most_open: 20,
            hold_minutes: 15,
            confirm_hours: 24,
            approval_above: Money::from_minor(20_000),
            daily_household_limit: Money::from_minor(50_000),
            daily_collector_limit: Money::from_minor(300_000),
        }
    }
}

impl Settings for Rules {
    const SECTION: &'static str = "pickups";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        ensure_within(&[
            ("offers_per_round", self.offers_per_round, 1..=20),
            ("radius_meters", self.radius_meters, 100..=50_000),
            ("position_seconds", self.position_seconds, 10..=600),
            ("offer_minutes", self.offer_minutes, 1..=60),
            ("retry_seconds", self.retry_seconds, 5..=600),
            ("alert_minutes", self.alert_minutes, 1..=1440),
            ("give_up_minutes", self.give_up_minutes, 1..=1440),
            ("late_minutes", self.late_minutes, 10..=1440),
            ("lead_minutes", self.lead_minutes, 0..=1440),
            ("days_ahead", self.days_ahead, 0..=30),
            ("most_open", self.most_open, 1..=1000),
            ("hold_minutes", self.hold_minutes, 1..=1440),
            ("confirm_hours", self.confirm_hours, 1..=168),
        ])
    }
}

platform::settings_routes!(Rules, "/admin/settings/pickups", get_pickup_settings, change_pickup_settings);
