//! A claim is a stretch of one space's time. Whoever makes or grows one holds the space's lock.

use base::{Moment, OrderId, Result, SpaceId};
use commerce::orders;
use db::params;
use platform::Tx;

use crate::{BookingRefusal, policy, waits};

db::record! {
    #[derive(Clone, Copy)]
    pub struct Claim from "claims" {
        pub space_id: SpaceId,
        pub starts_at: Moment,
        pub ends_at: Moment,
        pub order_id: Option<OrderId>,
        pub is_hold: bool,
    }
}

/// Selects the last claim on the space `$1` that starts before `$2`.
pub const LAST_BEFORE: &str = "where space_id = $1 and starts_at < $2 order by starts_at desc limit 1";

pub async fn lock_space(tx: &mut Tx, space: SpaceId) -> Result<()> {
    tx.lock("select 1 from spaces where id = $1", params![space]).await
}

/// Locks every space that a booking is in or is moving to, and `also`, in the order of their ids.
pub async fn lock_spaces_of(tx: &mut Tx, order: OrderId, also: Option<SpaceId>) -> Result<()> {
    let sql = "select 1 from spaces where id in (
        $2, (select space_id from bookings where order_id = $1), (select pending_space_id from bookings where order_id = $1))
        order by id";
    tx.lock(sql, params![order, also]).await?;
    // While the first statement waited, the booking may have been moved.
    tx.lock(sql, params![order, also]).await
}

/// SQL that holds if no claim on `space` touches the time from `from` to `until`. All three are SQL too.
pub fn is_free(space: &str, from: &str, until: &str) -> String {
    format!(
        "coalesce((select claims.ends_at from claims where claims.space_id = {space} and claims.starts_at < {until}
                   order by claims.starts_at desc limit 1), 0) <= {from}"
    )
}

/// When the next claim from `after` on starts.
pub async fn next_start(connection: &mut db::Connection, space: SpaceId, after: Moment) -> Result<Option<Moment>> {
    connection
        .value("select min(starts_at) from claims where space_id = $1 and starts_at >= $2", params![space, after])
        .await
}

/// The claims that touch the time from `$2` to `$3`, for `space_id` `{space}`, as a condition that uses the index.
pub fn touching(space: &str) -> String {
    format!(
        "claims.space_id = {space} and claims.ends_at > $2 and claims.starts_at < $3 and claims.starts_at >= coalesce((
             select max(earlier.starts_at) from claims as earlier
             where earlier.space_id = {space} and earlier.starts_at <= $2), $2)"
    )
}

/// Brings the claim of whoever is in the space up to date, because overtime grows it.
pub async fn catch_up_occupant(tx: &mut Tx, space: SpaceId) -> Result<()> {
    let sql = "select order_id from bookings where space_id = $1 and in_use_until = $2";
    for occupant in tx.column(sql, params![space, Moment::LATEST]).await? {
        orders::lock(tx, occupant).await?;
    }
    Ok(())
}

/// Whether the claim of whoever is in the space may have grown as far as `moment` without a write saying so.
pub fn occupant_can_reach(moment: Moment, now: Moment) -> bool {
    moment <= now + policy::LONGEST_CLEANING + base::minutes(1)
}

/// Refuses with `slot_taken` unless the time is free. Returns the end of the claim before it.
pub async fn ensure_free(tx: &mut Tx, space: SpaceId, from: Moment, until: Moment) -> Result<Option<Moment>> {
    if occupant_can_reach(from, tx.now) {
        catch_up_occupant(tx, space).await?;
    }
    match last_standing(tx, space, from, until).await? {
        Some(claim) if claim.ends_at > from => Err(BookingRefusal::SlotTaken.into()),
        previous => Ok(previous.map(|claim| claim.ends_at)),
    }
}

/// The last claim that starts before `until`. A hold that has run out is not in the way just because its job is late,
/// so any such that reaches past `from` is expired first.
pub async fn last_standing(tx: &mut Tx, space: SpaceId, from: Moment, until: Moment) -> Result<Option<Claim>> {
    loop {
        let claim: Option<Claim> = tx.find(LAST_BEFORE, params![space, until]).await?;
        let Some(in_the_way) = claim.filter(|claim| claim.ends_at > from) else { return Ok(claim) };
        let (sql, now) = ("select id from orders where id = $1 and expires_at <= $2", tx.now);
        let Some(lapsed) = tx.value(sql, params![in_the_way.order_id, now]).await? else { return Ok(claim) };
        orders::lock(tx, lapsed).await?;
    }
}

impl Claim {
    pub async fn take(self, tx: &mut Tx) -> Result<()> {
        let sql = "insert into claims (space_id, starts_at, ends_at, order_id, is_hold) values ($1, $2, $3, $4, $5)";
        tx.queue(sql, params![self.space_id, self.starts_at, self.ends_at, self.order_id, self.is_hold]).await
    }

    /// Makes the claim run from `from` to `until`, or releases it if that is no time at all.
    pub async fn resize(self, tx: &mut Tx, from: Moment, until: Moment) -> Result<()> {
        if until <= from {
            return self.release(tx).await;
        }
        let sql = "update claims set starts_at = $3, ends_at = $4 where space_id = $1 and starts_at = $2";
        tx.queue(sql, params![self.space_id, self.starts_at, from, until]).await?;
        if until < self.ends_at { waits::time_freed(tx, self.space_id, until, self.ends_at).await } else { Ok(()) }
    }

    pub async fn release(self, tx: &mut Tx) -> Result<()> {
        let sql = "delete from claims where space_id = $1 and starts_at = $2";
        tx.queue(sql, params![self.space_id, self.starts_at]).await?;
        waits::time_freed(tx, self.space_id, self.starts_at, self.ends_at).await
    }

    /// The stretches of this claim, none to two, that `other` does not cover.
    pub fn outside(self, other: Self) -> Vec<Self> {
        if self.space_id != other.space_id {
            return vec![self];
        }
        let before = Self { ends_at: self.ends_at.min(other.starts_at), ..self };
        let after = Self { starts_at: self.starts_at.max(other.ends_at), ..self };
        [before, after].into_iter().filter(|part| part.starts_at < part.ends_at).collect()
    }
}
