//! How shared code reaches rentals without naming them.

use async_trait::async_trait;
use base::{DeviceId, Found, Label, OrderId, Result};
use commerce::orders::Order;
use commerce::refunds::RefundReason;
use commerce::{Details, Door, Glossary, OrderHandler};
use db::{Connection, params};
use devices::unlocks::UnlockOutcome;
use devices::{Claim, DeviceUser};
use platform::{App, Tx};
use utoipa::openapi::{RefOr, Schema};

use crate::bank::Bank;
use crate::rental::{Event, MACHINE, Rental, RentalDetails};
use crate::{KIND, Lockers};

#[async_trait]
impl OrderHandler for Lockers {
    fn kind(&self) -> Label {
        KIND
    }

    fn glossary(&self) -> Glossary {
        &[("rental", "Locker", "行李寄存"), ("paid", "Paid", "已支付"), ("in_use", "In use", "寄存中")]
    }

    fn schemas(&self) -> Vec<(String, RefOr<Schema>)> {
        commerce::schemas_of::<RentalDetails>()
    }

    async fn details(&self, _: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Details>> {
        let rentals: Vec<RentalDetails> = connection.all_in("order_id", orders.iter().map(|order| order.id)).await?;
        let of = |order: &&Order| rentals.iter().find(|rental| rental.order_id == order.id).copied().found();
        orders.iter().map(|order| of(order).map(Details::new)).collect()
    }

    async fn lock(&self, tx: &mut Tx, order: OrderId) -> Result<()> {
        let sql = "select 1 from locker_banks where id = (select bank_id from rentals where order_id = $1)";
        tx.lock(sql, params![order]).await
    }

    async fn catch_up(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        if order.expires_at.is_none_or(|expiry| tx.now < expiry) {
            return Ok(());
        }
        Rental::load(tx, order).await?.expire(tx).await
    }

    async fn revive(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Rental::load(tx, order).await?.revive(tx).await
    }

    async fn paid(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        order.apply(tx, &MACHINE, Event::Pay).await
    }

    /// No state of a rental waits for money to go back.
    async fn settled(&self, _: &mut Tx, _: &mut Order) -> Result<()> {
        Ok(())
    }

    async fn corrected(&self, _: &mut Tx, _: &mut Order) -> Result<()> {
        Ok(())
    }

    async fn refund_in_full(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Rental::load(tx, order).await?.refund_in_full(tx).await
    }

    async fn cancel(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Rental::load(tx, order).await?.cancel(tx, RefundReason::Cancellation).await
    }

    async fn open(&self, tx: &mut Tx, order: &mut Order, door: Door) -> Result<()> {
        door.ensure_room()?;
        Rental::load(tx, order).await?.open(tx).await
    }
}

#[async_trait]
impl DeviceUser for Lockers {
    async fn claim(&self, connection: &mut Connection, device: DeviceId) -> Result<Option<Claim>> {
        Ok(Bank::run_by(connection, device).await?.map(|bank| Claim { name: bank.name, channels: bank.lockers }))
    }

    async fn unlock_ended(&self, tx: &mut Tx, order: &mut Order, outcome: UnlockOutcome) -> Result<()> {
        Rental::load(tx, order).await?.unlock_ended(tx, outcome).await
    }
}
