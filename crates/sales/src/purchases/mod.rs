//! A purchase: an order that holds some stock until it is paid, and is over once everything has been handed over.

mod api;
mod creation;
mod door;
mod handover;
mod view;

pub use api::routes;
use base::{Found, Machine, Moment, Name, OrderId, Refusal, Result, words};
use commerce::orders::{self, Order};
use commerce::refunds::RefundReason;
pub use creation::{NewPurchase, Wanted};
use db::{Connection, id_list, params};
use devices::CommandId;
use devices::unlocks::UnlockState;
use platform::Tx;
use platform::jobs::{Job, Run};
use serde::Serialize;
use utoipa::ToSchema;
pub use view::PurchaseDetails;

use crate::SalesRefusal;
use crate::flash::SaleId;
use crate::stocks::{Counter, Fulfilment, Movement, MovementKind, StockId};

/// Of one thing in one order.
pub const MOST_QUANTITY: u32 = 999;

words! {
    pub enum State {
        PendingPayment = "pending_payment",
        Paid = "paid",
        Fulfilled = "fulfilled",
        Expired = "expired",
        Cancelled = "cancelled",
        Refunding = "refunding",
        Refunded = "refunded",
    }
}

words! {
    pub enum Event {
        Pay = "pay",
        Fulfil = "fulfil",
        Expire = "expire",
        Revive = "revive",
        Cancel = "cancel",
        Refund = "refund",
        ConfirmRefund = "confirm_refund",
    }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Purchase",
        transitions: &[
            (PendingPayment, Pay, Paid),
            (PendingPayment, Expire, Expired),
            (PendingPayment, Cancel, Cancelled),
            (Expired, Revive, Paid),
            (Paid, Fulfil, Fulfilled),
            (Paid, Refund, Refunding),
            (Fulfilled, Refund, Refunding),
            (Refunding, ConfirmRefund, Refunded),
        ],
    }
};

words! {
    /// Where an item counts in its stock.
    #[schema(as = PurchaseItemState)]
    enum ItemState { Held = "held", Sold = "sold", Released = "released" }
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct PurchaseItem from "purchase_items" {
        #[serde(skip)]
        pub order_id: OrderId,
        /// It is the `code` of the item's line.
        stock_id: StockId,
        pub name: Name,
        pub quantity: u32,
        state: ItemState,
        fulfilment: Fulfilment,
        handed_over_at: Option<Moment>,
        #[serde(skip)]
        unlock_id: Option<CommandId>,
    }
}

impl PurchaseItem {
    pub async fn of_all(connection: &mut Connection, orders: impl IntoIterator<Item = OrderId>) -> Result<Vec<Self>> {
        let (list, ids) = id_list(orders);
        connection.all(&format!("where order_id in {list} order by order_id, stock_id"), &ids).await
    }

    fn is_owed(&self) -> bool {
        self.state == ItemState::Sold && self.handed_over_at.is_none()
    }

    async fn save(&self, tx: &mut Tx) -> Result<()> {
        let Self { order_id, stock_id, state, handed_over_at, unlock_id, .. } = self;
        let sql = "update purchase_items set state = $3, handed_over_at = $4, unlock_id = $5 where order_id = $1 and stock_id = $2";
        tx.queue(sql, params![order_id, stock_id, state, handed_over_at, unlock_id]).await
    }
}

db::record! {
    #[derive(Clone, Copy)]
    struct PurchaseRecord from "purchases" {
        order_id: OrderId,
        parent_id: Option<OrderId>,
        sale_id: Option<SaleId>,
        /// Of the latest unlock.
        unlock_state: Option<UnlockState>,
        unlock_id: Option<CommandId>,
    }
}

/// A purchase whose member, stocks and order are locked.
pub struct Purchase<'a> {
    order: &'a mut Order,
    record: PurchaseRecord,
    items: Vec<PurchaseItem>,
}

impl<'a> Purchase<'a> {
    pub async fn load(tx: &mut Tx, order: &'a mut Order) -> Result<Self> {
        let record = tx.find("where order_id = $1", params![order.id]).await?.found()?;
        Ok(Self { record, items: PurchaseItem::of_all(tx, [order.id]).await?, order })
    }

    fn state(&self) -> Result<State> {
        self.order.state.to_word()
    }

