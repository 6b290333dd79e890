//! A pickup: an order that waits for a collector, is weighed by them, and ends in a payout.

mod collector_api;
mod household_api;
mod record;
mod staff_api;
mod taking;
mod view;
mod weighing;

use base::{Found, Machine, Moment, OrderId, Refusal, Result, minutes, words};
use commerce::orders::{self, Order};
use commerce::refunds::RefundReason;
use db::params;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::shops::Shop;
use platform::{Routes, Tx};
use record::{CancelledBy, Record};
pub use view::PickupDetails;

use crate::KIND;
use crate::dispatch::DispatchPickup;
use crate::rules::Rules;
use crate::service::{Service, WindowId};

pub fn routes() -> Routes {
    collector_api::routes().merge(household_api::routes()).merge(staff_api::routes())
}

words! {
    pub enum State {
        PendingPayment = "pending_payment",
        Expired = "expired",
        Created = "created",
        Dispatched = "dispatched",
        Accepted = "accepted",
        Weighed = "weighed",
        Disputed = "disputed",
        Finished = "finished",
        Cancelled = "cancelled",
    }
}

words! {
    pub enum Event {
        Pay = "pay",
        Expire = "expire",
        Revive = "revive",
        Dispatch = "dispatch",
        Accept = "accept",
        Assign = "assign",
        HandBack = "hand_back",
        Weigh = "weigh",
        Confirm = "confirm",
        Dispute = "dispute",
        Decide = "decide",
        Cancel = "cancel",
        GiveUp = "give_up",
        CallOff = "call_off",
    }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Pickup",
        transitions: &[
            (PendingPayment, Pay, Created),
            (PendingPayment, Expire, Expired),
            (Expired, Revive, Created),
            (Created, Dispatch, Dispatched),
            (Dispatched, Accept, Accepted),
            (Created, Assign, Accepted),
            (Dispatched, Assign, Accepted),
            (Accepted, Assign, Accepted),
            (Accepted, HandBack, Dispatched),
            (Accepted, Weigh, Weighed),
            (Weighed, Confirm, Finished),
            (Weighed, Dispute, Disputed),
            (Weighed, Decide, Finished),
            (Disputed, Decide, Finished),
            (PendingPayment, Cancel, Cancelled),
            (Created, Cancel, Cancelled),
            (Dispatched, Cancel, Cancelled),
            (Accepted, Cancel, Cancelled),
            (Created, GiveUp, Cancelled),
            (Dispatched, GiveUp, Cancelled),
            (Weighed, CallOff, Cancelled),
            (Disputed, CallOff, Cancelled),
        ],
    }
};

words! {
    enum LineKind { CallOut = "call_out" }
}

/// A pickup whose order is locked.
pub struct Pickup<'a> {
    order: &'a mut Order,
    record: Record,
}

impl<'a> Pickup<'a> {
    /// An order of another kind is not found.
    pub async fn load(tx: &mut Tx, order: &'a mut Order) -> Result<Self> {
        (order.kind == KIND).then_some(()).found()?;
        Ok(Self { record: tx.find("where order_id = $1", params![order.id]).await?.found()?, order })
    }

    fn state(&self) -> Result<State> {
        self.order.state.to_word()
    }

    async fn apply(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        self.order.apply(tx, &MACHINE, event).await
    }

    fn window(&self) -> Option<WindowId> {
        self.record.window_start.map(|start| WindowId { shop: self.order.shop_id, start })
    }

    pub async fn catch_up(&mut self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        let has_come = |moment: Option<Moment>| moment.is_some_and(|moment| moment <= now);
        if has_come(self.order.expires_at) {
            self.apply(tx, Event::Expire).await?;
            self.give_place_back(tx).await?;
            self.order.lapse(tx).await
        } else if has_come(self.record.give_up_at) {
            self.end_unpaid(tx, Event::GiveUp, CancelledBy::NoCollector).await
        } else if has_come(self.record.confirm_by) {
            self.confirm(tx).await
        } else {
            Ok(())
        }
    }

