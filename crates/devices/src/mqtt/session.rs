//! One device's MQTT 3.1.1 connection. It signs in as itself, and is held to its own topics.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use base::DeviceId;
use bytes::BytesMut;
use db::params;
use platform::{App, secrets};
use rumqttc::mqttbytes::{self, Protocol};
use rumqttc::{
    ConnAck, Connect, ConnectReturnCode, Packet, PubAck, PubComp, PubRec, Publish, QoS, SubAck, Subscribe,
    SubscribeReasonCode, UnsubAck,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_rustls::TlsAcceptor;

use super::broker::{self, Embedded, Seat};
use super::{LARGEST_PACKET, LARGEST_READ};
use crate::Gateway;
use crate::drivers::boards::Stream;
use crate::drivers::{DriverKind, Outgoing, Topics};
use crate::reports::Report;

const LARGEST_SIGN_IN: usize = 4096;
const USUAL_PACKET: usize = 512;
/// Room for every channel of the largest device at once.
const MOST_WAITING: usize = 2048;
const MOST_SUBSCRIPTIONS: usize = 64;
const WRITE_PATIENCE: Duration = Duration::from_secs(5);
/// For a device that asks for no keep-alive.
const LONGEST_SILENCE: Duration = Duration::from_secs(3600);

struct Wire {
    stream: Box<dyn Stream>,
    unread: BytesMut,
}

impl Wire {
    /// Cancelling it loses nothing.
    async fn read(&mut self, largest: usize) -> Result<Packet> {
        loop {
            match Packet::read(&mut self.unread, largest) {
                Err(mqttbytes::Error::InsufficientBytes(_)) => {}
                Ok(packet) if packet.size() > USUAL_PACKET => {
                    self.unread = self.unread[..].into();
                    return Ok(packet);
                }
                packet => return Ok(packet?),
            }
            self.unread.reserve(USUAL_PACKET);
            ensure!(self.stream.read_buf(&mut self.unread).await? > 0, "it hung up");
        }
    }

    async fn write(&mut self, packet: Packet) -> Result<()> {
        let mut bytes = BytesMut::with_capacity(packet.size());
        packet.write(&mut bytes, LARGEST_PACKET)?;
        let sending = async { self.stream.write_all(&bytes).await.and(self.stream.flush().await) };
        Ok(timeout(WRITE_PATIENCE, sending).await??)
    }
}

pub struct Session {
    wire: Wire,
    device: DeviceId,
    secret_hash: [u8; 32],
    patience: Duration,
    subscriptions: Vec<(String, QoS)>,
    last_packet_id: u16,
}

/// `None` if it was turned away.
pub async fn open(app: &App, stream: TcpStream, tls: Option<TlsAcceptor>) -> Result<Option<Session>> {
    stream.set_nodelay(true)?;
    broker::reset_on_close(&stream)?;
    let stream: Box<dyn Stream> = match tls {
        Some(acceptor) => Box::new(acceptor.accept(stream).await?),
        None => Box::new(stream),
    };
    let mut wire = Wire { stream, unread: BytesMut::new() };
    let Packet::Connect(connect) = wire.read(LARGEST_SIGN_IN).await? else { bail!("it did not sign in") };
    let secret_hash = secrets::hash(&[connect.login.as_ref().map_or("", |login| &login.password).as_bytes()]);
    let device = match sign_in(app, &connect, &secret_hash).await {
        Ok(device) => device,
        Err(code) => {
            wire.write(Packet::ConnAck(ConnAck::new(code, false))).await?;
            // The reset that follows could overtake the answer, so the device gets to hang up first.
            return wire.read(LARGEST_SIGN_IN).await.map(|_| None);
        }
    };
    let patience = match connect.keep_alive {
        0 => LONGEST_SILENCE,
        seconds => Duration::from_millis(1500 * u64::from(seconds)),
    };
    Ok(Some(Session { wire, device, secret_hash, patience, subscriptions: Vec::new(), last_packet_id: 0 }))
}

async fn has_secret(app: &App, device: DeviceId, hash: &[u8]) -> base::Result<bool> {
    let sql = "select 1 from devices where id = $1 and secret_hash = $2 and not retired";
    app.db.read().await?.exists(sql, params![device, hash]).await
}

fn topics(app: &App, device: DeviceId) -> Option<Topics> {
    let wiring = app.module::<Gateway>().links.wiring(device)?;
    Some(wiring.driver.mqtt()?.topics(&wiring))
}

async fn sign_in(app: &App, connect: &Connect, hash: &[u8]) -> Result<DeviceId, ConnectReturnCode> {
    if connect.protocol != Protocol::V4 {
        return Err(ConnectReturnCode::RefusedProtocolVersion);
    }
    let named = connect.login.as_ref().and_then(|login| login.username.parse().ok());
    let (device, topics) =
        named.and_then(|id| Some((id, topics(app, id)?))).ok_or(ConnectReturnCode::BadUserNamePassword)?;
    match has_secret(app, device, hash).await {
        Err(error) => {
            tracing::error!("cannot sign a device in: {error}");
            Err(ConnectReturnCode::ServiceUnavailable)
        }
        Ok(false) => Err(ConnectReturnCode::BadUserNamePassword),
        Ok(true) if connect.client_id != device.to_string() => Err(ConnectReturnCode::BadClientId),
        Ok(true) if connect.last_will.as_ref().is_some_and(|will| !topics.wills.contains(&will.topic)) => {
            Err(ConnectReturnCode::NotAuthorized)
        }
        Ok(true) => Ok(device),
    }
}

impl Session {
    pub async fn serve(mut self, app: &App, broker: &Embedded) {
        let ((outbox, mut waiting), eviction) = (mpsc::channel(MOST_WAITING), app.stopping.child_token());
        broker.seat(app, self.device, Seat { outbox, eviction: eviction.clone() });
        let serving = async {
            // Its secret may have been replaced before it had a seat to be evicted from.
            ensure!(Box::pin(has_secret(app, self.device, &self.secret_hash)).await?, "its secret has changed");
            self.wire.write(Packet::ConnAck(ConnAck::new(ConnectReturnCode::Success, false))).await?;
            let largest = match app.module::<Gateway>().links.wiring(self.device).map(|wiring| wiring.driver) {
                Some(DriverKind::Zigbee2mqtt) => LARGEST_PACKET,
                _ => LARGEST_READ,
            };
            let mut deadline = Instant::now() + self.patience;
            loop {
                tokio::select! {
                    biased;
                    () = eviction.cancelled() => return Ok(()),
                    Some(message) = waiting.recv() => self.deliver(app, message).await?,
                    packet = self.wire.read(largest) => {
                        // Awaiting it keeps a device's messages in order, and slows one that floods.
                        Box::pin(self.handle(app, packet?)).await?;
                        deadline = Instant::now() + self.patience;
                    }
                    () = sleep_until(deadline) => bail!("it fell silent"),
                }
            }
        };
        if let Err(error) = serving.await {
            tracing::debug!(device = %self.device, "a device's connection ended: {error}");
        }
        waiting.close();
        broker.unseat(app, self.device);
    }

    async fn deliver(&mut self, app: &App, Outgoing { topic, payload, deadline }: Outgoing) -> Result<()> {
        let granted = self.subscriptions.iter().find(|(filter, _)| mqttbytes::matches(&topic, filter));
        let Some(&(_, qos)) = granted.filter(|_| app.clock.now() < deadline) else { return Ok(()) };
        self.last_packet_id = self.last_packet_id % u16::MAX + 1;
        self.wire
            .write(Packet::Publish(Publish { pkid: self.last_packet_id, ..Publish::new(topic, qos, payload) }))
            .await
    }

    async fn handle(&mut self, app: &App, packet: Packet) -> Result<()> {
        let answer = match packet {
            Packet::Publish(message) => {
                if let Err(error) = self.published(app, &message).await {
                    tracing::error!(device = %self.device, "cannot take a message: {error}");
                }
                match message.qos {
                    QoS::AtMostOnce => return Ok(()),
                    QoS::AtLeastOnce => Packet::PubAck(PubAck::new(message.pkid)),
                    QoS::ExactlyOnce => Packet::PubRec(PubRec::new(message.pkid)),
                }
            }
            Packet::PubRel(release) => Packet::PubComp(PubComp::new(release.pkid)),
            Packet::Subscribe(request) => return self.subscribe(app, request).await,
            Packet::Unsubscribe(request) => {
                self.subscriptions.retain(|(filter, _)| !request.topics.contains(filter));
                Packet::UnsubAck(UnsubAck::new(request.pkid))
            }
            Packet::PingReq => Packet::PingResp,
            Packet::PubAck(_) => return Ok(()),
            _ => bail!("it said goodbye, or broke the protocol"),
        };
        self.wire.write(answer).await
    }

    /// What is on another device's topic goes nowhere.
    async fn published(&mut self, app: &App, Publish { topic, payload, .. }: &Publish) -> base::Result<()> {
        let links = &app.module::<Gateway>().links;
        let Some(wiring) = links.wiring(self.device) else { return Ok(()) };
        let Some(reports) = super::read(&wiring, topic, payload) else { return Ok(()) };
        if let Ok([Report::Online(false)]) = reports.as_deref() {
            links.with(self.device, |link| link.lose_sight(None, app.clock.now()));
            return Ok(());
        }
        super::take(app, &wiring, topic, payload, reports).await
    }

    async fn subscribe(&mut self, app: &App, request: Subscribe) -> Result<()> {
        let Some(topics) = topics(app, self.device) else { bail!("it is gone") };
        let (mut codes, mut hears_commands) = (Vec::new(), false);
        for wanted in request.filters {
            self.subscriptions.retain(|(filter, _)| *filter != wanted.path);
            let is_own = wanted.path.starts_with(&topics.listens_under) && mqttbytes::valid_filter(&wanted.path);
            if !is_own || self.subscriptions.len() >= MOST_SUBSCRIPTIONS {
                codes.push(SubscribeReasonCode::Failure);
                continue;
            }
            let qos = if wanted.qos == QoS::AtMostOnce { wanted.qos } else { QoS::AtLeastOnce };
            hears_commands |= mqttbytes::matches(&topics.command, &wanted.path);
            codes.push(SubscribeReasonCode::Success(qos));
            self.subscriptions.push((wanted.path, qos));
        }
        if hears_commands {
            // If its relays cannot be driven, making it connect again is the retry.
            super::arrived(app, self.device).await.inspect_err(|error| {
                tracing::error!(device = %self.device, "cannot restore a device's outputs: {error}");
            })?;
        }
        self.wire.write(Packet::SubAck(SubAck::new(request.pkid, codes))).await
    }
}
