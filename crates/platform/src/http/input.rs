//! Reading bodies, paths and query strings, with refusals that name the field.

use std::fmt::Display;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use base::{Error, Phrase, Refusal, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Answer;
use crate::App;

/// Keeps a refusal short when the reason quotes the input.
const LONGEST_REASON: usize = 300;

/// A JSON body, in either direction.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &App) -> Result<Self> {
        // The front has read it, within its limit.
        let body = axum::body::to_bytes(request.into_body(), usize::MAX).await.map_err(anyhow::Error::from)?;
        parse_json(if body.is_empty() { b"{}" } else { &body }).map(Self)
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        Answer::new(StatusCode::OK, &self.0).into_response()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

/// The body of an action that takes no fields: nothing, or `{}`.
pub type NoBody = Json<NoFields>;

/// Reads one JSON object, after a byte-order mark if there is one.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let malformed = |reason: &dyn Display| {
        let detail =
            Phrase::new(format!("That is not valid JSON: {reason}."), format!("内容不是有效的 JSON：{reason}。"));
        Error::from(Refusal::new(400, "malformed_json", detail))
    };
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(malformed(&"expected an object"));
    }
    // Tracking the path costs time, so it is done only to explain a failure.
    serde_json::from_slice(bytes).map_err(|error| {
        match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(bytes)) {
            Err(located) if error.is_data() => invalid(&located),
            _ => malformed(&error),
        }
    })
}

fn invalid<E: Display>(error: &serde_path_to_error::Error<E>) -> Error {
    let (path, reason) = (error.path().to_string(), error.inner().to_string());
    let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
    let shorten = |text: &str| text.chars().take(LONGEST_REASON).collect::<String>();
    let (field, detail) = if let Some(missing) = reason.strip_prefix("missing field `") {
        let field = format!("{path}.{}", missing.trim_end_matches('`')).trim_start_matches('.').to_owned();
        let detail = Phrase::new(format!("{field} is required."), format!("缺少必填项 {field}。"));
        (field, detail)
    } else {
        let (field, reason) = (shorten(&path), shorten(reason));
        let detail = Phrase::new(format!("{field} is not valid: {reason}."), format!("{field} 填写有误（{reason}）。"));
        (field, detail)
    };
    Refusal::invalid(field, detail).into()
}

/// The path's parameters. A malformed id is simply not found.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Self(path.0)).map_err(|_| Refusal::not_found().into())
    }
}

/// The query string, but for what [`Paging`](super::Paging) reads.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        parse_query(parts, |name| !matches!(name, "cursor" | "limit")).map(Self)
    }
}

pub(super) fn parse_query<T: DeserializeOwned>(parts: &Parts, wanted: impl Fn(&str) -> bool) -> Result<T> {
    let pairs = parts.uri.query().unwrap_or_default().split('&');
    let query: Vec<_> = pairs.filter(|pair| wanted(pair.split_once('=').map_or(pair, |(name, _)| name))).collect();
    let query = query.join("&");
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes())))
        .map_err(|error| invalid(&error))
}
