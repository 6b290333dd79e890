//! Telling staff of the guests whom a dead lock will keep out.

use base::{Name, OrderId, Result, ShopId, SpaceId, days};
use db::params;
use devices::codes;
use devices::outputs::{self, Fittings, Role};
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};

const GUEST_BEHIND_DEAD_LOCK: AlertKind =
    AlertKind::new("guest_behind_dead_lock", "A guest is booked behind a dead lock", "门锁故障，有顾客的预订会受影响");

/// The bookings of the next day that have no other way in, each with its space's name.
async fn kept_out(tx: &mut Tx, shop: ShopId) -> Result<Vec<(OrderId, Name)>> {
    let (mut kept_out, tomorrow) = (Vec::new(), tx.now + days(1));
    if !outputs::shops_with_dead(tx).await?.contains(&shop) {
        return Ok(kept_out);
    }
    let sql = "select order_id, spaces.id, name from spaces join claims on space_id = spaces.id join orders on orders.id = order_id
               where spaces.shop_id = $1 and starts_at between $2 and $3 and not is_hold and state in ('paid', 'in_progress', 'paused')";
    let earliest = tx.now - crate::policy::LONGEST_VISIT;
    for (order, space, name) in tx.rows::<(OrderId, SpaceId, Name)>(sql, params![shop, earliest, tomorrow]).await? {
        let (fittings, held) = (Fittings::of(tx, &[(shop, space)]).await?, codes::held(tx, [order]).await?);
        let is_barred = |role| fittings.is_dead(shop, space, role) && !held.contains(&(order, role));
        kept_out.extend((is_barred(Role::Door) || is_barred(Role::StreetDoor)).then_some((order, name)));
    }
    Ok(kept_out)
}

pub async fn flag_guests(tx: &mut Tx, shop: ShopId) -> Result<()> {
    let (kept_out, kind) = (kept_out(tx, shop).await?, GUEST_BEHIND_DEAD_LOCK);
    let sql = "select order_id from alerts where kind = $1 and shop_id = $2 and resolved_at is null";
    let flagged: Vec<OrderId> = tx.column(sql, params![kind.code, shop]).await?;
    for order in flagged.iter().filter(|&&order| kept_out.iter().all(|(other, _)| *other != order)) {
        kind.resolve(tx, &order.to_string()).await?;
    }
    for (order, name) in kept_out.into_iter().filter(|(order, _)| !flagged.contains(order)) {
        // Staff who have dealt with it are not told again.
        let sql = "select 1 from alerts join journal on subject_table = 'alerts' and subject_id = alerts.id
                   where kind = $1 and order_id = $2 and actor_kind = 'staff'";
        if !tx.exists(sql, params![kind.code, order]).await? {
            let at = Whereabouts {
                shop_id: Some(shop),
                order_id: Some(order),
                place: Some(name.to_string()),
                ..<_>::default()
            };
            kind.raise(tx, &order.to_string(), at).await?;
        }
    }
    Ok(())
}
