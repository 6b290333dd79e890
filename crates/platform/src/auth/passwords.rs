//! Staff sign in with a password.

use std::time::Duration;

use anyhow::{Context, anyhow};
use argon2::password_hash::SaltString;
use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use axum::http::StatusCode;
use base::{Error, Name, Result, StaffId, ensure_valid};
use db::params;
use serde::Deserialize;
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use super::{AuthRefusal, Credential, Holder, TokenKind, issue, tokens, totp};
use crate::http::{Answer, Call, Json};
use crate::limits::Limit;
use crate::staff::{Action, Staff, StaffAccount, can};
use crate::{Routes, Tx, routes};

// The first is strict, and keyed by address too so that a stranger cannot easily lock an owner out.
const PER_ACCOUNT_AND_ADDRESS: Limit = Limit { name: "password tries", burst: 10, every: Duration::from_secs(60) };
const PER_ADDRESS: Limit = Limit { name: "passwords per address", burst: 30, every: Duration::from_secs(10) };
const PER_ACCOUNT: Limit = Limit { name: "passwords per account", burst: 50, every: Duration::from_secs(10) };

/// Each hash takes 19 MiB and a core, so they go one at a time, and only so many may wait.
static HASHING: Semaphore = Semaphore::const_new(1);
static WAITING: Semaphore = Semaphore::const_new(64);

async fn with_argon2<T: Send + 'static>(work: impl FnOnce(Argon2) -> T + Send + 'static) -> Result<T> {
    let _place = WAITING.try_acquire().map_err(|_| Error::Unavailable("too many sign-ins wait".into()))?;
    let _turn = HASHING.acquire().await.context("the semaphore is never closed")?;
    Ok(tokio::task::spawn_blocking(|| work(Argon2::default())).await.context("hashing failed")?)
}

async fn hash(password: String) -> Result<String> {
    let hashed = with_argon2(move |argon2| {
        let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>())?;
        argon2.hash_password(password.as_bytes(), &salt).map(|hash| hash.to_string())
    });
    hashed.await?.map_err(|error| anyhow!(error).into())
}

pub async fn hash_new_password(password: &str, field: &str) -> Result<String> {
    let is_long_enough = (10..=200).contains(&password.chars().count());
    ensure_valid(is_long_enough, field, "A password has 10 to 200 characters.", "密码长度应为 10 到 200 个字符。")?;
    hash(password.into()).await
}

/// Returns whose password it is, if it is right.
async fn verify(call: &Call, username: &str, password: &str) -> Result<Option<StaffId>> {
    let (app, address, password) = (&call.app, call.address.to_string(), password.to_owned());
    app.limit(PER_ADDRESS, &address).await?;
    app.limit(PER_ACCOUNT_AND_ADDRESS, &format!("{address} {username}")).await?;
    app.limit(PER_ACCOUNT, username).await?;

    let sql = "select id, password_hash from staff where username = $1 and not retired";
    let account: Option<(StaffId, String)> = app.db.read().await?.row(sql, params![username]).await?;
    // An unknown name takes as long as a wrong password.
    let Some((id, stored)) = account else { return hash(password).await.map(|_| None) };
    let matches = move |argon2: Argon2| argon2.verify_password(password.as_bytes(), &PasswordHash::new(&stored)?);
    Ok(with_argon2(matches).await?.is_ok().then_some(id))
}

/// Refuses, naming `field`, unless this is the caller's password. Returns their user name.
pub async fn confirm_password<R>(staff: &Staff<R>, password: &str, field: &str) -> Result<String> {
    let username = staff.account().username.clone().ok_or(AuthRefusal::Forbidden)?;
    let is_right = verify(staff, &username, password).await?.is_some();
    ensure_valid(is_right, field, "The current password is wrong.", "当前密码不正确。").map(|()| username)
}

/// The way back in for someone who has lost their password or their phone.
pub async fn replace_password(tx: &mut Tx, id: StaffId, hash: &str) -> Result<()> {
    tx.execute("update staff set password_hash = $1 where id = $2", params![hash, id]).await?;
    totp::remove(tx, id).await?;
    tokens::sign_out_everywhere(tx, id).await
}

/// Phones capitalise the first letter and add a space at the end.
pub fn normal_username(typed: &str) -> String {
    typed.trim().to_lowercase()
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(sign_in_staff)).routes(routes!(change_password))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffSignIn {
    username: Name,
    password: String,
    /// From the authenticator app, if the account has one.
    code: Option<Name>,
}

/// Signs a staff member in.
#[utoipa::path(post, path = "/auth/staff-tokens", tag = "sign-in", request_body = StaffSignIn,
    responses((status = 201, body = Credential)))]
async fn sign_in_staff(call: Call, Json(input): Json<StaffSignIn>) -> Result<Answer> {
    let id =
        verify(&call, &normal_username(&input.username), &input.password).await?.ok_or(AuthRefusal::WrongPassword)?;
    call.created(async |tx| {
        if StaffAccount::load(tx, id).await?.totp {
            totp::redeem(tx, id, input.code.as_ref().ok_or(AuthRefusal::CodeRequired)?).await?;
        }
        Action::sign_in(id).log(tx).await?;
        issue(tx, Holder::Staff(id), TokenKind::SignIn).await
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PasswordChange {
    current_password: String,
    new_password: String,
}

/// Changes the caller's password, and ends their other sign-ins.
#[utoipa::path(put, path = "/admin/me/password", tag = "sign-in", request_body = PasswordChange, responses((status = 204)))]
async fn change_password(staff: Staff<can::SignIn>, Json(input): Json<PasswordChange>) -> Result<StatusCode> {
    confirm_password(&staff, &input.current_password, "current_password").await?;
    let (hash, current) = (hash_new_password(&input.new_password, "new_password").await?, staff.signed_in()?.token_id);
    staff
        .write(async |tx| {
            tx.execute("update staff set password_hash = $1 where id = $2", params![hash, staff.id]).await?;
            tokens::revoke(tx, "staff_id = $1 and id <> $2", params![staff.id, current]).await
        })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
