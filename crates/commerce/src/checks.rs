//! Orders, payments, refunds and the ledger are four records of the same money. These checks compare them.

use base::{MemberId, OrderId};
use platform::checks::Check;
use platform::checks::Promise::{AcknowledgedSurvives, MoneyAccountedFor, NothingSoldTwice};

use crate::bills::{BillId, ReconcileBill};
use crate::offers::cards::CardId;
use crate::payments::{CaptureFreeze, PaymentId, WatchPayment};
use crate::prepayments::ExpirePrepayment;
use crate::refund_requests::RefundRequestId;
use crate::refunds::{RefundId, SendRefund};
use crate::vouchers::{SettleVoucher, VoucherId};
use crate::wallet::WithdrawalId;
use crate::wallet::transfers::{SendTransfer, TransferId};

pub fn all() -> Vec<Check> {
    let money = |fault, sql: &str| {
        Check::new::<OrderId>(MoneyAccountedFor, fault, format!("select id from orders where {sql}"))
    };
    let sum = |table: &str, condition: &str| {
        format!("(select coalesce(sum(amount), 0) from {table} where order_id = orders.id and {condition})")
    };
    let debit_balance = |accounts: &str| {
        let side = |column: &str| format!("case when {column} in ({accounts}) then amount else 0 end");
        format!(
            "(select coalesce(sum({} - {}), 0) from ledger where order_id = orders.id)",
            side("debit"),
            side("credit")
        )
    };
    vec![
        money("what was paid differs from the payments", &format!("paid <> {}", sum("payments", "state = 'succeeded'"))),
        money(
            "what was refunded differs from the refunds",
            &format!(
                "refunded <> {} or refunding <> {}",
                sum("refunds", "state = 'succeeded'"),
                sum("refunds", "state <> 'succeeded'")
            ),
        ),
        money(
            "an order that is over does not add up",
            "standing in ('ended', 'lapsed') and paid - refunded - refunding + due <> total",
        ),
        money("an unpaid order asks for the wrong amount", "standing = 'unpaid' and paid + due <> case state when 'pending_review' then 0 else total + deposit end"),
        money(
            "the ledger differs from the order",
            &format!(
                "paid - refunded <> case kind when 'topup' then {} else {} end or {} <> -refunding
                 or {} <> case when standing = 'ended' and kind <> 'topup' then -total else 0 end
                 or {} <> case standing when 'ended' then due else 0 end or {} <> -{}",
                debit_balance("'provider', 'offline'"),
                debit_balance("'provider', 'offline', 'frozen', 'uncollected', 'wallet', 'wallet_bonus', 'payouts'"),
                debit_balance("'refunding'"),
                debit_balance("'revenue', 'voucher_platforms'"),
                debit_balance("'receivable'"),
                debit_balance("'in_transit'"),
                sum("withdrawals", "state = 'pending'"),
            ),
        ),
        Check::new::<OrderId>(
            MoneyAccountedFor,
            "what is frozen differs from the payments or the ledger",
            format!(
                "select id from orders where (frozen > 0 or id in (select order_id from payments where freeze_state is not null))
                 and (frozen <> {} or frozen <> {})",
                sum("payments", "freeze_state in ('frozen', 'capturing')"),
                debit_balance("'frozen'"),
            ),
        ),
        Check::new::<OrderId>(
            MoneyAccountedFor,
            "what platforms owe differs from the vouchers",
            "select order_id from (
                select order_id, price as owed from vouchers where state in ('used', 'returning', 'exchanged')
                union all select order_id, case 'voucher_platforms' when debit then -amount else amount end
                from ledger where channel = 'voucher') as both_sides
             group by order_id having sum(owed) <> 0",
        ),
        Check::new::<BillId>(
            MoneyAccountedFor,
            "a bill's fees differ from the ledger",
            "select id from bills where fees <> (
                select coalesce(sum(case debit when 'fees' then amount else -amount end), 0) from ledger where bill_id = bills.id)",
        ),
        Check::new::<VoucherId>(
            NothingSoldTwice,
            "a used voucher is on no bill",
            "select vouchers.id from vouchers join orders on orders.id = order_id where vouchers.state = 'used'
             and (standing = 'lapsed' or standing = 'ended' and lines not like '%\"code\":\"vch%')",
        ),
        money("an open order asks for money without a deadline", "standing = 'open' and (due > 0) <> (expires_at is not null)"),
        Check::new::<OrderId>(
            MoneyAccountedFor,
            "reports would miscount a ledger row",
            "select order_id from ledger where (channel is not null) <> ('revenue' in (debit, credit))
             or (provider is not null) <> (debit in ('provider', 'offline') or credit in ('provider', 'offline'))",
        ),
        Check::new::<MemberId>(
            MoneyAccountedFor,
            "a wallet differs from its statement",
            "select member_id from (
                select member_id, cash, bonus from wallets
                union all select member_id, -cash, -bonus from wallet_entries) as both_sides
             group by member_id having sum(cash) <> 0 or sum(bonus) <> 0",
        ),
        Check::new::<MemberId>(
            MoneyAccountedFor,
            "a wallet differs from the ledger",
            "select member_id from (
                select member_id, cash, bonus from wallets
                union all select member_id,
                    case 'wallet' when debit then amount when credit then -amount else 0 end,
                    case 'wallet_bonus' when debit then amount when credit then -amount else 0 end
                from ledger where member_id is not null) as both_sides
             group by member_id having sum(cash) <> 0 or sum(bonus) <> 0",
        ),
        Check::new::<MemberId>(
            MoneyAccountedFor,
            "a member's transfers differ from the ledger",
            "select member_id from (
                select member_id, case when state in ('succeeded', 'rejected') then 0 else amount end as waiting,
                    case state when 'succeeded' then amount else 0 end as sent from transfers
                union all select member_id, case 'in_transit' when debit then amount when credit then -amount else 0 end,
                    case when provider is null then 0 else -amount end
                from ledger where order_id is null and member_id is not null) as both_sides
             group by member_id having sum(waiting) <> 0 or sum(sent) <> 0",
        ),
        Check::new::<CardId>(
            NothingSoldTwice,
            "a card's minutes are miscounted",
            "select id from cards left join (select card_id, sum(minutes) as used from card_uses group by card_id) as uses
             on card_id = id where minutes - minutes_left <> coalesce(used, 0)",
        ),
        Check::new::<OrderId>(
            NothingSoldTwice,
            "the coupon or card that an order holds is not the one on its bill",
            "select id from orders where
                (standing <> 'lapsed' and lines like '%\"discount\",%\"code\":\"cpn%')
                    <> exists (select 1 from coupons where order_id = orders.id)
                or (standing <> 'lapsed' and lines like '%\"discount\",%\"code\":\"crd%')
                    <> exists (select 1 from card_uses where order_id = orders.id)",
        ),
        Check::has_job::<ExpirePrepayment>(
            "nothing expires an unpaid top-up or card",
            "select id from orders where kind in ('topup', 'card') and standing = 'unpaid'",
        ),
        Check::new::<PaymentId>(
            MoneyAccountedFor,
            "a payment's refunds exceed it or are miscounted",
            "select id from payments where returned > case state when 'succeeded' then amount else 0 end or returned <> (
                 select coalesce(sum(refunds.amount), 0) from refunds
                 where refunds.order_id = payments.order_id and payment_id = payments.id)",
        ),
        Check::has_job::<WatchPayment>("nothing watches a pending payment", "select id from payments where state = 'pending'"),
        Check::has_job::<SendTransfer>("nothing sends a transfer", "select id from transfers where state = 'sending'"),
        Check::has_job::<SendRefund>("nothing sends a pending refund", 
            "select refunds.id from refunds join payments on payments.id = payment_id
             where refunds.state = 'pending' and coalesce(freeze_state, '') not in ('frozen', 'capturing')"),
        Check::has_job::<CaptureFreeze>("nothing captures a freeze", "select id from payments where freeze_state in ('frozen', 'capturing')"),
        Check::has_job::<ReconcileBill>("nothing fetches a bill", "select id from bills where state = 'awaited'"),
        Check::has_job::<SettleVoucher>("nothing settles a voucher", "select id from vouchers where state in ('consuming', 'returning')"),
        Check::new::<OrderId>(
            AcknowledgedSurvives,
            "a journalled order is missing",
            "select subject_id from journal where subject_table = 'orders' except select id from orders",
        ),
        Check::journalled::<OrderId>(),
        Check::journalled::<PaymentId>(),
        Check::journalled::<RefundId>(),
        Check::journalled::<RefundRequestId>(),
        Check::journalled::<WithdrawalId>(),
        Check::journalled::<TransferId>(),
        Check::journalled::<VoucherId>(),
    ]
}
