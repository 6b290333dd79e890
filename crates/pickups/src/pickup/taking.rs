//! From waiting for a collector to being in one's hands, and back.

use base::{Found, Moment, OrderId, Refusal, Result, ensure_valid, minutes, seconds};
use db::{id_list, params};
use platform::Tx;
use platform::alerts::AlertKind;
use platform::messages::{Facts, GuestTopic};
use platform::push::Notice;
use serde::Serialize;

use super::{Event, Pickup, State, WatchPickup};
use crate::collectors::Collector;
use crate::dispatch::{Candidate, OfferState, Offers};
use crate::rules::Rules;
use crate::{CollectorId, PickupRefusal};

const UNTAKEN: AlertKind = AlertKind::new("pickup_untaken", "No collector has taken a pickup", "有一单回收没有人接");
const LATE: AlertKind = AlertKind::new("pickup_late", "A collector is late", "回收员迟迟没有上门");

/// Tells a collector that a pickup has come into their hands or left them.
#[derive(Serialize)]
struct AssignmentNotice {
    order_id: OrderId,
    state: State,
    yours: bool,
}

impl Notice for AssignmentNotice {
    const TYPE: &'static str = "assignment";
}

impl Pickup<'_> {
    fn offers(&self) -> Offers {
        Offers(self.order.id)
    }

    /// Does nothing unless the round that was due at `due_at` is still to be held.
    pub async fn hold_round(mut self, tx: &mut Tx, due_at: Moment, candidates: &[Candidate]) -> Result<()> {
        let (rules, now) = (tx.app.settings::<Rules>(), tx.now);
        let (Some(give_up_at), true) = (self.record.give_up_at, self.record.next_round_at == Some(due_at)) else {
            return Ok(());
        };
        let lasts = if candidates.is_empty() {
            seconds(rules.retry_seconds.into())
        } else {
            minutes(rules.offer_minutes.into())
        };
        let until = (now + lasts).min(give_up_at);
        if let Some(alert_at) = self.alert_at(&rules).filter(|&alert_at| now < alert_at && alert_at < until) {
            tx.schedule::<WatchPickup>(self.order.id, alert_at).await?;
        }
        self.alert_if_overdue(tx).await?;
        if !candidates.is_empty() {
            self.offers().make(tx, candidates, until).await?;
            if self.state()? == State::Created {
                self.apply(tx, Event::Dispatch).await?;
            }
        }
        self.record.plan_round(tx, until).await?;
        tx.queue("update pickups set next_round_at = $2 where order_id = $1", params![self.order.id, until]).await
    }

    /// Refuses a collector whose offer does not stand. One who never had one does not find the pickup.
    async fn ensure_offered(&self, tx: &mut Tx, collector: CollectorId) -> Result<()> {
        let (state, expires_at) = self.offers().to(tx, collector).await?.found()?;
        match self.state()? {
            State::Cancelled => Err(Refusal::wrong_state().into()),
            _ if self.record.collector_id.is_some() => Err(PickupRefusal::Taken.into()),
            _ if state != OfferState::Open || expires_at <= tx.now => Err(PickupRefusal::OfferLapsed.into()),
            _ => Ok(()),
        }
    }

    pub async fn accept(mut self, tx: &mut Tx, collector: CollectorId) -> Result<()> {
        if self.record.collector_id == Some(collector) && self.state()? == State::Accepted {
            return Ok(());
        }
        self.ensure_offered(tx, collector).await?;
        self.give_to(tx, collector, Event::Accept).await
    }

    /// Once everybody has declined, the next round need not wait.
    pub async fn decline(mut self, tx: &mut Tx, collector: CollectorId) -> Result<()> {
        let now = tx.now;
        if matches!(self.offers().to(tx, collector).await?, Some((OfferState::Declined, _))) {
            return Ok(());
        }
        self.ensure_offered(tx, collector).await?;
        self.offers().end(tx, collector, OfferState::Declined).await?;
        if !self.offers().open_to(tx, now).await?.is_empty() {
            return Ok(());
        }
        self.record.plan_round(tx, now).await?;
        self.record.save(tx).await
    }

    pub async fn assign(mut self, tx: &mut Tx, collector: CollectorId) -> Result<()> {
        let (list, both) = id_list([collector].into_iter().chain(self.record.collector_id));
        tx.lock(&format!("select 1 from collectors where id in {list} order by id"), &both).await?;
        let Collector { member_id, retired, banned, .. } = Collector::load(tx, collector).await?;
        (!retired && !banned).then_some(()).named_by("collector_id")?;
        ensure_valid(
            member_id != self.order.member_id && self.record.collector_id != Some(collector),
            "collector_id",
            "Choose a collector who neither ordered this pickup nor has it.",
            "请选择其他回收员：不能派给下单的人，也不能派给正在处理这一单的人。",
        )?;
        if self.state()? == State::Accepted {
            self.take_from_collector(tx).await?;
        }
        self.give_to(tx, collector, Event::Assign).await
    }

    async fn give_to(&mut self, tx: &mut Tx, collector: CollectorId, event: Event) -> Result<()> {
        let now = tx.now;
        self.apply(tx, event).await?;
        self.offers().end(tx, collector, OfferState::Accepted).await?;
        self.stop_waiting(tx).await?;
        let late_at =
            self.record.window_end.unwrap_or(now).max(now) + minutes(tx.app.settings::<Rules>().late_minutes.into());
        (self.record.collector_id, self.record.late_at) = (Some(collector), Some(late_at));
        self.record.first_accepted_at = self.record.first_accepted_at.or(Some(now));
        self.record.save(tx).await?;
        tx.schedule::<WatchPickup>(self.order.id, late_at).await?;
        collector.take_on(tx).await?;
        if tx.app.tells_guests(GuestTopic::CollectorComing) {
            let item = tx.value("select name from collectors where id = $1", params![collector]).await?;
            self.order.tell_guest(tx, GuestTopic::CollectorComing, || Facts { item, ..Facts::default() });
        }
        self.tell(tx, collector, true).await
    }

    /// Another's pickup is not found.
    pub(super) fn ensure_with(&self, collector: CollectorId) -> Result<()> {
        (self.record.collector_id == Some(collector)).then_some(()).found()
    }

    pub async fn hand_back(mut self, tx: &mut Tx, collector: CollectorId) -> Result<()> {
        self.ensure_with(collector)?;
        self.apply(tx, Event::HandBack).await?;
        self.record.start_waiting(tx).await?;
        self.take_from_collector(tx).await
    }

    async fn take_from_collector(&mut self, tx: &mut Tx) -> Result<()> {
        let collector = self.record.collector_id.take().found()?;
        self.offers().end(tx, collector, OfferState::GivenUp).await?;
        self.release(tx, collector).await
    }

    /// The collector stays on record. It saves the record.
    pub(super) async fn leave_collectors_hands(&mut self, tx: &mut Tx) -> Result<()> {
        match self.record.collector_id.filter(|_| self.record.late_at.is_some()) {
            Some(collector) => self.release(tx, collector).await,
            None => self.record.save(tx).await,
        }
    }

    async fn release(&mut self, tx: &mut Tx, collector: CollectorId) -> Result<()> {
        self.record.late_at = None;
        self.record.save(tx).await?;
        self.resolve(tx, LATE).await?;
        collector.let_go(tx).await?;
        self.tell(tx, collector, false).await
    }

    pub(super) async fn tell(&self, tx: &mut Tx, collector: CollectorId, yours: bool) -> Result<()> {
        let member = Collector::load(tx, collector).await?.member_id;
        tx.notify(member, &AssignmentNotice { order_id: self.order.id, state: self.state()?, yours })
    }

    /// The caller saves the record.
    pub(super) async fn stop_waiting(&mut self, tx: &mut Tx) -> Result<()> {
        (self.record.next_round_at, self.record.give_up_at) = (None, None);
        self.resolve(tx, UNTAKEN).await?;
        self.offers().withdraw(tx).await
    }

    /// When staff should hear that nobody has taken it.
    fn alert_at(&self, rules: &Rules) -> Option<Moment> {
        Some(self.record.give_up_at? - minutes(rules.give_up_minutes.into()) + minutes(rules.alert_minutes.into()))
    }

    pub(super) async fn alert_if_overdue(&self, tx: &mut Tx) -> Result<()> {
        for (at, alert) in [(self.alert_at(&tx.app.settings()), UNTAKEN), (self.record.late_at, LATE)] {
            if at.is_some_and(|at| at <= tx.now) {
                self.raise(tx, alert).await?;
            }
        }
        Ok(())
    }
}