    /// Refuses if its window could not be booked now.
    pub async fn revive(self, tx: &mut Tx) -> Result<()> {
        let shop = Shop::load(tx, self.order.shop_id).await?.filter(|shop| !shop.retired).found()?;
        let Some(window) = self.window() else { return Ok(()) };
        Service::load(tx, &shop).await?.window(&tx.app, window, tx.now)?.take_place(tx).await
    }

    pub async fn paid(mut self, tx: &mut Tx) -> Result<()> {
        let event = if self.state()? == State::Expired { Event::Revive } else { Event::Pay };
        self.apply(tx, event).await?;
        self.record.start_waiting(tx).await?;
        self.record.save(tx).await
    }

    pub async fn cancel(mut self, tx: &mut Tx) -> Result<()> {
        self.end_unpaid(tx, Event::Cancel, CancelledBy::Household).await
    }

    /// Staff can end it until it is finished.
    pub async fn call_off(mut self, tx: &mut Tx) -> Result<()> {
        let event = if MACHINE.allows(self.state()?, Event::Cancel) { Event::Cancel } else { Event::CallOff };
        self.record.answer = tx.cause.reason.clone();
        self.end_unpaid(tx, event, CancelledBy::Staff).await
    }

    /// Once the collector has weighed the scrap, only the fee goes back, and the household keeps its claim to the payout.
    pub async fn refund_in_full(self, tx: &mut Tx) -> Result<()> {
        if MACHINE.allows(self.state()?, Event::Cancel) {
            return self.call_off(tx).await;
        }
        match self.order.refundable() {
            fee if fee.is_positive() => self.order.refund(tx, Some(fee)).await,
            _ => Err(Refusal::wrong_state().into()),
        }
    }

    /// Ends it with no payout, and refunds any fee.
    async fn end_unpaid(&mut self, tx: &mut Tx, event: Event, by: CancelledBy) -> Result<()> {
        let now = tx.now;
        self.apply(tx, event).await?;
        (self.record.cancelled_by, self.record.confirm_by) = (Some(by), None);
        self.give_place_back(tx).await?;
        self.stop_waiting(tx).await?;
        self.leave_collectors_hands(tx).await?;
        self.resolve(tx, weighing::DISPUTED).await?;
        self.order.settle(tx, Vec::new(), now, RefundReason::Cancellation).await
    }

    async fn give_place_back(&self, tx: &mut Tx) -> Result<()> {
        match self.window() {
            Some(window) => window.give_place_back(tx).await,
            None => Ok(()),
        }
    }

    async fn raise(&self, tx: &mut Tx, alert: AlertKind) -> Result<()> {
        let note = self.record.dispute.as_ref().map(ToString::to_string);
        alert.raise(tx, &self.order.id.to_string(), Whereabouts { note, ..self.order.whereabouts() }).await
    }

    async fn resolve(&self, tx: &mut Tx, alert: AlertKind) -> Result<()> {
        alert.resolve(tx, &self.order.id.to_string()).await
    }
}

impl Record {
    /// Plans the first round, or the first after a hand-back. The caller saves the record.
    async fn start_waiting(&mut self, tx: &mut Tx) -> Result<()> {
        let (rules, now) = (tx.app.settings::<Rules>(), tx.now);
        let wanted_at = self.window_start.unwrap_or(now).max(now);
        let round_at = (wanted_at - minutes(rules.lead_minutes.into())).max(now);
        self.give_up_at = Some(wanted_at + minutes(rules.give_up_minutes.into()));
        self.dispatch_from = self.dispatch_from.or(Some(round_at));
        self.plan_round(tx, round_at).await
    }

    async fn plan_round(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        let at = self.give_up_at.map_or(at, |give_up_at| at.min(give_up_at));
        self.next_round_at = Some(at);
        tx.schedule::<DispatchPickup>(self.order_id, at).await
    }
}

/// Expires an unpaid fee, confirms a weighing that got no answer, and tells staff of a pickup that is overdue.
pub struct WatchPickup;

impl Job for WatchPickup {
    const KIND: &'static str = "watch_pickup";
    type Subject = OrderId;

    async fn run(run: &Run, id: OrderId) -> Result<()> {
        run.complete(async |tx| {
            let mut order = orders::lock(tx, id).await?;
            Pickup::load(tx, &mut order).await?.alert_if_overdue(tx).await
        })
        .await
    }
}
