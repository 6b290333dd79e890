//! 2,000 buyers after 100 items, on good days and bad, against a server process of its own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use futures_util::{StreamExt, stream};
use wuren::storage::Storage;

use super::*;

const BUYERS: usize = 2000;
const STOCK: usize = 100;
const CONNECTIONS: usize = 200;
/// Every so many buyers ask twice at once, to get past the limit.
const GREEDY_EVERY: usize = 10;
/// Trouble strikes when this many have been told that they won.
const MID_RUSH: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trouble {
    None,
    ServerKilled,
    RedisFlushed,
    RedisStopped,
}

struct Stage {
    storage: Storage,
    server: Process,
    redis: Option<Redis>,
    owner_token: String,
    buyers: Vec<String>,
}

/// One request, with what its buyer has heard so far.
struct Attempt<'a> {
    token: &'a str,
    key: String,
    ticket: RefCell<Option<String>>,
    order: RefCell<Option<String>>,
    is_over: Cell<bool>,
}

impl Attempt<'_> {
    /// Goes on, as an app would, until it has an order or a refusal. It fails if the server is cut off.
    async fn pursue(&self, anyone: &Caller, sale: &Value, on_win: &impl Fn()) -> anyhow::Result<()> {
        let (buyer, deadline) = (anyone.signed_in(self.token), tokio::time::Instant::now() + PATIENCE * 6);
        while !self.is_over.get() {
            let ticket = self.ticket.borrow().clone();
            assert!(tokio::time::Instant::now() < deadline, "no outcome, with the ticket {ticket:?}");
            let (method, path) =
                ticket.as_ref().map_or(("POST", purchases_of(sale)), |ticket| ("GET", format!("/tickets/{ticket}")));
            let reply =
                buyer.raw(method, &format!("/api/v1{path}"), &[("idempotency-key", &self.key)], Vec::new()).await?;
            let answer: Value = serde_json::from_slice(&reply.body)?;
            let text = |field: &str| answer[field].as_str().map(String::from);
            match (reply.status.as_u16(), text("state").as_deref(), text("code").as_deref()) {
                (201, ..) => (*self.order.borrow_mut(), _) = (text("id"), on_win()),
                (202, ..) => (*self.ticket.borrow_mut(), _) = (text("ticket"), on_win()),
                (200, Some("succeeded"), _) => *self.order.borrow_mut() = text("order_id"),
                (200, _, Some("retry")) => *self.ticket.borrow_mut() = None,
                (200 | 409, _, Some("sold_out" | "limit_reached")) => self.is_over.set(true),
                (200, Some("queued"), _) | (503, _, Some("busy")) => {
                    tokio::time::sleep(std::time::Duration::from_millis(50)).await
                }
                _ => panic!("{method} {path}: {answer}"),
            }
            self.is_over.set(self.is_over.get() || self.order.borrow().is_some());
        }
        Ok(())
    }
}

impl Stage {
    async fn serve(storage: &Storage, redis: Option<&Redis>) -> Process {
        let redis = redis.map(|redis| format!(" --redis {}", redis.url())).unwrap_or_default();
        Process::start(storage, &format!("serve --sandbox --rate-limit 0 --clock {}{redis}", at("11-03 09:00"))).await
    }

    async fn new(storage: Storage, with_redis: bool) -> Self {
        let redis = if with_redis { Some(Redis::start().await) } else { None };
        let server = Self::serve(&storage, redis.as_ref()).await;
        let sign_in = async |index| {
            let member = server.anyone.post("/sandbox/members", json!({"phone": format!("139{index:08}")})).await;
            member["token"].as_str().unwrap().to_owned()
        };
        let buyers = stream::iter(0..BUYERS).map(sign_in).buffered(CONNECTIONS).collect().await;
        Self { owner_token: wuren(&storage, "token").await.1.trim().into(), storage, server, redis, buyers }
    }

