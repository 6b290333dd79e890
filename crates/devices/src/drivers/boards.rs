//! What relay and lock boards share: one question at a time, on a serial port or a TCP connection.

use std::time::Duration;

use anyhow::anyhow;
use async_trait::async_trait;
use base::{Result, ensure_valid};
use connectors::{Failure, Outcome};
use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_serial::SerialPortBuilderExt;

use super::{CalledDriver, Driver, Instruction, Turn};
use crate::commands::Action;
use crate::reports::{Ack, Report, Sense};
use crate::wiring::{Setup, Wiring};

const CONNECT_PATIENCE: Duration = Duration::from_secs(3);
const ANSWER_PATIENCE: Duration = Duration::from_millis(1500);
const MOST_STALE_READS: usize = 64;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// `None` means unknown.
#[derive(Clone, Copy, Default)]
pub struct ChannelState {
    pub open: Option<bool>,
    pub on: Option<bool>,
}

#[async_trait]
pub trait Board: Driver {
    async fn execute(
        &self,
        stream: &mut dyn Stream,
        setup: &Setup,
        channel: u16,
        action: Action,
    ) -> Outcome<ChannelState>;
}

pub enum Place<'a> {
    Network(&'a str),
    Serial { path: &'a str, baud: u32 },
}

impl Place<'_> {
    async fn connect(&self) -> anyhow::Result<Box<dyn Stream>> {
        Ok(match *self {
            Self::Network(address) => {
                let stream = timeout(CONNECT_PATIENCE, TcpStream::connect(address)).await??;
                stream.set_nodelay(true)?;
                Box::new(stream)
            }
            Self::Serial { path, baud } => Box::new(tokio_serial::new(path, baud).open_native_async()?),
        })
    }
}

/// Stays open between questions, since many converters take only one connection.
#[derive(Default)]
pub struct Port(Option<Box<dyn Stream>>);

impl Port {
    /// Discards whatever came unasked, and connects again if the other end has hung up.
    pub async fn open(&mut self, place: &Place<'_>) -> Outcome<()> {
        for _ in 0..MOST_STALE_READS {
            match self.0.as_mut().and_then(|stream| stream.read(&mut [0; 256]).now_or_never()) {
                Some(Ok(0) | Err(_)) => self.0 = None,
                Some(Ok(_)) => {}
                None => break,
            }
        }
        if self.0.is_none() {
            self.0 = Some(place.connect().await.map_err(Failure::unreachable)?);
        }
        Ok(())
    }

    /// It hangs up on silence or nonsense, so that a late answer cannot pass for the next one.
    pub async fn ask(
        &mut self,
        board: &dyn Board,
        setup: &Setup,
        channel: u16,
        action: Action,
    ) -> Outcome<ChannelState> {
        if !(1..=board.abilities().most_channels).contains(&channel) {
            return Err(Failure::refused("channel", "the board has no such channel"));
        }
        let mut stream = self.0.take().ok_or_else(|| Failure::unreachable("the port is closed"))?;
        let answer = timeout(ANSWER_PATIENCE, board.execute(&mut *stream, setup, channel, action)).await;
        let outcome = answer.unwrap_or_else(|_| Err(anyhow!("the board does not answer").into()));
        if !matches!(outcome, Err(Failure::Unknown(_))) {
            self.0 = Some(stream);
        }
        outcome
    }
}

pub fn unsupported() -> Failure {
    Failure::refused("action", "the board cannot do that")
}

pub fn validate_address(setup: &Setup) -> Result<()> {
    let parts = setup.address.as_deref().and_then(|address| address.rsplit_once(':'));
    ensure_valid(
        parts.is_some_and(|(host, port)| !host.is_empty() && !host.contains(['/', ' ']) && port.parse::<u16>().is_ok()),
        "setup.address",
        "Enter the board's address and port, such as 192.168.1.200:502.",
        "请填写控制板的地址和端口，例如 192.168.1.200:502。",
    )
}

fn address(wiring: &Wiring) -> &str {
    wiring.setup.address.as_deref().unwrap_or_default()
}

fn sensed(channel: u16, ChannelState { open, on }: ChannelState) -> impl Iterator<Item = Report> {
    [open.map(Sense::Open), on.map(Sense::Relay)].into_iter().flatten().map(move |sense| Report::sensed(channel, sense))
}

#[async_trait]
impl<B: Board> CalledDriver for B {
    fn line(&self, wiring: &Wiring) -> String {
        address(wiring).into()
    }

    async fn execute(&self, Turn { app, wiring, port }: Turn<'_>, instruction: &Instruction) -> Outcome<Vec<Report>> {
        let &Instruction { id, action, channel, expires_at, .. } = instruction;
        port.open(&Place::Network(address(wiring))).await?;
        if app.clock.now() >= expires_at {
            return Err(Failure::unreachable("it connected too late"));
        }
        let state = port.ask(self, &wiring.setup, channel, action).await?;
        let ack = Report::Ack(Ack { open: state.open, on: state.on, ..Ack::done(id) });
        Ok([ack].into_iter().chain(sensed(channel, state)).collect())
    }

    async fn poll(&self, Turn { wiring, port, .. }: Turn<'_>, channel: u16) -> Outcome<Vec<Report>> {
        port.open(&Place::Network(address(wiring))).await?;
        Ok(sensed(channel, port.ask(self, &wiring.setup, channel, Action::Query).await?).collect())
    }
}
