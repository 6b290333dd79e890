//! Goods, flash sales, and a Redis to keep their gates in.

use std::net::TcpListener;
use std::process::Stdio;

use tokio::process::{Child, Command};

use super::{Caller, Sandbox, Value, at, eventually, id, json, merge};

impl Sandbox {
    /// A shop's stock of new goods at 5 yuan.
    pub async fn stock_in(&self, shop_id: &Value, quantity: u32, fields: Value) -> Value {
        let goods = self.owner.post("/admin/goods", json!({"name": "瓜子", "price": 500})).await;
        let stock = json!({"shop_id": shop_id, "goods_id": goods["id"], "quantity": quantity});
        self.owner.post("/admin/stocks", merge(stock, fields)).await
    }

    pub async fn sale_in(&self, shop_id: &Value, fields: Value) -> Value {
        self.owner.post("/admin/sales", new_sale(shop_id, fields)).await
    }
}

/// Ten things at 9.90 yuan, from 09:00 to 12:00, unless `fields` say otherwise.
pub fn new_sale(shop_id: &Value, fields: Value) -> Value {
    let sale = json!({"shop_id": shop_id, "name": "茶杯", "price": 990, "stock": 10, "starts_at": at("11-03 09:00"), "ends_at": at("11-03 12:00")});
    merge(sale, fields)
}

pub fn basket(lines: &[(&Value, u32)]) -> Value {
    let line = |(stock, quantity): &(&Value, u32)| json!({"goods_id": stock["goods_id"], "quantity": quantity});
    json!({"shop_id": lines[0].0["shop_id"], "lines": Vec::from_iter(lines.iter().map(line))})
}

pub fn purchases_of(sale: &Value) -> String {
    format!("/sales/{}/purchases", id(sale))
}

impl Caller {
    /// Waits until the ticket is no longer queued.
    pub async fn outcome_of(&self, ticket: &Value) -> Value {
        let path = format!("/tickets/{}", ticket["ticket"].as_str().unwrap());
        eventually(json!(false), async || json!(self.get(&path).await["state"] == "queued")).await;
        self.get(&path).await
    }

    /// The order, or the code of the refusal, under any strategy.
    pub async fn buy(&self, sale: &Value, quantity: u32) -> Result<Value, String> {
        let (status, mut answer) = self.send("POST", &purchases_of(sale), &json!({"quantity": quantity})).await;
        if status == 202 {
            answer = self.outcome_of(&answer).await;
        }
        match (status, answer["order_id"].as_str()) {
            (201, _) => Ok(answer),
            (202, Some(order)) => Ok(self.get(&format!("/orders/{order}")).await),
            _ => Err(answer["code"].as_str().unwrap_or_else(|| panic!("{status} {answer}")).into()),
        }
    }
}

/// A `redis-server` of a test's own.
pub struct Redis {
    port: u16,
    child: Child,
}

impl Redis {
    pub async fn start() -> Self {
        let free_port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        Self::on(free_port).await
    }

    pub async fn start_again(&mut self) {
        *self = Self::on(self.port).await;
    }

    async fn on(port: u16) -> Self {
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""]);
        let redis =
            Self { port, child: command.stdout(Stdio::null()).kill_on_drop(true).spawn().expect("redis-server") };
        // Its own process id, so that a server which something else has put on the port is never used.
        let own = format!("process_id:{}\r", redis.child.id().unwrap());
        eventually(json!(true), async || json!(redis.ask("info server").await.contains(&own))).await;
        redis
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub async fn ask(&self, words: &str) -> String {
        let output =
            Command::new("redis-cli").args(["-p", &self.port.to_string()]).args(words.split(' ')).output().await;
        String::from_utf8(output.unwrap().stdout).unwrap().trim().into()
    }

    pub async fn kill(&mut self) {
        self.child.kill().await.unwrap();
    }
}
