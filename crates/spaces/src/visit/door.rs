//! Letting the guest in.

use base::{MemberId, Moment, Result};
use commerce::Door;
use devices::outputs::Role;
use devices::unlocks::{self, DoorNotice, OPENED_AFTER_REFUND, UnlockOutcome, UnlockState};
use platform::Tx;

use super::{ChangeKind, Visit, ensure_stage};
use crate::machine::{Event, State};
use crate::{BookingRefusal, claims, cleaning, locks, power};

impl Visit<'_> {
    /// `person` is whoever asks, if they are signed in.
    pub async fn open(&mut self, tx: &mut Tx, door: Door, person: Option<MemberId>) -> Result<()> {
        let now = tx.now;
        self.come_to(tx, door, person).await?;
        let locks = locks::of(tx, self.order.shop_id, self.booking.space_id, door).await?;
        self.booking.unlock_id = unlocks::request(tx, Some(self.order.id), &locks).await?;
        self.booking.unlock_door = Some(door);
        if locks.is_empty() {
            self.booking.unlock_state = Some(UnlockState::Opened);
            self.notify_of_door(tx, door, UnlockState::Opened)?;
            return self.enter(tx, now).await;
        }
        self.booking.unlock_state = Some(UnlockState::Opening);
        tx.journal(self.order.id, self.order.note("unlock_requested").reason(door)).await?;
        self.booking.save(tx).await
    }

    /// Staff have let the guest in, with a key perhaps.
    pub(super) async fn admit(&mut self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        ensure_stage(self.booking.entered_at.is_none())?;
        self.approve_booker(tx).await?;
        self.come_to(tx, Door::Room, Some(self.order.member_id)).await?;
        (self.booking.unlock_door, self.booking.unlock_state, self.booking.failed_door) = (None, None, None);
        self.enter(tx, now).await?;
        self.order.announce(tx)
    }

    /// Refuses a guest who may not go through the door now.
    pub(super) async fn come_to(&mut self, tx: &mut Tx, door: Door, person: Option<MemberId>) -> Result<()> {
        let (now, space) = (tx.now, self.booking.space_id);
        if self.state()? == State::Paid {
            // Whoever comes to the door means the booking as it stands.
            if self.booking.pending_change.as_ref().is_some_and(|change| change.0.kind == ChangeKind::Change) {
                self.drop_change(tx).await?;
            }
            let previous = claims::last_standing(tx, space, now, self.booking.claimed_from).await?;
            self.booking.previous_claim_end = previous.map(|claim| claim.ends_at);
        }
        self.ensure_access(door, now)?;
        self.pass_gate(tx, person).await?;

        // The early minutes are claimed before the door moves, so that nobody can book them meanwhile.
        if door == Door::Room && now < self.booking.claimed_from {
            let claim = self.live_claim(tx).await?;
            self.booking.claimed_from = now.floor_minute().max(self.booking.opens_at(&self.rules));
            claim.resize(tx, self.booking.claimed_from, claim.ends_at).await?;
        }
        Ok(())
    }

    pub(super) fn ensure_access(&self, door: Door, now: Moment) -> Result<()> {
        let (state, opens_at) = (self.state()?, self.booking.opens_at(&self.rules));
        let refusal = match state {
            State::PendingReview => BookingRefusal::InReview,
            State::PendingPayment => BookingRefusal::NotPaid,
            State::Paid if now < opens_at => BookingRefusal::TooEarly { opens_at },
            _ if state.is_live() => return Ok(()),
            _ if door == Door::Street && self.booking.street_door_until(state, &self.rules) >= Some(now) => {
                return Ok(());
            }
            _ => BookingRefusal::Ended,
        };
        Err(refusal.into())
    }

    pub async fn unlock_ended(&mut self, tx: &mut Tx, outcome: UnlockOutcome) -> Result<()> {
        let door = if outcome.role == Role::StreetDoor { Door::Street } else { Door::Room };
        let (state, event) = match (outcome.opened_at, door) {
            (None, _) => (UnlockState::Failed, "unlock_failed"),
            (Some(_), Door::Room) => (UnlockState::Opened, "door_opened"),
            (Some(_), Door::Street) => (UnlockState::Opened, "street_door_opened"),
        };
        tx.journal(self.order.id, self.order.note(event).reason(door)).await?;
        if Some(outcome.request_id) <= self.booking.stale_unlock_id {
            return Ok(());
        }
        // A street door that fails after the visit kept nobody from it.
        let was_in_time = self.booking.finished_at.is_none_or(|finished| outcome.asked_at <= finished);
        if state == UnlockState::Failed && was_in_time {
            // A room door that fails outranks a street door, whose later opening would not get the guest in.
            self.booking.failed_door = self.booking.failed_door.filter(|&failed| failed == Door::Room).or(Some(door));
        } else if state == UnlockState::Opened && self.booking.failed_door == Some(door) {
            self.booking.failed_door = None;
        }

        // An answer to an earlier tap on the same door must not pass for the answer to the latest.
        let is_latest = self.booking.unlock_id <= Some(outcome.request_id);
        if is_latest {
            self.booking.unlock_state = Some(state);
        }
        if is_latest || self.booking.unlock_door != Some(door) {
            self.notify_of_door(tx, door, state)?;
        }
        match outcome.opened_at {
            Some(at) if door == Door::Room => self.enter(tx, at).await,
            _ => self.booking.save(tx).await,
        }
    }

    fn notify_of_door(&self, tx: &mut Tx, door: Door, state: UnlockState) -> Result<()> {
        self.order.notify(tx, &DoorNotice { order_id: self.order.id, door, state })
    }

    pub(super) async fn enter(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        if self.booking.entered_at.is_some() {
            return self.booking.save(tx).await;
        }
        self.booking.entered_at = Some(at);
        tx.journal(self.order.id, self.order.note("entered")).await?;
        tx.board_changed(self.order.shop_id);
        match self.state()? {
            state @ (State::Paid | State::InProgress) => {
                if state == State::Paid {
                    self.apply(tx, Event::Start).await?;
                }
                self.booking.in_use_until = Some(Moment::LATEST);
                self.advance(tx).await?;
                power::someone_came(tx, self.booking.space_id).await
            }
            State::Refunding | State::Refunded => {
                let at = self.whereabouts();
                OPENED_AFTER_REFUND.raise(tx, &self.order.id.to_string(), at).await?;
                self.booking.save(tx).await
            }
            // The lock answered after the visit had ended, but somebody was let in.
            state if state.is_finished() => {
                cleaning::make_task(tx, self.booking.space_id, Some(self.order.id)).await?;
                self.booking.save(tx).await
            }
            _ => self.booking.save(tx).await,
        }
    }
}
