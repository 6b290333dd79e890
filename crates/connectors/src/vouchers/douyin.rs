//! Douyin's vouchers, which it calls certificates.

use anyhow::{Context, anyhow};
use async_trait::async_trait;
use base::{Duration, minutes};
use reqwest::{Method, RequestBuilder, Url};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{Handle, Id, Prepared, VoucherPlatform, unless_refused};
use crate::{Code, Failure, Link, Outcome, Secret, http, link};

const STALE_TOKEN: [&str; 2] = ["2190002", "2190008"];
const NOT_ALLOWED: [&str; 2] = ["2190004", "2119005"];
const BUSY: [i64; 4] = [2_100_001, 2_100_004, 2_119_002, 2_119_003];
const CONSUMED: i64 = 2;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = DouyinSetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    client_key: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub client_secret: Secret,
    /// The shop's id at Douyin.
    poi_id: Code,
}

pub struct Douyin<'a> {
    keys: &'a Keys,
    link: Link<'a>,
    secret: &'a str,
}

#[derive(Deserialize)]
struct Answer<T> {
    data: T,
}

#[derive(Deserialize)]
struct Status {
    error_code: i64,
    description: Option<String>,
}

#[derive(Deserialize)]
struct Token {
    access_token: String,
    expires_in: u64,
}

#[derive(Deserialize)]
struct Order {
    verify_token: String,
    certificates: Option<Vec<Offered>>,
    certificates_v2: Option<Vec<Offered>>,
}

#[derive(Deserialize)]
struct Offered {
    encrypted_code: Option<String>,
    status: Option<i64>,
    sku: Sku,
}

#[derive(Deserialize)]
struct Sku {
    sku_id: Id,
}

#[derive(Deserialize)]
struct Results {
    verify_results: Vec<Verification>,
}

#[derive(Deserialize)]
struct Verification {
    #[serde(default)]
    result: i64,
    msg: Option<String>,
    verify_id: Option<Id>,
    certificate_id: Option<Id>,
}

impl Verification {
    fn completing(self, handle: &Handle) -> Handle {
        let [verify_id, id] = [self.verify_id, self.certificate_id].map(|id| id.map(String::from).unwrap_or_default());
        Handle { verify_id, id, ..handle.clone() }
    }
}

#[derive(Deserialize)]
struct Found {
    certificate: Certificate,
}

#[derive(Deserialize)]
struct Certificate {
    status: i64,
    verify: Option<Verification>,
}

async fn send<T: DeserializeOwned>(request: RequestBuilder) -> Outcome<T> {
    let reply = http::send(request).await?;
    let Status { error_code, description } = reply.json::<Answer<Status>>()?.data;
    let description = description.unwrap_or_default();
    match error_code {
        0 => Ok(reply.json::<Answer<T>>()?.data),
        _ if BUSY.contains(&error_code) => Err(anyhow!("{error_code}: {description}").into()),
        _ => Err(Failure::refused(error_code, description)),
    }
}

