//! What is stored of a booking beside its order, and the rules that follow from that alone.

use base::{AsJson, Duration, Moment, Money, Name, OrderId, Result, SpaceId, minutes};
use commerce::Door;
use commerce::orders::{Channel, Order};
use commerce::review::ReviewState;
use db::params;
use devices::CommandId;
use devices::unlocks::UnlockState;
use platform::{Tx, Version};

use super::pending::Change;
use super::{RoomProblem, WakeBooking};
use crate::claims::Claim;
use crate::machine::{Event, MACHINE, State};
use crate::plans::PlanVersionId;
use crate::policy::{self, Rules, lasting};
use crate::pricing::{EarlyFinish, PlanTerms, Stay};
use crate::safeguards::ShopSafeguards;

const TIME_TO_TRY_CODE: Duration = minutes(15);

db::record! {
    pub struct Booking from "bookings join spaces on spaces.id = space_id left join house_rules on house_rules.shop_id = spaces.shop_id
        left join safeguards on safeguards.shop_id = spaces.shop_id" {
        pub order_id: OrderId,
        pub space_id: SpaceId,
        pub space_name: Name = "spaces.name",
        pub space_kind: Name = "spaces.kind",
        pub has_wifi: bool = "wifi_name is not null",
        /// The space is dirty, and its shop lets nobody in early then.
        pub awaits_cleaning: bool = "not coalesce(enter_dirty_early, true) and exists (select 1 from cleaning_tasks
            where cleaning_tasks.space_id = spaces.id and state in ('open', 'claimed', 'working'))",
        pub plan_version_id: PlanVersionId,
        pub rules_version: Version,
        pub metered: bool,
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
        pub stale_unlock_id: Option<CommandId>,
        pub failed_door: Option<Door>,
        pub code_shown_at: Option<Moment>,
        pub reminded_at: Option<Moment>,
        pub paused_at: Option<Moment>,
        pub paused_ms: i64,
        pub kept_fee: Money,
        pub pending_change: Option<AsJson<Change>>,
        pub door_link: i64,
        pub reported: Option<RoomProblem>,
        pub review: Option<ReviewState>,
        pub shop_safeguards: Option<AsJson<ShopSafeguards>> = "safeguards.terms",
        pub wake_at: Option<Moment>,
    }
}

impl Booking {
    /// Stores a new booking with its claim and its first timer.
    pub async fn insert(&self, tx: &mut Tx) -> Result<()> {
        let Self { order_id, space_id, plan_version_id, starts_at, ends_at, persons, package, extras, wake_at, .. } =
            self;
        let (cleaning, rules, metered) = (self.cleaning_minutes, self.rules_version, self.metered);
        tx.queue(
            "insert into bookings (order_id, space_id, plan_version_id, starts_at, claimed_from, ends_at, persons, package,
                                   extras, cleaning_minutes, wake_at, rules_version, metered)
             values ($1, $2, $3, $4, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
            params![order_id, space_id, plan_version_id, starts_at, ends_at, persons, package, extras, cleaning, wake_at, rules, metered],
        ).await?;
        self.booked_claim().take(tx).await?;
        self.set_timer(tx).await
    }

