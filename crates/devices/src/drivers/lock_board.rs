//! RS-485 lock boards of the 0x8A family. A frame is a kind, a board, a lock, a status and their XOR.

use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use base::Result;
use connectors::{Failure, Outcome};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use super::boards::{self, Board, ChannelState, EVENT_BYTES, Stream, Unprompted};
use super::{Abilities, Driver};
use crate::commands::Action;
use crate::input::OutputInput;
use crate::wiring::Setup;

const OPEN: u8 = 0x8A;
const STATUS: u8 = 0x80;
const EVENT: u8 = 0x82;
const ASK: u8 = 0x33;
const CLEAR: u8 = 0x00;
const SET: u8 = 0x11;
/// A board answers an unlock after about 260 ms.
const UNLOCK_PATIENCE: Duration = Duration::from_millis(700);

pub struct LockBoard;

fn frame([kind, board, lock]: [u8; 3], status: u8) -> [u8; 5] {
    [kind, board, lock, status, kind ^ board ^ lock ^ status]
}

/// Reads up to a frame with this `head` and one of the `statuses`, past noise, echoes and unprompted events.
async fn status(stream: &mut dyn Stream, head: [u8; 3], statuses: &[u8]) -> anyhow::Result<u8> {
    let mut latest = [0; 5];
    while !statuses.iter().any(|&status| latest == frame(head, status)) {
        latest.rotate_left(1);
        latest[4] = stream.read_u8().await?;
    }
    Ok(latest[3])
}

async fn is_open(stream: &mut dyn Stream, setup: &Setup, lock: u8) -> anyhow::Result<bool> {
    let head = [STATUS, setup.unit(), lock];
    stream.write_all(&frame(head, ASK)).await?;
    Ok((status(stream, head, &[CLEAR, SET]).await? == CLEAR) != setup.inverted)
}

async fn unlock(stream: &mut dyn Stream, setup: &Setup, lock: u8) -> anyhow::Result<bool> {
    let head = [OPEN, setup.unit(), lock];
    stream.write_all(&frame(head, SET)).await?;
    // The other answer is the request byte for byte, so it may be only an adapter's echo.
    match timeout(UNLOCK_PATIENCE, status(stream, head, &[CLEAR])).await {
        Ok(answer) => answer.map(|_| !setup.inverted),
        Err(_) => is_open(stream, setup, lock).await,
    }
}

impl Driver for LockBoard {
    /// Channels count from 1, as its locks do. Lock 0 is every door.
    fn abilities(&self) -> Abilities {
        Abilities { most_channels: 255, poll_seconds: Some(30), ..Abilities::LOCKS }
    }

    fn validate(&self, setup: &Setup, _: &[OutputInput]) -> Result<()> {
        boards::validate_address(setup)
    }
}

#[async_trait]
impl Board for LockBoard {
    fn events(&self, heard: &[u8]) -> Vec<Unprompted> {
        let event = |bytes: &[u8]| match *bytes {
            [EVENT, unit, lock, status @ (CLEAR | SET), _] if bytes == frame([EVENT, unit, lock], status) => {
                Some(Unprompted { unit, channel: lock.into(), is_open: status == CLEAR })
            }
            _ => None,
        };
        heard.windows(EVENT_BYTES).filter_map(event).collect()
    }

    async fn execute(
        &self,
        stream: &mut dyn Stream,
        setup: &Setup,
        channel: u16,
        action: Action,
    ) -> Outcome<ChannelState> {
        let lock = u8::try_from(channel).context("no such lock")?;
        let open = match action {
            Action::Open if unlock(stream, setup, lock).await? => true,
            Action::Open => return Err(Failure::refused("stuck", "the door stayed shut")),
            Action::Query => is_open(stream, setup, lock).await?,
            _ => return Err(boards::unsupported()),
        };
        Ok(ChannelState { open: Some(open), on: None })
    }
}
