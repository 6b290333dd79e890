//! What staff do with a pickup.

use base::{Found, OrderId, Reason, Result, ShopId, words};
use commerce::orders::{self, StaffOrder};
use db::params;
use platform::http::{Answer, Filter, Json, Page, Paging, Query};
use platform::staff::{Because, Own, Staff, can};
use platform::{Routes, routes};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::Pickup;
use super::weighing::WeighedItemInput;
use crate::materials::Price;
use crate::{CollectorId, KIND};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_all_pickups))
        .routes(routes!(list_order_prices))
        .routes(routes!(assign_pickup))
        .routes(routes!(call_off_pickup))
        .routes(routes!(approve_payout))
        .routes(routes!(refuse_payout))
}

words! {
    enum PickupStage {
        /// Created, dispatched or accepted.
        UnderWay = "under_way",
        /// Disputed, or with a payout in review.
        ToDecide = "to_decide",
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct PickupFilter {
    shop_id: Option<ShopId>,
    collector_id: Option<CollectorId>,
    #[param(inline)]
    stage: Option<PickupStage>,
}

/// Lists everyone's pickups.
#[utoipa::path(get, path = "/admin/pickups", tag = "pickups", params(PickupFilter, Paging), responses((status = 200, body = Page<StaffOrder>)))]
async fn list_all_pickups(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<PickupFilter>,
) -> Result<Json<Page<StaffOrder>>> {
    // Naming the shops leads SQLite to the index of states.
    let stage = match only.stage {
        Some(PickupStage::UnderWay) => {
            "shop_id in (select id from shops) and state in ('created', 'dispatched', 'accepted')"
        }
        Some(PickupStage::ToDecide) => {
            "id in (select id from orders where shop_id in (select id from shops) and state = 'disputed'
                    union all select order_id from pickups where payout_state = 'in_review')"
        }
        None => "true",
    };
    let filter = Filter::default()
        .and("kind = $", KIND)
        .and_always(stage)
        .and_if_some("shop_id = $", only.shop_id)
        .and_if_some("id in (select order_id from pickups where collector_id = $)", only.collector_id);
    orders::staff_page(&staff, paging, filter).await
}

/// Lists the prices that a pickup is weighed at.
#[utoipa::path(get, path = "/admin/orders/{id}/prices", tag = "pickups", responses((status = 200, body = Page<Price>)))]
async fn list_order_prices(staff: Staff<can::View>, Own(id): Own<OrderId>) -> Result<Json<Page<Price>>> {
    let mut snapshot = staff.app.db.snapshot().await?;
    let (list,) = snapshot.row("select price_list_id from pickups where order_id = $1", params![id]).await?.found()?;
    Ok(Json(Page::whole(Price::as_of(&mut snapshot, list).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PickupAssignment {
    /// One of the caller's shops who has room for it, on duty or not.
    collector_id: CollectorId,
    reason: Option<Reason>,
}

/// Gives a pickup to a collector, taking it from the one who has it.
#[utoipa::path(post, path = "/admin/orders/{id}/assign", tag = "pickups", request_body = PickupAssignment, responses((status = 200, body = StaffOrder)))]
async fn assign_pickup(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<PickupAssignment>,
) -> Result<Answer> {
    staff.ensure_own(input.collector_id).await?;
    let staff = staff.because_if_given(input.reason.as_ref());
    orders::act_as_staff(staff, id, async |tx, order| {
        Pickup::load(tx, order).await?.assign(tx, input.collector_id).await
    })
    .await
}

/// Cancels a pickup that is not finished. Nothing is paid out, and any fee is refunded.
#[utoipa::path(post, path = "/admin/orders/{id}/call-off", tag = "pickups", request_body = Because, responses((status = 200, body = StaffOrder)))]
async fn call_off_pickup(
    staff: Staff<can::Refund>,
    Own(id): Own<OrderId>,
    Json(input): Json<Because>,
) -> Result<Answer> {
    orders::act_as_staff(staff.because(&input.reason), id, async |tx, order| {
        Pickup::load(tx, order).await?.call_off(tx).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PayoutApproval {
    /// Replaces the weighing slip.
    items: Option<Vec<WeighedItemInput>>,
    reason: Reason,
}

/// Pays out a pickup that is weighed, disputed or in review.
#[utoipa::path(post, path = "/admin/orders/{id}/approve-payout", tag = "pickups", request_body = PayoutApproval, responses((status = 200, body = StaffOrder)))]
async fn approve_payout(
    staff: Staff<can::Refund>,
    Own(id): Own<OrderId>,
    Json(input): Json<PayoutApproval>,
) -> Result<Answer> {
    orders::act_as_staff(staff.because(&input.reason), id, async |tx, order| {
        Pickup::load(tx, order).await?.approve_payout(tx, input.items.as_deref()).await
    })
    .await
}

/// Pays nothing for a pickup whose payout is in review.
#[utoipa::path(post, path = "/admin/orders/{id}/refuse-payout", tag = "pickups", request_body = Because, responses((status = 200, body = StaffOrder)))]
async fn refuse_payout(staff: Staff<can::Refund>, Own(id): Own<OrderId>, Json(input): Json<Because>) -> Result<Answer> {
    orders::act_as_staff(staff.because(&input.reason), id, async |tx, order| {
        Pickup::load(tx, order).await?.refuse_payout(tx).await
    })
    .await
}
