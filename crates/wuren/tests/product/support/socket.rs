//! A WebSocket of notices.

use futures_util::StreamExt;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use super::{Caller, PATIENCE, Sandbox, Value, has, json};

pub struct Socket(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    /// Signs in as a browser has to.
    pub async fn connect(sandbox: &Sandbox, caller: &Caller, query: &str) -> Self {
        let mut request = format!("ws://{}/api/v1/ws{query}", sandbox.server().http).into_client_request().unwrap();
        request.headers_mut().insert("sec-websocket-protocol", format!("bearer, {}", caller.token).parse().unwrap());
        Self(connect_async(request).await.unwrap().0)
    }

    /// The same, and returns the greeting too.
    pub async fn open(sandbox: &Sandbox, caller: &Caller, query: &str) -> (Self, Value) {
        let mut socket = Self::connect(sandbox, caller, query).await;
        let hello = socket.next().await.unwrap();
        has(&hello, json!({"type": "hello"}));
        (socket, hello)
    }

    /// It passes over the signs of life, which come by real time.
    pub async fn next(&mut self) -> Option<Value> {
        loop {
            let message = tokio::time::timeout(PATIENCE, self.0.next()).await.unwrap()?.ok()?;
            if !message.is_ping() {
                let notice: Value = serde_json::from_str(message.to_text().ok()?).ok()?;
                if notice["type"] != "heartbeat" {
                    return Some(notice);
                }
            }
        }
    }

    pub async fn next_of(&mut self, kind: &str) -> Value {
        loop {
            if let Some(notice) = Some(self.next().await.unwrap()).filter(|notice| notice["type"] == kind) {
                return notice;
            }
        }
    }
}
