//! Built-in HTTPS, beside the plain listener: its flags, its listener, and the redirect to it.

mod acme;
mod files;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use acme::{Acme, Domain};
use anyhow::{Context, Result};
use axum::Router;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::Redirect;
use base::Moment;
use devices::mqtt::Port;
use files::CertificateFiles;
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::server::ResolvesServerCert;
use tokio_rustls::TlsAcceptor;
use tokio_rustls_acme::acme::{ACME_TLS_ALPN_NAME, LETS_ENCRYPT_PRODUCTION_DIRECTORY};

use crate::connections::{self, HEAD_PATIENCE};
use crate::server::{self, Server};

const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(10);
const USUAL_PORT: u16 = 443;

#[derive(clap::Args)]
pub struct Https {
    /// Serves HTTPS with a certificate for this domain, fetched and renewed by ACME. It agrees to the authority's terms. Repeat it or use commas
    #[arg(long, env = "WUREN_ACME_DOMAIN", value_name = "DOMAIN", value_delimiter = ',', group = "certificate")]
    acme_domain: Vec<Domain>,

    /// Where the authority can write to you
    #[arg(long, env = "WUREN_ACME_EMAIL", value_name = "ADDRESS", requires = "acme_domain")]
    acme_email: Option<String>,

    /// The authority's ACME directory
    #[arg(long, env = "WUREN_ACME_DIRECTORY", value_name = "URL", requires = "acme_domain",
        default_value = LETS_ENCRYPT_PRODUCTION_DIRECTORY, value_parser = acme::directory)]
    acme_directory: reqwest::Url,

    /// Serves HTTPS with this certificate and its chain, as PEM. A renewed one is used without a restart
    #[arg(long, env = "WUREN_HTTPS_CERTIFICATE", value_name = "FILE", requires = "https_key", group = "certificate")]
    https_certificate: Option<PathBuf>,

    /// Its private key, as PEM
    #[arg(long, env = "WUREN_HTTPS_KEY", value_name = "FILE", requires = "https_certificate")]
    https_key: Option<PathBuf>,

    /// Where HTTPS listens, given a domain or a certificate
    #[arg(
        long,
        env = "WUREN_HTTPS_LISTEN",
        value_name = "ADDR",
        default_value = "0.0.0.0:443",
        requires = "certificate"
    )]
    https_listen: SocketAddr,

    /// Where plain HTTP is redirected to HTTPS, such as 0.0.0.0:80
    #[arg(long, env = "WUREN_REDIRECT_LISTEN", value_name = "ADDR", requires = "certificate")]
    redirect_listen: Option<SocketAddr>,
}

enum Source {
    Files(CertificateFiles),
    Acme(Acme),
}

/// HTTPS whose certificate files have been read and whose ports are taken.
pub struct Prepared {
    source: Source,
    port: Port,
    redirect_port: Option<Port>,
}

impl Https {
    pub fn is_on(&self) -> bool {
        self.https_certificate.is_some() || !self.acme_domain.is_empty()
    }

    /// Known only with ACME.
    pub fn origin(&self) -> Option<String> {
        self.acme_domain.first().map(|domain| origin(domain.as_ref(), self.https_listen.port()))
    }

    /// When the certificate in the files ends, if there are files.
    pub fn certificate_ends_at(&self) -> Result<Option<Moment>> {
        self.open_files()?.map(|files| files.ends_at()).transpose()
    }

    fn open_files(&self) -> Result<Option<CertificateFiles>> {
        let paths = self.https_certificate.clone().zip(self.https_key.clone());
        paths.map(|(certificate, key)| CertificateFiles::open(certificate, key)).transpose()
    }

    /// It comes before the server's start, so that a mistake in these flags leaves the data untouched.
    pub fn prepare(&self) -> Result<Option<Prepared>> {
        let source = match self.open_files()? {
            Some(files) => Source::Files(files),
            None if self.acme_domain.is_empty() => return Ok(None),
            None => Source::Acme(Acme::new(&self.acme_domain, self.acme_email.as_deref(), &self.acme_directory)?),
        };
        let take = |address| Port::take(address).with_context(|| format!("cannot listen on {address}"));
        let (port, redirect_port) = (take(self.https_listen)?, self.redirect_listen.map(take).transpose()?);
        Ok(Some(Prepared { source, port, redirect_port }))
    }
}

impl Prepared {
    /// Returns where it listens. It stops with the server.
    pub fn start(self, server: &Server) -> Result<SocketAddr> {
        let open = |port: Port| {
            let address = port.0.local_addr()?;
            port.open().with_context(|| format!("cannot listen on {address}"))
        };
        let (listener, redirect_listener) = (open(self.port)?, self.redirect_port.map(open).transpose()?);
        let (address, mut protocols) = (listener.local_addr()?, vec![b"http/1.1".to_vec()]);
        let certificates: Arc<dyn ResolvesServerCert> = match self.source {
            Source::Files(files) => Arc::new(files),
            Source::Acme(acme) => {
                protocols.push(ACME_TLS_ALPN_NAME.into());
                acme.start(&server.app)?
            }
        };
        let builder = ServerConfig::builder_with_provider(crypto()).with_safe_default_protocol_versions()?;
        let mut config = builder.with_no_client_auth().with_cert_resolver(certificates);
        config.alpn_protocols = protocols;

        let acceptor = TlsAcceptor::from(Arc::new(config));
        let handshake = move |stream| {
            let accepting = acceptor.accept(stream);
            async move { tokio::time::timeout(HANDSHAKE_PATIENCE, accepting).await.ok()?.ok() }
        };
        let router = server::router(&server.app);
        server.serve(|stop| connections::serve_after(handshake, listener, router, HEAD_PATIENCE, stop));
        if let Some(listener) = redirect_listener {
            let router = Router::new().fallback(move |headers, uri| redirect(address.port(), headers, uri));
            server.serve(|stop| connections::serve(listener, router, HEAD_PATIENCE, stop));
        }
        Ok(address)
    }
}

fn crypto() -> Arc<CryptoProvider> {
    connectors::install_tls();
    CryptoProvider::get_default().expect("it has just been installed").clone()
}

fn origin(host: &str, port: u16) -> String {
    if port == USUAL_PORT { format!("https://{host}") } else { format!("https://{host}:{port}") }
}

async fn redirect(port: u16, headers: HeaderMap, uri: Uri) -> Result<Redirect, StatusCode> {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let path = uri.path_and_query().filter(|_| uri.path().starts_with('/'));
    let (host, path) = host.zip(path).ok_or(StatusCode::BAD_REQUEST)?;
    Ok(Redirect::permanent(&format!("{}{path}", origin(host.host(), port))))
}
