//! Reconciling a bill. Each step can be repeated, and a later version of the bill takes the place of an earlier one.

use std::collections::BTreeMap;

use base::{Found, Id, Money, OrderId, Result, ShopId};
use connectors::merchants::{BillLine, Movement};
use db::{id_list, params};
use platform::{Actor, App, Cause, Tx};

use super::discrepancies::{self, DiscrepancyKind, Finding};
use super::matching::{self, BATCH, Entry};
use super::{BILL_UNAVAILABLE, Bill, BillState, Merchant};
use crate::ledger::{Account, Occasion};
use crate::payments::{self, Payment, PaymentId, PaymentState, Verdict};
use crate::providers::{Provider, references};
use crate::refunds::RefundId;

impl Bill {
    pub(super) async fn reconcile(
        &self,
        app: &App,
        cause: &Cause,
        merchant: &Merchant,
        lines: &[BillLine],
    ) -> Result<()> {
        let mut entries = matching::entries(&mut app.db.read().await?, self.account_id, lines).await?;
        let silence = self.apply_unheard(app, cause, merchant, lines.iter().zip(&mut entries).collect()).await?;

        let matched = Vec::from_iter(lines.iter().zip(entries));
        // In batches, since a long transaction would hold up bookings.
        for batch in matched.chunks(BATCH) {
            app.write(cause, async |tx| self.mark_billed(tx, batch).await).await?;
        }
        app.write(cause, async |tx| {
            let mut findings = Vec::from_iter(matched.iter().filter_map(|(line, entry)| finding(line, *entry)));
            Self::lock(tx, self.id).await?;
            findings.extend(self.missing(tx, merchant).await?);
            discrepancies::replace(tx, self, &merchant.account, &findings).await?;
            self.post_fees(tx, merchant, &matched).await?;
            self.record_totals(tx, lines, silence.as_deref()).await
        })
        .await
    }

    /// A bill can be uploaded, and a file can say anything. So it is the provider's answer to a query that is applied.
    /// If the provider does not answer, this stops, and says why.
    async fn apply_unheard(
        &self,
        app: &App,
        cause: &Cause,
        merchant: &Merchant,
        lines: Vec<(&BillLine, &mut Option<Entry>)>,
    ) -> Result<Option<String>> {
        let (provider, cause): (&dyn Provider, _) =
            (&*merchant.account, Cause { actor: Actor::Provider, ..cause.clone() });
        for (line, entry) in lines {
            let Some(entry) = entry.as_mut().filter(|entry| line.movement == Movement::Payment && !entry.is_booked)
            else {
                continue;
            };
            let payment = Payment::load(&mut app.db.read().await?, PaymentId::from_key(entry.key)).await?;
            if payment.state == PaymentState::Succeeded {
                entry.is_booked = payment.is_collected();
                continue;
            }
            let receipt = match provider.query(app, &payment).await {
                Ok(Some(receipt)) => receipt,
                Ok(None) => continue,
                Err(error) => return Ok(Some(error.to_string())),
            };
            let apply = async |tx: &mut Tx| {
                let verdict = payments::apply(tx, provider, &receipt).await?;
                if verdict == Verdict::Applied {
                    tx.execute("update bills set applied = applied + 1 where id = $1", params![self.id]).await?;
                }
                Ok(matches!(verdict, Verdict::Applied | Verdict::Known))
            };
            entry.is_booked = app.write(&cause, apply).await?;
        }
        Ok(None)
    }

    async fn mark_billed(&self, tx: &mut Tx, batch: &[(&BillLine, Option<Entry>)]) -> Result<()> {
        for (table, movement) in [("payments", Movement::Payment), ("refunds", Movement::Refund)] {
            let booked = batch
                .iter()
                .filter_map(|(line, entry)| entry.filter(|entry| entry.is_booked && line.movement == movement));
            let (list, mut values) = id_list(booked.map(|entry| PaymentId::from_key(entry.key)));
            values.extend_from_slice(params![self.id]);
            tx.execute(&format!("update {table} set bill_id = ${} where id in {list}", values.len()), &values).await?;
        }
        Ok(())
    }

