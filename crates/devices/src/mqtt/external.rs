//! The server as a client of a broker such as Mosquitto, which then has to hold each device to its topics.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use async_trait::async_trait;
use base::{DeviceId, Id, Result};
use parking_lot::RwLock;
use percent_encoding::percent_decode_str;
use platform::App;
use rumqttc::{AsyncClient, Event, EventLoop, MqttOptions, Packet, Publish, QoS};
use tokio::sync::{mpsc, watch};

use super::accounts::{self, Accounts};
use super::{LARGEST_PACKET, Listening, Transport};
use crate::Gateway;
use crate::drivers::Outgoing;
use crate::reports::Report;

const KEEP_ALIVE: Duration = Duration::from_secs(5);
const BETWEEN_TRIES: Duration = Duration::from_secs(1);
const START_PATIENCE: Duration = Duration::from_secs(5);
const TIME_TO_SUBSCRIBE: Duration = Duration::from_secs(1);
const MOST_WAITING: usize = 10_000;
/// Each takes the messages of some of the devices, in order.
const READERS: usize = 32;

/// `mqtt://user:password@host:port`, or `mqtts://` for TLS.
#[derive(Clone)]
pub struct BrokerUrl(url::Url);

impl FromStr for BrokerUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        match text.parse::<url::Url>() {
            Ok(url) if matches!(url.scheme(), "mqtt" | "mqtts") && url.has_host() => Ok(Self(url)),
            _ => bail!("expected mqtt://HOST:PORT or mqtts://HOST:PORT"),
        }
    }
}

impl BrokerUrl {
    fn is_secure(&self) -> bool {
        self.0.scheme() == "mqtts"
    }

    fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    fn port(&self) -> u16 {
        self.0.port().unwrap_or(if self.is_secure() { 8883 } else { 1883 })
    }

    fn login(&self) -> (String, String) {
        let decoded = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
        (decoded(self.0.username()), decoded(self.0.password().unwrap_or_default()))
    }

    /// A client is good for one connection: one that reconnected would send what it had queued, however old.
    pub(crate) fn client(
        &self,
        client_id: &str,
        login: Option<(String, String)>,
        will: Option<rumqttc::LastWill>,
    ) -> (AsyncClient, EventLoop) {
        let mut options = MqttOptions::new(client_id, self.host(), self.port());
        options.set_keep_alive(KEEP_ALIVE).set_max_packet_size(LARGEST_PACKET, LARGEST_PACKET);
        if let Some((user, password)) = login {
            options.set_credentials(user, password);
        }
        if let Some(will) = will {
            options.set_last_will(will);
        }
        if self.is_secure() {
            options.set_transport(rumqttc::Transport::tls_with_default_config());
        }
        let (client, mut events) = AsyncClient::new(options, MOST_WAITING);
        events.network_options.set_tcp_nodelay(true);
        (client, events)
    }
}

pub struct External {
    url: BrokerUrl,
    client: RwLock<Option<AsyncClient>>,
    accounts: Option<Accounts>,
    is_up: watch::Sender<bool>,
}

/// Waits a little for the broker. The server starts without it, and keeps trying.
pub async fn start(app: &App, url: BrokerUrl, has_dynamic_security: bool) {
    let accounts = has_dynamic_security.then(|| Accounts::new(url.login().0));
    let broker = Arc::new(External { url, client: RwLock::default(), accounts, is_up: watch::Sender::new(false) });
    app.module::<Gateway>().transport.get_or_init(|| broker.clone());
    app.tasks.spawn(broker.clone().keep_connected(app.clone()));
    drop(tokio::time::timeout(START_PATIENCE, broker.is_up.subscribe().wait_for(|&is_up| is_up)).await);
}

impl External {
    async fn keep_connected(self: Arc<Self>, app: App) {
        let spawn_reader = |_| {
            let ((reader, mut messages), app) = (mpsc::channel(MOST_WAITING / READERS), app.clone());
            app.tasks.clone().spawn(async move {
                while let Some((device, message)) = messages.recv().await {
                    if let Err(error) = published(&app, device, &message).await {
                        tracing::error!(%device, "cannot take a message: {error}");
                    }
                }
            });
            reader
        };
        let (readers, mut is_told) = (Vec::from_iter((0..READERS).map(spawn_reader)), false);
        while let Some(Err(error)) = app.stopping.run_until_cancelled(self.stay_connected(&app, &readers)).await {
            *self.client.write() = None;
            self.accounts.iter().for_each(Accounts::give_up);
            if self.is_up.send_replace(false) || !std::mem::replace(&mut is_told, true) {
                tracing::warn!("no connection to the MQTT broker, and trying again: {error:#}");
            }
            follow(&app, false);
            app.stopping.run_until_cancelled(tokio::time::sleep(BETWEEN_TRIES)).await;
        }
    }

