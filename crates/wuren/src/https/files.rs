//! A certificate in files that somebody else renews.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use base::Moment;
use parking_lot::Mutex;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use x509_cert::der::Decode;

/// Each handshake reads both files, which costs far less than its signature, and parses them only if they have changed.
#[derive(Debug)]
pub struct CertificateFiles {
    paths: Paths,
    current: Mutex<Current>,
}

#[derive(Debug)]
struct Paths {
    certificate: PathBuf,
    key: PathBuf,
}

#[derive(Debug)]
struct Current {
    /// A hash of what the files last held, even if that was of no use; `None` if they could not be read.
    seen: Option<[u8; 32]>,
    key: Arc<CertifiedKey>,
}

struct Pems {
    chain: Vec<u8>,
    key: Vec<u8>,
}

impl Pems {
    fn hash(&self) -> [u8; 32] {
        platform::secrets::hash(&[&self.chain, &self.key])
    }
}

impl Paths {
    fn read(&self) -> Result<Pems> {
        let read = |path: &Path| std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        Ok(Pems { chain: read(&self.certificate)?, key: read(&self.key)? })
    }

    fn parse(&self, pems: &Pems) -> Result<Arc<CertifiedKey>> {
        let (certificate_path, key_path) = (self.certificate.display(), self.key.display());
        let chain: Vec<_> = CertificateDer::pem_slice_iter(&pems.chain).collect::<Result<_, _>>().unwrap_or_default();
        ensure!(!chain.is_empty(), "{certificate_path} holds no whole PEM certificate");
        let key = PrivateKeyDer::from_pem_slice(&pems.key).ok();
        let key = key.with_context(|| format!("{key_path} holds no PEM private key without a password"))?;
        match CertifiedKey::from_der(chain, key, &super::crypto()) {
            Err(rustls::Error::InconsistentKeys(_)) => bail!("{key_path} is not the key of {certificate_path}"),
            key => key.map(Arc::new).with_context(|| format!("cannot use {certificate_path} with {key_path}")),
        }
    }
}

impl CertificateFiles {
    pub fn open(certificate: PathBuf, key: PathBuf) -> Result<Self> {
        let paths = Paths { certificate, key };
        let pems = paths.read()?;
        let current = Current { seen: Some(pems.hash()), key: paths.parse(&pems)? };
        Ok(Self { paths, current: Mutex::new(current) })
    }

    pub fn ends_at(&self) -> Result<Moment> {
        let certificate = x509_cert::Certificate::from_der(self.current.lock().key.end_entity_cert()?)?;
        let since_epoch = certificate.tbs_certificate.validity.not_after.to_unix_duration();
        Ok(Moment::from_millis(since_epoch.as_millis().try_into()?))
    }
}

impl ResolvesServerCert for CertificateFiles {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let pems = self.paths.read();
        let (seen, mut current) = (pems.as_ref().ok().map(Pems::hash), self.current.lock());
        if std::mem::replace(&mut current.seen, seen) != seen {
            // A renewal replaces one file before the other, so for a moment they may not match.
            match pems.and_then(|pems| self.paths.parse(&pems)) {
                Ok(key) => {
                    tracing::info!("using the renewed certificate");
                    current.key = key;
                }
                Err(error) => tracing::warn!("keeping the earlier certificate: {error:#}"),
            }
        }
        Some(current.key.clone())
    }
}
