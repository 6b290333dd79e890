//! Time that staff keep from guests, once or every week. It is made of ordinary claims.

use base::{
    Duration, Found, Id, Label, Moment, Name, Phrase, Reason, Refusal, Result, ShopId, SpaceId, Zone, days,
    ensure_valid,
};
use db::params;
use jiff::ToSpan;
use jiff::civil::Date;
use platform::http::{Answer, Json, Page, Paging, Query};
use platform::jobs::{Job, Run};
use platform::journal::{Entry, Subject};
use platform::settings::FURTHEST_HORIZON_DAYS;
use platform::staff::{Because, Located, Own, Staff, can};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::claims::{self, Claim};
use crate::space::Space;
use crate::{BookingRefusal, pricing};

const FURTHEST_START: Duration = days(FURTHEST_HORIZON_DAYS as i64);
const LONGEST: Duration = days(366);
/// A change of the clocks can bring two weeks this close.
const LONGEST_WEEKLY: Duration = Duration::from_hours(7 * 24 - 2);
const RENEWED_EVERY: Duration = days(7);
/// Far enough that no booking can get there first, even if renewing runs weeks late.
const CLAIMED_AHEAD: Duration = days(FURTHEST_HORIZON_DAYS as i64 + 35);

base::id!(BlockId, "blk");

impl Subject for BlockId {
    const TABLE: &'static str = "blocks";
}

impl Located for BlockId {
    const SHOPS: &'static str = "select shop_id from spaces where id = (select space_id from blocks where id = $1)";
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct Block from "blocks join spaces on spaces.id = space_id join shops on shops.id = shop_id" {
        id: BlockId = "blocks.id",
        shop_id: ShopId,
        space_id: SpaceId,
        space_name: Name = "spaces.name",
        /// Of the first time, if it is weekly.
        start: Moment = "starts_at",
        end: Moment = "ends_at",
        weekly: bool,
        /// The last day on which a weekly block starts.
        #[schema(value_type = Option<String>, format = Date)]
        until: Option<Date> = "last_day",
        reason: Reason,
        #[serde(skip)]
        weeks_claimed: i64,
        #[serde(skip)]
        over_at: Moment,
        #[serde(skip)]
        timezone: Zone,
    }
}

impl Block {
    async fn lock(tx: &mut Tx, id: BlockId) -> Result<Self> {
        tx.lock("select 1 from spaces where id = (select space_id from blocks where id = $1)", params![id]).await?;
        tx.find("where blocks.id = $1", params![id]).await?.found()
    }

    /// Its time in a given week, at the same hour on the shop's clocks. `None` once it has run its course.
    fn in_week(&self, week: i64) -> Option<(Moment, Moment)> {
        if week == 0 {
            return Some((self.start, self.end));
        }
        let [start, end] =
            [self.start, self.end].map(|moment| self.timezone.local(moment).saturating_add(week.weeks()));
        let recurs = self.weekly && self.until.is_none_or(|until| start.date() <= until);
        recurs.then(|| (self.timezone.moment(start), self.timezone.moment(end)))
    }

    /// Claims the weeks that have come within reach, and returns the start of the first that was not free.
    async fn claim_ahead(&self, tx: &mut Tx) -> Result<Option<Moment>> {
        let (now, mut week, mut first_taken) = (tx.now, self.weeks_claimed, None);
        while let Some((start, end)) = self.in_week(week).filter(|&(start, _)| start < now + CLAIMED_AHEAD) {
            week += 1;
            let start = start.max(now.floor_minute());
            if end <= start {
                continue;
            }
            match claims::ensure_free(tx, self.space_id, start, end).await {
                Ok(_) => {
                    let sql = "insert into claims (space_id, starts_at, ends_at, block_id) values ($1, $2, $3, $4)";
                    tx.execute(sql, params![self.space_id, start, end, self.id]).await?;
                }
                Err(error) if error.is_refusal() => first_taken = first_taken.or(Some(start)),
                Err(error) => return Err(error),
            }
        }
        let goes_on = self.in_week(week).is_some();
        let over_at = if goes_on { Moment::LATEST } else { self.in_week(week - 1).map_or(self.end, |(_, end)| end) };
        tx.execute("update blocks set weeks_claimed = $2, over_at = $3 where id = $1", params![self.id, week, over_at])
            .await?;
        if goes_on {
            tx.schedule::<RenewBlock>(self.id, now + RENEWED_EVERY).await?;
        }
        Ok(first_taken)
    }
}

pub struct RenewBlock;

impl Job for RenewBlock {
    const KIND: &'static str = "renew_block";
    type Subject = BlockId;

    async fn run(run: &Run, id: BlockId) -> Result<()> {
        run.complete(async |tx| {
            let block = Block::lock(tx, id).await?;
            // Only another block can be in the way so far ahead, and that week is then left to it.
            if block.over_at == Moment::LATEST { block.claim_ahead(tx).await.map(drop) } else { Ok(()) }
        })
        .await
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_blocks, create_block)).routes(routes!(lift_block))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct BlockFilter {
    shop_id: Option<ShopId>,
}