    /// Moves the `chosen` items to where `to` counts in their stocks. One that is there already stays, so stock goes
    /// back once however often it is asked for.
    async fn move_items(&mut self, tx: &mut Tx, to: ItemState, chosen: fn(&PurchaseItem) -> bool) -> Result<()> {
        for item in self.items.iter_mut().filter(|item| item.state != to && chosen(item)) {
            let mut counter = Counter::load(tx, item.stock_id).await?;
            let kind = match (item.state, to) {
                (_, ItemState::Held) => {
                    counter.ensure_available(tx, self.order.member_id, item.quantity).await?;
                    MovementKind::Hold
                }
                (_, ItemState::Sold) => MovementKind::Sell,
                (ItemState::Held, ItemState::Released) => MovementKind::Release,
                (_, ItemState::Released) => MovementKind::Refund,
            };
            counter.apply(tx, Movement::for_order(kind, item.quantity, self.order)).await?;
            counter.save(tx).await?;
            counter.hand_back_leftovers(tx).await?;
            item.state = to;
            item.save(tx).await?;
        }
        Ok(())
    }

    pub async fn expire(mut self, tx: &mut Tx) -> Result<()> {
        self.order.apply(tx, &MACHINE, Event::Expire).await?;
        self.move_items(tx, ItemState::Released, |_| true).await?;
        self.order.lapse(tx).await
    }

    pub async fn revive(mut self, tx: &mut Tx) -> Result<()> {
        let sql = "select 1 from purchase_items as item join stocks on stocks.id = item.stock_id join shops on shops.id = shop_id
                   left join goods on goods.id = goods_id left join sales on sales.stock_id = stocks.id
                   where order_id = $1 and (shops.retired or goods.retired or ends_at <= $2)";
        let now = tx.now;
        if tx.exists(sql, params![self.order.id, now]).await? {
            return Err(SalesRefusal::Ended.into());
        }
        self.move_items(tx, ItemState::Held, |_| true).await
    }

    pub async fn paid(&mut self, tx: &mut Tx) -> Result<()> {
        let event = if self.state()? == State::Expired { Event::Revive } else { Event::Pay };
        self.order.apply(tx, &MACHINE, event).await?;
        self.move_items(tx, ItemState::Sold, |_| true).await?;
        self.issue_perks(tx).await?;
        self.hand_over(tx, |item| matches!(item.fulfilment, Fulfilment::Shelf | Fulfilment::Account)).await
    }

    pub async fn settled(self, tx: &mut Tx) -> Result<()> {
        if self.state()? == State::Refunding {
            self.order.apply(tx, &MACHINE, Event::ConfirmRefund).await
        } else {
            Ok(())
        }
    }

    /// Once it is paid, only a door that failed lets the member out of it, and then only for what they did not get.
    pub async fn cancel(mut self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        match self.state()? {
            State::PendingPayment => {
                self.order.apply(tx, &MACHINE, Event::Cancel).await?;
                self.move_items(tx, ItemState::Released, |_| true).await?;
                self.order.settle(tx, Vec::new(), now, RefundReason::Cancellation).await
            }
            State::Paid if self.record.unlock_state == Some(UnlockState::Failed) => {
                if self.items.iter().all(PurchaseItem::is_owed) {
                    return self.refund(tx, RefundReason::Cancellation).await;
                }
                self.move_items(tx, ItemState::Released, PurchaseItem::is_owed).await?;
                self.finish(tx, RefundReason::Cancellation).await
            }
            _ => Err(Refusal::wrong_state().into()),
        }
    }

    pub async fn refund_in_full(self, tx: &mut Tx) -> Result<()> {
        if self.state()? == State::PendingPayment {
            self.cancel(tx).await
        } else {
            self.refund(tx, RefundReason::Staff).await
        }
    }

    async fn refund(mut self, tx: &mut Tx, reason: RefundReason) -> Result<()> {
        let now = tx.now;
        self.order.apply(tx, &MACHINE, Event::Refund).await?;
        self.move_items(tx, ItemState::Released, |_| true).await?;
        self.take_back_perks(tx, 0).await?;
        self.stop_unlocking(tx).await?;
        self.order.settle(tx, Vec::new(), now, reason).await?;
        self.order.money_moved(tx).await
    }
}

pub struct ExpirePurchase;

impl Job for ExpirePurchase {
    const KIND: &'static str = "expire_purchase";
    /// A rush's holds all expire together and wait for one row, so they must leave connections for other work.
    const CONCURRENCY: usize = 4;
    type Subject = OrderId;

    async fn run(run: &Run, id: OrderId) -> Result<()> {
        run.complete(async |tx| orders::lock(tx, id).await.map(drop)).await
    }
}
