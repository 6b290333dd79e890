//! The bookings that an edit would touch.

use base::{DeviceId, Result, ShopId, SpaceId};
use commerce::orders::{self, StaffOrder};
use platform::http::{Filter, Json, Page, Paging, Query};
use platform::staff::{Staff, can};
use platform::{Routes, routes};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::plans::RatePlanId;
use crate::policy;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_live_bookings))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct BookingFilter {
    shop_id: Option<ShopId>,
    space_id: Option<SpaceId>,
    rate_plan_id: Option<RatePlanId>,
    device_id: Option<DeviceId>,
}

/// Lists the bookings that are not over, so that staff see whom an edit or a retirement affects.
#[utoipa::path(get, path = "/admin/bookings", tag = "bookings", params(BookingFilter, Paging),
    responses((status = 200, body = Page<StaffOrder>)))]
async fn list_live_bookings(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<BookingFilter>,
) -> Result<Json<Page<StaffOrder>>> {
    let earliest_start = staff.app.clock.now() - policy::LONGEST_VISIT;
    let in_spaces = |condition: &str| {
        format!(
            "(select space_id from bookings where order_id = orders.id) in (select id from spaces where {condition})"
        )
    };
    let filter = Filter::default()
        .and(
            "id in (select order_id from claims where space_id in (select id from spaces) and starts_at >= $)",
            earliest_start,
        )
        .and_always("standing in ('unpaid', 'open')")
        .and_if_some("shop_id = $", only.shop_id)
        .and_if_some(&in_spaces("id = $"), only.space_id)
        .and_if_some(&in_spaces("rate_plan_id = $"), only.rate_plan_id)
        .and_if_some(&in_spaces(devices::outputs::SERVED_BY_DEVICE), only.device_id);
    orders::staff_page(&staff, paging, filter).await
}
