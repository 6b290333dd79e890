//! What is stored of a booking beside its order, and the rules that follow from that alone.

use base::{AsJson, Duration, Moment, Money, Name, OrderId, Result, SpaceId, minutes};
use commerce::Door;
use commerce::orders::Order;
use db::params;
use devices::CommandId;
use devices::unlocks::UnlockState;
use platform::Tx;

use super::WakeBooking;
use crate::claims::Claim;
use crate::machine::{Event, MACHINE, State};
use crate::plans::PlanVersionId;
use crate::policy;
use crate::pricing::Stay;

db::record! {
    pub struct Booking from "bookings join spaces on spaces.id = space_id" {
        pub order_id: OrderId,
        pub space_id: SpaceId,
        pub space_name: Name = "spaces.name",
        pub plan_version_id: PlanVersionId,
        pub starts_at: Moment,
        pub ends_at: Moment,
        pub persons: u32,
        pub package: Option<Name>,
        pub extras: AsJson<Vec<Name>>,
        pub cleaning_minutes: u32 = "bookings.cleaning_minutes",
        pub claimed_from: Moment,
        pub previous_claim_end: Option<Moment> = "(select claims.ends_at from claims
            where claims.space_id = bookings.space_id and claims.starts_at < claimed_from
            order by claims.starts_at desc limit 1)",
        pub entered_at: Option<Moment>,
        pub finished_at: Option<Moment>,
        pub in_use_until: Option<Moment>,
        pub unlock_id: Option<CommandId>,
        pub unlock_door: Option<Door>,
        pub unlock_state: Option<UnlockState>,
        pub failed_door: Option<Door>,
        pub reminded_at: Option<Moment>,
        pub wake_at: Option<Moment>,
    }
}

impl Booking {
    /// Stores a new booking with its claim and its first timer.
    pub async fn insert(&self, tx: &mut Tx) -> Result<()> {
        let Self { order_id, space_id, plan_version_id, starts_at, ends_at, persons, package, extras, wake_at, .. } =
            self;
        let cleaning = self.cleaning_minutes;
        tx.execute(
            "insert into bookings (order_id, space_id, plan_version_id, starts_at, claimed_from, ends_at, persons, package,
                                   extras, cleaning_minutes, wake_at)
             values ($1, $2, $3, $4, $4, $5, $6, $7, $8, $9, $10)",
            params![order_id, space_id, plan_version_id, starts_at, ends_at, persons, package, extras, cleaning, wake_at],
        )
        .await?;
        self.booked_claim().take(tx).await?;
        self.set_timer(tx).await
    }

    pub(super) async fn save(&self, tx: &mut Tx) -> Result<()> {
        tx.execute(
            "update bookings set claimed_from = $2, entered_at = $3, finished_at = $4, in_use_until = $5, unlock_id = $6,
                                 unlock_door = $7, unlock_state = $8, failed_door = $9, reminded_at = $10, wake_at = $11
             where order_id = $1",
            params![
                self.order_id,
                self.claimed_from,
                self.entered_at,
                self.finished_at,
                self.in_use_until,
                self.unlock_id,
                self.unlock_door,
                self.unlock_state,
                self.failed_door,
                self.reminded_at,
                self.wake_at,
            ],
        )
        .await
        .map(drop)
    }

    pub(super) async fn set_timer(&self, tx: &mut Tx) -> Result<()> {
        match self.wake_at {
            Some(moment) => tx.schedule::<WakeBooking>(self.order_id, moment).await,
            None => Ok(()),
        }
    }

    pub fn booked_claim(&self) -> Claim {
        let (starts_at, ends_at) = (self.starts_at, self.ends_at + self.cleaning());
        Claim { space_id: self.space_id, starts_at, ends_at, order_id: Some(self.order_id) }
    }

    pub fn cleaning(&self) -> Duration {
        minutes(self.cleaning_minutes.into())
    }

    pub fn stay(&self) -> Stay<'_> {
        let (package, extras) = (self.package.as_ref(), &self.extras.0);
        Stay { start: self.starts_at, end: self.ends_at, persons: self.persons, package, extras }
    }

    /// The door opens early only once the claim before has ended.
    pub fn opens_at(&self) -> Moment {
        let earliest = self.starts_at - policy::EARLY_ENTRY;
        self.previous_claim_end.map_or(earliest, |end| end.clamp(earliest, self.starts_at))
    }

    pub fn street_door_until(&self, state: State) -> Option<Moment> {
        let ended_normally = matches!(state, State::Settling | State::Completed);
        self.finished_at.filter(|_| ended_normally).map(|finished| finished + policy::STREET_DOOR_LINGERS)
    }

    /// Whether a failed unlock kept the guest out, which entitles them to a full refund.
    pub fn is_locked_out(&self, state: State) -> bool {
        self.failed_door.is_some() && self.entered_at.is_none() && MACHINE.allows(state, Event::Refund)
    }

    /// What cancelling costs at `now`, or `None` if the guest cannot cancel.
    pub fn cancellation_fee(&self, order: &Order, state: State, now: Moment) -> Option<Money> {
        if state == State::PendingPayment || self.is_locked_out(state) {
            return Some(Money::ZERO);
        }
        if !matches!(state, State::Paid | State::InProgress) || self.entered_at.is_some() {
            return None;
        }
        let has_just_paid = order.paid_at.is_some_and(|paid| now <= paid + policy::FREE_CANCELLATION_AFTER_PAYING);
        if has_just_paid || now <= self.starts_at - policy::FREE_CANCELLATION_NOTICE {
            return Some(Money::ZERO);
        }
        (now < self.starts_at).then(|| order.total.percent(policy::CANCELLATION_PERCENT))
    }
}
