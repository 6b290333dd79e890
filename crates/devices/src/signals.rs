//! What the lines hear from devices, whichever driver brought it.

use base::{DeviceId, Duration, FreeText, Moment, Name, Result, minutes, seconds};
use platform::Tx;

use crate::commands::LIFETIME;
use crate::{CommandId, Gateway};

/// How far a healthy device's clock may be behind.
pub const CLOCK_LAG: Duration = seconds(10);
/// How far from the server's a clock can be before it counts as wrong.
const LONGEST_SKEW: Duration = minutes(5);
/// The start of 2020. A clock that was never set says 1970 or 2000.
const EARLIEST_PLAUSIBLE: Moment = Moment::from_millis(1_577_836_800_000);

pub enum Signal {
    DoorOpened(DoorEvent),
    DoorClosed(DoorEvent, Sensed),
    /// If it `is_late`, whoever typed it may have walked away.
    CodeEntered {
        code: FreeText,
        at: Moment,
        is_late: bool,
    },
    Answer {
        query_id: CommandId,
        channel: u16,
        is_open: Option<bool>,
        sensed: Sensed,
    },
}

#[derive(Clone, Copy)]
pub struct DoorEvent {
    pub channel: u16,
    pub seq: i64,
    /// By the device's clock.
    pub at: Moment,
    /// As the device names it, so it may be anything.
    pub unlock_id: Option<CommandId>,
}

/// What is behind a door. `None` means unknown.
#[derive(Clone)]
pub struct Sensed {
    pub occupied: Option<bool>,
    pub tag: Option<Name>,
}

impl Sensed {
    /// Some readers send an empty tag for none.
    pub(crate) fn new(occupied: Option<bool>, tag: Option<&str>) -> Self {
        Self { occupied, tag: tag.and_then(|tag| tag.parse().ok()) }
    }
}

impl Signal {
    pub(crate) async fn send(self, tx: &mut Tx, device: DeviceId) -> Result<()> {
        let app = tx.app.clone();
        for user in &app.module::<Gateway>().users {
            user.signalled(tx, device, &self).await?;
        }
        Ok(())
    }
}

/// When something happened by a device's clock, unless that clock is hopeless.
pub fn plausible(at: Moment, now: Moment) -> Option<Moment> {
    (EARLIEST_PLAUSIBLE..=now + LONGEST_SKEW).contains(&at).then(|| at.min(now))
}

/// Whether an event took longer to arrive than an unlock may. Heartbeats tell a slow clock from a slow network.
pub(crate) fn is_late(tx: &Tx, device: DeviceId, at: Moment) -> bool {
    let lag = tx.app.module::<Gateway>().links.with(device, |link| link.clock_lag).flatten();
    let is_plausible = |at| plausible(at, tx.now).is_some();
    match lag {
        // A clock that has been reset or put right since the heartbeat no longer has that lag.
        Some(lag) if is_plausible(tx.now - lag) == is_plausible(at) => tx.now - at - lag > LIFETIME,
        _ => is_plausible(at) && tx.now - at > LONGEST_SKEW,
    }
}
