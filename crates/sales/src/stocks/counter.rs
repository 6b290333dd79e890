//! The counts of a stock. Every change to them is a movement, and is made here.

use base::{Found, MemberId, OrderId, Phrase, Refusal, Result, ShopId, words};
use commerce::orders::Order;
use db::{Connection, params};
use platform::alerts::{AlertKind, Whereabouts};
use platform::{Actor, Tx};

use super::{Stock, StockId};
use crate::gate::AdmissionId;
use crate::{Sales, SalesRefusal};

pub const MOST_STOCK: u32 = 1_000_000;

const LOW_STOCK: AlertKind = AlertKind::new("low_stock", "Stock is running low", "库存不足");

words! {
    #[schema(as = StockMovementKind)]
    pub enum MovementKind {
        Restock = "restock",
        /// The count was wrong, or something was spoiled.
        Correct = "correct",
        /// Between a shop's stock and a sale's.
        Transfer = "transfer",
        /// From remaining to held.
        Hold = "hold",
        /// From held to sold.
        Sell = "sell",
        /// From held to remaining.
        Release = "release",
        /// From sold to remaining.
        Refund = "refund",
    }
}

#[derive(Clone, Copy)]
pub struct Movement {
    kind: MovementKind,
    /// Only a correction or a transfer can be negative.
    quantity: i64,
    order: Option<(OrderId, MemberId)>,
    pub admission: Option<AdmissionId>,
}

impl Movement {
    pub fn for_order(kind: MovementKind, quantity: u32, order: &Order) -> Self {
        Self { kind, quantity: quantity.into(), order: Some((order.id, order.member_id)), admission: None }
    }
}

db::record! {
    /// Movements change it in memory, so that a batch of them ends in one [`Counter::save`].
    #[derive(Clone, Copy)]
    pub struct Counter from "stocks" {
        pub id: StockId,
        pub shop_id: ShopId,
        source_id: Option<StockId>,
        pub total: i64,
        pub remaining: i64,
        held: i64,
        sold: i64,
        pub revision: i64,
        per_member: Option<i64>,
        low_stock: Option<i64>,
        pub retired: bool,
        saved_remaining: i64 = "remaining",
        has_news_for_gate: bool = "false",
    }
}

db::record! {
    struct Taken from "orders join purchase_items as item on order_id = orders.id" { quantity: i64 }
}

const TAKEN_BY: &str = "where member_id = $1 and stock_id = $2 and item.state <> 'released'";

impl Taken {
    fn sum(items: &[Self]) -> i64 {
        items.iter().map(|item| item.quantity).sum()
    }
}

