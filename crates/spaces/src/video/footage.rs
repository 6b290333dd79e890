//! Playing and downloading a visit's footage. It passes through this server, so no recorder faces the internet.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use base::{Duration, Found, Moment, Name, OrderId, Result, ensure_valid, minutes, refusals};
use commerce::orders::Order;
use connectors::recorders::Stretch;
use db::{Connection, params};
use futures_util::future::join_all;
use futures_util::stream::try_unfold;
use platform::http::{Answer, Call, FileBody, Json, PREFIX, Page, Path};
use platform::staff::{Own, Staff, can};
use platform::{App, Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Camera, CameraId, stays};

/// Shown before the entry and after the end, for the coming and going.
const MARGIN: Duration = minutes(2);
/// In real time. A clip that has begun plays to its end.
const LINK_LASTS: Duration = minutes(10);

refusals! {
    enum ClipRefusal {
        Expired = (401, "link_expired", "This link has expired. Open the footage from its order again.", "链接已过期，请回到订单重新打开录像。"),
        NoFootage = (404, "no_footage", "The recorder has no footage of that time.", "录像服务里没有这段时间的录像。"),
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_footage)).routes(routes!(create_clip)).routes(routes!(get_clip))
}

/// The cameras that saw the visit, each with the time that may be watched.
async fn witnesses(connection: &mut Connection, id: OrderId, now: Moment) -> Result<Vec<(Camera, Stretch)>> {
    let order: Order = connection.find("where id = $1", params![id]).await?.found()?;
    let stays = stays::of(connection, id, now).await?;
    let cameras: Vec<Camera> =
        connection.all("where shop_id = $1 and not retired order by id", params![order.shop_id]).await?;
    let with_time = |camera: Camera| {
        let Stretch { start, end } = stays::span(&stays, |space| camera.sees(space))?;
        Some((camera, Stretch { start: start - MARGIN, end: (end + MARGIN).min(now) }))
    };
    Ok(cameras.into_iter().filter_map(with_time).collect())
}

#[derive(Serialize, ToSchema)]
struct Footage {
    camera_id: CameraId,
    camera_name: Name,
    /// False if its recorder does not answer, so that nothing is known.
    reachable: bool,
    recorded: Vec<Stretch>,
    gaps: Vec<Stretch>,
}

/// Lists what each camera has of a visit, from two minutes before the entry to two minutes after the end.
#[utoipa::path(get, path = "/admin/orders/{id}/footage", tag = "video", responses((status = 200, body = Page<Footage>)))]
async fn list_footage(staff: Staff<can::Inspect>, Own(id): Own<OrderId>) -> Result<Json<Page<Footage>>> {
    let app = &staff.app;
    let cameras = witnesses(&mut app.db.snapshot().await?, id, app.clock.now()).await?;
    let answers = join_all(cameras.iter().map(|(camera, during)| camera.recorded(app, *during))).await;
    let mut footage = Vec::new();
    for ((camera, during), answer) in cameras.into_iter().zip(answers) {
        let recorded = camera.account(app)?.answered(app, &staff.cause, answer).await.ok();
        footage.push(Footage {
            camera_id: camera.id,
            camera_name: camera.name,
            reachable: recorded.is_some(),
            gaps: recorded.as_ref().map(|recorded| during.gaps(recorded)).unwrap_or_default(),
            recorded: recorded.unwrap_or_default(),
        });
    }
    Ok(Json(Page::whole(footage)))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ClipRequest {
    camera_id: CameraId,
    /// Within one of the camera's `recorded` stretches, since a clip stops at a gap.
    start: Moment,
    end: Moment,
    /// Whether a browser should save it instead of playing it.
    #[serde(default)]
    download: bool,
}

/// A video element cannot send a token, so the right to one clip travels, sealed, in its address.
#[derive(Serialize, Deserialize)]
struct Ticket {
    order_id: OrderId,
    clip: ClipRequest,
    expires_at: Moment,
}

impl Ticket {
    fn open(app: &App, sealed: &str) -> Option<Self> {
        let plain = app.vault.unseal(hex::decode(sealed).ok()?).ok()?;
        serde_json::from_slice(&plain).ok().filter(|ticket: &Self| Moment::real() < ticket.expires_at)
    }
}

#[derive(Serialize, ToSchema)]
struct ClipLink {
    /// On this server. It works for ten minutes, without a token.
    path: String,
}

/// Makes a link to part of a visit's footage. The order's journal says who asked for it.
#[utoipa::path(post, path = "/admin/orders/{id}/clips", tag = "video", request_body = ClipRequest, responses((status = 201, body = ClipLink)))]
async fn create_clip(
    staff: Staff<can::Inspect>,
    Own(id): Own<OrderId>,
    Json(clip): Json<ClipRequest>,
) -> Result<Answer> {
    let app = &staff.app;
    let cameras = witnesses(&mut app.db.snapshot().await?, id, app.clock.now()).await?;
    let (_, allowed) = cameras.into_iter().find(|(camera, _)| camera.id == clip.camera_id).named_by("camera_id")?;
    let (english, chinese) = ("Choose a time during the visit.", "请选择使用期间的时间。");
    ensure_valid((allowed.start..allowed.end).contains(&clip.start), "start", english, chinese)?;
    ensure_valid(clip.start < clip.end && clip.end <= allowed.end, "end", english, chinese)?;
    let event = if clip.download { "footage_downloaded" } else { "footage_played" };
    let ticket = serde_json::to_vec(&Ticket { order_id: id, clip, expires_at: Moment::real() + LINK_LASTS })?;
    let link = ClipLink { path: format!("{PREFIX}/clips/{}", hex::encode(app.vault.seal(&ticket))) };
    staff
        .created(async |tx| {
            let order = commerce::orders::lock(tx, id).await?;
            tx.journal(id, order.note(event)).await.map(|()| &link)
        })
        .await
}

/// Streams a clip from its recorder.
#[utoipa::path(get, path = "/clips/{ticket}", tag = "video", responses((status = 200, body = inline(FileBody), content_type = "video/mp4")))]
async fn get_clip(call: Call, Path(ticket): Path<String>) -> Result<Response> {
    let app = &call.app;
    let Ticket { order_id, clip: ClipRequest { camera_id, start, end, download }, .. } =
        Ticket::open(app, &ticket).ok_or(ClipRefusal::Expired)?;
    let camera = Camera::load(&mut app.db.read().await?, camera_id).await?;
    let account = camera.account(app)?;
    let clip = async { account.recorder(app)?.clip(&camera.stream, Stretch { start, end }).await }.await;
    let clip = account.answered(app, &call.cause, clip).await?.ok_or(ClipRefusal::NoFootage)?;

    let chunks = try_unfold((clip, app.stopping.clone()), |(mut clip, stopping)| async move {
        // A long clip must not hold up a shutdown.
        anyhow::ensure!(!stopping.is_cancelled(), "the server is stopping");
        Ok(clip.next_chunk().await?.map(|chunk| (chunk, (clip, stopping))))
    });
    let name = format!("{}-{}-{}.mp4", order_id.number(), camera.stream.replace('/', "-"), start.millis() / 1000);
    let disposition = format!("{}; filename=\"{name}\"", if download { "attachment" } else { "inline" });
    let headers = [
        (header::CONTENT_TYPE, "video/mp4"),
        (header::CONTENT_DISPOSITION, &disposition),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, Body::from_stream(chunks)).into_response())
}
