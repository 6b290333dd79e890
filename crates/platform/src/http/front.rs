//! The middleware in front of every API route: trace, sign-in, limits, repeats and errors.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use anyhow::{Context as _, anyhow};
use axum::body::{Body, HttpBody};
use axum::extract::{ConnectInfo, DefaultBodyLimit, MatchedPath, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::Route;
use base::{Language, Result, refusals};
use futures_util::future::BoxFuture;
use futures_util::{FutureExt, StreamExt};
use ipnet::IpNet;
use metrics::Histogram;
use parking_lot::Mutex;
use tower_service::Service;

use super::idempotency::{Final, Idempotency};
use super::{Call, PREFIX, compression, problem, shedding};
use crate::auth::{self, Holder};
use crate::limits::Limit;
use crate::settings::General;
use crate::{Actor, App, Cause, TraceId, Version};

const BODY_LIMIT: usize = 1 << 20;
const FILE_LIMIT: usize = 20 << 20;
/// How the routes whose body is a file begin for staff, and end for members.
const STAFF_FILE_ROUTES: [&str; 3] = ["/admin/uploads", "/admin/imports/", "/admin/bill-files"];
const MEMBER_FILE_ROUTE: &str = "/uploads";
/// A client that is cut off while sending never sees the refusal, so this much is read and thrown away.
const DISCARD_LIMIT: usize = 32 << 20;
const BODY_PATIENCE: Duration = Duration::from_secs(30);
const FILE_PATIENCE: Duration = Duration::from_secs(180);
/// A provider sends all of a rush's notices from a few addresses.
const NOTICE_ROUTE: &str = "/payment-notices/";
const METRICS_ROUTE: &str = "/metrics";
const TRACE_HEADER: HeaderName = HeaderName::from_static("x-trace-id");
const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
const BURST_SECONDS: u32 = 5;

refusals! {
    enum BodyRefusal {
        TooLarge = (413, "too_large", "The request is larger than 1 MiB.", "请求内容超过了 1 MiB 的上限。"),
        FileTooLarge = (413, "too_large", "The file is larger than 20 MiB.", "文件超过了 20 MiB 的上限。"),
        Incomplete = (400, "incomplete_body", "The request did not arrive whole.", "请求没有完整送达，请重试。"),
    }
}

/// Unlike axum's middleware from a function, it does not copy the route behind it several times for each request.
#[derive(Clone)]
pub(super) struct Front(Arc<Endpoint>);

/// One method of one route.
struct Endpoint {
    app: App,
    handler: Mutex<Route>,
    latencies: Mutex<Vec<(StatusCode, Histogram)>>,
}

impl Front {
    pub fn new(app: App, handler: Route) -> Self {
        Self(Arc::new(Endpoint { app, handler: handler.into(), latencies: Mutex::default() }))
    }
}

impl Service<Request> for Front {
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let cause = Cause::new(Actor::Visitor);
        Box::pin(cause.trace_id.clone().serving(self.0.clone().answer(cause, request)))
    }
}

impl Endpoint {
    async fn answer(self: Arc<Self>, cause: Cause, request: Request) -> Result<Response, Infallible> {
        let (started, language, trace_id) = (Instant::now(), language(request.headers()), cause.trace_id.clone());
        let matched = request.extensions().get::<MatchedPath>().cloned();
        let route = matched.as_ref().map_or("unknown", MatchedPath::as_str);

        let outcome = self.admit(route.strip_prefix(PREFIX).unwrap_or(route), cause, language, request).await;
        let mut response = outcome.into_response();
        problem::render(&mut response, language, &trace_id, route);

        let headers = response.headers_mut();
        headers.insert(TRACE_HEADER, trace_id.as_str().try_into().expect("a trace id is hex"));
        headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
        self.record(route, response.status(), started.elapsed());
        Ok(response)
    }

    fn record(&self, route: &str, status: StatusCode, latency: Duration) {
        let mut latencies = self.latencies.lock();
        let index = latencies.iter().position(|(known, _)| *known == status).unwrap_or_else(|| {
            let labels = [("route", route.to_owned()), ("status", status.as_str().to_owned())];
            latencies.push((status, metrics::histogram!("wuren_http_request_seconds", &labels)));
            latencies.len() - 1
        });
        latencies[index].1.record(latency);
    }

    fn handle(&self, request: Request) -> impl Future<Output = Response> + Unpin + use<> {
        self.handler.lock().call(request).map(|Ok(response)| response)
    }

