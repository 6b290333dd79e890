//! How shared code reaches purchases without naming them.

use async_trait::async_trait;
use base::{Label, OrderId, Result};
use commerce::orders::Order;
use commerce::{Details, Door, Glossary, Item, OrderHandler};
use db::{Connection, params};
use devices::DeviceUser;
use devices::unlocks::UnlockOutcome;
use platform::{App, Tx};
use utoipa::openapi::{RefOr, Schema};

use crate::purchases::{Purchase, PurchaseDetails, PurchaseItem};
use crate::{KIND, Sales};

#[async_trait]
impl OrderHandler for Sales {
    fn kind(&self) -> Label {
        KIND
    }

    fn glossary(&self) -> Glossary {
        &[("purchase", "Purchase", "购买商品"), ("paid", "Paid", "已支付"), ("fulfilled", "Fulfilled", "已交付")]
    }

    fn schemas(&self) -> Vec<(String, RefOr<Schema>)> {
        commerce::schemas_of::<PurchaseDetails>()
    }

    async fn details(&self, app: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Details>> {
        Ok(PurchaseDetails::of_all(app, connection, orders).await?.into_iter().map(Details::new).collect())
    }

    async fn items(&self, connection: &mut Connection, orders: &[OrderId]) -> Result<Vec<Item>> {
        let items = PurchaseItem::of_all(connection, orders.iter().copied()).await?;
        let summary = |basket: &[PurchaseItem]| {
            let names = Vec::from_iter(basket.iter().map(|item| format!("{} × {}", item.name, item.quantity)));
            // A list that is too long for a name is stood for by its first item.
            let name = names.join(", ").parse().unwrap_or_else(|_| basket[0].name.clone());
            Item { order_id: basket[0].order_id, name, start: None, end: None }
        };
        Ok(items.chunk_by(|one, next| one.order_id == next.order_id).map(summary).collect())
    }

    async fn lock(&self, tx: &mut Tx, order: OrderId) -> Result<()> {
        tx.lock("select 1 from members where id = (select member_id from orders where id = $1)", params![order])
            .await?;
        let sql = "select 1 from stocks where id in (
                       select stock_id from purchase_items where order_id = $1
                       union select source_id from purchase_items join stocks on stocks.id = stock_id where order_id = $1)
                   order by id";
        tx.lock(sql, params![order]).await
    }

    async fn catch_up(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        if order.expires_at.is_none_or(|expiry| tx.now < expiry) {
            return Ok(());
        }
        Purchase::load(tx, order).await?.expire(tx).await
    }

    async fn revive(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Purchase::load(tx, order).await?.revive(tx).await
    }

    async fn paid(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Purchase::load(tx, order).await?.paid(tx).await
    }

    async fn settled(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Purchase::load(tx, order).await?.settled(tx).await
    }

    async fn corrected(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Purchase::load(tx, order).await?.take_back_unpaid_perks(tx).await
    }

    fn ends_with_its_money(&self) -> bool {
        true
    }

    async fn refund_in_full(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Purchase::load(tx, order).await?.refund_in_full(tx).await
    }

    async fn cancel(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Purchase::load(tx, order).await?.cancel(tx).await
    }

    async fn open(&self, tx: &mut Tx, order: &mut Order, door: Door) -> Result<()> {
        door.ensure_room()?;
        Purchase::load(tx, order).await?.open(tx).await
    }
}

#[async_trait]
impl DeviceUser for Sales {
    async fn unlock_ended(&self, tx: &mut Tx, order: &mut Order, outcome: UnlockOutcome) -> Result<()> {
        Purchase::load(tx, order).await?.unlock_ended(tx, outcome).await
    }
}
