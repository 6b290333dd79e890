//! The WebSocket that carries notices as they happen.

use std::time::Duration;

use anyhow::anyhow;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use base::{Result, ShopId, refusals};
use db::params;
use serde::Serialize;
use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, interval_at, timeout};

use super::{Envelope, KeptNotice, Recipient, Signal};
use crate::auth::{self, Holder, Session};
use crate::http::{Call, Paging};
use crate::staff::StaffAccount;
use crate::{App, Routes, routes};

const HEARTBEAT: Duration = Duration::from_secs(30);
const LONGEST_SILENCE: Duration = Duration::from_secs(90);
/// Clients have nothing to say but "pong".
const LARGEST_MESSAGE: usize = 1024;
const READ_AT_ONCE: usize = 100;

refusals! {
    enum SocketRefusal {
        NotASocket = (400, "not_a_websocket", "Connect to this route as a WebSocket.", "请用 WebSocket 连接此地址。"),
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(open_socket))
}

/// Opens a WebSocket of notices. With a `cursor`, the notices after it come first.
#[utoipa::path(get, path = "/ws", tag = "push", security(("bearer" = [])),
    params(("cursor" = Option<String>, Query, description = "The last cursor seen.")),
    responses((status = 101, description = "Each text frame is a Notice.")))]
async fn open_socket(
    call: Call,
    paging: Paging,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let (session, app) = (call.signed_in()?, call.app);
    let upgrade = upgrade.map_err(|_| SocketRefusal::NotASocket)?.protocols(["bearer"]);
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    let seat = app.socket_seats.take(session.holder)?;
    let upgrade = upgrade.read_buffer_size(LARGEST_MESSAGE).write_buffer_size(0);
    Ok(upgrade.on_upgrade(async move |socket| {
        let recipient = session.holder.into();
        let mut signals = app.fanout.subscribe(recipient);
        let mut feed = Feed { app: app.clone(), session, recipient, socket, position: 0 };
        if let Err(error) = feed.run(paging.cursor, &mut signals).await {
            tracing::debug!("a socket closed: {error}");
        }
        app.fanout.unsubscribe(recipient, signals);
        drop(seat);
    }))
}

struct Feed {
    app: App,
    session: Session,
    recipient: Recipient,
    socket: WebSocket,
    /// The last inbox position that the client has.
    position: i64,
}

#[derive(Default, Serialize)]
struct Live {
    #[serde(skip_serializing_if = "Option::is_none")]
    shop_id: Option<ShopId>,
}

impl Feed {
    async fn run(&mut self, cursor: Option<i64>, signals: &mut Receiver<Signal>) -> Result<()> {
        let sql = "select last_position from inboxes where recipient = $1";
        let turn = self.app.fanout.turn_to_read().await;
        let last = self.app.db.read().await?.value(sql, params![self.recipient]).await?.unwrap_or(0);
        drop(turn);
        self.position = cursor.map_or(last, |cursor| cursor.min(last));
        self.send_live("hello", Some(self.position), Live::default()).await?;
        self.catch_up().await?;

        let (mut heartbeat, mut heard) = (interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), Instant::now());
        loop {
            tokio::select! {
                message = self.socket.recv() => match message {
                    Some(Ok(_)) => heard = Instant::now(),
                    _ => return Ok(()),
                },
                signal = signals.recv() => match signal {
                    Ok(Signal::InboxGrew) => self.catch_up().await?,
                    Ok(Signal::Live(kind, data)) => self.send_live(kind.as_str(), None, &*data).await?,
                    Ok(Signal::BoardChanged(shop)) => self.send_board(shop).await?,
                    Ok(Signal::ClockMoved) => self.send_live("clock", None, Live::default()).await?,
                    Ok(Signal::TokenRevoked) => auth::ensure_current(&self.app, self.session).await?,
                    Err(_lagged) => self.recover().await?,
                },
                _ = heartbeat.tick() => {
                    auth::ensure_current(&self.app, self.session).await?;
                    self.send(Message::Ping(Default::default())).await?;
                    self.send_live("heartbeat", None, Live::default()).await?;
                }
                () = tokio::time::sleep_until(heard + LONGEST_SILENCE) => return self.send(Message::Close(None)).await,
                () = self.app.stopping.cancelled() => return self.send(Message::Close(None)).await,
            }
        }
    }

    /// Signals were dropped, and any of them could have been any kind.
    async fn recover(&mut self) -> Result<()> {
        auth::ensure_current(&self.app, self.session).await?;
        let kind = if self.recipient == Recipient::Staff { "board" } else { "missed" };
        self.send_live(kind, None, Live::default()).await?;
        self.catch_up().await
    }

    async fn catch_up(&mut self) -> Result<()> {
        loop {
            let readable = super::readable_by(&self.app, self.session.holder).await?;
            let clauses =
                format!("where recipient = $1 and position > $2 and {readable} order by position limit {READ_AT_ONCE}");
            let turn = self.app.fanout.turn_to_read().await;
            let notices: Vec<KeptNotice> =
                self.app.db.read().await?.all(&clauses, params![self.recipient, self.position]).await?;
            drop(turn);
            let is_all = notices.len() < READ_AT_ONCE;
            for notice in notices {
                self.position = notice.position;
                self.send_envelope(notice.into()).await?;
            }
            if is_all {
                return Ok(());
            }
        }
    }

    async fn send_board(&mut self, shop: ShopId) -> Result<()> {
        let Holder::Staff(id) = self.session.holder else { return Ok(()) };
        if StaffAccount::current(&self.app, id).await?.shop_ids.covers(shop) {
            self.send_live("board", None, Live { shop_id: Some(shop) }).await?;
        }
        Ok(())
    }

    async fn send_live(&mut self, kind: &str, position: Option<i64>, data: impl Serialize) -> Result<()> {
        let (cursor, data) = (position.map(|position| position.to_string()), serde_json::value::to_raw_value(&data)?);
        self.send_envelope(Envelope { kind: kind.into(), cursor, at: self.app.clock.now(), data }).await
    }

    async fn send_envelope(&mut self, envelope: Envelope) -> Result<()> {
        self.send(Message::text(serde_json::to_string(&envelope)?)).await
    }

    async fn send(&mut self, message: Message) -> Result<()> {
        let sent = timeout(LONGEST_SILENCE, self.socket.send(message)).await;
        Ok(sent.map_err(|_| anyhow!("the client stopped reading"))?.map_err(anyhow::Error::from)?)
    }
}
