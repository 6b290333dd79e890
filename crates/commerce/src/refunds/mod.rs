//! Money goes back the way it came, and is retried until the provider confirms it or staff take over.

mod api;

use anyhow::anyhow;
pub(crate) use api::routes;
use base::{Found, Machine, Moment, Money, OrderId, Result, words};
use db::{Connection, params};
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::journal::{Entry, Subject};
use platform::messages::{Facts, GuestTopic, StaffTopic};
use platform::staff::Located;
use serde::Serialize;
use utoipa::ToSchema;

use crate::ledger::Account;
use crate::orders::{self, Order};
use crate::payments::{self, Payment, PaymentId, WALLET};
use crate::providers::{self, SendOutcome, references};
use crate::{bills, wallet};

const REFUND_FAILED: AlertKind =
    AlertKind::new("refund_failed", "A refund has failed", "退款没有成功").under(StaffTopic::RefundFailed);
const REFUND_BY_HAND: AlertKind =
    AlertKind::new("refund_by_hand", "A refund must be made in person", "有一笔退款需要线下退还")
        .under(StaffTopic::RefundFailed);

const REFUND_BOUNCED: AlertKind =
    AlertKind::new("refund_bounced", "A bank has turned a refund back", "有一笔退款被银行退回")
        .under(StaffTopic::RefundFailed);

base::id!(RefundId, "ref");

impl Subject for RefundId {
    const TABLE: &'static str = "refunds";
}

impl Located for RefundId {
    const SHOPS: &'static str = "select shop_id from orders where id = (select order_id from refunds where id = $1)";
}

words! {
    pub enum RefundReason {
        /// More arrived than was due.
        Excess = "excess",
        /// What the final bill left of the prepayment and deposit.
        Settlement = "settlement",
        Cancellation = "cancellation",
        /// The order was changed to something cheaper.
        Change = "change",
        Staff = "staff",
        Withdrawal = "withdrawal",
    }
}

words! {
    pub enum RefundState { Pending = "pending", Succeeded = "succeeded", Failed = "failed" }
}

words! {
    pub enum RefundEvent { Confirm = "confirm", Decline = "decline", Retry = "retry" }
}

pub(crate) static MACHINE: Machine<RefundState, RefundEvent> = {
    use {RefundEvent::*, RefundState::*};
    Machine {
        name: "Refund",
        transitions: &[
            (Pending, Confirm, Succeeded),
            (Pending, Decline, Failed),
            (Failed, Retry, Pending),
            (Failed, Confirm, Succeeded),
        ],
    }
};

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct Refund from "refunds" {
        pub id: RefundId,
        pub order_id: OrderId,
        pub payment_id: PaymentId,
        pub amount: Money,
        pub reason: RefundReason,
        pub state: RefundState,
        #[serde(skip)]
        round: u32,
        pub created_at: Moment,
        #[serde(skip)]
        pub(crate) sent_at: Option<Moment>,
    }
}

impl Refund {
    /// The number that the provider knows it by, however often it is sent.
    pub fn reference(&self, payment: &Payment) -> String {
        references::of(self.id, &payment.salt, self.round)
    }

    async fn load(connection: &mut Connection, id: RefundId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }
}

/// Returns `amount`, if it is positive, from the order's payments, the latest first. The caller saves the order.
pub(crate) async fn spread(tx: &mut Tx, order: &mut Order, mut amount: Money, reason: RefundReason) -> Result<()> {
    if !amount.is_positive() {
        return Ok(());
    }
    let clauses = "where order_id = $1 and state = 'succeeded' and returned < amount order by id desc";
    for payment in tx.all::<Payment>(clauses, params![order.id]).await? {
        let share = amount.min(payment.amount - payment.returned);
        request(tx, order, &payment, share, reason).await?;
        amount -= share;
        if amount == Money::ZERO {
            return Ok(());
        }
    }
    Err(anyhow!("the payments of {} do not cover its refund", order.id).into())
}

