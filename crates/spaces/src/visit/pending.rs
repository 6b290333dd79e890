//! An extension or a change holds its time until it is paid. Meanwhile the booking stands as it was.

use base::{AsJson, Found, Moment, Money, Name, OrderId, Result, SpaceId, minutes, words};
use commerce::orders::{Line, OrderView};
use commerce::vouchers;
use db::params;
use platform::http::{Answer, Member, NoBody, Path};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};

use super::timers::OVERTIME;
use super::{Booking, Visit, act, ensure_stage};
use crate::claims::{self, Claim};
use crate::machine::{Event, State};
use crate::plans::PlanVersionId;
use crate::policy::lasting;

words! {
    pub enum ChangeKind { Extension = "extension", Change = "change" }
}

/// What a booking is to become.
#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    pub kind: ChangeKind,
    pub space_id: SpaceId,
    pub space_name: Name,
    pub plan_version_id: PlanVersionId,
    pub start: Moment,
    pub end: Moment,
    pub persons: u32,
    pub package: Option<Name>,
    pub extras: Vec<Name>,
    pub cleaning_minutes: u32,
    pub kept_fee: Money,
    pub deposit: Money,
    /// The new bill for what is booked.
    pub lines: Vec<Line>,
    /// What the guest must pay first.
    #[serde(deserialize_with = "Money::deserialize_computed")]
    pub asked: Money,
}

impl Change {
    fn claim(&self, order: OrderId) -> Claim {
        let ends_at = self.end + minutes(self.cleaning_minutes.into());
        Claim { space_id: self.space_id, starts_at: self.start, ends_at, order_id: Some(order), is_hold: false }
    }
}

