//! What a guest asks for, and what it would cost.

use base::{MemberId, Moment, Money, Name, Result, SpaceId};
use commerce::offers::cards::CardId;
use commerce::offers::coupons::CouponId;
use commerce::offers::{DiscountOption, Discounts};
use commerce::orders::Line;
use db::Connection;
use platform::http::{Call, Json, Member, Page};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::offer::Offer;
use crate::policy::{Rules, lasting};
use crate::pricing::{CheaperPackage, Price, Segment, Stay, Tariff};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_quote)).routes(routes!(list_discount_options))
}

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BookingRequest {
    pub space_id: SpaceId,
    pub start: Moment,
    pub end: Moment,
    /// 1 by default.
    pub persons: Option<u32>,
    /// A package's code.
    pub package: Option<Name>,
    /// The codes of optional extras.
    pub extras: Option<Vec<Name>>,
    /// One of the member's hour cards.
    pub card_id: Option<CardId>,
    /// One of the member's coupons. It applies to what the card leaves.
    pub coupon_id: Option<CouponId>,
}

impl BookingRequest {
    pub fn stay(&self) -> Stay<'_> {
        let (persons, extras) = (self.persons.unwrap_or(1), self.extras.as_deref().unwrap_or_default());
        Stay { start: self.start, end: self.end, persons, package: self.package.as_ref(), extras }
    }

    /// Before discounts.
    pub fn price(&self, offer: &Offer) -> Result<Price> {
        offer.ensure_room_for(self.stay().persons)?;
        offer.tariff().quote(self.stay())
    }

    pub fn names_discount(&self) -> bool {
        self.card_id.is_some() || self.coupon_id.is_some()
    }

    pub async fn discounts(
        &self,
        connection: &mut Connection,
        holder: (MemberId, Moment),
        offer: &Offer,
        lines: &[Line],
    ) -> Result<Vec<Line>> {
        if !self.names_discount() {
            return Ok(Vec::new());
        }
        let billed = offer.tariff().billed(lines, self.stay().persons);
        Discounts::chosen(connection, holder, (self.card_id, self.coupon_id), offer.purpose(self.start), billed).await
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
    free_minutes_after_paying: u32,
}

impl Quote {
    pub fn new(tariff: Tariff, stay: Stay, price: Price, rules: &Rules) -> Self {
        let (total, Price { lines, segments }) = (price.total(), price);
        Self {
            lines,
            total,
            deposit: tariff.plan.deposit,
            segments,
            cheaper_package: tariff.cheaper_package(stay, total),
            cancellation: CancellationTerms {
                free_until: stay.start - lasting(rules.free_cancellation_minutes),
                fee: rules.cancellation_fee(total),
                free_minutes_after_paying: rules.free_minutes_after_paying,
            },
        }
    }
}

/// Prices a stay and explains the price. It ignores other bookings, the clock and opening hours. A card or a coupon
/// needs its member's token.
#[utoipa::path(post, path = "/quotes", tag = "bookings", request_body = BookingRequest, responses((status = 200, body = Quote)))]
async fn create_quote(call: Call, Json(request): Json<BookingRequest>) -> Result<Json<Quote>> {
    let (app, offer) = (&call.app, Offer::get(&call.app, request.space_id).await?);
    let mut price = request.price(&offer)?;
    if request.names_discount() {
        let holder = (call.member()?, app.clock.now());
        let discounts = request.discounts(&mut app.db.read().await?, holder, &offer, &price.lines).await?;
        price.lines.extend(discounts);
    }
    Ok(Json(Quote::new(offer.tariff(), request.stay(), price, &app.settings())))
}

/// Lists the member's cards and coupons that apply to a stay, the greatest saving first.
#[utoipa::path(post, path = "/discount-options", tag = "offers", security(("bearer" = [])), request_body = BookingRequest, responses((status = 200, body = Page<DiscountOption>)))]
async fn list_discount_options(
    member: Member,
    Json(request): Json<BookingRequest>,
) -> Result<Json<Page<DiscountOption>>> {
    let (app, offer) = (&member.app, Offer::get(&member.app, request.space_id).await?);
    let price = request.price(&offer)?;
    let billed = offer.tariff().billed(&price.lines, request.stay().persons);
    let (holder, purpose) = ((member.id, app.clock.now()), offer.purpose(request.start));
    Discounts::options(&mut app.db.read().await?, holder, purpose, billed).await.map(Page::whole).map(Json)
}
