//! What the clock does to a loan. Each outcome follows from timestamps, so it is the same however late it runs.

use base::{Duration, Found, Moment, Money, Name, OrderId, Result, days, words};
use commerce::orders;
use db::params;
use platform::Tx;
use platform::jobs::{Job, Run};
use platform::messages::GuestTopic;
use platform::push::Notice;
use serde::Serialize;

use super::penalties::started_days;
use super::record::Loss;
use super::{Event, Loan, MACHINE, State};

const INSTANT: Duration = Duration::from_millis(1);
const DAYS_BETWEEN_REMINDERS: i64 = 7;

/// A loan's one timer. Locking the order does the work, so a stale or repeated timer does nothing.
pub struct WakeLoan;

impl Job for WakeLoan {
    const KIND: &'static str = "wake_loan";
    type Subject = OrderId;

    async fn run(run: &Run, id: OrderId) -> Result<()> {
        run.complete(async |tx| orders::lock(tx, id).await.map(drop)).await
    }
}

words! {
    pub enum Occasion {
        /// The member's turn in the queue has come.
        Ready = "ready",
        CalledOff = "called_off",
        DueSoon = "due_soon",
        Overdue = "overdue",
    }
}

#[derive(Serialize)]
struct Reminder {
    order_id: OrderId,
    occasion: Occasion,
    title: Name,
    held_until: Option<Moment>,
    due_at: Option<Moment>,
    total: Money,
}

impl Notice for Reminder {
    const TYPE: &'static str = "loan";
}

impl Loan<'_> {
    pub async fn catch_up(&mut self, tx: &mut Tx) -> Result<()> {
        if self.record.wake_at.is_some_and(|at| at <= tx.now) { self.advance(tx).await } else { Ok(()) }
    }

    /// Takes every step that is due, brings money and credit up to date, and saves the loan with its next timer.
    pub async fn advance(&mut self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        match self.state()? {
            state if state.is_reserved() && self.record.held_until <= Some(now) => self.expire(tx).await?,
            State::Borrowed if Some(now) > self.record.due_at => self.apply(tx, Event::FallOverdue).await?,
            State::Overdue if Some(now) <= self.record.due_at => self.apply(tx, Event::GainTime).await?,
            _ => {}
        }
        if self.state()? == State::Overdue && !self.record.disputed && self.counts_as_lost_at()? <= now {
            self.lose(tx, Loss::Lost, self.counts_as_lost_at()?).await?;
        }
        let late_by = self.assess(tx).await?;
        if self.record.disputed && MACHINE.allows(self.state()?, Event::Dispute) {
            self.apply(tx, Event::Dispute).await?;
        }
        let wake_at = match self.phase(now)? {
            state if state.is_reserved() => self.record.held_until,
            state if state.is_out() => Some(self.keep_time(tx, late_by).await?),
            _ => None,
        };
        if let Some(at) = wake_at.filter(|_| wake_at != self.record.wake_at) {
            tx.schedule::<WakeLoan>(self.order.id, at).await?;
        }
        self.record.wake_at = wake_at;
        self.record.save(tx).await
    }

    /// An imported loan may be long overdue, and its member has had no reminder yet.
    fn counts_as_lost_at(&self) -> Result<Moment> {
        Ok(self.record.due_at.found()?.max(self.order.created_at) + days(self.rules.lost_after_days.into()))
    }

    /// Gives the reminder that is due, and returns when the next one comes or the fine next grows.
    async fn keep_time(&mut self, tx: &mut Tx, late_by: Duration) -> Result<Moment> {
        let (now, due_at, day) = (tx.now, self.record.due_at.found()?, started_days(late_by));
        let remind_at = due_at - Duration::from_hours(self.rules.reminder_hours.into());
        let is_reminder_due = match self.record.reminded_day {
            None => now >= remind_at,
            Some(0) => day > 0,
            Some(last) => day >= last + DAYS_BETWEEN_REMINDERS,
        };
        if is_reminder_due {
            self.record.reminded_day = Some(day);
            let (occasion, topic) = if now > due_at {
                (Occasion::Overdue, GuestTopic::BookOverdue)
            } else {
                (Occasion::DueSoon, GuestTopic::BookDue)
            };
            self.remind(tx, occasion).await?;
            self.record.tell_guest(tx, self.order, topic).await?;
        }
        let next_charge = now.max(due_at) + days(day) - late_by.max(Duration::ZERO) + INSTANT;
        let moments = [remind_at, next_charge, self.counts_as_lost_at()?];
        moments.into_iter().filter(|&moment| moment > now).min().found()
    }

    pub async fn remind(&self, tx: &mut Tx, occasion: Occasion) -> Result<()> {
        let title = tx.value("select title from titles where id = $1", params![self.record.title_id]).await?.found()?;
        let (held_until, due_at) = (self.record.held_until, self.record.due_at);
        self.order.notify(
            tx,
            &Reminder { order_id: self.order.id, occasion, title, held_until, due_at, total: self.order.total },
        )
    }
}
