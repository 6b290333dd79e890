//! What a household does with a pickup. It cancels and disputes through the routes of every order.

use axum::http::StatusCode;
use base::{
    AsJson, Duration, Found, FreeText, Location, MemberId, Moment, Money, Name, OrderId, Result, minutes, seconds,
};
use commerce::Details;
use commerce::orders::{self, Channel, Line, NewOrder, OrderView};
use db::params;
use platform::http::{Answer, Filter, Json, Member, NoBody, Page, Paging, Path};
use platform::settings::ensure_within;
use platform::uploads::{self, UploadId};
use platform::{Routes, Tx, members, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{LineKind, Pickup, PickupDetails, Record, State, WatchPickup};
use crate::collectors::fresh_positions;
use crate::positions::{self, Position};
use crate::rules::Rules;
use crate::service::{Directory, Service, WindowId};
use crate::{KIND, PickupRefusal};

/// A second tap is not a second pickup.
const REPEAT_WITHIN: Duration = seconds(5);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_pickups, create_pickup))
        .routes(routes!(get_approach))
        .routes(routes!(confirm_weighing))
        .routes(routes!(rate_pickup))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PickupRequest {
    address: Name,
    location: Location,
    /// The household could not say where it is, so `location` is only somewhere near.
    #[serde(default)]
    approximate: bool,
    note: Option<FreeText>,
    /// From `/pickup-service`. Without one, it is dispatched at once.
    #[schema(value_type = Option<String>)]
    window_id: Option<WindowId>,
    /// Costs the shop's call-out fee, if it has one.
    #[serde(default)]
    bulky: bool,
    #[serde(default)]
    photos: Vec<UploadId>,
}

db::record! {
    /// The condition is spelled as in the index `open_pickups`.
    struct OpenPickup from "orders join pickups on order_id = id and kind = 'pickup' and standing in ('unpaid', 'open')" {
        id: OrderId,
        created_at: Moment,
        address: Name,
    }
}

impl PickupRequest {
    fn repeats(&self, earlier: &OpenPickup, now: Moment) -> bool {
        earlier.address == self.address && earlier.created_at > now - REPEAT_WITHIN
    }

    async fn order(
        &self,
        tx: &mut Tx,
        member_id: MemberId,
        open: usize,
        directory: &Directory,
        service: &Service,
    ) -> Result<OrderView> {
        orders::ensure_not_banned(tx, member_id).await?;
        if open >= tx.app.settings::<Rules>().most_open as usize {
            return Err(PickupRefusal::TooManyOpen.into());
        }
        uploads::ensure_exist(tx, &self.photos, "photos").await?;
        let window = self.window_id.map(|id| service.window(&tx.app, id, tx.now)).transpose()?;
        if let Some(window) = window {
            window.take_place(tx).await?;
        }
        let fee = Some(service.terms.call_out_fee).filter(|fee| self.bulky && fee.is_positive());
        let state = if fee.is_some() { State::PendingPayment } else { State::Created };
        let expires_at = tx.now + minutes(tx.app.settings::<Rules>().hold_minutes.into());
        let new = NewOrder {
            kind: KIND,
            channel: Channel::App,
            member_id,
            shop_id: service.shop.id,
            state: state.into(),
            lines: Vec::from_iter(fee.map(|fee| Line::new(LineKind::CallOut, fee))),
            deposit: Money::ZERO,
            expires_at,
        };
        let order = orders::create(tx, new).await?;
        let mut record = Record {
            approximate: self.approximate,
            note: self.note.clone(),
            photos: AsJson(self.photos.clone()),
            bulky: self.bulky,
            price_list_id: directory.price_list,
            window_start: window.map(|window| window.id.start),
            window_end: window.map(|window| window.end),
            ..Record::new(order.id, self.address.clone(), self.location)
        };
        match fee {
            Some(_) => tx.schedule::<WatchPickup>(order.id, expires_at).await?,
            None => record.start_waiting(tx).await?,
        }
        record.insert(tx).await?;
        Ok(OrderView::new(
            &order,
            service.shop.clone(),
            Details::new(PickupDetails::new(state, record, None, Vec::new())),
        ))
    }
}