impl<'a> Douyin<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>) -> Outcome<Self> {
        Ok(Self { keys, link, secret: keys.client_secret.needed("client_secret")? })
    }

    async fn token(&self) -> Outcome<(String, u64)> {
        let body = json!({"client_key": self.keys.client_key, "client_secret": self.secret, "grant_type": "client_credential"});
        match send(http::post_json(self.link.url("douyin", "/oauth/client_token/")?, &body)?).await {
            Ok(Token { access_token, expires_in }) => Ok((access_token, expires_in)),
            Err(refusal @ Failure::Refused { .. }) => Err(refusal.blame(
                "client_secret",
                "Douyin does not accept this client key and secret.",
                "抖音不接受这组 Client Key 和 Client Secret，请核对。",
            )),
            Err(failure) => Err(failure),
        }
    }

    /// A call with a body is a POST.
    async fn call<T: DeserializeOwned>(
        &self,
        action: &str,
        query: &[(&str, &str)],
        body: Option<&Value>,
    ) -> Outcome<T> {
        let url = &self.link.url("douyin", &format!("/goodlife/v1/fulfilment/certificate/{action}/"))?;
        let call = |token: String| async move {
            let request = match body {
                Some(body) => http::post_json(url.clone(), body)?,
                None => http::request(Method::GET, http::with_query(url.clone(), query))?
                    .header("content-type", "application/json"),
            };
            send(request.header("access-token", token)).await
        };
        self.link.with_token(&STALE_TOKEN, || self.token(), call).await.map_err(|failure| match failure.code() {
            code if STALE_TOKEN.contains(&code) || NOT_ALLOWED.contains(&code) => failure.blame(
                "client_key",
                "This application may not redeem the shop's vouchers. Apply for that ability, and have the merchant authorise it.",
                "这个应用没有核销该门店团购券的权限。请申请团购核销能力，并让商家完成授权。",
            ),
            _ => failure,
        })
    }

    /// A scanned voucher is a short link. Its target names the voucher, and is not visited.
    async fn follow(&self, path: &str) -> Outcome<Option<String>> {
        let reply = http::send(http::request(Method::GET, self.link.url("douyin-link", &format!("/{path}"))?)?).await?;
        let target = http::header(&reply.headers, "location").parse::<Url>().ok();
        Ok(target.and_then(|url| url.query_pairs().find(|(name, _)| name == "object_id").map(|(_, id)| id.into())))
    }
}

#[async_trait]
impl VoucherPlatform for Douyin<'_> {
    async fn prepare(&self, code: &str) -> Outcome<Option<Prepared>> {
        let named = match code.strip_prefix(link::usual_address("douyin-link")).and_then(|rest| rest.strip_prefix('/'))
        {
            Some(path) => self.follow(path).await?.map(|data| ("encrypted_data", data)),
            None => code.bytes().all(|letter| letter.is_ascii_alphanumeric()).then(|| ("code", code.into())),
        };
        let Some((name, value)) = named else { return Ok(None) };
        let found = self.call::<Order>("prepare", &[("poi_id", &self.keys.poi_id), (name, &value)], None).await;
        let Some(Order { verify_token, certificates, certificates_v2 }) = unless_refused(found)? else {
            return Ok(None);
        };
        let offered = certificates.into_iter().chain(certificates_v2).flatten();
        let mut unused = offered.filter(|offered| offered.status.is_none_or(|status| status < CONSUMED));
        Ok(unused.find_map(|Offered { encrypted_code, sku, .. }| {
            let handle = Handle { code: encrypted_code?, request: verify_token.clone(), ..Handle::default() };
            Some(Prepared { deal_ids: vec![sku.sku_id.into()], handle })
        }))
    }

    async fn consume(&self, handle: &Handle) -> Outcome<Handle> {
        let body =
            json!({"verify_token": handle.request, "poi_id": self.keys.poi_id, "encrypted_codes": [handle.code]});
        let Results { mut verify_results } = self.call("verify", &[], Some(&body)).await?;
        match verify_results.pop().context("no result")? {
            done @ Verification { result: 0, .. } => Ok(done.completing(handle)),
            Verification { result, msg, .. } => Err(Failure::refused(result, msg.unwrap_or_default())),
        }
    }

    async fn consumed(&self, handle: &Handle) -> Outcome<Option<Handle>> {
        let Found { certificate } = self.call("get", &[("encrypted_code", &handle.code)], None).await?;
        Ok(certificate.verify.filter(|_| certificate.status == CONSUMED).map(|done| done.completing(handle)))
    }

    async fn reverse(&self, handle: &Handle) -> Outcome<()> {
        let body = json!({"verify_id": handle.verify_id, "certificate_id": handle.id});
        self.call::<IgnoredAny>("cancel", &[], Some(&body)).await.map(drop)
    }

    fn reversible_for(&self) -> Duration {
        minutes(60)
    }
}
