//! The embedded broker. Devices talk only to the server, so it routes, retains and queues nothing, and a connection costs a
//! few kilobytes.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use base::DeviceId;
use parking_lot::Mutex;
use platform::App;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::{Listening, Tls, Transport, session};
use crate::drivers::Outgoing;

const BACKLOG: u32 = 4096;
/// Connections that have yet to sign in.
const MOST_STRANGERS: usize = 2048;
const SIGN_IN_PATIENCE: Duration = Duration::from_secs(10);

pub struct Embedded {
    sessions: Mutex<HashMap<DeviceId, Seat>>,
    listening: Listening,
}

/// The way to one connection's task.
pub struct Seat {
    pub outbox: mpsc::Sender<Outgoing>,
    pub eviction: CancellationToken,
}

/// An address that is taken, and refuses connections until it is opened.
pub struct Port(pub TcpSocket);

impl Port {
    pub fn take(address: SocketAddr) -> std::io::Result<Self> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address).map(|()| Self(socket))
    }

    pub fn open(self) -> std::io::Result<TcpListener> {
        self.0.listen(BACKLOG)
    }
}

fn acceptor(Tls { certificate, key, .. }: &Tls) -> anyhow::Result<TlsAcceptor> {
    let chain = CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect);
    let chain = chain.with_context(|| format!("cannot read a PEM certificate from {}", certificate.display()))?;
    let key =
        PrivateKeyDer::from_pem_file(key).with_context(|| format!("cannot read a PEM key from {}", key.display()))?;
    #[expect(deprecated, reason = "ring is the one provider in the binary")]
    let config = rustls::ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key);
    Ok(Arc::new(config.context("cannot use this certificate and key for MQTT")?).into())
}

pub fn start(app: &App, address: SocketAddr, tls: Option<Tls>) -> anyhow::Result<()> {
    let bind = |address| {
        Port::take(address).and_then(Port::open).with_context(|| format!("cannot listen for MQTT on {address}"))
    };
    let plain = bind(address)?;
    let secure = tls.as_ref().map(|tls| anyhow::Ok((bind(tls.listen)?, acceptor(tls)?))).transpose()?;
    let listening = Listening {
        mqtt_host: None,
        mqtt_port: plain.local_addr()?.port(),
        mqtt_tls_port: secure
            .as_ref()
            .map(|(listener, _)| listener.local_addr())
            .transpose()?
            .map(|address| address.port()),
        mqtt_local_only: address.ip().is_loopback() && tls.is_none_or(|tls| tls.listen.ip().is_loopback()),
    };
    let broker = Arc::new(Embedded { sessions: Mutex::default(), listening });
    app.module::<crate::Gateway>().transport.get_or_init(|| broker.clone());
    app.tasks.spawn(broker.clone().accept(app.clone(), plain, None));
    if let Some((listener, acceptor)) = secure {
        app.tasks.spawn(broker.clone().accept(app.clone(), listener, Some(acceptor)));
    }
    Ok(())
}

impl Embedded {
    async fn accept(self: Arc<Self>, app: App, listener: TcpListener, tls: Option<TlsAcceptor>) {
        let strangers = Arc::new(Semaphore::new(MOST_STRANGERS));
        let next = async || anyhow::Ok((strangers.clone().acquire_owned().await?, listener.accept().await?.0));
        while let Some(accepted) = app.stopping.run_until_cancelled(next()).await {
            let Ok((place, stream)) = accepted.inspect_err(|error| tracing::error!("cannot accept a device: {error}"))
            else {
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            };
            let (broker, app, tls) = (self.clone(), app.clone(), tls.clone());
            app.tasks.clone().spawn(async move {
                let signing_in = Box::pin(tokio::time::timeout(SIGN_IN_PATIENCE, session::open(&app, stream, tls)));
                if let Some(Ok(Ok(Some(session)))) = app.stopping.run_until_cancelled(signing_in).await {
                    drop(place);
                    session.serve(&app, &broker).await;
                }
            });
        }
    }

    /// A device replaces its own stale connection.
    pub fn seat(&self, app: &App, device: DeviceId, seat: Seat) {
        let mut sessions = self.sessions.lock();
        if let Some(stale) = sessions.insert(device, seat) {
            stale.eviction.cancel();
            super::left(app, device);
        }
        metrics::gauge!("wuren_device_connections").set(sessions.len() as f64);
    }

    /// Frees the device's seat, unless a newer connection has it.
    pub fn unseat(&self, app: &App, device: DeviceId) {
        let mut sessions = self.sessions.lock();
        if sessions.get(&device).is_some_and(|seat| seat.outbox.is_closed()) {
            sessions.remove(&device);
            super::left(app, device);
            metrics::gauge!("wuren_device_connections").set(sessions.len() as f64);
        }
    }
}

impl Transport for Embedded {
    fn publish(&self, device: DeviceId, message: Outgoing) {
        if let Some(seat) = self.sessions.lock().get(&device)
            && seat.outbox.try_send(message).is_err()
        {
            // It is not keeping up, and connecting again restores its relays.
            seat.eviction.cancel();
        }
    }

    fn disconnect(&self, device: DeviceId) {
        self.sessions.lock().get(&device).inspect(|seat| seat.eviction.cancel());
    }

    fn listening(&self) -> Listening {
        self.listening.clone()
    }
}

/// A plain close would leave the system resending what is unsent for minutes, an unlock among it.
pub fn reset_on_close(stream: &TcpStream) -> std::io::Result<()> {
    socket2::SockRef::from(stream).set_linger(Some(Duration::ZERO))
}
