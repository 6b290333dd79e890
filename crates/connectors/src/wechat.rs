//! WeChat's official accounts and mini-programs: who a guest is, and messages to them.

use anyhow::anyhow;
use base::Phone;
use reqwest::{Method, RequestBuilder};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use crate::{Failure, Link, Outcome, http};

const STALE_TOKEN: [&str; 3] = ["40001", "40014", "42001"];
/// A code that is wrong, used or too old.
pub const BAD_CODE: [&str; 3] = ["40029", "40163", "42003"];
const BUSY: i64 = -1;

pub struct WechatApp<'a> {
    pub link: Link<'a>,
    pub app_id: &'a str,
    pub secret: &'a str,
    pub is_mini_program: bool,
}

#[derive(Deserialize)]
pub struct User {
    #[serde(rename = "openid")]
    pub open_id: String,
    /// The same in all of an owner's apps that are bound to one open platform account.
    #[serde(rename = "unionid")]
    pub union_id: Option<String>,
}

/// How WeChat and its group robots report success, under HTTP 200.
#[derive(Deserialize)]
struct Status {
    #[serde(default, alias = "code")]
    errcode: i64,
    #[serde(default, alias = "msg")]
    errmsg: String,
}

pub(crate) async fn send<T: DeserializeOwned>(request: RequestBuilder) -> Outcome<T> {
    let reply = http::send(request).await?;
    match reply.json()? {
        Status { errcode: 0, .. } if reply.status.is_success() => reply.json(),
        Status { errcode: 0 | BUSY, errmsg } => Err(anyhow!("{}: {errmsg}", reply.status).into()),
        Status { errcode, errmsg } => Err(Failure::refused(errcode, errmsg)),
    }
}

#[derive(Deserialize)]
struct Token {
    access_token: String,
    expires_in: u64,
}

#[derive(Deserialize)]
struct PhoneAnswer {
    phone_info: PhoneInfo,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PhoneInfo {
    /// Text in the reference, and a number in its example.
    country_code: Value,
    pure_phone_number: String,
}

impl WechatApp<'_> {
    async fn token(&self) -> Outcome<(String, u64)> {
        let body = json!({"grant_type": "client_credential", "appid": self.app_id, "secret": self.secret});
        let token: Token = send(http::post_json(self.link.url("wechat", "/cgi-bin/stable_token")?, &body)?).await?;
        Ok((token.access_token, token.expires_in))
    }

    async fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Outcome<T> {
        let call = |token: String| async move {
            let url = http::with_query(self.link.url("wechat", path)?, &[("access_token", &token)]);
            send(http::post_json(url, body)?).await
        };
        self.link.with_token(&STALE_TOKEN, || self.token(), call).await
    }

    /// `code` comes from OAuth or from `wx.login`.
    pub async fn user(&self, code: &str) -> Outcome<User> {
        let (path, name) = if self.is_mini_program {
            ("/sns/jscode2session", "js_code")
        } else {
            ("/sns/oauth2/access_token", "code")
        };
        let query =
            [("appid", self.app_id), ("secret", self.secret), (name, code), ("grant_type", "authorization_code")];
        send(http::request(Method::GET, http::with_query(self.link.url("wechat", path)?, &query))?).await
    }

    /// `code` comes from a mini-program's `getPhoneNumber` button.
    pub async fn phone(&self, code: &str) -> Outcome<Phone> {
        let PhoneAnswer { phone_info } = self.post("/wxa/business/getuserphonenumber", &json!({"code": code})).await?;
        let country = phone_info.country_code.to_string();
        let number = format!("+{}{}", country.trim_matches('"'), phone_info.pure_phone_number);
        Ok(number.parse().map_err(|why: &str| anyhow!(why))?)
    }

    /// Tapping the message opens `path` of the guest app at `origin`.
    pub async fn message(
        &self,
        open_id: &str,
        template: &str,
        fields: &[(&str, String)],
        (origin, path): (Option<&str>, &str),
    ) -> Outcome<()> {
        let field = |(key, value): &(&str, String)| {
            let longest = if key.starts_with("thing") { 20 } else { 32 };
            (key.to_string(), json!({"value": crate::cut(value, longest)}))
        };
        let mut message =
            json!({"touser": open_id, "template_id": template, "data": Value::from_iter(fields.iter().map(field))});
        if !self.is_mini_program {
            origin.into_iter().for_each(|origin| message["url"] = json!(format!("{origin}{path}")));
            return self.post::<IgnoredAny>("/cgi-bin/message/template/send", &message).await.map(drop);
        }
        let path = String::from_iter(form_urlencoded::byte_serialize(path.as_bytes()));
        message["page"] = json!(format!("pages/index/index?path={path}"));
        message["miniprogram_state"] = json!("formal");
        self.post::<IgnoredAny>("/cgi-bin/message/subscribe/send", &message).await.map(drop)
    }

    pub async fn test(&self) -> Outcome<()> {
        self.token().await.map(drop).map_err(|failure| match failure.code() {
            "40013" => failure.blame("app_id", "WeChat does not know this AppID.", "微信找不到这个 AppID，请核对。"),
            "40001" | "40125" | "40243" => failure.blame(
                "secret",
                "This is not the app's current AppSecret. Make a new one under its development settings.",
                "这不是当前有效的 AppSecret。请到开发设置里重新生成。",
            ),
            "40164" => failure.blame(
                "app_id",
                "Add this server's address, which WeChat's answer names, to the app's list of allowed IP addresses.",
                "请把这台服务器的 IP（见微信返回的说明）加入该账号的 IP 白名单。",
            ),
            _ => failure,
        })
    }
}
