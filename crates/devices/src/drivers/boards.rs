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
use tokio_util::io::InspectReader;

use super::{CalledDriver, Driver, Instruction, Turn};
use crate::commands::Action;
use crate::reports::{Ack, Report, Sense};
use crate::wiring::{Setup, Wiring};

const CONNECT_PATIENCE: Duration = Duration::from_secs(3);
const ANSWER_PATIENCE: Duration = Duration::from_millis(1500);
const MOST_STALE_READS: usize = 64;
const MOST_EVENTS: usize = 1024;
pub const EVENT_BYTES: usize = 5;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// `None` means unknown.
#[derive(Clone, Copy, Default)]
pub struct ChannelState {
    pub open: Option<bool>,
    pub on: Option<bool>,
}

/// A door's contact has changed.
#[derive(Clone, Copy)]
pub struct Unprompted {
    pub unit: u8,
    pub channel: u16,
    /// Unless its contacts are inverted.
    pub is_open: bool,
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

    /// What boards said unasked among these bytes. A frame is [`EVENT_BYTES`] long.
    fn events(&self, _heard: &[u8]) -> Vec<Unprompted> {
        Vec::new()
    }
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
pub struct Port {
    stream: Option<Box<dyn Stream>>,
    /// What has been read, and not yet searched for events.
    heard: Vec<u8>,
    /// Of all the boards on the line.
    events: Vec<Unprompted>,
}

impl Port {
    /// Takes whatever came unasked, so that it cannot pass for an answer.
    fn catch_up(&mut self, board: &dyn Board) {
        let mut bytes = [0; 256];
        for _ in 0..MOST_STALE_READS {
            match self.stream.as_mut().and_then(|stream| stream.read(&mut bytes).now_or_never()) {
                Some(Ok(0) | Err(_)) => self.stream = None,
                Some(Ok(count)) => self.heard.extend(&bytes[..count]),
                None => break,
            }
        }
        self.events.extend(board.events(&self.heard));
        self.events.truncate(MOST_EVENTS);
        self.heard.drain(..self.heard.len().saturating_sub(EVENT_BYTES - 1));
    }

    /// Each door that this board has reported by itself, and whether it is open.
    pub fn listen(&mut self, board: &dyn Board, setup: &Setup) -> Vec<(u16, bool)> {
        self.catch_up(board);
        let own = self.events.extract_if(.., |event| event.unit == setup.unit());
        own.map(|event| (event.channel, event.is_open != setup.inverted)).collect()
    }

    /// Connects again if the other end has hung up.
    pub async fn open(&mut self, board: &dyn Board, place: &Place<'_>) -> Outcome<()> {
        self.catch_up(board);
        if self.stream.is_none() {
            self.stream = Some(place.connect().await.map_err(Failure::unreachable)?);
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
        let mut stream = self.stream.take().ok_or_else(|| Failure::unreachable("the port is closed"))?;
        let mut overheard = InspectReader::new(&mut stream, |bytes: &[u8]| self.heard.extend(bytes));
        let answer = timeout(ANSWER_PATIENCE, board.execute(&mut overheard, setup, channel, action)).await;
        let outcome = answer.unwrap_or_else(|_| Err(anyhow!("the board does not answer").into()));
        if !matches!(outcome, Err(Failure::Unknown(_))) {
            self.stream = Some(stream);
        }
        // The answer is newer than any event of its door that came before it.
        if outcome.is_ok() {
            self.events.extend(board.events(&std::mem::take(&mut self.heard)));
            self.events.retain(|event| (event.unit, event.channel) != (setup.unit(), channel));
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
        port.open(self, &Place::Network(address(wiring))).await?;
        if app.clock.now() >= expires_at {
            return Err(Failure::unreachable("it connected too late"));
        }
        let state = port.ask(self, &wiring.setup, channel, action).await?;
        let ack = Report::Ack(Ack { open: state.open, on: state.on, ..Ack::done(id) });
        Ok([ack].into_iter().chain(sensed(channel, state)).collect())
    }

    fn listen(&self, Turn { wiring, port, .. }: Turn<'_>) -> Vec<(u16, bool)> {
        port.listen(self, &wiring.setup)
    }

    async fn poll(&self, Turn { wiring, port, .. }: Turn<'_>, channel: u16) -> Outcome<Vec<Report>> {
        port.open(self, &Place::Network(address(wiring))).await?;
        Ok(sensed(channel, port.ask(self, &wiring.setup, channel, Action::Query).await?).collect())
    }
}
