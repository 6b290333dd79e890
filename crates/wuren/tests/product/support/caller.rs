//! One caller of the API.

use std::net::SocketAddr;

use axum::http::Method;
use sim::{Client, Reply};

use super::{Value, because, eventually, id, json, order_path, stay};

#[derive(Clone)]
pub struct Caller {
    client: Client,
    pub token: String,
}

impl Caller {
    pub fn new(server: SocketAddr) -> Self {
        Self { client: Client::new(server), token: String::new() }
    }

    pub fn signed_in(&self, token: &str) -> Self {
        Self { client: self.client.signed_in(token), token: token.into() }
    }

    /// `path` starts at the server's root.
    pub async fn raw(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: Vec<u8>,
    ) -> anyhow::Result<Reply> {
        self.client.send(method.parse::<Method>()?, path, headers, body).await
    }

    pub async fn send_bytes(&self, method: &str, path: &str, headers: &[(&str, &str)], body: Vec<u8>) -> (u16, Value) {
        let reply = self.raw(method, &format!("/api/v1{path}"), headers, body).await.unwrap();
        (reply.status.as_u16(), serde_json::from_slice(&reply.body).unwrap_or_default())
    }

    pub async fn send(&self, method: &str, path: &str, body: &Value) -> (u16, Value) {
        self.send_bytes(method, path, &[], if body.is_null() { Vec::new() } else { body.to_string().into() }).await
    }

    pub async fn post_with_key(&self, key: &str, path: &str, body: &Value) -> (u16, Value) {
        self.send_bytes("POST", path, &[("idempotency-key", key)], body.to_string().into()).await
    }

    pub async fn call(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.send(method, path, &body).await;
        assert!(status < 300, "{method} {path}: {status} {answer}");
        answer
    }

    pub async fn get(&self, path: &str) -> Value {
        self.call("GET", path, Value::Null).await
    }

    pub async fn status(&self, path: &str) -> u16 {
        self.send("GET", path, &Value::Null).await.0
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        self.call("POST", path, body).await
    }

    pub async fn refused(&self, status: u16, code: &str, path: &str, body: Value) -> Value {
        let (actual, answer) = self.send("POST", path, &body).await;
        assert_eq!((actual, answer["code"].as_str()), (status, Some(code)), "POST {path} {body}: {answer}");
        answer
    }

    pub async fn book(&self, space: &Value, from: &str, to: &str) -> Value {
        self.post("/bookings", stay(space, from, to)).await
    }

    pub async fn act(&self, order: &Value, action: &str) -> Value {
        self.post(&format!("/orders/{}/{action}", id(order)), Value::Null).await
    }

    pub async fn act_with(&self, order: &Value, action: &str, body: Value) -> Value {
        self.post(&order_path(order, action), body).await
    }

    /// A staff action on an order, with a reason.
    pub async fn desk(&self, order: &Value, action: &str, body: Value) -> Value {
        self.post(&format!("/admin{}", order_path(order, action)), because(body)).await
    }

    pub async fn pay_from_wallet(&self, order: &Value) -> Value {
        self.act_with(order, "payments", json!({"provider": "wallet"})).await
    }

    pub async fn cannot(&self, order: &Value, action: &str, code: &str) -> Value {
        self.refused(409, code, &format!("/orders/{}/{action}", id(order)), Value::Null).await
    }

    pub async fn start_payment(&self, order: &Value) -> Value {
        self.post(&format!("/orders/{}/payments", id(order)), json!({"provider": "sandbox"})).await
    }

    pub async fn succeed(&self, payment: &Value) {
        self.post(&format!("/sandbox/payments/{}/succeed", id(payment)), Value::Null).await;
    }

    pub async fn pay(&self, order: &Value) -> Value {
        let payment = self.start_payment(order).await;
        self.succeed(&payment).await;
        payment
    }

    /// Waits until the backup has been taken or has failed, and returns how it went.
    pub async fn back_up_now(&self) -> Value {
        self.post("/admin/backups", json!({})).await;
        eventually(json!({"backing_up": false}), async || self.get("/admin/upkeep").await).await
    }

    /// Waits until the order has these fields.
    pub async fn sees(&self, order: &Value, fields: Value) -> Value {
        eventually(fields, async || self.get(&format!("/orders/{}", id(order))).await).await
    }
}
