//! Signing what goes to Alipay's gateway, and verifying what comes from it.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, anyhow};
use base::{Moment, Zone};
use md5::{Digest, Md5};
use reqwest::Url;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use x509_cert::Certificate;

use super::{Alipay, Keys};
use crate::crypto::{self, PrivateKey, PublicKey};
use crate::failure::require;
use crate::merchants::Unverified;
use crate::{Failure, Outcome, http};

const RSA_SIGNATURES: &str = "1.2.840.113549.1.1";

type Parameters = BTreeMap<String, String>;

/// Alipay's key, and in certificate mode the parameters that name the certificates.
pub struct Trust {
    key: PublicKey,
    serials: Vec<(&'static str, String)>,
}

impl Trust {
    pub fn read(keys: &Keys, own: &PrivateKey) -> Outcome<Self> {
        let certificates = [&keys.app_certificate, &keys.alipay_certificate, &keys.root_certificate];
        let trust = match (&keys.public_key, certificates) {
            (Some(key), [None, None, None]) => Self { key: PublicKey::read(key)?, serials: Vec::new() },
            (None, [Some(app), Some(alipay), Some(root)]) => {
                let app = &chain(app, "app_certificate")?[0];
                let (english, chinese) = ("This certificate is not the private key's.", "这张证书与所填的私钥不匹配。");
                require(PublicKey::from(app) == own.public(), "app_certificate", english, chinese)?;
                let roots = chain(root, "root_certificate")?;
                let roots =
                    roots.iter().filter(|root| root.signature_algorithm.oid.to_string().starts_with(RSA_SIGNATURES));
                let roots = Vec::from_iter(roots.map(serial)).join("_");
                let serials = vec![("app_cert_sn", serial(app)), ("alipay_root_cert_sn", roots)];
                Self { key: (&chain(alipay, "alipay_certificate")?[0]).into(), serials }
            }
            _ => {
                let english = "Give either Alipay's public key or all three certificates.";
                return Err(Failure::fix("public_key", english, "请填写支付宝公钥，或者上传全部三张证书，二选一。"));
            }
        };
        require(
            trust.key != own.public(),
            if keys.public_key.is_some() { "public_key" } else { "alipay_certificate" },
            "This is your application's public key. Alipay's own is needed here.",
            "这是你的应用公钥，这里需要的是支付宝公钥。",
        )?;
        Ok(trust)
    }
}

/// Never empty.
fn chain(text: &str, field: &'static str) -> Outcome<Vec<Certificate>> {
    let chain = Vec::from_iter(crypto::certificates(text));
    require(
        !chain.is_empty(),
        field,
        "This is not a certificate. Use the whole file.",
        "这不是有效的证书，请使用完整的文件。",
    )?;
    Ok(chain)
}

/// The MD5 of the issuer's name and the serial number in decimal.
fn serial(certificate: &Certificate) -> String {
    let mut digits = vec![0];
    for &byte in certificate.tbs_certificate.serial_number.as_bytes() {
        let mut carry = u32::from(byte);
        for digit in &mut digits {
            (carry, *digit) = ((*digit * 256 + carry) / 10, (*digit * 256 + carry) % 10);
        }
        while carry > 0 {
            digits.push(carry % 10);
            carry /= 10;
        }
    }
    let decimal = String::from_iter(digits.iter().rev().map(u32::to_string));
    hex::encode(Md5::digest(format!("{}{decimal}", certificate.tbs_certificate.issuer)))
}

pub fn beijing_time(moment: Moment) -> String {
    Zone::mainland_china().local(moment).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

fn signed_text(parameters: &Parameters) -> String {
    Vec::from_iter(parameters.iter().map(|(name, value)| format!("{name}={value}"))).join("&")
}

#[derive(Deserialize)]
struct Status {
    code: String,
    msg: Option<String>,
    sub_code: Option<String>,
    sub_msg: Option<String>,
}

impl Alipay<'_> {
    fn parameters(&self, method: &str, content: &Value, more: &[(&'static str, &str)]) -> Outcome<Parameters> {
        let common = [
            ("app_id", self.keys.app_id.to_string()),
            ("method", format!("alipay.{method}")),
            ("charset", "utf-8".into()),
            ("sign_type", "RSA2".into()),
            ("timestamp", beijing_time(Moment::real())),
            ("version", "1.0".into()),
            ("biz_content", content.to_string()),
        ];
        let more = more.iter().map(|&(name, value)| (name, value.into()));
        let all = common.into_iter().chain(self.trust.serials.clone()).chain(more);
        let mut parameters = Parameters::from_iter(all.map(|(name, value)| (name.into(), value)));
        parameters.insert("sign".into(), self.private_key.sign(signed_text(&parameters).as_bytes())?);
        Ok(parameters)
    }

    /// For a call that the guest's browser makes.
    pub(super) fn page(&self, method: &str, content: Value, return_url: &str) -> Outcome<Url> {
        let more = [("notify_url", &*self.home.notice_url), ("return_url", return_url)];
        let mut url = self.link.url("alipay", "/gateway.do")?;
        url.query_pairs_mut().extend_pairs(self.parameters(method, &content, &more)?);
        Ok(url)
    }

    pub(super) async fn call<T: DeserializeOwned>(&self, method: &str, content: Value) -> Outcome<T> {
        self.call_with(method, content, &[]).await
    }

    pub(super) async fn call_for_notice<T: DeserializeOwned>(&self, method: &str, content: Value) -> Outcome<T> {
        self.call_with(method, content, &[("notify_url", &self.home.notice_url)]).await
    }

    async fn call_with<T: DeserializeOwned>(
        &self,
        method: &str,
        content: Value,
        more: &[(&'static str, &str)],
    ) -> Outcome<T> {
        let mut parameters = self.parameters(method, &content, more)?;
        parameters.remove("charset");
        let reply =
            http::send(http::post_form(self.link.url("alipay", "/gateway.do?charset=utf-8")?, parameters)?).await?;
        // Refusals by the gateway itself can come in GBK, and unsigned.
        let text = String::from_utf8_lossy(&reply.body);
        let parts: HashMap<String, &RawValue> = serde_json::from_str(&text)?;
        let answer = parts.iter().find(|(name, _)| name.ends_with("_response")).context("no response")?.1.get();
        let Status { code, msg, sub_code, sub_msg } = serde_json::from_str(answer)?;
        let sign = parts.get("sign").map(|sign| serde_json::from_str::<String>(sign.get())).transpose()?;
        let is_genuine = sign.is_some_and(|sign| self.trust.key.verifies(answer.as_bytes(), &sign));
        let (reason, message) = (sub_code.unwrap_or(code.clone()), sub_msg.or(msg).unwrap_or_default());
        match &*code {
            "10000" | "40004" if !is_genuine => Err(Unverified.into()),
            "10000" => Ok(serde_json::from_str(answer)?),
            "10003" | "20000" | "40005" => Err(anyhow!("{reason}: {message}").into()),
            _ if reason.ends_with("SYSTEM_ERROR") => Err(anyhow!("{reason}: {message}").into()),
            _ => Err(Failure::refused(reason, message)),
        }
    }

    /// The fields of a notice, if Alipay signed them for this application.
    pub(super) fn verified(&self, body: &[u8]) -> Option<Parameters> {
        let mut fields = Parameters::from_iter(form_urlencoded::parse(body).into_owned());
        let (sign, with_type) = (fields.remove("sign")?, signed_text(&fields));
        fields.remove("sign_type");
        let is_genuine =
            [signed_text(&fields), with_type].iter().any(|text| self.trust.key.verifies(text.as_bytes(), &sign));
        (is_genuine && fields.get("app_id").is_some_and(|app| *app == *self.keys.app_id)).then_some(fields)
    }
}
