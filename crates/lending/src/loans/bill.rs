//! Bringing a loan's bill, its member's credit and its owner's compensation into line with the facts.

use base::{Duration, Money, Result, Word};
use commerce::orders::{CommonLine, Line, Standing};
use commerce::refunds::RefundReason;
use commerce::wallet;
use platform::alerts::AlertKind;
use platform::{Tx, outages};

use super::penalties::{Conduct, LineKind};
use super::{Event, Loan, State};
use crate::copies::BookCopy;
use crate::{LendingRefusal, credit};

const PAYOUT_SPENT: AlertKind =
    AlertKind::new("payout_spent", "Compensation could not be taken back", "赔偿金没能从书主那里收回");

impl Loan<'_> {
    /// Returns how late the loan is.
    pub(super) async fn assess(&mut self, tx: &mut Tx) -> Result<Duration> {
        let record = &self.record;
        let until = record.returned_at.or(record.lost_at).or(record.stopped_at).unwrap_or(tx.now);
        let late_by = match record.due_at {
            Some(due_at) if until > due_at && !record.forgiven => {
                until - due_at - outages::within(tx, due_at, until).await?
            }
            _ => Duration::ZERO,
        };
        let conduct = Conduct {
            is_no_show: record.no_show && !record.blameless,
            late_by,
            is_lost_or_damaged: record.loss.is_some(),
            has_blocked_cell: record.blocked,
            has_returned: record.returned_at.is_some() && !record.forgiven,
        };
        let has_fallen_through = matches!(self.state()?, State::Expired | State::Cancelled) && !record.holds_cell;
        self.record.is_open = !has_fallen_through && record.returned_at.is_none() && record.lost_at.is_none();
        self.bill(tx, conduct.lines(self.terms(), self.record.price)).await?;
        credit::bring_to(tx, self.order.member_id, self.order.id, &conduct.points(&self.rules)).await?;
        self.pay_owner(tx).await.map(|()| late_by)
    }

    /// What staff have waived or refunded stays on the bill.
    async fn bill(&mut self, tx: &mut Tx, mut lines: Vec<Line>) -> Result<()> {
        lines.extend(
            self.order.lines().iter().filter(|line| CommonLine::from_word(line.kind.as_str()).is_ok()).cloned(),
        );
        let lines = Line::never_below_zero(lines);
        let (has_changed, now) = (lines != self.order.lines(), tx.now);
        match self.order.standing {
            Standing::Lapsed => return Ok(()),
            Standing::Ended if !has_changed => {}
            _ if !self.record.is_open => {
                let reason = if self.record.picked_up_at.is_some() {
                    RefundReason::Settlement
                } else {
                    RefundReason::Cancellation
                };
                self.order
                    .settle(tx, lines, self.record.returned_at.or(self.record.lost_at).unwrap_or(now), reason)
                    .await?;
            }
            _ if has_changed => self.order.run_up(tx, lines).await?,
            _ => {}
        }
        match (self.state()?, self.order.due.is_positive()) {
            (State::Returned, false) => self.apply(tx, Event::Settle).await,
            (State::Settled, true) => self.apply(tx, Event::Reopen).await,
            _ if has_changed => self.order.announce(tx),
            _ => Ok(()),
        }
    }

    /// The fine is the first to be waived and the first to be paid. The rest is compensation, which is the owner's.
    async fn pay_owner(&mut self, tx: &mut Tx) -> Result<()> {
        let Some(owner) = self.record.owner_id else { return Ok(()) };
        let compensation = self.order.lines().iter().filter(|line| line.is(LineKind::Compensation));
        let billed = compensation.map(|line| line.amount).sum::<Money>().min(self.order.total);
        let owed = if self.order.standing == Standing::Ended { billed - self.order.due } else { Money::ZERO };
        let change = owed.max(Money::ZERO) - self.record.paid_to_owner;
        if change == Money::ZERO {
            return Ok(());
        }
        let moved = wallet::pay_out(tx, self.order, owner, change).await?;
        self.record.paid_to_owner += moved;
        if moved == change {
            return PAYOUT_SPENT.resolve(tx, &self.order.id.to_string()).await;
        }
        // Otherwise two members could lose and find one book over and over, at the shop's expense.
        BookCopy::load(tx, self.record.copy_id).await?.review_again(tx).await?;
        PAYOUT_SPENT.raise(tx, &self.order.id.to_string(), self.order.whereabouts()).await
    }

    pub async fn refund_in_full(&mut self, tx: &mut Tx) -> Result<()> {
        match self.state()? {
            state if state.is_reserved() => self.call_off(tx).await,
            _ if self.record.is_open => Err(LendingRefusal::StillOut.into()),
            _ if !self.order.total.is_positive() => Err(base::Refusal::wrong_state().into()),
            _ => self.order.correct(tx, self.order.lines_and(Line::new(CommonLine::Refund, -self.order.total))).await,
        }
    }
}
