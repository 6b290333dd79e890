//! Lending on the dashboard. A loan counts for the shop where it was picked up.

use std::collections::HashMap;

use base::{AsJson, Found, Moment, Money, Name, Result, ShopId};
use commerce::orders::Line;
use db::{Connection, params};
use jiff::civil::Date;
use platform::http::{Json, Query};
use platform::reports::{Period, REPORTING, ReportFilter, Scope};
use platform::staff::{Staff, can};
use platform::{Routes, routes};
use serde::Serialize;
use utoipa::ToSchema;

use crate::loans::LineKind;
use crate::titles::TitleId;

const LOANS: &str = "loans join orders on orders.id = order_id";

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_lending_figures))
}

#[derive(Serialize, ToSchema)]
struct LendingFigures {
    /// Books picked up.
    loans: usize,
    /// The members who picked them up.
    borrowers: u32,
    returns: usize,
    returns_on_time: usize,
    /// Billed for the loans that ended in the period, before anything was waived.
    fines: Money,
    compensation: Money,
    by_day: Vec<LendingDay>,
    /// The ten that were picked up most.
    top_titles: Vec<TitleLoans>,
    now: LendingNow,
}

#[derive(Serialize, ToSchema)]
struct LendingDay {
    #[schema(value_type = String, format = Date)]
    date: Date,
    loans: u32,
    returns: u32,
}

#[derive(Serialize, ToSchema)]
struct TitleLoans {
    title_id: TitleId,
    title: Name,
    loans: u32,
}

#[derive(Serialize, ToSchema)]
struct LendingNow {
    cabinets: u32,
    shelved: u32,
    on_loan: u32,
    overdue: u32,
    abnormal_returns: u32,
    disputes: u32,
    copies_in_review: u32,
    missing: u32,
}

impl LendingNow {
    async fn load(snapshot: &mut Connection, scope: &Scope, now: Moment) -> Result<Self> {
        let here = scope.reach.condition("shop_id");
        let sql = format!(
            "select (select count(*) from cabinets where not retired and {here}),
                    (select count(*) from copies where state = 'shelved' and {here}),
                    (select count(*) from {LOANS} where is_open and due_at is not null and {here}),
                    (select count(*) from {LOANS} where is_open and due_at < $1 and stopped_at is null and {here}),
                    (select count(*) from orders where shop_id in (select id from shops) and state = 'return_abnormal' and {here}),
                    (select count(*) from loan_disputes join orders on orders.id = order_id where loan_disputes.state = 'pending' and {here}),
                    (select count(*) from copies where state = 'shelved' and listing = 'in_review' and {here}),
                    (select count(*) from copies where state = 'missing' and {here})"
        );
        let (cabinets, shelved, on_loan, overdue, abnormal_returns, disputes, copies_in_review, missing) =
            snapshot.row(&sql, params![now]).await?.found()?;
        Ok(Self { cabinets, shelved, on_loan, overdue, abnormal_returns, disputes, copies_in_review, missing })
    }
}

async fn figures(snapshot: &mut Connection, scope: &Scope, period: Period, now: Moment) -> Result<LendingFigures> {
    let during = |time: &str| format!("{LOANS} where {}", scope.condition("+shop_id", time, period));
    let (picked_up, returned) = (during("picked_up_at"), during("returned_at"));
    let pickups: Vec<(ShopId, Moment)> =
        snapshot.rows(&format!("select shop_id, picked_up_at from {picked_up}"), params![]).await?;
    let sql = format!("select shop_id, returned_at, returned_at <= due_at from {returned}");
    let returns: Vec<(ShopId, Moment, bool)> = snapshot.rows(&sql, params![]).await?;

    let mut days = HashMap::<Date, (u32, u32)>::new();
    let date = |shop, at| scope.shop(shop).map(|shop| shop.timezone.local(at).date()).found();
    for &(shop, at) in &pickups {
        days.entry(date(shop, at)?).or_default().0 += 1;
    }
    for &(shop, at, _) in &returns {
        days.entry(date(shop, at)?).or_default().1 += 1;
    }
    let day = |date| {
        let (loans, returns) = days.get(&date).copied().unwrap_or_default();
        LendingDay { date, loans, returns }
    };

    let sql =
        format!("select lines from {returned} and lines <> '[]' union all select lines from {}", during("lost_at"));
    let bills: Vec<AsJson<Vec<Line>>> = snapshot.column(&sql, params![]).await?;
    let billed =
        |kind| bills.iter().flat_map(|bill| &bill.0).filter(|line| line.is(kind)).map(|line| line.amount).sum();
    let sql = format!(
        "select title_id, (select title from titles where id = title_id), count(*) from {picked_up} group by title_id order by 3 desc, 1 limit 10"
    );
    let top_titles = snapshot.rows(&sql, params![]).await?.into_iter();
    Ok(LendingFigures {
        loans: pickups.len(),
        borrowers: snapshot
            .value(&format!("select count(distinct loans.member_id) from {picked_up}"), params![])
            .await?
            .found()?,
        returns: returns.len(),
        returns_on_time: returns.iter().filter(|&&(.., is_on_time)| is_on_time).count(),
        fines: billed(LineKind::Fine),
        compensation: billed(LineKind::Compensation),
        by_day: period.days().map(day).collect(),
        top_titles: top_titles.map(|(title_id, title, loans)| TitleLoans { title_id, title, loans }).collect(),
        now: LendingNow::load(snapshot, scope, now).await?,
    })
}

/// Loans, returns and fines over each shop's local days, and how things stand now.
#[utoipa::path(get, path = "/admin/lending-figures", tag = "reports", params(ReportFilter), responses((status = 200, body = LendingFigures)))]
async fn get_lending_figures(
    staff: Staff<can::View>,
    Query(only): Query<ReportFilter>,
) -> Result<Json<LendingFigures>> {
    let ((scope, period), app) = (only.resolve(&staff).await?, staff.app.clone());
    REPORTING
        .run(async move { figures(&mut app.db.snapshot().await?, &scope, period, app.clock.now()).await })
        .await
        .map(Json)
}
