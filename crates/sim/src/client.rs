//! A small client of the public API.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use http::{HeaderMap, Method, Request, StatusCode, header};
use http_body_util::{BodyExt, Full};
use hyper_util::client::legacy::{self, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Clones share one pool of connections.
#[derive(Clone)]
pub struct Client {
    pool: legacy::Client<HttpConnector, Full<Bytes>>,
    server: SocketAddr,
    token: Option<String>,
}

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

/// Any answer, for its id.
#[derive(Deserialize)]
pub struct Created {
    pub id: String,
}

#[derive(Deserialize)]
pub struct SignedIn {
    pub token: String,
}

impl Client {
    pub fn new(server: SocketAddr) -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        Self { pool: legacy::Client::builder(TokioExecutor::new()).build(connector), server, token: None }
    }

    pub fn server(&self) -> SocketAddr {
        self.server
    }

    pub fn signed_in(&self, token: impl Into<String>) -> Self {
        Self { token: Some(token.into()), ..self.clone() }
    }

    /// `path` starts at the server's root.
    pub async fn send(
        &self,
        method: Method,
        path: &str,
        headers: &[(&str, &str)],
        body: impl Into<Bytes>,
    ) -> Result<Reply> {
        let mut request = Request::builder().method(method).uri(format!("http://{}{path}", self.server));
        if let Some(token) = &self.token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let (head, body) = self.pool.request(request.body(Full::new(body.into()))?).await?.into_parts();
        Ok(Reply { status: head.status, headers: head.headers, body: body.collect().await?.to_bytes() })
    }

    /// `path` starts at `/api/v1`. Anything but success is an error.
    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        let json = [("content-type", "application/json")];
        self.send(Method::POST, &format!("/api/v1{path}"), &json, serde_json::to_vec(body)?).await?.success(path)
    }

    pub async fn put<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        self.send(Method::PUT, &format!("/api/v1{path}"), &[], serde_json::to_vec(body)?).await?.success(path)
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.send(Method::GET, &format!("/api/v1{path}"), &[], Bytes::new()).await?.success(path)
    }
}

impl Reply {
    fn success<T: DeserializeOwned>(self, path: &str) -> Result<T> {
        ensure!(self.status.is_success(), "{path} answered {}: {}", self.status, String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).with_context(|| format!("cannot read the answer of {path}"))
    }
}
