//! An order's record, its lock, and its changes of state.

mod api;
mod billing;
mod corrections;
mod line;
mod news;
mod view;

use std::collections::HashMap;

pub use api::{act, act_as_staff, act_in_words, member_page, staff_page};
use base::{AsJson, Found, Label, Machine, MemberId, Moment, Money, OrderId, Result, ShopId, Word, refusals, words};
pub(crate) use corrections::Concession;
use db::params;
pub use line::{CommonLine, Line};
use platform::alerts::Whereabouts;
use platform::journal::Entry;
use platform::messages::WebhookEvent;
use platform::{Actor, Routes, Tx, members};
pub use view::{OrderView, ShopContact, StaffOrder};

use crate::Commerce;
use crate::offers;

words! {
    /// What an order's state, whichever kind it is, means for its money.
    pub enum Standing {
        /// Holding something until the first bill is paid.
        Unpaid = "unpaid",
        /// Not paid in time. Late money can still revive it.
        Lapsed = "lapsed",
        /// Paid, with the final bill yet to come.
        Open = "open",
        /// The final bill is known and earned.
        Ended = "ended",
    }
}

words! {
    /// How an order came to be.
    pub enum Channel { App = "app", WalkIn = "walk_in", Staff = "staff", Import = "import" }
}

pub(crate) fn routes() -> Routes {
    api::routes().merge(corrections::routes())
}

db::record! {
    #[derive(Clone)]
    pub struct Order from "orders" {
        pub id: OrderId,
        pub kind: Label,
        pub channel: Channel,
        pub member_id: MemberId,
        pub shop_id: ShopId,
        pub state: Label,
        pub standing: Standing,
        /// A lapsed order keeps its lines here for a revival, though its total is 0.
        pub(crate) lines: AsJson<Vec<Line>>,
        pub total: Money,
        pub deposit: Money,
        pub paid: Money,
        pub refunded: Money,
        pub refunding: Money,
        pub due: Money,
        pub(crate) frozen: Money,
        pub(crate) released: Money,
        pub created_at: Moment,
        pub expires_at: Option<Moment>,
        pub paid_at: Option<Moment>,
        pub ended_at: Option<Moment>,
    }
}

refusals! {
    enum OrderRefusal {
        Banned = (403, "banned", "This account cannot place orders. Please call the shop.", "该账号暂时无法下单，请联系门店。"),
        UnpaidDebt { order_id: OrderId } =
            (403, "unpaid_debt", "Please settle an earlier order first.", "您有一笔订单尚未结清，请先完成支付。"),
    }
}

/// A member who has deleted their account counts as banned.
pub async fn ensure_not_banned(tx: &mut Tx, member: MemberId) -> Result<()> {
    let is_banned =
        tx.exists("select 1 from members where id = $1 and (banned or phone is null)", params![member]).await?;
    if is_banned { Err(OrderRefusal::Banned.into()) } else { Ok(()) }
}

db::record! {
    /// A member with each of their orders on which something is due, or else once with none.
    struct Owing from "members left join orders on member_id = members.id and due > 0" {
        is_banned: bool = "banned or phone is null",
        id: Option<OrderId> = "orders.id",
        kind: Option<Label>,
        standing: Option<Standing>,
        expires_at: Option<Moment>,
    }
}

const OF_MEMBER: &str = "where members.id = $1";

/// Locks the member, refuses one who is banned or owes for an order that has ended, and counts their unpaid holds of
/// `kind`.
pub async fn vet_member(tx: &mut Tx, member: MemberId, kind: &Label) -> Result<usize> {
    members::lock(tx, member).await?;
    let owing = tx.all(OF_MEMBER, params![member]).await?;
    unpaid_holds(&owing, kind, tx.now)
}

/// The same for many, without waiting. A member who is refused, or whom another writer has locked, is left out.
pub async fn vet_members(tx: &mut Tx, members: &[MemberId], kind: &Label) -> Result<HashMap<MemberId, usize>> {
    let locked = tx.lock_if_free("members", members).await?;
    let cases = Vec::from_iter(locked.iter().map(|member| params![*member].to_vec()));
    let owing = tx.all_for_each(OF_MEMBER, &cases).await?;
    let vetted = |(&member, owing): (_, Vec<_>)| Some((member, unpaid_holds(&owing, kind, tx.now).ok()?));
    Ok(locked.iter().zip(owing).filter_map(vetted).collect())
}

