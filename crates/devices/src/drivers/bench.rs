//! A driver on a test bench, with no server or network around it. The fuzzers use it.

use std::pin::pin;
use std::sync::LazyLock;

use base::{DeviceId, Id, Moment, ShopId, seconds};
use futures_util::FutureExt;
use platform::Version;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::runtime::{Builder, Runtime};

use super::DriverKind;
use super::boards::Board;
use super::lock_board::LockBoard;
use super::modbus::Modbus;
use crate::commands::Action;
use crate::digest::Fact;
use crate::links::Links;
use crate::outputs::Role;
use crate::wiring::{Framing, Setup, Terminal, Wiring};

pub const TOPIC: &str = "bench";
/// 01:00 on 3 November 2026, in UTC.
const START: Moment = Moment::from_millis(1_793_667_600_000);

/// Reads and digests a device's messages, a second apart, and says whether all could be read.
pub fn digest(driver: DriverKind, messages: impl Iterator<Item = (String, Vec<u8>)>) -> bool {
    let (id, links, mut now, mut is_readable) = (DeviceId::from_key(1), Links::default(), START, true);
    let output =
        |(channel, role): (u16, _)| Terminal { device_id: id, channel, role, name: channel.to_string().parse().ok() };
    links.rewire(Wiring {
        id,
        shop_id: ShopId::from_key(1),
        driver,
        topic: TOPIC.into(),
        setup: Setup::default(),
        outputs: (1..).zip([Role::Door, Role::Power, Role::Sensor]).map(output).collect(),
        claimed: 0,
        version: Version::default(),
        retired: false,
    });
    let wiring = links.wiring(id).expect("it has just been wired");
    for (topic, payload) in messages {
        now = now + seconds(1);
        let read = || driver.driver().read(&wiring, &topic, &payload).and_then(Result::ok);
        is_readable &= read().is_some();
        let facts = links.with(id, |link| link.digest(read().unwrap_or_default(), now)).unwrap_or_default();
        let replayed = read().into_iter().flatten().flat_map(|report| Fact::in_old(report, now));
        for fact in facts.into_iter().chain(replayed) {
            if let Fact::DoorOpened { event, .. } | Fact::DoorClosed(event, _) = fact {
                assert!((Moment::EARLIEST..Moment::LATEST).contains(&event.at), "its time could not be written");
            }
        }
    }
    is_readable
}

/// Asks a board one question, hangs up after the last of `answers`, and says whether it made sense of them.
pub fn ask<'a>(board: u8, question: u8, mut answers: impl Iterator<Item = &'a [u8]>) -> bool {
    static TIMERS: LazyLock<Runtime> =
        LazyLock::new(|| Builder::new_current_thread().enable_time().build().expect("timers need no resources"));
    let _timers = TIMERS.enter();

    let (board, framing): (&dyn Board, _) = match board % 3 {
        0 => (&Modbus, Framing::Tcp),
        1 => (&Modbus, Framing::Rtu),
        _ => (&LockBoard, Framing::Rtu),
    };
    let action = [Action::Query, Action::Open, Action::PowerOn, Action::PowerOff][usize::from(question % 4)];
    let (setup, (mut ours, mut theirs)) =
        (Setup { framing, door_inputs: true, ..Setup::default() }, tokio::io::duplex(1 << 20));
    let mut asking = pin!(board.execute(&mut ours, &setup, 1, action));
    loop {
        if let Some(outcome) = asking.as_mut().now_or_never() {
            return outcome.is_ok();
        }
        let mut request = [0; 16];
        let is_new = theirs.read(&mut request).now_or_never().is_some();
        // Modbus TCP wants its random number back.
        let number = &request[..if is_new && framing == Framing::Tcp { 2 } else { 0 }];
        match answers.next() {
            Some(answer) => {
                board.events(answer);
                theirs.write_all(&[number, answer].concat()).now_or_never()
            }
            None => theirs.shutdown().now_or_never(),
        };
    }
}
