//! TTLock's (Sciener's) cloud, which reaches a lock through its gateway.

use anyhow::anyhow;
use base::{Moment, words};
use md5::{Digest, Md5};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Code, Failure, Link, Outcome, Secret, http};

const STALE_TOKEN: [&str; 2] = ["10003", "10004"];
/// No gateway, gateway offline, lock offline.
pub const OUT_OF_REACH: [&str; 3] = ["-2012", "-3002", "-3036"];
/// "Failed" and "server fault" say nothing of what the lock did.
const INCONCLUSIVE: [i64; 2] = [1, 90000];
/// The other types assume that a phone has already done the work by Bluetooth.
const THROUGH_GATEWAY: &str = "2";
const CODES_IN_A_PAGE: usize = 200;

words! {
    #[derive(Default)]
    #[schema(as = TtlockRegion)]
    pub enum Region { #[default] China = "china", Europe = "europe" }
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = TtlockSetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    client_id: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub client_secret: Secret,
    /// Of the account in the lock's app, not of the developer's.
    username: base::Name,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub password: Secret,
    #[serde(default)]
    region: Region,
}

pub struct Ttlock<'a> {
    keys: &'a Keys,
    client_secret: &'a str,
    password: &'a str,
    link: Link<'a>,
}

#[derive(Deserialize)]
struct Status {
    #[serde(default)]
    errcode: i64,
    #[serde(default)]
    errmsg: String,
}

#[derive(Deserialize)]
struct Token {
    access_token: String,
    expires_in: u64,
}

#[derive(Deserialize)]
struct OpenState {
    state: u8,
}

#[derive(Deserialize)]
struct Codes {
    list: Vec<ListedCode>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListedCode {
    keyboard_pwd_id: u64,
    keyboard_pwd_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ComputedCode {
    keyboard_pwd: String,
}

impl<'a> Ttlock<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>) -> Outcome<Self> {
        let (client_secret, password) =
            (keys.client_secret.needed("client_secret")?, keys.password.needed("password")?);
        Ok(Self { keys, client_secret, password, link })
    }

    async fn post<T: DeserializeOwned>(&self, path: &str, fields: &[(&str, &str)]) -> Outcome<T> {
        let service = if self.keys.region == Region::China { "ttlock" } else { "ttlock-europe" };
        let reply = http::send(http::post_form(self.link.url(service, path)?, fields.iter().copied())?).await?;
        match reply.json()? {
            Status { errcode: 0, .. } if reply.status.is_success() => reply.json(),
            Status { errcode, errmsg } if errcode == 0 || INCONCLUSIVE.contains(&errcode) => {
                Err(anyhow!("{} {errcode}: {errmsg}", reply.status).into())
            }
            Status { errcode, errmsg } => Err(Failure::refused(errcode, errmsg)),
        }
    }

    async fn sign_in(&self) -> Outcome<(String, u64)> {
        let password = hex::encode(Md5::digest(self.password));
        let fields = [
            ("client_id", &*self.keys.client_id),
            ("client_secret", self.client_secret),
            ("username", self.keys.username.trim()),
            ("password", &password),
        ];
        let Token { access_token, expires_in } = self.post("/oauth2/token", &fields).await?;
        Ok((access_token, expires_in))
    }

    /// `is_wanted` is asked last, after any wait for a token.
    async fn call_if<T: DeserializeOwned>(
        &self,
        is_wanted: impl Fn() -> bool,
        path: &str,
        fields: &[(&str, &str)],
    ) -> Outcome<T> {
        let is_wanted = &is_wanted;
        let call = |token: String| async move {
            if !is_wanted() {
                return Err(Failure::refused("late", "its deadline passed before it could be sent"));
            }
            let date = Moment::real().millis().to_string();
            let common = [("clientId", &*self.keys.client_id), ("accessToken", &token), ("date", &date)];
            self.post(&format!("/v3/{path}"), &[&common, fields].concat()).await
        };
        self.link.with_token(&STALE_TOKEN, || self.sign_in(), call).await
    }

