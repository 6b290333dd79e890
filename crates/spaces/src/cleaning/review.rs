//! A manager asks for cleaning, calls it off, and accepts or rejects what was done.

use base::{Reason, Result, SpaceId, refusals};
use db::params;
use platform::http::{Answer, Json, NoBody};
use platform::staff::{Because, Own, Permission, Staff, can};
use platform::{Routes, Tx, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::view::CleaningTask;
use super::{Event, Task, TaskId, make_task};
use crate::claims;

refusals! {
    enum ReviewRefusal {
        AlreadyDirty = (409, "task_exists", "This space already has a cleaning task.", "这个空间已经有保洁任务了。"),
        OwnWork = (409, "own_task", "Somebody else has to accept your own work.", "自己做的保洁需要由其他人验收。"),
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_cleaning_task))
        .routes(routes!(accept_cleaning_task))
        .routes(routes!(reject_cleaning_task))
        .routes(routes!(cancel_cleaning_task))
}

async fn explain(tx: &mut Tx, id: TaskId, reason: &Reason) -> Result<CleaningTask> {
    tx.execute("update cleaning_tasks set answer = $2 where id = $1", params![id, reason]).await?;
    CleaningTask::load(tx, id).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CleaningRequest {
    space_id: SpaceId,
    reason: Reason,
}

/// Marks a space as dirty.
#[utoipa::path(post, path = "/admin/cleaning-tasks", tag = "cleaning", request_body = CleaningRequest, responses((status = 201, body = CleaningTask)))]
async fn create_cleaning_task(
    staff: Staff<can::Operate>,
    Json(CleaningRequest { space_id, reason }): Json<CleaningRequest>,
) -> Result<Answer> {
    staff.ensure_own(space_id).await?;
    staff
        .because(&reason)
        .created(async |tx| {
            claims::lock_space(tx, space_id).await?;
            let id = make_task(tx, space_id, None).await?.ok_or(ReviewRefusal::AlreadyDirty)?;
            explain(tx, id, &reason).await
        })
        .await
}

/// Accepts the work, which earns the cleaner its pay. Only an owner can accept their own.
#[utoipa::path(post, path = "/admin/cleaning-tasks/{id}/accept", tag = "cleaning", responses((status = 200, body = CleaningTask)))]
async fn accept_cleaning_task(staff: Staff<can::Operate>, Own(id): Own<TaskId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let mut task = Task::lock(tx, id).await?;
            task.apply(tx, Event::Accept).await?;
            if task.cleaner_id == Some(staff.id) && !staff.can(Permission::Administer) {
                return Err(ReviewRefusal::OwnWork.into());
            }
            CleaningTask::load(tx, id).await
        })
        .await
}

/// Rejects the work. It is not paid, and the space gets a new task.
#[utoipa::path(post, path = "/admin/cleaning-tasks/{id}/reject", tag = "cleaning", request_body = Because, responses((status = 200, body = CleaningTask)))]
async fn reject_cleaning_task(
    staff: Staff<can::Operate>,
    Own(id): Own<TaskId>,
    Json(Because { reason }): Json<Because>,
) -> Result<Answer> {
    staff
        .because(&reason)
        .ok(async |tx| {
            let mut task = Task::lock(tx, id).await?;
            task.apply(tx, Event::Reject).await?;
            if let Some(again) = make_task(tx, task.space_id, None).await? {
                explain(tx, again, &reason).await?;
            }
            explain(tx, id, &reason).await
        })
        .await
}

/// Calls off a task, so that the space counts as clean.
#[utoipa::path(post, path = "/admin/cleaning-tasks/{id}/cancel", tag = "cleaning", request_body = Because, responses((status = 200, body = CleaningTask)))]
async fn cancel_cleaning_task(
    staff: Staff<can::Operate>,
    Own(id): Own<TaskId>,
    Json(Because { reason }): Json<Because>,
) -> Result<Answer> {
    staff
        .because(&reason)
        .ok(async |tx| {
            Task::lock(tx, id).await?.apply(tx, Event::Cancel).await?;
            explain(tx, id, &reason).await
        })
        .await
}
