//! What a collector does with a pickup.

use axum::http::StatusCode;
use base::{Found, Id, MemberId, OrderId, Phone, Reason, Result};
use commerce::Details;
use commerce::orders::{self, Order, OrderView, ShopContact};
use db::{Connection, id_list, params};
use platform::http::{Answer, Filter, Json, Member, NoBody, Page, Paging, Path, Query};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::weighing::WeighedItemInput;
use super::{Pickup, PickupDetails, State};
use crate::collectors::OnRoster;
use crate::materials::Price;
use crate::service::Terms;
use crate::{CollectorId, Pickups};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_collector_pickups))
        .routes(routes!(get_collector_pickup))
        .routes(routes!(accept_pickup))
        .routes(routes!(decline_pickup))
        .routes(routes!(hand_back_pickup))
        .routes(routes!(weigh_pickup))
}

/// An order as its collector sees it.
#[derive(Serialize, ToSchema)]
struct CollectorPickup {
    #[serde(flatten)]
    order: OrderView,
    /// The household's, while the pickup is `accepted` or `weighed`.
    phone: Option<Phone>,
}

impl CollectorPickup {
    async fn of_all(connection: &mut Connection, orders: &[Order]) -> Result<Vec<Self>> {
        let shops: Vec<ShopContact> = connection.all_in("id", orders.iter().map(|order| order.shop_id)).await?;
        let (list, ids) = id_list(orders.iter().map(|order| order.member_id));
        let phones: Vec<(MemberId, Phone)> =
            connection.rows(&format!("select id, phone from members where id in {list}"), &ids).await?;
        let details = PickupDetails::of_all(connection, &Vec::from_iter(orders)).await?;
        let view = |(order, details): (&Order, PickupDetails)| {
            let is_theirs = order.state.to_word::<State>()?.is_with_collector();
            let shop = shops.iter().find(|shop| shop.id == order.shop_id).found()?.clone();
            let phone = phones
                .iter()
                .find(|(member, _)| is_theirs && *member == order.member_id)
                .map(|(_, phone)| phone.clone());
            let details = if is_theirs { details } else { details.without_whereabouts() };
            Ok(Self { order: OrderView::new(order, shop, Details::new(details)), phone })
        };
        orders.iter().zip(details).map(view).collect()
    }

    async fn of(connection: &mut Connection, order: Order) -> Result<Self> {
        Self::of_all(connection, &[order]).await?.pop().found()
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct CollectorPickupFilter {
    /// Only those that are accepted and not weighed.
    #[serde(default)]
    in_hand: bool,
}

/// Lists the collector's pickups.
#[utoipa::path(get, path = "/collector/pickups", tag = "collectors", security(("bearer" = [])), params(CollectorPickupFilter, Paging),
    responses((status = 200, body = Page<CollectorPickup>)))]
async fn list_collector_pickups(
    caller: OnRoster,
    paging: Paging,
    Query(only): Query<CollectorPickupFilter>,
) -> Result<Json<Page<CollectorPickup>>> {
    let which = if only.in_hand { "late_at is not null" } else { "true" };
    let filter = Filter::default()
        .and(&format!("id in (select order_id from pickups where collector_id = $ and {which})"), caller.collector());
    let mut snapshot = caller.app.db.snapshot().await?;
    let Page { items, next } = paging.newest_first(&mut snapshot, "id", filter, |order: &Order| order.id.key()).await?;
    Ok(Json(Page { items: CollectorPickup::of_all(&mut snapshot, &items).await?, next }))
}

#[derive(Serialize, ToSchema)]
struct PickupToWeigh {
    #[serde(flatten)]
    pickup: CollectorPickup,
    /// Those that it is weighed at.
    prices: Vec<Price>,
    requires_photos: bool,
}

/// Shows one of the collector's pickups, with what they need to weigh it.
#[utoipa::path(get, path = "/collector/pickups/{id}", tag = "collectors", security(("bearer" = [])), responses((status = 200, body = PickupToWeigh)))]
async fn get_collector_pickup(caller: OnRoster, Path(id): Path<OrderId>) -> Result<Json<PickupToWeigh>> {
    let mut snapshot = caller.app.db.snapshot().await?;
    let sql = "select price_list_id from pickups where order_id = $1 and collector_id = $2";
    let (price_list,) = snapshot.row(sql, params![id, caller.collector()]).await?.found()?;
    let order: Order = snapshot.find("where id = $1", params![id]).await?.found()?;
    Ok(Json(PickupToWeigh {
        prices: Price::as_of(&mut snapshot, price_list).await?,
        requires_photos: Terms::load(&mut snapshot, order.shop_id).await?.requires_photos,
        pickup: CollectorPickup::of(&mut snapshot, order).await?,
    }))
}

/// A member who is no collector was never offered the order, and so does not find it.
fn collector_of(member: &Member) -> Result<CollectorId> {
    Ok(member.app.module::<Pickups>().roster.get(member.id).found()?.collector)
}

async fn act(
    member: &Member,
    id: OrderId,
    action: impl AsyncFnOnce(&mut Tx, Pickup, CollectorId) -> Result<()> + Clone,
) -> Result<Answer> {
    let collector = collector_of(member)?;
    member
        .ok(async move |tx| {
            let mut order = orders::lock(tx, id).await?;
            let pickup = Pickup::load(tx, &mut order).await?;
            action(tx, pickup, collector).await?;
            CollectorPickup::of(tx, order).await
        })
        .await
}

/// Takes a pickup that the collector was offered. The first to accept gets it.
#[utoipa::path(post, path = "/orders/{id}/accept", tag = "collectors", security(("bearer" = [])), responses((status = 200, body = CollectorPickup)))]
async fn accept_pickup(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    act(&member, id, async |tx, pickup, collector| {
        orders::ensure_not_banned(tx, member.id).await?;
        pickup.accept(tx, collector).await
    })
    .await
}

/// Turns an offer down.
#[utoipa::path(post, path = "/orders/{id}/decline", tag = "collectors", security(("bearer" = [])), responses((status = 204)))]
async fn decline_pickup(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<StatusCode> {
    let collector = collector_of(&member)?;
    member
        .write(async |tx| {
            let mut order = orders::lock(tx, id).await?;
            Pickup::load(tx, &mut order).await?.decline(tx, collector).await
        })
        .await
        .map(|()| StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HandBack {
    reason: Option<Reason>,
}

/// Gives up a pickup that the collector has accepted. It is offered to others at once.
#[utoipa::path(post, path = "/orders/{id}/hand-back", tag = "collectors", security(("bearer" = [])), request_body = HandBack,
    responses((status = 200, body = CollectorPickup)))]
async fn hand_back_pickup(member: Member, Path(id): Path<OrderId>, Json(input): Json<HandBack>) -> Result<Answer> {
    act(&member, id, async |tx, pickup, collector| {
        tx.cause.reason = input.reason.clone();
        pickup.hand_back(tx, collector).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Weighing {
    items: Vec<WeighedItemInput>,
}

/// Records what the scales showed, for the household to confirm.
#[utoipa::path(post, path = "/orders/{id}/weigh", tag = "collectors", security(("bearer" = [])), request_body = Weighing,
    responses((status = 200, body = CollectorPickup)))]
async fn weigh_pickup(
    member: Member,
    Path(id): Path<OrderId>,
    Json(Weighing { items }): Json<Weighing>,
) -> Result<Answer> {
    act(&member, id, async |tx, pickup, collector| pickup.weigh(tx, collector, &items).await).await
}
