//! A request's caller, and the way a handler runs its use case.

use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;

use anyhow::anyhow;
use axum::Extension;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use base::{Error, Language, MemberId, Result};
use serde::{Deserialize, Serialize};

use super::idempotency::{Final, Idempotency};
use crate::auth::{AuthRefusal, Holder, Session};
use crate::staff::Action;
use crate::{Actor, App, Cause, TraceId, Tx};

/// A request from anyone, signed in or not.
#[derive(Clone)]
pub struct Call {
    pub app: App,
    pub cause: Cause,
    /// What the caller reads.
    pub language: Language,
    pub address: IpAddr,
    pub(crate) session: Option<Session>,
    pub(super) idempotency: Option<Idempotency>,
    /// What a write by staff is logged as.
    pub(crate) action: Option<Arc<Action>>,
}

/// A JSON answer, ready to send or to keep for a repeat of the request.
pub struct Answer {
    pub(super) status: StatusCode,
    pub(super) body: Vec<u8>,
    pub(super) kept: Option<Final>,
}

#[derive(Deserialize)]
struct Created {
    id: Option<String>,
}

impl Answer {
    pub fn new(status: StatusCode, value: &impl Serialize) -> Result<Self> {
        let mut body = Vec::with_capacity(1024);
        serde_json::to_writer(&mut body, value)?;
        Ok(Self { status, body, kept: None })
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let json = [(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))];
        (self.status, self.kept.map(Extension), json, self.body).into_response()
    }
}

/// The refusal of a request that is known not to repeat one that succeeded, so that no earlier answer is looked up.
pub struct NotARepeat(pub Error);

impl IntoResponse for NotARepeat {
    fn into_response(self) -> Response {
        (Extension(Final), self.0).into_response()
    }
}

impl Call {
    /// Runs a use case and answers with its result. Under an `Idempotency-Key`, the answer commits with it.
    pub async fn answer<T: Serialize>(
        &self,
        status: StatusCode,
        work: impl AsyncFnOnce(&mut Tx) -> Result<T> + Clone,
    ) -> Result<Answer> {
        let (idempotency, is_logged) = (self.idempotency, self.action.is_some());
        self.write(async move |tx| {
            let mut answer = Answer::new(status, &work(tx).await?)?;
            if is_logged && status == StatusCode::CREATED {
                tx.created = serde_json::from_slice::<Created>(&answer.body)?.id;
            }
            if let Some(idempotency) = idempotency {
                answer.kept = Some(idempotency.remember(tx, &answer).await?);
            }
            Ok(answer)
        })
        .await
    }

    pub async fn ok<T: Serialize>(&self, work: impl AsyncFnOnce(&mut Tx) -> Result<T> + Clone) -> Result<Answer> {
        self.answer(StatusCode::OK, work).await
    }

    pub async fn created<T: Serialize>(&self, work: impl AsyncFnOnce(&mut Tx) -> Result<T> + Clone) -> Result<Answer> {
        self.answer(StatusCode::CREATED, work).await
    }

    /// Runs a transaction that is not the request's answer.
    pub async fn write<T>(&self, work: impl AsyncFnOnce(&mut Tx) -> Result<T> + Clone) -> Result<T> {
        let action = self.action.as_deref();
        let logged = async move |tx: &mut Tx| {
            let outcome = work(tx).await?;
            if let Some(action) = action {
                action.log(tx).await?;
            }
            Ok(outcome)
        };
        self.app.write(&self.cause, logged).await
    }

    /// The answer to an earlier copy of this request. Only a handler with effects before its answer needs to ask.
    pub async fn earlier_answer(&self) -> Result<Option<Answer>> {
        match self.idempotency {
            Some(idempotency) => idempotency.recall(&self.app).await,
            None => Ok(None),
        }
    }

    /// The same for all copies of a request that has an `Idempotency-Key`.
    pub fn request_digest(&self) -> Option<&[u8]> {
        self.idempotency.as_ref().map(Idempotency::request_digest)
    }

    /// Refuses anyone but a signed-in member.
    pub fn member(&self) -> Result<MemberId> {
        match self.signed_in()?.holder {
            Holder::Member(id) => Ok(id),
            Holder::Staff(_) => Err(AuthRefusal::Forbidden.into()),
        }
    }

    /// Refuses anyone who is neither a member nor staff.
    pub fn ensure_signed_in(&self) -> Result<()> {
        self.signed_in().map(drop)
    }

    pub(crate) fn signed_in(&self) -> Result<Session> {
        self.session.ok_or_else(|| AuthRefusal::SignedOut.into())
    }
}

impl FromRequestParts<App> for Call {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        parts.extensions.remove().ok_or_else(|| anyhow!("a route is not behind the front middleware").into())
    }
}

/// A request from a signed-in member.
pub struct Member {
    pub id: MemberId,
    call: Call,
}

impl Member {
    pub fn deferred(&self) -> Deferred {
        Deferred { member: self.id, trace_id: self.cause.trace_id.clone(), idempotency: self.idempotency }
    }
}

impl Deref for Member {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}

impl FromRequestParts<App> for Member {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let call = Call::from_request_parts(parts, app).await?;
        Ok(Self { id: call.member()?, call })
    }
}

/// A member's request whose use case runs elsewhere: in a batch, perhaps in another process.
#[derive(Clone, Serialize, Deserialize)]
pub struct Deferred {
    pub member: MemberId,
    trace_id: TraceId,
    idempotency: Option<Idempotency>,
}

impl Deferred {
    pub fn cause(&self) -> Cause {
        Cause::within(Actor::Member(self.member), self.trace_id.clone())
    }

    /// Under an `Idempotency-Key`, the answer commits with `tx`.
    pub async fn answer(&self, tx: &mut Tx, status: StatusCode, value: &impl Serialize) -> Result<Answer> {
        let mut answer = Answer::new(status, value)?;
        if let Some(idempotency) = self.idempotency {
            answer.kept = Some(idempotency.remember(tx, &answer).await?);
        }
        Ok(answer)
    }
}
