//! Text messages through Aliyun. Sending is not idempotent.

use std::collections::BTreeMap;

use base::{Moment, Phone};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;

use crate::failure::require;
use crate::{Failure, Link, Outcome, crypto, http};

const RFC_3986: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const LONGEST_VALUE: usize = 35;
/// The number has had too many messages.
pub const THROTTLED: &str = "isv.BUSINESS_LIMIT_CONTROL";
pub const BAD_NUMBER: &str = "isv.MOBILE_NUMBER_ILLEGAL";

pub struct AliyunSms<'a> {
    pub link: Link<'a>,
    pub key_id: &'a str,
    pub secret: &'a str,
    pub sign_name: &'a str,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Answer {
    code: String,
    message: Option<String>,
    sign_status: Option<i64>,
    template_status: Option<String>,
}

pub fn is_mainland(phone: &Phone) -> bool {
    phone.starts_with("+86")
}

impl AliyunSms<'_> {
    /// `parameters` are sorted by name.
    async fn call(&self, action: &str, parameters: &[(&str, &str)]) -> Outcome<Answer> {
        let pair = |(name, value): &(&str, &str)| format!("{name}={}", utf8_percent_encode(value, RFC_3986));
        let query = Vec::from_iter(parameters.iter().map(pair)).join("&");
        let (url, no_body) = (self.link.url("aliyun-sms", &format!("/?{query}"))?, crypto::sha256_hex(b""));
        let headers = BTreeMap::from([
            ("host", url.authority().to_owned()),
            ("x-acs-action", action.into()),
            ("x-acs-content-sha256", no_body.clone()),
            ("x-acs-date", Moment::from_millis(crypto::timestamp() * 1000).to_string()),
            ("x-acs-signature-nonce", crypto::nonce()),
            ("x-acs-version", "2017-05-25".into()),
        ]);
        let listed = String::from_iter(headers.iter().map(|(name, value)| format!("{name}:{value}\n")));
        let names = Vec::from_iter(headers.keys().copied()).join(";");
        let canonical = format!("POST\n/\n{query}\n{listed}\n{names}\n{no_body}");
        let signed = format!("ACS3-HMAC-SHA256\n{}", crypto::sha256_hex(canonical.as_bytes()));
        let signature = hex::encode(crypto::hmac_sha256(self.secret.as_bytes(), signed.as_bytes()));
        let authorization =
            format!("ACS3-HMAC-SHA256 Credential={},SignedHeaders={names},Signature={signature}", self.key_id);

        let request = http::request(Method::POST, url)?
            .header("authorization", authorization)
            .header("accept", "application/json");
        let request = headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
        match http::send(request.header("content-length", 0)).await?.json::<Answer>()? {
            answer if answer.code == "OK" => Ok(answer),
            // This one quotes the request, with its phone number and code.
            Answer { code, .. } if code == "SignatureDoesNotMatch" => Err(Failure::refused(code, "wrong secret")),
            Answer { code, message, .. } => Err(Failure::refused(code, message.unwrap_or_default())),
        }
    }

    pub async fn send(&self, phone: &Phone, template: &str, fields: &[(&str, String)]) -> Outcome<()> {
        let fields =
            Value::from_iter(fields.iter().map(|(key, value)| (*key, crate::cut(value, LONGEST_VALUE)))).to_string();
        let number = phone.strip_prefix("+86").unwrap_or(&phone[1..]);
        let parameters = [
            ("PhoneNumbers", number),
            ("SignName", self.sign_name),
            ("TemplateCode", template),
            ("TemplateParam", &fields),
        ];
        self.call("SendSms", &parameters).await.map(drop)
    }

    pub async fn test(&self, code_template: &str) -> Outcome<()> {
        let sign = self.call("GetSmsSign", &[("SignName", self.sign_name)]).await;
        let is_approved = explained(sign)?.is_some_and(|answer| answer.sign_status == Some(1));
        let (english, chinese) =
            ("Aliyun has no approved signature of this name.", "阿里云没有这个名称的、已审核通过的短信签名。");
        require(is_approved, "sign_name", english, chinese)?;
        let template = self.call("GetSmsTemplate", &[("TemplateCode", code_template)]).await;
        let is_approved = explained(template)?.is_some_and(|answer| answer.template_status.as_deref() == Some("1"));
        let (english, chinese) =
            ("Aliyun has no approved template with this code.", "阿里云没有这个编号的、已审核通过的短信模板。");
        require(is_approved, "code_template", english, chinese)
    }
}

/// `None` if the keys work and what was asked about does not exist.
fn explained(outcome: Outcome<Answer>) -> Outcome<Option<Answer>> {
    let Err(failure) = outcome else { return outcome.map(Some) };
    Err(match failure.code() {
        "SignatureDoesNotMatch" => failure.blame(
            "access_key_secret",
            "This is not the AccessKey's secret.",
            "AccessKey Secret 不正确，请重新填写。",
        ),
        code if code.starts_with("InvalidAccessKeyId")
            || code.contains("PERMISSION")
            || code.starts_with("Forbidden") =>
        {
            failure.blame(
                "access_key_id",
                "Check that this AccessKey exists, is enabled and may use the SMS service.",
                "请确认这个 AccessKey 存在、已启用，并且有短信服务的权限。",
            )
        }
        code if code.starts_with("isv.") => return Ok(None),
        _ => failure,
    })
}
