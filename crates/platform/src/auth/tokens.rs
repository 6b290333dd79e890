//! Bearer tokens. Only their hashes are stored, and a request that finds its token cached costs no query.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::StatusCode;
use base::{AsJson, Duration, Found, Id, MemberId, Moment, Result, StaffId, words};
use db::{Connection, params};
use quick_cache::sync::Cache;
use serde::Serialize;
use utoipa::ToSchema;

use super::AuthRefusal;
use crate::cluster::{Change, Topic};
use crate::http::{Call, Filter, Json, NoBody, Page, Paging, Path};
use crate::push::{Audience, Signal};
use crate::staff::{Own, Permission, Staff, can};
use crate::{Actor, App, Routes, Tx, routes, secrets};

const MEMBER_SIGN_IN_LASTS: Duration = Duration::from_hours(90 * 24);
const STAFF_SIGN_IN_LASTS: Duration = Duration::from_hours(14 * 24);
const CACHED_SESSIONS: usize = 100_000;
const REVOCATIONS: Topic = Topic("revocations");

base::id!(TokenId, "tok");

words! {
    /// A sign-in expires; an API token does not.
    pub enum TokenKind { SignIn = "sign_in", Api = "api" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Member(MemberId),
    Staff(StaffId),
}

impl From<Holder> for Actor {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Member(id) => Self::Member(id),
            Holder::Staff(id) => Self::Staff(id),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Session {
    pub holder: Holder,
    pub(super) token_id: TokenId,
    hash: [u8; 32],
    expires_at: Option<Moment>,
}

/// A revoked token stays as `None`, so that a look-up which raced the revocation cannot bring it back.
pub struct Sessions {
    by_hash: Cache<[u8; 32], Option<Session>>,
    /// Whether the members who signed in before this server started have been loaded.
    has_earlier: AtomicBool,
}

impl Sessions {
    fn remember(&self, session: Session) -> Option<Session> {
        let Ok(known) = self.by_hash.get_or_insert_with(&session.hash, || Ok::<_, Infallible>(Some(session)));
        known
    }
}

impl Default for Sessions {
    fn default() -> Self {
        Self { by_hash: Cache::new(CACHED_SESSIONS), has_earlier: AtomicBool::new(false) }
    }
}

pub async fn authenticate(app: &App, token: &str) -> Result<Option<Session>> {
    look_up(app, secrets::hash(&[token.as_bytes()])).await
}

/// For connections that outlive the request that opened them.
pub async fn ensure_current(app: &App, session: Session) -> Result<()> {
    look_up(app, session.hash).await?.map(drop).ok_or_else(|| AuthRefusal::SignedOut.into())
}

async fn look_up(app: &App, hash: [u8; 32]) -> Result<Option<Session>> {
    let session = match app.sessions.by_hash.get(&hash) {
        Some(cached) => cached,
        None => {
            let sql = "select id, member_id, staff_id, expires_at from tokens where hash = $1 and not revoked";
            // Boxed, so that each request does not carry it.
            let found = Box::pin(async { app.db.read().await?.row(sql, params![hash[..]]).await }).await?;
            let Some::<(_, Option<_>, Option<_>, _)>((token_id, member, staff, expires_at)) = found else {
                return Ok(None);
            };
            let holder = member.map(Holder::Member).or(staff.map(Holder::Staff));
            holder.and_then(|holder| app.sessions.remember(Session { holder, token_id, hash, expires_at }))
        }
    };
    Ok(session.filter(|session| session.expires_at.is_none_or(|expiry| app.clock.now() < expiry)))
}

/// Loads the latest sign-ins of members before a rush, so that its requests do not each look theirs up.
pub async fn remember_members(app: &App) -> Result<()> {
    if app.sessions.has_earlier.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    let sql = format!(
        "select id, member_id, hash, expires_at from tokens
         where member_id is not null and not revoked and (expires_at is null or expires_at > $1) order by id desc limit {}",
        CACHED_SESSIONS / 2
    );
    let rows: Vec<(_, _, Vec<u8>, _)> = app.db.read().await?.rows(&sql, params![app.clock.now()]).await?;
    for (token_id, member, hash, expires_at) in rows {
        if let Ok(hash) = hash.try_into() {
            app.sessions.remember(Session { holder: Holder::Member(member), token_id, hash, expires_at });
        }
    }
    Ok(())
}

#[derive(Serialize, ToSchema)]
pub struct Credential {
    /// The id of the member or staff member.
    id: String,
    /// Shown only here.
    pub(super) token: String,
    expires_at: Option<Moment>,
}

pub async fn issue(tx: &mut Tx, holder: Holder, kind: TokenKind) -> Result<Credential> {
    let now = tx.now;
    let (credential, session) = issue_at(tx, holder, kind, now).await?;
    tx.after_commit(move |app| {
        app.sessions.remember(session);
    });
    Ok(credential)
}

pub(super) async fn issue_at(
    write: &mut Connection,
    holder: Holder,
    kind: TokenKind,
    now: Moment,
) -> Result<(Credential, Session)> {
    let (id, member, staff, lasts) = match holder {
        Holder::Member(id) => (id.to_string(), Some(id), None, MEMBER_SIGN_IN_LASTS),
        Holder::Staff(id) => (id.to_string(), None, Some(id), STAFF_SIGN_IN_LASTS),
    };
    let (token, expires_at) = (format!("wr_{}", secrets::random()), (kind == TokenKind::SignIn).then(|| now + lasts));
    let sql =
        "insert into tokens (hash, kind, member_id, staff_id, created_at, expires_at) values ($1, $2, $3, $4, $5, $6)";
    let hash = secrets::hash(&[token.as_bytes()]);
    let token_id = write.insert(sql, params![hash[..], kind, member, staff, now, expires_at]).await?;
    Ok((Credential { id, token, expires_at }, Session { holder, token_id, hash, expires_at }))
}

/// Revokes the tokens that `condition` selects, and returns how many there were.
pub(super) async fn revoke(tx: &mut Tx, condition: &str, values: &[base::Value<'_>]) -> Result<usize> {
    let sql = format!("update tokens set revoked = true where not revoked and {condition} returning id, hash");
    let (ids, hashes): (Vec<_>, _) = tx.rows::<(TokenId, Vec<u8>)>(&sql, values).await?.into_iter().unzip();
    ids.iter().for_each(|&id| tx.changed_one(REVOCATIONS, id));
    tx.after_commit(move |app| forget(app, hashes));
    Ok(ids.len())
}

fn forget(app: &App, hashes: Vec<Vec<u8>>) {
    hashes.into_iter().filter_map(|hash| hash.try_into().ok()).for_each(|hash| app.sessions.by_hash.insert(hash, None));
    app.fanout.publish(Audience::Everyone, Signal::TokenRevoked);
}

pub(crate) async fn refresh(app: &App, change: &Change) -> Result<()> {
    if !change.touches(REVOCATIONS) {
        return Ok(());
    }
    let id: Option<TokenId> = change.subject(REVOCATIONS);
    let hashes = app.db.read().await?.column("select hash from tokens where id = $1 and revoked", params![id]).await?;
    if hashes.is_empty() {
        app.sessions.by_hash.clear();
    }
    forget(app, hashes);
    Ok(())
}

pub async fn sign_out_everywhere(tx: &mut Tx, id: StaffId) -> Result<()> {
    revoke(tx, "staff_id = $1", params![id]).await.map(drop)
}

pub async fn sign_out_member(tx: &mut Tx, id: MemberId) -> Result<()> {
    revoke(tx, "member_id = $1", params![id]).await.map(drop)
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_out))
        .routes(routes!(list_staff_tokens))
        .routes(routes!(revoke_staff_token))
        .routes(routes!(revoke_member_tokens))
}

/// Revokes the token that this request carries.
#[utoipa::path(post, path = "/auth/sign-out", tag = "sign-in", security(("bearer" = [])), responses((status = 204)))]
async fn sign_out(call: Call, body: Result<NoBody>) -> Result<StatusCode> {
    let (session, _) = (call.signed_in()?, body?);
    call.write(async |tx| revoke(tx, "hash = $1", params![session.hash[..]]).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct Token from "tokens join staff on staff.id = staff_id" {
        id: TokenId = "tokens.id",
        kind: TokenKind,
        holder_name: String = "staff.name",
        /// Null for all that the holder's role allows.
        #[schema(value_type = Option<Vec<Permission>>)]
        scopes: Option<AsJson<Vec<Permission>>>,
        created_at: Moment = "tokens.created_at",
        expires_at: Option<Moment>,
        /// Whether this request carries it.
        current: bool = "false",
    }
}

/// Lists the staff's tokens that are still valid.
#[utoipa::path(get, path = "/admin/tokens", tag = "sign-in", params(Paging), responses((status = 200, body = Page<Token>)))]
async fn list_staff_tokens(staff: Staff<can::Administer>, paging: Paging) -> Result<Json<Page<Token>>> {
    let filter = Filter::default().and("not revoked and (expires_at is null or expires_at > $)", staff.app.clock.now());
    let (mut connection, current) = (staff.app.db.read().await?, staff.signed_in()?.token_id);
    let page = paging.newest_first(&mut connection, "tokens.id", filter, |token: &Token| token.id.key()).await?;
    Ok(Json(page.map(|token| Token { current: token.id == current, ..token })))
}

/// Revokes a staff token at once.
#[utoipa::path(delete, path = "/admin/tokens/{id}", tag = "sign-in", responses((status = 204)))]
async fn revoke_staff_token(staff: Staff<can::Administer>, Path(id): Path<TokenId>) -> Result<StatusCode> {
    let revoked = staff.write(async |tx| revoke(tx, "id = $1 and staff_id is not null", params![id]).await).await?;
    (revoked > 0).then_some(StatusCode::NO_CONTENT).found()
}

/// Signs a member out everywhere.
#[utoipa::path(delete, path = "/admin/members/{id}/tokens", tag = "sign-in", responses((status = 204)))]
async fn revoke_member_tokens(staff: Staff<can::Operate>, Own(id): Own<MemberId>) -> Result<StatusCode> {
    staff.write(async |tx| sign_out_member(tx, id).await).await?;
    Ok(StatusCode::NO_CONTENT)
}
