//! What staff can see of jobs and do to them.

use base::{Found, Id, JobId, Moment, Result};
use db::{Connection, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::worker::JOB_DEAD;
use crate::http::{Answer, Filter, Json, NoBody, Page, Paging, Path};
use crate::staff::{Staff, can};
use crate::{App, Routes, Tx, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_job_kinds))
        .routes(routes!(pause_job_kind))
        .routes(routes!(resume_job_kind))
        .routes(routes!(list_failed_jobs))
        .routes(routes!(retry_job))
}

#[derive(Serialize, ToSchema)]
struct JobBacklog {
    kind: &'static str,
    paused: bool,
    /// Due and not yet done.
    due: i64,
    /// Given up on. Each has a `job_dead` alert that names it.
    dead: i64,
}

async fn backlog(connection: &mut Connection, kind: &'static str, now: Moment) -> Result<JobBacklog> {
    let sql = "select exists (select 1 from paused_job_kinds where kind = $1),
                      (select count(*) from jobs where kind = $1 and not dead and due_at <= $2),
                      (select count(*) from jobs where kind = $1 and dead)";
    let (paused, due, dead) = connection.row(sql, params![kind, now]).await?.found()?;
    Ok(JobBacklog { kind, paused, due, dead })
}

async fn backlogs(app: &App) -> Result<Vec<JobBacklog>> {
    let (mut connection, mut backlogs) = (app.db.read().await?, Vec::new());
    for kind in app.workers.kinds() {
        backlogs.push(backlog(&mut connection, kind, app.clock.now()).await?);
    }
    backlogs.sort_by_key(|backlog| backlog.kind);
    Ok(backlogs)
}

/// Brings the gauges of due and dead jobs up to date.
pub async fn report_backlog(app: &App) -> Result<()> {
    for JobBacklog { kind, due, dead, .. } in backlogs(app).await? {
        metrics::gauge!("wuren_jobs_due", "kind" => kind).set(due as f64);
        metrics::gauge!("wuren_jobs_dead", "kind" => kind).set(dead as f64);
    }
    Ok(())
}

/// Lists the kinds of job by name, each with its backlog.
#[utoipa::path(get, path = "/admin/job-kinds", tag = "jobs", responses((status = 200, body = Page<JobBacklog>)))]
async fn list_job_kinds(staff: Staff<can::Administer>) -> Result<Json<Page<JobBacklog>>> {
    backlogs(&staff.app).await.map(Page::whole).map(Json)
}

/// Stops starting jobs of a kind. They wait, and none is lost.
#[utoipa::path(post, path = "/admin/job-kinds/{kind}/pause", tag = "jobs", responses((status = 200, body = JobBacklog)))]
async fn pause_job_kind(staff: Staff<can::Administer>, Path(kind): Path<String>, _: NoBody) -> Result<Answer> {
    let sql = "insert into paused_job_kinds (kind) values ($1) on conflict do nothing";
    staff.ok(async |tx| change_kind(tx, &kind, sql).await).await
}

/// Lets a paused kind run again.
#[utoipa::path(post, path = "/admin/job-kinds/{kind}/resume", tag = "jobs", responses((status = 200, body = JobBacklog)))]
async fn resume_job_kind(staff: Staff<can::Administer>, Path(kind): Path<String>, _: NoBody) -> Result<Answer> {
    staff.ok(async |tx| change_kind(tx, &kind, "delete from paused_job_kinds where kind = $1").await).await
}

async fn change_kind(tx: &mut Tx, kind: &str, sql: &str) -> Result<JobBacklog> {
    let (kind, now) = (tx.app.workers.kinds().find(|known| *known == kind).found()?, tx.now);
    tx.execute(sql, params![kind]).await?;
    tx.after_commit(move |app| app.workers.wake(kind, Moment::EARLIEST));
    backlog(tx, kind, now).await
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct FailedJob from "jobs" {
        id: JobId,
        kind: String,
        /// When it is tried next, unless it is dead.
        due_at: Moment,
        failures: u32,
        error: String,
        dead: bool,
    }
}

/// Lists the jobs that have failed and are not yet done.
#[utoipa::path(get, path = "/admin/jobs", tag = "jobs", params(Paging), responses((status = 200, body = Page<FailedJob>)))]
async fn list_failed_jobs(staff: Staff<can::Administer>, paging: Paging) -> Result<Json<Page<FailedJob>>> {
    let (mut connection, failed) = (staff.app.db.read().await?, Filter::default().and_always("error is not null"));
    paging.newest_first(&mut connection, "id", failed, |job: &FailedJob| job.id.key()).await.map(Json)
}

/// Gives a dead job a fresh set of tries.
#[utoipa::path(post, path = "/admin/jobs/{id}/retry", tag = "jobs", responses((status = 200, body = JobBacklog)))]
async fn retry_job(staff: Staff<can::Administer>, Path(id): Path<JobId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let now = tx.now;
            let sql = "update jobs set dead = false, failures = 0, due_at = $1 where id = $2 and dead returning kind";
            let kind: String = tx.value(sql, params![now, id]).await?.found()?;
            let kind = tx.app.workers.kinds().find(|known| *known == kind).found()?;
            JOB_DEAD.resolve(tx, &id.to_string()).await?;
            tx.after_commit(move |app| app.workers.wake(kind, now));
            backlog(tx, kind, now).await
        })
        .await
}
