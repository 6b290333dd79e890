//! In a cluster only the leader speaks to devices, since what a message means depends on those before it.
//! The other nodes hand it what they have for a device, or from one.

use std::collections::HashMap;
use std::time::Duration;

use base::{DeviceId, Error, Found, Result};
use parking_lot::Mutex;
use platform::App;
use platform::cluster::{Bulletin, Heard};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use crate::commands::Command;
use crate::{CommandId, Gateway, messages, sightings, silence};

const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Errand {
    Publish(CommandId),
    /// The device has asked for its commands over HTTP.
    Hear(DeviceId),
    /// What came over HTTP.
    Receive {
        device: DeviceId,
        topic: String,
        payload: String,
    },
    ShareSightings,
}

#[derive(Serialize, Deserialize)]
struct Request {
    errand: Errand,
    /// Set if its sender waits.
    receipt: Option<Receipt>,
}

impl Bulletin for Request {
    const TOPIC: &'static str = "errand";
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Receipt(u64);

impl Bulletin for Receipt {
    const TOPIC: &'static str = "errand_done";
}

#[derive(Default)]
pub(crate) struct Awaited(Mutex<HashMap<Receipt, oneshot::Sender<()>>>);

impl Errand {
    /// Does it here if this node leads. Otherwise it may be lost.
    pub async fn send(self, app: &App) -> Result<()> {
        if app.leads() {
            return self.carry_out(app).await;
        }
        app.announce(&Request { errand: self, receipt: None });
        Ok(())
    }

    /// Returns once it is done. It needs a task of its own, which is not cancelled.
    pub async fn complete(self, app: &App) -> Result<()> {
        if app.leads() {
            return self.carry_out(app).await;
        }
        let (awaited, receipt) = (&app.module::<Gateway>().errands.0, Receipt(rand::random()));
        let (sender, done) = oneshot::channel();
        awaited.lock().insert(receipt, sender);
        app.announce(&Request { errand: self, receipt: Some(receipt) });
        let outcome = tokio::time::timeout(PATIENCE, done).await;
        awaited.lock().remove(&receipt);
        outcome.map(drop).map_err(|_| Error::Unavailable("the leader does not answer".into()))
    }

    async fn carry_out(self, app: &App) -> Result<()> {
        match self {
            Self::Publish(id) => {
                let command = Command::load(&mut app.db.read().await?, id).await?;
                if command.is_in_flight() { command.publish(app).await } else { Ok(()) }
            }
            Self::Hear(device) => silence::heard(app, device).await,
            Self::Receive { device, topic, payload } => {
                let wiring = app.module::<Gateway>().links.wiring(device).found()?;
                let reports = wiring.driver.driver().read(&wiring, &topic, payload.as_bytes()).found()?;
                messages::receive(app, &wiring, &topic, payload.as_bytes(), reports).await
            }
            Self::ShareSightings => {
                sightings::share_all(app);
                Ok(())
            }
        }
    }
}

pub(crate) fn hear(app: &App, heard: Heard<'_>) {
    if let Some(sender) = heard.read().and_then(|receipt| app.module::<Gateway>().errands.0.lock().remove(&receipt)) {
        sender.send(()).ok();
    }
    let Some(Request { errand, receipt }) = app.leads().then(|| heard.read()).flatten() else { return };
    let app = app.clone();
    app.tasks.clone().spawn(async move {
        let errand = async {
            app.catch_up().await?;
            errand.carry_out(&app).await
        };
        match errand.await {
            Ok(()) => receipt.iter().for_each(|receipt| app.announce(receipt)),
            Err(error) => tracing::error!("cannot do another node's errand: {error}"),
        }
    });
}
