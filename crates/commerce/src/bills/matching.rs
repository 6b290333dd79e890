//! Which of our payments and refunds each line of a bill is.

use std::collections::HashMap;

use base::{Id, Money, OrderId, Result, ShopId};
use connectors::merchants::{BillLine, Movement};
use db::{Connection, id_list};
use platform::services::ServiceAccountId;

use crate::payments::{Payment, PaymentId, PaymentState};
use crate::providers::references;
use crate::refunds::{Refund, RefundId, RefundState};

pub const BATCH: usize = 256;

/// Our record of what a line shows.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Of the payment or the refund.
    pub key: i64,
    pub order_id: OrderId,
    pub shop_id: ShopId,
    pub amount: Money,
    /// Whether we have it as money that has gone through the merchant account, or is going through it.
    pub is_booked: bool,
}

/// Gives each line its entry, if it has one. A line that repeats an earlier one has none.
pub async fn entries(
    connection: &mut Connection,
    account: ServiceAccountId,
    lines: &[BillLine],
) -> Result<Vec<Option<Entry>>> {
    let mut by_reference = HashMap::new();
    for batch in lines.chunks(BATCH) {
        let refunds: Vec<Refund> = connection.all_in("id", named::<RefundId>(batch)).await?;
        let paid_by = named::<PaymentId>(batch).chain(refunds.iter().map(|refund| refund.payment_id));
        let payments: Vec<Payment> = connection.all_in("id", paid_by).await?;
        let (list, ids) = id_list(payments.iter().map(|payment| payment.order_id));
        let shops: Vec<(OrderId, ShopId)> =
            connection.rows(&format!("select id, shop_id from orders where id in {list}"), &ids).await?;
        let shops: HashMap<_, _> = shops.into_iter().collect();

        for payment in payments.iter().filter(|payment| payment.account_id == Some(account)) {
            let entry = |key, amount, is_booked| Entry {
                key,
                order_id: payment.order_id,
                shop_id: shops[&payment.order_id],
                amount,
                is_booked,
            };
            let is_booked = payment.state == PaymentState::Succeeded && payment.is_collected();
            by_reference
                .insert((Movement::Payment, payment.reference()), entry(payment.id.key(), payment.taken(), is_booked));
            for refund in refunds.iter().filter(|refund| refund.payment_id == payment.id) {
                // One that was made by hand has been paid twice, if the provider has made it too.
                let is_booked = refund.state != RefundState::Succeeded || refund.sent_at.is_some();
                by_reference.insert(
                    (Movement::Refund, refund.reference(payment)),
                    entry(refund.id.key(), refund.amount, is_booked),
                );
            }
        }
    }
    Ok(lines.iter().map(|line| by_reference.remove(&(line.movement, line.reference.clone()))).collect())
}

fn named<I: std::str::FromStr>(lines: &[BillLine]) -> impl Iterator<Item = I> {
    lines.iter().filter_map(|line| references::id_in(&line.reference))
}
