//! The routes with which members share their books and staff review them.

use axum::http::StatusCode;
use base::{Found, Id, Label, MemberId, Moment, Money, Name, Reason, Refusal, Result, ensure_valid};
use commerce::orders;
use db::{Connection, params};
use devices::unlocks::{Progress, UnlockState};
use platform::http::{Answer, Filter, Json, Member, NoBody, Page, Paging, Path};
use platform::staff::{Because, Own, Staff, can};
use platform::{Routes, Tx, members, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cabinets::{CabinetId, Site};
use crate::cells::{self, Cell, Evidence, Opening, Purpose};
use crate::copies::{BookCopy, CopyId, CopyView, Listing, NewCopy, State};
use crate::isbn::Isbn;
use crate::rules::Rules;
use crate::titles::{Title, TitleInput};
use crate::{LendingRefusal, credit, loans};

/// Of one member's books, how many can fill cells without being lent.
const MOST_UNLISTED: u32 = 3;
const LOANS_SHOWN: u16 = 50;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_shared_copies, share_copy))
        .routes(routes!(get_shared_copy))
        .routes(routes!(recall_shared_copy))
        .routes(routes!(open_for_owner))
        .routes(routes!(approve_copy))
        .routes(routes!(reject_copy))
}

db::record! {
    /// A loan as the copy's owner sees it, without the borrower.
    #[derive(Serialize, ToSchema)]
    struct OwnersLoan from "loans join orders on orders.id = order_id" {
        #[schema(value_type = loans::State)]
        state: Label,
        picked_up_at: Moment,
        due_at: Moment,
        returned_at: Option<Moment>,
        /// The compensation that has gone to the owner's wallet.
        paid_to_owner: Money,
    }
}

#[derive(Serialize, ToSchema)]
struct SharedCopy {
    #[serde(flatten)]
    copy: CopyView,
    /// Of the latest time that the owner opened a cell for it.
    unlock: Option<UnlockState>,
    /// The cabinet has yet to say what came of that.
    awaits_report: bool,
    /// Whether the owner can open its cell now, to put it in or take it back.
    can_open: bool,
    /// The latest 50, the newest first.
    loans: Vec<OwnersLoan>,
}

impl SharedCopy {
    async fn load(connection: &mut Connection, member: MemberId, id: CopyId) -> Result<Self> {
        let copy = Some(CopyView::load(connection, id).await?).filter(|copy| copy.owner_id == Some(member)).found()?;
        let cell: Option<Cell> = connection.find("where copy_id = $1", params![id]).await?;
        let clauses = "where id = $1 and copy_id = $2 and order_id is null";
        let opening: Option<Opening> =
            connection.find(clauses, params![cell.as_ref().and_then(|cell| cell.opening_id), id]).await?;
        let unlocks = Progress::of_all(connection, opening.as_ref().map(|opening| opening.unlock_id)).await?;
        let clauses = "where copy_id = $1 and picked_up_at is not null order by order_id desc limit $2";
        Ok(Self {
            unlock: unlocks.first().map(|unlock| unlock.state()),
            awaits_report: opening.is_some_and(|opening| opening.is_awaited()),
            can_open: cell.is_some_and(|cell| owners_purpose(copy.state, copy.listing, &cell).is_some()),
            loans: connection.all(clauses, params![id, LOANS_SHOWN]).await?,
            copy,
        })
    }
}

fn owners_purpose(state: State, listing: Listing, cell: &Cell) -> Option<Purpose> {
    match (state, listing) {
        (State::Arriving, _) => Some(Purpose::DropOff),
        (State::Shelved, Listing::Recalled | Listing::Rejected) if cell.state == cells::State::Occupied => {
            Some(Purpose::TakeBack)
        }
        _ => None,
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ShareRequest)]
struct Share {
    /// Where the member stands.
    cabinet_id: CabinetId,
    isbn: Option<Isbn>,
    /// Needed unless the catalogue has the ISBN.
    title: Option<Name>,
    author: Option<Name>,
}

/// Opens a cell for a book of the member's own. Once staff have approved it, others can borrow it.
#[utoipa::path(post, path = "/shared-copies", tag = "lending", security(("bearer" = [])), request_body = Share, responses((status = 201, body = SharedCopy)))]
async fn share_copy(member: Member, Json(share): Json<Share>) -> Result<Answer> {
    let (site, rules) = (Site::get(&member.app, share.cabinet_id).await?, member.app.settings::<Rules>());
    if !rules.sharing {
        return Err(LendingRefusal::NoSharing.into());
    }
    let shared = member.created(async |tx| {
        members::lock(tx, member.id).await?;
        orders::ensure_not_banned(tx, member.id).await?;
        credit::ensure_enough(tx, member.id, &rules).await?;
        let sql = "select count(*) from copies where owner_id = $1 and state in ('arriving', 'shelved') and listing <> 'listed'";
        if tx.value::<u32>(sql, params![member.id]).await? >= Some(MOST_UNLISTED) {
            return Err(LendingRefusal::TooManyShared.into());
        }
        let mut cell = Cell::choose_free(tx, site.id).await?.ok_or(LendingRefusal::CabinetFull)?;
        let known = Title::with_isbn(tx, share.isbn.as_ref()).await?;
        let is_lent = known.as_ref().is_none_or(|title| !title.retired);
        ensure_valid(is_lent, "isbn", "This book is not being lent here.", "这本书目前不在借阅范围内。")?;
        let title = share.title.clone().or(known.map(|known| known.title));
        ensure_valid(title.is_some(), "title", "Please type the book's title.", "请填写书名。")?;
        let input = TitleInput { title: title.found()?, isbn: share.isbn.clone(), author: share.author.clone(), price: None, cover: None };
        let title_id = input.propose(tx).await?;
        let id = NewCopy { title_id, tag: None, owner_id: Some(member.id) }.create(tx, cell.shop_id, State::Arriving).await?.id;
        cell.apply(tx, cells::Event::Reserve, Some(id), None).await?;
        Opening::begin(tx, &mut cell, Purpose::DropOff, Some(id)).await?;
        SharedCopy::load(tx, member.id, id).await
    });
    loans::with_nearest_room(&member.app, &site, shared.await).await
}

