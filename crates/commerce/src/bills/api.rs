//! Finance looks at bills, and has one reconciled now.

use base::{Error, Found, Id, Name, Phrase, Refusal, Result, ensure_valid};
use connectors::merchants::Unreadable;
use db::params;
use jiff::civil::Date;
use platform::heavy::Lane;
use platform::http::{Answer, Call, FileBody, Filter, Json, Page, Paging, Query};
use platform::services::{ServiceAccountId, ServiceRefusal};
use platform::staff::Accountant;
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Bill, BillState, Merchant};

const FIRST_YEAR: i16 = 2020;

static READING: Lane = Lane::new(1);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_merchant_accounts))
        .routes(routes!(list_bills, fetch_bill))
        .routes(routes!(upload_bill))
}

#[derive(Serialize, ToSchema)]
struct MerchantAccount {
    id: ServiceAccountId,
    name: Name,
    retired: bool,
}

/// Lists the service accounts that take payments, without their set-up.
#[utoipa::path(get, path = "/admin/merchant-accounts", tag = "bills", responses((status = 200, body = Page<MerchantAccount>)))]
async fn list_merchant_accounts(staff: Accountant) -> Json<Page<MerchantAccount>> {
    let accounts = staff.app.service_accounts();
    let merchants = accounts.iter().filter(|account| account.setup.abilities().is_some());
    Json(Page::whole(
        merchants
            .map(|account| MerchantAccount { id: account.id, name: account.name.clone(), retired: account.retired })
            .collect(),
    ))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct BillFilter {
    account_id: Option<ServiceAccountId>,
}

/// Lists the bills that are due or have been asked for.
#[utoipa::path(get, path = "/admin/bills", tag = "bills", params(BillFilter, Paging), responses((status = 200, body = Page<Bill>)))]
async fn list_bills(staff: Accountant, paging: Paging, Query(only): Query<BillFilter>) -> Result<Json<Page<Bill>>> {
    let filter = Filter::default()
        .and("(state <> 'awaited' or error is not null or due_at <= $)", staff.app.clock.now())
        .and_if_some("account_id = $", only.account_id);
    paging
        .newest_first(&mut staff.app.db.read().await?, "bills.id", filter, |bill: &Bill| bill.id.key())
        .await
        .map(Json)
}

impl Merchant {
    fn is_over(&self, call: &Call, date: Date) -> bool {
        date.year() >= FIRST_YEAR && date < self.day_of(call.app.clock.now())
    }

    /// A bill that no job awaits is unavailable until it has been reconciled.
    async fn bill_of(&self, call: &Call, date: Date) -> Result<Bill> {
        let id = self.account.id;
        call.app
            .write(&call.cause, async |tx| {
                Bill::create(tx, id, date, BillState::Unavailable).await?;
                tx.find("where account_id = $1 and day = $2", params![id, date]).await?.found()
            })
            .await
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BillRequest {
    account_id: ServiceAccountId,
    #[schema(value_type = String, format = Date)]
    date: Date,
}

/// Fetches a day's bill and reconciles it. Doing so again changes nothing.
#[utoipa::path(post, path = "/admin/bills", tag = "bills", request_body = BillRequest, responses((status = 200, body = Bill)))]
async fn fetch_bill(staff: Accountant, Json(BillRequest { account_id, date }): Json<BillRequest>) -> Result<Answer> {
    let merchant = Merchant::find(&staff.app, account_id).named_by("account_id")?;
    ensure_valid(
        merchant.is_over(&staff, date),
        "date",
        "Choose a recent day that is over.",
        "请选择近期已经结束的一天。",
    )?;
    let bill = merchant.bill_of(&staff, date).await?;
    if !bill.fetch(&staff.app, &staff.cause, &merchant).await? && bill.state == BillState::Reconciled {
        return Err(ServiceRefusal::Unavailable.into());
    }
    staff.ok(async |tx| Bill::load(tx, bill.id).await).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct BillSource {
    account_id: ServiceAccountId,
}

fn unreadable(Unreadable(why): Unreadable) -> Error {
    Refusal::new(422, "unreadable_bill", why).into()
}

/// Reconciles a bill as it was downloaded from the provider: each day in it that is over.
#[utoipa::path(post, path = "/admin/bill-files", tag = "bills", params(BillSource),
    request_body(content = FileBody, content_type = "application/octet-stream"), responses((status = 200, body = Page<Bill>)))]
async fn upload_bill(staff: Accountant, Query(source): Query<BillSource>, FileBody(file): FileBody) -> Result<Answer> {
    let merchant = Merchant::find(&staff.app, source.account_id).named_by("account_id")?;
    let (app, account) = (staff.app.clone(), merchant.account.clone());
    let mut lines = READING.run(async move { account.merchant(&app)?.read_bill(&file).map_err(unreadable) }).await?;
    lines.retain(|line| merchant.is_over(&staff, line.date));
    if lines.is_empty() {
        let why = Phrase::new(
            "This bill has no payment or refund of a day that is over.",
            "这份账单里没有今天之前的收款或退款。",
        );
        return Err(unreadable(Unreadable(why)));
    }
    lines.sort_by_key(|line| line.date);
    let mut bills = Vec::new();
    for day in lines.chunk_by(|one, next| one.date == next.date) {
        let bill = merchant.bill_of(&staff, day[0].date).await?;
        // A file that was cut at another midnight has only part of its first and last days.
        if day.len() as i64 >= bill.lines {
            bill.reconcile(&staff.app, &staff.cause, &merchant, day).await?;
        }
        bills.push(Bill::load(&mut staff.app.db.read().await?, bill.id).await?);
    }
    let page = Page::whole(bills);
    staff.ok(async |_| Ok(&page)).await
}
