//! Pickup codes, typed on a cabinet's own keys or on a tablet beside it.
//!
//! A tablet acts as the cabinet's device, with a key that can do nothing but try codes. Strangers handle it all day,
//! and the device's secret would let them report a return.

use base::{AsJson, Found, Moment, Name, OrderId, Result, minutes, refusals, words};
use commerce::orders;
use db::{Connection, params};
use devices::CommandId;
use devices::unlocks::{Progress, UnlockState};
use platform::http::{Answer, Call, Json, NoBody};
use platform::journal::Entry;
use platform::staff::{Own, Staff, can};
use platform::{Actor, Cause, Routes, Tx, routes, secrets};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Cabinet, CabinetCard, CabinetId};
use crate::loans::{Loan, State};
use crate::rules::Rules;

refusals! {
    enum KeypadRefusal {
        UnknownKey = (403, "unknown_keypad", "This keypad's link has been replaced. Please ask the staff for a new one.", "这个键盘的链接已失效，请联系工作人员重新设置。"),
    }
}

words! {
    enum CodeOutcome { Opening = "opening", Wrong = "wrong", Locked = "locked" }
}

#[derive(Serialize, ToSchema)]
pub struct CodeResult {
    outcome: CodeOutcome,
    /// With `opening`, as is `unlock_id`.
    cell: Option<u16>,
    unlock_id: Option<CommandId>,
    /// With `wrong`: how many more wrong codes lock the keypad.
    tries_left: Option<u32>,
    /// With `locked`.
    locked_until: Option<Moment>,
}

impl CodeResult {
    fn of(outcome: CodeOutcome) -> Self {
        Self { outcome, cell: None, unlock_id: None, tries_left: None, locked_until: None }
    }
}

/// A wrong code is an outcome and no error, since it has to be counted.
pub async fn enter_code(tx: &mut Tx, id: CabinetId, code: &str) -> Result<CodeResult> {
    const LOAN: &str = "select order_id from loans where cabinet_id = $1 and pickup_code = $2";
    let order = match tx.value::<OrderId>(LOAN, params![id, code.trim()]).await? {
        Some(order_id) => Some(orders::lock(tx, order_id).await?),
        None => None,
    };
    Cabinet::lock(tx, id).await?;
    let (cabinet, now) = (Cabinet::load(tx, id).await?.found()?, tx.now);
    if cabinet.keypad_locked_until > Some(now) {
        return Ok(CodeResult { locked_until: cabinet.keypad_locked_until, ..CodeResult::of(CodeOutcome::Locked) });
    }
    let Some(mut order) = order.filter(|order| order.state == State::AwaitingPickup.into()) else {
        return count_wrong_code(tx, &cabinet).await;
    };
    let (cell, unlock_id) = Loan::load(tx, &mut order).await?.open(tx).await?;
    Ok(CodeResult { cell: Some(cell), unlock_id: Some(unlock_id), ..CodeResult::of(CodeOutcome::Opening) })
}

/// A right code does not clear the count, or a guesser would mix in one of their own.
async fn count_wrong_code(tx: &mut Tx, cabinet: &Cabinet) -> Result<CodeResult> {
    let (rules, now) = (tx.app.settings::<Rules>(), tx.now);
    let AsJson::<Vec<Moment>>(mut recent) =
        tx.value("select wrong_codes from cabinets where id = $1", params![cabinet.id]).await?.found()?;
    recent.retain(|&at| now - at < minutes(rules.wrong_code_minutes.into()));
    recent.push(now);
    let result = match rules.wrong_codes.saturating_sub(recent.len() as u32) {
        0 => {
            recent.clear();
            tx.journal(cabinet.id, Entry::beside_edits("keypad_locked", cabinet.retired)).await?;
            tx.board_changed(cabinet.shop_id);
            let locked_until = Some(now + minutes(rules.keypad_lock_minutes.into()));
            CodeResult { locked_until, ..CodeResult::of(CodeOutcome::Locked) }
        }
        left => CodeResult { tries_left: Some(left), ..CodeResult::of(CodeOutcome::Wrong) },
    };
    let sql = "update cabinets set wrong_codes = $2, keypad_locked_until = $3 where id = $1";
    tx.execute(sql, params![cabinet.id, AsJson(recent), result.locked_until]).await.map(|_| result)
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(renew_keypad_key)).routes(routes!(view_keypad)).routes(routes!(enter_keypad_code))
}

#[derive(Serialize, ToSchema)]
struct KeypadKey {
    /// Shown only here. The tablet opens `/keypad#KEY`.
    key: String,
}

/// Makes the key for a cabinet's tablet. An earlier one stops working.
#[utoipa::path(post, path = "/admin/cabinets/{id}/keypad-key", tag = "lending", responses((status = 200, body = KeypadKey)))]
async fn renew_keypad_key(staff: Staff<can::Operate>, Own(id): Own<CabinetId>, _: NoBody) -> Result<Answer> {
    staff
        .ok(async |tx| {
            let key = secrets::random();
            let sql = "update cabinets set keypad_hash = $2 where id = $1 returning id";
            tx.value::<CabinetId>(sql, params![id, secrets::hash(&[key.as_bytes()])[..]]).await?.found()?;
            Ok(KeypadKey { key })
        })
        .await
}

async fn cabinet_of(connection: &mut Connection, key: &str) -> Result<Cabinet> {
    let found = connection.find("where keypad_hash = $1", params![secrets::hash(&[key.as_bytes()])[..]]).await?;
    found.ok_or_else(|| KeypadRefusal::UnknownKey.into())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct KeypadQuestion {
    key: Name,
    /// From the answer to a code.
    unlock_id: Option<CommandId>,
}

#[derive(Serialize, ToSchema)]
struct KeypadView {
    cabinet: CabinetCard,
    now: Moment,
    locked_until: Option<Moment>,
    /// How the unlock that was asked about stands.
    unlock: Option<UnlockState>,
}

/// Shows a keypad its cabinet.
#[utoipa::path(post, path = "/keypad/view", tag = "lending", request_body = KeypadQuestion, responses((status = 200, body = KeypadView)))]
async fn view_keypad(call: Call, Json(question): Json<KeypadQuestion>) -> Result<Json<KeypadView>> {
    let (mut snapshot, now) = (call.app.db.snapshot().await?, call.app.clock.now());
    let cabinet = cabinet_of(&mut snapshot, &question.key).await?;
    let unlock: Option<Progress> =
        snapshot.find("where id = $1 and device_id = $2", params![question.unlock_id, cabinet.device_id]).await?;
    Ok(Json(KeypadView {
        cabinet: CabinetCard::load(&call.app, &mut snapshot, cabinet.id).await?,
        now,
        locked_until: cabinet.keypad_locked_until.filter(|&until| until > now),
        unlock: unlock.map(Progress::state),
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct KeypadEntry {
    key: Name,
    code: Name,
}

/// Tries a pickup code, as if it had been typed on the cabinet.
#[utoipa::path(post, path = "/keypad/codes", tag = "lending", request_body = KeypadEntry, responses((status = 200, body = CodeResult)))]
async fn enter_keypad_code(call: Call, Json(typed): Json<KeypadEntry>) -> Result<Json<CodeResult>> {
    let cabinet = cabinet_of(&mut call.app.db.read().await?, &typed.key).await?;
    let cause = Cause { actor: Actor::Device(cabinet.device_id), ..call.cause.clone() };
    call.app.write(&cause, async |tx| enter_code(tx, cabinet.id, &typed.code).await).await.map(Json)
}