    async fn stay_connected(&self, app: &App, readers: &[mpsc::Sender<(DeviceId, Publish)>]) -> anyhow::Result<()> {
        let (name, login) = (format!("wuren-{:08x}", rand::random::<u32>()), self.url.login());
        let (client, mut events) = self.url.client(&name, Some(login).filter(|(user, _)| !user.is_empty()), None);
        let links = &app.module::<Gateway>().links;
        let preparing = async {
            if let Some(accounts) = &self.accounts {
                accounts.prepare(app, &client).await?;
            }
            *self.client.write() = Some(client.clone());
            follow(app, true);
            client.subscribe("#", QoS::AtLeastOnce).await?;
            std::future::pending().await
        };
        let reading = async {
            loop {
                match events.poll().await? {
                    Event::Incoming(Packet::Publish(message)) if message.topic == accounts::ANSWERS => {
                        self.accounts.iter().for_each(|accounts| accounts.answered(&message.payload));
                    }
                    // Every node is subscribed, so that it can take the lead without delay.
                    Event::Incoming(Packet::Publish(message)) if app.leads() => {
                        let mut levels =
                            message.topic.split('/').skip_while(|level| matches!(*level, "wuren" | "stat" | "tele"));
                        if let Some(device) = levels.next().and_then(|topic| links.with_topic(topic)) {
                            // Nothing is sent while this waits, and hanging up discards what would be late.
                            let handing =
                                readers[device.key() as usize % READERS].send_timeout((device, message), KEEP_ALIVE);
                            handing.await.ok().context("the server is not keeping up with it")?;
                        }
                    }
                    Event::Incoming(Packet::SubAck(answer)) => {
                        let is_refused = answer.return_codes.contains(&rumqttc::SubscribeReasonCode::Failure);
                        anyhow::ensure!(!is_refused, "its user may not subscribe to what it needs");
                        self.is_up.send_replace(self.client.read().is_some());
                    }
                    _ => {}
                }
            }
        };
        tokio::select! { outcome = preparing => outcome, outcome = reading => outcome }
    }
}

/// A node that does not lead goes by the leader's connection.
fn follow(app: &App, is_up: bool) {
    if app.leads() {
        app.module::<Gateway>().links.follow_external_broker(is_up, app.clock.now());
    }
}

async fn published(app: &App, device: DeviceId, Publish { topic, payload, retain, .. }: &Publish) -> Result<()> {
    // One that this node has not been watching may have rebooted unheard, as while no node led.
    let known =
        app.module::<Gateway>().links.with(device, |link| (link.wiring.clone(), link.is_connected && link.is_watched));
    let Some((wiring, is_known)) = known else { return Ok(()) };
    let Some(reports) = super::read(&wiring, topic, payload) else { return Ok(()) };
    match reports.as_deref() {
        Ok([Report::Online(true)]) => {
            // Tasmota and Zigbee2MQTT say this before they subscribe, so the first greeting may be lost.
            let later = app.clone();
            app.tasks.spawn(async move {
                later
                    .stopping
                    .run_until_cancelled(tokio::time::sleep(TIME_TO_SUBSCRIBE))
                    .await
                    .inspect(|()| super::greet(&later, device));
            });
            super::arrived(app, device).await
        }
        Ok([Report::Online(false)]) => {
            super::left(app, device);
            // A will can come after the device's next connection, so its commands are still tried.
            app.module::<Gateway>().links.with(device, |link| link.is_listening = true);
            Ok(())
        }
        // What the broker kept is of any age.
        _ if *retain => Ok(()),
        _ => {
            super::take(app, &wiring, topic, payload, reports).await?;
            if is_known { Ok(()) } else { super::arrived(app, device).await }
        }
    }
}

#[async_trait]
impl Transport for External {
    /// At QoS 0 a broker keeps nothing for a device that is away, whatever session it has. The server does its own retries.
    fn publish(&self, device: DeviceId, Outgoing { topic, payload, .. }: Outgoing) {
        if self
            .client
            .read()
            .as_ref()
            .is_some_and(|client| client.try_publish(topic, QoS::AtMostOnce, false, payload).is_err())
        {
            tracing::warn!(%device, "the MQTT broker is not keeping up, and a message was dropped");
        }
    }

    fn listening(&self) -> Listening {
        let (mqtt_host, mqtt_port) = (Some(self.url.host().into()), self.url.port());
        Listening {
            mqtt_host,
            mqtt_port,
            mqtt_tls_port: self.url.is_secure().then_some(mqtt_port),
            mqtt_local_only: false,
        }
    }

    fn is_up(&self) -> bool {
        *self.is_up.borrow()
    }

    fn has_accounts(&self) -> bool {
        self.accounts.is_some()
    }

    async fn enrol(&self, app: &App, device: DeviceId) -> Result<()> {
        let Some(accounts) = &self.accounts else { return Ok(()) };
        let client = self.client.read().clone().context("there is no connection to the MQTT broker")?;
        Ok(accounts.replace(app, &client, device).await?)
    }
}