    /// What we have as moved on this day, and no bill has shown.
    async fn missing(&self, tx: &mut Tx, merchant: &Merchant) -> Result<Vec<Finding>> {
        let (start, end) = merchant.zone.day(self.date).found()?;
        let missing = |movement, reference, transaction_id, order_id, amount| Finding {
            kind: DiscrepancyKind::Missing,
            movement,
            reference,
            transaction_id,
            order_id: Some(order_id),
            billed: None,
            expected: Some(amount),
        };
        let clauses = "where account_id = $1 and received_at >= $2 and received_at < $3 and bill_id is null";
        let payments: Vec<Payment> = tx.all(clauses, params![self.account_id, start, end]).await?;
        let mut findings = Vec::from_iter(payments.iter().map(|payment| {
            let attempt = payment.attempt();
            missing(
                Movement::Payment,
                attempt.reference,
                attempt.transaction_id.unwrap_or_default().into(),
                payment.order_id,
                attempt.taken,
            )
        }));
        let sql = "select refunds.id, salt, round, refunds.order_id, refunds.amount from refunds join payments on payments.id = payment_id
                   where account_id = $1 and sent_at >= $2 and sent_at < $3 and refunds.bill_id is null";
        let refunds: Vec<(RefundId, String, u32, OrderId, Money)> =
            tx.rows(sql, params![self.account_id, start, end]).await?;
        findings.extend(refunds.into_iter().map(|(id, salt, round, order, amount)| {
            missing(Movement::Refund, references::of(id, &salt, round), String::new(), order, amount)
        }));
        Ok(findings)
    }

    /// Each shop bears the fees of its own orders. Only what has not been posted yet is.
    async fn post_fees(&self, tx: &mut Tx, merchant: &Merchant, matched: &[(&BillLine, Option<Entry>)]) -> Result<()> {
        let sql = "select shop_id, cast(sum(case debit when 'fees' then -amount else amount end) as bigint) from ledger
                   where bill_id = $1 group by shop_id";
        let mut unposted = BTreeMap::<Option<ShopId>, Money>::from_iter(tx.rows(sql, params![self.id]).await?);
        for (line, entry) in matched {
            *unposted.entry(entry.map(|entry| entry.shop_id).or(merchant.account.shop_id)).or_default() += line.fee;
        }
        for (shop_id, fees) in unposted {
            let occasion = Occasion { shop_id, bill_id: Some(self.id), ..Occasion::default() };
            occasion.send(tx, Account::Fees, merchant.account.name(), fees).await?;
        }
        Ok(())
    }

    /// With an `error`, an awaited bill stays so, and is tried again.
    async fn record_totals(&self, tx: &mut Tx, lines: &[BillLine], error: Option<&str>) -> Result<()> {
        let [received, refunded] = [Movement::Payment, Movement::Refund].map(|movement| {
            lines.iter().filter(|line| line.movement == movement).map(|line| line.amount).sum::<Money>()
        });
        let (fees, count, now) = (lines.iter().map(|line| line.fee).sum::<Money>(), lines.len() as i64, tx.now);
        let sql = "update bills set state = $2, lines = $3, received = $4, refunded = $5, fees = $6, reconciled_at = $7, error = $8
                   where id = $1";
        let state =
            if error.is_some() && self.state == BillState::Awaited { self.state } else { BillState::Reconciled };
        tx.execute(sql, params![self.id, state, count, received, refunded, fees, now, error]).await?;
        BILL_UNAVAILABLE.resolve(tx, &self.id.to_string()).await
    }
}

fn finding(line: &BillLine, entry: Option<Entry>) -> Option<Finding> {
    let kind = match entry {
        Some(entry) if entry.amount != line.amount => DiscrepancyKind::WrongAmount,
        Some(entry) if entry.is_booked => return None,
        _ => DiscrepancyKind::Unknown,
    };
    Some(Finding {
        kind,
        movement: line.movement,
        reference: line.reference.clone(),
        transaction_id: line.transaction_id.clone(),
        order_id: entry.map(|entry| entry.order_id),
        billed: Some(line.amount),
        expected: entry.filter(|_| kind == DiscrepancyKind::WrongAmount).map(|entry| entry.amount),
    })
}
