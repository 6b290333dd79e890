//! Tencent Cloud FaceID, which checks a name, a number and a face against the national register.

use anyhow::anyhow;
use base::Moment;
use reqwest::Method;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::crypto::{base64, hmac_sha256, sha256_hex, timestamp};
use crate::faces::Likeness;
use crate::{Code, Failure, Link, Outcome, Secret, http};

const JSON: &str = "application/json; charset=utf-8";
const UNCLEAR_PHOTO: [&str; 4] = ["DetectFaces", "DetectNoFaces", "PoorQuality", "SizeError"];

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = TencentFaceidSetup)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    secret_id: Code,
    #[serde(default, skip_serializing_if = "Secret::hide")]
    pub secret_key: Secret,
}

pub struct TencentFaceid<'a> {
    secret_id: &'a str,
    secret_key: &'a str,
    link: Link<'a>,
}

/// What the register says of a name and a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Registered {
    Together,
    Apart,
    /// It has no such record, or takes no more questions about it today.
    Unknown,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Envelope {
    response: Response,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Response {
    error: Option<Fault>,
    result: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Fault {
    code: String,
    message: String,
}

impl<'a> TencentFaceid<'a> {
    pub fn new(keys: &'a Keys, link: Link<'a>) -> Outcome<Self> {
        Ok(Self { secret_id: &keys.secret_id, secret_key: keys.secret_key.needed("secret_key")?, link })
    }

    /// TC3-HMAC-SHA256. The date in its scope is in UTC.
    fn authorization(&self, host: &str, body: &str, signed_at: i64) -> String {
        let date = jiff::Timestamp::from(Moment::from_millis(signed_at * 1000)).strftime("%Y-%m-%d").to_string();
        let scope = format!("{date}/faceid/tc3_request");
        let request = format!(
            "POST\n/\n\ncontent-type:{JSON}\nhost:{host}\n\ncontent-type;host\n{}",
            sha256_hex(body.as_bytes())
        );
        let signed = format!("TC3-HMAC-SHA256\n{signed_at}\n{scope}\n{}", sha256_hex(request.as_bytes()));
        let signature = [&date, "faceid", "tc3_request", &signed]
            .into_iter()
            .fold(format!("TC3{}", self.secret_key).into_bytes(), |key, part| {
                hmac_sha256(&key, part.as_bytes()).as_ref().to_vec()
            });
        format!(
            "TC3-HMAC-SHA256 Credential={}/{scope}, SignedHeaders=content-type;host, Signature={}",
            self.secret_id,
            hex::encode(signature)
        )
    }

    /// Gives the answer's `Result`.
    async fn call(&self, action: &str, body: serde_json::Value) -> Outcome<String> {
        let (url, body, signed_at) = (self.link.url("tencent-faceid", "/")?, body.to_string(), timestamp());
        let authorization = self.authorization(url.host_str().unwrap_or_default(), &body, signed_at);
        let request = http::request(Method::POST, url)?
            .header(CONTENT_TYPE, JSON)
            .header(AUTHORIZATION, authorization)
            .header("x-tc-action", action)
            .header("x-tc-version", "2018-03-01")
            .header("x-tc-timestamp", signed_at);
        match http::send(request.body(body)).await?.json::<Envelope>()?.response {
            Response { error: Some(Fault { code, message }), .. } => Err(explain(Failure::refused(code, message))),
            Response { result, .. } => Ok(result.ok_or_else(|| anyhow!("the answer has no result"))?),
        }
    }

    pub async fn look_up(&self, name: &str, number: &str) -> Outcome<Registered> {
        match &*self.call("IdCardVerification", json!({"IdCard": number, "Name": name})).await? {
            "0" => Ok(Registered::Together),
            "-1" | "-2" | "-3" => Ok(Registered::Apart),
            "-5" | "-7" => Ok(Registered::Unknown),
            code => Err(Failure::refused(code, "the register is out of service")),
        }
    }

    /// Compares a JPEG with the register's photo of that person.
    pub async fn compare(&self, name: &str, number: &str, jpeg: &[u8]) -> Outcome<Likeness> {
        let body = json!({"IdCard": number, "Name": name, "ImageBase64": base64(jpeg)});
        // The same codes come as a result or as an error.
        let code = match self.call("ImageRecognitionV2", body).await {
            Err(Failure::Refused { code, .. }) if code.starts_with("FailedOperation.") => code,
            outcome => outcome?,
        };
        match code.trim_start_matches("FailedOperation.") {
            "Success" => Ok(Likeness::Same { seems_minor: false }),
            "CompareLowSimilarity" | "CompareFail" | "LifePhotoDetectFake" => Ok(Likeness::Different),
            fault if UNCLEAR_PHOTO.contains(&fault.trim_start_matches("LifePhoto")) => Ok(Likeness::Unclear),
            _ => Err(Failure::refused(&code, "the face could not be compared")),
        }
    }

    /// A malformed number is not charged for.
    pub async fn test(&self) -> Outcome<()> {
        match self.look_up("测试", "0").await {
            Err(failure) if failure.code().starts_with("InvalidParameter") => Ok(()),
            outcome => outcome.map(drop),
        }
    }
}

fn explain(refusal: Failure) -> Failure {
    match refusal.code() {
        "AuthFailure.SecretIdNotFound" | "AuthFailure.InvalidSecretId" => {
            refusal.blame("secret_id", "Tencent Cloud does not know this SecretId.", "腾讯云不认识这个 SecretId。")
        }
        "AuthFailure.SignatureFailure" => refusal.blame(
            "secret_key",
            "This SecretKey does not belong to that SecretId.",
            "SecretKey 与 SecretId 不匹配。",
        ),
        code if code.starts_with("UnauthorizedOperation") => refusal.blame(
            "secret_id",
            "Activate FaceID for this account, and check that it is not in arrears.",
            "请为这个账号开通人脸核身，并确认没有欠费。",
        ),
        _ => refusal,
    }
}
