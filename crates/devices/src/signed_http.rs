//! The `wuren` protocol over HTTP, for a device that cannot keep an MQTT connection.

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode};
use base::{DeviceId, Duration, Moment, Name, Result, minutes, refusals};
use db::params;
use platform::http::{Call, Json, Page, Path, parse_json};
use platform::limits::Limit;
use platform::{Actor, App, Cause, Routes, routes};
use ring::hmac;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::commands::{Command, CommandEvent, CommandState};
use crate::drivers::{Instruction, Wuren};
use crate::errands::Errand;
use crate::reports::{Ack, Event};
use crate::{Gateway, power, registry, silence};

const TOLERANCE: Duration = minutes(5);
/// A timestamp is good for the tolerance on either side of it.
const NONCE: Limit =
    Limit { name: "nonce", burst: 1, every: std::time::Duration::from_secs(2 * TOLERANCE.as_secs() as u64) };

refusals! {
    pub enum SignatureRefusal {
        Wrong = (401, "wrong_signature", "The device or its signature is wrong.", "设备或签名不正确。"),
        Stale = (401, "stale_signature",
            "The timestamp is more than 5 minutes off, or the nonce was used before.", "时间戳偏差超过 5 分钟，或随机数已被使用。"),
    }
}

/// The signature is the hex HMAC-SHA256 of `TIMESTAMP.NONCE.BODY` under the device's secret.
async fn authenticate(app: &App, id: DeviceId, headers: &HeaderMap, body: &[u8]) -> Result<()> {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).ok_or(SignatureRefusal::Wrong);
    let (timestamp, nonce) = (header("x-wuren-timestamp")?, header("x-wuren-nonce")?);
    let signature = hex::decode(header("x-wuren-signature")?).map_err(|_| SignatureRefusal::Wrong)?;

    let wiring = app.module::<Gateway>().links.wiring(id).filter(|wiring| wiring.driver.abilities().speaks_wuren);
    let secret = wiring.and(registry::secret(app, id).await?).ok_or(SignatureRefusal::Wrong)?;
    let signed = [timestamp.as_bytes(), b".", nonce.as_bytes(), b".", body].concat();
    hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, &secret), &signed, &signature)
        .map_err(|_| SignatureRefusal::Wrong)?;

    let signed_at = timestamp.parse::<u32>().map(|seconds| Moment::from_millis(i64::from(seconds) * 1000));
    let is_fresh = signed_at.is_ok_and(|signed_at| (Moment::real() - signed_at).abs() <= TOLERANCE);
    if !is_fresh || app.limit(NONCE, &format!("{id} {nonce}")).await.is_err() {
        return Err(SignatureRefusal::Stale.into());
    }
    Ok(())
}

async fn receive(app: &App, device: DeviceId, kind: &str, body: &[u8]) -> Result<()> {
    let (topic, payload) = (Wuren::topic(device, kind), String::from_utf8_lossy(body).into());
    Errand::Receive { device, topic, payload }.complete(app).await
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(post_device_event)).routes(routes!(post_device_ack)).routes(routes!(poll_commands))
}

#[derive(Serialize, ToSchema)]
struct EventReceipt {
    id: Name,
}

/// Takes a signed event, and answers once it is committed.
#[utoipa::path(post, path = "/devices/{id}/events", tag = "hardware", security(("device" = [])), request_body = Event,
    responses((status = 200, body = EventReceipt)))]
async fn post_device_event(
    call: Call,
    Path(id): Path<DeviceId>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Json<EventReceipt>> {
    authenticate(&call.app, id, &headers, &body).await?;
    let event: Event = parse_json(&body)?;
    receive(&call.app, id, "event", &body).await.map(|()| Json(EventReceipt { id: event.id }))
}

/// Takes a signed answer to a command.
#[utoipa::path(post, path = "/devices/{id}/acks", tag = "hardware", security(("device" = [])), request_body = Ack,
    responses((status = 204)))]
async fn post_device_ack(call: Call, Path(id): Path<DeviceId>, headers: HeaderMap, body: Bytes) -> Result<StatusCode> {
    authenticate(&call.app, id, &headers, &body).await?;
    parse_json::<Ack>(&body)?;
    receive(&call.app, id, "ack", &body).await.map(|()| StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Poll {
    /// True on the first poll after a boot. Like subscribing anew, it has every relay driven again.
    #[serde(default)]
    booted: bool,
}

/// Lists the commands that await this device's answer, oldest first.
#[utoipa::path(post, path = "/devices/{id}/polls", tag = "hardware", security(("device" = [])), request_body = Poll,
    responses((status = 200, body = Page<Instruction>)))]
async fn poll_commands(
    call: Call,
    Path(id): Path<DeviceId>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Json<Page<Instruction>>> {
    const WAITING: &str = "where id in (select id from commands where device_id = $1 order by id desc limit 1000)
                           and state in ('pending', 'sent') and expires_at > $2 order by id";
    let (app, cause) = (&call.app, Cause { actor: Actor::Device(id), ..call.cause.clone() });
    authenticate(app, id, &headers, &body).await?;
    let Poll { booted } = parse_json(&body)?;
    Errand::Hear(id).send(app).await?;
    if booted {
        app.write(&cause, async |tx| silence::rebooted(tx, id).await).await?;
    }

    power::renew_expired(app, &cause, id).await?;

    let waiting: Vec<Command> = app.db.read().await?.all(WAITING, params![id, app.clock.now()]).await?;
    for command in waiting.iter().filter(|command| command.state == CommandState::Pending) {
        app.write(&cause, async |tx| {
            let (mut command, _) = Command::lock(tx, command.id).await?;
            if command.state == CommandState::Pending { command.apply(tx, CommandEvent::Send).await } else { Ok(()) }
        })
        .await?;
    }
    let mut instructions = Vec::new();
    for command in &waiting {
        instructions.extend(command.instruction(app).await?);
    }
    Ok(Json(Page::whole(instructions)))
}