/// Lists the blocks that are not over.
#[utoipa::path(get, path = "/admin/blocks", tag = "blocks", params(BlockFilter, Paging), responses((status = 200, body = Page<Block>)))]
async fn list_blocks(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<BlockFilter>,
) -> Result<Json<Page<Block>>> {
    let filter =
        staff.within("shop_id").and_if_some("shop_id = $", only.shop_id).and("over_at > $", staff.app.clock.now());
    paging
        .newest_first(&mut staff.app.db.read().await?, "blocks.id", filter, |block: &Block| block.id.key())
        .await
        .map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BlockInput {
    space_id: SpaceId,
    start: Moment,
    end: Moment,
    #[serde(default)]
    weekly: bool,
    /// The last day on which a weekly block starts. Without it, the block goes on until it is lifted.
    #[schema(value_type = Option<String>, format = Date)]
    until: Option<Date>,
    reason: Reason,
}

impl BlockInput {
    fn validate(&self, now: Moment) -> Result<()> {
        let (Self { start, end, weekly, until, .. }, length) = (self, self.end - self.start);
        pricing::validate_span(*start, *end)?;
        if *end <= now {
            return Err(BookingRefusal::InThePast.into());
        }
        ensure_valid(
            *start <= now + FURTHEST_START,
            "start",
            "A block starts within a year.",
            "只能锁定一年以内的时段。",
        )?;
        ensure_valid(length <= LONGEST, "end", "A block lasts at most a year.", "单次锁定最长一年。")?;
        ensure_valid(
            !weekly || length <= LONGEST_WEEKLY,
            "end",
            "A weekly block is shorter than a week.",
            "每周重复的锁定必须短于一周。",
        )?;
        ensure_valid(
            *weekly || until.is_none(),
            "until",
            "Only a weekly block has a last day.",
            "只有每周重复的锁定才有截止日期。",
        )
    }
}

/// Blocks a space's time. It is refused whole if any of that time is claimed.
#[utoipa::path(post, path = "/admin/blocks", tag = "blocks", request_body = BlockInput, responses((status = 201, body = Block)))]
async fn create_block(staff: Staff<can::Operate>, Json(input): Json<BlockInput>) -> Result<Answer> {
    staff.ensure_own(input.space_id).await?;
    input.validate(staff.app.clock.now())?;
    let BlockInput { space_id, start, end, weekly, until, reason } = &input;
    staff
        .because(reason)
        .created(async |tx| {
            Space::load(tx, *space_id).await?;
            let sql = "insert into blocks (space_id, starts_at, ends_at, weekly, last_day, reason, over_at)
                       values ($1, $2, $3, $4, $5, $6, $3)";
            let id = tx.insert(sql, params![space_id, start, end, weekly, until, reason]).await?;
            let block = Block::lock(tx, id).await?;
            let is_in_order = until.is_none_or(|until| block.timezone.local(*start).date() <= until);
            ensure_valid(
                is_in_order,
                "until",
                "The last day cannot come before the first.",
                "截止日期不能早于开始日期。",
            )?;
            if let Some(taken) = block.claim_ahead(tx).await? {
                let date = block.timezone.local(taken).date();
                let english = format!("Some of that time is booked or blocked on {date}. Move or cancel that first.");
                let detail = Phrase::new(english, format!("{date} 的这段时间已有预订或锁定，请先调换或取消。"));
                return Err(Refusal::new(409, "slot_taken", detail).into());
            }
            tx.journal(id, Entry::created(Label::new("active"))).await?;
            tx.board_changed(block.shop_id);
            Ok(block)
        })
        .await
}

/// Frees all of a block's time from now on.
#[utoipa::path(post, path = "/admin/blocks/{id}/lift", tag = "blocks", request_body = Because, responses((status = 200, body = Block)))]
async fn lift_block(staff: Staff<can::Operate>, Own(id): Own<BlockId>, Json(input): Json<Because>) -> Result<Answer> {
    staff
        .because(&input.reason)
        .ok(async |tx| {
            let (block, now) = (Block::lock(tx, id).await?, tx.now);
            if block.over_at <= now {
                return Err(Refusal::wrong_state().into());
            }
            let clauses = "where space_id = $1 and starts_at >= $2 and ends_at > $3 and block_id = $4";
            for claim in tx.all::<Claim>(clauses, params![block.space_id, block.start, now, id]).await? {
                claim.resize(tx, claim.starts_at, now.floor_minute()).await?;
            }
            tx.execute("update blocks set over_at = $2 where id = $1", params![id, now]).await?;
            tx.journal(id, Entry { to: Label::new("lifted"), ..Entry::note(Label::new("lift"), Label::new("active")) })
                .await?;
            tx.board_changed(block.shop_id);
            Ok(block)
        })
        .await
}
