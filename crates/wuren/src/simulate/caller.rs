//! A client of the API. It repeats a request, under one `Idempotency-Key`, until it has a definite answer.

use std::cell::Cell;

use anyhow::{Context, Result, bail, ensure};
use axum::http::{Method, Request, header};
use base::{Duration, days, minutes, seconds};
use platform::http::PREFIX;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::chance::Fault;
use super::server::{Process, Reply};
use super::views::Page;
use super::world::World;

const PATIENCE: Duration = days(1);
const LONGEST_BETWEEN_TRIES: Duration = minutes(2);

pub struct Caller {
    pub world: World,
    pub name: String,
    token: Option<String>,
    requests: Cell<u64>,
}

/// The body of a request that needs only a reason.
pub fn because() -> Value {
    json!({"reason": "模拟"})
}

impl Caller {
    pub fn new(world: &World, name: impl Into<String>, token: Option<String>) -> Self {
        Self { world: world.clone(), name: name.into(), token, requests: Cell::new(0) }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.read(path, self.send(Method::GET, path, Value::Null).await?)
    }

    /// Every page of a list. `path` ends in `?` or `&`.
    pub async fn list<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>> {
        let (mut all, mut cursor) = (Vec::new(), String::new());
        loop {
            let Page { items, next } = self.get(&format!("{path}limit=200{cursor}")).await?;
            all.extend::<Vec<T>>(items);
            let Some(next) = next else { return Ok(all) };
            cursor = format!("&cursor={next}");
        }
    }

    pub async fn put(&self, path: &str, body: Value) -> Result<()> {
        self.read::<IgnoredAny>(path, self.send(Method::PUT, path, body).await?).map(drop)
    }

    /// For a request that the server has no right to refuse.
    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: Value) -> Result<T> {
        self.read(path, self.send(Method::POST, path, body).await?)
    }

    /// The same, where the answer is of no interest.
    pub async fn act(&self, path: &str, body: Value) -> Result<()> {
        self.post::<IgnoredAny>(path, body).await.map(drop)
    }

    /// `None` if a rule of the business refuses it.
    pub async fn try_post<T: DeserializeOwned>(&self, path: &str, body: Value) -> Result<Option<T>> {
        let reply = self.send(Method::POST, path, body).await?;
        let is_refused = matches!(reply.status, 403 | 409 | 422) && reply.body["code"] != "invalid_input";
        if is_refused { Ok(None) } else { self.read(path, reply).map(Some) }
    }

    /// The same, for whether it was done.
    pub async fn try_act(&self, path: &str, body: Value) -> Result<bool> {
        Ok(self.try_post::<IgnoredAny>(path, body).await?.is_some())
    }

    fn read<T: DeserializeOwned>(&self, path: &str, Reply { status, body }: Reply) -> Result<T> {
        ensure!(status < 300, "{} got {status} {} {} from {path}", self.name, body["code"], body["field"]);
        serde_json::from_value(body).with_context(|| format!("cannot read the answer of {path}"))
    }

    async fn send(&self, method: Method, path: &str, body: Value) -> Result<Reply> {
        let (world, key) = (&self.world, self.requests.replace(self.requests.get() + 1));
        let (deadline, mut pause) = (world.now() + PATIENCE, world.chance.delay(seconds(1)));
        while world.now() < deadline {
            world.sleep(pause).await;
            pause = (pause * 2 + seconds(1)).min(LONGEST_BETWEEN_TRIES);
            let timeouts = world.provider.timeouts();
            let exchange = async |process: &Process| self.exchange(process, &method, path, &body, key).await;
            let Some(reply) = world.at_server(exchange).await.transpose()? else { continue };
            if method != Method::GET {
                let [id, state, code] = ["id", "state", "code"].map(|field| reply.body[field].as_str());
                let gist = Vec::from_iter([id, state, code].into_iter().flatten()).join(" ");
                world.story.tell(format_args!("{} {method} {path}: {} {gist}", self.name, reply.status));
            }
            let is_unsure = reply.status == 503 || reply.status >= 500 && world.provider.timeouts() > timeouts;
            if !is_unsure && (method == Method::GET || !world.chance.strikes(Fault::AnswerLost, &self.name)) {
                return Ok(reply);
            }
        }
        bail!("{} got no answer from {path} for a day", self.name)
    }

    async fn exchange(&self, process: &Process, method: &Method, path: &str, body: &Value, key: u64) -> Result<Reply> {
        let request = |method: &Method, path: &str| {
            let request = Request::builder().method(method).uri(format!("{PREFIX}{path}"));
            let request = request.header("idempotency-key", key).header(header::CONTENT_TYPE, "application/json");
            self.token.iter().fold(request, |request, token| request.header("authorization", format!("Bearer {token}")))
        };
        if path.starts_with("/sales/") {
            sales::Sales::compare_gates(&process.app).await?;
        }
        let reply = process.answer(request(method, path), serde_json::to_vec(body)?).await?;
        // A sale's queue is served after the answer, and nothing else may happen until that is over.
        if let Some(ticket) = reply.body["ticket"].as_str() {
            let look = || process.answer(request(&Method::GET, &format!("/tickets/{ticket}")), Vec::new());
            while look().await?.body["state"] == "queued" {
                tokio::time::sleep(std::time::Duration::from_millis(1)).await;
            }
        }
        Ok(reply)
    }
}
