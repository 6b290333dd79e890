//! The signatures that the services have in common. "RSA" is PKCS#1 v1.5 with SHA-256, in Base64.

use anyhow::anyhow;
use base::Moment;
use base64::prelude::{BASE64_STANDARD, Engine};
use ring::rand::SystemRandom;
use ring::signature::{RSA_PKCS1_2048_8192_SHA256, RSA_PKCS1_SHA256, RsaKeyPair, UnparsedPublicKey};
use ring::{digest, hmac};
use x509_cert::Certificate;
use x509_cert::der::Decode;
use x509_cert::spki::SubjectPublicKeyInfoOwned;

use crate::{Failure, Outcome, Secret};

const MOST_SKEW_SECONDS: u64 = 300;

pub fn base64(bytes: impl AsRef<[u8]>) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(text).ok()
}

pub fn hmac_sha256(key: &[u8], message: &[u8]) -> hmac::Tag {
    hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), message)
}

pub fn sha256_hex(bytes: &[u8]) -> String {
    hex::encode(digest::digest(&digest::SHA256, bytes))
}

pub fn sha1_hex(bytes: &[u8]) -> String {
    hex::encode(digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, bytes))
}

pub fn nonce() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

/// Real time, in seconds.
pub fn timestamp() -> i64 {
    Moment::real().millis() / 1000
}

pub fn is_fresh(signed_at: &str) -> bool {
    signed_at.parse().is_ok_and(|signed_at| timestamp().abs_diff(signed_at) <= MOST_SKEW_SECONDS)
}

/// The blocks of a PEM file. Alipay's tools give the Base64 alone, and pasting can lose the line breaks.
fn blocks(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let parts = text.trim_start_matches('\u{feff}').split("-----").step_by(2);
    parts.filter_map(|part| from_base64(&String::from_iter(part.split_whitespace()))).filter(|der| !der.is_empty())
}

pub fn certificates(text: &str) -> impl Iterator<Item = Certificate> {
    blocks(text).filter_map(|der| Certificate::from_der(&der).ok())
}

pub struct PrivateKey(RsaKeyPair);

impl PrivateKey {
    pub fn read(secret: &Secret) -> Outcome<Self> {
        let pair = |der: Vec<u8>| RsaKeyPair::from_pkcs8(&der).or_else(|_| RsaKeyPair::from_der(&der)).ok();
        blocks(secret.needed("private_key")?).find_map(pair).map(Self).ok_or_else(|| {
            Failure::fix(
                "private_key",
                "This is not an RSA private key of 2,048 bits or more. Use the whole private key file, not a certificate or a public key.",
                "这不是 2048 位及以上的 RSA 私钥。请使用完整的私钥文件，不要用证书或公钥。",
            )
        })
    }

    pub fn sign(&self, message: &[u8]) -> Outcome<String> {
        let mut signature = vec![0; self.0.public().modulus_len()];
        self.0
            .sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), message, &mut signature)
            .map_err(|_| anyhow!("cannot sign"))?;
        Ok(base64(signature))
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.public().as_ref().into())
    }
}

#[derive(Clone, PartialEq)]
pub struct PublicKey(Vec<u8>);

impl PublicKey {
    pub fn read(text: &str) -> Outcome<Self> {
        let key = blocks(text).find_map(|der| SubjectPublicKeyInfoOwned::from_der(&der).ok());
        key.as_ref().map(Self::from).ok_or_else(|| {
            Failure::fix(
                "public_key",
                "This is not a public key. Use the whole of the one that the provider gives you.",
                "这不是有效的公钥。请使用支付平台提供的完整公钥。",
            )
        })
    }

    pub fn verifies(&self, message: &[u8], signature: &str) -> bool {
        let key = UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, &self.0);
        from_base64(signature).is_some_and(|signature| key.verify(message, &signature).is_ok())
    }
}

impl From<&SubjectPublicKeyInfoOwned> for PublicKey {
    fn from(info: &SubjectPublicKeyInfoOwned) -> Self {
        Self(info.subject_public_key.raw_bytes().into())
    }
}

impl From<&Certificate> for PublicKey {
    fn from(certificate: &Certificate) -> Self {
        Self::from(&certificate.tbs_certificate.subject_public_key_info)
    }
}
