//! Where a service is reached, and what is remembered between calls to it.

use std::collections::HashMap;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use base::Phrase;
use parking_lot::Mutex;
use reqwest::Url;

use crate::crypto::PublicKey;
use crate::{Failure, Outcome, amap, open_library};

/// A token is given up this long before it expires.
const TOKEN_MARGIN: Duration = Duration::from_secs(120);

/// The services that take an account's keys, each with its usual address.
const ADDRESSES: [(&str, &str); 14] = [
    ("alipay", "https://openapi.alipay.com"),
    ("aliyun-sms", "https://dysmsapi.aliyuncs.com"),
    ("dingtalk", "https://oapi.dingtalk.com"),
    ("douyin", "https://open.douyin.com"),
    ("douyin-link", "https://v.douyin.com"),
    ("feishu", "https://open.feishu.cn"),
    ("meituan", "https://api-open-cater.meituan.com"),
    ("stripe", "https://api.stripe.com"),
    ("tencent-faceid", "https://faceid.tencentcloudapi.com"),
    ("ttlock", "https://cnapi.ttlock.com"),
    ("ttlock-europe", "https://euapi.ttlock.com"),
    ("wechat", "https://api.weixin.qq.com"),
    ("wechat-pay", "https://api.mch.weixin.qq.com"),
    ("wecom", "https://qyapi.weixin.qq.com"),
];

/// Where a service is reached instead of its usual address, written `NAME=URL`.
#[derive(Clone)]
pub struct ServiceUrl {
    service: &'static str,
    url: Url,
}

impl FromStr for ServiceUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (name, url) = text.split_once('=').context("expected NAME=URL")?;
        let services = [&[amap::NAME, open_library::NAME][..], &ADDRESSES.map(|(name, _)| name)].concat();
        let service = services.iter().find(|known| **known == name);
        let service = service.with_context(|| format!("the services are: {}", services.join(", ")))?;
        let url: Url = url.parse()?;
        ensure!(crate::http::is_web(&url), "expected an address that begins with http");
        Ok(Self { service, url })
    }
}

fn given<'a>(overrides: &'a [ServiceUrl], service: &str) -> Option<&'a str> {
    overrides.iter().find(|given| given.service == service).map(|given| given.url.as_str().trim_end_matches('/'))
}

/// The address of `service`, without a closing slash.
pub(crate) fn base_url<'a>(overrides: &'a [ServiceUrl], service: &str, usual: &'a str) -> &'a str {
    given(overrides, service).unwrap_or(usual)
}

pub(crate) fn usual_address(service: &str) -> &'static str {
    ADDRESSES.iter().find(|(name, _)| *name == service).expect("each connector is listed").1
}

/// What an account's service has handed out, and can hand out again.
#[derive(Default)]
pub struct Memory {
    token: Mutex<Option<(String, Instant)>>,
    pub(crate) certificates: Mutex<Certificates>,
}

#[derive(Default)]
pub(crate) struct Certificates {
    pub by_serial: HashMap<String, PublicKey>,
    /// When a download last lacked the one that was wanted.
    pub missed_at: Option<Instant>,
}

/// One account's way to its service.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub overrides: &'a [ServiceUrl],
    /// Anybody can sign in to a sandbox and make play money, so it must not reach anything real.
    pub is_sandbox: bool,
    pub memory: &'a Memory,
}

impl Link<'_> {
    pub(crate) fn url(self, service: &str, path: &str) -> Outcome<Url> {
        let Some(origin) = given(self.overrides, service).or((!self.is_sandbox).then(|| usual_address(service))) else {
            let advice = Phrase::new(
                "A sandbox never calls a live service. Set this up on a server that is not a sandbox.",
                "测试环境不会连接真实的服务，请在正式环境中设置。",
            );
            return Err(Failure::SetUp { field: None, advice, detail: None });
        };
        Ok(format!("{origin}{path}").parse().context("not an address")?)
    }

    /// Makes a call with an access token, and once more with a new one if `stale` has the code of its refusal.
    pub(crate) async fn with_token<T, Fetching, Calling>(
        self,
        stale: &[&str],
        fetch: impl Fn() -> Fetching,
        call: impl Fn(String) -> Calling,
    ) -> Outcome<T>
    where
        Fetching: Future<Output = Outcome<(String, u64)>>,
        Calling: Future<Output = Outcome<T>>,
    {
        let known = self.memory.token.lock().clone().filter(|(_, until)| Instant::now() + TOKEN_MARGIN < *until);
        if let Some((token, _)) = known {
            match call(token).await {
                Err(failure) if stale.contains(&failure.code()) => {}
                outcome => return outcome,
            }
        }
        let (token, seconds) = fetch().await?;
        *self.memory.token.lock() = Some((token.clone(), Instant::now() + Duration::from_secs(seconds.min(7200))));
        call(token).await
    }
}
