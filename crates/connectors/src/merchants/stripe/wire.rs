//! Calls to Stripe, and the signatures of its events.

use anyhow::anyhow;
use reqwest::header::HeaderMap;
use reqwest::{Method, RequestBuilder, StatusCode};
use ring::hmac;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::Stripe;
use crate::{Failure, Outcome, crypto, http};

const VERSION: &str = "2026-12-16.endive";

#[derive(Deserialize)]
pub struct List<T> {
    pub data: Vec<T>,
    #[serde(default)]
    pub has_more: bool,
}

#[derive(Deserialize)]
struct Refusal {
    error: Reason,
}

#[derive(Deserialize)]
struct Reason {
    #[serde(rename = "type")]
    kind: String,
    code: Option<String>,
    message: Option<String>,
}

#[derive(Deserialize)]
pub struct Event {
    #[serde(rename = "type")]
    pub kind: String,
    data: Data,
}

#[derive(Deserialize)]
struct Data {
    object: Box<RawValue>,
}

impl Event {
    pub fn object<T: DeserializeOwned>(&self) -> Outcome<T> {
        Ok(serde_json::from_str(self.data.object.get())?)
    }
}

impl Stripe<'_> {
    pub(super) async fn get<T: DeserializeOwned>(&self, path: &str, query: &[(&str, &str)]) -> Outcome<T> {
        self.send(http::request(Method::GET, http::with_query(self.link.url("stripe", path)?, query))?).await
    }

    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        key: Option<&str>,
        fields: &[(&str, &str)],
    ) -> Outcome<T> {
        let request = http::post_form(self.link.url("stripe", path)?, fields.iter().copied())?;
        self.send(key.into_iter().fold(request, |request, key| request.header("idempotency-key", key))).await
    }

    async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Outcome<T> {
        let request = request.bearer_auth(self.keys.secret_key.needed("secret_key")?).header("stripe-version", VERSION);
        let reply = http::send(request).await?;
        if reply.status.is_success() {
            return reply.json();
        }
        let Reason { kind, code, message } = reply.json::<Refusal>()?.error;
        let (code, message) = (code.unwrap_or(kind), message.unwrap_or_default());
        match reply.status {
            // Another request with the same key is still running.
            StatusCode::CONFLICT => Err(anyhow!("{code}: {message}").into()),
            // The message quotes part of the key.
            StatusCode::UNAUTHORIZED => Err(Failure::refused(code, reply.status)),
            _ => Err(Failure::refused(code, message)),
        }
    }

    pub(super) fn verified(&self, headers: &HeaderMap, body: &[u8]) -> Outcome<Option<Event>> {
        let Some(secret) = self.keys.webhook_secret.get() else { return Ok(None) };
        let parts = |prefix| {
            http::header(headers, "stripe-signature").split(',').filter_map(move |part: &str| part.strip_prefix(prefix))
        };
        let timestamp = parts("t=").next().unwrap_or_default();
        let (key, message) =
            (hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), [timestamp.as_bytes(), body].join(&b'.'));
        let is_signed =
            parts("v1=").flat_map(hex::decode).any(|signature| hmac::verify(&key, &message, &signature).is_ok());
        Ok((is_signed && crypto::is_fresh(timestamp)).then(|| serde_json::from_slice(body)).transpose()?)
    }
}