fn unpaid_holds(owing: &[Owing], kind: &Label, now: Moment) -> Result<usize> {
    if owing.iter().any(|row| row.is_banned) {
        return Err(OrderRefusal::Banned.into());
    }
    if let Some(order_id) = owing.iter().find(|row| row.standing == Some(Standing::Ended)).and_then(|row| row.id) {
        return Err(OrderRefusal::UnpaidDebt { order_id }.into());
    }
    let is_hold = |row: &&Owing| {
        row.kind.as_ref() == Some(kind) && row.standing == Some(Standing::Unpaid) && row.expires_at > Some(now)
    };
    Ok(owing.iter().filter(is_hold).count())
}

/// An order created in this state asks for nothing until [`Order::ask_for_first_bill`].
pub const PENDING_REVIEW: Label = Label::new("pending_review");

pub struct NewOrder {
    pub kind: Label,
    pub channel: Channel,
    pub member_id: MemberId,
    pub shop_id: ShopId,
    pub state: Label,
    pub lines: Vec<Line>,
    pub deposit: Money,
    pub expires_at: Moment,
}

/// An order with nothing to pay is created as paid, and its line should carry on from there.
pub async fn create(tx: &mut Tx, new: NewOrder) -> Result<Order> {
    let NewOrder { kind, channel, member_id, shop_id, state, lines, deposit, expires_at } = new;
    let (total, lines, now) = (Line::total(&lines), AsJson(lines), tx.now);
    let is_in_review = state == PENDING_REVIEW;
    let due = if is_in_review { Money::ZERO } else { total + deposit };
    let (standing, expires_at, paid_at) = if due.is_positive() || is_in_review {
        (Standing::Unpaid, Some(expires_at), None)
    } else {
        (Standing::Open, None, Some(now))
    };
    let id = tx
        .insert(
            "insert into orders (kind, channel, member_id, shop_id, state, standing, lines, total, deposit, due,
                                 created_at, expires_at, paid_at)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
            params![
                kind, channel, member_id, shop_id, state, standing, lines, total, deposit, due, now, expires_at,
                paid_at
            ],
        )
        .await?;
    tx.journal(id, Entry::created(state.clone()).amount(total)).await?;
    offers::exchange(tx, id, &[], &lines.0).await?;
    tx.board_changed(shop_id);
    let order = Order {
        id,
        kind,
        channel,
        member_id,
        shop_id,
        state,
        standing,
        lines,
        total,
        deposit,
        paid: Money::ZERO,
        refunded: Money::ZERO,
        refunding: Money::ZERO,
        due,
        frozen: Money::ZERO,
        released: Money::ZERO,
        created_at: now,
        expires_at,
        paid_at,
        ended_at: None,
    };
    order.publish(tx, WebhookEvent::OrderCreated);
    if paid_at.is_some() {
        order.welcome(tx).await?;
    }
    Ok(order)
}

/// The way to an order for anything that changes it: locked in the agreed order, and caught up with the clock.
pub async fn lock(tx: &mut Tx, id: OrderId) -> Result<Order> {
    let mut order: Order = tx.find("where id = $1", params![id]).await?.found()?;
    let handler = tx.app.module::<Commerce>().handler(&order.kind)?;
    if tx.app.db.has_many_writers() {
        handler.lock(tx, id).await?;
        order = lock_as_it_stands(tx, id).await?;
    }
    tx.acting_as(Actor::System, async |tx| handler.catch_up(tx, &mut order).await).await?;
    Ok(order)
}

/// Another member's order is not found.
pub async fn lock_own(tx: &mut Tx, member: MemberId, id: OrderId) -> Result<Order> {
    Some(lock(tx, id).await?).filter(|order| order.member_id == member).found()
}

/// Reads one of the member's orders as it was last saved.
pub async fn load_own(connection: &mut db::Connection, member: MemberId, id: OrderId) -> Result<Order> {
    connection.find("where id = $1 and member_id = $2", params![id, member]).await?.found()
}

/// For a line that holds the lock on the scarce thing and is itself catching up.
pub async fn lock_as_it_stands(tx: &mut Tx, id: OrderId) -> Result<Order> {
    tx.lock("select 1 from orders where id = $1", params![id]).await?;
    tx.find("where id = $1", params![id]).await?.found()
}

impl Order {
    /// Moves the order along its kind's machine, and tells the member and the staff's board.
    pub async fn apply<S: Word, E: Word>(&mut self, tx: &mut Tx, machine: &Machine<S, E>, event: E) -> Result<()> {
        self.state = tx.transition(machine, self.id, self.state.to_word()?, event).await?.into();
        self.publish(tx, WebhookEvent::OrderUpdated);
        self.announce(tx)
    }

    pub fn whereabouts(&self) -> Whereabouts {
        Whereabouts { shop_id: Some(self.shop_id), order_id: Some(self.id), ..Whereabouts::default() }
    }

    /// A journal entry for something that leaves the state as it is.
    pub fn note(&self, event: &'static str) -> Entry {
        Entry::note(Label::new(event), self.state.clone())
    }
}
