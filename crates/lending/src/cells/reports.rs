//! What cabinets say. Any of it can come late, out of order, under a wrong clock, or not at all.

use base::{DeviceId, Moment, Result, minutes};
use db::params;
use devices::signals::{DoorEvent, Sensed, Signal};
use devices::{CommandId, Device, unlocks};
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};

use super::{Cell, Evidence, OPENED_UNASKED, Opening, OpeningState, Purpose, Seen, review};
use crate::cabinets::{Cabinet, Sensing, keypad};
use crate::rules::Rules;

const CLOCK_SKEW: AlertKind = AlertKind::new("clock_skew", "A cabinet's clock is wrong", "书柜的时间不准");

pub async fn hear(tx: &mut Tx, device: DeviceId, signal: &Signal) -> Result<()> {
    let Some(cabinet) = Cabinet::run_by(tx, device).await? else { return Ok(()) };
    let (channel, at) = match *signal {
        Signal::DoorOpened(event) | Signal::DoorClosed(event, _) => (event.channel, Some(event.at)),
        Signal::Answer { channel, .. } => (channel, None),
        Signal::CodeEntered { ref code, at, is_late } => {
            if !is_late {
                keypad::enter_code(tx, cabinet.id, code).await?;
            }
            return judge_clock(tx, device, at).await;
        }
    };
    let sql = "select id from cells where cabinet_id = $1 and number = $2";
    let Some(id) = tx.value(sql, params![cabinet.id, channel]).await? else { return Ok(()) };
    let cell = Cell::lock_with_loans(tx, id).await?;
    let evidence = match *signal {
        Signal::DoorOpened(event) => opened(tx, cell, event).await?,
        Signal::DoorClosed(event, ref sensed) => closed(tx, cell, event, sensed).await?,
        Signal::Answer { query_id, is_open, ref sensed, .. } => answered(tx, cell, query_id, is_open, sensed).await?,
        Signal::CodeEntered { .. } => Evidence::Old,
    };
    review(tx, id, evidence).await?;
    match at {
        Some(at) => judge_clock(tx, device, at).await,
        None => Ok(()),
    }
}

async fn judge_clock(tx: &mut Tx, device: DeviceId, at: Moment) -> Result<()> {
    if (at - tx.now).abs() <= minutes(tx.app.settings::<Rules>().skew_minutes.into()) {
        return CLOCK_SKEW.resolve(tx, &device.to_string()).await;
    }
    let whereabouts = Device::load(tx, device).await?.whereabouts(tx, None).await?;
    CLOCK_SKEW.raise(tx, &device.to_string(), Whereabouts { note: Some(at.to_string()), ..whereabouts }).await
}

impl Cell {
    fn sense(&mut self, sensed: &Sensed) {
        self.sensed_tag = sensed.tag.clone().filter(|_| self.sensing == Sensing::Tag && sensed.occupied != Some(false));
        self.sensed_occupied =
            sensed.occupied.or(self.sensed_tag.as_ref().map(|_| true)).filter(|_| self.sensing != Sensing::Door);
    }

    /// Whether an event is news of the cell as it is now, and not of an opening before the latest.
    fn is_current(&self, event: DoorEvent, opening: Option<&Opening>) -> bool {
        Some(event.seq) > self.last_seq && opening.is_none_or(|opening| Some(opening.id) == self.opening_id)
    }
}

async fn opened(tx: &mut Tx, mut cell: Cell, event: DoorEvent) -> Result<Evidence> {
    let opening = Opening::behind(tx, &cell, event).await?.map(|(opening, _)| opening);
    if let Some(opening) = &opening {
        tx.execute("update openings set saw_open = true where id = $1", params![opening.id]).await?;
    }
    if cell.is_current(event, opening.as_ref()) {
        (cell.last_seq, cell.open_since, cell.first_query_id) = (Some(event.seq), Some(tx.now), None);
        cell.save_sensed(tx).await?;
        if opening.is_none() {
            opened_unasked(tx, &cell).await?;
        }
    }
    Ok(Evidence::Old)
}

