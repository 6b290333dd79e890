//! What a line tells shared code about its kind of order.

use async_trait::async_trait;
use base::{Label, Moment, Name, OrderId, Reason, Refusal, Result, words};
use db::{Connection, id_list};
use platform::{App, Tx};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::orders::Order;
use crate::vouchers::{Voucher, VoucherRefusal};

words! {
    #[derive(Default)]
    pub enum Door { #[default] Room = "room", Street = "street" }
}

impl Door {
    /// For a line that opens no street door.
    pub fn ensure_room(self) -> Result<()> {
        if self == Self::Room { Ok(()) } else { Err(Refusal::wrong_state().into()) }
    }
}

/// The fields that an order has because of its kind.
#[derive(Serialize, ToSchema)]
#[schema(as = OrderDetails, value_type = Object)]
pub struct Details(Box<dyn erased_serde::Serialize + Send + Sync>);

impl Details {
    pub fn new(details: impl Serialize + Send + Sync + 'static) -> Self {
        Self(Box::new(details))
    }
}

/// What an order is for, as an export shows it.
pub struct Item {
    pub order_id: OrderId,
    pub name: Name,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
}

impl Item {
    /// `select` gives the four fields in their order, and has no `where`.
    pub async fn of_all(connection: &mut Connection, select: &str, orders: &[OrderId]) -> Result<Vec<Self>> {
        let (list, ids) = id_list(orders.iter().copied());
        let rows = connection.rows(&format!("{select} where order_id in {list}"), &ids).await?;
        Ok(rows.into_iter().map(|(order_id, name, start, end)| Self { order_id, name, start, end }).collect())
    }
}

/// Words of the API, each with its English and its Chinese.
pub type Glossary = &'static [(&'static str, &'static str, &'static str)];

/// Every method that takes an order gets it locked and caught up with the clock.
#[async_trait]
pub trait OrderHandler: Send + Sync {
    fn kind(&self) -> Label;

    /// How exports word this kind, and those of its states that a top-up does not have.
    fn glossary(&self) -> Glossary {
        &[]
    }

    /// The schema of this kind's [`Details`] first, then those that it refers to.
    fn schemas(&self) -> Vec<(String, RefOr<Schema>)>;

    /// The details of each order, in the same order, without a query for each.
    async fn details(&self, app: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Details>>;

    /// In any order, and without a query for each.
    async fn items(&self, _connection: &mut Connection, _orders: &[OrderId]) -> Result<Vec<Item>> {
        Ok(Vec::new())
    }

    /// Locks the scarce thing that the order is for, which always comes before the order's own lock.
    /// It must do nothing else, since it is not called on SQLite.
    async fn lock(&self, tx: &mut Tx, order: OrderId) -> Result<()>;

    /// Does whatever the clock has made due, so that a late job changes no outcome.
    async fn catch_up(&self, tx: &mut Tx, order: &mut Order) -> Result<()>;

    /// Takes back what an expired order held, or refuses if it could not be ordered now. `paid` follows.
    async fn revive(&self, tx: &mut Tx, order: &mut Order) -> Result<()>;

    /// The first bill, or what [`Order::ask`] asked for, has been paid in full.
    async fn paid(&self, tx: &mut Tx, order: &mut Order) -> Result<()>;

    /// The order has ended, nothing is due and no refund is waiting. This can come more than once.
    async fn settled(&self, tx: &mut Tx, order: &mut Order) -> Result<()>;

    /// Staff have changed the final bill, which may have left something due or a refund waiting.
    async fn corrected(&self, tx: &mut Tx, order: &mut Order) -> Result<()>;

    /// Whether a refund of all that is refundable is one in full, and not a concession after which the order goes on.
    fn ends_with_its_money(&self) -> bool {
        false
    }

    /// Staff end the order, and give back everything that was paid.
    async fn refund_in_full(&self, tx: &mut Tx, order: &mut Order) -> Result<()>;

    async fn cancel(&self, tx: &mut Tx, order: &mut Order) -> Result<()>;

    async fn open(&self, _tx: &mut Tx, _order: &mut Order, _door: Door) -> Result<()> {
        Err(Refusal::wrong_state().into())
    }

    /// Lets a voucher pay for what it covers of what is due, or refuses.
    async fn take_voucher(&self, _tx: &mut Tx, _order: &mut Order, _voucher: &Voucher) -> Result<()> {
        Err(VoucherRefusal::Unfit.into())
    }

    /// The member objects to how the order turned out.
    async fn dispute(&self, _tx: &mut Tx, _order: &mut Order, _reason: &Reason) -> Result<()> {
        Err(Refusal::wrong_state().into())
    }
}

/// What [`OrderHandler::schemas`] returns for details of type `D`.
pub fn schemas_of<D: ToSchema>() -> Vec<(String, RefOr<Schema>)> {
    let mut schemas = vec![(D::name().into(), D::schema())];
    D::schemas(&mut schemas);
    schemas
}
