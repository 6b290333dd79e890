//! Posting to a device at an address that its owner gave, which is usually a private one.

use reqwest::Method;

use crate::{Failure, Outcome, crypto, http};

pub fn is_address(url: &str) -> bool {
    url.parse().is_ok_and(|url| http::is_web(&url))
}

/// The hex HMAC-SHA256 of `TIMESTAMP.NONCE.BODY`, with the two that it covers.
pub fn signature_headers(secret: &[u8], body: &[u8]) -> [(&'static str, String); 3] {
    let (timestamp, nonce) = (crypto::timestamp().to_string(), crypto::nonce());
    let signature = crypto::hmac_sha256(secret, &[timestamp.as_bytes(), b".", nonce.as_bytes(), b".", body].concat());
    [("x-wuren-timestamp", timestamp), ("x-wuren-nonce", nonce), ("x-wuren-signature", hex::encode(signature))]
}

/// The body of a 2xx answer. That of any other is dropped, since the address may not be a device's at all.
pub async fn post(url: &str, headers: &[(&str, String)], body: Vec<u8>) -> Outcome<Vec<u8>> {
    let request = http::request(Method::POST, url.parse().map_err(anyhow::Error::from)?)?.body(body);
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
    match http::send(request).await {
        Ok(reply) if reply.status.is_success() => Ok(reply.body),
        Ok(reply) => Err(Failure::refused(reply.status.as_u16(), "the device did not accept the request")),
        Err(error) if error.downcast_ref().is_some_and(reqwest::Error::is_connect) => Err(Failure::unreachable(error)),
        Err(error) => Err(error.into()),
    }
}
