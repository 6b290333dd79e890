//! `wuren demo`: a sandbox with sample shops, a month of history, and virtual hardware on real MQTT.

mod api;
mod cabinets;
mod collectors;
mod district;
mod history;
mod library;
mod office;
mod photos;
mod rush;
mod shops;
mod store;
mod visit;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use base::Moment;
use futures_util::future::{join, join_all};
use parking_lot::Mutex;
use platform::{App, Module, Routes, auth, sandbox, secrets};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sim::Client;
use sim::hardware::cabinet::{Book, Cabinet};
use sim::hardware::controller::Controller;
use sim::hardware::{DeviceClock, VirtualDevice};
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
        api::routes().merge(cabinets::routes()).merge(rush::routes())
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
    cabinets: Vec<library::FittedCabinet>,
    collectors: Vec<district::Enrolled>,
    owner_token: String,
}

struct Stage {
    record: Record,
    /// In the order of `record.devices`.
    hardware: Vec<Arc<VirtualDevice<Controller>>>,
    /// In the order of `record.cabinets`.
    cabinets: Vec<Arc<VirtualDevice<Cabinet>>>,
    /// The books that are in no cell.
    books_in_hand: Mutex<Vec<Book>>,
    rush: rush::LatestRush,
    collectors: Vec<collectors::VirtualCollector>,
    owner: Client,
}

impl Stage {
    /// The cabinets start out holding what the server says.
    async fn new(server: &Server, record: Record) -> Result<Self> {
        let (app, broker) = (server.app.clone(), server::reachable(server.mqtt));
        let clock: DeviceClock = Arc::new(move || app.clock.now().into());
        let plug_in = |device: &shops::FittedDevice| {
            VirtualDevice::plug_in(
                broker,
                device.id.clone(),
                device.secret.clone(),
                clock.clone(),
                Controller::default(),
            )
        };
        let (owner, mut cabinets) =
            (Client::new(server::reachable(server.http)).signed_in(&record.owner_token), Vec::new());
        for library::FittedCabinet { id, sensing, device, .. } in &record.cabinets {
            let cabinet = Cabinet::new(*sensing, library::recorded_books(&owner, id).await?);
            cabinets.push(VirtualDevice::plug_in(
                broker,
                device.id.clone(),
                device.secret.clone(),
                clock.clone(),
                cabinet,
            ));
        }
        let stage = Self {
            hardware: record.devices.iter().map(plug_in).collect(),
            cabinets,
            books_in_hand: Mutex::default(),
            rush: Arc::default(),
            collectors: record
                .collectors
                .iter()
                .map(|enrolled| collectors::VirtualCollector::new(&owner, enrolled))
                .collect(),
            owner,
            record,
        };
        stage.check_in().await;
        Ok(stage)
    }

    async fn check_in(&self) {
        let controllers = join_all(self.hardware.iter().map(|device| device.check_in()));
        join(controllers, join_all(self.cabinets.iter().map(|cabinet| cabinet.check_in()))).await;
    }

    /// Devices that are plugged in would have sent heartbeats all along, so they send one before anything judges them.
    async fn move_clock(&self, app: &App, to: Moment) -> base::Result<()> {
        self.hardware.iter().for_each(|device| device.shut_doors());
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
        broker: <_>::default(),
        rate_limit: Some(0),
        trusted_proxy: Vec::new(),
        currency: None,
        replace_key: false,
        service_url: Vec::new(),
        redis: None,
        sandbox: true,
        clock,
    };
    let demo = Arc::new(Demo::default());
    let server = Server::start(options, Additions { demo: Some(demo.clone()), ..Additions::default() }).await?;
    let stage = match earlier {
        Some(record) => Stage::new(&server, record).await?,
        None => set_stage(&server, &record_path).await?,
    };

    let books_out = library::books_out(&stage.owner).await?;
    *stage.books_in_hand.lock() = books_out;
    collectors::set_going(&server.app, &stage.owner, &stage.collectors);
    let (url, Login { username, password }) =
        (format!("http://{}", server::reachable(server.http)), &stage.record.owner);
    let greeting = format!(
        "The demo is running. Start at {url}/demo\n\n  \
         Guests    {url}/        phone {GUEST_PHONE}; the code is shown on screen\n  \
         Owner     {url}/admin   user {username}, password {password}\n  \
         Staff     {url}/work    their logins are on the start page\n  \
         Hardware  {url}/demo    virtual locks, relays and book cabinets on mqtt://{}\n\n\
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
    let owner_token = auth::create_owner_token(&app.db).await?;
    let owner = visitor.signed_in(&owner_token);

    let (spaces, mut devices) = shops::open(&owner).await?;
    devices.push(store::open(&owner).await?);
    let office = office::Office::open(&owner, &spaces).await?;
    let cabinets = library::open(&owner).await?;
    let collectors = district::open(&owner).await?;
    let stage = Stage::new(
        server,
        Record { owner: login, staff: office.staff.clone(), devices, cabinets, collectors, owner_token },
    )
    .await?;
    // Looking for silent devices and sweeping cabinets at every step of the history would be most of the work.
    let set_watchers = async |action: &str| {
        for kind in ["watch_silence", "sweep_cabinet"] {
            owner.post::<IgnoredAny>(&format!("/admin/job-kinds/{kind}/{action}"), &json!({})).await?;
        }
        anyhow::Ok(())
    };
    set_watchers("pause").await?;
    history::play(app, &stage, &office, &spaces).await?;
    set_watchers("resume").await?;
    sandbox::resume_clock(app).await?;
    std::fs::write(record_path, serde_json::to_vec_pretty(&stage.record)?)?;
    Ok(stage)
}
