//! Rate plans. Each edit makes a new version, and a booking keeps the one that it was made under.

use std::sync::Arc;

use base::{AsJson, Found, Id, Moment, Name, Result, ShopId, Zone};
use db::{Connection, params};
use platform::http::{Answer, Filter, Json, NoBody, Page, Paging, Path};
use platform::journal::Subject;
use platform::shops::Shop;
use platform::staff::{Staff, can};
use platform::{Edit, Routes, Tx, Version, calendars, routes};
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::BookingRefusal;
use crate::pricing::{PlanTerms, Stay, Tariff};
use crate::quote::Quote;

const CACHED_VERSIONS: usize = 2000;

base::id!(RatePlanId, "plan");
base::id!(PlanVersionId, "ver");

impl Subject for RatePlanId {
    const TABLE: &'static str = "rate_plans";
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct RatePlan from "rate_plans join rate_plan_versions on rate_plan_versions.id = version_id" {
        pub id: RatePlanId = "rate_plans.id",
        pub version: Version,
        pub retired: bool,
        #[serde(flatten)]
        #[schema(value_type = PlanTerms)]
        pub terms: AsJson<PlanTerms>,
    }
}

impl RatePlan {
    pub async fn load(connection: &mut Connection, id: RatePlanId) -> Result<Option<Self>> {
        connection.find("where rate_plans.id = $1", params![id]).await
    }

    /// Keeps a plan from being retired while a space is being given it.
    pub async fn lock(tx: &mut Tx, id: RatePlanId) -> Result<()> {
        tx.lock("select 1 from rate_plans where id = $1", params![id]).await
    }
}

/// Versions never change, so this cache is never stale.
pub struct Versions(Cache<PlanVersionId, Arc<PlanTerms>>);

impl Default for Versions {
    fn default() -> Self {
        Self(Cache::new(CACHED_VERSIONS))
    }
}

impl Versions {
    pub async fn get(&self, connection: &mut Connection, id: PlanVersionId) -> Result<Arc<PlanTerms>> {
        if let Some(terms) = self.0.get(&id) {
            return Ok(terms);
        }
        let sql = "select terms from rate_plan_versions where id = $1";
        let terms = Arc::new(connection.value::<AsJson<PlanTerms>>(sql, params![id]).await?.found()?.0);
        self.0.insert(id, terms.clone());
        Ok(terms)
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_rate_plans, create_rate_plan))
        .routes(routes!(get_rate_plan, change_rate_plan))
        .routes(routes!(retire_rate_plan))
        .routes(routes!(reinstate_rate_plan))
        .routes(routes!(preview_rate_plan))
}

async fn save(tx: &mut Tx, existing: Option<RatePlanId>, terms: &PlanTerms) -> Result<RatePlan> {
    terms.validate()?;
    let version: PlanVersionId =
        tx.insert("insert into rate_plan_versions (terms) values ($1)", params![AsJson(terms)]).await?;
    let id = tx.save_edit(existing, "version_id", params![version]).await?;
    RatePlan::load(tx, id).await?.found()
}

async fn set_retired(tx: &mut Tx, id: RatePlanId, edit: Edit) -> Result<RatePlan> {
    tx.record_edit(id, edit).await?;
    if edit == Edit::Retire
        && tx.exists("select 1 from spaces where rate_plan_id = $1 and not retired", params![id]).await?
    {
        return Err(BookingRefusal::PlanInUse.into());
    }
    RatePlan::load(tx, id).await?.found()
}

/// Lists rate plans, retired ones too.
#[utoipa::path(get, path = "/admin/rate-plans", tag = "rate plans", params(Paging),
    responses((status = 200, body = Page<RatePlan>)))]
async fn list_rate_plans(staff: Staff<can::View>, paging: Paging) -> Result<Json<Page<RatePlan>>> {
    let mut connection = staff.app.db.read().await?;
    paging
        .newest_first(&mut connection, "rate_plans.id", Filter::default(), |plan: &RatePlan| plan.id.key())
        .await
        .map(Json)
}

/// Shows a rate plan.
#[utoipa::path(get, path = "/admin/rate-plans/{id}", tag = "rate plans", responses((status = 200, body = RatePlan)))]
async fn get_rate_plan(staff: Staff<can::View>, Path(id): Path<RatePlanId>) -> Result<Json<RatePlan>> {
    RatePlan::load(&mut staff.app.db.read().await?, id).await?.found().map(Json)
}

/// Creates a rate plan.
#[utoipa::path(post, path = "/admin/rate-plans", tag = "rate plans", request_body = PlanTerms,
    responses((status = 201, body = RatePlan)))]
async fn create_rate_plan(staff: Staff<can::Administer>, Json(terms): Json<PlanTerms>) -> Result<Answer> {
    staff.created(async |tx| save(tx, None, &terms).await).await
}

/// Replaces a rate plan's terms for bookings made from now on.
#[utoipa::path(put, path = "/admin/rate-plans/{id}", tag = "rate plans", request_body = PlanTerms,
    responses((status = 200, body = RatePlan)))]
async fn change_rate_plan(
    staff: Staff<can::Administer>,
    Path(id): Path<RatePlanId>,
    Json(terms): Json<PlanTerms>,
) -> Result<Answer> {
    staff.ok(async |tx| save(tx, Some(id), &terms).await).await
}

/// Retires a rate plan that no space on sale uses.
#[utoipa::path(post, path = "/admin/rate-plans/{id}/retire", tag = "rate plans", responses((status = 200, body = RatePlan)))]
async fn retire_rate_plan(staff: Staff<can::Administer>, Path(id): Path<RatePlanId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Retire).await).await
}

/// Makes a retired rate plan available again.
#[utoipa::path(post, path = "/admin/rate-plans/{id}/reinstate", tag = "rate plans",
    responses((status = 200, body = RatePlan)))]
async fn reinstate_rate_plan(staff: Staff<can::Administer>, Path(id): Path<RatePlanId>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| set_retired(tx, id, Edit::Reinstate).await).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlanPreview {
    plan: PlanTerms,
    /// Gives the zone and the holidays. Without it, they are mainland China's.
    shop_id: Option<ShopId>,
    start: Moment,
    end: Moment,
    persons: Option<u16>,
    package: Option<Name>,
    extras: Option<Vec<Name>>,
}

/// Prices a stay under terms that need not be saved.
#[utoipa::path(post, path = "/admin/rate-plans/preview", tag = "rate plans", request_body = PlanPreview,
    responses((status = 200, body = Quote)))]
async fn preview_rate_plan(staff: Staff<can::View>, Json(preview): Json<PlanPreview>) -> Result<Json<Quote>> {
    let PlanPreview { plan, shop_id, start, end, persons, package, extras } = preview;
    plan.validate()?;
    let mut connection = staff.app.db.read().await?;
    let (zone, calendar_id) = match shop_id {
        Some(id) => {
            Shop::load(&mut connection, id).await?.named_by("shop_id").map(|shop| (shop.timezone, shop.calendar_id))?
        }
        None => (Zone::mainland_china(), Some(calendars::mainland_china())),
    };
    let calendar = calendars::load(&mut connection, calendar_id).await?;
    let (persons, extras) = (persons.unwrap_or(1).into(), extras.unwrap_or_default());
    let stay = Stay { start, end, persons, package: package.as_ref(), extras: &extras };
    let tariff = Tariff { plan: &plan, zone: &zone, calendar: &calendar };
    Ok(Json(Quote::new(tariff, stay, tariff.quote(stay)?, &staff.app.settings())))
}
