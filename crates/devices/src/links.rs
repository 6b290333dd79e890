//! What this process knows of each device right now. None of it costs a commit, and all of it may be lost.

use std::collections::HashMap;
use std::sync::Arc;

use base::{DeviceId, Duration, Moment, ShopId};
use parking_lot::Mutex;

use crate::CommandId;
use crate::drivers::DriverKind;
use crate::registry::Device;

#[derive(Default)]
pub struct Links(Mutex<HashMap<DeviceId, Link>>);

pub struct Link {
    pub shop_id: ShopId,
    pub driver: DriverKind,
    /// Two for a moment, when a device replaces its own stale connection.
    pub connections: u32,
    pub hears_commands: bool,
    pub uses_http: bool,
    pub last_seen_at: Option<Moment>,
    /// How far its clock was behind the server's at its last heartbeat.
    pub clock_lag: Option<Duration>,
    /// Whether a job is known to be watching for its silence.
    pub is_watched: bool,
    pub readings: HashMap<u16, Reading>,
    /// The last switch command published on each channel. Holding the lock keeps publishing in order.
    pub last_switch: Arc<tokio::sync::Mutex<HashMap<u16, CommandId>>>,
}

/// Each value comes with the `seq` of the event that reported it.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub watts: Option<(i64, f64)>,
    pub present: Option<(i64, bool)>,
}

impl Links {
    /// Makes room for a device that has signed in.
    pub fn register(&self, device: &Device) {
        self.0.lock().entry(device.id).or_insert_with(|| Link {
            shop_id: device.shop_id,
            driver: device.driver,
            connections: 0,
            hears_commands: false,
            uses_http: false,
            last_seen_at: None,
            clock_lag: None,
            is_watched: false,
            readings: HashMap::new(),
            last_switch: Arc::default(),
        });
    }

    /// `None` for a device that has not signed in since the start.
    pub fn with<T>(&self, device: DeviceId, look: impl FnOnce(&mut Link) -> T) -> Option<T> {
        self.0.lock().get_mut(&device).map(look)
    }

    pub fn hears_commands(&self, device: DeviceId) -> bool {
        self.with(device, |link| link.hears_commands) == Some(true)
    }
}
