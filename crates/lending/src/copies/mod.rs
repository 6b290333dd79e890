//! Copies: the books themselves, and where each is.

mod api;
mod sharing;
mod stock;
mod stocktake;

use base::{Found, Machine, MemberId, Moment, Name, OrderId, Phone, Reason, Result, ShopId, words};
use db::{Connection, params};
use platform::alerts::{AlertKind, Whereabouts};
use platform::journal::{Entry, Subject};
use platform::push::Notice;
use platform::staff::Located;
use platform::uploads::UploadId;
use platform::{Routes, Tx};
use serde::Serialize;
pub use stock::{NewCopy, place};
pub use stocktake::count;
use utoipa::ToSchema;

use crate::LendingRefusal;
use crate::cabinets::CabinetId;
use crate::cells::{self, Cell};
use crate::isbn::Isbn;
use crate::titles::TitleId;

macro_rules! lendable {
    () => {
        "copies join cells on cells.copy_id = copies.id
         where cells.state = 'occupied' and doubted_at is null and listing = 'listed'
           and exists (select 1 from cabinets join shops on shops.id = cabinets.shop_id
                       where cabinets.id = cabinet_id and not cabinets.retired and not shops.retired)"
    };
}

/// The copies that a title's queue can have now, for `from`.
pub const LENDABLE: &str = lendable!();
/// Those that anybody can reserve.
pub const AVAILABLE: &str = concat!(lendable!(), " and not earmarked");
pub const IN_CIRCULATION: &str = "copies.state in ('shelved', 'on_loan') and listing = 'listed'";

const COPY_MISSING: AlertKind = AlertKind::new("copy_missing", "A book is missing", "有一本书下落不明");

base::id!(CopyId, "cpy");

impl Subject for CopyId {
    const TABLE: &'static str = "copies";
}

impl Located for CopyId {
    const SHOPS: &'static str = "select shop_id from copies where id = $1";
}

pub fn routes() -> Routes {
    api::routes().merge(sharing::routes()).merge(stocktake::routes())
}

words! {
    #[schema(as = CopyState)]
    pub enum State {
        /// A cell has been opened for its owner to put it in.
        Arriving = "arriving",
        Shelved = "shelved",
        OnLoan = "on_loan",
        /// Not where it should be, and no member answers for it.
        Missing = "missing",
        /// A member has been charged for it.
        Lost = "lost",
        /// With the staff, or back with its owner.
        Removed = "removed",
    }
}

words! {
    pub enum Event { Shelve = "shelve", Lend = "lend", Miss = "miss", Lose = "lose", Remove = "remove" }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Copy",
        transitions: &[
            (Arriving, Shelve, Shelved),
            (Arriving, Remove, Removed),
            (Shelved, Shelve, Shelved),
            (Shelved, Lend, OnLoan),
            (Shelved, Miss, Missing),
            (Shelved, Remove, Removed),
            (OnLoan, Shelve, Shelved),
            (OnLoan, Miss, Missing),
            (OnLoan, Lose, Lost),
            (OnLoan, Remove, Removed),
            (Missing, Shelve, Shelved),
            (Missing, Lend, OnLoan),
            (Missing, Remove, Removed),
            (Lost, Shelve, Shelved),
            (Lost, Miss, Missing),
            (Lost, Remove, Removed),
            (Removed, Shelve, Shelved),
        ],
    }
};

words! {
    /// Whether a copy may be lent. The operator's are always listed.
    #[schema(as = CopyListing)]
    pub enum Listing {
        InReview = "in_review",
        Listed = "listed",
        Rejected = "rejected",
        /// Its owner wants it back.
        Recalled = "recalled",
    }
}

db::record! {
    pub struct BookCopy from "copies" {
        pub id: CopyId,
        pub shop_id: ShopId,
        pub owner_id: Option<MemberId>,
        pub state: State,
        pub listing: Listing,
        pub unverified_order_id: Option<OrderId>,
    }
}

#[derive(Serialize)]
struct SharedCopyNotice {
    copy_id: CopyId,
    state: State,
    listing: Listing,
}

impl Notice for SharedCopyNotice {
    const TYPE: &'static str = "shared_copy";
}

