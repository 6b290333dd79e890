//! Stripe has no bill, so its balance transactions of a UTC day stand for one.

use anyhow::Context;
use base::Money;
use jiff::civil::Date;
use serde::Deserialize;

use super::wire::List;
use super::{Metadata, Stripe};
use crate::Outcome;
use crate::merchants::bills::{Row, read_csv, storable};
use crate::merchants::{Abilities, BillLine, Home, Movement, Unreadable};

#[derive(Deserialize)]
struct Transaction {
    id: String,
    reporting_category: String,
    currency: String,
    #[serde(deserialize_with = "Money::deserialize_computed")]
    fee: Money,
    source: Option<Box<serde_json::value::RawValue>>,
}

/// A charge or a refund, in the currency that the guest paid in.
#[derive(Deserialize)]
struct Source {
    id: String,
    amount: Money,
    amount_captured: Option<Money>,
    payment_intent: Option<String>,
    #[serde(default)]
    metadata: Metadata,
}

fn movement(reporting_category: &str) -> Option<Movement> {
    match reporting_category {
        "charge" => Some(Movement::Payment),
        "refund" => Some(Movement::Refund),
        _ => None,
    }
}

impl Stripe<'_> {
    pub(super) async fn list_balance(&self, date: Date) -> Outcome<Vec<BillLine>> {
        let (start, end) = self.keys.zone().day(date).context("no such day")?;
        let [start, end] = [start, end].map(|moment| (moment.millis() / 1000).to_string());
        let (mut lines, mut last) = (Vec::new(), None::<String>);
        loop {
            let mut query =
                vec![("created[gte]", &*start), ("created[lt]", &end), ("limit", "100"), ("expand[]", "data.source")];
            query.extend(last.as_deref().map(|id| ("starting_after", id)));
            let page: List<Transaction> = self.get("/v1/balance_transactions", &query).await?;
            last = page.data.last().filter(|_| page.has_more).map(|transaction| transaction.id.clone());
            for Transaction { reporting_category, currency, fee, source, .. } in page.data {
                let Some((movement, source)) = movement(&reporting_category).zip(source) else { continue };
                let source: Source = serde_json::from_str(source.get())?;
                lines.push(BillLine {
                    date,
                    movement,
                    reference: storable(&source.metadata.reference),
                    transaction_id: source
                        .payment_intent
                        .filter(|_| movement == Movement::Payment)
                        .unwrap_or(source.id),
                    amount: source.amount_captured.unwrap_or(source.amount),
                    // The ledger has one currency, so a fee in another is left out.
                    fee: if currency.eq_ignore_ascii_case(&self.home.currency) { fee } else { Money::ZERO },
                });
            }
            if last.is_none() {
                return Ok(lines);
            }
        }
    }
}

/// Reads the itemised report "Balance change from activity", exported with its metadata.
pub fn read(file: &[u8], home: &Home) -> Result<Vec<BillLine>, Unreadable> {
    read_csv(&encoding_rs::UTF_8.decode(file).0, true, |row: &Row| {
        if row.cells.len() < row.headings.len() {
            return Err(Unreadable::cut_short());
        }
        let Some(movement) = movement(row.text("reporting_category")?) else { return Ok(None) };
        if !row.text("currency")?.eq_ignore_ascii_case(&home.currency) {
            return Err(Unreadable::new("This report is in another currency.", "这份报表使用的是其他货币。"));
        }
        let gross = row.amount("gross", home.decimals)?;
        let (reference, transaction_id, amount) = match movement {
            Movement::Payment => ("payment_metadata[reference]", "payment_intent_id", gross),
            Movement::Refund => ("refund_metadata[reference]", "source_id", -gross),
        };
        Ok(Some(BillLine {
            date: row.date("created_utc")?,
            movement,
            reference: storable(row.text(reference)?),
            transaction_id: storable(row.text(transaction_id)?),
            amount,
            fee: row.amount("fee", home.decimals)?,
        }))
    })
}
