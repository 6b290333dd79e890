//! Orders that pay ahead for later ones: top-ups and hour cards. They hold nothing scarce, and are over once paid.

use async_trait::async_trait;
use base::{Duration, Found, Label, Machine, MemberId, Money, OrderId, Result, ShopId, minutes, words};
use db::{Connection, params};
use platform::jobs::{Job, Run};
use platform::shops::Shop;
use platform::{App, Tx};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::orders::{self, Channel, Line, NewOrder, Order};
use crate::refunds::RefundReason;
use crate::{Details, OrderHandler, schemas_of};

const TIME_TO_PAY: Duration = minutes(15);

words! {
    pub enum State {
        PendingPayment = "pending_payment",
        Completed = "completed",
        Expired = "expired",
        Cancelled = "cancelled",
        Refunding = "refunding",
        Refunded = "refunded",
    }
}

words! {
    pub enum Event {
        Pay = "pay",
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
        name: "Top-up or hour card",
        transitions: &[
            (PendingPayment, Pay, Completed),
            (PendingPayment, Expire, Expired),
            (PendingPayment, Cancel, Cancelled),
            (Expired, Revive, Completed),
            (Completed, Refund, Refunding),
            (Refunding, ConfirmRefund, Refunded),
        ],
    }
};

/// What one kind of prepayment buys.
pub trait Prepaid: Send + Sync + 'static {
    const KIND: Label;
    type Details: Serialize + ToSchema + Send + Sync + 'static;

    fn details(
        connection: &mut Connection,
        ids: &[OrderId],
    ) -> impl Future<Output = Result<Vec<(OrderId, Self::Details)>>> + Send;

    fn deliver(tx: &mut Tx, order: &Order) -> impl Future<Output = Result<()>> + Send;

    /// Undoes the delivery for a refund by staff, or refuses.
    fn take_back(tx: &mut Tx, order: &Order) -> impl Future<Output = Result<()>> + Send;
}

/// `line` has a positive amount.
pub async fn create<P: Prepaid>(tx: &mut Tx, member_id: MemberId, shop_id: ShopId, line: Line) -> Result<Order> {
    Shop::load(tx, shop_id).await?.filter(|shop| !shop.retired).named_by("shop_id")?;
    let (state, expires_at) = (State::PendingPayment.into(), tx.now + TIME_TO_PAY);
    let (kind, channel, lines) = (P::KIND, Channel::App, vec![line]);
    let order = NewOrder { kind, channel, member_id, shop_id, state, lines, deposit: Money::ZERO, expires_at };
    let order = orders::create(tx, order).await?;
    tx.schedule::<ExpirePrepayment>(order.id, expires_at).await.map(|()| order)
}

/// Keeps only what the `lines` say, and refunds the rest.
pub async fn refund_down_to(tx: &mut Tx, order: &mut Order, lines: Vec<Line>, reason: RefundReason) -> Result<()> {
    let now = tx.now;
    order.apply(tx, &MACHINE, Event::Refund).await?;
    order.settle(tx, lines, now, reason).await?;
    order.money_moved(tx).await
}

pub struct ExpirePrepayment;

impl Job for ExpirePrepayment {
    const KIND: &'static str = "expire_prepayment";
    type Subject = OrderId;

    async fn run(run: &Run, id: OrderId) -> Result<()> {
        run.complete(async |tx| orders::lock(tx, id).await.map(drop)).await
    }
}

pub struct Prepayments<P>(pub P);

#[async_trait]
impl<P: Prepaid> OrderHandler for Prepayments<P> {
    fn kind(&self) -> Label {
        P::KIND
    }

    fn schemas(&self) -> Vec<(String, RefOr<Schema>)> {
        schemas_of::<P::Details>()
    }

    async fn details(&self, _: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Details>> {
        let ids = Vec::from_iter(orders.iter().map(|order| order.id));
        let mut found = P::details(connection, &ids).await?;
        found.sort_by_key(|(id, _)| ids.iter().position(|listed| listed == id));
        Ok(found.into_iter().map(|(_, details)| Details::new(details)).collect())
    }

    async fn lock(&self, _: &mut Tx, _: OrderId) -> Result<()> {
        Ok(())
    }

    async fn catch_up(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        if order.expires_at.is_none_or(|expiry| tx.now < expiry) {
            return Ok(());
        }
        order.apply(tx, &MACHINE, Event::Expire).await?;
        order.lapse(tx).await
    }

    /// Money that comes for a deleted account goes back.
    async fn revive(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        let sql = "select id from members where id = $1 and phone is not null";
        tx.value::<MemberId>(sql, params![order.member_id]).await?.found().map(drop)
    }

    async fn paid(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        let (is_late, now) = (order.state == State::Expired.into(), tx.now);
        order.apply(tx, &MACHINE, if is_late { Event::Revive } else { Event::Pay }).await?;
        order.settle(tx, order.lines().to_vec(), now, RefundReason::Excess).await?;
        P::deliver(tx, order).await
    }

    async fn settled(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        if order.state == State::Refunding.into() {
            order.apply(tx, &MACHINE, Event::ConfirmRefund).await
        } else {
            Ok(())
        }
    }

    /// Only a refund corrects one, and a part is refunded for what is left unused.
    async fn corrected(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        P::take_back(tx, order).await
    }

    async fn refund_in_full(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        if order.state != State::Completed.into() {
            return self.cancel(tx, order).await;
        }
        P::take_back(tx, order).await?;
        refund_down_to(tx, order, Vec::new(), RefundReason::Staff).await
    }

    async fn cancel(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        let now = tx.now;
        order.apply(tx, &MACHINE, Event::Cancel).await?;
        order.settle(tx, Vec::new(), now, RefundReason::Cancellation).await
    }
}
