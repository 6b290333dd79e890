//! Orders, payments, refunds and the ledger are four records of the same money. These checks compare them.

use base::OrderId;
use platform::checks::Check;
use platform::checks::Promise::{AcknowledgedSurvives, MoneyAccountedFor};

use crate::payments::{PaymentId, WatchPayment};
use crate::refunds::{RefundId, SendRefund};

pub fn all() -> Vec<Check> {
    let money = |fault, sql: &str| {
        Check::new::<OrderId>(MoneyAccountedFor, fault, format!("select id from orders where {sql}"))
    };
    let sum = |table: &str, condition: &str| {
        format!("(select coalesce(sum(amount), 0) from {table} where order_id = orders.id and {condition})")
    };
    let debit_balance = |account: &str| {
        format!(
            "({} - {})",
            sum("ledger", &format!("debit = '{account}'")),
            sum("ledger", &format!("credit = '{account}'"))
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
        money("an unpaid order asks for the wrong amount", "standing = 'unpaid' and paid + due <> total + deposit"),
        money(
            "the ledger differs from the order",
            &format!(
                "{} <> paid - refunded or {} <> -refunding
                 or {} <> case standing when 'ended' then -total else 0 end
                 or {} <> case standing when 'ended' then due else 0 end",
                debit_balance("provider"),
                debit_balance("refunding"),
                debit_balance("revenue"),
                debit_balance("receivable"),
            ),
        ),
        Check::new::<PaymentId>(
            MoneyAccountedFor,
            "a payment's refunds exceed it or are miscounted",
            "select id from payments where returned > case state when 'succeeded' then amount else 0 end or returned <> (
                 select coalesce(sum(refunds.amount), 0) from refunds
                 where refunds.order_id = payments.order_id and payment_id = payments.id)",
        ),
        Check::has_job::<WatchPayment>("nothing watches a pending payment", "select id from payments where state = 'pending'"),
        Check::has_job::<SendRefund>("nothing sends a pending refund", "select id from refunds where state = 'pending'"),
        Check::new::<OrderId>(
            AcknowledgedSurvives,
            "a journalled order is missing",
            "select subject_id from journal where subject_table = 'orders' except select id from orders",
        ),
        Check::journalled::<OrderId>(),
        Check::journalled::<PaymentId>(),
        Check::journalled::<RefundId>(),
    ]
}
