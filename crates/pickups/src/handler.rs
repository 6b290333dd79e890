//! How shared code reaches pickups without naming them.

use async_trait::async_trait;
use base::{Label, OrderId, Reason, Result};
use commerce::orders::{Order, Standing};
use commerce::{Details, Glossary, Item, OrderHandler};
use db::Connection;
use devices::DeviceUser;
use platform::{App, Tx};
use utoipa::openapi::{RefOr, Schema};

use crate::pickup::{Pickup, PickupDetails};
use crate::{KIND, Pickups};

#[async_trait]
impl OrderHandler for Pickups {
    fn kind(&self) -> Label {
        KIND
    }

    fn glossary(&self) -> Glossary {
        &[
            ("pickup", "Pickup", "上门回收"),
            ("created", "Waiting for a collector", "待派单"),
            ("dispatched", "Offered", "待接单"),
            ("accepted", "Accepted", "已接单"),
            ("weighed", "Weighed", "待确认"),
            ("disputed", "Disputed", "有异议"),
            ("finished", "Finished", "已完成"),
        ]
    }

    fn schemas(&self) -> Vec<(String, RefOr<Schema>)> {
        commerce::schemas_of::<PickupDetails>()
    }

    async fn details(&self, _: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Details>> {
        Ok(PickupDetails::of_all(connection, orders).await?.into_iter().map(Details::new).collect())
    }

    async fn items(&self, connection: &mut Connection, orders: &[OrderId]) -> Result<Vec<Item>> {
        let select = "select order_id, address, window_start, window_end from pickups";
        Item::of_all(connection, select, orders).await
    }

    /// The order's own lock comes first here.
    async fn lock(&self, _: &mut Tx, _: OrderId) -> Result<()> {
        Ok(())
    }

    async fn catch_up(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        if matches!(order.standing, Standing::Ended | Standing::Lapsed) {
            return Ok(());
        }
        Pickup::load(tx, order).await?.catch_up(tx).await
    }

    async fn revive(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Pickup::load(tx, order).await?.revive(tx).await
    }

    async fn paid(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Pickup::load(tx, order).await?.paid(tx).await
    }

    /// No state of a pickup waits for money to go back.
    async fn settled(&self, _: &mut Tx, _: &mut Order) -> Result<()> {
        Ok(())
    }

    async fn corrected(&self, _: &mut Tx, _: &mut Order) -> Result<()> {
        Ok(())
    }

    async fn refund_in_full(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Pickup::load(tx, order).await?.refund_in_full(tx).await
    }

    async fn cancel(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Pickup::load(tx, order).await?.cancel(tx).await
    }

    async fn dispute(&self, tx: &mut Tx, order: &mut Order, reason: &Reason) -> Result<()> {
        Pickup::load(tx, order).await?.dispute(tx, reason).await
    }
}

impl DeviceUser for Pickups {}
