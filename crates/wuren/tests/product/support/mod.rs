//! A sandbox whose clock stands at 09:00 on Tuesday 3 November 2026, Beijing time.

mod cabinet;
mod caller;
mod device;
mod fixtures;
mod pickups;
mod process;
mod sales;
mod socket;
mod tables;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use base::Moment;
pub use cabinet::Cabinet;
pub use caller::Caller;
use commerce::providers::Provider;
pub use device::{Device, mqtt_options};
pub use fixtures::*;
pub use pickups::*;
use platform::{auth, checks};
pub use process::{Process, wuren};
pub use sales::*;
pub use serde_json::{Value, json};
pub use socket::Socket;
use wuren::server::{Additions, Addresses, Options, Server};
use wuren::storage::Storage;

pub const PATIENCE: Duration = Duration::from_secs(20);

/// `11-03 14:00`, with or without seconds, in 2026 Beijing time, as the server writes it.
pub fn at(time: &str) -> String {
    let seconds = if time.len() == 11 { ":00" } else { "" };
    utc(&format!("2026-{}{seconds}+08:00", time.replace(' ', "T")))
}

pub fn utc(time: &str) -> String {
    time.parse::<Moment>().unwrap().to_string()
}

pub fn id(thing: &Value) -> &str {
    thing["id"].as_str().unwrap_or_else(|| panic!("no id in {thing}"))
}

pub fn items(page: &Value) -> &[Value] {
    page["items"].as_array().unwrap_or_else(|| panic!("no items in {page}"))
}

/// One field of each of a page's items.
pub fn each(page: &Value, field: &str) -> Value {
    items(page).iter().map(|item| item[field].clone()).collect()
}

pub fn merge(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// Whether `actual` has all that `expected` has. Lists must be equally long.
pub fn matches(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, value)| matches(&actual[name], value)),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(actual, expected)| matches(actual, expected))
        }
        _ => actual == expected,
    }
}

#[track_caller]
pub fn has(actual: &Value, expected: Value) {
    assert!(matches(actual, &expected), "expected {expected}\n in {actual}");
}

