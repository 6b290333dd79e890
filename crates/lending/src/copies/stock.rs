//! Copies going into and out of cells, other than by a loan.

use base::{Found, MemberId, Moment, Name, OrderId, Result, ShopId};
use commerce::orders;
use db::params;
use platform::Tx;
use platform::journal::Entry;

use super::{BookCopy, CopyId, Event, Listing, State};
use crate::LendingRefusal;
use crate::cells::{self, Cell, CellId, Evidence, Opening};
use crate::loans::Loan;
use crate::titles::{Title, TitleId};

pub struct NewCopy<'a> {
    pub title_id: TitleId,
    pub tag: Option<&'a Name>,
    pub owner_id: Option<MemberId>,
}

impl NewCopy<'_> {
    pub async fn create(self, tx: &mut Tx, shop: ShopId, state: State) -> Result<BookCopy> {
        let (Self { title_id, tag, owner_id }, now) = (self, tx.now);
        Title::load(tx, title_id).await?.filter(|title| !title.retired).named_by("title_id")?;
        BookCopy::ensure_tag_is_free(tx, tag, None).await?;
        let listing = if owner_id.is_some() { Listing::InReview } else { Listing::Listed };
        let sql = "insert into copies (title_id, shop_id, tag, owner_id, state, listing, created_at) values ($1, $2, $3, $4, $5, $6, $7)";
        let id = tx.insert(sql, params![title_id, shop, tag, owner_id, state, listing, now]).await?;
        tx.journal(id, Entry::created(state)).await?;
        if owner_id.is_none() {
            Title::accept(tx, title_id).await?;
        }
        BookCopy::load(tx, id).await
    }

    /// Puts a new copy into a free cell, on the word of staff.
    pub async fn stock(self, tx: &mut Tx, cell: CellId) -> Result<CopyId> {
        let mut cell = lock_free(tx, cell).await?;
        let id = self.create(tx, cell.shop_id, State::Shelved).await?.id;
        cell.apply(tx, cells::Event::Fill, Some(id), None).await?;
        restate(tx, cell.id).await.map(|()| id)
    }
}

pub(super) async fn lock_free(tx: &mut Tx, id: CellId) -> Result<Cell> {
    let cell = Cell::lock(tx, id).await?;
    if cell.state == cells::State::Free { Ok(cell) } else { Err(LendingRefusal::CellTaken.into()) }
}

/// Staff have changed what a cell holds.
pub(super) async fn restate(tx: &mut Tx, id: CellId) -> Result<()> {
    Cell::lock(tx, id).await?.forget_sensed(tx).await?;
    cells::review(tx, id, Evidence::Old).await
}

/// Takes a copy out of its cell's record, if it is in one, and returns that cell.
pub(super) async fn vacate(tx: &mut Tx, copy: CopyId) -> Result<Option<CellId>> {
    let Some(id) = tx.value("select id from cells where copy_id = $1", params![copy]).await? else { return Ok(None) };
    let cell = Cell::lock_with_loans(tx, id).await?;
    if cell.copy_id != Some(copy) {
        // It moved while the lock was awaited.
        return Err(base::Error::Contention);
    }
    if Opening::awaited_from_member(tx, id).await?.is_some() {
        return Err(LendingRefusal::CellInUse.into());
    }
    cell.call_off_pickup(tx).await?.apply(tx, cells::Event::Empty, None, None).await.map(|()| Some(id))
}

/// A copy has turned up in a cell that holds no other. Its loan, if it was out or lost, ends as of `since`.
pub async fn place(tx: &mut Tx, id: CopyId, cell: CellId, since: Moment) -> Result<()> {
    if matches!(BookCopy::load(tx, id).await?.state, State::OnLoan | State::Lost) {
        let sql = "select order_id from loans where copy_id = $1 and due_at is not null and returned_at is null order by order_id desc limit 1";
        if let Some(order_id) = tx.value::<OrderId>(sql, params![id]).await? {
            let mut order = orders::lock(tx, order_id).await?;
            Loan::load(tx, &mut order).await?.turned_up(tx, since).await?;
        }
    }
    let left = vacate(tx, id).await?;
    let mut cell = Cell::lock(tx, cell).await?;
    BookCopy::load(tx, id).await?.shelve(tx, &mut cell, None).await?;
    match left {
        Some(left) => Box::pin(cells::review(tx, left, Evidence::Old)).await,
        None => Ok(()),
    }
}

/// Staff take a copy away, or give up looking for one that is missing. Returns the cell that it was in.
pub(super) async fn remove(tx: &mut Tx, id: CopyId) -> Result<Option<CellId>> {
    let left = vacate(tx, id).await?;
    let mut copy = BookCopy::load(tx, id).await?;
    if !matches!(copy.state, State::Shelved | State::Missing) {
        return Err(base::Refusal::wrong_state().into());
    }
    copy.set_unverified(tx, None).await?;
    copy.apply(tx, Event::Remove).await?;
    if let Some(cell) = left {
        restate(tx, cell).await?;
    }
    Ok(left)
}
