//! Making a purchase, for a basket or for the winner of a flash sale.

use base::{MemberId, Money, Name, OrderId, Result, ShopId, minutes, words};
use commerce::orders::{self, Channel, Line, NewOrder, Order};
use db::params;
use platform::Tx;

use super::{ExpirePurchase, ItemState, Purchase, PurchaseDetails, PurchaseItem, PurchaseRecord, State};
use crate::KIND;
use crate::flash::SaleId;
use crate::gate::AdmissionId;
use crate::rules::Rules;
use crate::stocks::{Counter, Fulfilment, Movement, MovementKind};

words! {
    enum LineKind { Goods = "goods" }
}

/// So many of one thing, which [`Counter::ensure_available`] has allowed.
pub struct Wanted<'a> {
    /// Locked. The caller saves it.
    pub counter: &'a mut Counter,
    pub name: &'a Name,
    pub price: Money,
    pub quantity: u32,
    pub fulfilment: Fulfilment,
}

#[derive(Clone, Copy)]
pub struct NewPurchase {
    pub member_id: MemberId,
    pub shop_id: ShopId,
    pub parent_id: Option<OrderId>,
    pub sale_id: Option<SaleId>,
    pub admission: Option<AdmissionId>,
    pub is_queued: bool,
}

impl NewPurchase {
    pub async fn create(self, tx: &mut Tx, basket: &mut [Wanted<'_>]) -> Result<(Order, PurchaseDetails)> {
        let Self { member_id, shop_id, parent_id, sale_id, admission, is_queued } = self;
        let line = |wanted: &Wanted| Line {
            code: wanted.counter.id.to_string().parse().ok(),
            name: Some(wanted.name.clone()),
            quantity: Some(wanted.quantity),
            ..Line::new(LineKind::Goods, wanted.price.times(wanted.quantity.into()))
        };
        let (lines, state) = (basket.iter().map(line).collect(), State::PendingPayment.into());
        let expires_at = tx.now + minutes(tx.app.settings::<Rules>().hold_minutes.into());
        let new = NewOrder {
            kind: KIND,
            channel: Channel::App,
            member_id,
            shop_id,
            state,
            lines,
            deposit: Money::ZERO,
            expires_at,
        };
        let mut order = orders::create(tx, new).await?;
        let (order_id, mut items) = (order.id, Vec::new());
        let sql = "insert into purchases (order_id, parent_id, sale_id, admission) values ($1, $2, $3, $4)";
        tx.queue(sql, params![order_id, parent_id, sale_id, admission.filter(|_| is_queued)]).await?;

        for &mut Wanted { ref mut counter, name, quantity, fulfilment, .. } in basket.iter_mut() {
            let (stock_id, name, state) = (counter.id, name.clone(), ItemState::Held);
            let sql = "insert into purchase_items (order_id, stock_id, name, quantity, state, fulfilment) values ($1, $2, $3, $4, $5, $6)";
            tx.queue(sql, params![order_id, stock_id, name, quantity, state, fulfilment]).await?;
            let mut hold = Movement::for_order(MovementKind::Hold, quantity, &order);
            hold.admission = admission;
            counter.apply(tx, hold).await?;
            items.push(PurchaseItem {
                order_id,
                stock_id,
                name,
                quantity,
                state,
                fulfilment,
                handed_over_at: None,
                unlock_id: None,
            });
        }
        let record = PurchaseRecord { order_id, parent_id, sale_id, unlock_state: None, unlock_id: None };
        let mut purchase = Purchase { order: &mut order, record, items };
        if purchase.order.due.is_positive() {
            tx.schedule::<ExpirePurchase>(order_id, expires_at).await?;
        } else {
            // What is free is sold at once, through counters that are read afresh.
            for wanted in basket.iter_mut() {
                wanted.counter.save(tx).await?;
            }
            purchase.paid(tx).await?;
            for wanted in basket {
                *wanted.counter = Counter::load(tx, wanted.counter.id).await?;
            }
        }
        let details = PurchaseDetails::new(&tx.app, purchase.order, purchase.record, purchase.items);
        Ok((order, details))
    }
}
