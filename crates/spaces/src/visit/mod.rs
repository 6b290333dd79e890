//! A booking after it is made: paying, the door, the clock, changes, and the ways in which it ends.

mod bill;
mod change;
mod desk;
mod door;
mod door_check;
mod door_link;
mod ending;
mod extension;
mod gate;
mod help;
mod keypad;
mod night_review;
mod pause;
mod pending;
mod record;
mod relocation;
mod timers;
mod voucher;

use std::sync::Arc;

use axum::http::StatusCode;
use base::{Found, Moment, OrderId, Refusal, Result, SpaceId};
use commerce::orders::{self, Channel, Order, OrderView};
use db::{Connection, params};
pub use help::RoomProblem;
pub use night_review::TIME_TO_REVIEW;
pub use pending::ChangeKind;
use platform::alerts::Whereabouts;
use platform::http::{Answer, Member};
use platform::messages::{Facts, GuestTopic};
use platform::{Actor, App, Routes, Tx};
pub use record::Booking;
pub use timers::WakeBooking;

use crate::Spaces;
use crate::claims::{self, Claim};
use crate::machine::{Event, MACHINE, State};
use crate::offer::Offer;
use crate::policy::Rules;
use crate::pricing::PlanTerms;

pub fn routes() -> Routes {
    [
        bill::routes(),
        change::routes(),
        desk::routes(),
        door_check::routes(),
        door_link::routes(),
        ending::routes(),
        extension::routes(),
        help::routes(),
        keypad::routes(),
        night_review::routes(),
        pause::routes(),
        pending::routes(),
        relocation::routes(),
    ]
    .into_iter()
    .fold(Routes::new(), Routes::merge)
}

/// Runs a member's action on their own booking, and answers with the order. `target` is a space that it may move to.
async fn act(
    member: &Member,
    id: OrderId,
    target: Option<SpaceId>,
    action: impl AsyncFnOnce(&mut Tx, &mut Visit<'_>) -> Result<()> + Clone,
) -> Result<Answer> {
    let (app, member_id) = (&member.app, member.id);
    member
        .answer(StatusCode::OK, async move |tx| {
            claims::lock_spaces_of(tx, id, target).await?;
            let mut order = orders::lock_own(tx, member_id, id).await?;
            let mut visit = Visit::load(tx, &mut order).await?;
            action(tx, &mut visit).await?;
            OrderView::of(app, tx, order).await
        })
        .await
}

/// Answers a member's question about their own booking as it was last saved.
async fn look<T>(
    member: &Member,
    id: OrderId,
    question: impl AsyncFnOnce(&mut Connection, &Visit<'_>) -> Result<T>,
) -> Result<T> {
    let mut snapshot = member.app.db.snapshot().await?;
    let mut order = orders::load_own(&mut snapshot, member.id, id).await?;
    let visit = Visit::read(&member.app, &mut snapshot, &mut order).await?;
    question(&mut snapshot, &visit).await
}

/// A booking with its order, and the plan and rules that were frozen into it. Whoever changes one has locked it.
pub struct Visit<'a> {
    order: &'a mut Order,
    pub booking: Booking,
    plan: Arc<PlanTerms>,
    rules: Arc<Rules>,
}

impl<'a> Visit<'a> {
    pub async fn load(tx: &mut Tx, order: &'a mut Order) -> Result<Self> {
        Self::read(&tx.app.clone(), tx, order).await
    }

    /// Refuses an order of another kind.
    async fn read(app: &App, connection: &mut Connection, order: &'a mut Order) -> Result<Self> {
        let booking =
            connection.find("where order_id = $1", params![order.id]).await?.ok_or_else(Refusal::wrong_state)?;
        Self::new(app, connection, order, booking).await
    }

    pub async fn new(app: &App, connection: &mut Connection, order: &'a mut Order, booking: Booking) -> Result<Self> {
        let plan = app.module::<Spaces>().plan_versions.get(connection, booking.plan_version_id).await?;
        Ok(Self { order, plan, rules: app.settings_as_of(booking.rules_version), booking })
    }

    /// The booking may already have begun, so the clock gets its turn at once.
    pub async fn paid(&mut self, tx: &mut Tx) -> Result<()> {
        match self.booking.pending_change.take() {
            Some(change) => self.apply_change(tx, change.0).await?,
            None => {
                self.apply(tx, if self.state()? == State::Expired { Event::Revive } else { Event::Pay }).await?;
                self.grant_code(tx).await?;
                if self.order.channel != Channel::Import {
                    self.tell_guest(tx, GuestTopic::BookingConfirmed, self.booking.starts_at);
                }
            }
        }
        self.resume_clock(tx).await
    }

    /// Saves the booking after a change to its times, taking whatever steps that has made due.
    async fn resume_clock(&mut self, tx: &mut Tx) -> Result<()> {
        tx.acting_as(Actor::System, async |tx| self.advance(tx).await).await
    }

    /// Takes the slot again for late money, on the terms of a new booking.
    pub async fn revive(&mut self, tx: &mut Tx) -> Result<()> {
        let (offer, claim) = (Offer::load(tx, self.booking.space_id).await?, self.booking.booked_claim());
        let now = tx.now;
        offer.ensure_bookable(self.booking.starts_at, self.booking.ends_at, &tx.app)?;

        orders::ensure_not_banned(tx, self.order.member_id).await?;
        offer.ensure_no_known_minor(tx, self.order.member_id, self.booking.starts_at).await?;
        claims::ensure_free(tx, claim.space_id, claim.starts_at, claim.ends_at).await?;
        offer.ensure_clean_by(tx, self.booking.starts_at, now).await?;
        claim.take(tx).await
    }

    fn state(&self) -> Result<State> {
        self.order.state.to_word()
    }

    async fn apply(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        self.order.apply(tx, &MACHINE, event).await
    }

    async fn claim(&self, connection: &mut Connection) -> Result<Option<Claim>> {
        let Booking { space_id, claimed_from, order_id, .. } = self.booking;
        connection
            .find("where space_id = $1 and starts_at = $2 and order_id = $3", params![space_id, claimed_from, order_id])
            .await
    }

    /// For a booking that holds its time.
    async fn live_claim(&self, connection: &mut Connection) -> Result<Claim> {
        self.claim(connection).await?.found()
    }

    fn tell_guest(&self, tx: &mut Tx, topic: GuestTopic, time: Moment) {
        self.order.tell_guest(tx, topic, || Facts {
            item: Some(self.booking.space_name.to_string()),
            time: Some(time),
            ..Facts::default()
        });
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts { place: Some(self.booking.space_name.to_string()), ..self.order.whereabouts() }
    }

    /// Writes the booking, and moves its timer.
    async fn save(&mut self, tx: &mut Tx, wake_at: Option<Moment>) -> Result<()> {
        if wake_at != self.booking.wake_at {
            if let Some(replaced) = std::mem::replace(&mut self.booking.wake_at, wake_at) {
                tx.unschedule::<WakeBooking>(self.order.id, replaced).await?;
            }
            self.booking.set_timer(tx).await?;
        }
        self.booking.save(tx).await
    }
}

/// Refuses with `wrong_state` unless the booking is at a stage that allows the action.
fn ensure_stage(allows: bool) -> Result<()> {
    if allows { Ok(()) } else { Err(Refusal::wrong_state().into()) }
}
