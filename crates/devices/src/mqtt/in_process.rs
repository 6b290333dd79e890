//! A broker without sockets, for a simulation that carries every message itself.

use std::sync::Arc;

use base::{DeviceId, Found, Result};
use parking_lot::Mutex;
use platform::App;

use super::{Listening, Transport};
use crate::Gateway;
use crate::drivers::Outgoing;

/// A message that the server has published to a device.
pub struct Published {
    pub device: DeviceId,
    pub topic: String,
    pub payload: Vec<u8>,
}

#[derive(Default)]
struct Outbox(Mutex<Vec<Published>>);

impl Transport for Outbox {
    fn publish(&self, device: DeviceId, Outgoing { topic, payload, .. }: Outgoing) {
        self.0.lock().push(Published { device, topic, payload });
    }

    fn listening(&self) -> Listening {
        Listening { mqtt_host: None, mqtt_port: 0, mqtt_tls_port: None, mqtt_local_only: true }
    }
}

pub struct InProcessBroker {
    app: App,
    outbox: Arc<Outbox>,
}

impl InProcessBroker {
    /// Takes the place of [`Gateway::start`]. Nothing is polled, since that goes by real time.
    pub async fn start(app: &App) -> Result<Self> {
        let outbox = Arc::new(Outbox::default());
        Gateway::load(app).await?;
        app.module::<Gateway>().transport.get_or_init(|| outbox.clone());
        Ok(Self { app: app.clone(), outbox })
    }

    /// The device has subscribed to its commands. After an error it has to connect again.
    pub async fn connect(&self, device: DeviceId) -> Result<()> {
        super::arrived(&self.app, device).await.inspect_err(|_| self.disconnect(device))
    }

    pub fn disconnect(&self, device: DeviceId) {
        super::left(&self.app, device);
    }

    pub async fn receive(&self, device: DeviceId, topic: &str, payload: &[u8]) -> Result<()> {
        let wiring = self.app.module::<Gateway>().links.wiring(device).found()?;
        super::take(&self.app, &wiring, topic, payload, super::read(&wiring, topic, payload).found()?).await
    }

    /// What has been published since the last call, in order.
    pub fn take_published(&self) -> Vec<Published> {
        std::mem::take(&mut self.outbox.0.lock())
    }
}
