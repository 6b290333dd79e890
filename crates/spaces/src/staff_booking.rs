//! Staff book for a guest who phoned or came by.

use base::{Duration, Moment, Money, Name, Phone, Reason, Result, SpaceId, minutes, words};
use commerce::orders::{self, Channel, CommonLine, Line, StaffOrder};
use platform::http::{Answer, Json};
use platform::staff::{Staff, can};
use platform::{Routes, members, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::booking::{FreeTime, Terms};
use crate::offer::Offer;
use crate::quote::BookingRequest;

/// The guest has first to hear of the booking and sign in.
const TIME_TO_PAY: Duration = minutes(30);

words! {
    /// Only a guest who pays in the app leaves a deposit.
    enum StaffPayment { Guest = "guest", Offline = "offline", Free = "free" }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffBookingRequest {
    /// The guest's. A member is made for it if need be.
    phone: Phone,
    space_id: SpaceId,
    start: Moment,
    end: Moment,
    persons: Option<u32>,
    package: Option<Name>,
    extras: Option<Vec<Name>>,
    payment: StaffPayment,
    reason: Reason,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(book_for_guest))
}

/// Books for a guest, who pays in the app within 30 minutes, has paid in person, or pays nothing.
#[utoipa::path(post, path = "/admin/bookings", tag = "bookings", request_body = StaffBookingRequest, responses((status = 201, body = StaffOrder)))]
async fn book_for_guest(staff: Staff<can::Operate>, Json(input): Json<StaffBookingRequest>) -> Result<Answer> {
    let StaffBookingRequest { phone, space_id, start, end, persons, package, extras, payment, reason } = input;
    let request = BookingRequest { space_id, start, end, persons, package, extras, card_id: None, coupon_id: None };
    let offer = Offer::get(&staff.app, space_id).await?;
    staff.reach().ensure(offer.shop.id)?;
    let mut lines = request.price(&offer)?.lines;
    offer.ensure_bookable(start, end, &staff.app)?;
    if payment == StaffPayment::Free {
        lines.push(Line::new(CommonLine::Waiver, -Line::total(&lines)));
    }
    let deposit = if payment == StaffPayment::Guest { offer.space.plan.0.deposit } else { Money::ZERO };
    staff
        .because(&reason)
        .created(async |tx| {
            let member_id = members::find_or_create(tx, &phone).await?;
            orders::ensure_not_banned(tx, member_id).await?;
            offer.ensure_no_known_minor(tx, member_id, start).await?;
            let terms =
                Terms { member_id, channel: Channel::Staff, lines: lines.clone(), deposit, time_to_pay: TIME_TO_PAY };
            let (mut order, _) = FreeTime::take(tx, &offer, request.stay()).await?.place(tx, terms).await?;
            if payment == StaffPayment::Offline {
                order.pay_offline(tx).await?;
            }
            order.announce(tx)?;
            StaffOrder::of(tx, order).await
        })
        .await
}
