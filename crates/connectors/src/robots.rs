//! The group robots of WeCom, DingTalk and Feishu.

use base::Moment;
use reqwest::Url;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::{Failure, Link, Outcome, crypto, http, link, wechat};

/// WeCom, the strictest, takes 2,048 bytes.
const LONGEST_TEXT: usize = 500;

#[derive(Clone, Copy)]
pub enum Maker {
    Wecom,
    Dingtalk,
    Feishu,
}

pub struct Robot<'a> {
    maker: Maker,
    /// With the query, which holds the robot's token.
    path: String,
    secret: Option<&'a str>,
}

impl Maker {
    fn service(self) -> (&'static str, &'static str) {
        match self {
            Self::Wecom => ("wecom", "/cgi-bin/webhook/send?key="),
            Self::Dingtalk => ("dingtalk", "/robot/send?access_token="),
            Self::Feishu => ("feishu", "/open-apis/bot/v2/hook/"),
        }
    }
}

impl<'a> Robot<'a> {
    /// Takes only the maker's own addresses, so that a robot cannot be aimed anywhere else.
    pub fn new(maker: Maker, url: &str, secret: Option<&'a str>) -> Outcome<Self> {
        let (service, prefix) = maker.service();
        let path = url.strip_prefix(link::usual_address(service));
        let is_robot =
            |path: &&str| path.strip_prefix(prefix).is_some_and(|token| token.parse::<crate::Code>().is_ok());
        let path = path.filter(is_robot).ok_or_else(|| {
            Failure::fix(
                "url",
                "This is not the address of such a robot. Copy its whole webhook address from the group's settings.",
                "这不是该类机器人的地址。请到群设置里复制完整的 Webhook 地址。",
            )
        })?;
        Ok(Self { maker, path: path.into(), secret })
    }

    pub async fn say(&self, link: Link<'_>, text: &str) -> Outcome<()> {
        let mut url: Url = link.url(self.maker.service().0, &self.path)?;
        // A guest's words must not turn into a tag that calls everybody.
        let text = crate::cut(&text.replace('<', "＜"), LONGEST_TEXT);
        let mut body = match self.maker {
            Maker::Feishu => json!({"msg_type": "text", "content": {"text": text}}),
            _ => json!({"msgtype": "text", "text": {"content": text}}),
        };
        match (self.maker, self.secret) {
            (Maker::Dingtalk, Some(secret)) => {
                let millis = Moment::real().millis();
                url = http::with_query(
                    url,
                    &[("timestamp", &millis.to_string()), ("sign", &dingtalk_sign(secret, millis))],
                );
            }
            (Maker::Feishu, Some(secret)) => {
                let seconds = crypto::timestamp();
                (body["timestamp"], body["sign"]) = (json!(seconds.to_string()), json!(feishu_sign(secret, seconds)));
            }
            _ => {}
        }
        wechat::send::<IgnoredAny>(http::post_json(url, &body)?).await.map(drop).map_err(explain)
    }
}

fn dingtalk_sign(secret: &str, millis: i64) -> String {
    crypto::base64(crypto::hmac_sha256(secret.as_bytes(), format!("{millis}\n{secret}").as_bytes()))
}

fn feishu_sign(secret: &str, seconds: i64) -> String {
    crypto::base64(crypto::hmac_sha256(format!("{seconds}\n{secret}").as_bytes(), b""))
}

fn explain(failure: Failure) -> Failure {
    match failure.code() {
        "310000" | "19021" => failure.blame(
            "secret",
            "The robot refuses our signature. Copy its signing secret again, and use no keyword or address rule beside it.",
            "机器人不认可签名。请重新复制加签密钥，并且不要同时启用关键词或 IP 限制。",
        ),
        "93000" | "300001" | "300005" | "19001" => failure.blame(
            "url",
            "There is no robot at this address. It may have been removed from the group.",
            "这个地址没有对应的机器人，它可能已被移出群聊。",
        ),
        _ => failure,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signatures_match_known_values() {
        assert_eq!(dingtalk_sign("SECtest", 1_700_000_000_000), "aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g=");
        assert_eq!(feishu_sign("SECtest", 1_700_000_000), "G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk=");
    }
}
