//! What follows from an opening, for each purpose.

use base::{Found, Moment, Name, Result};
use commerce::orders;
use db::params;
use devices::signals::Sensed;
use platform::Tx;
use platform::alerts::Whereabouts;
use platform::members::Profile;

use super::openings::CELL_UNREPORTED;
use super::{Cell, Opening, OpeningState, Purpose};
use crate::cabinets::Sensing;
use crate::copies::{BookCopy, CopyId};
use crate::loans::Loan;

/// What is in a cell, compared with one copy.
#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    Nothing,
    TheCopy,
    /// Something, but not the tag that the copy has.
    NoTag,
    OtherTag,
    /// The cabinet senses only the door, so the member is taken at their word.
    DoorOnly,
}

impl Seen {
    /// `None` if the cabinet did not say.
    pub(super) async fn from_sensed(
        tx: &mut Tx,
        sensing: Sensing,
        sensed: &Sensed,
        copy: Option<CopyId>,
    ) -> Result<Option<Self>> {
        let tag = sensed.tag.as_ref().filter(|_| sensing == Sensing::Tag);
        Ok(match (sensing, sensed.occupied.or(tag.map(|_| true))) {
            (Sensing::Door, _) => Some(Self::DoorOnly),
            (_, None) => None,
            (_, Some(false)) => Some(Self::Nothing),
            (Sensing::Presence, _) => Some(Self::TheCopy),
            (Sensing::Tag, _) => Some(Self::from_tag(tx, tag, copy).await?),
        })
    }

    async fn from_tag(tx: &mut Tx, read: Option<&Name>, copy: Option<CopyId>) -> Result<Self> {
        let is_tagged = tx.exists("select 1 from copies where id = $1 and tag is not null", params![copy]).await?;
        Ok(match (read, BookCopy::tagged(tx, read).await?) {
            (_, Some(known)) if Some(known.id) == copy => Self::TheCopy,
            (_, None) if !is_tagged => Self::TheCopy,
            (None, _) => Self::NoTag,
            (Some(_), _) => Self::OtherTag,
        })
    }

    fn is_gone(self) -> bool {
        matches!(self, Self::Nothing | Self::OtherTag | Self::DoorOnly)
    }
}

impl Opening {
    /// Whether the member did something, rather than shut the door on the cell as it was.
    pub(super) fn changed_cell(&self, seen: Seen) -> bool {
        match self.purpose {
            Purpose::Pickup | Purpose::TakeBack => seen.is_gone(),
            Purpose::Return | Purpose::DropOff => seen != Seen::Nothing,
            Purpose::Staff => false,
        }
    }

    /// Ends the opening and acts on what was `seen` at `at`. A later report can correct an earlier outcome.
    pub async fn conclude(mut self, tx: &mut Tx, how: OpeningState, seen: Seen, at: Moment) -> Result<()> {
        let was_checked = self.state == OpeningState::Checked;
        self.end(tx, if was_checked { self.state } else { how }).await?;
        if let Some(order_id) = self.order_id {
            let mut order = orders::lock(tx, order_id).await?;
            let mut loan = Loan::load(tx, &mut order).await?;
            return match (self.purpose, seen) {
                // Staff outrank a sensor, except where it speaks for the member.
                (Purpose::Return, Seen::TheCopy) if was_checked => loan.returned(tx, &self, seen, at).await,
                _ if was_checked => Ok(()),
                (Purpose::Pickup, _) if seen.is_gone() => loan.picked_up(tx, at).await,
                (Purpose::Pickup, _) => loan.left_in_cell(tx).await,
                (_, Seen::TheCopy | Seen::DoorOnly) => loan.returned(tx, &self, seen, at).await,
                (_, Seen::NoTag | Seen::OtherTag) if how != OpeningState::Checked => loan.doubt_return(tx).await,
                _ => loan.undo_return(tx, &self).await,
            };
        }
        let Some(copy) = self.copy_id.filter(|_| !was_checked) else { return Ok(()) };
        let (mut cell, mut copy) = (Cell::lock(tx, self.cell_id).await?, BookCopy::load(tx, copy).await?);
        match (self.purpose, seen) {
            (Purpose::DropOff, Seen::Nothing | Seen::OtherTag) => copy.not_dropped_off(tx, &mut cell).await,
            (Purpose::DropOff, _) => {
                let tag = cell.sensed_tag.clone();
                copy.dropped_off(tx, &mut cell, tag).await
            }
            (Purpose::TakeBack, _) if seen.is_gone() => copy.taken_back(tx, &mut cell).await,
            _ => copy.announce(tx),
        }
    }

    /// Follows [`Opening::fail`].
    pub async fn stayed_shut(&self, tx: &mut Tx) -> Result<()> {
        let unchanged =
            if matches!(self.purpose, Purpose::Pickup | Purpose::TakeBack) { Seen::TheCopy } else { Seen::Nothing };
        self.clone().conclude(tx, OpeningState::Failed, unchanged, self.asked_at).await
    }

    /// The cabinet has answered no query. What staff did needs no proof; for a member, staff have to look.
    pub(super) async fn stayed_silent(mut self, tx: &mut Tx, cell: &Cell) -> Result<()> {
        match (self.purpose, self.order_id) {
            (Purpose::Staff, _) => self.end(tx, OpeningState::Checked).await,
            (Purpose::Return, Some(order_id)) => {
                let mut order = orders::lock(tx, order_id).await?;
                Loan::load(tx, &mut order).await?.doubt_return(tx).await
            }
            _ => {
                let clauses = "where id = coalesce((select member_id from orders where id = $1), (select owner_id from copies where id = $2))";
                let Profile { name, phone, .. } =
                    tx.find(clauses, params![self.order_id, self.copy_id]).await?.found()?;
                let note = Some(name.map_or_else(|| phone.to_string(), |name| format!("{name} {phone}")));
                let at = Whereabouts { order_id: self.order_id, note, ..cell.whereabouts(tx).await? };
                CELL_UNREPORTED.raise(tx, &self.id.to_string(), at).await
            }
        }
    }
}