impl Counter {
    pub async fn load(connection: &mut Connection, id: StockId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    pub async fn lock(tx: &mut Tx, id: StockId) -> Result<Self> {
        tx.lock("select 1 from stocks where id = $1", params![id]).await?;
        Self::load(tx, id).await
    }

    /// For a sale's stock, when its source may move too.
    pub async fn lock_with_source(tx: &mut Tx, id: StockId) -> Result<Self> {
        let sql = "select 1 from stocks where id in ($1, (select source_id from stocks where id = $1)) order by id";
        tx.lock(sql, params![id]).await?;
        Self::load(tx, id).await
    }

    /// Locks the stock, but only if it has not moved or closed since this was read.
    pub async fn lock_if_unchanged(&self, tx: &mut Tx) -> Result<bool> {
        let sql = "update stocks set revision = revision where id = $1 and revision = $2 and not retired";
        Ok(tx.execute(sql, params![self.id, self.revision]).await? == 1)
    }

    /// Refuses a hold that the member's allowance or the stock does not cover.
    pub async fn ensure_available(&self, connection: &mut Connection, member: MemberId, quantity: u32) -> Result<()> {
        let taken = match self.per_member {
            Some(_) => connection.all(TAKEN_BY, params![member, self.id]).await?,
            None => Vec::new(),
        };
        self.ensure_covers(Taken::sum(&taken), quantity)
    }

    /// The same for a member who has `taken` so many.
    pub fn ensure_covers(&self, taken: i64, quantity: u32) -> Result<()> {
        if self.retired {
            Err(SalesRefusal::Ended.into())
        } else if self.per_member.is_some_and(|limit| taken + i64::from(quantity) > limit) {
            Err(SalesRefusal::LimitReached.into())
        } else if self.remaining < quantity.into() {
            Err(SalesRefusal::SoldOut.into())
        } else {
            Ok(())
        }
    }

    /// How much of their allowance each has used.
    pub async fn taken_by(&self, connection: &mut Connection, members: &[MemberId]) -> Result<Vec<i64>> {
        let cases = Vec::from_iter(members.iter().map(|member| params![*member, self.id].to_vec()));
        Ok(connection.all_for_each(TAKEN_BY, &cases).await?.iter().map(|taken| Taken::sum(taken)).collect())
    }

    pub async fn apply(&mut self, tx: &mut Tx, Movement { kind, quantity, order, admission }: Movement) -> Result<()> {
        let (remaining, held, sold) = match kind {
            MovementKind::Restock | MovementKind::Correct | MovementKind::Transfer => (quantity, 0, 0),
            MovementKind::Hold => (-quantity, quantity, 0),
            MovementKind::Sell => (0, -quantity, quantity),
            MovementKind::Release => (quantity, -quantity, 0),
            MovementKind::Refund => (quantity, 0, -quantity),
        };
        (self.remaining, self.held, self.sold) = (self.remaining + remaining, self.held + held, self.sold + sold);
        self.total += if order.is_none() { quantity } else { 0 };
        self.revision += 1;
        self.has_news_for_gate |= remaining != 0 && admission.is_none();

        let staff = if let Actor::Staff(id) = tx.cause.actor { Some(id) } else { None };
        let (now, note, (order, member)) = (tx.now, tx.cause.reason.clone(), order.unzip());
        tx.queue(
            "insert into stock_movements (stock_id, revision, at, kind, quantity, remaining, order_id, member_id, admission, staff_id, note)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
            params![self.id, self.revision, now, kind, quantity, self.remaining, order, member, admission, staff, note],
        )
        .await
    }

    pub async fn save(&mut self, tx: &mut Tx) -> Result<()> {
        let Self { id, total, remaining, held, sold, revision, .. } = *self;
        let sql = "update stocks set total = $2, remaining = $3, held = $4, sold = $5, revision = $6 where id = $1";
        tx.execute(sql, params![id, total, remaining, held, sold, revision]).await?;
        if std::mem::take(&mut self.has_news_for_gate) {
            tx.after_commit(move |app| app.module::<Sales>().desks.stock_moved(id));
        }
        let before = std::mem::replace(&mut self.saved_remaining, remaining);
        if self.is_low(before) == self.is_low(remaining) { Ok(()) } else { self.review_alert(tx).await }
    }

    /// Changes how many there are in all, and saves that. A refusal names `field`.
    pub async fn adjust(&mut self, tx: &mut Tx, kind: MovementKind, quantity: i64, field: &str) -> Result<()> {
        if !(0..=i64::from(MOST_STOCK)).contains(&(self.remaining + quantity)) {
            let left = self.remaining;
            let detail = Phrase::new(
                format!("{left} are neither sold nor held. That count must stay from 0 to 1,000,000."),
                format!("目前未售出也未被占用的有 {left} 件，调整后应在 0 到 1000000 之间。"),
            );
            return Err(Refusal::invalid(field, detail).into());
        }
        if quantity == 0 {
            return Ok(());
        }
        self.apply(tx, Movement { kind, quantity, order: None, admission: None }).await?;
        tx.board_changed(self.shop_id);
        self.save(tx).await
    }

    /// Gives a sale's stock a new total. A sale of goods takes the difference from its source, which is locked.
    pub async fn resize(&mut self, tx: &mut Tx, total: i64) -> Result<()> {
        let more = total - self.total;
        let Some(source) = self.source_id else {
            let kind = if more > 0 { MovementKind::Restock } else { MovementKind::Correct };
            return self.adjust(tx, kind, more, "stock").await;
        };
        let mut source = Self::load(tx, source).await?;
        if source.remaining < more {
            let left = source.remaining;
            let detail = Phrase::new(
                format!("The shop has only {left} of these goods to spare. Restock them first."),
                format!("门店里这件商品只剩 {left} 件，请先补货。"),
            );
            return Err(Refusal::invalid("stock", detail).into());
        }
        self.adjust(tx, MovementKind::Transfer, more, "stock").await?;
        source
            .apply(tx, Movement { kind: MovementKind::Transfer, quantity: -more, order: None, admission: None })
            .await?;
        source.save(tx).await
    }

    /// Once a sale of goods is over, what it has left or gets back belongs to the shop again.
    pub async fn hand_back_leftovers(&mut self, tx: &mut Tx) -> Result<()> {
        let has_leftovers = self.retired && self.source_id.is_some() && self.remaining > 0;
        if has_leftovers { self.resize(tx, self.total - self.remaining).await } else { Ok(()) }
    }

    fn is_low(&self, remaining: i64) -> bool {
        !self.retired && self.low_stock.is_some_and(|low| remaining <= low)
    }

    pub async fn review_alert(&self, tx: &mut Tx) -> Result<()> {
        let cause = self.id.to_string();
        if !self.is_low(self.remaining) {
            return LOW_STOCK.resolve(tx, &cause).await;
        }
        let place = Some(Stock::load(tx, self.id).await?.name.to_string());
        LOW_STOCK.raise(tx, &cause, Whereabouts { shop_id: Some(self.shop_id), place, ..Whereabouts::default() }).await
    }
}
