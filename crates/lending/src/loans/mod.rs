//! A loan, from its reservation until nothing is owed.
//!
//! Each use case changes facts, and ends in [`Loan::advance`], which derives the bill, the credit and the next timer.

mod api;
mod bill;
mod details;
mod disputes;
mod findings;
mod losses;
mod machine;
mod penalties;
mod pickup;
mod record;
mod reserve;
mod returning;
mod timers;

use std::sync::Arc;

use base::{Found, Moment, Result};
use commerce::orders::Order;
use db::params;
pub use details::LoanDetails;
pub use disputes::DisputeId;
pub use machine::{Event, MACHINE, State};
pub use penalties::LineKind;
use platform::{Routes, Tx};
pub use record::{Book, Record};
pub use reserve::{PickupCode, Reservation};
pub use returning::with_nearest_room;
pub use timers::{Occasion, WakeLoan};

use crate::cells::{Cell, Opening};
use crate::rules::{Rules, Terms};

pub fn routes() -> Routes {
    api::routes().merge(disputes::routes()).merge(findings::routes()).merge(losses::routes())
}

/// A loan whose order is locked.
pub struct Loan<'a> {
    pub order: &'a mut Order,
    pub record: Record,
    rules: Arc<Rules>,
}

impl<'a> Loan<'a> {
    /// Another kind of order is not found.
    pub async fn load(tx: &mut Tx, order: &'a mut Order) -> Result<Self> {
        let record: Record = tx.find("where order_id = $1", params![order.id]).await?.found()?;
        Ok(Self { rules: tx.app.settings_as_of(record.rules_version), order, record })
    }

    fn terms(&self) -> Terms {
        self.rules.terms(self.record.owner_id.is_some())
    }

    fn state(&self) -> Result<State> {
        self.order.state.to_word()
    }

    /// The state, or the one beneath it while the loan is disputed.
    pub fn phase(&self, now: Moment) -> Result<State> {
        Ok(match self.state()? {
            State::Disputed => self.record.resting_state(self.order.due, now),
            state => state,
        })
    }

    /// A dispute stops nothing: the loan steps out of it, and [`Loan::advance`] takes it back in.
    /// So call this before changing the facts.
    async fn apply(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        self.step_out_of_dispute(tx).await?;
        if self.state()? == State::ReturnAbnormal {
            returning::RETURN_ABNORMAL.resolve(tx, &self.order.id.to_string()).await?;
        }
        self.order.apply(tx, &MACHINE, event).await
    }

    async fn step_out_of_dispute(&mut self, tx: &mut Tx) -> Result<()> {
        if self.state()? != State::Disputed {
            return Ok(());
        }
        let event = Event::back_to(self.phase(tx.now)?);
        self.order.apply(tx, &MACHINE, event).await
    }

    async fn cell(&self, tx: &mut Tx) -> Result<Cell> {
        Cell::lock(tx, self.record.cell_id.found()?).await
    }

    async fn release_cell(&mut self, tx: &mut Tx) -> Result<()> {
        if std::mem::take(&mut self.record.holds_cell) { self.cell(tx).await?.release(tx).await } else { Ok(()) }
    }

    async fn opening(&self, tx: &mut Tx) -> Result<Option<Opening>> {
        match self.record.opening_id {
            Some(id) => Opening::load(tx, id).await.map(Some),
            None => Ok(None),
        }
    }

    async fn awaits_report(&self, tx: &mut Tx) -> Result<bool> {
        Ok(self.opening(tx).await?.is_some_and(|opening| opening.is_awaited()))
    }

    /// Journals something that leaves the state as it is, saves the loan, and tells the member.
    async fn note(&mut self, tx: &mut Tx, event: &'static str) -> Result<()> {
        tx.journal(self.order.id, self.order.note(event)).await?;
        self.advance(tx).await?;
        self.order.announce(tx)
    }
}
