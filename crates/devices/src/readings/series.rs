//! One space's power and presence for every 30 seconds of a stretch of time.

use std::collections::HashMap;

use base::{DeviceId, Duration, Moment, Result, SpaceId};
use db::{Connection, params};
use platform::App;
use serde::Serialize;
use utoipa::ToSchema;

use super::{EMPTIED, EMPTY, Hour, LASTS, NO_PRESENCE, PRESENT, SLOT_MS, SLOTS_IN_AN_HOUR, slot_of};
use crate::Gateway;

const MOST_POINTS: usize = 360;
const SLOTS_A_READING_LASTS: usize = (LASTS.as_millis() as i64 / SLOT_MS) as usize;

/// `None` means unknown.
pub struct Series {
    first_slot: i64,
    watts: Vec<Option<u32>>,
    present: Vec<Option<bool>>,
}

/// Lets each reading stand until the next, or until it is stale.
fn hold<T: Copy>(readings: impl Iterator<Item = Option<T>>) -> impl Iterator<Item = Option<T>> {
    readings.enumerate().scan(None, |latest, (index, reading)| {
        *latest = reading.map(|value| (index, value)).or(*latest);
        Some(latest.filter(|(since, _)| index - since <= SLOTS_A_READING_LASTS).map(|(_, value)| value))
    })
}

impl Series {
    /// From the channels that serve this space alone. It includes the slot that holds `until`.
    pub async fn of(
        app: &App,
        connection: &mut Connection,
        space: SpaceId,
        from: Moment,
        until: Moment,
    ) -> Result<Self> {
        let sql = "select device_id, channel, senses_presence and not retired
                   from output_spaces as own join outputs using (device_id, channel) join devices on devices.id = device_id
                   where space_id = $1 and not exists (select 1 from output_spaces as other
                       where (other.device_id, other.channel) = (own.device_id, own.channel) and other.space_id <> $1)";
        let (first_slot, last_slot) = (slot_of(from), slot_of(until.max(from)));
        let (slots, length) =
            (first_slot - SLOTS_A_READING_LASTS as i64..=last_slot, (last_slot - first_slot + 1) as usize);
        let (mut watts, mut sensors) = (vec![None; length], Vec::new());
        for (device, channel, senses_presence) in connection.rows::<(DeviceId, u16, bool)>(sql, params![space]).await? {
            let hours = hours(app, connection, device, channel, (*slots.start(), last_slot)).await?;
            let cell = |slot: i64| {
                Some((hours.get(&slot.div_euclid(SLOTS_IN_AN_HOUR))?, slot.rem_euclid(SLOTS_IN_AN_HOUR) as usize))
            };
            let metered = hold(slots.clone().map(|slot| cell(slot).and_then(|(hour, index)| hour.watts_at(index))));
            for (sum, reading) in watts.iter_mut().zip(metered.skip(SLOTS_A_READING_LASTS)) {
                *sum = reading.map(|reading| u32::from(reading) + sum.unwrap_or(0)).or(*sum);
            }
            if senses_presence {
                let code = |slot| {
                    cell(slot)
                        .and_then(|(hour, index)| hour.presence.get(index).copied())
                        .filter(|&code| code != NO_PRESENCE)
                };
                // Somebody who came and went within a slot shows in the one before.
                let codes =
                    slots.clone().map(|slot| if code(slot + 1) == Some(EMPTIED) { Some(PRESENT) } else { code(slot) });
                let present = |code| matches!(code, PRESENT | EMPTY | EMPTIED).then_some(code == PRESENT);
                sensors
                    .push(Vec::from_iter(hold(codes).skip(SLOTS_A_READING_LASTS).map(|code| code.and_then(present))));
            }
        }
        let agreed = |index: usize| match sensors.iter().map(|sensor| sensor[index]) {
            all if all.clone().any(|present| present == Some(true)) => Some(true),
            mut all => (!sensors.is_empty() && all.all(|present| present == Some(false))).then_some(false),
        };
        Ok(Self { first_slot, watts, present: (0..length).map(agreed).collect() })
    }

    fn moment(&self, index: usize) -> Moment {
        Moment::from_millis((self.first_slot + index as i64) * SLOT_MS)
    }

    pub fn last_presence(&self) -> Option<bool> {
        self.present.last().copied().flatten()
    }

    /// The last power, and since when it has been above `limit`, if it is.
    pub fn high_since(&self, limit: u32) -> Option<(u32, Moment)> {
        let high = self.watts.iter().rev().take_while(|&&watts| watts > Some(limit)).count();
        let last = self.watts.last()?.filter(|_| high > 0)?;
        Some((last, self.moment(self.watts.len() - high)))
    }

    /// When the space emptied, for the first time from `earliest` on at which it had been empty for `length`.
    pub fn emptied_at(&self, length: Duration, earliest: Moment) -> Option<Moment> {
        let mut emptied = None;
        self.present.iter().enumerate().find_map(|(index, &present)| {
            let moment = self.moment(index);
            emptied = (present == Some(false)).then(|| emptied.unwrap_or(moment));
            emptied.filter(|&emptied| moment >= earliest && moment - emptied >= length)
        })
    }
}

/// What is in memory is read first, since it is on disk before it leaves there.
async fn hours(
    app: &App,
    connection: &mut Connection,
    device: DeviceId,
    channel: u16,
    (first, last): (i64, i64),
) -> Result<HashMap<i64, Hour>> {
    let waiting = app.module::<Gateway>().links.with(device, |link| link.samples.clone()).unwrap_or_default();
    let (first, last) = (first.div_euclid(SLOTS_IN_AN_HOUR), last.div_euclid(SLOTS_IN_AN_HOUR));
    let clauses = "where device_id = $1 and channel = $2 and hour between $3 and $4";
    let stored: Vec<Hour> = connection.all(clauses, params![device, channel, first, last]).await?;
    let mut hours: HashMap<_, _> = stored.into_iter().map(|row| (row.hour, row)).collect();
    for sample in waiting.into_iter().filter(|sample| sample.channel == channel) {
        hours.entry(sample.hour()).or_default().add(sample);
    }
    Ok(hours)
}

#[derive(Serialize, ToSchema)]
pub struct Readings {
    /// Null if nothing was measured.
    watt_hours: Option<u64>,
    step_seconds: i64,
    points: Vec<Point>,
}

/// Null means unknown.
#[derive(Serialize, ToSchema)]
#[schema(as = ReadingsPoint)]
struct Point {
    at: Moment,
    /// The mean.
    watts: Option<u32>,
    /// Whether anybody was there at any time.
    present: Option<bool>,
}

fn sum(watts: &[Option<u32>]) -> Option<u64> {
    watts.iter().flatten().map(|&watts| u64::from(watts)).reduce(|sum, watts| sum + watts)
}

impl From<Series> for Readings {
    fn from(series: Series) -> Self {
        let step = series.watts.len().div_ceil(MOST_POINTS);
        let steps = series.watts.chunks(step).zip(series.present.chunks(step));
        let points = steps.enumerate().map(|(index, (watts, present))| Point {
            at: series.moment(index * step),
            watts: sum(watts).map(|sum| (sum / watts.iter().flatten().count() as u64) as u32),
            present: present.iter().copied().max().flatten(),
        });
        // The last slot has only just begun.
        let (whole, in_an_hour) = (&series.watts[..series.watts.len() - 1], SLOTS_IN_AN_HOUR as u64);
        Self {
            watt_hours: sum(whole).map(|sum| (sum + in_an_hour / 2) / in_an_hour),
            step_seconds: step as i64 * SLOT_MS / 1000,
            points: points.collect(),
        }
    }
}