/// Other cabinets say whether anything changed.
async fn opened_unasked(tx: &mut Tx, cell: &Cell) -> Result<()> {
    if cell.sensing != Sensing::Door {
        return Ok(());
    }
    let at = cell.whereabouts(tx).await?;
    OPENED_UNASKED.raise(tx, &cell.id.to_string(), at).await
}

async fn closed(tx: &mut Tx, mut cell: Cell, event: DoorEvent, sensed: &Sensed) -> Result<Evidence> {
    let behind = Opening::behind(tx, &cell, event).await?;
    let is_current = cell.is_current(event, behind.as_ref().map(|(opening, _)| opening));
    let (is_latest_closing, was_seen_open) = (Some(event.seq) > cell.closed_seq, cell.open_since.is_some());
    cell.closed_seq = cell.closed_seq.max(Some(event.seq));
    if is_current {
        (cell.last_seq, cell.open_since, cell.first_query_id) = (Some(event.seq), None, None);
        cell.sense(sensed);
    }
    cell.save_sensed(tx).await?;
    let evidence = if is_current { Evidence::Reported } else { Evidence::Old };
    let Some((opening, is_certain)) = behind else {
        if is_current && !was_seen_open {
            opened_unasked(tx, &cell).await?;
        }
        return Ok(evidence);
    };
    if is_certain && opening.order_id.is_some() {
        unlocks::saw_obeyed(tx, opening.unlock_id).await?;
    }
    let Some(seen) = Seen::from_sensed(tx, cell.sensing, sensed, opening.copy_id).await? else { return Ok(evidence) };
    // That a book has moved stays true. That none has is true only if the door has not been unlocked again since.
    let counts = match opening.changed_cell(seen) {
        true => opening.state != OpeningState::Reported || is_latest_closing,
        false => opening.is_awaited() && is_certain && (is_current || Some(opening.id) != cell.opening_id),
    };
    if counts {
        let at = opening.happened_at(event.at, tx.now);
        opening.conclude(tx, OpeningState::Reported, seen, at).await?;
    }
    if !is_certain && is_current && cell.sensing != Sensing::Door {
        Cell::lock(tx, cell.id).await?.query(tx).await?;
    }
    Ok(evidence)
}

async fn answered(
    tx: &mut Tx,
    mut cell: Cell,
    query: CommandId,
    is_open: Option<bool>,
    sensed: &Sensed,
) -> Result<Evidence> {
    if cell.first_query_id.is_none_or(|first| query < first) {
        return Ok(Evidence::Old);
    }
    let says_content = cell.sensing != Sensing::Door && (sensed.occupied.is_some() || sensed.tag.is_some());
    if !says_content && is_open.is_none() {
        return Ok(Evidence::Old);
    }
    let was_seen_open = cell.open_since.is_some();
    cell.first_query_id = Some(query);
    cell.open_since = is_open.map_or(cell.open_since, |is_open| is_open.then(|| cell.open_since.unwrap_or(tx.now)));
    let is_settled = is_open.map_or(says_content, |is_open| !is_open);
    if is_settled && says_content {
        cell.sense(sensed);
    }
    cell.save_sensed(tx).await?;
    if !is_settled {
        return Ok(Evidence::Old);
    }
    // After staff have been in the cell, its content says nothing of what a member did.
    let opening = Opening::awaited(tx, cell.id).await?.into_iter().find(|opening| Some(opening.id) == cell.opening_id);
    if let Some(opening) = opening
        && let Some(seen) = Seen::from_sensed(tx, cell.sensing, sensed, opening.copy_id).await?
        && (seen != Seen::DoorOnly || opening.saw_open || was_seen_open || opening.purpose == Purpose::Staff)
    {
        if opening.order_id.is_some() && opening.changed_cell(seen) {
            unlocks::saw_obeyed(tx, opening.unlock_id).await?;
        }
        // The time is unknown, so the member gets the better end of it.
        let at = if opening.purpose == Purpose::Pickup { tx.now } else { opening.asked_at };
        opening.conclude(tx, OpeningState::Answered, seen, at).await?;
    }
    Ok(if says_content { Evidence::Answered } else { Evidence::Old })
}
