//! Making a booking. All that can be decided from the catalog is decided before the transaction.

mod batch;

use std::sync::Arc;

use base::{AsJson, Duration, MemberId, Moment, Money, OrderId, Result, minutes};
pub use batch::Wish;
use commerce::Details;
use commerce::orders::{self, Channel, Line, NewOrder, Order, OrderView};
use db::params;
use platform::http::{Answer, Json, Member};
use platform::{App, Routes, Tx, routes};

use crate::details::BookingDetails;
use crate::machine::State;
use crate::offer::Offer;
use crate::policy::{Rules, lasting};
use crate::pricing::Stay;
use crate::quote::BookingRequest;
use crate::visit::{Booking, TIME_TO_REVIEW, Visit};
use crate::{BookingRefusal, KIND, Spaces, claims, cleaning, waits};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_booking))
}

/// Books a space and holds it until the order expires or is paid.
#[utoipa::path(post, path = "/bookings", tag = "bookings", security(("bearer" = [])), request_body = BookingRequest, responses((status = 201, body = OrderView)))]
async fn create_booking(member: Member, Json(request): Json<BookingRequest>) -> Result<Answer> {
    book(&member, &Offer::get(&member.app, request.space_id).await?, &request, Channel::App).await
}

/// A member's own booking, made ahead or by walking in. A rule that is added here must also stop a [`Wish`].
pub async fn book(member: &Member, offer: &Arc<Offer>, request: &BookingRequest, channel: Channel) -> Result<Answer> {
    let (price, stay, rules) = (request.price(offer)?, request.stay(), member.app.settings::<Rules>());
    offer.ensure_bookable(stay.start, stay.end, &member.app)?;
    let deposit = offer.space.plan.0.deposit;
    let is_plain = channel == Channel::App && !request.names_discount() && (price.total() + deposit).is_positive();
    if is_plain && !claims::occupant_can_reach(stay.start, member.app.clock.now()) {
        let wish = || Wish::new(member, offer, request, &price.lines);
        if let Some(answer) = member.app.module::<Spaces>().batches.join(&member.app, wish).await? {
            return Ok(answer);
        }
    }
    member
        .created(async |tx| {
            let now = tx.now;
            let mut unpaid = orders::vet_member(tx, member.id, &KIND).await?;
            offer.ensure_admits(tx, member.id, stay.start).await?;
            let needs_review = offer.needs_review(tx, member.id, now).await?;
            if needs_review {
                let sql = "select id from orders where member_id = $1 and state = $2 and expires_at > $3";
                unpaid += tx.column::<OrderId>(sql, params![member.id, State::PendingReview, now]).await?.len();
            }
            if unpaid >= rules.most_unpaid as usize {
                return Err(BookingRefusal::TooManyUnpaid.into());
            }
            // Taking the time ends a visit whose timer is late, which may leave the space dirty.
            let free = FreeTime::take(tx, offer, stay).await?;
            offer.ensure_clean_by(tx, stay.start, now).await?;
            let discounts = request.discounts(tx, (member.id, now), offer, &price.lines).await?;
            let lines = [&price.lines[..], &discounts].concat();
            let terms =
                Terms { member_id: member.id, channel, lines, deposit, time_to_pay: lasting(rules.hold_minutes) };
            let (order, booking) =
                if needs_review { free.place_for_review(tx, terms).await? } else { free.place(tx, terms).await? };
            new_view(&tx.app, offer, &order, booking)
        })
        .await
}

fn new_view(app: &App, offer: &Offer, order: &Order, booking: Booking) -> Result<OrderView> {
    let details = BookingDetails::new(app, order, booking, &offer.space.plan.0, &offer.fittings, &[])?;
    Ok(OrderView::new(order, (&offer.shop).into(), Details::new(details)))
}

/// Who a booking is for, and what they are to pay.
pub struct Terms {
    pub member_id: MemberId,
    pub channel: Channel,
    pub lines: Vec<Line>,
    pub deposit: Money,
    pub time_to_pay: Duration,
}

fn claim_end(offer: &Offer, stay: Stay) -> Moment {
    stay.end + minutes(offer.space.cleaning_minutes.into())
}

/// A stay whose space is locked and whose time is free.
pub struct FreeTime<'a> {
    offer: &'a Offer,
    stay: Stay<'a>,
    previous_claim_end: Option<Moment>,
}

impl<'a> FreeTime<'a> {
    pub async fn take(tx: &mut Tx, offer: &'a Offer, stay: Stay<'a>) -> Result<Self> {
        let space = offer.space.id;
        claims::lock_space(tx, space).await?;
        let previous_claim_end = claims::ensure_free(tx, space, stay.start, claim_end(offer, stay)).await?;
        Ok(Self { offer, stay, previous_claim_end })
    }

    pub async fn place(self, tx: &mut Tx, terms: Terms) -> Result<(Order, Booking)> {
        self.place_as(tx, terms, State::PendingPayment).await
    }

    async fn place_for_review(self, tx: &mut Tx, terms: Terms) -> Result<(Order, Booking)> {
        let terms = Terms { time_to_pay: TIME_TO_REVIEW, ..terms };
        let (mut order, booking) = self.place_as(tx, terms, State::PendingReview).await?;
        let mut visit = Visit::new(&tx.app.clone(), tx, &mut order, booking).await?;
        visit.ask_for_review(tx).await?;
        let booking = visit.booking;
        Ok((order, booking))
    }

    async fn place_as(self, tx: &mut Tx, terms: Terms, state: State) -> Result<(Order, Booking)> {
        let Self { offer: Offer { space, shop, house_rules, .. }, stay, previous_claim_end } = self;
        let Terms { member_id, channel, lines, deposit, time_to_pay } = terms;
        let (state, expires_at) = (state.into(), (tx.now + time_to_pay).min(stay.end));
        let new_order =
            NewOrder { kind: KIND, channel, member_id, shop_id: shop.id, state, lines, deposit, expires_at };
        let mut order = orders::create(tx, new_order).await?;
        let mut booking = Booking {
            order_id: order.id,
            space_id: space.id,
            space_name: space.name.clone(),
            space_kind: space.kind.clone(),
            has_wifi: house_rules.wifi_name.is_some(),
            awaits_cleaning: !house_rules.enter_dirty_early && cleaning::is_dirty(tx, space.id).await?,
            plan_version_id: space.plan_version_id,
            rules_version: tx.app.settings_version::<Rules>(),
            metered: channel == Channel::WalkIn,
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
            stale_unlock_id: None,
            failed_door: None,
            code_shown_at: None,
            reminded_at: None,
            paused_at: None,
            paused_ms: 0,
            kept_fee: Money::ZERO,
            pending_change: None,
            door_link: 0,
            reported: None,
            review: None,
            // Only a door asks for these, and it reads the booking afresh.
            shop_safeguards: None,
            wake_at: Some(expires_at),
        };
        booking.insert(tx).await?;
        waits::fulfil(tx, member_id, space.id, stay).await?;
        if order.paid_at.is_some() {
            let mut visit = Visit::new(&tx.app.clone(), tx, &mut order, booking).await?;
            visit.paid(tx).await?;
            booking = visit.booking;
        }
        Ok((order, booking))
    }
}
