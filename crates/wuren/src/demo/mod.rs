//! `wuren demo`: a sandbox with sample shops, a month of history, and virtual hardware on real MQTT.

mod api;
mod history;
mod office;
mod photos;
mod shops;
mod visit;

use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use base::Moment;
use futures_util::future::join_all;
use platform::{App, Module, Routes, auth, sandbox, secrets};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sim::Client;
use sim::hardware::VirtualDevice;
use utoipa::ToSchema;

use crate::server::{self, Additions, Addresses, Options, Server};
use crate::storage::Storage;

const GUEST_PHONE: &str = "13800138000";
/// What a later run on the same data folder needs.
const RECORD_FILE: &str = "demo.json";

#[derive(Default)]
pub struct Demo(OnceLock<Stage>);

impl Module for Demo {
    fn routes(&self) -> Routes {
        api::routes()
    }

    fn is_ready(&self) -> bool {
        self.0.get().is_some()
    }
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = DemoLogin)]
struct Login {
    username: String,
    password: String,
}

#[derive(Deserialize)]
struct Listed<T> {
    items: Vec<T>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    owner: Login,
    staff: Vec<office::StaffLogin>,
    devices: Vec<shops::FittedDevice>,
}

struct Stage {
    record: Record,
    /// In the order of `record.devices`.
    hardware: Vec<Arc<VirtualDevice>>,
}

impl Stage {
    async fn new(app: &App, broker: SocketAddr, record: Record) -> Self {
        let app = app.clone();
        let clock = Arc::new(move || app.clock.now().into());
        let plug_in = |device: &shops::FittedDevice| {
            VirtualDevice::plug_in(server::reachable(broker), device.id.clone(), device.secret.clone(), clock.clone())
        };
        let stage = Self { hardware: record.devices.iter().map(plug_in).collect(), record };
        stage.check_in().await;
        stage
    }

    async fn check_in(&self) {
        join_all(self.hardware.iter().map(|device| device.check_in())).await;
    }

    /// Devices that are plugged in would have sent heartbeats all along, so they send one before anything judges them.
    async fn move_clock(&self, app: &App, to: Moment) -> base::Result<()> {
        // First, so that no command expires on its way.
        self.check_in().await;
        sandbox::move_clock(app, to, self.check_in()).await
    }
}

pub async fn run(mut storage: Storage, addresses: Addresses, stop: impl Future<Output = ()>) -> Result<()> {
    let _temporary = storage.default_to_temporary()?;
    let record_path = storage.folder().join(RECORD_FILE);
    let earlier = record_path.exists().then(|| read_record(&record_path)).transpose()?;
    let is_used = earlier.is_none() && storage.open_existing().await.is_ok();
    ensure!(!is_used, "this data is in use and is not a demo's: choose an empty folder or database");

    let clock = earlier.is_none().then(|| history::beginning(Moment::real()));
    let options = Options {
        storage,
        addresses,
        rate_limit: Some(0),
        trusted_proxy: Vec::new(),
        currency: None,
        replace_key: false,
        service_url: Vec::new(),
        sandbox: true,
        clock,
    };
    let demo = Arc::new(Demo::default());
    let server = Server::start(options, Additions { demo: Some(demo.clone()), ..Additions::default() }).await?;
    let stage = match earlier {
        Some(record) => Stage::new(&server.app, server.mqtt, record).await,
        None => set_stage(&server, &record_path).await?,
    };

    let (url, Login { username, password }) =
        (format!("http://{}", server::reachable(server.http)), &stage.record.owner);
    let greeting = format!(
        "The demo is running. Start at {url}/demo\n\n  \
         Guests    {url}/        phone {GUEST_PHONE}; the code is shown on screen\n  \
         Owner     {url}/admin   user {username}, password {password}\n  \
         Staff     {url}/work    their logins are on the start page\n  \
         Hardware  {url}/demo    virtual locks and relays on mqtt://{}\n\n\
         No real money moves. Press Ctrl-C to stop.",
        server.mqtt
    );
    demo.0.get_or_init(|| stage);
    println!("{greeting}");
    stop.await;
    server.stop().await;
    Ok(())
}

fn read_record(path: &Path) -> Result<Record> {
    serde_json::from_slice(&std::fs::read(path)?).with_context(|| format!("cannot read {}", path.display()))
}

/// Does everything through the public API, as an owner and guests would, while the clock passes through the history.
async fn set_stage(server: &Server, record_path: &Path) -> Result<Stage> {
    eprintln!("Opening three shops and playing a month of guests…");
    let (app, visitor) = (&server.app, Client::new(server::reachable(server.http)));
    let login = Login { username: "owner".into(), password: secrets::random()[..12].into() };
    let link_token = auth::create_owner_link(&app.db).await?;
    let owner =
        json!({"link_token": link_token, "name": "陈老板", "username": login.username, "password": login.password});
    visitor.post::<IgnoredAny>("/auth/owner", &owner).await?;
    // A sign-in would not outlast the history.
    let owner = visitor.signed_in(auth::create_owner_token(&app.db).await?);

    let (spaces, devices) = shops::open(&owner).await?;
    let office = office::Office::open(&owner, &spaces).await?;
    let stage = Stage::new(app, server.mqtt, Record { owner: login, staff: office.staff.clone(), devices }).await;
    // Looking for silent devices at every step of the history would be most of the work.
    owner.post::<IgnoredAny>("/admin/job-kinds/watch_silence/pause", &json!({})).await?;
    history::play(app, &stage, &office, &spaces).await?;
    owner.post::<IgnoredAny>("/admin/job-kinds/watch_silence/resume", &json!({})).await?;
    sandbox::resume_clock(app).await?;
    std::fs::write(record_path, serde_json::to_vec_pretty(&stage.record)?)?;
    Ok(stage)
}
