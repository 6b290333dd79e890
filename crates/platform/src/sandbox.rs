//! The routes that only a sandbox has: members without a code, and a clock that moves on request.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use base::{Error, Moment, Name, Phone, Refusal, Result, ensure_valid};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::auth::{self, Credential, Holder, TokenKind};
use crate::cluster::{Change, Topic};
use crate::http::{Answer, Call, Json};
use crate::push::{Audience, Signal};
use crate::{Actor, App, Cause, Routes, installation, jobs, members, outages, routes};

const CLOCK: Topic = Topic("clock");

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(create_sandbox_member)).routes(routes!(move_sandbox_clock))
}

/// A call to a sandbox. On a real server, a route that takes this is not found.
pub struct Sandbox(pub Call);

impl FromRequestParts<App> for Sandbox {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        if !app.config.sandbox {
            return Err(Refusal::not_found().into());
        }
        Call::from_request_parts(parts, app).await.map(Self)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SandboxMember {
    phone: Phone,
    name: Option<Name>,
}

/// Signs in the member with this phone, created if need be, as an adult with a verified name.
#[utoipa::path(post, path = "/sandbox/members", tag = "sandbox", request_body = SandboxMember,
    responses((status = 201, body = Credential)))]
async fn create_sandbox_member(Sandbox(call): Sandbox, Json(input): Json<SandboxMember>) -> Result<Answer> {
    call.created(async |tx| {
        let member = members::find_or_create(tx, &input.phone).await?;
        let known: Option<Name> = tx.value("select name from members where id = $1", db::params![member]).await?;
        let name = input.name.as_deref().or(known.as_deref()).unwrap_or("测试用户");
        members::verify(tx, member, name, jiff::civil::date(1990, 1, 1)).await?;
        auth::issue(tx, Holder::Member(member), TokenKind::Api).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ClockMove {
    to: Moment,
}

#[derive(Serialize, ToSchema)]
struct ClockReading {
    now: Moment,
}

/// Jumps forward, then runs every job that is due, oldest first. It does not wait for devices to answer.
#[utoipa::path(post, path = "/sandbox/clock", tag = "sandbox", request_body = ClockMove,
    responses((status = 200, body = ClockReading)))]
async fn move_sandbox_clock(Sandbox(call): Sandbox, Json(input): Json<ClockMove>) -> Result<Json<ClockReading>> {
    // A running clock has always moved on since the caller read it, so there an earlier time means "stay".
    let goes_back = !call.app.clock.is_running() && input.to < call.app.clock.now();
    ensure_valid(!goes_back, "to", "The clock only moves forward.", "时钟只能往后拨，不能倒退。")?;
    move_clock(&call.app, input.to, async {}).await?;
    Ok(Json(ClockReading { now: call.app.clock.now() }))
}

/// `meanwhile` runs at the new time, before any job does.
pub async fn move_clock(app: &App, to: Moment, meanwhile: impl Future<Output = ()>) -> Result<()> {
    let held = jobs::hold_workers(app).await;
    app.write(&Cause::new(Actor::System), async |tx| {
        outages::pulse(tx).await?;
        tx.changed(CLOCK);
        let to = to.max(tx.now);
        installation::save_clock(tx, to, app.clock.is_running().then(|| to - Moment::real())).await
    })
    .await?;
    app.clock.jump(to);
    meanwhile.await;
    held.run_due_jobs().await?;
    app.signal(Audience::Everyone, Signal::ClockMoved);
    Ok(())
}

/// Follows a clock that another node has moved.
pub(crate) async fn refresh(app: &App, change: &Change) -> Result<()> {
    if app.config.sandbox && change.touches(CLOCK) {
        app.clock.jump(installation::stored_time(&mut app.db.read().await?).await?);
    }
    Ok(())
}

/// Lets a clock that stood still run on from where it stands.
pub async fn resume_clock(app: &App) -> Result<()> {
    let _held = jobs::hold_workers(app).await;
    let now = app.clock.now();
    let save = async |tx: &mut crate::Tx| installation::save_clock(tx, now, Some(now - Moment::real())).await;
    app.write(&Cause::new(Actor::System), save).await?;
    app.clock.resume();
    Ok(())
}
