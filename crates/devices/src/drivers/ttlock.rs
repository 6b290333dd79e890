//! Locks in TTLock's cloud, and the notices that it sends of them.

use std::sync::Arc;

use anyhow::anyhow;
use async_trait::async_trait;
use axum::body::Bytes;
use base::{Found, Moment, Result, ensure_valid};
use connectors::ttlock::OUT_OF_REACH;
use connectors::{Failure, Outcome};
use platform::http::{Call, Path};
use platform::services::{Service, ServiceAccount};
use platform::{App, Routes, routes, secrets};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Abilities, CalledDriver, Driver, DriverKind, Instruction, Read, Turn, Wuren};
use crate::Gateway;
use crate::codes::{self, CodeId};
use crate::commands::Action;
use crate::errands::Errand;
use crate::input::OutputInput;
use crate::reports::{Ack, Report, Sense};
use crate::signed_http::SignatureRefusal;
use crate::wiring::{Setup, Wiring};

const NOTICE: &str = "notice";
const BY_CODE: u16 = 4;
const BY_GATEWAY: u16 = 12;
const DOOR_CLOSED: u16 = 30;
const DOOR_OPENED: u16 = 31;

pub struct Ttlock;

/// Something that a lock did, as it is logged.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    record_type: u16,
    success: u8,
    lock_date: i64,
    electric_quantity: Option<i16>,
    #[serde(skip_serializing)]
    keyboard_pwd: Option<String>,
    /// Ours, in place of the code itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    code_id: Option<CodeId>,
}

impl Record {
    fn reports(self) -> Vec<Report> {
        let happened = match self.record_type {
            _ if self.success != 1 => None,
            BY_CODE => self.code_id.map(Sense::CodeUsed),
            BY_GATEWAY => Some(Sense::Relay(true)),
            DOOR_CLOSED | DOOR_OPENED => Some(Sense::Open(self.record_type == DOOR_OPENED)),
            _ => None,
        };
        let battery = self.electric_quantity.and_then(|percent| percent.try_into().ok()).map(Sense::Battery);
        let at = Some(Moment::from_millis(self.lock_date));
        [happened, battery].into_iter().flatten().map(|sense| Report::Sensed { channel: 1, at, sense }).collect()
    }
}

impl Driver for Ttlock {
    fn abilities(&self) -> Abilities {
        Abilities { can_have_keypad: true, poll_seconds: Some(3600), silent_minutes: Some(150), ..Abilities::LOCKS }
    }

    fn validate(&self, setup: &Setup, _: &[OutputInput]) -> Result<()> {
        let (english, chinese) = ("Enter the lock's ID from TTLock's app.", "请填写通通锁 App 里这把锁的 ID。");
        ensure_valid(setup.lock_id.is_some(), "setup.lock_id", english, chinese)
    }

    fn read(&self, wiring: &Wiring, topic: &str, payload: &[u8]) -> Read {
        if topic != NOTICE {
            return Wuren::read_own(wiring, topic, payload);
        }
        Some(serde_json::from_slice(payload).map(Record::reports).map_err(|error| error.to_string()))
    }
}

fn account(app: &App, wiring: &Wiring) -> Outcome<Arc<ServiceAccount>> {
    app.account_at(Service::Ttlock, Some(wiring.shop_id))
        .ok_or_else(|| Failure::unreachable("TTLock is not set up under Services"))
}

/// It is the cloud that refuses, which says nothing of whether the lock is alive.
fn from_cloud(failure: Failure) -> Failure {
    if let Failure::Unknown(_) = failure { failure } else { Failure::unreachable(failure) }
}

#[async_trait]
impl CalledDriver for Ttlock {
    fn line(&self, wiring: &Wiring) -> String {
        format!("ttlock {}", wiring.shop_id)
    }

    async fn execute(&self, Turn { app, wiring, .. }: Turn<'_>, instruction: &Instruction) -> Outcome<Vec<Report>> {
        let (account, lock) = (account(app, wiring)?, wiring.setup.lock_id.unwrap_or_default());
        let (cloud, mut ack) = (account.ttlock(app)?, Ack::done(instruction.id));
        let name = instruction.code_id.map(|id| id.to_string()).unwrap_or_default();
        let outcome = match (instruction.action, &instruction.code, instruction.valid_from.zip(instruction.valid_until))
        {
            (Action::Open, ..) => cloud.unlock(lock, || app.clock.now() < instruction.expires_at).await,
            (Action::Query, ..) => cloud.probe(lock).await,
            (Action::RemoveCode, ..) => cloud.remove_code(lock, &name).await,
            (Action::SetCode, Some(code), Some(window)) => match cloud.set_code(lock, &name, code, window).await {
                Err(failure) if wiring.setup.offline_codes && OUT_OF_REACH.contains(&failure.code()) => {
                    cloud.compute_code(lock, &name, window).await.map(|code| ack.computed_code = Some(code))
                }
                outcome => outcome,
            },
            _ => Err(anyhow!("a lock cannot do that").into()),
        };
        outcome.map(|()| vec![Report::Ack(ack)]).map_err(from_cloud)
    }

    async fn poll(&self, Turn { app, wiring, .. }: Turn<'_>, _: u16) -> Outcome<Vec<Report>> {
        let lock = wiring.setup.lock_id.unwrap_or_default();
        account(app, wiring)?.ttlock(app)?.probe(lock).await.map(|()| Vec::new()).map_err(from_cloud)
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(take_ttlock_notice))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TtlockNotice {
    lock_id: Option<u64>,
    /// A JSON list.
    records: Option<String>,
}

/// Takes TTLock's notice of what a lock did.
#[utoipa::path(post, path = "/ttlock-notices/{key}", tag = "hardware",
    request_body(content = TtlockNotice, content_type = "application/x-www-form-urlencoded"),
    responses((status = 200, body = String, content_type = "text/plain")))]
async fn take_ttlock_notice(Call { app, .. }: Call, Path(key): Path<String>, body: Bytes) -> Result<&'static str> {
    let digest = |key: &str| secrets::hash(&[key.as_bytes()]);
    if digest(&key) != digest(&app.ttlock_notice_key()) {
        return Err(SignatureRefusal::Wrong.into());
    }
    // TTLock tries the address with an empty notice.
    let TtlockNotice { lock_id, records } = serde_urlencoded::from_bytes(&body).ok().named_by("lockId")?;
    let mut records: Vec<Record> = serde_json::from_str(records.as_deref().unwrap_or("[]")).ok().named_by("records")?;
    records.sort_by_key(|record| record.lock_date);
    let is_named = |wiring: &Wiring| wiring.driver == DriverKind::Ttlock && wiring.setup.lock_id == lock_id;
    for wiring in app.module::<Gateway>().links.in_service().into_iter().filter(|wiring| is_named(wiring)) {
        for record in &mut records {
            record.code_id = match record.keyboard_pwd.as_deref().filter(|_| record.record_type == BY_CODE) {
                Some(digits) => codes::find(&app, wiring.id, digits).await?,
                None => None,
            };
            let (device, topic, payload) = (wiring.id, NOTICE.into(), serde_json::to_string(record)?);
            Errand::Receive { device, topic, payload }.complete(&app).await?;
        }
    }
    Ok("success")
}