    async fn admit(&self, route: &str, mut cause: Cause, language: Language, mut request: Request) -> Result<Response> {
        let app = &self.app;
        // Monitoring is needed most while the database is away.
        app.catch_up().await.or_else(|error| if route == METRICS_ROUTE { Ok(()) } else { Err(error) })?;
        shedding::admit(app, route)?;
        let session = match bearer_token(request.headers()) {
            Some(token) => auth::authenticate(app, token).await?,
            None => None,
        };
        let holder = session.map(|session| session.holder);
        cause.actor = holder.map_or(Actor::Visitor, Actor::from);
        let address = client_address(&request, &app.config.trusted_proxies)?;
        if !route.starts_with(NOTICE_ROUTE) {
            limit_rate(app, holder, address).await?;
        }

        cause.based_on = Version::in_header(request.headers())?;
        let mut call = Call { app: app.clone(), cause, language, address, session, idempotency: None, action: None };
        if request.method().is_safe() {
            request.extensions_mut().insert(call);
            let (accepts_gzip, response) = (compression::accepts_gzip(request.headers()), self.handle(request).await);
            let is_packed = accepts_gzip && compression::is_worth_it(&response);
            return if is_packed { Box::pin(compression::gzip(response)).await } else { Ok(response) };
        }

        let is_file = match holder {
            Some(Holder::Staff(_)) => STAFF_FILE_ROUTES.iter().any(|start| route.starts_with(start)),
            Some(Holder::Member(_)) => route.ends_with(MEMBER_FILE_ROUTE),
            None => false,
        };
        let (limit, patience, too_large) = if is_file {
            DefaultBodyLimit::disable().apply(&mut request);
            (FILE_LIMIT, FILE_PATIENCE, BodyRefusal::FileTooLarge)
        } else {
            (BODY_LIMIT, BODY_PATIENCE, BodyRefusal::TooLarge)
        };
        let mut reading = std::pin::pin!(read_body(std::mem::take(request.body_mut()), limit));
        // A short body has come with its head, and needs no timer.
        let body = match reading.as_mut().now_or_never() {
            Some(at_once) => at_once,
            None => Box::pin(tokio::time::timeout(patience, reading)).await.map_err(|_| BodyRefusal::Incomplete)?,
        };
        let body = body?.ok_or(too_large)?;
        if let (&Method::POST, Some(holder)) = (request.method(), holder) {
            call.idempotency = Idempotency::of(holder, &request, &body)?;
        }
        let idempotency = call.idempotency;
        request.extensions_mut().insert(call);
        *request.body_mut() = body.into();
        let response = run_to_its_end(app, self.handle(request)).await?;

        // A repeat always fails: on what the first copy did, or else on its record. So first copies need no look-up.
        if let (Some(idempotency), None) = (idempotency, response.extensions().get::<Final>())
            && let Some(answer) = Box::pin(idempotency.recall(app)).await?
        {
            return Ok(answer.into_response());
        }
        Ok(response)
    }
}

/// In a task of its own, a use case goes on even if the client hangs up. Many refusals come before it needs one.
async fn run_to_its_end(
    app: &App,
    use_case: impl Future<Output = Response> + Unpin + Send + 'static,
) -> Result<Response> {
    let mut use_case = AssertUnwindSafe(use_case).catch_unwind();
    let outcome = match (&mut use_case).now_or_never() {
        Some(at_once) => at_once,
        None => {
            let mut express = app.db.express(TraceId::of_request().context("no request")?.serving(use_case));
            // This look has its turn at the writer call the lane, without waiting for the task's first.
            match (&mut express).now_or_never() {
                Some(meanwhile) => meanwhile,
                None => app.tasks.spawn(express).await.map_err(anyhow::Error::from)?,
            }
        }
    };
    Ok(outcome.map_err(|_| anyhow!("a use case panicked"))?)
}

/// `None` if it is longer than `limit`.
async fn read_body(body: Body, limit: usize) -> Result<Option<Vec<u8>>> {
    let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
    while length <= DISCARD_LIMIT
        && !chunks.is_end_stream()
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|_| BodyRefusal::Incomplete)?;
        length += chunk.len();
        if length <= limit {
            kept.extend_from_slice(&chunk);
        }
    }
    Ok((length <= limit).then_some(kept))
}

async fn limit_rate(app: &App, holder: Option<Holder>, address: IpAddr) -> Result<()> {
    let per_second = app.config.rate_limit.unwrap_or_else(|| app.settings::<General>().requests_per_second);
    let key = match holder {
        _ if per_second == 0 => return Ok(()),
        Some(Holder::Staff(_)) => return Ok(()),
        Some(Holder::Member(id)) => id.to_string(),
        None => address.to_string(),
    };
    let every = Duration::from_secs(1) / per_second;
    app.limit(Limit { name: "requests", burst: per_second * BURST_SECONDS, every }, &key).await
}

fn header_text<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Browsers cannot set headers on a WebSocket, so there the token comes as the subprotocols `bearer, TOKEN`.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let value = header_text(headers, &header::AUTHORIZATION).or(header_text(headers, &header::SEC_WEBSOCKET_PROTOCOL));
    let (scheme, token) = value?.split_once([' ', ','])?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Whichever of the two languages the client weights higher; English if it names neither.
fn language(headers: &HeaderMap) -> Language {
    let ranges = header_text(headers, &header::ACCEPT_LANGUAGE).unwrap_or_default().split(',');
    let offers = ranges.filter_map(|range| {
        let (tag, weight) = range.split_once(';').unwrap_or((range, "q=1"));
        let language = base::Word::from_word(&tag.trim().get(..2)?.to_ascii_lowercase()).ok()?;
        Some((language, weight.trim().strip_prefix("q=")?.parse::<f32>().ok()?))
    });
    offers.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Language::English, |(language, _)| language)
}

/// The nearest hop that is not one of our proxies. An IPv6 client counts as its /64, which it can roam at will.
fn client_address(request: &Request, proxies: &[IpNet]) -> Result<IpAddr> {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>().ok_or_else(|| anyhow!("no peer address"))?;
    let forwarded = request.headers().get_all(FORWARDED_FOR).into_iter().filter_map(|value| value.to_str().ok());
    let mut hops =
        forwarded.flat_map(|value| value.split(',')).rev().map_while(|hop| hop.trim().parse::<IpAddr>().ok());
    let mut address = peer.ip().to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(hop) = hops.next()
    {
        address = hop.to_canonical();
    }
    Ok(match address {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    })
}
