//! Which locks a door has, and staff opening them.

use base::{Reason, Result, ShopId, SpaceId};
use commerce::Door;
use devices::outputs::{Fittings, Output, Role};
use devices::unlocks::{self, StaffUnlock, UnlockState};
use platform::http::{Answer, Json};
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::BookingRefusal;
use crate::space::Space;

pub fn role(door: Door) -> Role {
    if door == Door::Room { Role::Door } else { Role::StreetDoor }
}

/// A space need not have a lock, but a street door without one is refused.
pub async fn of(tx: &mut Tx, shop: ShopId, space: SpaceId, door: Door) -> Result<Vec<Output>> {
    let locks = Fittings::of(tx, &[(shop, space)]).await?.serving(shop, space, role(door));
    if door == Door::Street && locks.is_empty() { Err(BookingRefusal::NoStreetDoor.into()) } else { Ok(locks) }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(open_space))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffOpening {
    #[serde(default)]
    door: Door,
    reason: Reason,
}

/// Opens a space's door or its street door. It is nobody's entry, and switches nothing on.
#[utoipa::path(post, path = "/admin/spaces/{id}/open", tag = "spaces", request_body = StaffOpening, responses((status = 202, body = StaffUnlock)))]
async fn open_space(
    staff: Staff<can::Operate>,
    Own(id): Own<SpaceId>,
    Json(input): Json<StaffOpening>,
) -> Result<Answer> {
    staff
        .because(&input.reason)
        .answer(axum::http::StatusCode::ACCEPTED, async |tx| {
            let space = Space::load(tx, id).await?;
            let locks = of(tx, space.shop_id, id, input.door).await?;
            let unlock = unlocks::request(tx, None, &locks).await?.ok_or(BookingRefusal::NoLock)?;
            tx.journal(id, space.note("unlock_requested").reason(input.door)).await?;
            Ok(StaffUnlock { id: unlock, state: UnlockState::Opening })
        })
        .await
}
