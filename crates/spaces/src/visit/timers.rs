//! What the clock does to a booking. Each outcome follows from timestamps, so it is the same however late it runs.

use base::{Duration, Found, Language, Moment, OrderId, Result, minutes};
use commerce::orders::{self, Order};
use db::params;
use devices::outputs::{Fittings, Role};
use devices::readings::Series;
use devices::speech;
use platform::Tx;
use platform::alerts::AlertKind;
use platform::jobs::{Job, Run};
use platform::messages::GuestTopic;
use platform::push::Notice;
use platform::shops::Shop;
use serde::Serialize;

use super::Visit;
use crate::claims;
use crate::machine::{Event, State};
use crate::policy::lasting;

pub(super) const OVERTIME: AlertKind = AlertKind::new("overtime", "A guest is well into overtime", "顾客超时较久");

/// How long before the start a guest hears that it is near.
const WARNING: Duration = minutes(30);

/// A booking's one timer. Locking the order does the work, so a stale or repeated timer does nothing.
pub struct WakeBooking;

impl Job for WakeBooking {
    const KIND: &'static str = "wake_booking";
    type Subject = OrderId;

    async fn run(run: &Run, id: OrderId) -> Result<()> {
        run.complete(async |tx| orders::lock(tx, id).await.map(drop)).await
    }
}

#[derive(Serialize)]
struct Reminder {
    order_id: OrderId,
    minutes_left: i64,
}

impl Notice for Reminder {
    const TYPE: &'static str = "reminder";
}

