//! Which spaces a visit was in, and when. It has several stays if it was moved after the entry.

use base::{Moment, OrderId, Result, SpaceId};
use connectors::recorders::Stretch;
use db::{Connection, params};
use platform::Tx;

pub struct Stay {
    pub space_id: SpaceId,
    pub during: Stretch,
}

pub async fn record_move(tx: &mut Tx, order: OrderId, left: SpaceId) -> Result<()> {
    let (sql, now) = ("insert into moves (order_id, left_space_id, at) values ($1, $2, $3)", tx.now);
    tx.execute(sql, params![order, left, now]).await.map(drop)
}

/// Oldest first, and none if nobody has entered. One that is going on lasts until `now`.
pub async fn of(connection: &mut Connection, order: OrderId, now: Moment) -> Result<Vec<Stay>> {
    let sql = "select space_id, entered_at, finished_at from bookings where order_id = $1 and entered_at is not null";
    let Some::<(SpaceId, Moment, Option<Moment>)>((last, mut start, finished_at)) =
        connection.row(sql, params![order]).await?
    else {
        return Ok(Vec::new());
    };
    let sql = "select left_space_id, at from moves where order_id = $1 order by id";
    let moves: Vec<(SpaceId, Moment)> = connection.rows(sql, params![order]).await?;
    let stay = |(space_id, end): (SpaceId, Moment)| {
        let end = end.max(start);
        Stay { space_id, during: Stretch { start: std::mem::replace(&mut start, end), end } }
    };
    Ok(moves.into_iter().chain([(last, finished_at.unwrap_or(now))]).map(stay).collect())
}

/// From the first to the last of the stays that `is_seen` picks.
pub fn span(stays: &[Stay], is_seen: impl Fn(SpaceId) -> bool) -> Option<Stretch> {
    let seen = stays.iter().filter(|stay| is_seen(stay.space_id)).map(|stay| stay.during);
    seen.reduce(|first, later| Stretch { end: later.end, ..first })
}
