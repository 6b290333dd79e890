//! The order routes, served once for every kind of order.

use axum::http::StatusCode;
use base::{Found, Id, MemberId, Name, OrderId, Phone, Result, ShopId};
use db::params;
use platform::http::{Answer, Filter, Json, Member, NoBody, Page, Paging, Path, Query};
use platform::journal::{self, JournalEntry};
use platform::staff::{Because, Own, Staff, can};
use platform::{Routes, Tx, members, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Order, OrderView, StaffOrder};
use crate::payments::Payment;
use crate::refunds::Refund;
use crate::{Commerce, Door};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_orders))
        .routes(routes!(get_order))
        .routes(routes!(cancel_order))
        .routes(routes!(open_door))
        .routes(routes!(dispute_order))
        .routes(routes!(list_all_orders))
        .routes(routes!(get_order_record))
        .routes(routes!(list_order_journal))
}

/// Runs a member's action on their own order, and answers with the order.
pub async fn act(
    member: &Member,
    id: OrderId,
    status: StatusCode,
    action: impl AsyncFnOnce(&mut Tx, &mut Order) -> Result<()> + Clone,
) -> Result<Answer> {
    member.answer(status, async move |tx| apply(tx, member, id, action).await).await
}

/// The same for an action that stores the member's own words about an order that may have ended, and so does not keep
/// them from deleting their account.
pub async fn act_in_words(
    member: &Member,
    id: OrderId,
    action: impl AsyncFnOnce(&mut Tx, &mut Order) -> Result<()> + Clone,
) -> Result<Answer> {
    member
        .ok(async move |tx| {
            members::lock_undeleted(tx, member.id).await?;
            apply(tx, member, id, action).await
        })
        .await
}

async fn apply(
    tx: &mut Tx,
    member: &Member,
    id: OrderId,
    action: impl AsyncFnOnce(&mut Tx, &mut Order) -> Result<()>,
) -> Result<OrderView> {
    let mut order = super::lock_own(tx, member.id, id).await?;
    action(tx, &mut order).await?;
    OrderView::of(&member.app, tx, order).await
}

/// Runs a staff action on an order in their shops, and answers with the order.
pub async fn act_as_staff<R>(
    staff: Staff<R>,
    id: OrderId,
    action: impl AsyncFnOnce(&mut Tx, &mut Order) -> Result<()> + Clone,
) -> Result<Answer> {
    staff
        .ok(async move |tx| {
            let mut order = super::lock(tx, id).await?;
            action(tx, &mut order).await?;
            StaffOrder::of(tx, order).await
        })
        .await
}

/// Lists the member's orders.
#[utoipa::path(get, path = "/orders", tag = "orders", security(("bearer" = [])), params(Paging),
    responses((status = 200, body = Page<OrderView>)))]
async fn list_orders(member: Member, paging: Paging) -> Result<Json<Page<OrderView>>> {
    member_page(&member, paging, Filter::default()).await
}

/// A page of those of the member's orders that `filter` selects.
pub async fn member_page(member: &Member, paging: Paging, filter: Filter) -> Result<Json<Page<OrderView>>> {
    let (mut snapshot, filter) = (member.app.db.snapshot().await?, filter.and("member_id = $", member.id));
    let Page { items, next } = paging.newest_first(&mut snapshot, "id", filter, |order: &Order| order.id.key()).await?;
    Ok(Json(Page { items: OrderView::of_all(&member.app, &mut snapshot, &items).await?, next }))
}

/// Shows one of the member's orders.
#[utoipa::path(get, path = "/orders/{id}", tag = "orders", security(("bearer" = [])),
    responses((status = 200, body = OrderView)))]
async fn get_order(member: Member, Path(id): Path<OrderId>) -> Result<Json<OrderView>> {
    let mut snapshot = member.app.db.snapshot().await?;
    let order = super::load_own(&mut snapshot, member.id, id).await?;
    OrderView::of(&member.app, &mut snapshot, order).await.map(Json)
}

/// Cancels an order, refunding what was paid less any fee.
#[utoipa::path(post, path = "/orders/{id}/cancel", tag = "orders", security(("bearer" = [])),
    responses((status = 200, body = OrderView)))]
async fn cancel_order(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    let commerce = member.app.module::<Commerce>();
    act(&member, id, StatusCode::OK, async |tx, order| commerce.handler(&order.kind)?.cancel(tx, order).await).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OpenRequest {
    /// `room` by default.
    door: Option<Door>,
}

/// Asks for the order's door to open. The outcome follows in the order and as a `door` notice.
#[utoipa::path(post, path = "/orders/{id}/open", tag = "orders", security(("bearer" = [])), request_body = OpenRequest,
    responses((status = 202, body = OrderView)))]
