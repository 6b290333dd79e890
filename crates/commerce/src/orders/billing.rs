//! Every change to an order's amounts, each with its ledger postings.

use base::{Moment, Money, Result};
use db::params;
use platform::Tx;
use platform::messages::{Facts, GuestTopic, WebhookEvent};

use super::{CommonLine, Line, Order, Standing};
use crate::ledger::Account;
use crate::payments::{self, Payment};
use crate::refunds::{self, RefundReason};
use crate::{Commerce, offers, wallet};

impl Order {
    pub fn lines(&self) -> &[Line] {
        if self.standing == Standing::Lapsed { &[] } else { &self.lines.0 }
    }

    pub fn is_settled(&self) -> bool {
        self.standing == Standing::Ended && self.due == Money::ZERO && self.refunding == Money::ZERO
    }

    /// What has been paid and is not on its way back.
    pub fn held(&self) -> Money {
        self.paid - self.refunded - self.refunding
    }

    /// The most that staff can refund. A deposit comes back by itself, and a top-up is withdrawn instead.
    pub fn refundable(&self) -> Money {
        match self.standing {
            Standing::Open | Standing::Ended if self.kind != wallet::TOPUP => self.held().min(self.total),
            _ => Money::ZERO,
        }
    }

    /// Whether a refund in full would give the member anything: money, a coupon, or minutes of a card.
    pub fn has_anything_to_refund(&self) -> bool {
        let holds_discount =
            self.standing != Standing::Unpaid && self.lines().iter().any(|line| line.is(CommonLine::Discount));
        self.refundable().is_positive() || holds_discount
    }

    /// Coupons and cards follow the lines, so whatever takes a discount off the bill also gives it back.
    async fn replace_lines(&mut self, tx: &mut Tx, lines: Vec<Line>) -> Result<()> {
        let lines = Line::never_below_zero(lines);
        offers::exchange(tx, self.id, self.lines(), &lines).await?;
        (self.total, self.lines.0) = (Line::total(&lines), lines);
        Ok(())
    }

    /// Ends an unpaid hold, leaving the way open for late money.
    pub async fn lapse(&mut self, tx: &mut Tx) -> Result<()> {
        offers::exchange(tx, self.id, self.lines(), &[]).await?;
        (self.standing, self.total, self.due) = (Standing::Lapsed, Money::ZERO, Money::ZERO);
        self.ended_at = self.expires_at.take();
        payments::close_attempts(tx, self).await?;
        self.save(tx).await
    }

    /// Shows a running charge. Nothing falls due until [`Order::settle`].
    pub async fn run_up(&mut self, tx: &mut Tx, lines: Vec<Line>) -> Result<()> {
        self.replace_lines(tx, lines).await?;
        self.save(tx).await
    }

    /// Changes the bill of an open order, and refunds whatever is then held beyond it and the deposit.
    pub async fn reprice(&mut self, tx: &mut Tx, lines: Vec<Line>, deposit: Money) -> Result<()> {
        self.deposit = deposit;
        self.replace_lines(tx, lines).await?;
        let surplus = self.held() - self.total - self.deposit;
        refunds::spread(tx, self, surplus, RefundReason::Change).await?;
        self.save(tx).await
    }

    /// Asks for more money on an open order. Its line hears when that is paid, and stops asking at `until`.
    pub async fn ask(&mut self, tx: &mut Tx, amount: Money, until: Moment) -> Result<()> {
        (self.due, self.expires_at) = (amount, Some(until));
        self.save(tx).await
    }

    /// For an order that has passed its review. Its line hears at once if there is nothing to pay.
    pub async fn ask_for_first_bill(&mut self, tx: &mut Tx, until: Moment) -> Result<()> {
        let bill = self.total + self.deposit;
        if bill.is_positive() { self.ask(tx, bill, until).await } else { self.open(tx).await }
    }

    /// Replaces the bill of an unpaid order with a lower one. Its line hears if that leaves nothing to pay.
    pub async fn discount(&mut self, tx: &mut Tx, lines: Vec<Line>) -> Result<()> {
        let before = self.total;
        self.replace_lines(tx, lines).await?;
        self.ask_less(tx, before - self.total).await
    }

    /// Lowers what is due. The line hears if that leaves nothing to pay.
    pub async fn ask_less(&mut self, tx: &mut Tx, saving: Money) -> Result<()> {
        let surplus = saving - self.due;
        self.due = (-surplus).max(Money::ZERO);
        refunds::spread(tx, self, surplus, RefundReason::Excess).await?;
        payments::close_attempts(tx, self).await?;
        if self.due.is_positive() { self.money_moved(tx).await } else { self.open(tx).await }
    }

    /// Undoes [`Order::ask`] for the amount `asked`, refunding any part of it that has come.
    pub async fn stop_asking(&mut self, tx: &mut Tx, asked: Money) -> Result<()> {
        let received = asked - self.due;
        (self.due, self.expires_at) = (Money::ZERO, None);
        refunds::spread(tx, self, received.min(self.held()), RefundReason::Excess).await?;
        payments::close_attempts(tx, self).await?;
        self.save(tx).await
    }

