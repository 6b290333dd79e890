//! Requests with limits on time and size. An error leaves out the address, which can hold a key or a position.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, ensure};
use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::redirect::Policy;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder, StatusCode, Url};
use serde::de::DeserializeOwned;

const CONNECT_PATIENCE: Duration = Duration::from_secs(4);
/// A job makes up to four calls within its own limit.
const PATIENCE: Duration = Duration::from_secs(8);
const LONGEST_ANSWER: usize = 1 << 20;
const FILE_PATIENCE: Duration = Duration::from_secs(25);
pub const LONGEST_FILE: usize = 64 << 20;

/// Needed before the first HTTP client is made.
pub fn install_tls() {
    // An error only says that it has been installed already.
    #[expect(deprecated, reason = "ring is the one provider in the binary, since the broker and the vault use it")]
    rustls::crypto::ring::default_provider().install_default().unwrap_or_default();
}

/// Made at first use, since loading the system's certificates takes time and memory.
pub struct LazyClient(OnceLock<Client>, fn(ClientBuilder) -> ClientBuilder);

impl LazyClient {
    pub const fn new(adjust: fn(ClientBuilder) -> ClientBuilder) -> Self {
        Self(OnceLock::new(), adjust)
    }

    pub fn request(&self, method: Method, url: Url) -> Result<RequestBuilder> {
        if let Some(client) = self.0.get() {
            return Ok(client.request(method, url));
        }
        install_tls();
        let builder = Client::builder().user_agent(concat!("Wuren/", env!("CARGO_PKG_VERSION")));
        let client = self.1(builder.connect_timeout(CONNECT_PATIENCE).timeout(PATIENCE)).build()?;
        Ok(self.0.get_or_init(|| client).request(method, url))
    }
}

static FOLLOWING: LazyClient = LazyClient::new(|builder| builder);
/// A redirect must not carry keys elsewhere.
static DIRECT: LazyClient = LazyClient::new(|builder| builder.redirect(Policy::none()));

pub fn request(method: Method, url: Url) -> Result<RequestBuilder> {
    DIRECT.request(method, url)
}

pub fn post_json(url: Url, body: &serde_json::Value) -> Result<RequestBuilder> {
    Ok(request(Method::POST, url)?.header(CONTENT_TYPE, "application/json").body(body.to_string()))
}

pub fn post_form(
    url: Url,
    fields: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) -> Result<RequestBuilder> {
    let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    Ok(request(Method::POST, url)?.header(CONTENT_TYPE, "application/x-www-form-urlencoded;charset=utf-8").body(body))
}

pub fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// `path` on a server that the owner runs, whose address is the set-up's `url`.
pub fn own_server(address: &str, path: &str) -> crate::Outcome<Url> {
    let is_plain = |url: &Url| url.username().is_empty() && url.query().or(url.fragment()).is_none();
    let base = address.trim().parse().ok().filter(is_web).filter(is_plain);
    base.and_then(|base| format!("{}{path}", base.as_str().trim_end_matches('/')).parse().ok()).ok_or_else(|| {
        crate::Failure::fix(
            "url",
            "Enter an address such as http://192.168.1.20:8000, without a user name.",
            "请填写形如 http://192.168.1.20:8000 的地址，不要带用户名。",
        )
    })
}

pub fn with_query(mut url: Url, pairs: &[(&str, &str)]) -> Url {
    url.query_pairs_mut().extend_pairs(pairs);
    url
}

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn json<T: DeserializeOwned>(&self) -> crate::Outcome<T> {
        Ok(serde_json::from_slice(&self.body)?)
    }

    fn into_body(self) -> Result<Vec<u8>> {
        ensure!(self.status.is_success(), "the service answered {}", self.status);
        Ok(self.body)
    }
}

/// An overloaded or failing service is an error, since it may have acted.
pub async fn send(request: RequestBuilder) -> Result<Reply> {
    receive(request, LONGEST_ANSWER).await
}

pub async fn download(request: RequestBuilder) -> Result<Vec<u8>> {
    receive(request.timeout(FILE_PATIENCE), LONGEST_FILE).await?.into_body()
}

pub async fn get(url: &str, patience: Duration) -> Result<Vec<u8>> {
    send(FOLLOWING.request(Method::GET, url.parse()?)?.timeout(patience)).await?.into_body()
}

pub async fn receive(request: RequestBuilder, longest: usize) -> Result<Reply> {
    let (mut response, mut body) = (request.send().await.map_err(reqwest::Error::without_url)?, Vec::new());
    let status = response.status();
    ensure!(!status.is_server_error() && status != StatusCode::TOO_MANY_REQUESTS, "the service answered {status}");
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        body.extend_from_slice(&chunk);
        ensure!(body.len() <= longest, "the answer is longer than {} MiB", longest >> 20);
    }
    Ok(Reply { status, headers: std::mem::take(response.headers_mut()), body })
}
