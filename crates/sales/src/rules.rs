//! What an owner can change about sales.

use base::Result;
use db::Connection;
use platform::settings::{Section, Settings, ensure_within};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = SalesRules)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How long an unpaid purchase holds its stock.
    pub hold_minutes: u32,
    /// A member with this many unpaid purchases cannot order another basket.
    pub most_unpaid: u32,
    /// How many tickets one sale's queue holds.
    pub most_queued: u32,
    /// How long after it opened the buyer can open the door of their goods again.
    pub reopen_minutes: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { hold_minutes: 15, most_unpaid: 3, most_queued: 10_000, reopen_minutes: 5 }
    }
}

impl Settings for Rules {
    const SECTION: &'static str = "sales";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        ensure_within(&[
            ("hold_minutes", self.hold_minutes, 1..=1440),
            ("most_unpaid", self.most_unpaid, 1..=100),
            ("most_queued", self.most_queued, 1..=100_000),
            ("reopen_minutes", self.reopen_minutes, 0..=60),
        ])
    }
}

platform::settings_routes!(Rules, "/admin/settings/sales", get_sales_settings, change_sales_settings);
