//! Members ask for transfers, and staff answer those that need it.

use base::{Found, Id, Money, Name, Refusal, Result, ensure_valid};
use db::{Connection, id_list};
use platform::Routes;
use platform::http::{Answer, Filter, Json, Member, Page, Paging, Path, Query};
use platform::members::Profile;
use platform::staff::{Because, Staff, can};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Earnings, Transfer, TransferEvent, TransferId, TransferState};
use crate::Commerce;
use crate::payments::OFFLINE;

/// A wallet belongs to no shop.
type Accountant = Staff<can::Everywhere<can::Account>>;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_earnings))
        .routes(routes!(list_transfers, create_transfer))
        .routes(routes!(list_all_transfers))
        .routes(routes!(approve_transfer))
        .routes(routes!(reject_transfer))
        .routes(routes!(confirm_transfer))
}

/// Shows what the member has been paid, and how much of it they can transfer.
#[utoipa::path(get, path = "/wallet/earnings", tag = "wallet", security(("bearer" = [])), responses((status = 200, body = Earnings)))]
async fn get_earnings(member: Member) -> Result<Json<Earnings>> {
    Earnings::of(&member.app, &mut member.app.db.snapshot().await?, member.id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewTransfer {
    amount: Money,
    /// The first that is set up by default. If none is, staff hand the money over.
    provider: Option<Name>,
}

/// Withdraws payouts. The money leaves the wallet at once.
#[utoipa::path(post, path = "/transfers", tag = "wallet", security(("bearer" = [])), request_body = NewTransfer, responses((status = 201, body = Transfer)))]
async fn create_transfer(member: Member, Json(NewTransfer { amount, provider }): Json<NewTransfer>) -> Result<Answer> {
    ensure_valid(amount.is_positive(), "amount", "Enter how much to withdraw.", "请填写提现金额。")?;
    let commerce = member.app.module::<Commerce>();
    let provider = match provider {
        Some(name) => commerce.provider(&name).named_by("provider")?.name(),
        None => commerce.providers.first().map_or(OFFLINE, |provider| provider.name()),
    };
    member.created(async |tx| Transfer::request(tx, member.id, amount, provider).await).await
}

async fn page(connection: &mut Connection, paging: Paging, filter: Filter) -> Result<Page<Transfer>> {
    paging.newest_first(connection, "id", filter, |transfer: &Transfer| transfer.id.key()).await
}

/// Lists the member's transfers.
#[utoipa::path(get, path = "/transfers", tag = "wallet", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<Transfer>)))]
async fn list_transfers(member: Member, paging: Paging) -> Result<Json<Page<Transfer>>> {
    page(&mut member.app.db.read().await?, paging, Filter::default().and("member_id = $", member.id)).await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct StaffTransfer {
    #[serde(flatten)]
    transfer: Transfer,
    member: Profile,
}

impl StaffTransfer {
    async fn of_all(connection: &mut Connection, transfers: Vec<Transfer>) -> Result<Vec<Self>> {
        let (list, ids) = id_list(transfers.iter().map(|transfer| transfer.member_id));
        let members: Vec<Profile> = connection.all(&format!("where id in {list}"), &ids).await?;
        let with_member = |transfer: Transfer| {
            Ok(Self {
                member: members.iter().find(|member| member.id == transfer.member_id).found()?.clone(),
                transfer,
            })
        };
        transfers.into_iter().map(with_member).collect()
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct TransferFilter {
    /// Only those that wait for staff: `pending` and `unsent`.
    #[serde(default)]
    waiting: bool,
}

/// Lists everyone's transfers.
#[utoipa::path(get, path = "/admin/transfers", tag = "wallet", params(TransferFilter, Paging), responses((status = 200, body = Page<StaffTransfer>)))]
async fn list_all_transfers(
    staff: Accountant,
    paging: Paging,
    Query(only): Query<TransferFilter>,
) -> Result<Json<Page<StaffTransfer>>> {
    let filter = Filter::default().and_always(if only.waiting { "state in ('pending', 'unsent')" } else { "true" });
    let mut snapshot = staff.app.db.snapshot().await?;
    let Page { items, next } = page(&mut snapshot, paging, filter).await?;
    Ok(Json(Page { items: StaffTransfer::of_all(&mut snapshot, items).await?, next }))
}

async fn decide(staff: Accountant, id: TransferId, input: Because, event: TransferEvent) -> Result<Answer> {
    staff
        .because(&input.reason)
        .ok(async |tx| {
            let mut transfer = Transfer::lock(tx, id).await?;
            // Only the provider knows what has become of it.
            if transfer.state == TransferState::Sending {
                return Err(Refusal::wrong_state().into());
            }
            transfer.apply(tx, event).await?;
            StaffTransfer::of_all(tx, vec![transfer]).await?.pop().found()
        })
        .await
}

/// Sends a transfer that is over the daily limit, or sends once more one that was declined.
#[utoipa::path(post, path = "/admin/transfers/{id}/approve", tag = "wallet", request_body = Because, responses((status = 200, body = StaffTransfer)))]
async fn approve_transfer(staff: Accountant, Path(id): Path<TransferId>, Json(input): Json<Because>) -> Result<Answer> {
    decide(staff, id, input, TransferEvent::Approve).await
}

/// Puts a transfer back into the wallet.
#[utoipa::path(post, path = "/admin/transfers/{id}/reject", tag = "wallet", request_body = Because, responses((status = 200, body = StaffTransfer)))]
async fn reject_transfer(staff: Accountant, Path(id): Path<TransferId>, Json(input): Json<Because>) -> Result<Answer> {
    decide(staff, id, input, TransferEvent::Reject).await
}

/// Records that staff have handed over, in person, a transfer that could not be sent.
#[utoipa::path(post, path = "/admin/transfers/{id}/confirm", tag = "wallet", request_body = Because, responses((status = 200, body = StaffTransfer)))]
async fn confirm_transfer(staff: Accountant, Path(id): Path<TransferId>, Json(input): Json<Because>) -> Result<Answer> {
    decide(staff, id, input, TransferEvent::Confirm).await
}
