//! The ways in for whoever controls the machine: a one-time link, and API tokens. There is no default password.

use base::{Duration, Found, Moment, Name, Result, StaffId};
use db::{Db, params};
use serde::Deserialize;
use utoipa::ToSchema;

use super::passwords::{hash_new_password, normal_username, replace_password};
use super::{AuthRefusal, Credential, Holder, TokenKind, issue, tokens};
use crate::http::{Answer, Call, Json};
use crate::staff::StaffRole;
use crate::{Routes, routes, secrets};

const LINK_LASTS: Duration = Duration::from_hours(24);

pub async fn needs_owner(db: &Db) -> Result<bool> {
    Ok(!db.read().await?.exists("select 1 from staff where username is not null limit 1", params![]).await?)
}

/// Returns the secret part of a new link. Earlier links stop working.
pub async fn create_owner_link(db: &Db) -> Result<String> {
    let (mut write, secret) = (db.begin().await?, secrets::random());
    write.execute("delete from owner_links", params![]).await?;
    let sql = "insert into owner_links (hash, expires_at) values ($1, $2)";
    write.execute(sql, params![secrets::hash(&[secret.as_bytes()])[..], Moment::real() + LINK_LASTS]).await?;
    write.commit().await.map(|()| secret)
}

/// API tokens belong to an account of their own, so the journal tells programs from people.
pub async fn create_owner_token(db: &Db) -> Result<String> {
    let (mut write, now) = (db.begin().await?, Moment::real());
    let account =
        match write.value("select min(id) from staff where username is null and scopes is null", params![]).await? {
            Some(account) => account,
            None => {
                let sql = "insert into staff (name, role, created_at) values ('API', $1, $2)";
                write.insert(sql, params![StaffRole::Owner, now]).await?
            }
        };
    let (credential, _) = tokens::issue_at(&mut write, Holder::Staff(account), TokenKind::Api, now).await?;
    write.commit().await.map(|()| credential.token)
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_owner))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OwnerInput {
    /// The part of the one-time link after `#`.
    link_token: String,
    name: Name,
    username: Name,
    password: String,
}

/// Uses up a one-time link to create an owner, or to make the account with this user name an owner with a new password.
#[utoipa::path(post, path = "/auth/owner", tag = "sign-in", request_body = OwnerInput,
    responses((status = 201, body = Credential)))]
async fn create_owner(call: Call, Json(input): Json<OwnerInput>) -> Result<Answer> {
    const LINK: &str = "from owner_links where hash = $1 and expires_at > $2";
    let (link, real) = (secrets::hash(&[input.link_token.as_bytes()]), Moment::real());
    // Looked at first, so that only the link's holder can make the server hash.
    if !call.app.db.read().await?.exists(&format!("select 1 {LINK}"), params![link[..], real]).await? {
        return Err(AuthRefusal::LinkUsed.into());
    }
    let (username, hash) = (normal_username(&input.username), hash_new_password(&input.password, "password").await?);
    call.created(async |tx| {
        if tx.execute(&format!("delete {LINK}"), params![link[..], real]).await? == 0 {
            return Err(AuthRefusal::LinkUsed.into());
        }
        let now = tx.now;
        let sql = "insert into staff (name, role, username, created_at) values ($1, $2, $3, $4)
            on conflict (username) do update
            set name = $1, role = $2, shop_ids = null, retired = false, version = staff.version + 1 returning id";
        let id: StaffId = tx.value(sql, params![input.name, StaffRole::Owner, username, now]).await?.found()?;
        replace_password(tx, id, &hash).await?;
        issue(tx, Holder::Staff(id), TokenKind::SignIn).await
    })
    .await
}
