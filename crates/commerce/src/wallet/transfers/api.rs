//! Members ask for transfers, and staff answer those that need it.

use base::{Found, Id, Money, Name, Refusal, Result, ensure_valid};
use connectors::merchants::Payee;
use db::Connection;
use platform::auth::wechat::{self, WechatApp, WechatUserId};
use platform::http::{Answer, Filter, Json, Member, Page, Paging, Path, Query};
use platform::members::Profile;
use platform::services::Service;
use platform::staff::{Accountant, Because};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Earnings, Transfer, TransferEvent, TransferId, TransferState};
use crate::providers::{self, Scene};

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
struct TransferRequest {
    amount: Money,
    /// The first of `/transfer-providers` by default. If there is none, staff hand the money over.
    provider: Option<Name>,
    /// For WeChat Pay: `mini_program` pays that app's user, and any other the official account's.
    scene: Option<Scene>,
    /// For Alipay.
    payee: Option<AlipayPayee>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AlipayPayee {
    /// A phone number or an email address.
    account: Name,
    /// The legal name, which Alipay compares.
    name: Name,
}

/// Withdraws payouts. The money leaves the wallet at once.
#[utoipa::path(post, path = "/transfers", tag = "wallet", security(("bearer" = [])), request_body = TransferRequest, responses((status = 201, body = Transfer)))]
async fn create_transfer(member: Member, Json(request): Json<TransferRequest>) -> Result<Answer> {
    ensure_valid(request.amount.is_positive(), "amount", "Enter how much to withdraw.", "请填写提现金额。")?;
    let mut able = providers::live(&member.app, None).filter(|provider| provider.transfers());
    let provider = match &request.provider {
        Some(name) => Some(able.find(|provider| provider.name() == &**name).named_by("provider")?),
        None => able.next(),
    };
    let payee = match provider.as_ref().and_then(|provider| provider.account()).map(|account| account.setup.service()) {
        Some(Service::WechatPay) => {
            let wechat =
                if request.scene == Some(Scene::MiniProgram) { WechatApp::MiniProgram } else { WechatApp::Official };
            let WechatUserId { app_id, open_id } = wechat::require_user(&member.app, member.id, wechat).await?;
            Some(Payee::Wechat { app_id, open_id })
        }
        Some(_) => {
            let (english, chinese) = ("Give your Alipay account and your name.", "请填写支付宝账号和真实姓名。");
            ensure_valid(request.payee.is_some(), "payee", english, chinese)?;
            request.payee.map(|AlipayPayee { account, name }| Payee::Alipay { account, name })
        }
        None => None,
    };
    member
        .created(async |tx| Transfer::request(tx, member.id, request.amount, provider.as_deref(), payee.as_ref()).await)
        .await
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
        let members: Vec<Profile> =
            connection.all_in("id", transfers.iter().map(|transfer| transfer.member_id)).await?;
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