/// Lists the member's own books.
#[utoipa::path(get, path = "/shared-copies", tag = "lending", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<CopyView>)))]
async fn list_shared_copies(member: Member, paging: Paging) -> Result<Json<Page<CopyView>>> {
    let (mut connection, filter) = (member.app.db.read().await?, Filter::default().and("owner_id = $", member.id));
    paging.newest_first(&mut connection, "copies.id", filter, |copy: &CopyView| copy.id.key()).await.map(Json)
}

/// Shows one of the member's own books with its loans. A `shared_copy` notice says when it has moved.
#[utoipa::path(get, path = "/shared-copies/{id}", tag = "lending", security(("bearer" = [])), responses((status = 200, body = SharedCopy)))]
async fn get_shared_copy(member: Member, Path(id): Path<CopyId>) -> Result<Json<SharedCopy>> {
    SharedCopy::load(&mut member.app.db.snapshot().await?, member.id, id).await.map(Json)
}

/// Stops lending the member's own book. A loan or reservation of it runs its course, without a renewal.
#[utoipa::path(post, path = "/shared-copies/{id}/recall", tag = "lending", security(("bearer" = [])), responses((status = 200, body = SharedCopy)))]
async fn recall_shared_copy(member: Member, Path(id): Path<CopyId>, _: NoBody) -> Result<Answer> {
    member
        .ok(async |tx| {
            let (mut copy, _) = BookCopy::lock_own(tx, member.id, id).await?;
            if !matches!(
                (copy.state, copy.listing),
                (State::Shelved | State::OnLoan, Listing::InReview | Listing::Listed)
            ) {
                return Err(Refusal::wrong_state().into());
            }
            copy.set_listing(tx, Listing::Recalled).await?;
            SharedCopy::load(tx, member.id, id).await
        })
        .await
}

/// Opens the cell of the member's own book: again to put it in, or to take back one that is recalled or rejected.
#[utoipa::path(post, path = "/shared-copies/{id}/open", tag = "lending", security(("bearer" = [])), responses((status = 202, body = SharedCopy)))]
async fn open_for_owner(member: Member, Path(id): Path<CopyId>, _: NoBody) -> Result<Answer> {
    member
        .answer(StatusCode::ACCEPTED, async |tx| {
            let (copy, cell) = BookCopy::lock_own(tx, member.id, id).await?;
            let purpose = cell.as_ref().and_then(|cell| owners_purpose(copy.state, copy.listing, cell));
            let (mut cell, purpose) = cell.zip(purpose).ok_or_else(Refusal::wrong_state)?;
            Opening::begin(tx, &mut cell, purpose, Some(id)).await?;
            SharedCopy::load(tx, member.id, id).await
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CopyApproval {
    /// The owner reads it.
    reason: Option<Reason>,
}

/// Lets members borrow a shared copy, and find its title.
#[utoipa::path(post, path = "/admin/copies/{id}/approve", tag = "lending", request_body = CopyApproval, responses((status = 200, body = CopyView)))]
async fn approve_copy(
    staff: Staff<can::Operate>,
    Own(id): Own<CopyId>,
    Json(input): Json<CopyApproval>,
) -> Result<Answer> {
    staff.because_if_given(input.reason.as_ref()).ok(async |tx| decide(tx, id, Listing::Listed).await).await
}

/// Declines a shared copy. Its owner reads the reason, and can take it back.
#[utoipa::path(post, path = "/admin/copies/{id}/reject", tag = "lending", request_body = Because, responses((status = 200, body = CopyView)))]
async fn reject_copy(staff: Staff<can::Operate>, Own(id): Own<CopyId>, Json(input): Json<Because>) -> Result<Answer> {
    staff.because(&input.reason).ok(async |tx| decide(tx, id, Listing::Rejected).await).await
}

async fn decide(tx: &mut Tx, id: CopyId, listing: Listing) -> Result<CopyView> {
    let (mut copy, cell) = BookCopy::lock(tx, id).await?;
    let cell = cell
        .filter(|_| (copy.state, copy.listing) == (State::Shelved, Listing::InReview))
        .ok_or_else(Refusal::wrong_state)?;
    copy.set_listing(tx, listing).await?;
    let view = CopyView::load(tx, id).await?;
    if listing == Listing::Listed {
        Title::accept(tx, view.title_id).await?;
        cell.offer(tx).await?;
    }
    cells::review(tx, cell.id, Evidence::Old).await.map(|()| view)
}
