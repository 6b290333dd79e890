//! Moving a booking to another space at the same time and price.

use base::{Moment, OrderId, Result, SpaceId, minutes};
use commerce::orders::OrderView;
use db::{Connection, params};
use devices::outputs::Role;
use devices::unlocks;
use platform::http::{Answer, Json, Member, Page, Path};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Visit, act, ensure_stage, look};
use crate::claims::{self, Claim};
use crate::space::Space;
use crate::video::stays;
use crate::{BookingRefusal, cleaning, power};

impl Visit<'_> {
    /// From when to when, cleaning aside, it would need another space.
    fn rest(&self, now: Moment) -> (Moment, Moment) {
        let from = if self.booking.entered_at.is_some() {
            now.floor_minute()
        } else {
            self.booking.starts_at.max(now.floor_minute())
        };
        (from, self.booking.ends_at.max(now.floor_minute() + minutes(1)))
    }

    /// The power follows a guest who has entered, and the space that they leave is dirty.
    pub(super) async fn relocate(&mut self, tx: &mut Tx, target: &Space) -> Result<()> {
        self.start_afresh(tx).await?;
        ensure_stage(self.state()?.is_live())?;
        let (now, left, (from, until)) = (tx.now, self.booking.space_id, self.rest(tx.now));
        let ends_at = until + minutes(target.cleaning_minutes.into());
        claims::ensure_free(tx, target.id, from, ends_at).await?;
        Claim { space_id: target.id, starts_at: from, ends_at, order_id: Some(self.order.id), is_hold: false }
            .take(tx)
            .await?;
        self.release_claim(tx).await?;
        unlocks::cut_short(tx, self.order, Role::Door, now).await?;
        tx.journal(self.order.id, self.order.note("moved")).await?;

        let booking = &mut self.booking;
        (booking.space_id, booking.cleaning_minutes, booking.claimed_from) = (target.id, target.cleaning_minutes, from);
        let had_power = booking.in_use_until.is_some();
        self.forget_doors();
        self.reload_terms(tx).await?;
        if self.booking.entered_at.is_some() {
            stays::record_move(tx, self.order.id, left).await?;
            cleaning::make_task(tx, left, Some(self.order.id)).await?;
            power::use_ended(tx, left).await?;
            power::someone_came(tx, target.id).await?;
        } else if had_power {
            power::use_ended(tx, left).await?;
        }
        self.order.announce(tx)?;
        self.resume_clock(tx).await
    }

    /// The free, clean spaces of the same kind and hourly price that hold the party.
    async fn alternatives(&self, connection: &mut Connection, now: Moment) -> Result<Vec<Space>> {
        let can_move = self.booking.can_move_until(self.state()?, now, &self.rules).is_some_and(|until| now < until);
        if !can_move || self.booking.reported.is_none() && !self.booking.is_shut_out_of_room(now) {
            return Err(BookingRefusal::CannotMove.into());
        }
        let (own, (from, until)) = (Space::load(connection, self.booking.space_id).await?, self.rest(now));
        let clauses = format!(
            "where shop_id = $1 and kind = $2 and capacity >= $3 and not spaces.retired and not {} and {} order by spaces.id",
            cleaning::IS_DIRTY,
            claims::is_free("spaces.id", "$4", "$5 + cleaning_minutes * 60000"),
        );
        let free: Vec<Space> =
            connection.all(&clauses, params![own.shop_id, own.kind, self.booking.persons, from, until]).await?;
        let free = Space::in_order(connection, free).await?;
        Ok(free.into_iter().filter(|space| space.id != own.id && space.plan.0.hourly == own.plan.0.hourly).collect())
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_alternatives)).routes(routes!(move_visit))
}

/// Lists the equal spaces that a guest who has reported a problem, or is locked out, can move to.
#[utoipa::path(get, path = "/orders/{id}/alternatives", tag = "bookings", security(("bearer" = [])), responses((status = 200, body = Page<Space>)))]
async fn list_alternatives(member: Member, Path(id): Path<OrderId>) -> Result<Json<Page<Space>>> {
    let now = member.app.clock.now();
    look(&member, id, async |connection, visit| visit.alternatives(connection, now).await)
        .await
        .map(Page::whole)
        .map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MoveRequest {
    /// One of the order's alternatives.
    space_id: SpaceId,
}

/// Moves to an equal space after reporting a problem, or being locked out.
#[utoipa::path(post, path = "/orders/{id}/move", tag = "bookings", security(("bearer" = [])), request_body = MoveRequest, responses((status = 200, body = OrderView)))]
async fn move_visit(
    member: Member,
    Path(id): Path<OrderId>,
    Json(MoveRequest { space_id }): Json<MoveRequest>,
) -> Result<Answer> {
    act(&member, id, Some(space_id), async |tx, visit| {
        let now = tx.now;
        let target = visit.alternatives(tx, now).await?.into_iter().find(|space| space.id == space_id);
        visit.relocate(tx, &target.ok_or(BookingRefusal::NotAnAlternative)?).await
    })
    .await
}
