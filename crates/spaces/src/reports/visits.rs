//! Reading when each space was on sale, and when it was used.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use base::{Moment, Result, ShopId, SpaceId};
use db::{Connection, params};
use platform::calendars;
use platform::journal::Subject;
use platform::reports::{Period, Scope};

use super::occupancy::{Occupancy, Stretch};
use crate::policy::LONGEST_VISIT;

/// The visits to the shop `$1` that started between `$2` and `$3`, and those that are running.
const VISITS: &str = "
    select starts_at, finished_at from spaces join bookings on space_id = spaces.id
    where shop_id = $1 and starts_at > $2 and starts_at < $3 and finished_at is not null
    union all
    select starts_at, null from orders join bookings on order_id = orders.id
    where shop_id = $1 and state in ('in_progress', 'paused', 'overtime')";

pub async fn occupancy_by_shop(
    snapshot: &mut Connection,
    scope: &Scope,
    period: Period,
    now: Moment,
) -> Result<BTreeMap<ShopId, Occupancy>> {
    let (mut shops, mut calendars_read) = (BTreeMap::new(), BTreeMap::new());
    for shop in &scope.shops {
        if let Entry::Vacant(entry) = calendars_read.entry(shop.calendar_id) {
            entry.insert(calendars::load(snapshot, shop.calendar_id).await?);
        }
        shops.insert(shop.id, Occupancy::new(shop, &calendars_read[&shop.calendar_id], period, now));
    }

    let sql = format!("select id, shop_id from spaces where {}", scope.reach.condition("shop_id"));
    let spaces = BTreeMap::from_iter(snapshot.rows::<(SpaceId, ShopId)>(&sql, params![]).await?);
    let shops_in_business = in_service::<ShopId>(snapshot).await?;
    for (space, stretches) in in_service::<SpaceId>(snapshot).await? {
        let Some((shop, occupancy)) = spaces.get(&space).and_then(|shop| Some((shop, shops.get_mut(shop)?))) else {
            continue;
        };
        for (start, end) in stretches {
            for &(opened, closed) in shops_in_business.get(shop).into_iter().flatten() {
                occupancy.offer((start.max(opened), end.min(closed)));
            }
        }
    }

    for shop in &scope.shops {
        let Some(occupancy) = shops.get_mut(&shop.id) else { continue };
        let (start, end) = period.bounds(&shop.timezone);
        let visits: Vec<(_, Option<Moment>)> =
            snapshot.rows(VISITS, params![shop.id, start - LONGEST_VISIT, end]).await?;
        for (start, end) in visits {
            occupancy.occupy((start, end.unwrap_or(now).ceil_minute()));
        }
    }
    Ok(shops)
}

/// When each shop or space existed and was not retired, as its journal tells.
async fn in_service<S: Subject + Ord>(snapshot: &mut Connection) -> Result<BTreeMap<S, Vec<Stretch>>> {
    let sql = "select subject_id, at, event = 'retired' from journal
               where subject_table = $1 and event in ('created', 'retired', 'reinstated') order by subject_id, id";
    let mut stretches = BTreeMap::<S, Vec<Stretch>>::new();
    for (subject, at, is_retired) in snapshot.rows::<(S, Moment, bool)>(sql, params![S::TABLE]).await? {
        let own = stretches.entry(subject).or_default();
        match (own.last_mut().filter(|(_, end)| *end == Moment::LATEST), is_retired) {
            (Some((_, end)), true) => *end = at.floor_minute(),
            (None, false) => own.push((at.floor_minute(), Moment::LATEST)),
            _ => {}
        }
    }
    Ok(stretches)
}