impl Visit<'_> {
    /// Whether [`Visit::catch_up`] could find anything to do. It seldom does, and this costs far less than loading.
    pub async fn may_be_behind(tx: &mut Tx, order: &Order) -> Result<bool> {
        let sql = "select 1 from bookings where order_id = $1 and (wake_at <= $2 or in_use_until is null and exists (
                       select 1 from bookings as occupant where occupant.space_id = bookings.space_id and occupant.in_use_until = $3))";
        let now = tx.now;
        Ok(order.state == State::Overtime.into() || tx.exists(sql, params![order.id, now, Moment::LATEST]).await?)
    }

    pub async fn catch_up(&mut self, tx: &mut Tx) -> Result<()> {
        let Some(wake_at) = self.booking.wake_at else { return Ok(()) };
        // The occupant's overtime stops at this booking's claim, so it is settled before anything can move that.
        if self.booking.entered_at.is_none() && self.booking.in_use_until.is_none() {
            claims::catch_up_occupant(tx, self.booking.space_id).await?;
            if self.order.expires_at.is_some_and(|expiry| expiry <= tx.now) {
                // The occupant may have expired it on the way.
                *self.order = orders::lock_as_it_stands(tx, self.order.id).await?;
                self.booking = tx.find("where order_id = $1", params![self.order.id]).await?.found()?;
            }
        }
        if wake_at <= tx.now || self.state()? == State::Overtime { self.advance(tx).await } else { Ok(()) }
    }

    /// Takes every step that is due, then saves the booking with its next timer.
    pub(super) async fn advance(&mut self, tx: &mut Tx) -> Result<()> {
        let (now, start, end) = (tx.now, self.booking.starts_at, self.booking.ends_at);
        if self.order.expires_at.is_some_and(|expiry| expiry <= now) {
            self.give_up_hold(tx).await?;
        }
        let wake_at = loop {
            match self.state()? {
                State::Paid if now < start => break Some(self.warn_of_start(tx)),
                State::Paid => {
                    self.apply(tx, Event::Start).await?;
                    if now < end {
                        // A lock may have gained its keypad since the booking was paid.
                        self.grant_code(tx).await?;
                        self.power_for_code(tx).await?;
                    }
                }
                State::Paused => match self.pause_ends_at().min(end) {
                    resumes_at if resumes_at <= now => self.resume(tx, resumes_at).await?,
                    resumes_at => break Some(self.remind(tx).await?.min(resumes_at)),
                },
                State::InProgress if now < end => break Some(self.remind(tx).await?),
                State::InProgress if self.can_overstay() && self.overtime_stop(tx).await? > end => {
                    self.tell_guest(tx, GuestTopic::OvertimeBegun, end);
                    self.apply(tx, Event::Overstay).await?
                }
                // The power stays on for a guest who is paying for more time.
                State::InProgress if self.booking.pending_change.is_some() => break None,
                State::InProgress => self.end(tx, end).await?,
                State::Overtime => break self.overstay(tx).await?,
                _ => break None,
            }
        };
        self.save(tx, wake_at.into_iter().chain(self.order.expires_at).min()).await
    }

    /// Returns when to look again. A guest who has only just paid needs no warning.
    fn warn_of_start(&self, tx: &mut Tx) -> Moment {
        let start = self.booking.starts_at;
        if tx.app.tells_guests(GuestTopic::StartingSoon) && self.order.paid_at < Some(start - WARNING) {
            if tx.now < start - WARNING {
                return start - WARNING;
            }
            self.tell_guest(tx, GuestTopic::StartingSoon, start);
        }
        start
    }

    fn can_overstay(&self) -> bool {
        self.plan.overtime_per_minute.is_positive() && self.booking.entered_at.is_some() && !self.booking.metered
    }

    /// Whatever was held until it was paid, the booking itself or a change to it, was not paid in time.
    async fn give_up_hold(&mut self, tx: &mut Tx) -> Result<()> {
        if !self.state()?.is_pending() {
            return self.drop_change(tx).await;
        }
        self.close_review(tx).await?;
        self.apply(tx, Event::Expire).await?;
        self.order.lapse(tx).await?;
        self.release_claim(tx).await
    }

    /// Gives the latest reminder that is due, and returns when the next one, or the end, comes.
    async fn remind(&mut self, tx: &mut Tx) -> Result<Moment> {
        let (now, end) = (tx.now, self.booking.ends_at);
        let since = self.booking.reminded_at.unwrap_or(self.booking.starts_at);
        let reminders = [self.rules.first_reminder_minutes, self.rules.last_reminder_minutes];
        let waiting: Vec<Moment> = reminders.iter().map(|&left| end - lasting(left)).filter(|&at| at > since).collect();
        if let Some(&due) = waiting.iter().rfind(|&&at| at <= now) {
            self.booking.reminded_at = Some(due);
            let minutes_left = end.started_minutes_since(now);
            self.order.notify(tx, &Reminder { order_id: self.order.id, minutes_left })?;
            self.tell_guest(tx, GuestTopic::EndingSoon, end);
            self.speak_reminder(tx, minutes_left).await?;
        }
        Ok(waiting.into_iter().find(|&at| at > now).unwrap_or(end))
    }

    async fn speak_reminder(&self, tx: &mut Tx, minutes_left: i64) -> Result<()> {
        let (shop, space, name) = (self.order.shop_id, self.booking.space_id, &self.booking.space_name);
        for speaker in Fittings::of(tx, &[(shop, space)]).await?.serving(shop, space, Role::Speaker) {
            let text = match Shop::load(tx, shop).await?.found()?.language {
                Language::Chinese => format!("{name}的客人您好，您的预订还剩 {minutes_left} 分钟。"),
                Language::English => format!("{name}: your booking ends in {minutes_left} minutes."),
            };
            speech::say(tx, speaker, &text).await?;
        }
        Ok(())
    }

    /// When overtime stops by itself, or has stopped because the space emptied.
    async fn overtime_stop(&self, tx: &mut Tx) -> Result<Moment> {
        let (latest, end, length) =
            (self.overtime_limit(tx).await?, self.booking.ends_at, lasting(self.rules.empty_minutes));
        let (app, from, until) = (tx.app.clone(), (end - length).max(self.booking.claimed_from), tx.now.min(latest));
        let emptied = Series::of(&app, tx, self.booking.space_id, from, until).await?.emptied_at(length, end);
        Ok(emptied.map_or(latest, |emptied| emptied.max(end)))
    }

    /// A hold that runs out before it would stop the overtime does not stop it. If its timer is late, it is expired here.
    async fn overtime_limit(&self, tx: &mut Tx) -> Result<Moment> {
        let (end, cleaning) = (self.booking.ends_at, self.booking.cleaning());
        let longest = end + lasting(self.rules.longest_overtime_minutes);
        let sql = "select starts_at, order_id, case when is_hold or standing = 'unpaid' then expires_at end
                   from claims left join orders on orders.id = order_id
                   where space_id = $1 and starts_at >= $2 and starts_at < $3 order by starts_at";
        // A guest who was moved during overtime has a claim that starts after the end.
        let after = end.max(self.booking.claimed_from + minutes(1));
        let later: Vec<(Moment, Option<OrderId>, Option<Moment>)> =
            tx.rows(sql, params![self.booking.space_id, after, longest + cleaning]).await?;
        for (start, order_id, expiry) in later {
            let Some((hold, expiry)) = order_id.zip(expiry).filter(|&(_, expiry)| expiry <= start - cleaning) else {
                return Ok(start - cleaning);
            };
            if expiry <= tx.now {
                let mut order = orders::lock_as_it_stands(tx, hold).await?;
                let mut lapsed = Visit::load(tx, &mut order).await?;
                lapsed.give_up_hold(tx).await?;
                // Its own timer is overdue, and does the rest.
                lapsed.booking.save(tx).await?;
            }
        }
        Ok(longest)
    }

    /// Brings the claim and the bill up to now, and returns when to look again, unless overtime has stopped.
    async fn overstay(&mut self, tx: &mut Tx) -> Result<Option<Moment>> {
        let stop = self.overtime_stop(tx).await?;
        let (now, alert_at) = (tx.now, self.booking.ends_at + lasting(self.rules.overtime_alert_minutes));
        let next_minute = now.floor_minute() + minutes(1);

        let claim = self.live_claim(tx).await?;
        let claim_until = next_minute.min(stop) + self.booking.cleaning();
        if claim_until > claim.ends_at {
            claim.resize(tx, claim.starts_at, claim_until).await?;
            tx.board_changed(self.order.shop_id);
        }
        // The timer is never set past the alert's moment before that comes, so this holds exactly once.
        if now.min(stop) >= alert_at && self.booking.wake_at <= Some(alert_at) {
            OVERTIME.raise(tx, &self.order.id.to_string(), self.whereabouts()).await?;
        }
        if now >= stop {
            return self.end(tx, stop).await.map(|()| None);
        }

        let lines = self.final_lines(tx, now).await?;
        if lines != self.order.lines() {
            self.order.run_up(tx, lines).await?;
        }
        // A minute is charged from its first instant.
        let next_charge = now.ceil_minute() + Duration::from_millis(1);
        Ok([next_charge, stop, alert_at].into_iter().filter(|&moment| moment > now).min())
    }
}
