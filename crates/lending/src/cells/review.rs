//! Comparing a cell's record with what its cabinet senses. A cell in doubt is offered to nobody.

use base::{Duration, Found, Label, Result, minutes};
use db::params;
use devices::signals::Sensed;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::journal::Entry;
use platform::{Actor, Tx};

use super::{Cell, CellId, Opening, Purpose, Seen, State};
use crate::cabinets::Sensing;
use crate::copies::{self, BookCopy};

/// How long staff have to record what they did, and anybody has to shut a door.
const GRACE: Duration = minutes(10);
const FIRST_LOOK: Duration = minutes(1);

const CELL_MISMATCH: AlertKind =
    AlertKind::new("cell_mismatch", "A cell does not match its record", "格口里的东西和记录不符");
const DOOR_LEFT_OPEN: AlertKind = AlertKind::new("door_left_open", "A door has been left open", "柜门没有关");
pub const OPENED_UNASKED: AlertKind =
    AlertKind::new("opened_unasked", "A cell was opened without being unlocked", "格口没有开锁就被打开了");

/// How new the cabinet's last word of the cell is.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    Old,
    /// It has just arrived, but may have been long on its way.
    Reported,
    /// It answers a query, and nothing has happened since that was sent. Only this is enough to mend a record by.
    Answered,
}

impl Cell {
    async fn agrees(&self, tx: &mut Tx) -> Result<bool> {
        let sensed = Sensed { occupied: self.sensed_occupied, tag: self.sensed_tag.clone() };
        Ok(match Seen::from_sensed(tx, self.sensing, &sensed, self.copy_id).await? {
            None | Some(Seen::DoorOnly) => true,
            Some(Seen::Nothing) => self.copy_id.is_none(),
            // Readers miss a tag now and then.
            Some(Seen::TheCopy | Seen::NoTag) => self.copy_id.is_some(),
            Some(Seen::OtherTag) => false,
        })
    }

    async fn set_doubted(&mut self, tx: &mut Tx, is_doubted: bool) -> Result<()> {
        if self.doubted_at.is_some() == is_doubted {
            return Ok(());
        }
        let now = tx.now;
        self.doubted_at = is_doubted.then_some(now);
        self.save_sensed(tx).await?;
        tx.journal(self.id, Entry::note(Label::new(if is_doubted { "doubted" } else { "trusted" }), self.state))
            .await?;
        if is_doubted { tx.schedule::<ReviewCell>(self.id, now + FIRST_LOOK).await } else { self.offer(tx).await }
    }

    /// A known tag in a cell that should be empty: the copy is here, so the records follow. False if that is not sure.
    async fn adopt_tagged_copy(&self, tx: &mut Tx) -> Result<bool> {
        let Some(copy) = BookCopy::tagged(tx, self.sensed_tag.as_ref()).await?.filter(|_| self.copy_id.is_none())
        else {
            return Ok(false);
        };
        // A reader can see into the next cell, so the copy's own cell must have missed it.
        if let Some(own) = tx.find::<Self>("where copy_id = $1", params![copy.id]).await?
            && (own.agrees(tx).await? || Opening::awaited_from_member(tx, own.id).await?.is_some())
        {
            return Ok(false);
        }
        let since = self.doubted_at.unwrap_or(tx.now);
        tx.acting_as(Actor::System, async |tx| copies::place(tx, copy.id, self.id, since).await).await.map(|()| true)
    }
}

/// Runs after anything that may have changed the record or the cabinet's word.
pub async fn review(tx: &mut Tx, id: CellId, evidence: Evidence) -> Result<()> {
    let (mut cell, now, cause) = (Cell::lock(tx, id).await?, tx.now, id.to_string());
    let awaited = Opening::awaited(tx, id).await?;
    if cell.open_since.is_some_and(|since| now - since >= GRACE) {
        let at = Whereabouts { order_id: cell.order_id, ..cell.whereabouts(tx).await? };
        DOOR_LEFT_OPEN.raise(tx, &cause, at).await?;
    } else if cell.open_since.is_none() {
        DOOR_LEFT_OPEN.resolve(tx, &cause).await?;
    }
    // The cell is kept for that member anyway.
    if cell.state == State::ReservedForReturn || awaited.iter().any(|opening| opening.purpose != Purpose::Staff) {
        return Ok(());
    }
    let mut agrees = cell.agrees(tx).await?;
    if !agrees && evidence == Evidence::Answered && cell.adopt_tagged_copy(tx).await? {
        (cell, agrees) = (Cell::lock(tx, id).await?, true);
    }
    if agrees && cell.doubted_at.is_some() {
        CELL_MISMATCH.resolve(tx, &cause).await?;
    }
    cell.set_doubted(tx, !agrees || cell.open_since.is_some() || !awaited.is_empty()).await?;
    if agrees {
        return Ok(());
    }
    cell = cell.call_off_pickup(tx).await?;
    let clauses = "where id = $1 and purpose = 'staff' and asked_at > $2";
    if tx.find::<Opening>(clauses, params![cell.opening_id, now - GRACE]).await?.is_some() {
        return Ok(());
    }
    if evidence == Evidence::Reported {
        cell.query(tx).await?;
    }
    let at = cell.whereabouts(tx).await?;
    CELL_MISMATCH.raise(tx, &cause, at).await
}

/// Asks again about a cell that has come into doubt, and once more when its grace is over. Then the sweep takes over.
pub struct ReviewCell;

impl Job for ReviewCell {
    const KIND: &'static str = "review_cell";
    type Subject = CellId;

    async fn run(run: &Run, id: CellId) -> Result<()> {
        run.complete(async |tx| {
            let mut cell = Cell::lock_with_loans(tx, id).await?;
            let Some(since) = cell.doubted_at else { return Ok(()) };
            let last_asked = tx.value("select max(asked_at) from openings where cell_id = $1", params![id]).await?;
            let grace_ends = [Some(since), cell.open_since, last_asked].into_iter().max().flatten().found()? + GRACE;
            // An opening has queries of its own, and staff may be about to record what they put in.
            let is_worth_asking = cell.open_since.is_some() || (cell.sensing != Sensing::Door && grace_ends <= tx.now);
            if is_worth_asking && Opening::awaited(tx, id).await?.is_empty() {
                cell.query(tx).await?;
            }
            if grace_ends > tx.now {
                tx.schedule::<Self>(id, grace_ends).await?;
            }
            review(tx, id, Evidence::Old).await
        })
        .await
    }
}
