//! Where a bill and the ledger disagree, and a person has to look.

use std::collections::HashSet;

use base::{Found, Id, Money, OrderId, Reason, Refusal, Result, words};
use connectors::merchants::Movement;
use db::params;
use jiff::civil::Date;
use platform::alerts::AlertKind;
use platform::http::{Answer, Filter, Json, Page, Paging, Path, Query};
use platform::services::ServiceAccount;
use platform::staff::{Accountant, Because};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Bill, BillId};
use crate::payments::PaymentId;
use crate::providers::references;
use crate::refunds::RefundId;

const BILL_DIFFERS: AlertKind =
    AlertKind::new("bill_differs", "A bill differs from the ledger", "账单与系统的账目不一致");

base::id!(DiscrepancyId, "dsc");

words! {
    pub enum DiscrepancyKind {
        WrongAmount = "wrong_amount",
        /// Only the bill has it.
        Unknown = "unknown",
        /// Only the ledger has it.
        Missing = "missing",
    }
}

pub struct Finding {
    pub kind: DiscrepancyKind,
    pub movement: Movement,
    pub reference: String,
    pub transaction_id: String,
    pub order_id: Option<OrderId>,
    pub billed: Option<Money>,
    pub expected: Option<Money>,
}

/// Makes `findings` the bill's discrepancies. Those that staff have resolved stay as they are.
pub(super) async fn replace(tx: &mut Tx, bill: &Bill, account: &ServiceAccount, findings: &[Finding]) -> Result<()> {
    let known: Vec<(DiscrepancyId, bool)> =
        tx.rows("select id, note is null from discrepancies where bill_id = $1", params![bill.id]).await?;
    let mut found = HashSet::new();
    for Finding { kind, movement, reference, transaction_id, order_id, billed, expected } in findings {
        let sql = "insert into discrepancies (bill_id, kind, movement, reference, transaction_id, order_id, billed, expected)
                   values ($1, $2, $3, $4, $5, $6, $7, $8)
                   on conflict (bill_id, kind, movement, reference, transaction_id) do update set billed = $7, expected = $8 returning id";
        let values = params![bill.id, kind, movement, reference, transaction_id, order_id, billed, expected];
        found.extend(tx.value::<DiscrepancyId>(sql, values).await?);
    }
    for (id, is_open) in known {
        if !found.remove(&id) && is_open {
            withdraw(tx, id, bill.id).await?;
        }
    }
    if !found.is_empty() {
        BILL_DIFFERS.raise(tx, &bill.id.to_string(), account.whereabouts(Some(bill.date.to_string()))).await?;
    }
    withdraw_billed(tx, bill.id).await
}

/// Money that moved around midnight can be missing from one day's bill, and turn up on another's.
async fn withdraw_billed(tx: &mut Tx, billed_on: BillId) -> Result<()> {
    let sql =
        "select id, bill_id, reference from discrepancies where note is null and kind = 'missing' and bill_id <> $1";
    for (id, bill, reference) in tx.rows::<(DiscrepancyId, BillId, String)>(sql, params![billed_on]).await? {
        let (payment, refund) = (references::id_in::<PaymentId>(&reference), references::id_in::<RefundId>(&reference));
        let sql = "select 1 from payments where id = $1 and bill_id = $3 union all select 1 from refunds where id = $2 and bill_id = $3";
        if tx.exists(sql, params![payment, refund, billed_on]).await? {
            withdraw(tx, id, bill).await?;
        }
    }
    Ok(())
}

async fn withdraw(tx: &mut Tx, id: DiscrepancyId, bill: BillId) -> Result<()> {
    tx.execute("delete from discrepancies where id = $1", params![id]).await?;
    resolve_alert_if_clear(tx, bill).await
}

async fn resolve_alert_if_clear(tx: &mut Tx, bill: BillId) -> Result<()> {
    let differs =
        tx.exists("select 1 from discrepancies where bill_id = $1 and note is null limit 1", params![bill]).await?;
    if differs { Ok(()) } else { BILL_DIFFERS.resolve(tx, &bill.to_string()).await }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_discrepancies)).routes(routes!(resolve_discrepancy))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct DiscrepancyRecord from "discrepancies join bills on bills.id = bill_id join service_accounts on service_accounts.id = account_id" {
        id: DiscrepancyId = "discrepancies.id",
        bill_id: BillId,
        account_name: String = "name",
        #[schema(value_type = String, format = Date)]
        date: Date = "day",
        kind: DiscrepancyKind,
        movement: Movement,
        /// The merchant's number for it.
        reference: Option<String> = "nullif(reference, '')",
        /// The provider's number for it.
        transaction_id: Option<String> = "nullif(transaction_id, '')",
        order_id: Option<OrderId>,
        /// What the bill says.
        billed: Option<Money>,
        /// What the ledger says.
        expected: Option<Money>,
        resolved: bool = "note is not null",
        /// What staff found.
        note: Option<Reason>,
    }
}

#[derive(Serialize, ToSchema)]
struct Discrepancy {
    #[serde(flatten)]
    record: DiscrepancyRecord,
    order_number: Option<String>,
}

impl From<DiscrepancyRecord> for Discrepancy {
    fn from(record: DiscrepancyRecord) -> Self {
        Self { order_number: record.order_id.map(OrderId::number), record }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct DiscrepancyFilter {
    resolved: Option<bool>,
}

/// Lists where bills and the ledger disagree.
#[utoipa::path(get, path = "/admin/discrepancies", tag = "bills", params(DiscrepancyFilter, Paging), responses((status = 200, body = Page<Discrepancy>)))]
async fn list_discrepancies(
    staff: Accountant,
    paging: Paging,
    Query(only): Query<DiscrepancyFilter>,
) -> Result<Json<Page<Discrepancy>>> {
    let filter = Filter::default().and_always(match only.resolved {
        Some(true) => "note is not null",
        Some(false) => "note is null",
        None => "true",
    });
    let mut connection = staff.app.db.read().await?;
    let page = paging
        .newest_first(&mut connection, "discrepancies.id", filter, |found: &DiscrepancyRecord| found.id.key())
        .await?;
    Ok(Json(page.map(Discrepancy::from)))
}

/// Records what staff found. It moves no money.
#[utoipa::path(post, path = "/admin/discrepancies/{id}/resolve", tag = "bills", request_body = Because, responses((status = 200, body = Discrepancy)))]
async fn resolve_discrepancy(
    staff: Accountant,
    Path(id): Path<DiscrepancyId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    let load =
        async |tx: &mut Tx| tx.find::<DiscrepancyRecord>("where discrepancies.id = $1", params![id]).await?.found();
    staff
        .because(&input.reason)
        .ok(async |tx| {
            let bill = load(tx).await?.bill_id;
            Bill::lock(tx, bill).await?;
            if tx
                .execute("update discrepancies set note = $2 where id = $1 and note is null", params![id, input.reason])
                .await?
                == 0
            {
                return Err(Refusal::wrong_state().into());
            }
            resolve_alert_if_clear(tx, bill).await?;
            load(tx).await.map(Discrepancy::from)
        })
        .await
}
