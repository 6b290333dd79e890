//! What a space's meters and presence sensors show, and the alerts that follow.

mod charts;

use base::{Duration, Moment, OrderId, Result, SpaceId, minutes};
pub use charts::routes;
use db::params;
use devices::readings::Series;
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};

use crate::policy::{Rules, lasting};
use crate::space::Space;
use crate::{claims, power};

/// For guests to gather their things.
const TIME_TO_LEAVE: Duration = minutes(10);
const BETWEEN_LOOKS_WHILE_HIGH: Duration = minutes(5);

const HIGH_OCCUPIED: AlertKind =
    AlertKind::new("power_high_occupied", "Power is high, and somebody is there", "用电功率过高，房间里有人");
const HIGH_EMPTY: AlertKind =
    AlertKind::new("power_high_empty", "Power is high, and nobody is there", "用电功率过高，房间里没有人");
const HIGH: AlertKind = AlertKind::new(
    "power_high",
    "Power is high, and it is not known whether anybody is there",
    "用电功率过高，不确定房间里是否有人",
);
const LEFT_ON: AlertKind = AlertKind::new(
    "power_left_on",
    "Power was still high after a visit, and was cut again",
    "顾客离开后功率仍然很高，已再次断电",
);
const UNBOOKED: AlertKind =
    AlertKind::new("presence_unbooked", "Somebody is in a space without a booking", "没有订单的房间里有人");

fn whereabouts(space: &Space) -> Whereabouts {
    Whereabouts { shop_id: Some(space.shop_id), place: Some(space.name.to_string()), ..Whereabouts::default() }
}

async fn recent(tx: &mut Tx, space: SpaceId, length: Duration) -> Result<Series> {
    let (app, now) = (tx.app.clone(), tx.now);
    Series::of(&app, tx, space, now - length, now).await
}

/// Looks at the space's power from now until it has been low after a visit.
pub async fn watch_power(tx: &mut Tx, space: SpaceId) -> Result<()> {
    let is_watched = tx.exists("select 1 from spaces where id = $1 and high_watts is not null", params![space]).await?;
    let at = tx.now + lasting(tx.app.settings::<Rules>().high_power_minutes);
    if is_watched { tx.schedule_by::<WatchPower>(space, at).await } else { Ok(()) }
}

/// Returns the alert that holds with its power, and when to look again.
async fn judge_power(
    tx: &mut Tx,
    space: &Space,
    visit: Option<OrderId>,
) -> Result<(Option<(AlertKind, u32)>, Option<Moment>)> {
    let (Some(limit), rules, now) = (space.high_watts, tx.app.settings::<Rules>(), tx.now) else {
        return Ok((None, None));
    };
    let (during, after) = (lasting(rules.high_power_minutes), lasting(rules.power_after_minutes));
    let series = recent(tx, space.id, during).await?;
    let high = series.high_since(limit);
    if visit.is_some() {
        let kind = series.last_presence().map_or(HIGH, |present| if present { HIGH_OCCUPIED } else { HIGH_EMPTY });
        return Ok(match high {
            Some((watts, since)) if since + during <= now => {
                (Some((kind, watts)), Some(now + BETWEEN_LOOKS_WHILE_HIGH))
            }
            _ => (None, Some(high.map_or(now, |(_, since)| since) + during)),
        });
    }
    Ok(match (power::in_use_until(tx, &[space.id]).await?.map(|until| until.min(now) + after), high) {
        (Some(due), _) if due > now => (None, Some(due)),
        (_, Some((watts, _))) => (Some((LEFT_ON, watts)), Some(now + after)),
        _ => (None, None),
    })
}

pub struct WatchPower;

impl Job for WatchPower {
    const KIND: &'static str = "watch_power";
    type Subject = SpaceId;

    async fn run(run: &Run, id: SpaceId) -> Result<()> {
        run.complete(async |tx| {
            claims::lock_space(tx, id).await?;
            claims::catch_up_occupant(tx, id).await?;
            let sql = "select order_id from bookings where space_id = $1 and in_use_until = $2";
            let (order_id, space) = (tx.value(sql, params![id, Moment::LATEST]).await?, Space::load(tx, id).await?);
            let (alert, next) = judge_power(tx, &space, order_id).await?;
            for kind in [HIGH_OCCUPIED, HIGH_EMPTY, HIGH, LEFT_ON] {
                let Some((_, watts)) = alert.filter(|(alert, _)| alert.code == kind.code) else {
                    kind.resolve(tx, &id.to_string()).await?;
                    continue;
                };
                if kind.code == LEFT_ON.code {
                    devices::power::insist(tx, id).await?;
                }
                kind.raise(
                    tx,
                    &id.to_string(),
                    Whereabouts { order_id, note: Some(format!("{watts} W")), ..whereabouts(&space) },
                )
                .await?;
            }
            match next {
                Some(at) => tx.schedule_by::<Self>(id, at).await,
                None => Ok(()),
            }
        })
        .await
    }
}

/// While somebody is there with a reason, it looks again when that may have run out.
pub async fn judge_presence(tx: &mut Tx, space: SpaceId) -> Result<()> {
    match recent(tx, space, Duration::ZERO).await?.last_presence() {
        Some(true) => {}
        Some(false) => return UNBOOKED.resolve(tx, &space.to_string()).await,
        None => return Ok(()),
    }
    let (now, sql) =
        (tx.now, "select ends_at from claims where space_id = $1 and starts_at <= $2 order by starts_at desc limit 1");
    let claimed_until = tx.value::<Moment>(sql, params![space, now]).await?.filter(|&until| until > now);
    let used_until = power::in_use_until(tx, &[space]).await?.max(claimed_until);
    match used_until.map(|until| until.min(now) + TIME_TO_LEAVE).filter(|&due| due > now) {
        Some(due) => {
            UNBOOKED.resolve(tx, &space.to_string()).await?;
            tx.schedule_by::<WatchPresence>(space, due).await
        }
        None => {
            let at = whereabouts(&Space::load(tx, space).await?);
            UNBOOKED.raise(tx, &space.to_string(), at).await
        }
    }
}

pub struct WatchPresence;

impl Job for WatchPresence {
    const KIND: &'static str = "watch_presence";
    type Subject = SpaceId;

    async fn run(run: &Run, id: SpaceId) -> Result<()> {
        run.complete(async |tx| judge_presence(tx, id).await).await
    }
}
