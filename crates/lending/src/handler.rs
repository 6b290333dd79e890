//! How shared code reaches loans and cabinets without naming them.

use async_trait::async_trait;
use base::{DeviceId, Label, OrderId, Reason, Result};
use commerce::orders::Order;
use commerce::{Details, Door, Glossary, Item, OrderHandler};
use db::{Connection, params};
use devices::signals::Signal;
use devices::unlocks::UnlockOutcome;
use devices::{Claim, DeviceUser};
use platform::{App, Tx};
use utoipa::openapi::{RefOr, Schema};

use crate::cabinets::Cabinet;
use crate::loans::{Loan, LoanDetails};
use crate::{KIND, Lending, cells};

#[async_trait]
impl OrderHandler for Lending {
    fn kind(&self) -> Label {
        KIND
    }

    fn glossary(&self) -> Glossary {
        &[
            ("loan", "Loan", "借书"),
            ("awaiting_pickup", "Awaiting pickup", "待取书"),
            ("borrowed", "On loan", "借阅中"),
            ("overdue", "Overdue", "已逾期"),
            ("returning", "Being returned", "还书中"),
            ("return_abnormal", "Abnormal return", "还书异常"),
            ("returned", "Returned, unpaid", "已还书，待付款"),
            ("settled", "Settled", "已结清"),
            ("lost", "Lost or damaged", "遗失或损坏"),
            ("disputed", "Disputed", "申诉中"),
        ]
    }

    fn schemas(&self) -> Vec<(String, RefOr<Schema>)> {
        commerce::schemas_of::<LoanDetails>()
    }

    async fn details(&self, app: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Details>> {
        Ok(LoanDetails::of_all(app, connection, orders).await?.into_iter().map(Details::new).collect())
    }

    async fn items(&self, connection: &mut Connection, orders: &[OrderId]) -> Result<Vec<Item>> {
        let select = "select order_id, title, picked_up_at, returned_at from loans join titles on titles.id = title_id";
        Item::of_all(connection, select, orders).await
    }

    /// Whoever holds a loan's order holds its member too, so a cabinet can be locked later, when it is known which.
    async fn lock(&self, tx: &mut Tx, order: OrderId) -> Result<()> {
        tx.lock("select 1 from members where id = (select member_id from orders where id = $1)", params![order]).await
    }

    async fn catch_up(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Loan::load(tx, order).await?.catch_up(tx).await
    }

    async fn revive(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Loan::load(tx, order).await?.revive(tx).await
    }

    async fn paid(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Loan::load(tx, order).await?.paid(tx).await
    }

    async fn settled(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Loan::load(tx, order).await?.advance(tx).await
    }

    async fn corrected(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Loan::load(tx, order).await?.advance(tx).await
    }

    async fn refund_in_full(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Loan::load(tx, order).await?.refund_in_full(tx).await
    }

    async fn cancel(&self, tx: &mut Tx, order: &mut Order) -> Result<()> {
        Loan::load(tx, order).await?.cancel(tx).await
    }

    async fn open(&self, tx: &mut Tx, order: &mut Order, door: Door) -> Result<()> {
        door.ensure_room()?;
        Loan::load(tx, order).await?.open(tx).await.map(drop)
    }

    async fn dispute(&self, tx: &mut Tx, order: &mut Order, reason: &Reason) -> Result<()> {
        Loan::load(tx, order).await?.dispute(tx, reason).await
    }
}

#[async_trait]
impl DeviceUser for Lending {
    async fn claim(&self, connection: &mut Connection, device: DeviceId) -> Result<Option<Claim>> {
        Ok(Cabinet::run_by(connection, device)
            .await?
            .map(|cabinet| Claim { name: cabinet.name, channels: cabinet.cells }))
    }

    async fn signalled(&self, tx: &mut Tx, device: DeviceId, signal: &Signal) -> Result<()> {
        cells::hear(tx, device, signal).await
    }

    async fn unlock_ended(&self, tx: &mut Tx, order: &mut Order, outcome: UnlockOutcome) -> Result<()> {
        Loan::load(tx, order).await?.unlock_ended(tx, outcome).await
    }
}
