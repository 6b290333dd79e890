//! Who hears of an order: its member, staff, and the owner's own programs.

use base::{Label, MemberId, Money, OrderId, Phrase, Result, ShopId};
use platform::Tx;
use platform::messages::{Facts, GuestTopic, StaffTopic, WebhookEvent};
use platform::push::Notice;
use serde::Serialize;

use super::{Channel, Order};
use crate::reports;

#[derive(Serialize)]
struct OrderNotice<'a> {
    order_id: OrderId,
    state: &'a Label,
}

impl Notice for OrderNotice<'_> {
    const TYPE: &'static str = "order";
}

#[derive(Serialize)]
struct OrderEvent<'a> {
    id: OrderId,
    number: String,
    kind: &'a Label,
    shop_id: ShopId,
    member_id: MemberId,
    state: &'a Label,
    total: Money,
    paid: Money,
    refunded: Money,
    due: Money,
}

impl Order {
    /// Has the member's app and the staff's board look at the order again.
    pub fn announce(&self, tx: &mut Tx) -> Result<()> {
        tx.board_changed(self.shop_id);
        self.notify(tx, &OrderNotice { order_id: self.id, state: &self.state })
    }

    pub fn notify(&self, tx: &mut Tx, notice: &impl Notice) -> Result<()> {
        tx.notify(self.member_id, notice)
    }

    /// Sends the member a message, which knows the order and its shop beside the `facts`.
    pub fn tell_guest(&self, tx: &mut Tx, topic: GuestTopic, facts: impl FnOnce() -> Facts) {
        tx.tell_guest(self.member_id, topic, || Facts {
            shop_id: Some(self.shop_id),
            order_id: Some(self.id),
            ..facts()
        });
    }

    pub(super) fn publish(&self, tx: &mut Tx, event: WebhookEvent) {
        let &Self { id, ref kind, shop_id, member_id, ref state, total, paid, refunded, due, .. } = self;
        tx.publish(event, (Some(shop_id), Some(id)), || {
            (
                id.to_string(),
                OrderEvent { id, number: id.number(), kind, shop_id, member_id, state, total, paid, refunded, due },
            )
        });
    }

    /// Its first bill is paid.
    pub(super) async fn welcome(&self, tx: &mut Tx) -> Result<()> {
        if self.channel != Channel::Import {
            let amount = Some(self.total).filter(|total| total.is_positive());
            tx.tell_staff(StaffTopic::NewOrder, self.shop_id, || {
                (Phrase::new("A new order", "新订单"), Facts { order_id: Some(self.id), amount, ..Facts::default() })
            });
        }
        reports::count_guest(tx, self.member_id, self.shop_id).await
    }
}
