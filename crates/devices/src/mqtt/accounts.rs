//! Each device's account and topics in Mosquitto's dynamic-security plugin.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, bail};
use base::{DeviceId, Result};
use parking_lot::Mutex;
use platform::App;
use platform::jobs::{Job, Run};
use rumqttc::{AsyncClient, QoS};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::wiring::Wiring;
use crate::{Gateway, registry};

const REQUESTS: &str = "$CONTROL/dynamic-security/v1";
pub const ANSWERS: &str = "$CONTROL/dynamic-security/v1/response";
const SERVER_ROLE: &str = "wuren-server";
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Answers {
    responses: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    correlation_data: Option<String>,
    error: Option<String>,
    #[serde(default)]
    data: Value,
}

pub struct Accounts {
    /// The server's own.
    user: String,
    waiting: Mutex<HashMap<String, oneshot::Sender<Answer>>>,
}

fn allow(kind: &str, topic: &str) -> Value {
    json!({ "acltype": kind, "topic": topic, "allow": true })
}

/// None for a device that has no business on the broker.
async fn creation(app: &App, wiring: &Wiring) -> anyhow::Result<Vec<Value>> {
    let secret = registry::secret(app, wiring.id).await?;
    let Some((driver, secret)) = wiring.driver.mqtt().zip(secret) else { return Ok(Vec::new()) };
    let (topics, id) = (driver.topics(wiring), wiring.id);
    let listened = ["subscribePattern", "unsubscribePattern", "publishClientReceive"]
        .map(|kind| allow(kind, &format!("{}#", topics.listens_under)));
    let rules =
        Vec::from_iter(topics.publishes.iter().map(|filter| allow("publishClientSend", filter)).chain(listened));
    Ok(vec![
        json!({ "command": "createRole", "rolename": id, "acls": rules }),
        json!({ "command": "createClient", "username": id, "clientid": id, "password": String::from_utf8(secret)?, "roles": [{ "rolename": id }] }),
    ])
}

impl Accounts {
    pub fn new(user: String) -> Self {
        Self { user, waiting: Mutex::default() }
    }

    /// The connection is gone, and no answer will come.
    pub fn give_up(&self) {
        self.waiting.lock().clear();
    }

    pub fn answered(&self, payload: &[u8]) {
        for answer in serde_json::from_slice(payload).map_or(Vec::new(), |Answers { responses }| responses) {
            if let Some(asker) = answer.correlation_data.as_ref().and_then(|tag| self.waiting.lock().remove(tag)) {
                drop(asker.send(answer));
            }
        }
    }

    /// Returns the last command's data. The others may fail, as when there is nothing to delete.
    async fn ask(&self, client: &AsyncClient, mut commands: Vec<Value>) -> anyhow::Result<Value> {
        let (tag, (asker, answer)) = (platform::secrets::random(), oneshot::channel());
        commands.last_mut().context("nothing to ask")?["correlationData"] = tag.clone().into();
        self.waiting.lock().retain(|_, asker| !asker.is_closed());
        self.waiting.lock().insert(tag, asker);
        client.publish(REQUESTS, QoS::AtLeastOnce, false, json!({ "commands": commands }).to_string()).await?;
        let answer =
            tokio::time::timeout(PATIENCE, answer).await.context("its dynamic-security plugin does not answer")??;
        match answer.error {
            Some(error) => bail!("its dynamic-security plugin refused: {error}"),
            None => Ok(answer.data),
        }
    }

    /// Lets the server publish, and makes the accounts that the broker lacks.
    pub async fn prepare(&self, app: &App, client: &AsyncClient) -> anyhow::Result<()> {
        client.subscribe(ANSWERS, QoS::AtLeastOnce).await?;
        let own = self.ask(client, vec![json!({ "command": "getClient", "username": self.user })]).await?;
        if !own["client"]["roles"].as_array().into_iter().flatten().any(|role| role["rolename"] == SERVER_ROLE) {
            // The broker drops a client whose roles change, and the next connection carries on.
            let role =
                json!({ "command": "createRole", "rolename": SERVER_ROLE, "acls": [allow("publishClientSend", "#")] });
            self.ask(
                client,
                vec![role, json!({ "command": "addClientRole", "username": self.user, "rolename": SERVER_ROLE })],
            )
            .await?;
        }
        let listed = self.ask(client, vec![json!({ "command": "listClients" })]).await?;
        let known: std::collections::HashSet<String> = Deserialize::deserialize(&listed["clients"])?;
        for wiring in app.module::<Gateway>().links.in_service() {
            if wiring.driver.mqtt().is_some() && !known.contains(&wiring.id.to_string()) {
                self.replace(app, client, wiring.id).await?;
            }
        }
        Ok(())
    }

    pub async fn replace(&self, app: &App, client: &AsyncClient, device: DeviceId) -> anyhow::Result<()> {
        let wiring = app.module::<Gateway>().links.wiring(device).context("no such device")?;
        let mut commands = vec![
            json!({ "command": "deleteClient", "username": device }),
            json!({ "command": "deleteRole", "rolename": device }),
        ];
        match creation(app, &wiring).await? {
            creation if creation.is_empty() => commands.push(json!({ "command": "getDefaultACLAccess" })),
            creation => commands.extend(creation),
        }
        self.ask(client, commands).await.map(drop)
    }
}

/// Follows a new secret, topic or retirement.
pub struct EnrolDevice;

impl Job for EnrolDevice {
    const KIND: &'static str = "enrol_device";
    const CONCURRENCY: usize = 1;
    type Subject = DeviceId;

    async fn run(run: &Run, device: DeviceId) -> Result<()> {
        if let Some(transport) = run.app.module::<Gateway>().transport.get() {
            transport.enrol(&run.app, device).await?;
        }
        run.complete(async |_| Ok(())).await
    }
}
