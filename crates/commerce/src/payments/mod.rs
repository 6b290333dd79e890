//! Payment attempts. However the news of a payment arrives, and however often, it is applied here, once.

mod api;
mod instant;

use anyhow::anyhow;
pub(crate) use api::routes;
use base::{Duration, Found, Machine, Moment, Money, OrderId, Refusal, Result, minutes, refusals, seconds, words};
use db::{Connection, params};
pub use instant::{OFFLINE, WALLET};
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::journal::{Entry, Subject};
use platform::{Actor, App, Cause, Tx, secrets};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Commerce;
use crate::orders::{self, Order};
use crate::providers::{Provider, Receipt};

const FIRST_QUERY: Duration = seconds(15);
const LONGEST_BETWEEN_QUERIES: Duration = minutes(5);
/// An attempt that nobody has paid for this long is closed, even if the bill still stands.
const ATTEMPT_LASTS: Duration = minutes(120);
/// Each one is queried at its provider until it is closed.
const MOST_PENDING_ATTEMPTS: i64 = 50;
pub(crate) const SALT_LENGTH: usize = 12;

const PAYMENT_MISMATCH: AlertKind = AlertKind::new("payment_mismatch", "A payment does not match its order", "付款金额对不上");

base::id!(PaymentId, "pay");

impl Subject for PaymentId {
    const TABLE: &'static str = "payments";
}

words! {
    pub enum PaymentState { Pending = "pending", Succeeded = "succeeded", Closed = "closed" }
}

words! {
    pub enum PaymentEvent { Succeed = "succeed", Close = "close" }
}

pub(crate) static MACHINE: Machine<PaymentState, PaymentEvent> = {
    use {PaymentEvent::*, PaymentState::*};
    Machine {
        name: "Payment",
        transitions: &[(Pending, Succeed, Succeeded), (Pending, Close, Closed), (Closed, Succeed, Succeeded)],
    }
};

refusals! {
    pub(crate) enum PaymentRefusal {
        TooManyAttempts = (409, "too_many_attempts",
            "This order has too many unfinished payments. Please try again later.", "这笔订单未完成的支付太多，请稍后再试。"),
        Mismatch = (422, "payment_mismatch",
            "The provider's record does not match this payment.", "支付渠道的记录与这笔支付不一致。"),
    }
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Payment from "payments" {
        pub id: PaymentId,
        pub order_id: OrderId,
        pub provider: String,
        #[serde(skip)]
        salt: String,
        pub amount: Money,
        #[serde(skip)]
        pub(crate) bonus: Money,
        pub state: PaymentState,
        /// The provider's own number for the money.
        pub transaction_id: Option<String>,
        #[serde(skip)]
        pub(crate) returned: Money,
        pub created_at: Moment,
    }
}

impl Payment {
    /// The number that the provider knows this attempt by. The salt keeps it apart from other installations'.
    pub fn reference(&self) -> String {
        format!("{}{}", self.id, self.salt)
    }

    pub(crate) async fn load(connection: &mut Connection, id: PaymentId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    pub(crate) fn provider<'a>(&self, app: &'a App) -> Result<&'a dyn Provider> {
        let provider = app.module::<Commerce>().provider(&self.provider);
        provider.ok_or_else(|| anyhow!("the provider {} is not set up", self.provider).into())
    }

    /// Locks the payment's order, which guards the payment too.
    async fn lock(tx: &mut Tx, id: PaymentId) -> Result<(Order, Self)> {
        let order_id = tx.value("select order_id from payments where id = $1", params![id]).await?.found()?;
        Ok((orders::lock(tx, order_id).await?, Self::load(tx, id).await?))
    }
}

/// Copies of one request that arrive together share their `request` digest, and so one attempt.
async fn create(tx: &mut Tx, order: &Order, provider: &str, request: Option<&[u8]>) -> Result<Payment> {
    let clauses = "where order_id = $1 and request = $2 and state = 'pending'";
    if let Some(same) = tx.find(clauses, params![order.id, request]).await? {
        return Ok(same);
    }
    if !order.due.is_positive() {
        return Err(Refusal::wrong_state().into());
    }
    let sql = "select count(*) from payments where order_id = $1 and state = 'pending'";
    if tx.value(sql, params![order.id]).await? >= Some(MOST_PENDING_ATTEMPTS) {
        return Err(PaymentRefusal::TooManyAttempts.into());
    }
    let payment = insert(tx, order, provider, request, Money::ZERO).await?;
    tx.schedule::<WatchPayment>(payment.id, payment.created_at + FIRST_QUERY).await.map(|()| payment)
}

