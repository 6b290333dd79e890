//! A cleaner claims a task, gets in, and hands it in with photos.

use axum::http::StatusCode;
use base::{AsJson, Found, FreeText, Result, ensure_valid, refusals};
use commerce::Door;
use db::params;
use devices::{CommandId, unlocks};
use platform::http::{Answer, Json, NoBody};
use platform::shops::Shop;
use platform::staff::{Own, Permission, Staff, can};
use platform::uploads::{self, UploadId};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::view::CleaningTask;
use super::{Event, State, Task, TaskId};
use crate::locks;

refusals! {
    enum WorkRefusal {
        Taken = (409, "task_taken", "Somebody else has this task, or it is no longer needed.", "这个任务已被别人领取，或已不需要做了。"),
        NotYours = (409, "not_your_task", "Claim this task first.", "请先领取这个任务。"),
        Occupied = (409, "occupied", "A guest is in there. Please come back when they have left.", "里面有客人，请等客人离开后再来。"),
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(claim_cleaning_task))
        .routes(routes!(release_cleaning_task))
        .routes(routes!(open_for_cleaning))
        .routes(routes!(finish_cleaning_task))
}

/// Locks a task that the caller has claimed and not handed in.
async fn lock_mine(tx: &mut Tx, staff: &Staff<can::Clean>, id: TaskId) -> Result<Task> {
    let task = Task::lock(tx, id).await?;
    let is_mine = task.cleaner_id == Some(staff.id) && matches!(task.state, State::Claimed | State::Working);
    if is_mine { Ok(task) } else { Err(WorkRefusal::NotYours.into()) }
}

/// Takes a task. It goes back on offer if it is not begun within three hours.
#[utoipa::path(post, path = "/admin/cleaning-tasks/{id}/claim", tag = "cleaning", responses((status = 200, body = CleaningTask)))]
async fn claim_cleaning_task(staff: Staff<can::Clean>, Own(id): Own<TaskId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let mut task = Task::lock(tx, id).await?;
            if task.state != State::Open {
                return Err(WorkRefusal::Taken.into());
            }
            task.cleaner_id = Some(staff.id);
            task.apply(tx, Event::Claim).await?;
            CleaningTask::load(tx, id).await
        })
        .await
}

/// Puts a task back on offer. A manager can do that with anyone's.
#[utoipa::path(post, path = "/admin/cleaning-tasks/{id}/release", tag = "cleaning", responses((status = 200, body = CleaningTask)))]
async fn release_cleaning_task(staff: Staff<can::Clean>, Own(id): Own<TaskId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let mut task = if staff.can(Permission::Operate) {
                Task::lock(tx, id).await?
            } else {
                lock_mine(tx, &staff, id).await?
            };
            task.apply(tx, Event::Release).await?;
            CleaningTask::load(tx, id).await
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CleanerOpening {
    #[serde(default)]
    door: Door,
}

#[derive(Serialize, ToSchema)]
struct OpenedTask {
    #[serde(flatten)]
    task: CleaningTask,
    /// For `/admin/unlocks/{id}`. Null if the space has no lock.
    unlock_id: Option<CommandId>,
}

/// Opens a door for the task's cleaner. The space's own door also starts the work, with power and light for an hour.
#[utoipa::path(post, path = "/admin/cleaning-tasks/{id}/open", tag = "cleaning", request_body = CleanerOpening, responses((status = 202, body = OpenedTask)))]
async fn open_for_cleaning(
    staff: Staff<can::Clean>,
    Own(id): Own<TaskId>,
    Json(CleanerOpening { door }): Json<CleanerOpening>,
) -> Result<Answer> {
    staff
        .answer(StatusCode::ACCEPTED, async |tx| {
            let mut task = lock_mine(tx, &staff, id).await?;
            crate::claims::catch_up_occupant(tx, task.space_id).await?;
            if door == Door::Room && CleaningTask::load(tx, id).await?.occupied {
                return Err(WorkRefusal::Occupied.into());
            }
            if door == Door::Room && task.state == State::Claimed {
                task.apply(tx, Event::Start).await?;
            }
            let locks = locks::of(tx, task.shop_id, task.space_id, door).await?;
            let unlock_id = unlocks::request(tx, None, &locks).await?;
            Ok(OpenedTask { task: CleaningTask::load(tx, id).await?, unlock_id })
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HandIn {
    /// 1 to 9 uploads.
    photos: Vec<UploadId>,
    note: Option<FreeText>,
}

/// Hands in the work. The space is clean from now, and its power goes off.
#[utoipa::path(post, path = "/admin/cleaning-tasks/{id}/finish", tag = "cleaning", request_body = HandIn, responses((status = 200, body = CleaningTask)))]
async fn finish_cleaning_task(
    staff: Staff<can::Clean>,
    Own(id): Own<TaskId>,
    Json(HandIn { photos, note }): Json<HandIn>,
) -> Result<Answer> {
    ensure_valid(!photos.is_empty(), "photos", "Add at least one photo.", "请至少添加一张照片。")?;
    staff
        .ok(async |tx| {
            let (mut task, now) = (lock_mine(tx, &staff, id).await?, tx.now);
            uploads::ensure_exist(tx, &photos, "photos").await?;
            task.apply(tx, Event::Submit).await?;
            let today = Shop::load(tx, task.shop_id).await?.found()?.timezone.local(now).date();
            let sql =
                "update cleaning_tasks set photos = $2, note = $3, finished_at = $4, finished_on = $5 where id = $1";
            tx.execute(sql, params![id, AsJson(&photos), note, now, today]).await?;
            CleaningTask::load(tx, id).await
        })
        .await
}
