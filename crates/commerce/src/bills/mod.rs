//! Each day's bill of each merchant account is fetched, and reconciled with what the ledger says.

mod api;
mod discrepancies;
mod matching;
mod reconcile;

use std::sync::Arc;

use base::{Duration, Found, Moment, Money, Result, Zone, days, minutes, words};
use db::{Connection, params};
use jiff::civil::Date;
use platform::alerts::AlertKind;
use platform::jobs::{Job, Run};
use platform::services::{ServiceAccount, ServiceAccountId};
use platform::{App, Cause, Routes, Tx};
use serde::Serialize;
use utoipa::ToSchema;

/// WeChat Pay has a day's bill ready after ten the next morning, Beijing time.
const READY_AT: jiff::civil::Time = jiff::civil::time(10, 30, 0, 0);
const BETWEEN_TRIES: Duration = minutes(60);
const TRIED_FOR: Duration = days(1);

const BILL_UNAVAILABLE: AlertKind =
    AlertKind::new("bill_unavailable", "A bill could not be fetched", "有一份账单没能下载");

base::id!(BillId, "bil");

words! {
    enum BillState { Awaited = "awaited", Reconciled = "reconciled", Unavailable = "unavailable" }
}

pub fn routes() -> Routes {
    api::routes().merge(discrepancies::routes())
}

db::record! {
    #[derive(Serialize, ToSchema)]
    #[schema(as = ProviderBill)]
    struct Bill from "bills join service_accounts on service_accounts.id = account_id" {
        id: BillId = "bills.id",
        account_id: ServiceAccountId,
        account_name: String = "name",
        /// In the provider's zone: UTC for Stripe, and otherwise Beijing's.
        #[schema(value_type = String, format = Date)]
        date: Date = "day",
        state: BillState,
        #[serde(skip)]
        due_at: Moment,
        lines: i64,
        received: Money,
        refunded: Money,
        fees: Money,
        /// How many payments were first heard of from it.
        applied: i64,
        open_discrepancies: i64 = "(select count(*) from discrepancies where bill_id = bills.id and note is null)",
        /// Why it is not reconciled yet.
        error: Option<String>,
        reconciled_at: Option<Moment>,
    }
}

impl Bill {
    async fn load(connection: &mut Connection, id: BillId) -> Result<Self> {
        connection.find("where bills.id = $1", params![id]).await?.found()
    }

    async fn lock(tx: &mut Tx, id: BillId) -> Result<Self> {
        tx.lock("select 1 from bills where id = $1", params![id]).await?;
        Self::load(tx, id).await
    }

    /// `None` if the day has one already.
    async fn create(
        tx: &mut Tx,
        account: ServiceAccountId,
        date: Date,
        state: BillState,
    ) -> Result<Option<(BillId, Moment)>> {
        let due_at = Zone::mainland_china().moment(date.tomorrow().ok().found()?.to_datetime(READY_AT));
        let sql = "insert into bills (account_id, day, state, due_at) values ($1, $2, $3, $4) on conflict do nothing returning id, due_at";
        tx.row(sql, params![account, date, state, due_at]).await
    }

    async fn expect(tx: &mut Tx, account: ServiceAccountId, date: Date) -> Result<()> {
        match Self::create(tx, account, date, BillState::Awaited).await? {
            Some((id, due_at)) => tx.schedule::<ReconcileBill>(id, due_at).await,
            None => Ok(()),
        }
    }

    /// Downloads and reconciles it. If it cannot be had, that is recorded, and this is false.
    async fn fetch(&self, app: &App, cause: &Cause, merchant: &Merchant) -> Result<bool> {
        match async { merchant.account.merchant(app)?.fetch_bill(self.date).await }.await {
            // A provider says the same of a day without trade as of a bill that it no longer keeps.
            Ok(lines) if lines.is_empty() && self.lines > 0 => Ok(true),
            Ok(lines) => self.reconcile(app, cause, merchant, &lines).await.map(|()| true),
            Err(failure) => {
                let (sql, error) =
                    ("update bills set error = $2 where id = $1 and state <> 'reconciled'", failure.to_string());
                app.write(cause, async |tx| tx.execute(sql, params![self.id, error]).await.map(|_| false)).await
            }
        }
    }
}

/// A merchant account, with the zone of the days that its bills cover.
struct Merchant {
    account: Arc<ServiceAccount>,
    zone: Zone,
}

impl Merchant {
    fn find(app: &App, id: ServiceAccountId) -> Option<Self> {
        let account = app.service_account(id)?;
        Some(Self { zone: account.setup.abilities()?.zone(), account })
    }

    fn day_of(&self, moment: Moment) -> Date {
        self.zone.local(moment).date()
    }
}

/// Money may move through this account today.
pub async fn expect_today(tx: &mut Tx, account: Option<ServiceAccountId>) -> Result<()> {
    let Some(merchant) = account.and_then(|id| Merchant::find(&tx.app, id)) else { return Ok(()) };
    let today = merchant.day_of(tx.now);
    Bill::expect(tx, merchant.account.id, today).await
}

pub struct ReconcileBill;

impl Job for ReconcileBill {
    const KIND: &'static str = "reconcile_bill";
    const CONCURRENCY: usize = 2;
    type Subject = BillId;

    async fn run(run: &Run, id: BillId) -> Result<()> {
        let bill = Bill::load(&mut run.app.db.read().await?, id).await?;
        let merchant = Merchant::find(&run.app, bill.account_id).found()?;
        // Even if the day has been uploaded, since a file may hold only part of it.
        bill.fetch(&run.app, &run.cause, &merchant).await?;
        run.complete(async |tx| {
            let (bill, now) = (Bill::lock(tx, id).await?, tx.now);
            // A quiet day is fetched too, for it may have money that we never heard of.
            if !merchant.account.retired {
                Bill::expect(tx, bill.account_id, bill.date.tomorrow().ok().found()?).await?;
            }
            match bill.state {
                BillState::Awaited if now < bill.due_at + TRIED_FOR => {
                    tx.schedule::<Self>(id, now + BETWEEN_TRIES).await
                }
                BillState::Awaited => {
                    tx.execute("update bills set state = $2 where id = $1", params![id, BillState::Unavailable])
                        .await?;
                    BILL_UNAVAILABLE
                        .raise(tx, &id.to_string(), merchant.account.whereabouts(Some(bill.date.to_string())))
                        .await
                }
                BillState::Reconciled | BillState::Unavailable => Ok(()),
            }
        })
        .await
    }
}