async fn insert(tx: &mut Tx, order: &Order, provider: &str, request: Option<&[u8]>, bonus: Money) -> Result<Payment> {
    let (salt, state, now) = (&secrets::random()[..SALT_LENGTH], PaymentState::Pending, tx.now);
    let sql = "insert into payments (order_id, provider, salt, request, amount, bonus, state, created_at)
               values ($1, $2, $3, $4, $5, $6, $7, $8)";
    let id = tx.insert(sql, params![order.id, provider, salt, request, order.due, bonus, state, now]).await?;
    tx.journal(id, Entry::created(state).amount(order.due)).await?;
    Payment::load(tx, id).await
}

/// Has the order's open attempts closed at their providers, after this commit.
pub(crate) async fn close_attempts(tx: &mut Tx, order: &Order) -> Result<()> {
    let now = tx.now;
    for id in tx.column("select id from payments where order_id = $1 and state = 'pending'", params![order.id]).await? {
        tx.schedule::<WatchPayment>(id, now).await?;
    }
    Ok(())
}

/// Takes in a provider's verified word that it has the money.
///
/// Money that does not match the attempt gives `false` and not an error, because its alert has to commit.
pub(crate) async fn take_receipt(app: &App, cause: &Cause, provider: &str, receipt: &Receipt) -> Result<bool> {
    let id =
        receipt.reference.len().checked_sub(SALT_LENGTH).and_then(|end| receipt.reference.get(..end)?.parse().ok());
    let (id, cause) = (id.found()?, Cause { actor: Actor::Provider, ..cause.clone() });
    app.write(&cause, async |tx| apply(tx, id, provider, receipt).await).await
}

async fn apply(tx: &mut Tx, id: PaymentId, provider: &str, receipt: &Receipt) -> Result<bool> {
    let (mut order, payment) = Payment::lock(tx, id).await?;
    if payment.provider != provider || payment.reference() != receipt.reference {
        return Err(Refusal::not_found().into());
    }
    let is_other_money = payment.transaction_id.as_ref().is_some_and(|known| *known != receipt.transaction_id);
    if is_other_money || payment.amount != receipt.amount {
        let note = Some(format!("{provider} {}", receipt.transaction_id));
        let at = Whereabouts { note, ..order.whereabouts() };
        return PAYMENT_MISMATCH.raise(tx, &id.to_string(), at).await.map(|()| false);
    }
    if payment.state != PaymentState::Succeeded {
        succeed(tx, &mut order, &payment, &receipt.transaction_id).await?;
    }
    Ok(true)
}

async fn succeed(tx: &mut Tx, order: &mut Order, payment: &Payment, transaction_id: &str) -> Result<()> {
    tx.execute("update payments set transaction_id = $1 where id = $2", params![transaction_id, payment.id]).await?;
    tx.transition(&MACHINE, payment.id, payment.state, PaymentEvent::Succeed).await?;
    order.receive(tx, payment).await
}

/// Asks the provider about a pending attempt, in case its notice was lost, and closes one that is no longer wanted.
pub(crate) struct WatchPayment;

impl Job for WatchPayment {
    const KIND: &'static str = "watch_payment";
    type Subject = PaymentId;

    async fn run(run: &Run, id: PaymentId) -> Result<()> {
        let app = &run.app;
        let payment = Payment::load(&mut app.db.read().await?, id).await?;
        if payment.state != PaymentState::Pending {
            return Ok(());
        }
        let sql = "select due from orders where id = $1";
        let due: Option<Money> = app.db.read().await?.value(sql, params![payment.order_id]).await?;
        let (provider, age) = (payment.provider(app)?, app.clock.now() - payment.created_at);

        let is_unwanted = due != Some(payment.amount) || age >= ATTEMPT_LASTS;
        let closed = if is_unwanted { provider.close(app, &payment).await } else { Ok(()) };
        // Asked after closing, so that no money can slip in between the two, and even if closing failed.
        if let Some(receipt) = provider.query(app, &payment).await?
            && take_receipt(app, &run.cause, provider.name(), &receipt).await?
        {
            return Ok(());
        }
        closed?;
        run.complete(async |tx| {
            if !is_unwanted {
                let next = tx.now + age.clamp(FIRST_QUERY, LONGEST_BETWEEN_QUERIES);
                return tx.schedule::<Self>(id, next).await;
            }
            let (_, payment) = Payment::lock(tx, id).await?;
            if payment.state == PaymentState::Pending {
                tx.transition(&MACHINE, id, payment.state, PaymentEvent::Close).await?;
            }
            Ok(())
        })
        .await
    }
}