/// Asks for scrap to be collected. The same address within 5 seconds gets the first order again, with 200.
#[utoipa::path(post, path = "/pickups", tag = "pickups", security(("bearer" = [])), request_body = PickupRequest,
    responses((status = 201, body = OrderView), (status = 200, body = OrderView)))]
async fn create_pickup(member: Member, Json(request): Json<PickupRequest>) -> Result<Answer> {
    positions::validate(request.location, "location.")?;
    let directory = Directory::get(&member.app).await?;
    let service = directory.nearest(request.location)?;
    member
        .write(async |tx| {
            members::lock(tx, member.id).await?;
            let open: Vec<OpenPickup> = tx.all("where member_id = $1", params![member.id]).await?;
            let (status, order) = match open.iter().find(|earlier| request.repeats(earlier, tx.now)) {
                Some(earlier) => {
                    let order = orders::load_own(tx, member.id, earlier.id).await?;
                    (StatusCode::OK, OrderView::of(&member.app, tx, order).await?)
                }
                None => (StatusCode::CREATED, request.order(tx, member.id, open.len(), &directory, service).await?),
            };
            member.deferred().answer(tx, status, &order).await
        })
        .await
}

/// Lists the member's pickups.
#[utoipa::path(get, path = "/pickups", tag = "pickups", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<OrderView>)))]
async fn list_pickups(member: Member, paging: Paging) -> Result<Json<Page<OrderView>>> {
    orders::member_page(&member, paging, Filter::default().and("kind = $", KIND)).await
}

#[derive(Serialize, ToSchema)]
struct CollectorApproach {
    /// Null unless a collector is on their way, and has reported lately.
    position: Option<Position>,
    /// In a straight line.
    distance_m: Option<u32>,
}

/// Shows where the collector is. Each later position comes as an `approach` notice.
#[utoipa::path(get, path = "/orders/{id}/approach", tag = "pickups", security(("bearer" = [])), responses((status = 200, body = CollectorApproach)))]
async fn get_approach(member: Member, Path(id): Path<OrderId>) -> Result<Json<CollectorApproach>> {
    let clauses = "where order_id = $1 and exists (select 1 from orders where id = $1 and member_id = $2)";
    let record: Record = member.app.db.read().await?.find(clauses, params![id, member.id]).await?.found()?;
    let collector = record.collector_id.filter(|_| record.late_at.is_some());
    let position = fresh_positions(&member.app, collector.as_slice()).await?.pop().flatten();
    let distance_m = position.map(|position| position.location.meters_to(record.location.0).round() as u32);
    Ok(Json(CollectorApproach { position, distance_m }))
}

/// Agrees to the weighing, and has the payout go to the wallet.
#[utoipa::path(post, path = "/orders/{id}/confirm", tag = "pickups", security(("bearer" = [])), responses((status = 200, body = OrderView)))]
async fn confirm_weighing(member: Member, Path(id): Path<OrderId>, _: NoBody) -> Result<Answer> {
    orders::act(&member, id, StatusCode::OK, async |tx, order| Pickup::load(tx, order).await?.confirm(tx).await).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PickupRating {
    /// From 1 to 5.
    stars: u32,
    comment: Option<FreeText>,
}

/// Rates the collector of a finished pickup, once.
#[utoipa::path(post, path = "/orders/{id}/rate", tag = "pickups", security(("bearer" = [])), request_body = PickupRating, responses((status = 200, body = OrderView)))]
async fn rate_pickup(
    member: Member,
    Path(id): Path<OrderId>,
    Json(PickupRating { stars, comment }): Json<PickupRating>,
) -> Result<Answer> {
    ensure_within(&[("stars", stars, 1..=5)])?;
    orders::act_in_words(&member, id, async |tx, order| {
        Pickup::load(tx, order).await?.rate(tx, stars, comment.clone()).await
    })
    .await
}
