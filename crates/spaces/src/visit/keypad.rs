//! The keypad code that lets a guest in when the network cannot.

use base::{MemberId, Moment, OrderId, Result};
use commerce::Door;
use commerce::orders;
use devices::codes::{self, KeypadCode};
use devices::outputs::{Fittings, Role};
use platform::http::{Answer, Call, Json, Member, Path};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::Visit;
use super::door_link::{LinkOpening, lock_linked, order_of};
use crate::machine::State;
use crate::{BookingRefusal, locks, power};

impl Visit<'_> {
    /// Has the locks take a code for the booking's time and place, as those now are.
    pub(super) async fn grant_code(&self, tx: &mut Tx) -> Result<()> {
        let (shop, space) = (self.order.shop_id, self.booking.space_id);
        let locks = Fittings::of(tx, &[(shop, space)]).await?.locks(shop, space);
        codes::grant(tx, self.order.id, &locks, (self.booking.starts_at, self.booking.ends_at)).await
    }

    async fn show_code(&mut self, tx: &mut Tx, door: Door, person: Option<MemberId>) -> Result<KeypadCode> {
        self.come_to(tx, door, person).await?;
        let code = codes::reveal(tx, self.order.id, locks::role(door)).await?.ok_or(BookingRefusal::NoKeypadCode)?;
        tx.journal(self.order.id, self.order.note("code_shown").reason(door)).await?;
        // The street door's code is the room's too.
        if codes::reveal(tx, self.order.id, Role::Door).await?.is_some() {
            self.booking.code_shown_at.get_or_insert(tx.now);
        }
        self.booking.save(tx).await?;
        self.power_for_code(tx).await?;
        self.order.announce(tx).map(|()| code)
    }

    /// The lock may be unable to report the entry, so a guest who has the code has power.
    pub(super) async fn power_for_code(&mut self, tx: &mut Tx) -> Result<()> {
        if self.booking.code_shown_at.is_none()
            || self.booking.in_use_until.is_some()
            || self.state()? != State::InProgress
        {
            return Ok(());
        }
        self.booking.in_use_until = Some(Moment::LATEST);
        self.booking.save(tx).await?;
        power::someone_came(tx, self.booking.space_id).await
    }

    pub async fn code_used(&mut self, tx: &mut Tx, role: Role, at: Moment) -> Result<()> {
        if role != Role::Door || self.booking.entered_at.is_some() {
            return Ok(());
        }
        tx.journal(self.order.id, self.order.note("code_used")).await?;
        (self.booking.unlock_door, self.booking.unlock_state, self.booking.failed_door) = (None, None, None);
        self.enter(tx, at).await?;
        self.order.announce(tx)
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(show_keypad_code)).routes(routes!(show_door_link_code))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct KeypadRequest {
    #[serde(default)]
    door: Door,
}

/// Shows a door's keypad code to a guest who could open that door now. It switches the power on, and ends free cancellation.
#[utoipa::path(post, path = "/orders/{id}/keypad-code", tag = "bookings", security(("bearer" = [])), request_body = KeypadRequest, responses((status = 200, body = KeypadCode)))]
async fn show_keypad_code(
    member: Member,
    Path(id): Path<OrderId>,
    Json(request): Json<KeypadRequest>,
) -> Result<Answer> {
    member
        .ok(async |tx| {
            let mut order = orders::lock_own(tx, member.id, id).await?;
            Visit::load(tx, &mut order).await?.show_code(tx, request.door, Some(member.id)).await
        })
        .await
}

/// The same for whoever has a door link.
#[utoipa::path(post, path = "/door-links/keypad-code", tag = "bookings", request_body = LinkOpening, responses((status = 200, body = KeypadCode)))]
async fn show_door_link_code(call: Call, Json(request): Json<LinkOpening>) -> Result<Answer> {
    let id = order_of(&call.app, &mut call.app.db.read().await?, &request.token).await?.id;
    call.ok(async |tx| {
        let mut order = lock_linked(tx, id, &request.token).await?;
        Visit::load(tx, &mut order).await?.show_code(tx, request.door, call.member().ok()).await
    })
    .await
}