impl BookCopy {
    pub async fn load(connection: &mut Connection, id: CopyId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// Readers and people differ on the case of a tag's letters.
    pub async fn tagged(connection: &mut Connection, tag: Option<&Name>) -> Result<Option<Self>> {
        let Some(tag) = tag else { return Ok(None) };
        connection.find("where tag is not null and upper(tag) = upper($1)", params![tag]).await
    }

    pub async fn ensure_tag_is_free(tx: &mut Tx, tag: Option<&Name>, own: Option<CopyId>) -> Result<()> {
        if tag.is_some() {
            tx.lock("select 1 from catalogue", params![]).await?;
        }
        let other = Self::tagged(tx, tag).await?.filter(|other| Some(other.id) != own);
        other.map_or(Ok(()), |_| Err(LendingRefusal::DuplicateTag.into()))
    }

    pub async fn apply(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        if self.state == State::Missing {
            COPY_MISSING.resolve(tx, &self.id.to_string()).await?;
        }
        self.state = tx.transition(&MACHINE, self.id, self.state, event).await?;
        if self.listing == Listing::InReview {
            self.update_review_alert(tx).await?;
        }
        self.announce(tx)
    }

    /// Has the app of a shared copy's owner look at it again.
    pub fn announce(&self, tx: &mut Tx) -> Result<()> {
        let notice = SharedCopyNotice { copy_id: self.id, state: self.state, listing: self.listing };
        self.owner_id.map_or(Ok(()), |owner| tx.notify(owner, &notice))
    }

    /// `unverified` is the loan whose return only a closing door vouches for.
    pub async fn shelve(&mut self, tx: &mut Tx, cell: &mut Cell, unverified: Option<OrderId>) -> Result<()> {
        (self.shop_id, self.unverified_order_id) = (cell.shop_id, unverified);
        let sql = "update copies set shop_id = $2, unverified_order_id = $3 where id = $1";
        tx.execute(sql, params![self.id, cell.shop_id, unverified]).await?;
        cell.apply(tx, cells::Event::Fill, Some(self.id), None).await?;
        self.apply(tx, Event::Shelve).await
    }

    /// `at` is where it should have been.
    pub async fn go_missing(&mut self, tx: &mut Tx, at: Whereabouts) -> Result<()> {
        self.apply(tx, Event::Miss).await?;
        let note = Some(CopyView::load(tx, self.id).await?.title.to_string());
        COPY_MISSING.raise(tx, &self.id.to_string(), Whereabouts { note, ..at }).await
    }

    pub async fn set_unverified(&mut self, tx: &mut Tx, order: Option<OrderId>) -> Result<()> {
        self.unverified_order_id = order;
        tx.execute("update copies set unverified_order_id = $2 where id = $1", params![self.id, order]).await.map(drop)
    }

    async fn note(&self, tx: &mut Tx, event: impl Into<base::Label>) -> Result<()> {
        tx.journal(self.id, Entry::note(event, self.state)).await
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    #[schema(as = BookCopy)]
    pub struct CopyView from "copies join titles on titles.id = title_id left join members on members.id = owner_id
                              left join cells on cells.copy_id = copies.id left join cabinets on cabinets.id = cabinet_id" {
        pub id: CopyId = "copies.id",
        title_id: TitleId,
        title: Name,
        author: Option<Name>,
        isbn: Option<Isbn>,
        cover: Option<UploadId>,
        tag: Option<Name>,
        state: State = "copies.state",
        listing: Listing,
        /// What staff said when they reviewed it.
        answer: Option<Reason>,
        /// Of the cabinet that it was last in.
        shop_id: ShopId = "copies.shop_id",
        /// Null unless it is in a cabinet, as are `cabinet_name`, `cabinet_cells` and `cell`.
        cabinet_id: Option<CabinetId>,
        cabinet_name: Option<Name> = "cabinets.name",
        cabinet_cells: Option<u16> = "cell_count",
        cell: Option<u16> = "cells.number",
        /// Null if it is the operator's.
        owner_id: Option<MemberId>,
        owner_name: Option<Name> = "members.name",
        owner_phone: Option<Phone> = "members.phone",
        created_at: Moment = "copies.created_at",
    }
}

impl CopyView {
    async fn load(connection: &mut Connection, id: CopyId) -> Result<Self> {
        connection.find("where copies.id = $1", params![id]).await?.found()
    }
}