impl Visit<'_> {
    /// A change that changes nothing, to build on.
    pub(super) fn as_booked(&self, kind: ChangeKind) -> Change {
        let Booking { space_id, plan_version_id, starts_at, ends_at, persons, cleaning_minutes, kept_fee, .. } =
            self.booking;
        Change {
            kind,
            space_id,
            space_name: self.booking.space_name.clone(),
            plan_version_id,
            start: starts_at,
            end: ends_at,
            persons,
            package: self.booking.package.clone(),
            extras: self.booking.extras.0.clone(),
            cleaning_minutes,
            kept_fee,
            deposit: self.order.deposit,
            lines: self.booked_lines(),
            asked: Money::ZERO,
        }
    }

    /// Takes the time that the change needs, and applies it at once unless it asks for money. Nothing is pending yet.
    pub(super) async fn propose(&mut self, tx: &mut Tx, change: Change) -> Result<()> {
        let (current, wanted) = (self.live_claim(tx).await?, change.claim(self.order.id));
        let is_extension = change.kind == ChangeKind::Extension;
        let wanted = Claim { starts_at: if is_extension { current.starts_at } else { wanted.starts_at }, ..wanted };
        for part in wanted.outside(current) {
            claims::ensure_free(tx, part.space_id, part.starts_at, part.ends_at).await?;
            match change.kind {
                ChangeKind::Extension => current.resize(tx, current.starts_at, part.ends_at).await?,
                ChangeKind::Change => Claim { is_hold: true, ..part }.take(tx).await?,
            }
        }
        if !change.asked.is_positive() {
            self.apply_change(tx, change).await?;
            return self.resume_clock(tx).await;
        }
        let deadline = (tx.now + lasting(self.rules.hold_minutes)).min(change.end);
        let deadline = if is_extension { deadline } else { deadline.min(self.booking.starts_at) };
        tx.journal(self.order.id, self.order.note("change_held").amount(change.asked).reason(change.kind)).await?;
        self.order.ask(tx, change.asked, deadline).await?;
        self.booking.pending_change = Some(AsJson(change));
        self.order.announce(tx)?;
        self.resume_clock(tx).await
    }

    /// The caller saves the booking.
    pub(super) async fn apply_change(&mut self, tx: &mut Tx, change: Change) -> Result<()> {
        let (order_id, now) = (self.order.id, tx.now);
        let lines = self.with_adjustments(change.lines.clone());
        let event = if change.kind == ChangeKind::Extension { "extended" } else { "changed" };
        tx.journal(order_id, self.order.note(event).amount(Line::total(&lines))).await?;
        if change.kind == ChangeKind::Change {
            self.release_holds(tx, &change).await?;
            self.release_claim(tx).await?;
            change.claim(order_id).take(tx).await?;
            self.booking.claimed_from = change.start;
            self.forget_doors();
            self.order.reprice(tx, lines, change.deposit).await?;
        } else {
            if self.state()? == State::Overtime {
                OVERTIME.resolve(tx, &order_id.to_string()).await?;
                self.apply(tx, Event::Extend).await?;
            }
            self.order.run_up(tx, lines).await?;
        }
        let booking = &mut self.booking;
        (booking.space_id, booking.plan_version_id, booking.cleaning_minutes) =
            (change.space_id, change.plan_version_id, change.cleaning_minutes);
        (booking.starts_at, booking.ends_at, booking.persons) = (change.start, change.end, change.persons);
        (booking.package, booking.extras.0, booking.kept_fee) = (change.package, change.extras, change.kept_fee);
        booking.reminded_at = Some(now.max(change.start));
        self.reload_terms(tx).await?;
        self.order.announce(tx)
    }

    /// What happened at the doors of one space or time says nothing about the next.
    pub(super) fn forget_doors(&mut self) {
        let booking = &mut self.booking;
        (booking.unlock_door, booking.unlock_state, booking.failed_door, booking.reported) = (None, None, None, None);
        booking.code_shown_at = None;
        booking.in_use_until = booking.in_use_until.filter(|_| booking.entered_at.is_some());
        booking.stale_unlock_id = booking.stale_unlock_id.max(booking.unlock_id);
    }

    /// Saves new terms, and reads again what follows from them.
    pub(super) async fn reload_terms(&mut self, tx: &mut Tx) -> Result<()> {
        self.booking.save_terms(tx).await?;
        self.booking.save(tx).await?;
        self.booking = tx.find("where order_id = $1", params![self.order.id]).await?.found()?;
        self.plan =
            tx.app.clone().module::<crate::Spaces>().plan_versions.get(tx, self.booking.plan_version_id).await?;
        self.grant_code(tx).await
    }

    /// Gives up what is pending, if anything is.
    pub(super) async fn drop_change(&mut self, tx: &mut Tx) -> Result<()> {
        let Some(AsJson(change)) = self.booking.pending_change.take() else { return Ok(()) };
        match change.kind {
            ChangeKind::Change => self.release_holds(tx, &change).await?,
            ChangeKind::Extension => {
                let stays_until = if self.state()? == State::Overtime { tx.now } else { self.booking.ends_at };
                vouchers::give_back(tx, &change.lines, self.order.lines()).await?;
                self.trim_claim(tx, stays_until).await?
            }
        }
        tx.journal(self.order.id, self.order.note("change_dropped").reason(change.kind)).await?;
        self.order.stop_asking(tx, change.asked).await?;
        self.booking.save(tx).await?;
        self.order.announce(tx)
    }

    /// Like [`Self::drop_change`], for a use case that goes on to look at claims.
    pub(super) async fn start_afresh(&mut self, tx: &mut Tx) -> Result<()> {
        if self.booking.pending_change.is_some() {
            self.drop_change(tx).await?;
            self.resume_clock(tx).await?;
        }
        Ok(())
    }

    async fn release_holds(&self, tx: &mut Tx, change: &Change) -> Result<()> {
        let (Claim { space_id, starts_at, ends_at, order_id, .. }, clauses) = (
            change.claim(self.order.id),
            "where space_id = $1 and starts_at >= $2 and starts_at < $3 and order_id = $4 and is_hold",
        );
        for hold in tx.all::<Claim>(clauses, params![space_id, starts_at, ends_at, order_id]).await? {
            hold.release(tx).await?;
        }
        Ok(())
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(drop_change))
}

/// Gives up an extension or a change that has not been paid.
#[utoipa::path(post, path = "/orders/{id}/drop-change", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn drop_change(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| {
        ensure_stage(visit.booking.pending_change.is_some())?;
        visit.start_afresh(tx).await
    })
    .await
}
