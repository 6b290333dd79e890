//! A booking after it is made: paying, the door, the clock, and the ways in which it ends.

mod door;
mod ending;
mod record;
mod timers;

use std::sync::Arc;

use base::{Found, Moment, Result};
use commerce::orders::Order;
use db::params;
pub use ending::routes;
use platform::{Actor, Tx};
pub use record::Booking;
pub use timers::WakeBooking;

use crate::Spaces;
use crate::claims::{self, Claim};
use crate::machine::{Event, MACHINE, State};
use crate::offer::Offer;
use crate::pricing::PlanTerms;

/// A locked booking with its order and its frozen plan.
pub struct Visit<'a> {
    order: &'a mut Order,
    pub booking: Booking,
    plan: Arc<PlanTerms>,
}

impl<'a> Visit<'a> {
    pub async fn load(tx: &mut Tx, order: &'a mut Order) -> Result<Self> {
        let booking = tx.find("where order_id = $1", params![order.id]).await?.found()?;
        Self::new(tx, order, booking).await
    }

    pub async fn new(tx: &mut Tx, order: &'a mut Order, booking: Booking) -> Result<Self> {
        let plan = tx.app.clone().module::<Spaces>().plan_versions.get(tx, booking.plan_version_id).await?;
        Ok(Self { order, booking, plan })
    }

    /// The booking may already have begun, so the clock gets its turn at once.
    pub async fn paid(&mut self, tx: &mut Tx) -> Result<()> {
        self.apply(tx, if self.state()? == State::Expired { Event::Revive } else { Event::Pay }).await?;
        tx.acting_as(Actor::System, async |tx| self.advance(tx).await).await
    }

    /// Takes the slot again for late money, on the terms of a new booking.
    pub async fn revive(&mut self, tx: &mut Tx) -> Result<()> {
        let (offer, claim) = (Offer::load(tx, self.booking.space_id).await?, self.booking.booked_claim());
        offer.ensure_bookable(self.booking.starts_at, self.booking.ends_at, &tx.app)?;
        claims::ensure_free(tx, claim.space_id, claim.starts_at, claim.ends_at).await?;
        claim.take(tx).await
    }

    fn state(&self) -> Result<State> {
        self.order.state.to_word()
    }

    async fn apply(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        self.order.apply(tx, &MACHINE, event).await
    }

    async fn claim(&self, tx: &mut Tx) -> Result<Option<Claim>> {
        let Booking { space_id, claimed_from, order_id, .. } = self.booking;
        tx.find("where space_id = $1 and starts_at = $2 and order_id = $3", params![space_id, claimed_from, order_id])
            .await
    }

    /// Writes the booking, and sets a timer unless one is already set for that moment.
    async fn save(&mut self, tx: &mut Tx, wake_at: Option<Moment>) -> Result<()> {
        if wake_at != self.booking.wake_at {
            self.booking.wake_at = wake_at;
            self.booking.set_timer(tx).await?;
        }
        self.booking.save(tx).await
    }
}
