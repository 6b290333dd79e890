//! Members sign in with a one-time code for their phone.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use base::{Moment, Name, Phone, Result, ensure_valid, minutes};
use connectors::{Code, aliyun_sms};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wechat::WechatUser;
use super::{AuthRefusal, Credential, Holder, TokenKind, issue};
use crate::http::{Answer, Call, Json};
use crate::limits::{Limit, LimitRefusal};
use crate::services::{Service, ServiceAccount, Setup};
use crate::{App, Routes, Tx, members, routes};

const CODE_LASTS: base::Duration = minutes(5);
const TRIES_PER_CODE: u32 = 5;

const RESEND: Limit = Limit { name: "code resend", burst: 1, every: Duration::from_secs(60) };
const PER_PHONE: Limit = Limit { name: "codes per phone", burst: 10, every: Duration::from_hours(2) };
const PER_ADDRESS: Limit = Limit { name: "codes per address", burst: 30, every: Duration::from_secs(60) };

pub fn routes() -> Routes {
    Routes::new().routes(routes!(send_code)).routes(routes!(sign_in_member))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CodeRequest {
    phone: Phone,
}

#[derive(Serialize, ToSchema)]
struct SentCode {
    expires_at: Moment,
    resend_seconds: u64,
    /// Only in a sandbox, which shows the code instead of sending it.
    code: Option<String>,
}

/// Texts a six-digit code to a phone, replacing any earlier one.
#[utoipa::path(post, path = "/auth/codes", tag = "sign-in", request_body = CodeRequest,
    responses((status = 201, body = SentCode)))]
async fn send_code(call: Call, Json(CodeRequest { phone }): Json<CodeRequest>) -> Result<Answer> {
    let sender =
        if call.app.config.sandbox { None } else { Some(sender(&call.app, &phone).ok_or(AuthRefusal::NoCodeService)?) };
    call.app.limit(PER_ADDRESS, &call.address.to_string()).await?;
    call.app.limit(RESEND, &phone).await?;
    call.app.limit(PER_PHONE, &phone).await?;

    let code = format!("{:06}", rand::random_range(0..1_000_000));
    // A plain hash of six digits would hide nothing, so it is keyed.
    let signature = call.app.vault.sign(&signed_text(&phone, &code));
    let expires_at = call.app.clock.now() + CODE_LASTS;
    let sql = "insert into sign_in_codes (phone, signature, attempts, expires_at) values ($1, $2, 0, $3)
               on conflict (phone) do update set signature = $2, attempts = 0, expires_at = $3";
    // Saved first, so that a text that arrives after a time-out still works.
    call.write(async |tx| tx.execute(sql, params![phone, signature[..], expires_at]).await).await?;
    if let Some((account, template)) = &sender {
        text(&call, account, template, &phone, &code).await?;
    }
    let sent = SentCode { expires_at, resend_seconds: RESEND.every.as_secs(), code: sender.is_none().then_some(code) };
    Answer::new(StatusCode::CREATED, &sent)
}

/// The account and the template that can send a code to this phone.
fn sender(app: &App, phone: &Phone) -> Option<(Arc<ServiceAccount>, Code)> {
    let account = app.account_at(Service::AliyunSms, None)?;
    let Setup::AliyunSms(sms) = &account.setup else { return None };
    let template =
        if aliyun_sms::is_mainland(phone) { sms.code_template.clone() } else { sms.foreign_code_template.clone()? };
    Some((account, template))
}

async fn text(call: &Call, account: &ServiceAccount, template: &str, phone: &Phone, code: &str) -> Result<()> {
    match async { account.sms(&call.app)?.0.send(phone, template, &[("code", code.into())]).await }.await {
        Err(failure) if failure.code() == aliyun_sms::THROTTLED => {
            Err(LimitRefusal::Exceeded { retry_after_seconds: 3600 }.into())
        }
        Err(failure) if failure.code() == aliyun_sms::BAD_NUMBER => {
            ensure_valid(false, "phone", "No text can be sent to this number.", "这个手机号收不到短信，请核对。")
        }
        outcome => account.answered(&call.app, &call.cause, outcome).await,
    }
}

fn signed_text(phone: &Phone, code: &str) -> Vec<u8> {
    format!("sign-in {phone} {code}").into_bytes()
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MemberSignIn {
    phone: Phone,
    code: Name,
    /// From `/auth/wechat`. Unless it has expired, that WeChat user is joined to the member.
    wechat_ticket: Option<String>,
}

/// Signs a member in. The first sign-in creates the member.
#[utoipa::path(post, path = "/auth/member-tokens", tag = "sign-in", request_body = MemberSignIn,
    responses((status = 201, body = Credential)))]
async fn sign_in_member(call: Call, Json(input): Json<MemberSignIn>) -> Result<(StatusCode, Json<Credential>)> {
    let credential = call.write(async |tx| redeem(tx, &input).await).await?;
    Ok((StatusCode::CREATED, Json(credential.ok_or(AuthRefusal::WrongCode)?)))
}

/// A wrong code is `None` and not an error, because the attempt has to commit.
async fn redeem(tx: &mut Tx, MemberSignIn { phone, code, wechat_ticket }: &MemberSignIn) -> Result<Option<Credential>> {
    let now = tx.now;
    let attempt = "update sign_in_codes set attempts = attempts + 1
                   where phone = $1 and attempts < $2 and expires_at > $3 returning signature";
    let signature: Option<Vec<u8>> = tx.value(attempt, params![phone, TRIES_PER_CODE, now]).await?;
    if !signature.is_some_and(|signature| tx.app.vault.verifies(&signed_text(phone, code.trim()), &signature)) {
        return Ok(None);
    }
    tx.execute("delete from sign_in_codes where phone = $1", params![phone]).await?;
    let member = members::find_or_create(tx, phone).await?;
    if let Some(user) = wechat_ticket.as_ref().and_then(|ticket| WechatUser::of_ticket(&tx.app, ticket)) {
        user.join(tx, member).await?;
    }
    issue(tx, Holder::Member(member), TokenKind::SignIn).await.map(Some)
}
