//! A claim is a stretch of one space's time. Whoever makes or grows one holds the space's lock.

use base::{Moment, OrderId, Result, SpaceId};
use commerce::orders;
use db::params;
use platform::Tx;

use crate::{BookingRefusal, policy};

db::record! {
    #[derive(Clone, Copy)]
    pub struct Claim from "claims" {
        pub space_id: SpaceId,
        pub starts_at: Moment,
        pub ends_at: Moment,
        pub order_id: Option<OrderId>,
    }
}

pub async fn lock_space(tx: &mut Tx, space: SpaceId) -> Result<()> {
    tx.lock("select 1 from spaces where id = $1", params![space]).await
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

/// Refuses with `slot_taken` unless the time is free. Returns the end of the claim before it.
pub async fn ensure_free(tx: &mut Tx, space: SpaceId, from: Moment, until: Moment) -> Result<Option<Moment>> {
    let occupant_can_reach = tx.now + policy::LONGEST_CLEANING + base::minutes(1);
    if from <= occupant_can_reach {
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
        let clauses = "where space_id = $1 and starts_at < $2 order by starts_at desc limit 1";
        let claim: Option<Claim> = tx.find(clauses, params![space, until]).await?;
        let Some(in_the_way) = claim.filter(|claim| claim.ends_at > from) else { return Ok(claim) };
        let (sql, now) = ("select id from orders where id = $1 and expires_at <= $2", tx.now);
        let Some(lapsed) = tx.value(sql, params![in_the_way.order_id, now]).await? else { return Ok(claim) };
        orders::lock(tx, lapsed).await?;
    }
}

impl Claim {
    pub async fn take(self, tx: &mut Tx) -> Result<()> {
        let sql = "insert into claims (space_id, starts_at, ends_at, order_id) values ($1, $2, $3, $4)";
        tx.execute(sql, params![self.space_id, self.starts_at, self.ends_at, self.order_id]).await.map(drop)
    }

    /// Makes the claim run from `from` to `until`, or releases it if that is no time at all.
    pub async fn resize(self, tx: &mut Tx, from: Moment, until: Moment) -> Result<()> {
        if until <= from {
            return self.release(tx).await;
        }
        let sql = "update claims set starts_at = $3, ends_at = $4 where space_id = $1 and starts_at = $2";
        tx.execute(sql, params![self.space_id, self.starts_at, from, until]).await.map(drop)
    }

    pub async fn release(self, tx: &mut Tx) -> Result<()> {
        let sql = "delete from claims where space_id = $1 and starts_at = $2";
        tx.execute(sql, params![self.space_id, self.starts_at]).await.map(drop)
    }
}
