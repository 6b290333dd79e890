//! Paying money into a wallet, with the bonus of an offer.

use base::{Found, Label, Money, OrderId, Result, ShopId, ensure_valid, refusals};
use db::{Connection, id_list, params};
use platform::http::{Answer, Json, Member};
use platform::journal::Subject;
use platform::{Routes, Tx, Version, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::withdrawals::Withdrawal;
use super::{EntryKind, Funds, WalletRefusal};
use crate::ledger::{Account, Occasion};
use crate::orders::{self, Line, Order, OrderView};
use crate::prepayments::{self, Prepaid};

pub const TOPUP: Label = Label::new("topup");

base::id!(TopupOfferId, "tof");

impl Subject for TopupOfferId {
    const TABLE: &'static str = "topup_offers";
}

refusals! {
    enum TopupRefusal {
        WithdrawInstead = (409, "wrong_state", "A top-up goes back when the member asks to withdraw it.", "充值需要由会员申请退回，不能直接退款。"),
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct TopupOffer from "topup_offers" {
        id: TopupOfferId,
        amount: Money,
        bonus: Money,
        version: Version,
        retired: bool,
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TopupOfferInput {
    amount: Money,
    #[serde(default)]
    bonus: Money,
}

impl TopupOfferInput {
    async fn save(&self, tx: &mut Tx, existing: Option<TopupOfferId>) -> Result<TopupOfferId> {
        crate::offers::ensure_positive(self.amount, "amount")?;
        tx.save_edit(existing, "amount, bonus", params![self.amount, self.bonus]).await
    }
}

crate::offers::offer_routes! {
    TopupOffer, TopupOfferId, TopupOfferInput, "wallet",
    public "/topup-offers" => list_topup_offers,
    staff "/admin/topup-offers" => list_all_topup_offers create_topup_offer,
    "/admin/topup-offers/{id}" => change_topup_offer,
    "/admin/topup-offers/{id}/retire" => retire_topup_offer,
    "/admin/topup-offers/{id}/reinstate" => reinstate_topup_offer,
}

pub fn routes() -> Routes {
    offer_routes().routes(routes!(create_topup))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TopupRequest {
    /// The shop that takes the money.
    shop_id: ShopId,
    offer_id: Option<TopupOfferId>,
    /// Instead of an offer, and without a bonus.
    amount: Option<Money>,
}

/// Orders a top-up. It reaches the wallet when it is paid.
#[utoipa::path(post, path = "/topups", tag = "wallet", security(("bearer" = [])), request_body = TopupRequest, responses((status = 201, body = OrderView)))]
async fn create_topup(member: Member, Json(request): Json<TopupRequest>) -> Result<Answer> {
    let TopupRequest { shop_id, offer_id, amount } = request;
    let is_one = offer_id.is_some() != amount.is_some();
    ensure_valid(is_one, "amount", "Choose an offer or enter an amount.", "请选择一档充值优惠，或填写金额。")?;
    if !super::is_honoured(&member.app, shop_id) {
        return Err(WalletRefusal::NotHonoured.into());
    }
    member
        .created(async |tx| {
            orders::ensure_not_banned(tx, member.id).await?;
            let (amount, bonus) = match amount {
                Some(amount) => crate::offers::ensure_positive(amount, "amount").map(|()| (amount, Money::ZERO))?,
                None => {
                    let sql = "select amount, bonus from topup_offers where id = $1 and not retired";
                    tx.row(sql, params![offer_id]).await?.named_by("offer_id")?
                }
            };
            let order = prepayments::create::<Topups>(tx, member.id, shop_id, Line::new(TOPUP, amount)).await?;
            tx.execute("insert into topups (order_id, bonus) values ($1, $2)", params![order.id, bonus]).await?;
            OrderView::of(&member.app, tx, order).await
        })
        .await
}

/// A top-up's bonus. Any other order is not found.
pub async fn bonus_of(connection: &mut Connection, order: &Order) -> Result<Money> {
    connection.value("select bonus from topups where order_id = $1", params![order.id]).await?.found()
}

#[derive(Serialize, ToSchema)]
pub struct TopupDetails {
    bonus: Money,
    /// The latest.
    withdrawal: Option<Withdrawal>,
}

pub struct Topups;

impl Prepaid for Topups {
    const KIND: Label = TOPUP;
    type Details = TopupDetails;

    async fn details(connection: &mut Connection, ids: &[OrderId]) -> Result<Vec<(OrderId, TopupDetails)>> {
        let (list, ids) = id_list(ids.iter().copied());
        let withdrawals: Vec<Withdrawal> =
            connection.all(&format!("where order_id in {list} order by id"), &ids).await?;
        let topups =
            connection.rows(&format!("select order_id, bonus from topups where order_id in {list}"), &ids).await?;
        let details = |(id, bonus)| {
            let withdrawal = withdrawals.iter().rfind(|withdrawal| withdrawal.order_id == id).cloned();
            (id, TopupDetails { bonus, withdrawal })
        };
        Ok(topups.into_iter().map(details).collect())
    }

    async fn deliver(tx: &mut Tx, order: &Order) -> Result<()> {
        let (bonus, occasion) = (bonus_of(tx, order).await?, Occasion::of(order));
        occasion.post(tx, Account::Promotion, Account::InTransit, bonus).await?;
        super::post(tx, order.member_id, EntryKind::Topup, Funds { cash: order.total, bonus }, occasion).await
    }

    async fn take_back(_: &mut Tx, _: &Order) -> Result<()> {
        Err(TopupRefusal::WithdrawInstead.into())
    }
}
