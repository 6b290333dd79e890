//! This line's own routes. Showing, paying, opening, cancelling and refunding an order are shared by all lines.

use axum::http::StatusCode;
use base::{Found, OrderId, Result, ShopId};
use commerce::orders::{self, OrderView};
use db::params;
use platform::http::{Answer, Call, Json, Member, NoBody, Page, Path};
use platform::shops::Shop;
use platform::staff::{Staff, can};
use platform::{Routes, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::bank::{Bank, BankId, BankInput};
use crate::rental::{self, Rental};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_locker_bank))
        .routes(routes!(list_locker_banks))
        .routes(routes!(create_rental))
        .routes(routes!(finish_rental))
}

/// Sets up a bank of lockers.
#[utoipa::path(post, path = "/admin/locker-banks", tag = "lockers", request_body = BankInput,
    responses((status = 201, body = Bank)))]
async fn create_locker_bank(staff: Staff<can::Operate>, Json(input): Json<BankInput>) -> Result<Answer> {
    staff.reach().ensure(input.shop_id)?;
    staff.created(async |tx| input.create(tx).await).await
}

/// Lists a shop's banks of lockers.
#[utoipa::path(get, path = "/shops/{id}/locker-banks", tag = "lockers", responses((status = 200, body = Page<Bank>)))]
async fn list_locker_banks(call: Call, Path(id): Path<ShopId>) -> Result<Json<Page<Bank>>> {
    let mut connection = call.app.db.read().await?;
    Shop::load(&mut connection, id).await?.filter(|shop| !shop.retired).found()?;
    Ok(Json(Page::whole(connection.all("where shop_id = $1 order by id", params![id]).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RentalRequest {
    bank_id: BankId,
}

/// Holds a free locker until it is paid for or expires.
#[utoipa::path(post, path = "/rentals", tag = "lockers", security(("bearer" = [])), request_body = RentalRequest,
    responses((status = 201, body = OrderView)))]
async fn create_rental(member: Member, Json(request): Json<RentalRequest>) -> Result<Answer> {
    member
        .created(async |tx| {
            let order = rental::create(tx, member.id, request.bank_id).await?;
            OrderView::of(&member.app, tx, order).await
        })
        .await
}

/// Gives the locker back, once it is empty.
#[utoipa::path(post, path = "/rentals/{id}/finish", tag = "lockers", security(("bearer" = [])),
    responses((status = 200, body = OrderView)))]
async fn finish_rental(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| Rental::load(tx, order).await?.finish(tx).await).await
}