async fn open_door(member: Member, Path(id): Path<OrderId>, Json(request): Json<OpenRequest>) -> Result<Answer> {
    let (commerce, door) = (member.app.module::<Commerce>(), request.door.unwrap_or_default());
    act(&member, id, StatusCode::ACCEPTED, async |tx, order| commerce.handler(&order.kind)?.open(tx, order, door).await)
        .await
}

/// Objects to how an order turned out. The shop's answer follows in the order.
#[utoipa::path(post, path = "/orders/{id}/dispute", tag = "orders", security(("bearer" = [])), request_body = Because,
    responses((status = 200, body = OrderView)))]
async fn dispute_order(member: Member, Path(id): Path<OrderId>, Json(input): Json<Because>) -> Result<Answer> {
    let commerce = member.app.module::<Commerce>();
    act_in_words(&member, id, async |tx, order| {
        tx.cause.reason = Some(input.reason.clone());
        commerce.handler(&order.kind)?.dispute(tx, order, &input.reason).await
    })
    .await
}

/// A page of the orders that `filter` selects, as staff see them.
pub async fn staff_page(staff: &Staff<can::View>, paging: Paging, filter: Filter) -> Result<Json<Page<StaffOrder>>> {
    let filter = filter.and_always(&staff.reach().condition("shop_id"));
    let mut snapshot = staff.app.db.snapshot().await?;
    let Page { items, next } = paging.newest_first(&mut snapshot, "id", filter, |order: &Order| order.id.key()).await?;
    Ok(Json(Page { items: StaffOrder::of_all(&staff.app, &mut snapshot, &items).await?, next }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct OrderFilter {
    shop_id: Option<ShopId>,
    member_id: Option<MemberId>,
    state: Option<Name>,
    /// An order's number or a member's phone.
    q: Option<Name>,
}

/// Lists everyone's orders.
#[utoipa::path(get, path = "/admin/orders", tag = "orders", params(OrderFilter, Paging),
    responses((status = 200, body = Page<StaffOrder>)))]
async fn list_all_orders(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<OrderFilter>,
) -> Result<Json<Page<StaffOrder>>> {
    // SQLite has no statistics, so these are worded to lead it to the right index: the member's, else the shops'.
    let of_member = |member: &str| format!("id in (select id from orders where member_id = {member})");
    let in_any_shop = only.shop_id.is_none() && staff.reach().is_everywhere();
    let in_state = if in_any_shop { "shop_id in (select id from shops) and state = $" } else { "state = $" };
    let filter = Filter::default()
        .and_if_some("shop_id = $", only.shop_id)
        .and_if_some(&of_member("$"), only.member_id)
        .and_if_some(in_state, only.state);
    let filter = match only.q.as_deref().map(|text| (text.parse::<Phone>(), text.replace(' ', ""))) {
        Some((Ok(phone), _)) => filter.and(&of_member("(select id from members where phone = $)"), phone),
        Some((_, number)) => filter.and("id = $", OrderId::from_number(&number)),
        None => filter,
    };
    staff_page(&staff, paging, filter).await
}

#[derive(Serialize, ToSchema)]
struct OrderRecord {
    #[serde(flatten)]
    order: StaffOrder,
    payments: Vec<Payment>,
    refunds: Vec<Refund>,
}

/// Shows an order with its payments and refunds.
#[utoipa::path(get, path = "/admin/orders/{id}", tag = "orders", responses((status = 200, body = OrderRecord)))]
async fn get_order_record(staff: Staff<can::View>, Own(id): Own<OrderId>) -> Result<Json<OrderRecord>> {
    let mut snapshot = staff.app.db.snapshot().await?;
    let orders = snapshot.all("where id = $1", params![id]).await?;
    Ok(Json(OrderRecord {
        order: StaffOrder::of_all(&staff.app, &mut snapshot, &orders).await?.pop().found()?,
        payments: snapshot.all("where order_id = $1 order by id", params![id]).await?,
        refunds: snapshot.all("where order_id = $1 order by id", params![id]).await?,
    }))
}

/// Lists everything that happened to an order, oldest first.
#[utoipa::path(get, path = "/admin/orders/{id}/journal", tag = "orders", params(Paging),
    responses((status = 200, body = Page<JournalEntry>)))]
async fn list_order_journal(
    staff: Staff<can::View>,
    Own(id): Own<OrderId>,
    paging: Paging,
) -> Result<Json<Page<JournalEntry>>> {
    journal::history(&mut staff.app.db.read().await?, id, paging).await.map(Json)
}
