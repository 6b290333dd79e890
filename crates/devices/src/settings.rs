//! What an owner can change about doors and lights.

use base::{Duration, Result, ensure_valid, minutes, seconds};
use db::Connection;
use platform::settings::{Section, Settings, ensure_within};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::commands::LIFETIME;
use crate::registry::LONGEST_SILENT_MINUTES;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeviceSettings {
    pub unlock_tries: u32,
    unlock_retry_seconds: u32,
    /// How long a light stays on after the power.
    light_minutes: u32,
    /// How long a new device may stay silent before staff are alerted.
    pub silent_minutes: u32,
    /// How long a door may stay open before staff are alerted.
    door_open_minutes: u32,
    /// In each shop's own time.
    pub self_test_hour: u32,
    /// How long messages stay in the database before they are archived.
    pub message_days: u32,
}

impl DeviceSettings {
    pub fn between_tries(&self) -> Duration {
        seconds(self.unlock_retry_seconds.into())
    }

    pub fn door_may_stay_open(&self) -> Duration {
        minutes(self.door_open_minutes.into())
    }

    pub fn light_lingers(&self) -> Duration {
        minutes(self.light_minutes.into())
    }
}

impl Default for DeviceSettings {
    fn default() -> Self {
        Self {
            unlock_tries: 3,
            unlock_retry_seconds: 5,
            light_minutes: 5,
            silent_minutes: 5,
            door_open_minutes: 10,
            self_test_hour: 4,
            message_days: 30,
        }
    }
}

impl Settings for DeviceSettings {
    const SECTION: &'static str = "devices";

    async fn validate(&self, _: &mut Connection) -> Result<()> {
        ensure_within(&[
            ("unlock_tries", self.unlock_tries, 1..=10),
            ("unlock_retry_seconds", self.unlock_retry_seconds, 1..=30),
            ("light_minutes", self.light_minutes, 0..=60),
            ("silent_minutes", self.silent_minutes, 1..=LONGEST_SILENT_MINUTES),
            ("door_open_minutes", self.door_open_minutes, 1..=24 * 60),
            ("self_test_hour", self.self_test_hour, 0..=23),
            ("message_days", self.message_days, 7..=3650),
        ])?;
        ensure_valid(
            self.between_tries() * self.unlock_tries as i32 <= LIFETIME,
            "unlock_retry_seconds",
            "All the tries must fit into 30 seconds, because a later one could let a stranger in.",
            "所有尝试必须在 30 秒内完成，否则门可能在客人离开后才打开。",
        )
    }
}

platform::settings_routes!(DeviceSettings, "/admin/settings/devices", get_device_settings, change_device_settings);