    async fn call<T: DeserializeOwned>(&self, path: &str, fields: &[(&str, &str)]) -> Outcome<T> {
        self.call_if(|| true, path, fields).await
    }

    pub async fn unlock(&self, lock: u64, is_in_time: impl Fn() -> bool) -> Outcome<()> {
        self.call_if::<IgnoredAny>(is_in_time, "lock/unlock", &[("lockId", &lock.to_string())]).await.map(drop)
    }

    /// Asks the lock itself.
    pub async fn probe(&self, lock: u64) -> Outcome<()> {
        match self.call("lock/queryOpenState", &[("lockId", &lock.to_string())]).await? {
            OpenState { state: 0 | 1 } => Ok(()),
            OpenState { state } => Err(anyhow!("the lock's state is unknown ({state})").into()),
        }
    }

    /// Codes are found by `name`, since the answer that had their id may have been lost.
    pub async fn remove_code(&self, lock: u64, name: &str) -> Outcome<()> {
        let (lock, size, mut named) = (lock.to_string(), CODES_IN_A_PAGE.to_string(), Vec::new());
        for page in 1..=50 {
            let fields = [("lockId", &*lock), ("pageNo", &page.to_string()), ("pageSize", &size), ("orderBy", "1")];
            let Codes { list } = self.call("lock/listKeyboardPwd", &fields).await?;
            let is_last = list.len() < CODES_IN_A_PAGE;
            named.extend(list.into_iter().filter(|code| code.keyboard_pwd_name.as_deref() == Some(name)));
            if is_last {
                break;
            }
        }
        for code in named {
            let id = code.keyboard_pwd_id.to_string();
            let fields = [("lockId", &*lock), ("keyboardPwdId", &id), ("deleteType", THROUGH_GATEWAY)];
            self.call::<IgnoredAny>("keyboardPwd/delete", &fields).await?;
        }
        Ok(())
    }

    /// Replaces any code of this `name`: one that has never been used cannot be changed.
    pub async fn set_code(&self, lock: u64, name: &str, code: &str, (start, end): (Moment, Moment)) -> Outcome<()> {
        self.remove_code(lock, name).await?;
        let fields = [
            ("lockId", &*lock.to_string()),
            ("keyboardPwd", code),
            ("keyboardPwdName", name),
            ("startDate", &start.millis().to_string()),
            ("endDate", &end.millis().to_string()),
            ("addType", THROUGH_GATEWAY),
        ];
        self.call::<IgnoredAny>("keyboardPwd/add", &fields).await.map(drop)
    }

    /// A code that the lock accepts without having been told of it. It works for whole hours.
    pub async fn compute_code(&self, lock: u64, name: &str, (start, end): (Moment, Moment)) -> Outcome<String> {
        const HOUR: i64 = 3_600_000;
        let fields = [
            ("lockId", &*lock.to_string()),
            ("keyboardPwdType", "3"),
            ("keyboardPwdName", name),
            ("startDate", &(start.millis() / HOUR * HOUR).to_string()),
            ("endDate", &((end.millis() + HOUR - 1) / HOUR * HOUR).to_string()),
        ];
        Ok(self.call::<ComputedCode>("keyboardPwd/get", &fields).await?.keyboard_pwd)
    }

    pub async fn test(&self) -> Outcome<()> {
        let Err(failure) = self.call::<IgnoredAny>("lock/list", &[("pageNo", "1"), ("pageSize", "1")]).await else {
            return Ok(());
        };
        Err(match failure.code() {
            "10000" => failure.blame(
                "client_id",
                "TTLock knows no such application. Check the region too, and that the application is approved.",
                "通通锁没有这个应用。请同时确认区域是否正确、应用是否已审核通过。",
            ),
            "10001" => failure.blame("client_secret", "This is not the application's secret.", "应用密钥不正确。"),
            "10007" => failure.blame(
                "password",
                "Use the name and password of the account in the lock's app, not of the developer's account.",
                "请填写通通锁 App 的账号和密码，不是开放平台的开发者账号。",
            ),
            _ => failure,
        })
    }
}
