//! Taking a reserved copy out of its cell, and keeping it for longer.

use base::{Found, Moment, Refusal, Result, days};
use db::params;
use devices::CommandId;
use devices::unlocks::UnlockOutcome;
use platform::Tx;

use super::{Event, Loan, State};
use crate::LendingRefusal;
use crate::cells::{self, Cell, Opening, Purpose};
use crate::copies::{self, BookCopy};

/// Holds where somebody other than its borrower wants the book of a row of `loans`: its queue, or its owner.
pub(super) const IS_WANTED: &str = "(exists (select 1 from queue_places where queue_places.title_id = loans.title_id and queue_places.member_id <> loans.member_id)
     or exists (select 1 from copies where copies.id = loans.copy_id and listing <> 'listed'))";

impl Loan<'_> {
    /// Returns the cell's number and its unlock.
    pub async fn open(&mut self, tx: &mut Tx) -> Result<(u16, CommandId)> {
        if self.state()? != State::AwaitingPickup {
            return Err(Refusal::wrong_state().into());
        }
        let mut cell = self.cell(tx).await?;
        let opening = Opening::begin(tx, &mut cell, Purpose::Pickup, Some(self.record.copy_id)).await?;
        self.record.opening_id = Some(opening.id);
        self.note(tx, "unlock_requested").await.map(|()| (cell.number, opening.unlock_id))
    }

    pub async fn unlock_ended(&mut self, tx: &mut Tx, outcome: UnlockOutcome) -> Result<()> {
        let Some(opening) = self.opening(tx).await?.filter(|opening| opening.unlock_id == outcome.request_id) else {
            return Ok(());
        };
        let has_opened = outcome.opened_at.is_some();
        Cell::lock(tx, opening.cell_id).await?;
        let sql = "update cells set failures = case when $2 then 0 else failures + 1 end where id = $1";
        tx.execute(sql, params![opening.cell_id, has_opened]).await?;
        let mut opening = Opening::load(tx, opening.id).await?;
        if opening.purpose == Purpose::Pickup && self.state()? != State::Cancelled {
            self.record.blameless = !has_opened;
        }
        self.note(tx, if has_opened { "door_opened" } else { "unlock_failed" }).await?;
        match outcome.stayed_shut && opening.fail(tx).await? {
            true if opening.purpose == Purpose::Pickup => self.left_in_cell(tx).await,
            true => self.undo_return(tx, &opening).await,
            false => Ok(()),
        }
    }

    /// The book is gone, so the loan starts, even if its reservation has ended meanwhile.
    pub async fn picked_up(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        if !super::MACHINE.allows(self.state()?, Event::PickUp) {
            return Ok(());
        }
        let mut cell = self.cell(tx).await?;
        if !self.record.holds_cell {
            if (cell.copy_id, cell.opening_id) != (Some(self.record.copy_id), self.record.opening_id) {
                return Ok(());
            }
            cell = cell.call_off_pickup(tx).await?;
        }
        self.order.reopen(tx).await?;
        self.apply(tx, Event::PickUp).await?;
        cell.apply(tx, cells::Event::Empty, None, None).await?;
        BookCopy::load(tx, self.record.copy_id).await?.apply(tx, copies::Event::Lend).await?;
        let (period, record) = (days(self.terms().loan_days.into()), &mut self.record);
        (record.holds_cell, record.no_show, record.pickup_code, record.held_until) = (false, false, None, None);
        (record.picked_up_at, record.due_at) = (Some(at), Some(at + period));
        self.advance(tx).await
    }

    /// The door is shut on the book. A reservation goes on, and one that has expired lets go at last.
    pub async fn left_in_cell(&mut self, tx: &mut Tx) -> Result<()> {
        if self.state()? == State::Expired {
            self.release_cell(tx).await?;
        }
        self.note(tx, "left_in_cell").await
    }

    pub async fn renew(&mut self, tx: &mut Tx) -> Result<()> {
        let phase = self.phase(tx.now)?;
        if !phase.is_out() {
            return Err(Refusal::wrong_state().into());
        }
        let is_wanted = tx
            .exists(&format!("select 1 from loans where order_id = $1 and {IS_WANTED}"), params![self.order.id])
            .await?;
        if phase == State::Overdue || self.record.renewals >= self.rules.renewals || is_wanted {
            return Err(LendingRefusal::NotRenewable.into());
        }
        self.record.renewals += 1;
        self.record.due_at = Some(self.record.due_at.found()? + days(self.terms().loan_days.into()));
        self.record.reminded_day = None;
        self.note(tx, "renewed").await
    }
}
