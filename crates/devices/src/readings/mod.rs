//! Power and presence over time. Readings gather in memory, and go to disk as one row for each channel and hour.

mod series;

use std::collections::BTreeMap;

use base::{DeviceId, Duration, Moment, Result, days, minutes};
use db::params;
use platform::{Actor, App, Cause, Tx};
use serde::{Deserialize, Serialize};
pub use series::{Readings, Series};

use crate::Gateway;

/// How long a reading stands. Presence is due every 5 minutes.
pub(crate) const LASTS: Duration = minutes(6);
pub(crate) const WRITE_EVERY_SECONDS: i64 = 300;
const KEPT: Duration = days(400);
const SLOT_MS: i64 = 30_000;
const SLOTS_IN_AN_HOUR: i64 = 120;
/// For one device between two writes.
const MOST_WAITING: usize = 20_000;
/// So that a guest's tap never waits long for the writer.
const MOST_DEVICES_IN_A_WRITE: usize = 50;

const NO_WATTS: u16 = u16::MAX;
const NO_PRESENCE: u8 = 0;
const EMPTY: u8 = 1;
const PRESENT: u8 = 2;
/// Empty, after somebody was there within the same slot.
const EMPTIED: u8 = 3;
/// The sensor went out of sight.
const LOST: u8 = 4;

fn slot_of(moment: Moment) -> i64 {
    moment.millis().div_euclid(SLOT_MS)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Measure {
    Watts(u16),
    Presence(Option<bool>),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sample {
    channel: u16,
    slot: i64,
    measure: Measure,
}

impl Sample {
    pub fn new(channel: u16, at: Moment, measure: Measure) -> Self {
        Self { channel, slot: slot_of(at), measure }
    }

    pub fn keep(self, waiting: &mut Vec<Self>) {
        if waiting.len() < MOST_WAITING && waiting.last() != Some(&self) {
            waiting.push(self);
        }
    }

    fn hour(self) -> i64 {
        self.slot.div_euclid(SLOTS_IN_AN_HOUR)
    }
}

db::record! {
    #[derive(Default)]
    struct Hour from "readings" {
        /// Since 1970.
        hour: i64,
        /// Two bytes for each slot, or none at all.
        watts: Vec<u8>,
        /// One byte for each slot, or none at all.
        presence: Vec<u8>,
    }
}

impl Hour {
    fn add(&mut self, sample: Sample) {
        let (index, slots) = (sample.slot.rem_euclid(SLOTS_IN_AN_HOUR) as usize, SLOTS_IN_AN_HOUR as usize);
        match sample.measure {
            Measure::Watts(watts) => {
                self.watts.resize(2 * slots, u8::MAX);
                self.watts[2 * index..][..2].copy_from_slice(&watts.min(NO_WATTS - 1).to_le_bytes());
            }
            Measure::Presence(present) => {
                self.presence.resize(slots, NO_PRESENCE);
                self.presence[index] = match present {
                    Some(true) => PRESENT,
                    Some(false) if matches!(self.presence[index], PRESENT | EMPTIED) => EMPTIED,
                    Some(false) => EMPTY,
                    None => LOST,
                };
            }
        }
    }

    fn watts_at(&self, index: usize) -> Option<u16> {
        Some(u16::from_le_bytes(*self.watts.get(2 * index..)?.first_chunk()?)).filter(|&watts| watts != NO_WATTS)
    }
}

/// Writes these devices' waiting readings, which stay in sight until they are on disk.
pub(crate) async fn write(app: &App, devices: &[DeviceId]) -> Result<()> {
    let links = &app.module::<Gateway>().links;
    for devices in devices.chunks(MOST_DEVICES_IN_A_WRITE) {
        let waiting =
            Vec::from_iter(devices.iter().filter_map(|&id| links.with(id, |link| (id, link.samples.clone()))));
        let store_all = async |tx: &mut Tx| {
            for (device, samples) in &waiting {
                store(tx, *device, samples).await?;
            }
            Ok(())
        };
        app.write(&Cause::new(Actor::System), store_all).await?;
        for (device, written) in waiting {
            links.with(device, |link| {
                link.samples = link.samples.split_off(written.len().min(link.samples.len()));
                (link.shared.is_outdated, link.shared.samples) = (true, 0);
            });
        }
    }
    Ok(())
}

async fn store(tx: &mut Tx, device: DeviceId, samples: &[Sample]) -> Result<()> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    samples.iter().for_each(|sample| rows.entry((sample.channel, sample.hour())).or_default().push(*sample));
    for ((channel, hour), samples) in rows {
        let stored =
            tx.find("where device_id = $1 and channel = $2 and hour = $3", params![device, channel, hour]).await?;
        let mut row: Hour = stored.unwrap_or_default();
        samples.into_iter().for_each(|sample| row.add(sample));
        let sql = "insert into readings (device_id, channel, hour, watts, presence) values ($1, $2, $3, $4, $5)
                   on conflict (device_id, channel, hour) do update set watts = $4, presence = $5";
        tx.execute(sql, params![device, channel, hour, row.watts[..], row.presence[..]]).await?;
    }
    Ok(())
}

pub(crate) async fn prune(tx: &mut Tx, device: DeviceId) -> Result<()> {
    let oldest = slot_of(tx.now - KEPT) / SLOTS_IN_AN_HOUR;
    tx.execute("delete from readings where device_id = $1 and hour < $2", params![device, oldest]).await.map(drop)
}