    async fn rush(&mut self, strategy: &str, trouble: Trouble) {
        let owner = self.server.anyone.signed_in(&self.owner_token);
        let shop = owner.post("/admin/shops", json!({"name": "A", "timezone": "UTC"})).await;
        let sale =
            owner.post("/admin/sales", new_sale(&shop["id"], json!({"strategy": strategy, "stock": STOCK}))).await;
        let requests = self.buyers.iter().enumerate().flat_map(|(index, token)| {
            let attempt = |copy| Attempt {
                token,
                key: format!("{} {copy}", id(&sale)),
                ticket: None.into(),
                order: None.into(),
                is_over: false.into(),
            };
            Vec::from_iter((0..1 + usize::from(index % GREEDY_EVERY == 0)).map(attempt))
        });
        let attempts = Vec::from_iter(requests);
        let (wins, mid_rush) = (Cell::new(0), tokio::sync::Notify::new());
        let on_win = || {
            if wins.replace(wins.get() + 1) == MID_RUSH {
                mid_rush.notify_one();
            }
        };
        let pursue_all = async |anyone: Caller| {
            let outcomes = stream::iter(&attempts)
                .map(|attempt| attempt.pursue(&anyone, &sale, &on_win))
                .buffer_unordered(CONNECTIONS);
            outcomes.filter_map(async |outcome| outcome.err()).count().await
        };
        let (anyone, server, redis) = (self.server.anyone.clone(), &mut self.server, &mut self.redis);
        let (cut_off, ()) = tokio::join!(pursue_all(anyone), async {
            mid_rush.notified().await;
            match trouble {
                Trouble::None => {}
                Trouble::ServerKilled => server.child.kill().await.unwrap(),
                Trouble::RedisFlushed => assert_eq!(redis.as_ref().unwrap().ask("flushall").await, "OK"),
                Trouble::RedisStopped => redis.as_mut().unwrap().kill().await,
            }
        });
        assert_eq!(cut_off > 0, trouble == Trouble::ServerKilled);
        if cut_off > 0 {
            self.server = Self::serve(&self.storage, self.redis.as_ref()).await;
            // The admissions that the dead server left in Redis go back.
            self.server.anyone.post("/sandbox/clock", json!({"to": self.clock_in(10).await})).await;
            assert_eq!(pursue_all(self.server.anyone.clone()).await, 0);
        }
        if trouble == Trouble::RedisStopped {
            self.redis.as_mut().unwrap().start_again().await;
        }

        let won = Vec::from_iter(attempts.iter().filter_map(|attempt| Some((attempt.token, attempt.order.take()?))));
        let owner = self.server.anyone.signed_in(&self.owner_token);
        let orders = owner.get(&format!("/admin/purchases?sale_id={}&limit=200", id(&sale))).await;
        let (winners, told): (BTreeSet<_>, BTreeSet<_>) = won.iter().map(|(token, order)| (*token, &**order)).unzip();
        assert_eq!((won.len(), winners.len()), (STOCK, STOCK), "{strategy}, {trouble:?}");
        assert_eq!(told, items(&orders).iter().map(id).collect(), "{strategy}, {trouble:?}");
        let live = async || owner.get(&format!("/admin/sales/{}", id(&sale))).await;
        eventually(json!({"remaining": 0, "held": STOCK, "queue_depth": 0}), live).await;
    }

    async fn clock_in(&self, seconds: i64) -> String {
        let now: base::Moment = self.server.anyone.get("/site").await["now"].as_str().unwrap().parse().unwrap();
        (now + base::seconds(seconds)).to_string()
    }
}

fn every_strategy_sells_exactly_its_stock(with_redis: bool, trouble: Trouble) {
    block_on(async {
        let (_folder, storage) = fresh_storage().await;
        let mut stage = Stage::new(storage, with_redis).await;
        for strategy in STRATEGIES {
            stage.rush(strategy, trouble).await;
        }
        let (code, printed) = wuren(&stage.storage, "check").await;
        assert_eq!(code, 0, "{printed}");
    });
}

#[test]
fn without_redis() {
    every_strategy_sells_exactly_its_stock(false, Trouble::None);
}

#[test]
fn through_kill_9() {
    every_strategy_sells_exactly_its_stock(false, Trouble::ServerKilled);
}

#[test]
#[ignore = "needs redis-server"]
fn with_redis() {
    every_strategy_sells_exactly_its_stock(true, Trouble::None);
}

#[test]
#[ignore = "needs redis-server"]
fn with_redis_through_kill_9() {
    every_strategy_sells_exactly_its_stock(true, Trouble::ServerKilled);
}

#[test]
#[ignore = "needs redis-server"]
fn with_redis_flushed() {
    every_strategy_sells_exactly_its_stock(true, Trouble::RedisFlushed);
}

#[test]
#[ignore = "needs redis-server"]
fn with_redis_stopped() {
    every_strategy_sells_exactly_its_stock(true, Trouble::RedisStopped);
}
