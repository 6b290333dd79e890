//! Long lists are gzipped. A layer for it would cost each of the many short answers too.

use std::io::Write;

use anyhow::Context;
use axum::body::{HttpBody, to_bytes};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use base::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

/// What is shorter reaches a phone in one round trip anyway.
const SHORTEST_BYTES: u64 = 14_000;

pub fn accepts_gzip(request: &HeaderMap) -> bool {
    let list = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    list.is_some_and(|list| list.split(',').any(|coding| coding.trim() == "gzip"))
}

pub(super) fn is_worth_it(response: &Response) -> bool {
    response.body().size_hint().exact() >= Some(SHORTEST_BYTES)
        && response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json")
}

pub(super) async fn gzip(response: Response) -> Result<Response> {
    let ((mut parts, body), mut encoder) = (response.into_parts(), GzEncoder::new(Vec::new(), Compression::fast()));
    let plain = to_bytes(body, usize::MAX).await.context("an answer's body")?;
    let packed = encoder.write_all(&plain).and_then(|()| encoder.finish()).context("cannot compress an answer")?;
    parts.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    parts.headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    Ok(Response::from_parts(parts, packed.into()))
}
