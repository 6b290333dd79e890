//! Members sign in with a one-time code for their phone.

use std::time::Duration;

use axum::http::StatusCode;
use base::{Moment, Name, Phone, Result, minutes};
use db::params;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{AuthRefusal, Credential, Holder, TokenKind, issue};
use crate::http::{Answer, Call, Json};
use crate::limits::Limit;
use crate::{Routes, Tx, members};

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

/// Makes a six-digit code for a phone, replacing any earlier one.
#[utoipa::path(post, path = "/auth/codes", tag = "sign-in", request_body = CodeRequest,
    responses((status = 201, body = SentCode)))]
async fn send_code(call: Call, Json(CodeRequest { phone }): Json<CodeRequest>) -> Result<Answer> {
    if !call.app.config.sandbox {
        return Err(AuthRefusal::NoCodeService.into());
    }
    call.app.limit(PER_ADDRESS, &call.address.to_string()).await?;
    call.app.limit(RESEND, &phone).await?;
    call.app.limit(PER_PHONE, &phone).await?;

    let code = format!("{:06}", rand::random_range(0..1_000_000));
    // A plain hash of six digits would hide nothing, so it is keyed.
    let signature = call.app.vault.sign(&signed_text(&phone, &code));
    call.created(async |tx| {
        let expires_at = tx.now + CODE_LASTS;
        let sql = "insert into sign_in_codes (phone, signature, attempts, expires_at) values ($1, $2, 0, $3)
                   on conflict (phone) do update set signature = $2, attempts = 0, expires_at = $3";
        tx.execute(sql, params![phone, signature[..], expires_at]).await?;
        Ok(SentCode { expires_at, resend_seconds: RESEND.every.as_secs(), code: Some(code.clone()) })
    })
    .await
}

fn signed_text(phone: &Phone, code: &str) -> Vec<u8> {
    format!("sign-in {phone} {code}").into_bytes()
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MemberSignIn {
    phone: Phone,
    code: Name,
}

/// Signs a member in. The first sign-in creates the member.
#[utoipa::path(post, path = "/auth/member-tokens", tag = "sign-in", request_body = MemberSignIn,
    responses((status = 201, body = Credential)))]
async fn sign_in_member(call: Call, Json(input): Json<MemberSignIn>) -> Result<(StatusCode, Json<Credential>)> {
    let credential = call.write(async |tx| redeem(tx, &input).await).await?;
    Ok((StatusCode::CREATED, Json(credential.ok_or(AuthRefusal::WrongCode)?)))
}

/// A wrong code is `None` and not an error, because the attempt has to commit.
async fn redeem(tx: &mut Tx, MemberSignIn { phone, code }: &MemberSignIn) -> Result<Option<Credential>> {
    let now = tx.now;
    let attempt = "update sign_in_codes set attempts = attempts + 1
                   where phone = $1 and attempts < $2 and expires_at > $3 returning signature";
    let signature: Option<Vec<u8>> = tx.value(attempt, params![phone, TRIES_PER_CODE, now]).await?;
    if !signature.is_some_and(|signature| tx.app.vault.verifies(&signed_text(phone, code.trim()), &signature)) {
        return Ok(None);
    }
    tx.execute("delete from sign_in_codes where phone = $1", params![phone]).await?;
    let member = members::find_or_create(tx, phone).await?;
    issue(tx, Holder::Member(member), TokenKind::SignIn).await.map(Some)
}
