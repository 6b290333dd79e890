//! What an owner can change about lending. A loan keeps the rules that it was made under.

use base::{Money, Result};
use db::Connection;
use platform::http::{Call, Json};
use platform::members::FULL_CREDIT;
use platform::settings::{Section, Settings, ensure_within};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[schema(as = LoanTerms)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub deposit: Money,
    pub loan_days: u32,
    /// For every started 24 hours past the due time, up to the title's price.
    pub daily_fine: Money,
    /// For a lost or damaged book whose title has no price.
    pub compensation: Money,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = LendingRules)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// For the operator's copies.
    pub own: Terms,
    /// For members' copies.
    pub shared: Terms,
    /// Open loans of one member, reservations included.
    pub most_loans: u32,
    pub least_credit: u32,
    pub hold_minutes: u32,
    /// How long a copy is held for the first in its queue.
    pub queue_hold_hours: u32,
    pub renewals: u32,
    /// How long before the due time a member is reminded.
    pub reminder_hours: u32,
    /// The extra time for a member whom a full cabinet turned away.
    pub full_cabinet_hours: u32,
    pub lost_after_days: u32,
    /// So many within `wrong_code_minutes` lock a keypad.
    pub wrong_codes: u32,
    pub wrong_code_minutes: u32,
    pub keypad_lock_minutes: u32,
    /// How long after an unlock a silent cabinet is first queried.
    pub report_seconds: u32,
    /// How far a report's time may be from the server's before staff are alerted.
    pub skew_minutes: u32,
    pub no_show_points: u32,
    pub late_day_points: u32,
    pub most_late_points: u32,
    pub loss_points: u32,
    pub blocking_points: u32,
    /// For a return on time, and for each week with nothing owed or overdue.
    pub reward_points: u32,
    /// Whether members can share their own books.
    pub sharing: bool,
    /// Whether an ISBN that is not in the catalogue is sent to Open Library.
    pub isbn_lookup: bool,
}

impl Rules {
    pub fn terms(&self, is_shared: bool) -> Terms {
        if is_shared { self.shared } else { self.own }
    }
}

impl Default for Rules {
    fn default() -> Self {
        let terms = Terms {
            deposit: Money::ZERO,
            loan_days: 7,
            daily_fine: Money::from_minor(50),
            compensation: Money::from_minor(5000),
        };
        Self {
            own: terms,
            shared: terms,
            most_loans: 3,
            least_credit: 60,
            hold_minutes: 30,
            queue_hold_hours: 24,
            renewals: 1,
            reminder_hours: 24,
            full_cabinet_hours: 24,
            lost_after_days: 30,
            wrong_codes: 5,
            wrong_code_minutes: 10,
            keypad_lock_minutes: 10,
            report_seconds: 60,
            skew_minutes: 5,
            no_show_points: 5,
            late_day_points: 2,
            most_late_points: 10,
            loss_points: 30,
            blocking_points: 10,
            reward_points: 1,
            sharing: true,
            isbn_lookup: false,
        }
    }
}

impl Settings for Rules {
    const SECTION: &'static str = "lending";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        ensure_within(&[
            ("own.loan_days", self.own.loan_days, 1..=365),
            ("shared.loan_days", self.shared.loan_days, 1..=365),
            ("most_loans", self.most_loans, 1..=100),
            ("least_credit", self.least_credit, 0..=FULL_CREDIT),
            ("hold_minutes", self.hold_minutes, 1..=10_080),
            ("queue_hold_hours", self.queue_hold_hours, 1..=168),
            ("renewals", self.renewals, 0..=10),
            ("reminder_hours", self.reminder_hours, 1..=168),
            ("full_cabinet_hours", self.full_cabinet_hours, 0..=168),
            ("lost_after_days", self.lost_after_days, 1..=365),
            ("wrong_codes", self.wrong_codes, 1..=20),
            ("wrong_code_minutes", self.wrong_code_minutes, 1..=1440),
            ("keypad_lock_minutes", self.keypad_lock_minutes, 1..=1440),
            // An unlock can take 30 seconds to succeed or fail.
            ("report_seconds", self.report_seconds, 30..=600),
            ("skew_minutes", self.skew_minutes, 1..=1440),
            ("no_show_points", self.no_show_points, 0..=FULL_CREDIT),
            ("late_day_points", self.late_day_points, 0..=FULL_CREDIT),
            ("most_late_points", self.most_late_points, 0..=FULL_CREDIT),
            ("loss_points", self.loss_points, 0..=FULL_CREDIT),
            ("blocking_points", self.blocking_points, 0..=FULL_CREDIT),
            ("reward_points", self.reward_points, 0..=FULL_CREDIT),
        ])
    }
}

mod section {
    use super::{Rules, Section};

    platform::settings_routes!(Rules, "/admin/settings/lending", get_lending_settings, change_lending_settings);
}

pub fn routes() -> Routes {
    section::routes().routes(routes!(get_lending_rules))
}

/// Shows the rules for new loans.
#[utoipa::path(get, path = "/lending-rules", tag = "lending", responses((status = 200, body = Rules)))]
async fn get_lending_rules(call: Call) -> Json<Rules> {
    Json(Rules::clone(&call.app.settings()))
}