    /// Makes `lines` the final bill: what is held covers it, the rest is refunded, and a shortfall becomes due.
    /// It can be called again to correct an earlier final bill.
    pub async fn settle(&mut self, tx: &mut Tx, lines: Vec<Line>, as_of: Moment, reason: RefundReason) -> Result<()> {
        let (earned, owed) = if self.standing == Standing::Ended { (self.total, self.due) } else { <_>::default() };
        let had_a_bill = self.due.is_positive();
        self.replace_lines(tx, lines).await?;
        self.standing = Standing::Ended;
        let surplus = self.held() - self.total;
        self.due = (-surplus).max(Money::ZERO);
        (self.expires_at, self.ended_at) = (None, self.ended_at.or(Some(as_of)));

        tx.journal(self.id, self.note("billed").amount(self.total)).await?;

        let earnings = if self.kind == wallet::TOPUP { Account::InTransit } else { Account::Revenue };
        self.post(tx, Account::Held, earnings, self.total - earned, None).await?;
        self.post(tx, Account::Receivable, Account::Held, self.due - owed, None).await?;
        if had_a_bill {
            payments::close_attempts(tx, self).await?;
        }
        if self.due > owed {
            self.tell_guest(tx, GuestTopic::Shortfall, || Facts { amount: Some(self.due), ..Facts::default() });
        }
        refunds::spread(tx, self, surplus, reason).await?;
        payments::hasten_captures(tx, self).await?;
        self.save(tx).await
    }

    /// Takes back the final bill of an order that turns out not to be over. What was refunded stays refunded.
    pub async fn reopen(&mut self, tx: &mut Tx) -> Result<()> {
        if self.standing != Standing::Ended {
            return Ok(());
        }
        self.post(tx, Account::Revenue, Account::Held, self.total, None).await?;
        self.post(tx, Account::Held, Account::Receivable, self.due, None).await?;
        (self.standing, self.due, self.ended_at) = (Standing::Open, Money::ZERO, None);
        payments::close_attempts(tx, self).await?;
        self.save(tx).await
    }

    /// Applies money up to what is due, and refunds the rest. Money is never dropped.
    pub(crate) async fn receive(&mut self, tx: &mut Tx, payment: &Payment) -> Result<()> {
        let handler = tx.app.module::<Commerce>().handler(&self.kind)?;
        self.paid += payment.amount;
        self.post(tx, payment.account(), Account::Held, payment.amount, Some(payment)).await?;
        tx.journal(self.id, self.note("payment_received").amount(payment.amount)).await?;

        if self.standing == Standing::Lapsed {
            let mut revived = self.clone();
            let revive = async |tx: &mut Tx| {
                handler.revive(tx, &mut revived).await?;
                offers::exchange(tx, revived.id, &[], &revived.lines.0).await
            };
            match tx.step(revive).await? {
                Ok(()) => {
                    let total = Line::total(&self.lines.0);
                    *self = Self {
                        standing: Standing::Unpaid,
                        total,
                        due: total + self.deposit,
                        ended_at: None,
                        ..revived
                    };
                }
                // Once its money has gone back, an order stays dead.
                Err(error) if error.is_refusal() => (self.standing, self.lines.0) = (Standing::Ended, Vec::new()),
                Err(error) => return Err(error),
            }
        }

        let applied = payment.amount.min(self.due);
        self.due -= applied;
        if self.standing == Standing::Ended {
            self.post(tx, Account::Held, Account::Receivable, applied, Some(payment)).await?;
        }
        if applied < payment.amount {
            refunds::request(tx, self, payment, payment.amount - applied, RefundReason::Excess).await?;
        }
        let is_paid_up = applied.is_positive() && self.due == Money::ZERO;
        if is_paid_up {
            payments::close_attempts(tx, self).await?;
        }
        if is_paid_up && self.standing != Standing::Ended { self.open(tx).await } else { self.money_moved(tx).await }
    }

    /// The first bill, or what was asked for later, is paid.
    async fn open(&mut self, tx: &mut Tx) -> Result<()> {
        if self.paid_at.is_none() {
            self.paid_at = Some(tx.now);
            self.welcome(tx).await?;
        }
        (self.standing, self.expires_at) = (Standing::Open, None);
        self.save(tx).await?;
        tx.app.module::<Commerce>().handler(&self.kind)?.paid(tx, self).await
    }

    /// Saves the amounts, and lets the line finish the order if nothing is outstanding any more.
    pub async fn money_moved(&mut self, tx: &mut Tx) -> Result<()> {
        self.save(tx).await?;
        let state_before = self.state.clone();
        if self.is_settled() {
            tx.app.module::<Commerce>().handler(&self.kind)?.settled(tx, self).await?;
        }
        if self.state == state_before { self.announce(tx) } else { Ok(()) }
    }

    async fn save(&self, tx: &mut Tx) -> Result<()> {
        let Self { id, standing, lines, total, paid, refunded, refunding, due, expires_at, paid_at, ended_at, .. } =
            self;
        self.publish(tx, WebhookEvent::OrderUpdated);
        tx.queue(
            "update orders set standing = $2, lines = $3, total = $4, paid = $5, refunded = $6, refunding = $7, due = $8,
                               expires_at = $9, paid_at = $10, ended_at = $11, deposit = $12, frozen = $13, released = $14
             where id = $1",
            params![id, standing, lines, total, paid, refunded, refunding, due, expires_at, paid_at, ended_at, self.deposit, self.frozen, self.released],
        ).await
    }
}