/// The caller saves the order.
pub(crate) async fn request(
    tx: &mut Tx,
    order: &mut Order,
    payment: &Payment,
    amount: Money,
    reason: RefundReason,
) -> Result<()> {
    let (state, now) = (RefundState::Pending, tx.now);
    tx.queue("update payments set returned = returned + $1 where id = $2", params![amount, payment.id]).await?;
    let sql = "insert into refunds (order_id, payment_id, amount, reason, state, created_at)
               values ($1, $2, $3, $4, $5, $6)";
    let id = tx.insert(sql, params![order.id, payment.id, amount, reason, state, now]).await?;
    tx.journal(id, Entry::created(state).amount(amount).reason(reason)).await?;
    tx.journal(order.id, order.note("refund_requested").amount(amount).reason(reason)).await?;
    order.refunding += amount;
    order.post(tx, Account::Held, Account::Refunding, amount, Some(payment)).await?;
    if payment.is_frozen() {
        payments::hasten_captures(tx, order).await
    } else {
        tx.schedule::<SendRefund>(id, now).await
    }
}

/// A freeze is over. What was released has made the refunds that were known then, and later ones can be sent now.
/// The caller saves the order.
pub(crate) async fn thaw(tx: &mut Tx, order: &mut Order, payment: &Payment) -> Result<()> {
    let (mut released, now) = (payment.amount - payment.taken(), tx.now);
    for refund in
        tx.all::<Refund>("where order_id = $1 and payment_id = $2 order by id", params![order.id, payment.id]).await?
    {
        if released.is_positive() {
            released -= refund.amount;
            record(tx, order, &refund, payment, Account::Frozen).await?;
        } else {
            tx.schedule::<SendRefund>(refund.id, now).await?;
        }
    }
    Ok(())
}

/// The provider has news of the refund with this `reference`.
pub(crate) async fn inquire(tx: &mut Tx, reference: &str, has_failed: bool) -> Result<()> {
    let named = references::id_in::<RefundId>(reference);
    let Some((id, order)) = tx.row("select id, order_id from refunds where id = $1", params![named]).await? else {
        return Ok(());
    };
    let (order, refund) = (orders::lock(tx, order).await?, Refund::load(tx, id).await?);
    if refund.reference(&Payment::load(tx, refund.payment_id).await?) != reference {
        return Ok(());
    }
    match refund.state {
        RefundState::Pending => tx.hasten::<SendRefund>(id).await,
        // It was stuck, and somebody may have put that right at the provider.
        RefundState::Failed => retry(tx, &refund).await.map(drop),
        // A card's bank can turn a refund back days after the provider has confirmed it.
        RefundState::Succeeded if has_failed && refund.sent_at.is_some() => {
            REFUND_BOUNCED
                .raise(tx, &id.to_string(), Whereabouts { note: Some(reference.into()), ..order.whereabouts() })
                .await
        }
        RefundState::Succeeded => Ok(()),
    }
}

async fn retry(tx: &mut Tx, refund: &Refund) -> Result<RefundState> {
    let (state, now) = (tx.transition(&MACHINE, refund.id, refund.state, RefundEvent::Retry).await?, tx.now);
    tx.schedule::<SendRefund>(refund.id, now).await.map(|()| state)
}

pub(crate) struct SendRefund;

impl Job for SendRefund {
    const KIND: &'static str = "send_refund";
    type Subject = RefundId;