/// Waits for what another task does after a commit. Business time never passes here.
pub async fn eventually(expected: Value, look: impl AsyncFn() -> Value) -> Value {
    let deadline = tokio::time::Instant::now() + PATIENCE;
    loop {
        let actual = look().await;
        if matches(&actual, &expected) || tokio::time::Instant::now() > deadline {
            has(&actual, expected);
            return actual;
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

pub fn block_on(test: impl Future<Output = ()>) {
    tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap().block_on(test);
}

/// A folder, and on PostgreSQL a schema, of a test's own.
pub async fn fresh_storage() -> (tempfile::TempDir, Storage) {
    let (folder, mut database) = (tempfile::tempdir().unwrap(), None);
    if let Ok(url) = std::env::var("WUREN_TEST_DATABASE") {
        let (client, connection) = tokio_postgres::connect(&url, tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        let schema = format!("test_{}", rand::random::<u64>());
        client.batch_execute(&format!("create schema {schema}")).await.unwrap();
        database = Some(format!("{url}?options=-csearch_path%3D{schema}"));
    }
    let data = Some(folder.path().into());
    (folder, Storage { data, database, bucket: None })
}

pub fn scenario(test: impl AsyncFnOnce(&mut Sandbox)) {
    scenario_with(|_, _| {}, test);
}

pub fn scenario_with(
    adjust: impl FnOnce(&mut Options, &mut Vec<Arc<dyn Provider>>),
    test: impl AsyncFnOnce(&mut Sandbox),
) {
    scenario_adding(|options, additions| adjust(options, &mut additions.providers), test);
}

pub fn scenario_adding(adjust: impl FnOnce(&mut Options, &mut Additions), test: impl AsyncFnOnce(&mut Sandbox)) {
    block_on(async {
        let ((_folder, storage), any_port) = (fresh_storage().await, "127.0.0.1:0".parse().unwrap());
        let mut options = Options {
            storage,
            addresses: Addresses { listen: any_port, mqtt_listen: any_port },
            broker: <_>::default(),
            rate_limit: Some(0),
            trusted_proxy: Vec::new(),
            currency: None,
            replace_key: false,
            service_url: Vec::new(),
            redis: None,
            sandbox: true,
            clock: Some(at("11-03 09:00").parse().unwrap()),
        };
        let mut additions = Additions::default();
        adjust(&mut options, &mut additions);
        let server = Server::start(options.clone(), additions).await.unwrap();
        let anyone = Caller::new(server.http);
        let owner = anyone.signed_in(&auth::create_owner_token(&server.app.db).await.unwrap());
        let mut sandbox = Sandbox { server: Some(server), options, anyone, owner, phones: Cell::new(13_900_000_000) };

        test(&mut sandbox).await;

        sandbox.check("at the end").await;
        // A job or a device message that hit a fault would otherwise go unseen.
        let faults = "select error from jobs where error is not null
                      union all select error from device_messages where error is not null and kind <> 'unreadable'";
        assert_eq!(sandbox.texts(faults).await, [""; 0]);
    });
}

pub struct Sandbox {
    server: Option<Server>,
    pub options: Options,
    pub anyone: Caller,
    pub owner: Caller,
    phones: Cell<u64>,
}

impl Sandbox {
    pub fn server(&self) -> &Server {
        self.server.as_ref().unwrap()
    }

    /// Stops the server, lets `meanwhile` at its database, and starts it on the same HTTP port.
    pub async fn restart(&mut self, meanwhile: &str) {
        let server = self.server.take().unwrap();
        let app = server.app.clone();
        self.options.addresses.listen = server.http;
        server.stop().await;
        let mut write = app.db.begin().await.unwrap();
        write.script(meanwhile).await.unwrap();
        write.commit().await.unwrap();
        self.server = Some(Server::start(self.options.clone(), Additions::default()).await.unwrap());
    }

    pub async fn check(&self, when: &str) {
        let app = &self.server().app;
        let violations = checks::run(&app.db, app.modules()).await.unwrap();
        assert!(violations.is_empty(), "{when}: {violations:#?}");
    }

    /// Goes around the application.
    pub async fn sql(&self, script: &str) -> base::Result<()> {
        let mut write = self.server().app.db.begin().await?;
        write.script(script).await?;
        write.commit().await
    }

    pub async fn texts(&self, select: &str) -> Vec<String> {
        self.server().app.db.read().await.unwrap().column(select, &[]).await.unwrap()
    }

    pub async fn clock(&self, time: &str) {
        self.clock_to(&at(time)).await;
    }

    pub async fn clock_to(&self, time: &str) {
        self.anyone.post("/sandbox/clock", json!({"to": time})).await;
    }

    /// Runs the jobs that are due without moving the clock.
    pub async fn run_jobs(&self) {
        self.clock_to(&self.server().app.clock.now().to_string()).await;
    }

    pub fn now(&self) -> Moment {
        self.server().app.clock.now()
    }

    pub async fn wait(&self, span: base::Duration) {
        self.clock_to(&(self.now() + span).to_string()).await;
    }

    pub async fn member(&self) -> Caller {
        let phone = self.phones.replace(self.phones.get() + 1).to_string();
        let credential = self.anyone.post("/sandbox/members", json!({"phone": phone})).await;
        self.anyone.signed_in(credential["token"].as_str().unwrap())
    }

    pub async fn shop(&self, fields: Value) -> Value {
        let shop = json!({"name": "清风茶舍", "timezone": "Asia/Shanghai", "phone": "0571-5550 0126"});
        self.owner.post("/admin/shops", merge(shop, fields)).await
    }

    /// A space at 40 yuan an hour unless `plan` says otherwise.
    pub async fn space_in(&self, shop: &Value, plan: Value, fields: Value) -> Value {
        let plan = self.owner.post("/admin/rate-plans", merge(json!({"name": "Standard", "hourly": 4000}), plan)).await;
        let space =
            json!({"shop_id": shop["id"], "name": "竹", "kind": "tea", "capacity": 8, "rate_plan_id": plan["id"]});
        self.owner.post("/admin/spaces", merge(space, fields)).await
    }

    pub async fn space(&self, plan: Value) -> Value {
        self.space_in(&self.shop(json!({})).await, plan, json!({})).await
    }

    /// A new member's paid booking on 3 November.
    pub async fn paid_booking(&self, space: &Value, from: &str, to: &str) -> (Caller, Value) {
        let guest = self.member().await;
        let order = guest.book(space, from, to).await;
        guest.pay(&order).await;
        (guest, order)
    }

    /// A connected device whose channels, from 1, have these roles and serve these spaces.
    pub async fn device(&self, roles: &[&str], spaces: &[&Value]) -> Device {
        let mut device = self.unplugged_device(roles, spaces).await;
        device.connect(self).await;
        device
    }

    pub async fn unplugged_device(&self, roles: &[&str], spaces: &[&Value]) -> Device {
        let space_ids: Vec<_> = spaces.iter().map(|space| id(space)).collect();
        let outputs =
            (1..).zip(roles).map(|(channel, role)| json!({"channel": channel, "role": role, "space_ids": space_ids}));
        let device = json!({"shop_id": spaces[0]["shop_id"], "name": "Controller", "driver": "wuren", "outputs": Vec::from_iter(outputs)});
        Device::new(&self.owner.post("/admin/devices", device).await)
    }

    pub async fn alerts(&self, kind: &str) -> Value {
        items(&self.owner.get("/admin/alerts").await).iter().filter(|alert| alert["kind"] == kind).cloned().collect()
    }

    pub async fn metrics(&self) -> String {
        String::from_utf8(self.owner.raw("GET", "/metrics", &[], Vec::new()).await.unwrap().body.into()).unwrap()
    }

    pub async fn record(&self, order: &Value) -> Value {
        self.owner.get(&format!("/admin/orders/{}", id(order))).await
    }

    pub async fn journal(&self, order: &Value) -> Value {
        self.owner.get(&format!("/admin/orders/{}/journal", id(order))).await
    }
}

/// A booking request for 3 November, or for the dates that `from` and `to` begin with.
pub fn stay(space: &Value, from: &str, to: &str) -> Value {
    let time = |time: &str| if time.len() == 5 { at(&format!("11-03 {time}")) } else { at(time) };
    json!({"space_id": space["id"], "start": time(from), "end": time(to)})
}
