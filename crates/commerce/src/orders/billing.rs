//! Every change to an order's amounts, each with its ledger postings.

use base::{Label, Moment, Money, Name, Result};
use db::params;
use platform::Tx;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Order, Standing};
use crate::Commerce;
use crate::ledger::Account;
use crate::payments::{self, Payment};
use crate::refunds::{self, RefundReason};

/// One item on a bill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Line {
    pub kind: Label,
    #[serde(deserialize_with = "Money::deserialize_computed")]
    pub amount: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<i64>,
}

impl Line {
    pub fn new(kind: impl Into<Label>, amount: Money) -> Self {
        Self { kind: kind.into(), amount, code: None, name: None, minutes: None }
    }

    pub fn total(lines: &[Self]) -> Money {
        lines.iter().map(|line| line.amount).sum()
    }
}

impl Order {
    pub fn lines(&self) -> &[Line] {
        if self.standing == Standing::Lapsed { &[] } else { &self.lines.0 }
    }

    pub fn is_settled(&self) -> bool {
        self.standing == Standing::Ended && self.due == Money::ZERO && self.refunding == Money::ZERO
    }

    /// Ends an unpaid hold, leaving the way open for late money.
    pub async fn lapse(&mut self, tx: &mut Tx) -> Result<()> {
        (self.standing, self.total, self.due) = (Standing::Lapsed, Money::ZERO, Money::ZERO);
        self.ended_at = self.expires_at.take();
        payments::close_attempts(tx, self).await?;
        self.save(tx).await
    }

    /// Shows a running charge. Nothing falls due until [`Order::settle`].
    pub async fn run_up(&mut self, tx: &mut Tx, lines: Vec<Line>) -> Result<()> {
        (self.total, self.lines.0) = (Line::total(&lines), lines);
        self.save(tx).await
    }

    /// Makes `lines` the final bill: what is held covers it, the rest is refunded, and a shortfall becomes due.
    /// It can be called again to correct an earlier final bill.
    pub async fn settle(&mut self, tx: &mut Tx, lines: Vec<Line>, as_of: Moment, reason: RefundReason) -> Result<()> {
        let (earned, owed) = if self.standing == Standing::Ended { (self.total, self.due) } else { <_>::default() };
        let had_a_bill = self.due.is_positive();
        (self.standing, self.total, self.lines.0) = (Standing::Ended, Line::total(&lines), lines);
        let surplus = self.paid - self.refunded - self.refunding - self.total;
        self.due = (-surplus).max(Money::ZERO);
        (self.expires_at, self.ended_at) = (None, self.ended_at.or(Some(as_of)));

        tx.journal(self.id, self.note("billed").amount(self.total)).await?;

        self.post(tx, Account::Held, Account::Revenue, self.total - earned, None).await?;
        self.post(tx, Account::Receivable, Account::Held, self.due - owed, None).await?;
        if had_a_bill {
            payments::close_attempts(tx, self).await?;
        }
        if surplus.is_positive() {
            refunds::spread(tx, self, surplus, reason).await?;
        }
        self.save(tx).await
    }

    /// Applies money up to what is due, and refunds the rest. Money is never dropped.
    pub(crate) async fn receive(&mut self, tx: &mut Tx, payment: &Payment) -> Result<()> {
        let handler = tx.app.module::<Commerce>().handler(&self.kind)?;
        self.paid += payment.amount;
        self.post(tx, Account::Provider, Account::Held, payment.amount, Some(payment)).await?;
        tx.journal(self.id, self.note("payment_received").amount(payment.amount)).await?;

        if self.standing == Standing::Lapsed {
            let mut revived = self.clone();
            match tx.step(async |tx| handler.revive(tx, &mut revived).await).await? {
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
        if applied.is_positive() && self.due == Money::ZERO {
            payments::close_attempts(tx, self).await?;
        }
        if self.standing == Standing::Unpaid && self.due == Money::ZERO {
            (self.standing, self.expires_at, self.paid_at) = (Standing::Open, None, Some(tx.now));
            self.save(tx).await?;
            return handler.paid(tx, self).await;
        }
        self.money_moved(tx).await
    }

    /// Saves the amounts, and lets the line finish the order if nothing is outstanding any more.
    pub(crate) async fn money_moved(&mut self, tx: &mut Tx) -> Result<()> {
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
        tx.execute(
            "update orders set standing = $2, lines = $3, total = $4, paid = $5, refunded = $6, refunding = $7, due = $8,
                               expires_at = $9, paid_at = $10, ended_at = $11
             where id = $1",
            params![id, standing, lines, total, paid, refunded, refunding, due, expires_at, paid_at, ended_at],
        )
        .await
        .map(drop)
    }
}
