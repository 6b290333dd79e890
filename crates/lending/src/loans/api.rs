//! The routes for making, renewing, returning and listing loans.

use axum::http::StatusCode;
use base::{OrderId, Refusal, Result};
use commerce::Details;
use commerce::orders::{self, OrderView, StaffOrder};
use platform::http::{Answer, Filter, Json, Member, NoBody, Page, Paging, Path, Query};
use platform::staff::{Staff, can};
use platform::uploads::UploadId;
use platform::{Routes, routes};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{Loan, LoanDetails, Reservation, State, returning};
use crate::KIND;
use crate::cabinets::{CabinetId, Site};
use crate::copies::CopyId;
use crate::titles::TitleId;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_loans, create_loan))
        .routes(routes!(return_loan))
        .routes(routes!(renew_loan))
        .routes(routes!(add_return_photo))
        .routes(routes!(list_all_loans))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LoanRequest {
    title_id: TitleId,
    cabinet_id: CabinetId,
}

/// Reserves a copy. `POST /orders/{id}/open`, or the pickup code, opens its cell.
#[utoipa::path(post, path = "/loans", tag = "lending", security(("bearer" = [])), request_body = LoanRequest, responses((status = 201, body = OrderView)))]
async fn create_loan(member: Member, Json(request): Json<LoanRequest>) -> Result<Answer> {
    let site = Site::get(&member.app, request.cabinet_id).await?;
    member
        .created(async |tx| {
            let reservation =
                Reservation { member: member.id, title: request.title_id, site: &site, is_from_queue: false };
            let (order, record) = reservation.make(tx).await?;
            let details = LoanDetails::of_new(&member.app, tx, &order, record).await?;
            Ok(OrderView::new(&order, site.shop.clone(), Details::new(details)))
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReturnRequest {
    /// Where the member stands.
    cabinet_id: CabinetId,
}

/// Opens a cell to put a borrowed book in. A full cabinet names others, and the first gives the loan extra time.
#[utoipa::path(post, path = "/orders/{id}/return", tag = "lending", security(("bearer" = [])), request_body = ReturnRequest, responses((status = 200, body = OrderView)))]
async fn return_loan(member: Member, Path(id): Path<OrderId>, Json(request): Json<ReturnRequest>) -> Result<Answer> {
    let site = Site::get(&member.app, request.cabinet_id).await?;
    let outcome = orders::act(&member, id, StatusCode::OK, async |tx, order| {
        Loan::load(tx, order).await?.begin_return(tx, &site).await
    })
    .await;
    if returning::is_cabinet_full(&outcome) {
        member
            .write(async |tx| {
                let mut order = orders::lock(tx, id).await?;
                Loan::load(tx, &mut order).await?.gain_time(tx).await
            })
            .await?;
    }
    returning::with_nearest_room(&member.app, &site, outcome).await
}

/// Adds another period to a loan.
#[utoipa::path(post, path = "/orders/{id}/renew", tag = "lending", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn renew_loan(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| Loan::load(tx, order).await?.renew(tx).await).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReturnPhoto {
    /// From `POST /uploads`.
    photo: UploadId,
}

/// Keeps a photo of the book in its cell, in case the return is contested.
#[utoipa::path(post, path = "/orders/{id}/return-photo", tag = "lending", security(("bearer" = [])), request_body = ReturnPhoto, responses((status = 200, body = OrderView)))]
async fn add_return_photo(member: Member, Path(id): Path<OrderId>, Json(input): Json<ReturnPhoto>) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| {
        let mut loan = Loan::load(tx, order).await?;
        if !loan.record.tried_return {
            return Err(Refusal::wrong_state().into());
        }
        input.photo.ensure_exists(tx, "photo").await?;
        loan.record.photo = Some(input.photo.clone());
        loan.note(tx, "photo_added").await
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct OwnLoanFilter {
    /// Only those that are reserved or out, or only the others.
    open: Option<bool>,
}

/// Lists the member's loans.
#[utoipa::path(get, path = "/loans", tag = "lending", security(("bearer" = [])), params(OwnLoanFilter, Paging), responses((status = 200, body = Page<OrderView>)))]
async fn list_loans(
    member: Member,
    paging: Paging,
    Query(only): Query<OwnLoanFilter>,
) -> Result<Json<Page<OrderView>>> {
    let filter = Filter::default()
        .and("kind = $", KIND)
        .and_if_some("(select is_open from loans where order_id = orders.id) = $", only.open);
    orders::member_page(&member, paging, filter).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct LoanFilter {
    #[param(inline)]
    state: Option<State>,
    /// If true, only those that are reserved or out.
    open: Option<bool>,
    title_id: Option<TitleId>,
    copy_id: Option<CopyId>,
    /// Of the pickup, and then of the latest return.
    cabinet_id: Option<CabinetId>,
}

/// Lists the loans that were made in the caller's shops.
#[utoipa::path(get, path = "/admin/loans", tag = "lending", params(LoanFilter, Paging), responses((status = 200, body = Page<StaffOrder>)))]
async fn list_all_loans(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<LoanFilter>,
) -> Result<Json<Page<StaffOrder>>> {
    let among = |condition: &str| format!("id in (select order_id from loans where {condition})");
    // Worded so that a state is read from the index of orders, and the rest from those of loans.
    let filter = match only.state {
        Some(state) => {
            Filter::default().and("shop_id in (select id from shops) and state = $", state).and("kind = $", KIND)
        }
        None => Filter::default().and_always("exists (select 1 from loans where order_id = orders.id)"),
    };
    let filter = if only.open == Some(true) { filter.and_always(&among("is_open")) } else { filter };
    let filter = filter
        .and_if_some(&among("copy_id in (select id from copies where title_id = $)"), only.title_id)
        .and_if_some(&among("copy_id = $"), only.copy_id)
        .and_if_some("(select cabinet_id from loans where order_id = orders.id) = $", only.cabinet_id);
    orders::staff_page(&staff, paging, filter).await
}
