//! Errors as RFC 9457 problem documents.

use std::sync::Arc;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use base::{Error, Language, Moment, OrderId};
use serde::Serialize;
use utoipa::ToSchema;

use crate::TraceId;

const USUAL_BYTES: usize = 256;

#[derive(Serialize, ToSchema)]
pub struct Problem<'a> {
    status: u16,
    title: &'static str,
    /// Stable, for programs.
    code: &'static str,
    /// For people, in the language of `Accept-Language`.
    detail: &'a str,
    trace_id: &'a str,
    /// The input at fault, such as `bands[0].hourly`.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    /// With `too_early`.
    #[serde(skip_serializing_if = "Option::is_none")]
    opens_at: Option<Moment>,
    /// With `unpaid_debt`.
    #[serde(skip_serializing_if = "Option::is_none")]
    order_id: Option<OrderId>,
    /// What could be chosen instead. With `cabinet_full`, the nearest cabinets that have room.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Value>>)]
    alternatives: Option<serde_json::Value>,
}

/// Gives a response that carries an [`Error`] its body. The cause of a fault reaches only the log.
pub fn render(response: &mut Response, language: Language, trace_id: &TraceId, route: &str) {
    let Some(error) = response.extensions().get::<Arc<Error>>() else { return };
    match &**error {
        Error::Refused(_) => {}
        Error::Internal(_, source) => tracing::error!(route, %source, "{error}"),
        _ => tracing::error!(route, "{error}"),
    }

    let refusal = error.refusal();
    let status = StatusCode::from_u16(refusal.status).expect("refusals have HTTP statuses");
    let problem = Problem {
        status: refusal.status,
        title: status.canonical_reason().unwrap_or_default(),
        code: refusal.code,
        detail: refusal.detail.in_language(language),
        trace_id: trace_id.as_str(),
        field: refusal.field,
        opens_at: refusal.opens_at,
        order_id: refusal.order_id,
        alternatives: refusal.alternatives,
    };
    let mut body = Vec::with_capacity(USUAL_BYTES);
    serde_json::to_writer(&mut body, &problem).expect("a problem is plain data");
    (*response.status_mut(), *response.body_mut()) = (status, body.into());
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
    headers.extend(refusal.retry_after_seconds.map(|seconds| (header::RETRY_AFTER, seconds.into())));
    if status == StatusCode::UNAUTHORIZED {
        headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
}
