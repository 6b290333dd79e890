//! Quoting and booking. All that can be decided from the catalog is decided before the transaction.

use base::{AsJson, Moment, Money, Name, Result, SpaceId, minutes};
use commerce::Details;
use commerce::orders::{self, Line, NewOrder, OrderView};
use platform::http::{Answer, Call, Json, Member};
use platform::{Routes, Tx};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::details::BookingDetails;
use crate::machine::State;
use crate::offer::Offer;
use crate::pricing::{CheaperPackage, Price, Segment, Stay, Tariff};
use crate::visit::{Booking, Visit};
use crate::{BookingRefusal, KIND, claims, policy};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_quote)).routes(routes!(create_booking))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BookingRequest {
    space_id: SpaceId,
    start: Moment,
    end: Moment,
    /// 1 by default.
    persons: Option<u32>,
    /// A package's code.
    package: Option<Name>,
    /// The codes of optional extras.
    extras: Option<Vec<Name>>,
}

impl BookingRequest {
    fn stay(&self) -> Stay<'_> {
        let (persons, extras) = (self.persons.unwrap_or(1), self.extras.as_deref().unwrap_or_default());
        Stay { start: self.start, end: self.end, persons, package: self.package.as_ref(), extras }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Quote {
    lines: Vec<Line>,
    total: Money,
    deposit: Money,
    /// Which rate applied when.
    segments: Vec<Segment>,
    cheaper_package: Option<CheaperPackage>,
    cancellation: CancellationTerms,
}

#[derive(Serialize, ToSchema)]
struct CancellationTerms {
    free_until: Moment,
    /// What it costs from then until the start.
    fee: Money,
    /// It is also free for this long after paying, unless the guest has entered.
    free_minutes_after_paying: i64,
}

impl Quote {
    pub fn new(tariff: Tariff, stay: Stay) -> Result<Self> {
        let price = tariff.quote(stay)?;
        let (total, Price { lines, segments }) = (price.total(), price);
        Ok(Self {
            lines,
            total,
            deposit: tariff.plan.deposit,
            segments,
            cheaper_package: tariff.cheaper_package(stay, total),
            cancellation: CancellationTerms {
                free_until: stay.start - policy::FREE_CANCELLATION_NOTICE,
                fee: total.percent(policy::CANCELLATION_PERCENT),
                free_minutes_after_paying: policy::FREE_CANCELLATION_AFTER_PAYING.as_mins(),
            },
        })
    }
}

/// Prices a stay and explains the price. It ignores other bookings, the clock and opening hours.
#[utoipa::path(post, path = "/quotes", tag = "bookings", request_body = BookingRequest, responses((status = 200, body = Quote)))]
async fn create_quote(call: Call, Json(request): Json<BookingRequest>) -> Result<Json<Quote>> {
    let (offer, stay) = (Offer::get(&call.app, request.space_id).await?, request.stay());
    offer.ensure_room_for(stay.persons)?;
    Quote::new(offer.tariff(), stay).map(Json)
}

/// Books a space and holds it until the order expires or is paid.
#[utoipa::path(post, path = "/bookings", tag = "bookings", security(("bearer" = [])), request_body = BookingRequest,
    responses((status = 201, body = OrderView)))]
async fn create_booking(member: Member, Json(request): Json<BookingRequest>) -> Result<Answer> {
    let (offer, stay) = (Offer::get(&member.app, request.space_id).await?, request.stay());
    offer.ensure_room_for(stay.persons)?;
    let price = offer.tariff().quote(stay)?;
    offer.ensure_bookable(stay.start, stay.end, &member.app)?;
    member.created(async |tx| book(tx, &member, &offer, stay, &price).await).await
}

async fn book(tx: &mut Tx, member: &Member, offer: &Offer, stay: Stay<'_>, price: &Price) -> Result<OrderView> {
    let Offer { space, shop, fittings, .. } = offer;
    if orders::vet_member(tx, member.id, &KIND).await? >= policy::MOST_UNPAID {
        return Err(BookingRefusal::TooManyUnpaid.into());
    }
    claims::lock_space(tx, space.id).await?;
    let previous_claim_end =
        claims::ensure_free(tx, space.id, stay.start, stay.end + minutes(space.cleaning_minutes.into())).await?;

    let hold_ends = (tx.now + policy::HOLD).min(stay.end);
    let new_order = NewOrder {
        kind: KIND,
        member_id: member.id,
        shop_id: shop.id,
        state: State::PendingPayment.into(),
        lines: price.lines.clone(),
        deposit: space.plan.0.deposit,
        expires_at: hold_ends,
    };
    let mut order = orders::create(tx, new_order).await?;
    let mut booking = Booking {
        order_id: order.id,
        space_id: space.id,
        space_name: space.name.clone(),
        plan_version_id: space.plan_version_id,
        starts_at: stay.start,
        ends_at: stay.end,
        persons: stay.persons,
        package: stay.package.cloned(),
        extras: AsJson(stay.extras.to_vec()),
        cleaning_minutes: space.cleaning_minutes,
        claimed_from: stay.start,
        previous_claim_end,
        entered_at: None,
        finished_at: None,
        in_use_until: None,
        unlock_id: None,
        unlock_door: None,
        unlock_state: None,
        failed_door: None,
        reminded_at: None,
        wake_at: Some(hold_ends),
    };
    booking.insert(tx).await?;
    if !order.due.is_positive() {
        let mut visit = Visit::new(tx, &mut order, booking).await?;
        visit.paid(tx).await?;
        booking = visit.booking;
    }
    let details = BookingDetails::new(&order, booking, &space.plan.0, fittings, tx.now)?;
    Ok(OrderView::new(&order, shop.into(), Details::new(details)))
}
