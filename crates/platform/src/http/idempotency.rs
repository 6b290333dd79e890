//! `Idempotency-Key`: a repeat of a request that succeeded gets the first answer.

use anyhow::Context;
use axum::extract::Request;
use axum::http::uri::PathAndQuery;
use axum::http::{HeaderName, StatusCode};
use base::{Duration, Id, Result, ensure_valid, refusals};
use db::params;
use serde::{Deserialize, Serialize};

use super::Answer;
use crate::auth::Holder;
use crate::{App, Tx, secrets};

const HEADER: HeaderName = HeaderName::from_static("idempotency-key");
const KEPT: Duration = Duration::from_hours(24);
const LONGEST_KEY: usize = 255;
/// Half a SHA-256 is still far beyond collisions, and keeps the index small.
const DIGEST_BYTES: usize = 16;

refusals! {
    enum IdempotencyRefusal {
        Mismatch = (422, "idempotency_mismatch",
            "This Idempotency-Key was already used for a different request.", "这个 Idempotency-Key 已用于另一个请求。"),
    }
}

/// Marks a response that no earlier answer can replace, such as the one that is kept for its key.
#[derive(Clone, Copy)]
pub struct Final;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Idempotency {
    scope: [u8; DIGEST_BYTES],
    request: [u8; DIGEST_BYTES],
}

impl Idempotency {
    pub fn of(holder: Holder, request: &Request, body: &[u8]) -> Result<Option<Self>> {
        let Some(key) = request.headers().get(HEADER) else { return Ok(None) };
        ensure_valid(
            (1..=LONGEST_KEY).contains(&key.len()),
            "Idempotency-Key",
            "An Idempotency-Key has 1 to 255 characters.",
            "Idempotency-Key 的长度应为 1 到 255 个字符。",
        )?;
        let caller = match holder {
            Holder::Member(id) => id.key(),
            Holder::Staff(id) => -id.key(),
        };
        let scope = secrets::hash(&[&caller.to_le_bytes(), key.as_bytes()]);
        let address = request.uri().path_and_query().map_or("", PathAndQuery::as_str);
        let request = secrets::hash(&[&scope, address.as_bytes(), body]);
        let [scope, request] = [scope, request].map(|hash| std::array::from_fn(|index| hash[index]));
        Ok(Some(Self { scope, request }))
    }

    pub fn request_digest(&self) -> &[u8] {
        &self.request
    }

    /// Fails, and so undoes the use case, if the key is already in use.
    pub async fn remember(self, tx: &mut Tx, answer: &Answer) -> Result<Final> {
        let (now, sealed) = (tx.now, tx.app.vault.seal(&answer.body));
        let (scope, request) = (&self.scope[..], self.request_digest());
        if tx.is_in_bulk() {
            // A key that has expired fails this too, and is taken over when its request runs alone.
            let sql =
                "insert into idempotency (scope, request, status, answer, expires_at) values ($1, $2, $3, $4, $5)";
            tx.queue(sql, params![scope, request, answer.status.as_u16(), sealed[..], now + KEPT]).await?;
            return Ok(Final);
        }
        let written = tx
            .execute(
                "insert into idempotency (scope, request, status, answer, expires_at) values ($1, $2, $3, $4, $5)
             on conflict (scope) do update set request = $2, status = $3, answer = $4, expires_at = $5
             where idempotency.expires_at < $6",
                params![scope, request, answer.status.as_u16(), sealed[..], now + KEPT, now],
            )
            .await?;
        if written == 0 { Err(IdempotencyRefusal::Mismatch.into()) } else { Ok(Final) }
    }

    pub async fn recall(self, app: &App) -> Result<Option<Answer>> {
        let sql = "select request, status, answer from idempotency where scope = $1 and expires_at >= $2";
        let found = app.db.read().await?.row(sql, params![self.scope[..], app.clock.now()]).await?;
        let Some::<(Vec<u8>, u16, Vec<u8>)>((request, status, sealed)) = found else { return Ok(None) };
        if request != self.request_digest() {
            return Err(IdempotencyRefusal::Mismatch.into());
        }
        let status = StatusCode::from_u16(status).context("a stored status")?;
        Ok(Some(Answer { status, body: app.vault.unseal(sealed)?, kept: Some(Final) }))
    }
}
