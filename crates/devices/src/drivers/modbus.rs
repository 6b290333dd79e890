//! Modbus relay boards, with Waveshare's flash-on command for doors. Their addresses count from 0.

use anyhow::{Context, anyhow, ensure};
use async_trait::async_trait;
use base::Result;
use connectors::{Failure, Outcome};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::boards::{self, Board, ChannelState, Stream};
use super::{Abilities, Driver};
use crate::commands::Action;
use crate::input::OutputInput;
use crate::outputs::Role;
use crate::wiring::{Framing, Setup};

const READ_RELAYS: u8 = 1;
const READ_INPUTS: u8 = 2;
const WRITE_RELAY: u8 = 5;
const EXCEPTION: u8 = 0x80;
const FLASH_ON: u16 = 0x0200;
const ON: u16 = 0xFF00;

pub struct Modbus;

fn checksum(frame: &[u8]) -> [u8; 2] {
    crc::Crc::<u16>::new(&crc::CRC_16_MODBUS).checksum(frame).to_le_bytes()
}

async fn exchange_tcp(stream: &mut dyn Stream, request: &[u8; 6]) -> anyhow::Result<Vec<u8>> {
    let [high, low] = rand::random();
    stream.write_all(&[&[high, low, 0, 0, 0, 6], &request[..]].concat()).await?;
    loop {
        let mut header = [0; 6];
        stream.read_exact(&mut header).await?;
        ensure!(header[2..5] == [0; 3], "the answer is not Modbus TCP");
        let mut answer = vec![0; header[5].into()];
        stream.read_exact(&mut answer).await?;
        if header[..2] == [high, low] {
            return Ok(answer);
        }
    }
}

async fn exchange_rtu(stream: &mut dyn Stream, request: &[u8; 6]) -> anyhow::Result<Vec<u8>> {
    stream.write_all(&[&request[..], &checksum(request)].concat()).await?;
    loop {
        let mut answer = vec![0; 3];
        stream.read_exact(&mut answer).await?;
        let length = match answer[1..] {
            [function, _] if function & EXCEPTION != 0 => 3,
            // No answer to a read is empty, so that is an adapter's echo of the request.
            [WRITE_RELAY, _] | [_, 0] => 6,
            _ => 3 + usize::from(answer[2]),
        };
        answer.resize(length + 2, 0);
        stream.read_exact(&mut answer[3..]).await?;
        ensure!(answer.split_off(length) == checksum(&answer), "the answer's checksum is wrong");
        let is_expected = match request[1] {
            WRITE_RELAY => answer == request,
            function => answer[..2] == [request[0], function] && answer != request,
        };
        if is_expected || answer[..2] == [request[0], request[1] | EXCEPTION] {
            return Ok(answer);
        }
    }
}

/// Returns the answer's data.
async fn call(stream: &mut dyn Stream, setup: &Setup, function: u8, address: u16, value: u16) -> Outcome<Vec<u8>> {
    let ([address_high, address_low], [value_high, value_low]) = (address.to_be_bytes(), value.to_be_bytes());
    let request = [setup.unit(), function, address_high, address_low, value_high, value_low];
    let answer = match setup.framing {
        Framing::Tcp => exchange_tcp(stream, &request).await?,
        Framing::Rtu => exchange_rtu(stream, &request).await?,
    };
    match answer[..] {
        [_, answered, code] if answered == function | EXCEPTION => {
            Err(Failure::refused(format_args!("exception {code}"), "the board refused"))
        }
        [_, WRITE_RELAY, ..] if answer != request => Err(anyhow!("the board answered another write").into()),
        [_, answered, ref data @ ..] if answered == function => Ok(data.into()),
        _ => Err(anyhow!("the board answered another request").into()),
    }
}

async fn read_bit(stream: &mut dyn Stream, setup: &Setup, function: u8, address: u16) -> Outcome<bool> {
    Ok(call(stream, setup, function, address, 1).await?.get(1).context("the answer is empty")? & 1 == 1)
}

impl Driver for Modbus {
    /// Channel 256 would be address 0xFF, which is every relay.
    fn abilities(&self) -> Abilities {
        let roles = &[Role::Door, Role::StreetDoor, Role::Power, Role::Light];
        Abilities { roles, most_channels: 255, poll_seconds: Some(30), ..Abilities::RELAYS }
    }

    fn validate(&self, setup: &Setup, _: &[OutputInput]) -> Result<()> {
        boards::validate_address(setup)
    }
}

#[async_trait]
impl Board for Modbus {
    async fn execute(
        &self,
        stream: &mut dyn Stream,
        setup: &Setup,
        channel: u16,
        action: Action,
    ) -> Outcome<ChannelState> {
        let address = channel - 1;
        match action {
            Action::Open => {
                call(stream, setup, WRITE_RELAY, FLASH_ON + address, setup.pulse_ms().div_ceil(100) as u16).await?;
                // An adapter's echo looks the same as the answer to a write, and only a board can answer a read.
                if setup.framing == Framing::Rtu {
                    read_bit(stream, setup, READ_RELAYS, address).await.map_err(|failure| anyhow!("{failure}"))?;
                }
                Ok(ChannelState::default())
            }
            Action::PowerOn | Action::PowerOff => {
                let wanted_on = action == Action::PowerOn;
                call(stream, setup, WRITE_RELAY, address, if wanted_on { ON } else { 0 }).await?;
                if read_bit(stream, setup, READ_RELAYS, address).await? != wanted_on {
                    return Err(Failure::refused("stuck", "the relay did not switch"));
                }
                Ok(ChannelState { on: Some(wanted_on), open: None })
            }
            Action::Query => {
                let on = Some(read_bit(stream, setup, READ_RELAYS, address).await?);
                if !setup.door_inputs {
                    return Ok(ChannelState { on, open: None });
                }
                let is_shut = read_bit(stream, setup, READ_INPUTS, address).await? != setup.inverted;
                Ok(ChannelState { on, open: Some(!is_shut) })
            }
            Action::Speak | Action::SetCode | Action::RemoveCode => Err(boards::unsupported()),
        }
    }
}
