//! The optional second step of a staff sign-in: a code from an authenticator app (RFC 6238).

use anyhow::anyhow;
use axum::http::StatusCode;
use base::{Name, Refusal, Result, StaffId};
use db::params;
use serde::{Deserialize, Serialize};
use totp_rs::{Builder, Secret, Totp};
use utoipa::ToSchema;

use super::AuthRefusal;
use super::passwords::confirm_password;
use crate::http::{Answer, Json};
use crate::staff::{Staff, can};
use crate::{Routes, Tx, routes};

fn generator(secret: Vec<u8>) -> Result<Totp> {
    Builder::new().with_secret(Secret::from(secret)).build().map_err(|error| anyhow!("{error}").into())
}

/// Uses up a code. It follows real time, as the phone that shows it does.
pub(super) async fn redeem(tx: &mut Tx, id: StaffId, code: &str) -> Result<()> {
    let sealed = tx.value("select totp_secret from staff where id = $1", params![id]).await?;
    let secret = tx.app.vault.unseal(sealed.ok_or_else(Refusal::wrong_state)?)?;
    let step = generator(secret)?.check_current(&code.replace(' ', "")).ok_or(AuthRefusal::WrongCode)?;
    let sql = "update staff set totp_step = $2 where id = $1 and coalesce(totp_step, 0) < $2";
    if tx.execute(sql, params![id, step as i64]).await? == 0 { Err(AuthRefusal::WrongCode.into()) } else { Ok(()) }
}

pub(super) async fn remove(tx: &mut Tx, id: StaffId) -> Result<()> {
    tx.catalog_changed();
    tx.execute("update staff set totp_secret = null, totp_step = null where id = $1", params![id]).await.map(drop)
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(start_totp)).routes(routes!(confirm_totp)).routes(routes!(remove_totp))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PasswordProof {
    password: String,
}

#[derive(Serialize, ToSchema)]
struct TotpSecret {
    /// In base 32, for typing into the app.
    secret: String,
    /// For a QR code.
    uri: String,
}

/// Makes a secret for an authenticator app. Signing in asks for codes only once one has confirmed it.
#[utoipa::path(post, path = "/admin/me/totp", tag = "sign-in", request_body = PasswordProof,
    responses((status = 201, body = TotpSecret)))]
async fn start_totp(staff: Staff<can::SignIn>, Json(proof): Json<PasswordProof>) -> Result<Answer> {
    let username = confirm_password(&staff, &proof.password, "password").await?;
    let bytes = rand::random::<[u8; 20]>();
    let (secret, sealed) = (Secret::from(bytes.to_vec()).to_base32(), staff.app.vault.seal(&bytes));
    let account = String::from_iter(form_urlencoded::byte_serialize(username.as_bytes())).replace('+', "%20");
    let answer = TotpSecret { uri: format!("otpauth://totp/Wuren:{account}?secret={secret}&issuer=Wuren"), secret };
    staff
        .created(async |tx| {
            let sql = "update staff set totp_secret = $2 where id = $1 and totp_step is null";
            let is_new = tx.execute(sql, params![staff.id, sealed[..]]).await? == 1;
            is_new.then_some(&answer).ok_or_else(|| Refusal::wrong_state().into())
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TotpCode {
    code: Name,
}

/// Turns the second step on, given a code that shows that the app has the secret.
#[utoipa::path(post, path = "/admin/me/totp/confirm", tag = "sign-in", request_body = TotpCode,
    responses((status = 204)))]
async fn confirm_totp(staff: Staff<can::SignIn>, Json(TotpCode { code }): Json<TotpCode>) -> Result<StatusCode> {
    if staff.account().totp {
        return Err(Refusal::wrong_state().into());
    }
    staff
        .write(async |tx| {
            tx.catalog_changed();
            redeem(tx, staff.id, &code).await
        })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Turns the second step off.
#[utoipa::path(post, path = "/admin/me/totp/remove", tag = "sign-in", request_body = PasswordProof,
    responses((status = 204)))]
async fn remove_totp(staff: Staff<can::SignIn>, Json(proof): Json<PasswordProof>) -> Result<StatusCode> {
    confirm_password(&staff, &proof.password, "password").await?;
    staff.write(async |tx| remove(tx, staff.id).await).await.map(|()| StatusCode::NO_CONTENT)
}
