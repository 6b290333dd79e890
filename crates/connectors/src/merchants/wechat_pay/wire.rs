//! Signing what goes to WeChat Pay, and verifying what comes from it.

use std::time::{Duration, Instant};

use anyhow::anyhow;
use reqwest::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderMap};
use reqwest::{Method, RequestBuilder};
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::WechatPay;
use crate::crypto::{self, PublicKey};
use crate::http::{self, Reply, header};
use crate::merchants::Unverified;
use crate::{Failure, Outcome};

/// Anybody can send a notice with an unheard-of serial, and must not set off a download each time.
const BETWEEN_FRUITLESS_DOWNLOADS: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub struct Sealed {
    ciphertext: String,
    nonce: String,
    associated_data: Option<String>,
}

#[derive(Deserialize)]
struct Refusal {
    code: String,
    message: String,
}

#[derive(Deserialize)]
struct Certificates {
    data: Vec<Certificate>,
}

#[derive(Deserialize)]
struct Certificate {
    serial_no: String,
    encrypt_certificate: Sealed,
}

impl WechatPay<'_> {
    pub(super) async fn get<T: DeserializeOwned>(&self, path: &str) -> Outcome<T> {
        self.exchange(Method::GET, path, String::new()).await?.json()
    }

    pub(super) async fn post(&self, path: &str, body: Value) -> Outcome<Reply> {
        self.exchange(Method::POST, path, body.to_string()).await
    }

    pub(super) fn signed(&self, method: Method, path: &str, body: String) -> Outcome<RequestBuilder> {
        let (keys, timestamp, nonce) = (self.keys, crypto::timestamp(), crypto::nonce());
        let signature =
            self.private_key.sign(format!("{method}\n{path}\n{timestamp}\n{nonce}\n{body}\n").as_bytes())?;
        let authorization = format!(
            r#"WECHATPAY2-SHA256-RSA2048 mchid="{}",nonce_str="{nonce}",timestamp="{timestamp}",serial_no="{}",signature="{signature}""#,
            keys.merchant_id, keys.certificate_serial
        );
        let mut request = http::request(method, self.link.url("wechat-pay", path)?)?;
        if let Some(id) = &keys.public_key_id {
            request = request.header("wechatpay-serial", &**id);
        }
        if !body.is_empty() {
            request = request.header(CONTENT_TYPE, "application/json").body(body);
        }
        Ok(request.header(AUTHORIZATION, authorization).header(ACCEPT, "application/json"))
    }

    async fn send(&self, method: Method, path: &str, body: String) -> Outcome<Reply> {
        let reply = http::send(self.signed(method, path, body)?).await?;
        if reply.status.is_success() {
            return Ok(reply);
        }
        let Refusal { code, message } = reply.json()?;
        match &*code {
            "SYSTEM_ERROR" | "FREQUENCY_LIMITED" => Err(anyhow!("{code}: {message}").into()),
            _ => Err(Failure::refused(code, message)),
        }
    }

    async fn exchange(&self, method: Method, path: &str, body: String) -> Outcome<Reply> {
        let reply = self.send(method, path, body).await?;
        if self.is_genuine(&reply.headers, &reply.body).await? { Ok(reply) } else { Err(Unverified.into()) }
    }

    pub(super) async fn is_genuine(&self, headers: &HeaderMap, body: &[u8]) -> Outcome<bool> {
        let timestamp = header(headers, "wechatpay-timestamp");
        if !crypto::is_fresh(timestamp) {
            return Ok(false);
        }
        let key = self.key_of(header(headers, "wechatpay-serial")).await?;
        let message = [timestamp.as_bytes(), header(headers, "wechatpay-nonce").as_bytes(), body, b""].join(&b'\n');
        Ok(key.is_some_and(|key| key.verifies(&message, header(headers, "wechatpay-signature"))))
    }

    /// While a merchant moves from certificates to a public key, both kinds of serial arrive.
    async fn key_of(&self, serial: &str) -> Outcome<Option<PublicKey>> {
        if serial.starts_with("PUB_KEY_ID_") {
            return Ok(self.public_key.clone().filter(|_| self.keys.public_key_id.as_deref() == Some(serial)));
        }
        let memory = &self.link.memory.certificates;
        {
            let known = memory.lock();
            let has_just_missed = known.missed_at.is_some_and(|at| at.elapsed() < BETWEEN_FRUITLESS_DOWNLOADS);
            if has_just_missed || known.by_serial.contains_key(serial) {
                return Ok(known.by_serial.get(serial).cloned());
            }
        }
        let downloaded = self.download_certificates().await;
        let mut known = memory.lock();
        let key = known.by_serial.get(serial).cloned();
        known.missed_at = key.is_none().then(Instant::now);
        crate::failure::unless(&["RESOURCE_NOT_EXISTS"], downloaded).map(|_| key)
    }

    /// Only WeChat Pay has the key that they are sealed with, so they need no signature.
    pub(super) async fn download_certificates(&self) -> Outcome<()> {
        let Certificates { data } = self.send(Method::GET, "/v3/certificates", String::new()).await?.json()?;
        for Certificate { serial_no, encrypt_certificate } in data {
            let text = String::from_utf8_lossy(&self.unseal(encrypt_certificate)?).into_owned();
            let keys =
                crypto::certificates(&text).take(1).map(|certificate| (serial_no.clone(), (&certificate).into()));
            self.link.memory.certificates.lock().by_serial.extend(keys);
        }
        Ok(())
    }

    pub(super) fn unseal(&self, Sealed { ciphertext, nonce, associated_data }: Sealed) -> Outcome<Vec<u8>> {
        let open = || {
            let key = LessSafeKey::new(UnboundKey::new(&AES_256_GCM, self.keys.api_v3_key.get()?.as_bytes()).ok()?);
            let (nonce, mut text) =
                (Nonce::try_assume_unique_for_key(nonce.as_bytes()).ok()?, crypto::from_base64(&ciphertext)?);
            Some(key.open_in_place(nonce, Aad::from(associated_data.unwrap_or_default()), &mut text).ok()?.to_vec())
        };
        open().ok_or_else(|| {
            Failure::fix(
                "api_v3_key",
                "The APIv3 key does not open what WeChat Pay sends. Enter the one set under API security.",
                "APIv3 密钥无法解密微信支付发来的内容。请填写“API 安全”里设置的 APIv3 密钥。",
            )
        })
    }
}
