//! Making, hashing and encrypting secrets.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow};
use base::Result;
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::{digest, hmac};

pub const KEY_FILE: &str = "secret.key";
const LONGEST_KEY: u64 = 64 << 10;

/// 192 bits from a secure source, as hex.
pub fn random() -> String {
    hex::encode(rand::random::<[u8; 24]>())
}

/// SHA-256 over the parts. It suits random secrets; passwords need argon2.
pub fn hash(parts: &[&[u8]]) -> [u8; 32] {
    let mut context = digest::Context::new(&digest::SHA256);
    for part in parts {
        context.update(&(part.len() as u64).to_le_bytes());
        context.update(part);
    }
    context.finish().as_ref().try_into().expect("SHA-256 has 32 bytes")
}

/// The installation's key. It lives in the data folder, so a copy of the database alone reveals no secret.
pub struct Vault {
    sealing: LessSafeKey,
    signing: hmac::Key,
}

impl Vault {
    pub(crate) fn open(data: &Path) -> Result<Self> {
        let path = data.join(KEY_FILE);
        let key = read_or_create(&path, data).with_context(|| format!("cannot use the key in {}", path.display()))?;
        Ok(Self::with_key(&key))
    }

    /// What the file holds, if that is the key with this fingerprint.
    pub(crate) fn key_at(path: &Path, fingerprint: &[u8]) -> Option<String> {
        let file = path.metadata().ok().filter(|file| file.is_file() && file.len() <= LONGEST_KEY);
        let key = file.and_then(|_| std::fs::read_to_string(path).ok());
        key.filter(|key| Self::with_key(key).verifies(b"fingerprint", fingerprint))
    }

    fn with_key(key: &str) -> Self {
        let derive = |purpose: &str| hash(&[purpose.as_bytes(), key.trim().as_bytes()]);
        Self {
            sealing: LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &derive("seal")).expect("the key has 32 bytes")),
            signing: hmac::Key::new(hmac::HMAC_SHA256, &derive("sign")),
        }
    }

    pub fn seal(&self, plain: &[u8]) -> Vec<u8> {
        let (nonce, mut sealed) = (rand::random::<[u8; NONCE_LEN]>(), plain.to_vec());
        self.sealing
            .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut sealed)
            .expect("nothing sealed is near the cipher's size limit");
        sealed.extend(nonce);
        sealed
    }

    pub fn unseal(&self, mut sealed: Vec<u8>) -> Result<Vec<u8>> {
        let plain = sealed.split_last_chunk_mut().and_then(|(body, nonce)| {
            self.sealing.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), body).ok()
        });
        Ok(plain.ok_or_else(|| anyhow!("{KEY_FILE} is not the key that this data was encrypted with"))?.to_vec())
    }

    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        hmac::sign(&self.signing, message).as_ref().to_vec()
    }

    pub fn verifies(&self, message: &[u8], signature: &[u8]) -> bool {
        hmac::verify(&self.signing, message, signature).is_ok()
    }
}

fn read_or_create(path: &Path, folder: &Path) -> std::io::Result<String> {
    if !path.exists() {
        // A temporary file is private to its owner, and the rename leaves no half-written key after a crash.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{}{}", random(), random())?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        #[cfg(unix)]
        std::fs::File::open(folder)?.sync_all()?;
    }
    std::fs::read_to_string(path)
}
