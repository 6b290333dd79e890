//! Queues for titles that are out. A copy that comes in is earmarked at once, and a job then reserves it.

use axum::http::StatusCode;
use base::{Found, Id, MemberId, Moment, Name, Result};
use commerce::orders;
use db::params;
use platform::http::{Answer, Filter, Json, Member, Page, Paging, Path};
use platform::jobs::{Job, Run};
use platform::uploads::UploadId;
use platform::{Routes, Tx, members, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cabinets::{CabinetId, Site};
use crate::copies::{AVAILABLE, CopyId, LENDABLE};
use crate::loans::{Loan, Occasion, Reservation};
use crate::rules::Rules;
use crate::titles::{Title, TitleId};
use crate::{LendingRefusal, credit};

const MOST_PLACES: u32 = 10;

base::id!(PlaceId, "que");

/// For a copy that has become available.
pub async fn earmark(tx: &mut Tx, copy: CopyId) -> Result<()> {
    let sql = "select title_id from copies where id = $1 and exists (select 1 from queue_places where title_id = copies.title_id)";
    let (Some(title), now) = (tx.value(sql, params![copy]).await?, tx.now) else { return Ok(()) };
    tx.execute("update copies set earmarked = true where id = $1", params![copy]).await?;
    tx.schedule::<ServeQueue>(title, now).await
}

/// Serves one member, and runs again. Those who cannot borrow at present are passed over and keep their places.
pub struct ServeQueue;

impl Job for ServeQueue {
    const KIND: &'static str = "serve_queue";
    /// Two at once could serve a queue out of turn.
    const CONCURRENCY: usize = 1;
    type Subject = TitleId;

    async fn run(run: &Run, title: TitleId) -> Result<()> {
        run.complete(async |tx| {
            let sql = format!(
                "select cabinet_id from {LENDABLE} and title_id = $1 order by earmarked desc, cells.id limit 1"
            );
            if let Some(cabinet) = tx.value::<CabinetId>(&sql, params![title]).await? {
                let (site, now) = (Site::load(tx, cabinet).await?, tx.now);
                let sql = "select member_id from queue_places where title_id = $1 order by id";
                for member in tx.column::<MemberId>(sql, params![title]).await? {
                    let reservation = Reservation { member, title, site: &site, is_from_queue: true };
                    match tx.step(async |tx| reservation.make(tx).await).await? {
                        Ok((mut order, _)) => {
                            order.announce(tx)?;
                            Loan::load(tx, &mut order).await?.remind(tx, Occasion::Ready).await?;
                            return tx.schedule::<Self>(title, now).await;
                        }
                        Err(error) if error.is_refusal() => {}
                        Err(error) => return Err(error),
                    }
                }
            }
            tx.execute("update copies set earmarked = false where title_id = $1 and earmarked", params![title])
                .await
                .map(drop)
        })
        .await
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_queue_places, join_queue)).routes(routes!(leave_queue))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct QueuePlace from "queue_places join titles on titles.id = title_id" {
        id: PlaceId = "queue_places.id",
        title_id: TitleId,
        title: Name,
        author: Option<Name>,
        cover: Option<UploadId>,
        /// 1 is next.
        position: u32 = "(select count(*) from queue_places as ahead where ahead.title_id = titles.id and ahead.id <= queue_places.id)",
        created_at: Moment,
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct QueueRequest {
    title_id: TitleId,
}

/// Queues for a title of which no cabinet has a copy. Queueing again keeps the place.
#[utoipa::path(post, path = "/queue-places", tag = "lending", security(("bearer" = [])), request_body = QueueRequest, responses((status = 201, body = QueuePlace)))]
async fn join_queue(member: Member, Json(QueueRequest { title_id }): Json<QueueRequest>) -> Result<Answer> {
    let rules = member.app.settings::<Rules>();
    member
        .created(async |tx| {
            members::lock(tx, member.id).await?;
            orders::ensure_not_banned(tx, member.id).await?;
            credit::ensure_enough(tx, member.id, &rules).await?;
            Title::load(tx, title_id).await?.filter(Title::is_public).named_by("title_id")?;
            if tx.exists(&format!("select 1 from {AVAILABLE} and title_id = $1 limit 1"), params![title_id]).await? {
                return Err(LendingRefusal::CopyAvailable.into());
            }
            let sql = "select count(*) from queue_places where member_id = $1 and title_id <> $2";
            if tx.value::<u32>(sql, params![member.id, title_id]).await? >= Some(MOST_PLACES) {
                return Err(LendingRefusal::TooManyPlaces.into());
            }
            let (sql, now) = (
                "insert into queue_places (title_id, member_id, created_at) values ($1, $2, $3) on conflict do nothing",
                tx.now,
            );
            tx.execute(sql, params![title_id, member.id, now]).await?;
            // A copy may be coming in at this very moment, and see no queue yet.
            tx.schedule::<ServeQueue>(title_id, now).await?;
            tx.find::<QueuePlace>("where member_id = $1 and title_id = $2", params![member.id, title_id]).await?.found()
        })
        .await
}

/// Lists the member's places in queues.
#[utoipa::path(get, path = "/queue-places", tag = "lending", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<QueuePlace>)))]
async fn list_queue_places(member: Member, paging: Paging) -> Result<Json<Page<QueuePlace>>> {
    let (mut connection, filter) = (member.app.db.read().await?, Filter::default().and("member_id = $", member.id));
    paging.newest_first(&mut connection, "queue_places.id", filter, |place: &QueuePlace| place.id.key()).await.map(Json)
}

/// Gives up a place in a queue.
#[utoipa::path(delete, path = "/queue-places/{id}", tag = "lending", security(("bearer" = [])), responses((status = 204)))]
async fn leave_queue(member: Member, Path(id): Path<PlaceId>) -> Result<StatusCode> {
    let sql = "delete from queue_places where id = $1 and member_id = $2";
    let left = member.write(async |tx| tx.execute(sql, params![id, member.id]).await).await?;
    (left > 0).then_some(StatusCode::NO_CONTENT).found()
}