    pub(super) async fn save(&self, tx: &mut Tx) -> Result<()> {
        let pending_space = self.pending_change.as_ref().map(|change| change.0.space_id);
        tx.queue(
            "update bookings set claimed_from = $2, entered_at = $3, finished_at = $4, in_use_until = $5, unlock_id = $6,
                unlock_door = $7, unlock_state = $8, failed_door = $9, reminded_at = $10, wake_at = $11, paused_at = $12,
                paused_ms = $13, kept_fee = $14, pending_change = $15, pending_space_id = $16, door_link = $17,
                reported = $18, stale_unlock_id = $19, code_shown_at = $20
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
                self.paused_at,
                self.paused_ms,
                self.kept_fee,
                self.pending_change,
                pending_space,
                self.door_link,
                self.reported,
                self.stale_unlock_id,
                self.code_shown_at
            ],
        ).await
    }

    /// Writes what was booked, which only an extension, a change or a move alters.
    pub(super) async fn save_terms(&self, tx: &mut Tx) -> Result<()> {
        let Self { order_id, space_id, plan_version_id, starts_at, ends_at, persons, package, extras, .. } = self;
        tx.queue(
            "update bookings set space_id = $2, plan_version_id = $3, starts_at = $4, ends_at = $5, persons = $6,
                package = $7, extras = $8, cleaning_minutes = $9 where order_id = $1",
            params![
                order_id,
                space_id,
                plan_version_id,
                starts_at,
                ends_at,
                persons,
                package,
                extras,
                self.cleaning_minutes
            ],
        )
        .await
    }

    pub(super) async fn set_timer(&self, tx: &mut Tx) -> Result<()> {
        match self.wake_at {
            Some(moment) => tx.schedule::<WakeBooking>(self.order_id, moment).await,
            None => Ok(()),
        }
    }

    pub fn booked_claim(&self) -> Claim {
        let (starts_at, ends_at) = (self.starts_at, self.ends_at + self.cleaning());
        Claim { space_id: self.space_id, starts_at, ends_at, order_id: Some(self.order_id), is_hold: false }
    }

    pub fn cleaning(&self) -> Duration {
        minutes(self.cleaning_minutes.into())
    }

    pub fn stay(&self) -> Stay<'_> {
        let (package, extras) = (self.package.as_ref(), &self.extras.0);
        Stay { start: self.starts_at, end: self.ends_at, persons: self.persons, package, extras }
    }

    /// The door opens early only once the claim before has ended.
    pub fn opens_at(&self, rules: &Rules) -> Moment {
        if self.awaits_cleaning && self.entered_at.is_none() {
            return self.starts_at;
        }
        let earliest = self.starts_at - lasting(rules.early_entry_minutes);
        self.previous_claim_end.map_or(earliest, |end| end.clamp(earliest, self.starts_at))
    }

    /// Whether the guest is there or could be.
    pub fn is_at_hand(&self, state: State, now: Moment, rules: &Rules) -> bool {
        state.is_running() || (state == State::Paid && now >= self.starts_at - lasting(rules.early_entry_minutes))
    }

    pub fn may_be_inside(&self) -> bool {
        self.entered_at.is_some() || self.code_shown_at.is_some()
    }

    /// The entry, or the start if that came first.
    pub fn began_at(&self) -> Moment {
        self.entered_at.map_or(self.starts_at, |entry| entry.min(self.starts_at))
    }

    pub fn street_door_until(&self, state: State, rules: &Rules) -> Option<Moment> {
        self.finished_at.filter(|_| state.is_finished()).map(|finished| finished + lasting(rules.street_door_minutes))
    }

    pub fn pause_left(&self, rules: &Rules) -> Duration {
        let allowance = if self.metered { lasting(rules.pause_minutes) } else { Duration::ZERO };
        allowance - Duration::from_millis(self.paused_ms)
    }

    /// Past its end, a visit without overtime lasts only for the extension that it already holds.
    pub fn can_extend(&self, state: State, now: Moment) -> bool {
        let has_room = self.ends_at - self.starts_at < policy::LONGEST_BOOKING;
        has_room && (state == State::Overtime || (state.is_live() && now < self.ends_at))
    }

    pub fn can_change(&self, state: State, now: Moment) -> bool {
        state == State::Paid && now < self.starts_at && !self.metered && self.code_shown_at.is_none()
    }

    /// The first minutes count from the entry, so a guest who comes late and cannot get in still has them.
    pub fn can_move_until(&self, state: State, now: Moment, rules: &Rules) -> Option<Moment> {
        let until = self.entered_at.map_or(self.ends_at, |entry| self.ends_at.min(entry + lasting(rules.move_minutes)));
        Some(until).filter(|_| state.is_live() && (rules.move_minutes > 0 || self.is_shut_out_of_room(now)))
    }

    /// The plan's prices say nothing about a booking that was sold elsewhere.
    pub fn early_finish(&self, order: &Order, plan: &PlanTerms) -> EarlyFinish {
        match order.channel {
            _ if self.metered => EarlyFinish::ChargeUsed,
            Channel::Import => EarlyFinish::ChargeBooked,
            _ => plan.early_finish,
        }
    }

    pub fn is_shared(&self) -> bool {
        self.door_link % 2 == 1
    }

    /// Another space would help, as it would not if the street door had failed.
    pub fn is_shut_out_of_room(&self, now: Moment) -> bool {
        self.failed_door == Some(Door::Room) && self.may_be_outside(now)
    }

    /// A lock that is offline cannot say that its code was used, so a guest who does not object is taken to be inside.
    fn may_be_outside(&self, now: Moment) -> bool {
        self.entered_at.is_none()
            && self.code_shown_at.is_none_or(|shown| now < shown.max(self.starts_at) + TIME_TO_TRY_CODE)
    }

    /// Whether a failed unlock kept the guest out, which entitles them to a full refund.
    pub fn is_locked_out(&self, state: State, now: Moment) -> bool {
        self.failed_door.is_some() && self.may_be_outside(now) && MACHINE.allows(state, Event::Refund)
    }

    /// What cancelling costs at `now`, or `None` if the guest cannot cancel.
    pub fn cancellation_fee(&self, order: &Order, state: State, now: Moment, rules: &Rules) -> Option<Money> {
        if state.is_pending() || self.is_locked_out(state, now) {
            return Some(Money::ZERO);
        }
        if !matches!(state, State::Paid | State::InProgress) || self.may_be_inside() {
            return None;
        }
        let has_just_paid = order.paid_at.is_some_and(|paid| now <= paid + lasting(rules.free_minutes_after_paying));
        let fee = if has_just_paid || now <= self.starts_at - lasting(rules.free_cancellation_minutes) {
            Some(Money::ZERO)
        } else {
            (now < self.starts_at).then(|| rules.cancellation_fee(order.total))
        };
        fee.map(|fee| fee.max(self.kept_fee).min(order.total))
    }
}
