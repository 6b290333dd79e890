//! What each cleaner has earned.

use base::{Id, Money, Result, ShopId, StaffId, ensure_valid};
use db::params;
use jiff::civil::Date;
use platform::http::{Json, Page, Query};
use platform::staff::{Permission, Staff, can};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_cleaning_pay))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct CleanerPay from "cleaning_tasks join spaces on spaces.id = space_id join staff on staff.id = cleaner_id" {
        cleaner_id: StaffId,
        cleaner_name: String = "staff.name",
        accepted: i64 = "count(*) filter (where state = 'accepted')",
        /// Handed in, and not yet reviewed.
        submitted: i64 = "count(*) filter (where state = 'submitted')",
        rejected: i64 = "count(*) filter (where state = 'rejected')",
        /// For those that were accepted.
        pay: Money = "cast(coalesce(sum(pay) filter (where state = 'accepted'), 0) as bigint)",
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct PayPeriod {
    /// The first and last day on which work was handed in, in each shop's zone.
    #[param(value_type = String, format = Date)]
    from: Date,
    #[param(value_type = String, format = Date)]
    to: Date,
    shop_id: Option<ShopId>,
}

/// Totals the pay of each cleaner. A cleaner sees only their own.
#[utoipa::path(get, path = "/admin/cleaning-pay", tag = "cleaning", params(PayPeriod), responses((status = 200, body = Page<CleanerPay>)))]
async fn list_cleaning_pay(
    staff: Staff<can::SignIn>,
    Query(period): Query<PayPeriod>,
) -> Result<Json<Page<CleanerPay>>> {
    ensure_valid(
        period.from <= period.to,
        "to",
        "The last day cannot come before the first.",
        "截止日期不能早于开始日期。",
    )?;
    let whose = if staff.can(Permission::View) { "true".into() } else { format!("cleaner_id = {}", staff.id.key()) };
    let clauses = format!(
        "where finished_on between $1 and $2 and shop_id = coalesce($3, shop_id) and {} and {whose}
         group by cleaner_id, staff.name order by cleaner_id",
        staff.reach().condition("shop_id")
    );
    let cleaners = staff.app.db.read().await?.all(&clauses, params![period.from, period.to, period.shop_id]).await?;
    Ok(Json(Page::whole(cleaners)))
}
