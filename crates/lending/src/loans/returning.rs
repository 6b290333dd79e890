//! Putting a borrowed copy back, into any cabinet.

use base::{Duration, Error, Found, Moment, Refusal, Result};
use db::params;
use platform::alerts::{AlertKind, Whereabouts};
use platform::{App, Tx};

use super::record::Loss;
use super::{Event, Loan, State};
use crate::LendingRefusal;
use crate::cabinets::{CabinetCard, Site};
use crate::cells::{self, Cell, Opening, OpeningState, Purpose, Seen};
use crate::copies::{self, BookCopy};

const NEAREST_SHOWN: usize = 5;

pub(super) const RETURN_ABNORMAL: AlertKind =
    AlertKind::new("return_abnormal", "A return could not be confirmed", "有一次还书没能确认");

pub(super) fn is_cabinet_full<T>(outcome: &Result<T>) -> bool {
    outcome.as_ref().is_err_and(|error| error.refusal().code == Error::from(LendingRefusal::CabinetFull).refusal().code)
}

/// Adds to a `cabinet_full` the cabinets near `site` that have room.
pub async fn with_nearest_room<T>(app: &App, site: &Site, outcome: Result<T>) -> Result<T> {
    if !is_cabinet_full(&outcome) {
        return outcome;
    }
    let mut snapshot = app.db.snapshot().await?;
    let cabinets =
        CabinetCard::nearest_first(app, &mut snapshot, "cabinets.id <> $1", params![site.id], site.location).await?;
    let with_room = Vec::from_iter(cabinets.into_iter().filter(|cabinet| cabinet.free_cells > 0).take(NEAREST_SHOWN));
    let alternatives = Some(serde_json::to_value(with_room)?);
    outcome.map_err(|error| Refusal { alternatives, ..error.refusal() }.into())
}

