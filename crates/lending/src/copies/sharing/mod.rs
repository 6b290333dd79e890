//! Members' own books: put in, reviewed, lent to others, and taken back.

mod api;

pub use api::routes;
use base::{Found, MemberId, Name, Result};
use db::params;
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};

use super::{BookCopy, CopyId, CopyView, Event, Listing, State};
use crate::cells::{self, Cell, CellId};

const COPY_TO_REVIEW: AlertKind =
    AlertKind::new("copy_to_review", "A shared book waits for review", "有一本共享图书等待审核");

impl BookCopy {
    /// `tag` is what the cabinet read, which a member has no way to type.
    pub async fn dropped_off(&mut self, tx: &mut Tx, cell: &mut Cell, tag: Option<Name>) -> Result<()> {
        let is_awaited = self.state == State::Arriving && cell.copy_id == Some(self.id);
        let was_given_up =
            self.state == State::Removed && self.listing == Listing::InReview && cell.state == cells::State::Free;
        if !is_awaited && !was_given_up {
            return Ok(());
        }
        if Self::tagged(tx, tag.as_ref()).await?.is_none() {
            tx.execute("update copies set tag = $2 where id = $1", params![self.id, tag]).await?;
        }
        self.shelve(tx, cell, None).await
    }

    pub async fn not_dropped_off(&mut self, tx: &mut Tx, cell: &mut Cell) -> Result<()> {
        if self.state != State::Arriving {
            return Ok(());
        }
        cell.release(tx).await?;
        self.apply(tx, Event::Remove).await
    }

    /// Its tag is forgotten, so that the book can be shared anew.
    pub async fn taken_back(&mut self, tx: &mut Tx, cell: &mut Cell) -> Result<()> {
        if cell.copy_id != Some(self.id) {
            return Ok(());
        }
        tx.execute("update copies set tag = null, unverified_order_id = null where id = $1", params![self.id]).await?;
        cell.apply(tx, cells::Event::Empty, None, None).await?;
        self.apply(tx, Event::Remove).await
    }

    pub(super) async fn update_review_alert(&self, tx: &mut Tx) -> Result<()> {
        if (self.state, self.listing) != (State::Shelved, Listing::InReview) {
            return COPY_TO_REVIEW.resolve(tx, &self.id.to_string()).await;
        }
        let CopyView { title, cabinet_name, cell, .. } = CopyView::load(tx, self.id).await?;
        let place = cabinet_name.zip(cell).map(|(cabinet, cell)| format!("{cabinet} #{cell}"));
        let at =
            Whereabouts { shop_id: Some(self.shop_id), place, note: Some(title.to_string()), ..Whereabouts::default() };
        COPY_TO_REVIEW.raise(tx, &self.id.to_string(), at).await
    }

    /// With its cell, if it is in one.
    async fn lock(tx: &mut Tx, id: CopyId) -> Result<(Self, Option<Cell>)> {
        const CELL: &str = "select id from cells where copy_id = $1";
        let cell = match tx.value::<CellId>(CELL, params![id]).await? {
            Some(cell) => Some(Cell::lock_with_loans(tx, cell).await?),
            None => None,
        };
        tx.lock("select 1 from copies where id = $1", params![id]).await?;
        if tx.value(CELL, params![id]).await? != cell.as_ref().map(|cell| cell.id) {
            return Err(base::Error::Contention);
        }
        Ok((Self::load(tx, id).await?, cell))
    }

    async fn lock_own(tx: &mut Tx, member: MemberId, id: CopyId) -> Result<(Self, Option<Cell>)> {
        Some(Self::lock(tx, id).await?).filter(|(copy, _)| copy.owner_id == Some(member)).found()
    }

    /// Stops lending it until staff approve it once more.
    pub async fn review_again(&mut self, tx: &mut Tx) -> Result<()> {
        if self.listing == Listing::Listed { self.set_listing(tx, Listing::InReview).await } else { Ok(()) }
    }

    async fn set_listing(&mut self, tx: &mut Tx, listing: Listing) -> Result<()> {
        self.listing = listing;
        let answer = tx.cause.reason.clone();
        tx.execute("update copies set listing = $2, answer = $3 where id = $1", params![self.id, listing, answer])
            .await?;
        self.note(tx, listing).await?;
        self.update_review_alert(tx).await?;
        tx.board_changed(self.shop_id);
        self.announce(tx)
    }
}
