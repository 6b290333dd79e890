//! A member's orders and money, when they ask for their data or leave.

use base::{Label, MemberId, Moment, Money, OrderId, Result, refusals};
use db::params;
use platform::Tx;
use platform::personal_data::Dossier;
use serde::Serialize;

use crate::members::MemberRecord;
use crate::orders::{Order, OrderView};
use crate::payments::Payment;
use crate::refunds::Refund;
use crate::wallet::transfers::Transfer;

const ORDERS_AT_A_TIME: usize = 200;
/// Holds for the rows that belong to any order of the member `$1`.
pub const OF_OWN_ORDERS: &str = "where order_id in (select id from orders where member_id = $1)";

refusals! {
    enum DeletionRefusal {
        OpenOrder { order_id: OrderId } = (409, "order_open",
            "One of your orders is not over. Please finish or cancel it first.", "您还有未结束的订单，请先完成或取消。"),
        Debt { order_id: OrderId } = (409, "unpaid_debt", "Please settle an earlier order first.", "您有一笔订单尚未结清，请先完成支付。"),
        MoneyInFlight = (409, "money_in_flight",
            "A payment, refund or withdrawal of yours is still being handled. Please try again when it is done.",
            "您还有支付、退款或提现正在处理，请处理完成后再试。"),
        Balance = (409, "balance_left",
            "Your wallet still holds money. Please withdraw or spend it first, or call the shop.",
            "您的余额还没有用完，请先提现或消费，也可以联系门店处理。"),
    }
}

db::record! {
    #[derive(Serialize)]
    struct WalletEntry from "wallet_entries" {
        at: Moment,
        kind: Label,
        cash: Money,
        bonus: Money,
        order_id: Option<OrderId>,
    }
}

db::record! {
    #[derive(Serialize)]
    struct Coupon from "coupons" {
        name: String,
        expires_at: Option<Moment>,
        order_id: Option<OrderId>,
    }
}

db::record! {
    #[derive(Serialize)]
    struct Card from "cards" {
        name: String,
        minutes_left: i64,
        expires_at: Option<Moment>,
    }
}

pub async fn disclose(dossier: &mut Dossier<'_>) -> Result<()> {
    let member = MemberRecord::load(dossier.connection, dossier.member).await?;
    dossier.add("member", &member)?;
    let orders: Vec<Order> =
        dossier.connection.all("where member_id = $1 order by id", params![dossier.member]).await?;
    let mut views = Vec::new();
    for some in orders.chunks(ORDERS_AT_A_TIME) {
        views.extend(OrderView::of_all(dossier.app, dossier.connection, some).await?);
    }
    dossier.add("orders", &views)?;
    dossier.list::<Payment>("payments", &format!("{OF_OWN_ORDERS} order by id")).await?;
    dossier.list::<Refund>("refunds", &format!("{OF_OWN_ORDERS} order by id")).await?;
    dossier.list::<WalletEntry>("wallet_entries", "where member_id = $1 order by id").await?;
    dossier.list::<Transfer>("transfers", "where member_id = $1 order by id").await?;
    dossier.list::<Coupon>("coupons", "where member_id = $1 order by id").await?;
    dossier.list::<Card>("cards", "where member_id = $1 order by id").await
}

/// Bonus, coupons and cards stay where they are, out of anybody's reach.
pub async fn forget(tx: &mut Tx, member: MemberId) -> Result<()> {
    let sql = "select id, standing = 'ended' from orders
               where member_id = $1 and (standing in ('unpaid', 'open') or due > 0) order by id limit 1";
    if let Some((order_id, has_ended)) = tx.row(sql, params![member]).await? {
        return Err(if has_ended {
            DeletionRefusal::Debt { order_id }
        } else {
            DeletionRefusal::OpenOrder { order_id }
        }
        .into());
    }
    let in_flight = format!(
        "select 1 from orders where member_id = $1 and (refunding > 0 or frozen > 0)
         union all select 1 from payments {OF_OWN_ORDERS} and state = 'pending'
         union all select 1 from refund_requests {OF_OWN_ORDERS} and state = 'pending'
         union all select 1 from withdrawals {OF_OWN_ORDERS} and state = 'pending'
         union all select 1 from transfers where member_id = $1 and state not in ('succeeded', 'rejected')"
    );
    if tx.exists(&in_flight, params![member]).await? {
        return Err(DeletionRefusal::MoneyInFlight.into());
    }
    if tx.exists("select 1 from wallets where member_id = $1 and cash > 0", params![member]).await? {
        return Err(DeletionRefusal::Balance.into());
    }
    for sql in [
        &format!("update refund_requests set reason = '-' {OF_OWN_ORDERS}"),
        &format!("update alerts set note = null {OF_OWN_ORDERS}"),
        &format!("delete from deliveries {OF_OWN_ORDERS} and audience = 'staff'"),
        "update transfers set payee = null, confirmation = null where member_id = $1",
    ] {
        tx.execute(sql, params![member]).await?;
    }
    Ok(())
}
