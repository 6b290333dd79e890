//! A link with which a guest's friends open the doors. It is a signature, so nothing secret is stored.

use axum::http::StatusCode;
use base::{Found, OrderId, Result};
use commerce::Door;
use commerce::orders::{self, Order, OrderView, ShopContact};
use db::{Connection, params};
use devices::outputs::Fittings;
use platform::http::{Answer, Call, Json, Member, NoBody, Path};
use platform::{App, Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Booking, Visit, act, ensure_stage};
use crate::BookingRefusal;
use crate::details::Access;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(share_door, withdraw_door_link))
        .routes(routes!(view_door_link))
        .routes(routes!(open_door_link))
}

fn signed_text(booking: &Booking) -> Vec<u8> {
    format!("door link {} {}", booking.order_id, booking.door_link).into_bytes()
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DoorLink {
    /// The guest app opens it at `/door#TOKEN`.
    token: String,
}

/// Makes the booking's door link, or shows the one that it has.
#[utoipa::path(post, path = "/orders/{id}/door-link", tag = "bookings", security(("bearer" = [])), responses((status = 201, body = DoorLink)))]
async fn share_door(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    member
        .created(async |tx| {
            let mut order = orders::lock_own(tx, member.id, id).await?;
            let mut visit = Visit::load(tx, &mut order).await?;
            ensure_stage(visit.state()?.is_live())?;
            if !visit.booking.is_shared() {
                visit.booking.door_link += 1;
                visit.booking.save(tx).await?;
                tx.journal(id, visit.order.note("door_shared")).await?;
            }
            Ok(DoorLink { token: format!("{id}.{}", hex::encode(tx.app.vault.sign(&signed_text(&visit.booking)))) })
        })
        .await
}

/// Stops the door link from working. A later one is different.
#[utoipa::path(delete, path = "/orders/{id}/door-link", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn withdraw_door_link(member: Member, Path(id): Path<OrderId>) -> Result<Answer> {
    act(&member, id, None, async |tx, visit| {
        if !visit.booking.is_shared() {
            return Ok(());
        }
        visit.booking.door_link += 1;
        visit.booking.save(tx).await?;
        // Whoever had the link may know the code.
        if visit.booking.code_shown_at.is_some() && visit.state()?.is_live() {
            devices::codes::withdraw(tx, id).await?;
            visit.grant_code(tx).await?;
        }
        tx.journal(id, visit.order.note("door_link_withdrawn")).await
    })
    .await
}

#[derive(Serialize, ToSchema)]
struct SharedDoor {
    shop: ShopContact,
    #[serde(flatten)]
    access: Access,
}

/// The order that a working link belongs to. Any other token is not found.
pub(super) async fn order_of(app: &App, connection: &mut Connection, token: &str) -> Result<Order> {
    let parts =
        token.split_once('.').and_then(|(id, signature)| id.parse::<OrderId>().ok().zip(hex::decode(signature).ok()));
    let (id, signature) = parts.found()?;
    let booking = connection.find::<Booking>("where order_id = $1", params![id]).await?;
    booking.filter(|booking| booking.is_shared() && app.vault.verifies(&signed_text(booking), &signature)).found()?;
    connection.find("where id = $1", params![id]).await?.found()
}

/// Locks the order that [`order_of`] has found. The link may have been withdrawn while this waited.
pub(super) async fn lock_linked(tx: &mut Tx, id: OrderId, token: &str) -> Result<Order> {
    let order = orders::lock(tx, id).await?;
    order_of(&tx.app.clone(), tx, token).await.map(|_| order)
}

impl Visit<'_> {
    async fn shared_door(&self, connection: &mut Connection) -> Result<SharedDoor> {
        if !self.state()?.is_live() {
            return Err(BookingRefusal::Ended.into());
        }
        let fittings = Fittings::of(connection, &[(self.order.shop_id, self.booking.space_id)]).await?;
        let shop = connection.find("where id = $1", params![self.order.shop_id]).await?.found()?;
        let held = devices::codes::held(connection, [self.order.id]).await?;
        Ok(SharedDoor { shop, access: Access::new(self.order, &self.booking, &self.rules, &fittings, &held) })
    }
}

/// Shows where and when a door link opens. The token is in the body so that it reaches no log.
#[utoipa::path(post, path = "/door-links/view", tag = "bookings", request_body = DoorLink, responses((status = 200, body = SharedDoor)))]
async fn view_door_link(Call { app, .. }: Call, Json(link): Json<DoorLink>) -> Result<Json<SharedDoor>> {
    let mut snapshot = app.db.snapshot().await?;
    let mut order = order_of(&app, &mut snapshot, &link.token).await?;
    Visit::read(&app, &mut snapshot, &mut order).await?.shared_door(&mut snapshot).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LinkOpening {
    pub token: String,
    #[serde(default)]
    pub door: Door,
}

/// Opens a door as the guest would, so it also counts as the entry. Where the shop asks for real names, the caller
/// must be a member who passes its safeguards.
#[utoipa::path(post, path = "/door-links/open", tag = "bookings", request_body = LinkOpening, responses((status = 202, body = SharedDoor)))]
async fn open_door_link(call: Call, Json(opening): Json<LinkOpening>) -> Result<Answer> {
    let id = order_of(&call.app, &mut call.app.db.read().await?, &opening.token).await?.id;
    call.answer(StatusCode::ACCEPTED, async |tx| {
        let mut order = lock_linked(tx, id, &opening.token).await?;
        let mut visit = Visit::load(tx, &mut order).await?;
        visit.open(tx, opening.door, call.member().ok()).await?;
        visit.shared_door(tx).await
    })
    .await
}
