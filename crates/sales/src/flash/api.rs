//! Flash sales for guests.

use axum::response::{IntoResponse, Response};
use base::{Found, Id, Label, Moment, OrderId, Result, ShopId, words};
use commerce::orders::{OrderView, ShopContact};
use db::params;
use platform::http::{Call, Filter, Json, Member, Page, Paging, Path, Query};
use platform::push::Notice;
use platform::settings::ensure_within;
use platform::{App, Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Listing, Sale, SaleId, SaleState, strategies};
use crate::Sales;
use crate::gate::{AdmissionId, Place, Ticket};
use crate::purchases::MOST_QUANTITY;

/// The code of a ticket that was lost, or waited too long.
pub const RETRY: Label = Label::new("retry");

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_sales))
        .routes(routes!(get_sale))
        .routes(routes!(buy_in_sale))
        .routes(routes!(get_ticket))
}

#[derive(Serialize, ToSchema)]
pub struct SaleView {
    #[serde(flatten)]
    sale: Sale,
    shop: ShopContact,
    state: SaleState,
    /// The server's time, for a countdown.
    now: Moment,
}

impl SaleView {
    /// Call it while holding no connection.
    pub async fn of(app: &App, sale: Sale) -> Result<Self> {
        Ok(Self::new(Listing::of(app, sale.id).await?.shop.clone(), sale, app.clock.now()))
    }

    pub fn new(shop: ShopContact, sale: Sale, now: Moment) -> Self {
        Self { state: sale.state(now), sale, shop, now }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct SaleFilter {
    pub shop_id: Option<ShopId>,
}

pub async fn page(app: &App, paging: Paging, filter: Filter) -> Result<Page<(ShopContact, Sale)>> {
    let mut snapshot = app.db.snapshot().await?;
    let Page { items, next } =
        paging.newest_first(&mut snapshot, "sales.id", filter, |sale: &Sale| sale.id.key()).await?;
    let shops: Vec<ShopContact> = snapshot.all_in("id", items.iter().map(|sale| sale.shop_id)).await?;
    let with_shop = |sale: Sale| Ok((shops.iter().find(|shop| shop.id == sale.shop_id).found()?.clone(), sale));
    Ok(Page { items: items.into_iter().map(with_shop).collect::<Result<_>>()?, next })
}

/// Lists the sales that are running or yet to start.
#[utoipa::path(get, path = "/sales", tag = "sales", params(SaleFilter, Paging), responses((status = 200, body = Page<SaleView>)))]
async fn list_sales(call: Call, paging: Paging, Query(only): Query<SaleFilter>) -> Result<Json<Page<SaleView>>> {
    let now = call.app.clock.now();
    let filter = Filter::default()
        .and("ends_at > $ and not stopped and not shops.retired", now)
        .and_if_some("shop_id = $", only.shop_id);
    Ok(Json(page(&call.app, paging, filter).await?.map(|(shop, sale)| SaleView::new(shop, sale, now))))
}

/// Shows a sale as it stands now.
#[utoipa::path(get, path = "/sales/{id}", tag = "sales", responses((status = 200, body = SaleView)))]
async fn get_sale(call: Call, Path(id): Path<SaleId>) -> Result<Json<SaleView>> {
    let sale = Sale::load(&mut call.app.db.read().await?, id).await?;
    SaleView::of(&call.app, sale).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SaleRequest {
    /// 1 by default.
    quantity: Option<u32>,
}

/// Buys in a sale. Under the `queue` strategy the answer is a ticket, whose outcome follows as a `ticket` notice.
#[utoipa::path(post, path = "/sales/{id}/purchases", tag = "sales", security(("bearer" = [])), request_body = SaleRequest,
    responses((status = 201, body = OrderView), (status = 202, body = TicketView)))]
async fn buy_in_sale(member: Member, Path(id): Path<SaleId>, Json(request): Json<SaleRequest>) -> Result<Response> {
    let quantity = request.quantity.unwrap_or(1);
    ensure_within(&[("quantity", quantity, 1..=MOST_QUANTITY)])?;
    let listing = Listing::of(&member.app, id).await?;
    Ok(strategies::buy(&member, &listing, quantity).await.into_response())
}

words! {
    enum TicketState { Queued = "queued", Succeeded = "succeeded", Failed = "failed" }
}

#[derive(Serialize, ToSchema)]
pub struct TicketView {
    ticket: Ticket,
    sale_id: SaleId,
    state: TicketState,
    /// While it is queued. 1 is next.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order_id: Option<OrderId>,
    /// Why it failed: the code of a refusal, or `retry` if it was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<Label>,
}

impl Notice for TicketView {
    const TYPE: &'static str = "ticket";
}

impl TicketView {
    pub fn queued(ticket: Ticket, sale_id: SaleId) -> Self {
        Self { ticket, sale_id, state: TicketState::Queued, position: None, order_id: None, code: None }
    }

    pub fn succeeded(self, order_id: OrderId) -> Self {
        Self { state: TicketState::Succeeded, order_id: Some(order_id), ..self }
    }

    pub fn failed(self, code: Label) -> Self {
        Self { state: TicketState::Failed, code: Some(code), ..self }
    }
}

async fn order_of(app: &App, admission: AdmissionId) -> Result<Option<OrderId>> {
    app.db.read().await?.value("select order_id from purchases where admission = $1", params![admission]).await
}

/// Shows how one of the member's tickets stands. It can be read for 30 minutes.
#[utoipa::path(get, path = "/tickets/{ticket}", tag = "sales", security(("bearer" = [])), responses((status = 200, body = TicketView)))]
async fn get_ticket(member: Member, Path(ticket): Path<Ticket>) -> Result<Json<TicketView>> {
    let app = &member.app;
    let stub = ticket.read(app, member.id).found()?;
    let desk = app.module::<Sales>().desks.of(app, &Listing::of(app, stub.sale).await?);
    let view = TicketView::queued(ticket, stub.sale);
    let code = match desk.gate.place(stub.admission).await {
        Place::InLine(position) => return Ok(Json(TicketView { position: Some(position), ..view })),
        Place::Failed(code) => Some(code),
        Place::Unknown => None,
    };
    let mut order = order_of(app, stub.admission).await?;
    if order.is_none() && code.is_none() {
        // The gate may have been lost while the writer had this admission in hand.
        desk.finish_batch().await;
        order = order_of(app, stub.admission).await?;
    }
    Ok(Json(match order {
        Some(order) => view.succeeded(order),
        // Another node may have it in hand, or in a queue of its own while Redis is down.
        None if code.is_none() && app.config.is_shared && stub.is_fresh(app) => view,
        None => view.failed(code.unwrap_or(RETRY)),
    }))
}
