//! The embedded MQTT broker. Each device signs in as itself and is held to its own topics.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Context;
use async_trait::async_trait;
use base::{DeviceId, Result};
use db::params;
use mqtt5::QoS;
use mqtt5::broker::auth::{AuthProvider, AuthResult};
use mqtt5::broker::config::{BrokerConfig, StorageBackend, StorageConfig};
use mqtt5::broker::events::{
    BrokerEventHandler, ClientConnectEvent, ClientDisconnectEvent, ClientPublishEvent, ClientSubscribeEvent,
    PublishAction,
};
use mqtt5::broker::router::MessageRouter;
use mqtt5::broker::server::MqttBroker;
use mqtt5::packet::connect::ConnectPacket;
use mqtt5::packet::publish::PublishPacket;
use mqtt5::types::ReasonCode;
use platform::{Actor, App, Cause, secrets};

use crate::drivers::{Driver, Outgoing, Report};
use crate::registry::Device;
use crate::{Gateway, Transport, messages, power, silence};

const LARGEST_PACKET: usize = 64 * 1024;

type Hook<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;

pub struct Broker {
    router: Arc<MessageRouter>,
    address: SocketAddr,
}

pub async fn start(app: &App, address: SocketAddr) -> anyhow::Result<Broker> {
    let hooks = Arc::new(Hooks(app.clone()));
    let config = BrokerConfig::new()
        .with_bind_address(address)
        .with_max_packet_size(LARGEST_PACKET)
        .with_sys_topics_enabled(false)
        // With persistence, a device that reconnects would be handed old unlocks.
        .with_storage(StorageConfig::new().with_backend(StorageBackend::Memory).with_persistence(false))
        .with_event_handler(hooks.clone());
    let broker =
        MqttBroker::with_config(config).await.with_context(|| format!("cannot listen for MQTT on {address}"))?;
    let mut broker = broker.with_auth_provider(hooks);
    let address = broker.local_addr().with_context(|| format!("cannot listen for MQTT on {address}"))?;
    let (router, mut ready, stopping) = (broker.router(), broker.ready_receiver(), app.stopping.clone());
    let shutdown = broker.shutdown_handle();
    app.tasks.spawn(async move {
        if let Err(error) = broker.run().await {
            tracing::error!("the MQTT broker stopped: {error}");
        }
    });
    ready.wait_for(|is_up| *is_up).await.context("the MQTT broker did not start")?;
    app.tasks.spawn(async move {
        stopping.cancelled().await;
        shutdown.shutdown();
    });
    Ok(Broker { router, address })
}

#[async_trait]
impl Transport for Broker {
    async fn publish(&self, Outgoing { topic, payload }: Outgoing) {
        self.router.route_message(&PublishPacket::new(topic, payload, QoS::AtLeastOnce), None).await;
    }

    async fn disconnect(&self, device: DeviceId) {
        self.router.disconnect_client(&device.to_string()).await;
    }

    fn address(&self) -> SocketAddr {
        self.address
    }
}

struct Hooks(App);

impl Hooks {
    fn gateway(&self) -> &Gateway {
        self.0.module()
    }

    /// A client id is a device id that [`Self::sign_in`] has vouched for.
    fn identify(&self, client_id: &str) -> Option<(DeviceId, &'static dyn Driver)> {
        let device = client_id.parse().ok()?;
        self.gateway().links.with(device, |link| (device, link.driver.driver()))
    }

    async fn sign_in(&self, connect: &ConnectPacket) -> Result<AuthResult> {
        let id = connect.username.as_deref().and_then(|name| name.parse::<DeviceId>().ok());
        let hash = secrets::hash(&[connect.password.as_deref().unwrap_or_default()]);
        let clauses = "where id = $1 and secret_hash = $2 and not retired";
        let Some(device) = self.0.db.read().await?.find::<Device>(clauses, params![id, hash[..]]).await? else {
            return Ok(AuthResult::fail(ReasonCode::BadUsernameOrPassword));
        };
        // Any other client id could push another device off its connection.
        if connect.client_id != device.id.to_string() {
            return Ok(AuthResult::fail(ReasonCode::ClientIdentifierNotValid));
        }
        if connect.will.as_ref().is_some_and(|will| !device.driver.driver().may_leave_will(device.id, &will.topic)) {
            return Ok(AuthResult::fail(ReasonCode::NotAuthorized));
        }
        self.gateway().links.register(&device);
        Ok(AuthResult::success_with_user(&connect.client_id))
    }

