//! What past visits would have cost under other terms.

use std::cmp::Ordering;

use base::{AsJson, Duration, Found, Moment, Money, Name, Result, ShopId};
use commerce::orders::Line;
use db::params;
use jiff::civil::Date;
use platform::http::Json;
use platform::reports::{Period, REPORTING, Scope};
use platform::staff::{Staff, can};
use platform::{App, Routes, Version, calendars, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Spaces;
use crate::plans::{PlanVersionId, RatePlan, RatePlanId};
use crate::policy::Rules;
use crate::pricing::{self, EarlyFinish, PlanTerms, Stay, Tariff};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(replay_rate_plan))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReplayRequest {
    plan: PlanTerms,
    /// Only visits to the spaces that have this plan now.
    rate_plan_id: Option<RatePlanId>,
    shop_id: Option<ShopId>,
    /// The first local day on which visits started. By default, the first of the month of `to`.
    #[schema(value_type = Option<String>, format = Date)]
    from: Option<Date>,
    /// The last day. By default, the last of last month.
    #[schema(value_type = Option<String>, format = Date)]
    to: Option<Date>,
}

#[derive(Serialize, ToSchema)]
struct Replay {
    #[schema(value_type = String, format = Date)]
    from: Date,
    #[schema(value_type = String, format = Date)]
    to: Date,
    bookings: u32,
    /// Under the terms that each was booked with, before discounts and refunds.
    actual: Money,
    /// The same under the draft.
    replayed: Money,
    dearer: u32,
    cheaper: u32,
    days: Vec<ReplayDay>,
}

#[derive(Serialize, ToSchema)]
struct ReplayDay {
    #[schema(value_type = String, format = Date)]
    date: Date,
    actual: Money,
    replayed: Money,
}

db::record! {
    struct PastVisit from "bookings" {
        plan_version_id: PlanVersionId,
        rules_version: Version,
        metered: bool,
        starts_at: Moment,
        ends_at: Moment,
        persons: u32,
        package: Option<Name>,
        extras: AsJson<Vec<Name>>,
        entered_at: Option<Moment>,
        finished_at: Moment,
        paused_ms: i64,
    }
}

impl PastVisit {
    fn price(&self, tariff: Tariff, rules: &Rules) -> Result<Money> {
        let Self { starts_at: start, ends_at: end, persons, finished_at, .. } = *self;
        let mut stay = Stay { start, end, persons, package: self.package.as_ref(), extras: &self.extras.0 };
        let booked = tariff.price(stay).or_else(|_no_such_package| {
            stay.package = None;
            tariff.price(stay)
        })?;
        let (used, least) = if self.metered {
            let until = finished_at.min(end) - Duration::from_millis(self.paused_ms);
            (tariff.used(stay, start, until.max(start)), Money::ZERO)
        } else if finished_at < end && tariff.plan.early_finish == EarlyFinish::ChargeUsed {
            let from = self.entered_at.map_or(start, |entry| entry.min(start));
            (tariff.used(stay, from, finished_at), rules.cancellation_fee(booked.total()))
        } else {
            (None, Money::ZERO)
        };
        let mut lines = match used {
            Some(used) => pricing::early_finish(used, booked.lines, least),
            None => booked.lines,
        };
        lines.extend(pricing::overtime(tariff.plan, finished_at - end));
        Ok(Line::total(&lines))
    }
}

/// Prices finished visits again under terms that need not be saved. It changes nothing.
#[utoipa::path(post, path = "/admin/rate-plans/replay", tag = "rate plans", request_body = ReplayRequest,
    responses((status = 200, body = Replay)))]
async fn replay_rate_plan(staff: Staff<can::View>, Json(request): Json<ReplayRequest>) -> Result<Json<Replay>> {
    let (ReplayRequest { plan, rate_plan_id, shop_id, from, to }, app) = (request, staff.app.clone());
    plan.validate()?;
    let mut connection = app.db.read().await?;
    let scope = Scope::load(&mut connection, staff.reach(), shop_id).await?;
    if let Some(id) = rate_plan_id {
        RatePlan::load(&mut connection, id).await?.named_by("rate_plan_id")?;
    }
    drop(connection);
    let this_month = scope.home_zone().local(app.clock.now()).date().first_of_month();
    let to = to.or(this_month.yesterday().ok()).found()?;
    let period = Period::new(from.unwrap_or(to.first_of_month()), to)?;
    REPORTING.run(async move { replay(&app, &scope, period, rate_plan_id, &plan).await.map(Json) }).await
}

async fn replay(
    app: &App,
    scope: &Scope,
    period: Period,
    only: Option<RatePlanId>,
    draft: &PlanTerms,
) -> Result<Replay> {
    let mut days =
        Vec::from_iter(period.days().map(|date| ReplayDay { date, actual: Money::ZERO, replayed: Money::ZERO }));
    let (mut snapshot, mut bookings, mut dearer, mut cheaper) = (app.db.snapshot().await?, 0, 0, 0);
    for shop in &scope.shops {
        let (calendar, zone) = (calendars::load(&mut snapshot, shop.calendar_id).await?, &shop.timezone);
        let clauses =
            "where space_id in (select id from spaces where shop_id = $1 and rate_plan_id = coalesce($2, rate_plan_id))
                       and starts_at >= $3 and starts_at < $4 and finished_at is not null";
        let (start, end) = period.bounds(zone);
        for visit in snapshot.all::<PastVisit>(clauses, params![shop.id, only, start, end]).await? {
            let booked_under = app.module::<Spaces>().plan_versions.get(&mut snapshot, visit.plan_version_id).await?;
            let rules = app.settings_as_of(visit.rules_version);
            let price = |plan| visit.price(Tariff { plan, zone, calendar: &calendar }, &rules);
            let (actual, replayed, date) = (price(&booked_under)?, price(draft)?, zone.local(visit.starts_at).date());
            let day = days.iter_mut().find(|day| day.date == date).found()?;
            day.actual += actual;
            day.replayed += replayed;
            bookings += 1;
            match replayed.cmp(&actual) {
                Ordering::Greater => dearer += 1,
                Ordering::Less => cheaper += 1,
                Ordering::Equal => {}
            }
        }
    }
    let (actual, replayed) = (days.iter().map(|day| day.actual).sum(), days.iter().map(|day| day.replayed).sum());
    Ok(Replay { from: period.from, to: period.to, bookings, actual, replayed, dearer, cheaper, days })
}
