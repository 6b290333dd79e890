//! Bookings of spaces, and their schedules.

use anyhow::{Result, ensure};
use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde_json::json;

use super::chain::{Chain, Member};
use super::door::Door;
use super::measurement::Figures;
use super::wire::Request;

/// A member may hold this many unpaid bookings.
const BOOKINGS_PER_MEMBER: usize = 3;
/// Of two hours each, from 08:00.
const SLOTS_A_DAY: usize = 8;
const BOOKABLE_DAYS: usize = 58;
const CHINA: TimeZone = TimeZone::fixed(Offset::constant(8));
/// One request in this many books a slot, and then looks whether the schedule shows that.
const READS_PER_BOOKING: usize = 200;

/// The free slots from tomorrow on, with the same time in every space before the next.
struct Slot<'a> {
    space: &'a str,
    day: Date,
    start: Timestamp,
}

impl<'a> Slot<'a> {
    fn nth(chain: &'a Chain, index: usize) -> Result<Self> {
        let (space, turn) = (&chain.spaces[index % chain.spaces.len()], index / chain.spaces.len());
        ensure!(turn < SLOTS_A_DAY * BOOKABLE_DAYS, "the spaces cannot hold so many bookings");
        let day = CHINA.to_datetime(Timestamp::now()).date() + (1 + (turn / SLOTS_A_DAY) as i64).days();
        Ok(Self { space, day, start: CHINA.to_timestamp(day.at(8 + 2 * (turn % SLOTS_A_DAY) as i8, 0, 0, 0))? })
    }

    fn booking(&self, member: &Member) -> Request {
        let (start, end) = (self.start, self.start + SignedDuration::from_mins(90));
        let stay = json!({"space_id": self.space, "start": start, "end": end, "persons": 2});
        Request::post("/bookings", &member.token, &stay.to_string())
    }

    fn schedule(&self, member: &Member) -> Request {
        Request::get(&format!("/spaces/{}/schedule?date={}", self.space, self.day), &member.token)
    }
}

/// Members book free slots as fast as they can. Then they book at half that rate, while a guest opens a door.
pub async fn booking(chain: &Chain, count: usize) -> Result<Figures> {
    let (mut door, paced) = (Door::new(chain).await?, count / 3);
    let members = chain.members((count + paced).div_ceil(BOOKINGS_PER_MEMBER)).await?;
    let request = |index| Ok(Slot::nth(chain, index)?.booking(&members[index % members.len()]));
    let requests = (0..count + paced).map(request).collect::<Result<Vec<_>>>()?;

    let (full, _) = chain.rush(count, async |wire, index| wire.send(&requests[index], 201).await.map(drop)).await?;
    let half = chain
        .pace(paced, full.half_pace(), async |wire, index, _| wire.send(&requests[count + index], 201).await.map(drop));
    let (taps, _) = door.tap_during(half).await?;
    Ok(full.throughput("booking").and(taps.latency("tap_to_command")))
}

/// Members read tomorrow's schedules, which begin with three bookings each. Some book, and must see that at once.
pub async fn schedule(chain: &Chain, count: usize) -> Result<Figures> {
    let (taken, bookings) = (3 * chain.spaces.len(), count.div_ceil(READS_PER_BOOKING));
    let members = chain.members((taken + bookings).div_ceil(BOOKINGS_PER_MEMBER)).await?;
    let member = |index: usize| &members[index % members.len()];
    chain
        .rush(taken, async |wire, index| {
            wire.send(&Slot::nth(chain, index)?.booking(member(index)), 201).await.map(drop)
        })
        .await?;

    let read = |index| Ok(Slot::nth(chain, index)?.schedule(member(index)));
    let reads = (0..chain.spaces.len()).map(read).collect::<Result<Vec<_>>>()?;
    let (measurement, _) = chain
        .rush(count, async |wire, index| {
            if index % READS_PER_BOOKING > 0 {
                return wire.send(&reads[index * 7 % reads.len()], 200).await.map(drop);
            }
            let index = taken + index / READS_PER_BOOKING;
            let slot = Slot::nth(chain, index)?;
            wire.send(&slot.booking(member(index)), 201).await?;
            let (start, end) = (slot.start, slot.start + SignedDuration::from_mins(30));
            let is_taken = format!(r#"{{"start":"{start}","end":"{end}","available":false}}"#);
            let schedule = wire.send(&slot.schedule(member(index)), 200).await?;
            ensure!(schedule.contains(&is_taken), "a schedule does not show the booking at {start}: {schedule}");
            Ok(())
        })
        .await?;
    Ok(measurement.throughput("schedule"))
}