impl Loan<'_> {
    pub(super) fn can_return(phase: State, loss: Option<Loss>) -> bool {
        phase.is_out() || (phase, loss) == (State::Lost, Some(Loss::Lost))
    }

    /// The fine stands still until the outcome is known.
    pub async fn begin_return(&mut self, tx: &mut Tx, site: &Site) -> Result<()> {
        if !Self::can_return(self.phase(tx.now)?, self.record.loss) {
            return Err(Refusal::wrong_state().into());
        }
        let mut cell = Cell::choose_free(tx, site.id).await?.ok_or(LendingRefusal::CabinetFull)?;
        self.apply(tx, Event::BeginReturn).await?;
        cell.apply(tx, cells::Event::Reserve, None, Some(self.order.id)).await?;
        let opening = Opening::begin(tx, &mut cell, Purpose::Return, Some(self.record.copy_id)).await?;
        let record = &mut self.record;
        (record.cabinet_id, record.cell_id, record.opening_id) = (Some(site.id), Some(cell.id), Some(opening.id));
        (record.holds_cell, record.tried_return, record.stopped_at) = (true, true, Some(tx.now));
        self.advance(tx).await
    }

    /// A full cabinet has turned the member away.
    pub async fn gain_time(&mut self, tx: &mut Tx) -> Result<()> {
        if !self.phase(tx.now)?.is_out() || std::mem::replace(&mut self.record.turned_away, true) {
            return Ok(());
        }
        self.record.due_at =
            Some(self.record.due_at.found()? + Duration::from_hours(self.rules.full_cabinet_hours.into()));
        self.note(tx, "turned_away").await
    }

    /// The book went into the cell of `opening` at `at`. That holds even if the return had been given up.
    pub async fn returned(&mut self, tx: &mut Tx, opening: &Opening, seen: Seen, at: Moment) -> Result<()> {
        if self.record.opening_id != Some(opening.id) || self.record.returned_at.is_some() {
            return Ok(());
        }
        let (mut cell, mut copy) = (self.cell(tx).await?, BookCopy::load(tx, self.record.copy_id).await?);
        let is_untouched = (cell.state, cell.opening_id) == (cells::State::Free, Some(opening.id))
            && opening.state != OpeningState::Checked;
        if std::mem::take(&mut self.record.holds_cell) || is_untouched {
            copy.shelve(tx, &mut cell, (seen == Seen::DoorOnly).then_some(self.order.id)).await?;
            cell.took_return(tx).await?;
        } else {
            let at = Whereabouts { order_id: Some(self.order.id), ..cell.whereabouts(tx).await? };
            copy.go_missing(tx, at).await?;
        }
        self.end(tx, at).await
    }

    /// The book has been found, somewhere else than in a cell that was opened for it. The caller moves the copy.
    pub async fn turned_up(&mut self, tx: &mut Tx, since: Moment) -> Result<()> {
        if let Some(mut opening) = self.opening(tx).await?.filter(Opening::is_awaited) {
            opening.end(tx, OpeningState::Checked).await?;
        }
        self.release_cell(tx).await?;
        // A damaged book cannot go into a cabinet, so its member is not late while staff take their time to collect it.
        let damaged_at = self.record.lost_at.filter(|_| self.record.loss == Some(Loss::Damaged));
        self.end(tx, self.record.stopped_at.or(damaged_at).map_or(since, |stopped| stopped.min(since))).await
    }

    async fn end(&mut self, tx: &mut Tx, at: Moment) -> Result<()> {
        self.apply(tx, Event::Return).await?;
        let record = &mut self.record;
        (record.returned_at, record.stopped_at, record.lost_at) = (Some(at), Some(at), None);
        record.loss.take_if(|loss| *loss == Loss::Lost);
        self.advance(tx).await
    }

    /// The book did not go in, so the loan is what it would have been without the attempt.
    pub async fn undo_return(&mut self, tx: &mut Tx, opening: &Opening) -> Result<()> {
        if self.record.opening_id == Some(opening.id) && self.record.holds_cell {
            self.resume(tx).await
        } else {
            Ok(())
        }
    }

    pub(super) async fn resume(&mut self, tx: &mut Tx) -> Result<()> {
        self.apply(tx, Event::back_to(self.record.resting_state(self.order.due, tx.now))).await?;
        self.record.stopped_at = None;
        self.release_cell(tx).await?;
        self.advance(tx).await
    }

    /// The cabinet is silent, or sees another book. The cell stays held for staff to look into.
    pub async fn doubt_return(&mut self, tx: &mut Tx) -> Result<()> {
        if self.state()? == State::Returning { self.become_abnormal(tx).await } else { Ok(()) }
    }

    /// The book is not in the cell whose door the member closed on it. The caller has emptied that cell's record.
    pub async fn contest_return(&mut self, tx: &mut Tx) -> Result<()> {
        let mut copy = BookCopy::load(tx, self.record.copy_id).await?;
        copy.set_unverified(tx, None).await?;
        if self.record.forgiven {
            let at = self.cell(tx).await?.whereabouts(tx).await?;
            return copy.go_missing(tx, at).await;
        }
        if copy.state != copies::State::OnLoan {
            copy.apply(tx, copies::Event::Lend).await?;
        }
        self.step_out_of_dispute(tx).await?;
        self.order.reopen(tx).await?;
        (self.record.returned_at, self.record.opening_id) = (None, None);
        self.become_abnormal(tx).await
    }

    async fn become_abnormal(&mut self, tx: &mut Tx) -> Result<()> {
        self.apply(tx, Event::DoubtReturn).await?;
        let mut at = Whereabouts { order_id: Some(self.order.id), ..self.cell(tx).await?.whereabouts(tx).await? };
        // Counting a held cell settles it. Without one, only the loan's own shop can.
        if !self.record.holds_cell {
            at.shop_id = Some(self.order.shop_id);
        }
        RETURN_ABNORMAL.raise(tx, &self.order.id.to_string(), at).await?;
        self.advance(tx).await
    }
}
