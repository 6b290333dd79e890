//! Statements, and adjustments by staff.

use base::{Label, MemberId, Moment, Money, OrderId, Reason, Result, ensure_valid, words};
use platform::http::{Answer, Call, Filter, Json, Member, Page, Paging};
use platform::staff::{Accountant, Own, Reach, Staff, can};
use platform::{Routes, routes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{EntryKind, Funds};
use crate::members::MemberRecord;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_wallet_entries))
        .routes(routes!(list_member_wallet_entries))
        .routes(routes!(adjust_wallet))
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct WalletEntry from "wallet_entries" {
        #[serde(skip)]
        id: i64,
        at: Moment,
        kind: EntryKind,
        /// Negative if it left the wallet, as is `bonus`.
        cash: Money,
        bonus: Money,
        /// Cash and bonus together, after this entry.
        balance: Money,
        /// Null for a payout from another member's order.
        order_id: Option<OrderId> =
            "(select id from orders where orders.id = order_id and orders.member_id = wallet_entries.member_id) as own_order_id",
    }
}

async fn statement(call: &Call, member: MemberId, reach: &Reach, paging: Paging) -> Result<Json<Page<WalletEntry>>> {
    let in_reach = reach.condition("(select shop_id from orders where orders.id = order_id)");
    let filter =
        Filter::default().and("member_id = $", member).and_always(&format!("(order_id is null or {in_reach})"));
    let mut connection = call.app.db.read().await?;
    paging.newest_first(&mut connection, "id", filter, |entry: &WalletEntry| entry.id).await.map(Json)
}

/// Lists what went into and out of the member's wallet.
#[utoipa::path(get, path = "/wallet/entries", tag = "wallet", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<WalletEntry>)))]
async fn list_wallet_entries(member: Member, paging: Paging) -> Result<Json<Page<WalletEntry>>> {
    statement(&member, member.id, &Reach::default(), paging).await
}

/// Lists what went into and out of a member's wallet, but for orders in other shops than the caller's.
#[utoipa::path(get, path = "/admin/members/{id}/wallet-entries", tag = "wallet", params(Paging), responses((status = 200, body = Page<WalletEntry>)))]
async fn list_member_wallet_entries(
    staff: Staff<can::View>,
    Own(id): Own<MemberId>,
    paging: Paging,
) -> Result<Json<Page<WalletEntry>>> {
    statement(&staff, id, staff.reach(), paging).await
}

words! {
    enum Direction { Add = "add", Remove = "remove" }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WalletAdjustment {
    direction: Direction,
    #[serde(default)]
    cash: Money,
    #[serde(default)]
    bonus: Money,
    reason: Reason,
}

/// Puts money into a wallet, or takes it out, with no payment behind it. Staff who are limited to some shops cannot.
#[utoipa::path(post, path = "/admin/members/{id}/wallet-adjustments", tag = "wallet", request_body = WalletAdjustment, responses((status = 201, body = MemberRecord)))]
async fn adjust_wallet(
    staff: Accountant,
    Own(id): Own<MemberId>,
    Json(WalletAdjustment { direction, cash, bonus, reason }): Json<WalletAdjustment>,
) -> Result<Answer> {
    let funds = Funds { cash, bonus };
    ensure_valid(funds.total().is_positive(), "cash", "Enter an amount of cash or bonus.", "请填写本金或赠送金额。")?;
    let change = if direction == Direction::Add { funds } else { -funds };
    staff
        .because(&reason)
        .created(async |tx| {
            let entry = MemberRecord::load(tx, id).await?.profile.note(Label::new("wallet_adjusted"));
            tx.journal(id, entry.amount(change.total())).await?;
            super::adjust(tx, id, EntryKind::Adjustment, change).await?;
            MemberRecord::load(tx, id).await
        })
        .await
}
