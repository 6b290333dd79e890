//! The waiting list. Everyone who waits for a time is told when it comes free, and the first to book gets it.

use axum::http::StatusCode;
use base::{Found, MemberId, Moment, Name, Result, ShopId, SpaceId, minutes, refusals};
use commerce::orders::ShopContact;
use db::{Connection, params};
use platform::http::{Answer, Json, Member, Page, Paging, Path};
use platform::jobs::{Job, Run};
use platform::push::Notice;
use platform::{Routes, Tx, members, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::offer::Offer;
use crate::pricing::Stay;
use crate::{claims, policy};

const MOST_WAITS: usize = 10;

base::id!(WaitId, "wait");

refusals! {
    enum WaitRefusal {
        Free = (409, "slot_free", "That time is free, so you can book it now.", "这个时段现在空着，可以直接预订。"),
        TooMany = (403, "too_many_waits", "You are already waiting for 10 times. Leave one of them first.", "您已在候补 10 个时段，请先取消其中一个。"),
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct WaitRecord from "waits join spaces on spaces.id = space_id" {
        id: WaitId = "waits.id",
        #[serde(skip)]
        member_id: MemberId,
        #[serde(skip)]
        told: bool,
        shop_id: ShopId,
        space_id: SpaceId,
        space_name: Name = "name",
        start: Moment = "starts_at",
        end: Moment = "ends_at",
        available: bool = "coalesce((select claims.ends_at from claims where claims.space_id = waits.space_id
            and claims.starts_at < waits.ends_at + cleaning_minutes * 60000 order by claims.starts_at desc limit 1), 0)
            <= waits.starts_at",
    }
}

#[derive(Serialize, ToSchema)]
struct Wait {
    #[serde(flatten)]
    record: WaitRecord,
    shop: ShopContact,
}

impl Wait {
    /// Those that can still be booked, the soonest first.
    async fn of(connection: &mut Connection, member: MemberId, now: Moment) -> Result<Vec<Self>> {
        let clauses = "where member_id = $1 and starts_at >= $2 order by starts_at, waits.id";
        let records: Vec<WaitRecord> = connection.all(clauses, params![member, now - policy::LATE_START]).await?;
        let shops: Vec<ShopContact> = connection.all_in("id", records.iter().map(|record| record.shop_id)).await?;
        let wait = |record: WaitRecord| {
            Ok(Self { shop: shops.iter().find(|shop| shop.id == record.shop_id).found()?.clone(), record })
        };
        records.into_iter().map(wait).collect()
    }
}

/// A claim has let go of this time. The job sees how the whole transaction left things.
pub async fn time_freed(tx: &mut Tx, space: SpaceId, from: Moment, until: Moment) -> Result<()> {
    let sql = "update waits set told = false where space_id = $1 and starts_at < $3
               and ends_at + (select cleaning_minutes from spaces where id = $1) * 60000 > $2";
    let (is_awaited, now) = (tx.execute(sql, params![space, from, until]).await? > 0, tx.now);
    if is_awaited { tx.schedule::<TellWaiting>(space, now).await } else { Ok(()) }
}

/// The member has booked, so they stop waiting for that time.
pub async fn fulfil(tx: &mut Tx, member: MemberId, space: SpaceId, stay: Stay<'_>) -> Result<()> {
    let sql = "delete from waits where space_id = $1 and starts_at < $3 and ends_at > $2 and member_id = $4";
    tx.queue(sql, params![space, stay.start, stay.end, member]).await
}

#[derive(Serialize)]
struct SlotFree {
    wait_id: WaitId,
    space_id: SpaceId,
    start: Moment,
    end: Moment,
}

impl Notice for SlotFree {
    const TYPE: &'static str = "slot_free";
}

pub struct TellWaiting;

impl Job for TellWaiting {
    const KIND: &'static str = "tell_waiting";
    type Subject = SpaceId;

    async fn run(run: &Run, space_id: SpaceId) -> Result<()> {
        run.complete(async |tx| {
            claims::lock_space(tx, space_id).await?;
            let passed = tx.now - policy::LATE_START;
            tx.queue("delete from waits where space_id = $1 and starts_at < $2", params![space_id, passed]).await?;
            let waits: Vec<WaitRecord> = tx.all("where space_id = $1 order by waits.id", params![space_id]).await?;
            for WaitRecord { id, member_id, told, start, end, available, .. } in waits {
                if available && !told {
                    tx.queue("update waits set told = true where id = $1", params![id]).await?;
                    tx.notify(member_id, &SlotFree { wait_id: id, space_id, start, end })?;
                }
            }
            Ok(())
        })
        .await
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_waits, join_wait)).routes(routes!(leave_wait))
}

/// Lists the times that the member is waiting for, the soonest first.
#[utoipa::path(get, path = "/waits", tag = "bookings", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<Wait>)))]
async fn list_waits(member: Member, paging: Paging) -> Result<Json<Page<Wait>>> {
    let waits = Wait::of(&mut member.app.db.snapshot().await?, member.id, member.app.clock.now()).await?;
    Ok(Json(paging.slice(waits)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WaitRequest {
    space_id: SpaceId,
    start: Moment,
    end: Moment,
}

/// Waits for a time that is taken. A `slot_free` notice follows if it comes free.
#[utoipa::path(post, path = "/waits", tag = "bookings", security(("bearer" = [])), request_body = WaitRequest, responses((status = 201, body = Wait)))]
async fn join_wait(member: Member, Json(WaitRequest { space_id, start, end }): Json<WaitRequest>) -> Result<Answer> {
    let offer = Offer::get(&member.app, space_id).await?;
    Stay::plain(start, end, 1).validate()?;
    offer.ensure_bookable(start, end, &member.app)?;
    let is_this = |wait: &Wait| (wait.record.space_id, wait.record.start, wait.record.end) == (space_id, start, end);
    member
        .created(async |tx| {
            let now = tx.now;
            members::lock_undeleted(tx, member.id).await?;
            claims::lock_space(tx, space_id).await?;
            let until = end + minutes(offer.space.cleaning_minutes.into());
            if claims::last_standing(tx, space_id, start, until).await?.is_none_or(|claim| claim.ends_at <= start) {
                return Err(WaitRefusal::Free.into());
            }
            let earlier = Wait::of(tx, member.id, now).await?;
            if !earlier.iter().any(is_this) {
                if earlier.len() >= MOST_WAITS {
                    return Err(WaitRefusal::TooMany.into());
                }
                let sql = "insert into waits (member_id, space_id, starts_at, ends_at) values ($1, $2, $3, $4)";
                tx.queue(sql, params![member.id, space_id, start, end]).await?;
            }
            Wait::of(tx, member.id, now).await?.into_iter().find(is_this).found()
        })
        .await
}

/// Stops waiting.
#[utoipa::path(delete, path = "/waits/{id}", tag = "bookings", security(("bearer" = [])), responses((status = 204)))]
async fn leave_wait(member: Member, Path(id): Path<WaitId>) -> Result<StatusCode> {
    let sql = "delete from waits where id = $1 and member_id = $2";
    let left = member.write(async |tx| tx.execute(sql, params![id, member.id]).await).await?;
    (left > 0).then_some(StatusCode::NO_CONTENT).found()
}
