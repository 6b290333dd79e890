//! Giving buyers what they paid for.

use base::{AsJson, Money, Result};
use commerce::offers::{Perk, PerkId};
use commerce::orders::{CommonLine, Line};
use commerce::refunds::RefundReason;
use db::params;
use platform::Tx;

use super::{Event, ItemState, MACHINE, Purchase, PurchaseItem, State};
use crate::SalesRefusal;

impl Purchase<'_> {
    pub(super) async fn hand_over(
        &mut self,
        tx: &mut Tx,
        chosen: impl Fn(&PurchaseItem) -> bool + Send + Sync,
    ) -> Result<()> {
        for index in 0..self.items.len() {
            let item = &mut self.items[index];
            if item.is_owed() && chosen(item) {
                item.handed_over_at = Some(tx.now);
                item.save(tx).await?;
            }
        }
        if self.items.iter().any(PurchaseItem::is_owed) { Ok(()) } else { self.finish(tx, RefundReason::Excess).await }
    }

    /// Bills what was handed over, and refunds the rest.
    pub(super) async fn finish(&mut self, tx: &mut Tx, reason: RefundReason) -> Result<()> {
        let released = self.items.iter().filter(|item| item.state == ItemState::Released);
        let codes = Vec::from_iter(released.map(|item| item.stock_id.to_string()));
        let is_kept = |line: &Line| line.code.as_deref().is_none_or(|code| !codes.iter().any(|gone| gone == code));
        let (mut lines, gone): (Vec<Line>, Vec<Line>) = self.order.lines().iter().cloned().partition(is_kept);
        // What staff have refunded so far is taken to have been for these.
        let (mut uncovered, now) = (Line::total(&gone), tx.now);
        for refund in lines.iter_mut().filter(|line| line.is(CommonLine::Refund)) {
            let covered = uncovered.min(-refund.amount);
            (refund.amount, uncovered) = (refund.amount + covered, uncovered - covered);
        }
        lines.retain(|line| !line.is(CommonLine::Refund) || line.amount != Money::ZERO);
        self.order.apply(tx, &MACHINE, Event::Fulfil).await?;
        self.order.settle(tx, lines, now, reason).await
    }

    /// Staff have handed over everything that was owed, from behind a door too.
    pub async fn fulfil(mut self, tx: &mut Tx) -> Result<()> {
        if self.state()? == State::PendingPayment {
            return Err(SalesRefusal::NotPaid.into());
        }
        self.stop_unlocking(tx).await?;
        self.hand_over(tx, |_| true).await
    }

    pub(super) async fn issue_perks(&self, tx: &mut Tx) -> Result<()> {
        let Some(sale) = self.record.sale_id else { return Ok(()) };
        let Some(AsJson::<Perk>(perk)) = tx.value("select perk from sales where id = $1", params![sale]).await? else {
            return Ok(());
        };
        for _ in 0..self.items[0].quantity {
            let (coupon, card) = match perk.issue(tx, self.order.member_id).await? {
                PerkId::Coupon(id) => (Some(id), None),
                PerkId::Card(id) => (None, Some(id)),
            };
            let sql = "insert into purchase_perks (order_id, coupon_id, card_id) values ($1, $2, $3)";
            tx.execute(sql, params![self.order.id, coupon, card]).await?;
        }
        Ok(())
    }

    /// A part of a coupon or a card is refunded for what is left unused, so the member keeps only those still paid in full.
    pub async fn take_back_unpaid_perks(&self, tx: &mut Tx) -> Result<()> {
        let (price, quantity) =
            (self.order.lines().first().map_or(0, |goods| goods.amount.minor()), self.items[0].quantity);
        self.take_back_perks(
            tx,
            (self.order.total.minor() * i64::from(quantity)).checked_div(price).unwrap_or(0) as usize,
        )
        .await
    }

    pub(super) async fn take_back_perks(&self, tx: &mut Tx, kept: usize) -> Result<()> {
        let sql = "select coupon_id, card_id from purchase_perks where order_id = $1 order by coupon_id, card_id";
        for (coupon, card) in
            tx.rows::<(Option<_>, Option<_>)>(sql, params![self.order.id]).await?.into_iter().skip(kept)
        {
            if let Some(perk) = coupon.map(PerkId::Coupon).or(card.map(PerkId::Card)) {
                perk.take_back(tx).await?;
            }
        }
        Ok(())
    }
}
