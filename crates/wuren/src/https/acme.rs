//! A certificate that is fetched and renewed by ACME. The authority checks the domain through the HTTPS port itself.

use std::fs::DirBuilder;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result};
use futures_util::StreamExt;
use platform::App;
use reqwest::Url;
use rustls::ClientConfig;
use rustls::pki_types::DnsName;
use rustls::server::ResolvesServerCert;
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_rustls_acme::caches::DirCache;
use tokio_rustls_acme::{AcmeConfig, AcmeState, EventError, EventOk, OrderError};

/// In the data folder. It keeps a restart from spending the authority's weekly allowance of certificates.
const FOLDER: &str = "acme";

#[derive(Clone)]
pub struct Domain(String);

impl FromStr for Domain {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_domain = DnsName::try_from(name).is_ok() && name.contains('.') && !name.ends_with('.');
        let expected = "expected a domain in ASCII, such as shop.example.com, with no https://, port or *";
        is_domain.then(|| Self(name.to_ascii_lowercase())).ok_or(expected)
    }
}

impl AsRef<str> for Domain {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

pub fn directory(address: &str) -> Result<Url, &'static str> {
    address
        .parse()
        .ok()
        .filter(|url: &Url| url.scheme() == "https")
        .ok_or("expected an address that begins with https://")
}

pub struct Acme(AcmeConfig<std::convert::Infallible>);

impl Acme {
    pub fn new(domains: &[Domain], email: Option<&str>, directory: &Url) -> Result<Self> {
        let client = ClientConfig::builder_with_provider(super::crypto()).with_safe_default_protocol_versions()?;
        let client = client.with_platform_verifier().context("cannot load the system's certificates")?;
        let config = AcmeConfig::new_with_client_tls_config(domains, Arc::new(client.with_no_client_auth()));
        Ok(Self(config.directory(directory).contact(email.map(|email| format!("mailto:{email}")))))
    }

    /// Handshakes fail until the first certificate has come.
    pub fn start(self, app: &App) -> Result<Arc<dyn ResolvesServerCert>> {
        let (folder, mut builder) = (app.config.data.join(FOLDER), DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let state = self.0.cache(DirCache::new(folder)).state();
        let certificates = state.resolver();
        app.tasks.spawn(app.stopping.clone().run_until_cancelled_owned(keep_renewing(state)));
        Ok(certificates)
    }
}

async fn keep_renewing(mut state: AcmeState<std::io::Error>) {
    while let Some(event) = state.next().await {
        match event {
            Ok(EventOk::DeployedCachedCert) => tracing::info!("using the stored certificate"),
            Ok(EventOk::DeployedNewCert) => tracing::info!("using a new certificate"),
            Ok(EventOk::CertCacheStore) => tracing::info!("stored the certificate"),
            Ok(EventOk::AccountCacheStore) => {}
            Err(EventError::Order(OrderError::BadAuth(refusal))) => {
                let reasons = refusal.challenges.into_iter().filter_map(|challenge| challenge.error?.detail);
                tracing::error!(
                    "the authority could not check the domain, which must lead to this server's port 443: {}",
                    Vec::from_iter(reasons).join("; ")
                );
            }
            Err(error) => tracing::error!("cannot get or keep a certificate: {error}"),
        }
    }
}
