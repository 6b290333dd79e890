//! Members' WebSockets.

use anyhow::{Context, Result};
use futures_util::StreamExt;
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::chain::{Chain, Member};

pub(super) struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

#[derive(Deserialize)]
pub(super) struct Notice {
    pub order_id: Option<String>,
    pub state: Option<String>,
}

impl Socket {
    /// Returns once it has been greeted.
    pub async fn open(chain: &Chain, member: &Member) -> Result<Self> {
        let mut request = format!("ws://{}/api/v1/ws", chain.owner.server()).into_client_request()?;
        request.headers_mut().insert("authorization", format!("Bearer {}", member.token).parse()?);
        let config = WebSocketConfig::default().read_buffer_size(512);
        let mut socket = Self(tokio_tungstenite::connect_async_with_config(request, Some(config), true).await?.0);
        socket.next().await.map(|_| socket)
    }

    pub async fn next(&mut self) -> Result<Notice> {
        #[derive(Deserialize)]
        struct Frame {
            data: Notice,
        }
        loop {
            let message = self.0.next().await.context("a socket was closed")??;
            if message.is_text() {
                return Ok(serde_json::from_str::<Frame>(message.to_text()?)?.data);
            }
        }
    }

    /// Waits until the order, or its door, is said to be in `state`.
    pub async fn hear(&mut self, order: &str, state: &str) -> Result<()> {
        let wait = async {
            loop {
                let notice = self.next().await?;
                if (notice.order_id.as_deref(), notice.state.as_deref()) == (Some(order), Some(state)) {
                    return Ok(());
                }
            }
        };
        let patience = std::time::Duration::from_secs(60);
        tokio::time::timeout(patience, wait).await.with_context(|| format!("{order} was never {state}"))?
    }
}

/// Members who each keep a socket open, until it is dropped.
pub struct Audience(JoinSet<Result<()>>);

impl Audience {
    pub async fn gather(chain: &Chain, count: usize) -> Result<Self> {
        Self::of(chain, &chain.members(count).await?, drop).await
    }

    pub(super) async fn of(
        chain: &Chain,
        members: &[Member],
        hear: impl Fn(Notice) + Clone + Send + Sync + 'static,
    ) -> Result<Self> {
        let sockets = chain.spread(members.len(), async |index| Socket::open(chain, &members[index]).await).await?;
        let listen = |mut socket: Socket| {
            let hear = hear.clone();
            async move {
                loop {
                    hear(socket.next().await?);
                }
            }
        };
        Ok(Self(sockets.into_iter().map(listen).collect()))
    }

    pub fn ensure_all_are_connected(&mut self) -> Result<()> {
        self.0.try_join_next().unwrap_or(Ok(Ok(())))?
    }
}