    async fn subscribed(&self, device: DeviceId) -> Result<()> {
        self.gateway().links.with(device, |link| link.hears_commands = true);
        let cause = Cause::new(Actor::Device(device));
        silence::heard(&self.0, &cause, device).await?;
        self.0.write(&cause, async |tx| power::drive_device(tx, device).await).await?;
        self.gateway().links.with(device, |link| link.shop_id).inspect(|&shop| self.0.board_changed(shop));
        Ok(())
    }

    async fn published(&self, event: &ClientPublishEvent) -> Result<()> {
        let Some((device, driver)) = self.identify(&event.client_id) else { return Ok(()) };
        let Some(report) = driver.read(device, &event.topic, &event.payload) else { return Ok(()) };
        messages::receive(&self.0, device, &event.topic, &event.payload, report.as_ref().map_err(String::as_str))
            .await?;
        if let Ok(Report::Event(event)) = &report
            && let Some((receipt, transport)) = driver.receipt(device, event).zip(self.gateway().transport.get())
        {
            transport.publish(receipt).await;
        }
        Ok(())
    }
}

impl AuthProvider for Hooks {
    fn authenticate<'a>(&'a self, connect: &'a ConnectPacket, _: SocketAddr) -> Hook<'a, mqtt5::Result<AuthResult>> {
        Box::pin(async {
            Ok(self.sign_in(connect).await.unwrap_or_else(|error| {
                tracing::error!("cannot sign a device in: {error}");
                AuthResult::fail(ReasonCode::ServerUnavailable)
            }))
        })
    }

    /// Refusing here would send a 3.1.1 client an MQTT 5 packet. Instead, `on_client_publish` routes nothing.
    fn authorize_publish<'a>(&'a self, _: &str, _: Option<&'a str>, _: &'a str) -> Hook<'a, bool> {
        Box::pin(async { true })
    }

    fn authorize_subscribe<'a>(&'a self, client_id: &str, _: Option<&'a str>, filter: &'a str) -> Hook<'a, bool> {
        let is_own = self.identify(client_id).is_some_and(|(device, driver)| driver.may_subscribe(device, filter));
        Box::pin(async move { is_own })
    }
}

impl BrokerEventHandler for Hooks {
    fn on_client_connect<'a>(&'a self, event: ClientConnectEvent) -> Hook<'a, ()> {
        if let Some((device, _)) = self.identify(&event.client_id) {
            self.gateway()
                .links
                .with(device, |link| (link.connections, link.hears_commands) = (link.connections + 1, false));
            metrics::gauge!("wuren_device_connections").increment(1);
        }
        Box::pin(async {})
    }

    fn on_client_disconnect<'a>(&'a self, event: ClientDisconnectEvent) -> Hook<'a, ()> {
        if let Some((device, _)) = self.identify(&event.client_id) {
            let shop = self.gateway().links.with(device, |link| {
                link.connections = link.connections.saturating_sub(1);
                link.hears_commands &= link.connections > 0;
                link.shop_id
            });
            shop.inspect(|&shop| self.0.board_changed(shop));
            metrics::gauge!("wuren_device_connections").decrement(1);
        }
        Box::pin(async {})
    }

    fn on_client_subscribe<'a>(&'a self, event: ClientSubscribeEvent) -> Hook<'a, ()> {
        Box::pin(async move {
            let Some((device, driver)) = self.identify(&event.client_id) else { return };
            if event.subscriptions.iter().any(|wanted| driver.hears_commands(device, &wanted.topic_filter))
                && let Err(error) = self.subscribed(device).await
            {
                // Its relays have not been driven, and making it subscribe again is the retry.
                tracing::error!(%device, "cannot restore a device's outputs: {error}");
                crate::registry::disconnect(&self.0, device);
            }
        })
    }

    /// Awaited by the device's connection, which keeps its messages in order and slows a device that floods.
    fn on_client_publish<'a>(&'a self, event: ClientPublishEvent) -> Hook<'a, PublishAction> {
        Box::pin(async move {
            if let Err(error) = self.published(&event).await {
                tracing::error!(device = %event.client_id, "cannot take a message: {error}");
            }
            PublishAction::Handled
        })
    }
}