    async fn run(run: &Run, id: RefundId) -> Result<()> {
        let refund = Refund::load(&mut run.app.db.read().await?, id).await?;
        let payment = Payment::load(&mut run.app.db.read().await?, refund.payment_id).await?;
        let source = payment.account();
        let outcome = match source {
            Account::Provider => payment.provider(&run.app)?.refund(&run.app, &payment, &refund).await?,
            Account::Offline => {
                return run.complete(async |tx| hand_to_staff(tx, &refund, REFUND_BY_HAND, None).await).await;
            }
            // It goes into the wallet, or was never collected.
            _ => return run.complete(async |tx| confirm(tx, &refund, &payment, source).await).await,
        };
        run.complete(async |tx| match &outcome {
            SendOutcome::Confirmed(_) => confirm(tx, &refund, &payment, source).await,
            SendOutcome::Pending | SendOutcome::Unconfirmed(_) => {
                let next = providers::next_inquiry(tx.now, refund.created_at);
                tx.schedule::<Self>(id, next).await
            }
            SendOutcome::Stuck(why) => hand_to_staff(tx, &refund, REFUND_FAILED, Some(why.clone())).await,
            SendOutcome::Declined(why) => {
                hand_to_staff(tx, &refund, REFUND_FAILED, Some(why.clone())).await?;
                tx.queue("update refunds set round = round + 1 where id = $1", params![id]).await
            }
        })
        .await
    }
}

async fn hand_to_staff(tx: &mut Tx, refund: &Refund, alert: AlertKind, note: Option<String>) -> Result<()> {
    let order = orders::lock(tx, refund.order_id).await?;
    tx.transition(&MACHINE, refund.id, RefundState::Pending, RefundEvent::Decline).await?;
    tx.journal(order.id, order.note(alert.code).amount(refund.amount)).await?;
    tx.board_changed(order.shop_id);
    alert.raise(tx, &refund.id.to_string(), Whereabouts { note, ..order.whereabouts() }).await
}

async fn confirm(tx: &mut Tx, refund: &Refund, payment: &Payment, source: Account) -> Result<()> {
    let mut order = orders::lock(tx, refund.order_id).await?;
    record(tx, &mut order, refund, payment, source).await?;
    order.money_moved(tx).await
}

/// `source` is the account that the money has left.
async fn record(tx: &mut Tx, order: &mut Order, refund: &Refund, payment: &Payment, source: Account) -> Result<()> {
    tx.transition(&MACHINE, refund.id, refund.state, RefundEvent::Confirm).await?;
    tx.journal(order.id, order.note("refund_confirmed").amount(refund.amount)).await?;
    for alert in [REFUND_FAILED, REFUND_BY_HAND] {
        alert.resolve(tx, &refund.id.to_string()).await?;
    }
    order.refunding -= refund.amount;
    order.refunded += refund.amount;
    if matches!(source, Account::Frozen | Account::Uncollected) {
        order.released += refund.amount;
    }
    order.post(tx, Account::Refunding, source, refund.amount, Some(payment)).await?;
    if payment.provider == WALLET {
        let sql = "select cast(sum(amount) as bigint) from refunds where order_id = $1 and payment_id = $2 and id < $3";
        let earlier = tx.value(sql, params![order.id, payment.id, refund.id]).await?.unwrap_or_default();
        wallet::restore(tx, order, payment, earlier, refund.amount).await?;
    } else if source == Account::Provider && payment.account_id.is_some() {
        let now = tx.now;
        tx.queue("update refunds set sent_at = $2 where id = $1", params![refund.id, now]).await?;
        bills::expect_today(tx, payment.account_id).await?;
    }
    if tx.app.tells_guests(GuestTopic::Refund) { tell_guest(tx, order, refund).await } else { Ok(()) }
}

/// Refunds that were spread over several payments together make one message, after the last of them.
async fn tell_guest(tx: &mut Tx, order: &Order, refund: &Refund) -> Result<()> {
    let together: Vec<Refund> =
        tx.all("where order_id = $1 and created_at = $2", params![order.id, refund.created_at]).await?;
    if together.iter().all(|refund| refund.state == RefundState::Succeeded) {
        let amount = Some(together.iter().map(|refund| refund.amount).sum());
        order.tell_guest(tx, GuestTopic::Refund, || Facts { amount, ..Facts::default() });
    }
    Ok(())
}
