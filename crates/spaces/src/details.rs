//! The fields that a booking adds to its order in the API.

use base::{Moment, Money, Name, Result, SpaceId};
use commerce::Door;
use commerce::orders::Order;
use devices::outputs::{Fittings, Role};
use devices::unlocks::UnlockState;
use serde::Serialize;
use utoipa::ToSchema;

use crate::pricing::{EarlyFinish, PlanTerms};
use crate::visit::Booking;

#[derive(Serialize, ToSchema)]
pub struct BookingDetails {
    space_id: SpaceId,
    space_name: Name,
    start: Moment,
    end: Moment,
    persons: u32,
    package: Option<Name>,
    entered_at: Option<Moment>,
    finished_at: Option<Moment>,
    /// When the door first opens, as things stand.
    opens_at: Moment,
    /// Without a lock, `open` only marks the entry.
    has_lock: bool,
    has_street_door: bool,
    /// How long the street door still opens after the visit.
    street_door_until: Option<Moment>,
    /// The latest request to open a door.
    unlock: Option<Unlock>,
    /// A door failed and the guest never got in, so cancelling refunds everything.
    locked_out: bool,
    /// What cancelling costs now; null if the guest cannot cancel.
    cancellation_fee: Option<Money>,
    overtime_per_minute: Money,
    grace_minutes: u32,
    early_finish: EarlyFinish,
}

#[derive(Serialize, ToSchema)]
struct Unlock {
    door: Door,
    state: UnlockState,
}

impl BookingDetails {
    pub fn new(order: &Order, booking: Booking, plan: &PlanTerms, fittings: &Fittings, now: Moment) -> Result<Self> {
        let (state, is_opening) = (order.state.to_word()?, booking.unlock_state == Some(UnlockState::Opening));
        Ok(Self {
            space_id: booking.space_id,
            start: booking.starts_at,
            end: booking.ends_at,
            persons: booking.persons,
            entered_at: booking.entered_at,
            finished_at: booking.finished_at,
            opens_at: booking.opens_at(),
            has_lock: fittings.has(order.shop_id, booking.space_id, Role::Door),
            has_street_door: fittings.has(order.shop_id, booking.space_id, Role::StreetDoor),
            street_door_until: booking.street_door_until(state),
            unlock: booking.unlock_door.zip(booking.unlock_state).map(|(door, state)| Unlock { door, state }),
            locked_out: booking.is_locked_out(state),
            cancellation_fee: booking.cancellation_fee(order, state, now).filter(|_| !is_opening),
            overtime_per_minute: plan.overtime_per_minute,
            grace_minutes: plan.grace_minutes,
            early_finish: plan.early_finish,
            space_name: booking.space_name,
            package: booking.package,
        })
    }
}
