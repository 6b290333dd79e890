//! The fields that a booking adds to its order in the API.

use base::{Moment, Money, Name, OrderId, Result, SpaceId, Word};
use commerce::Door;
use commerce::orders::Order;
use commerce::review::ReviewState;
use devices::outputs::{Fittings, Role};
use devices::unlocks::UnlockState;
use platform::App;
use serde::Serialize;
use utoipa::ToSchema;

use crate::locks;
use crate::machine::State;
use crate::policy::{Rules, lasting};
use crate::pricing::{EarlyFinish, PlanTerms};
use crate::visit::{Booking, ChangeKind, RoomProblem};

#[derive(Serialize, ToSchema)]
pub struct BookingDetails {
    space_id: SpaceId,
    persons: u32,
    package: Option<Name>,
    /// A walk-in: `end` is how far it is prepaid, and the bill is for the time used.
    metered: bool,
    entered_at: Option<Moment>,
    finished_at: Option<Moment>,
    #[serde(flatten)]
    access: Access,
    /// How long the street door still opens after the visit.
    street_door_until: Option<Moment>,
    /// A door failed and the guest never got in, so cancelling refunds everything.
    locked_out: bool,
    /// What cancelling costs now; null if the guest cannot cancel.
    cancellation_fee: Option<Money>,
    overtime_per_minute: Money,
    grace_minutes: u32,
    early_finish: EarlyFinish,
    /// When the guest is first told that the end is near.
    remind_at: Moment,
    paused_at: Option<Moment>,
    /// How long the guest can still pause, not counting a pause that is going on.
    pause_left_seconds: i64,
    can_extend: bool,
    can_change: bool,
    /// Takes effect when what is `due` is paid, and is dropped at `expires_at`.
    pending_change: Option<PendingChange>,
    /// Whether a door link works.
    shared: bool,
    reported: Option<RoomProblem>,
    /// The guest has seen the keypad code, and has power without having been seen to enter.
    code_shown: bool,
    /// Until when a guest who reports a problem, or is locked out, can move to an equal space.
    can_move_until: Option<Moment>,
    has_wifi: bool,
    /// Null unless it was held for a night review. It stays `pending` if nobody answered.
    review: Option<ReviewState>,
}

/// What anyone who may open the doors needs to know.
#[derive(Serialize, ToSchema)]
#[schema(as = DoorAccess)]
pub struct Access {
    space_name: Name,
    start: Moment,
    end: Moment,
    /// When the door first opens, as things stand.
    opens_at: Moment,
    /// Without a lock, `open` only marks the entry.
    has_lock: bool,
    has_street_door: bool,
    /// The latest request to open a door.
    unlock: Option<Unlock>,
    /// The doors whose lock has confirmed a keypad code for the booking.
    keypad_doors: Vec<Door>,
}

#[derive(Serialize, ToSchema)]
struct Unlock {
    door: Door,
    state: UnlockState,
}

#[derive(Serialize, ToSchema)]
struct PendingChange {
    kind: ChangeKind,
    space_id: SpaceId,
    space_name: Name,
    start: Moment,
    end: Moment,
}

impl Access {
    pub fn new(order: &Order, booking: &Booking, rules: &Rules, fittings: &Fittings, held: &[(OrderId, Role)]) -> Self {
        Self {
            space_name: booking.space_name.clone(),
            start: booking.starts_at,
            end: booking.ends_at,
            opens_at: booking.opens_at(rules),
            has_lock: fittings.has(order.shop_id, booking.space_id, Role::Door),
            has_street_door: fittings.has(order.shop_id, booking.space_id, Role::StreetDoor),
            unlock: booking.unlock_door.zip(booking.unlock_state).map(|(door, state)| Unlock { door, state }),
            keypad_doors: Door::ALL
                .iter()
                .copied()
                .filter(|&door| held.contains(&(order.id, locks::role(door))))
                .collect(),
        }
    }
}

impl BookingDetails {
    pub fn new(
        app: &App,
        order: &Order,
        booking: Booking,
        plan: &PlanTerms,
        fittings: &Fittings,
        held: &[(OrderId, Role)],
    ) -> Result<Self> {
        let (state, is_opening): (State, _) =
            (order.state.to_word()?, booking.unlock_state == Some(UnlockState::Opening));
        let (now, rules) = (app.clock.now(), app.settings_as_of::<Rules>(booking.rules_version));
        Ok(Self {
            space_id: booking.space_id,
            persons: booking.persons,
            metered: booking.metered,
            entered_at: booking.entered_at,
            finished_at: booking.finished_at,
            access: Access::new(order, &booking, &rules, fittings, held),
            street_door_until: booking.street_door_until(state, &rules),
            locked_out: booking.is_locked_out(state, now),
            cancellation_fee: booking.cancellation_fee(order, state, now, &rules).filter(|_| !is_opening),
            overtime_per_minute: if booking.metered { Money::ZERO } else { plan.overtime_per_minute },
            grace_minutes: plan.grace_minutes,
            early_finish: booking.early_finish(order, plan),
            remind_at: booking.ends_at - lasting(rules.first_reminder_minutes),
            paused_at: booking.paused_at,
            pause_left_seconds: booking.pause_left(&rules).as_secs(),
            can_extend: booking.can_extend(state, now),
            can_change: booking.can_change(state, now),
            shared: booking.is_shared() && state.is_live(),
            reported: booking.reported,
            code_shown: booking.code_shown_at.is_some(),
            can_move_until: booking.can_move_until(state, now, &rules),
            has_wifi: booking.has_wifi,
            review: booking.review,
            package: booking.package,
            pending_change: booking.pending_change.map(|change| change.0).map(|change| PendingChange {
                kind: change.kind,
                space_id: change.space_id,
                space_name: change.space_name,
                start: change.start,
                end: change.end,
            }),
        })
    }
}
