//! Payment attempts. However the news of a payment arrives, and however often, it is applied here, once.

mod api;
pub(crate) mod freezes;
mod instant;
mod watch;

use std::sync::Arc;

pub(crate) use api::routes;
use base::{Duration, Found, Machine, Moment, Money, OrderId, Refusal, Result, minutes, refusals, words};
use connectors::merchants::Attempt;
use db::{Connection, params};
use freezes::FreezeEvent;
pub(crate) use freezes::{CaptureFreeze, FreezeState, hasten_captures};
pub use instant::{OFFLINE, WALLET};
use platform::alerts::{AlertKind, Whereabouts};
use platform::journal::{Entry, Subject};
use platform::services::{ServiceAccount, ServiceAccountId};
use platform::{Actor, App, Cause, Tx};
use serde::Serialize;
use utoipa::ToSchema;
pub(crate) use watch::{WatchPayment, close_attempts};

use crate::bills;
use crate::orders::{self, Order};
use crate::providers::{self, Provider, Receipt, references};

/// An attempt that nobody has paid for this long is closed, even if the bill still stands.
const ATTEMPT_LASTS: Duration = minutes(120);
/// Each one is queried at its provider until it is closed.
const MOST_PENDING_ATTEMPTS: i64 = 50;

const PAYMENT_MISMATCH: AlertKind =
    AlertKind::new("payment_mismatch", "A payment does not match its order", "付款金额对不上");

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
        /// The merchant account that it went through.
        pub(crate) account_id: Option<ServiceAccountId>,
        #[serde(skip)]
        app_id: Option<String>,
        #[serde(skip)]
        handle: Option<String>,
        #[serde(skip)]
        pub(crate) salt: String,
        pub amount: Money,
        #[serde(skip)]
        pub(crate) bonus: Money,
        pub state: PaymentState,
        /// The provider's own number for the money.
        pub transaction_id: Option<String>,
        #[serde(skip)]
        pub(crate) returned: Money,
        /// Null unless the money is frozen instead of charged.
        pub(crate) freeze_state: Option<FreezeState>,
        #[serde(skip)]
        capture_by: Option<Moment>,
        /// How much of a freeze is taken, once that is decided.
        captured: Option<Money>,
        #[serde(skip)]
        capture_id: Option<String>,
        pub created_at: Moment,
        #[serde(skip)]
        received_at: Option<Moment>,
    }
}

impl Payment {
    /// The number that the provider knows this attempt by.
    pub fn reference(&self) -> String {
        references::of(self.id, &self.salt, 0)
    }

    pub(crate) fn attempt(&self) -> Attempt<'_> {
        Attempt {
            reference: self.reference(),
            amount: self.amount,
            freezes: self.freeze_state.is_some(),
            handle: self.handle.as_deref(),
            app_id: self.app_id.as_deref(),
            transaction_id: self.capture_id.as_deref().or(self.transaction_id.as_deref()),
            taken: self.taken(),
        }
    }

    pub(crate) async fn load(connection: &mut Connection, id: PaymentId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    pub(crate) fn provider(&self, app: &App) -> Result<Arc<dyn Provider>> {
        providers::recorded(app, &self.provider, self.account_id)
    }

    /// Locks the payment's order, which guards the payment too.
    async fn lock(tx: &mut Tx, id: PaymentId) -> Result<(Order, Self)> {
        let order_id = tx.value("select order_id from payments where id = $1", params![id]).await?.found()?;
        Ok((orders::lock(tx, order_id).await?, Self::load(tx, id).await?))
    }
}

/// What an attempt has beside its provider.
#[derive(Default)]
struct Terms<'a> {
    account: Option<&'a ServiceAccount>,
    app_id: Option<&'a str>,
    freezes_for: Option<Duration>,
    /// Copies of one request that arrive together share this digest, and so one attempt.
    request: Option<&'a [u8]>,
    bonus: Money,
}

async fn create(tx: &mut Tx, order: &Order, provider: &str, terms: Terms<'_>) -> Result<Payment> {
    let clauses = "where order_id = $1 and request = $2 and state = 'pending'";
    if let Some(same) = tx.find(clauses, params![order.id, terms.request]).await? {
        return Ok(same);
    }
    if !order.due.is_positive() {
        return Err(Refusal::wrong_state().into());
    }
    let sql = "select count(*) from payments where order_id = $1 and state = 'pending'";
    if tx.value(sql, params![order.id]).await? >= Some(MOST_PENDING_ATTEMPTS) {
        return Err(PaymentRefusal::TooManyAttempts.into());
    }
    let payment = insert(tx, order, provider, terms).await?;
    bills::expect_today(tx, payment.account_id).await?;
    tx.schedule::<WatchPayment>(payment.id, payment.created_at + watch::FIRST_QUERY).await.map(|()| payment)
}

async fn insert(tx: &mut Tx, order: &Order, provider: &str, terms: Terms<'_>) -> Result<Payment> {
    let (Terms { account, app_id, freezes_for, request, bonus }, state, now) = (terms, PaymentState::Pending, tx.now);
    let (freeze_state, capture_by) = freezes_for.map(|longest| (FreezeState::Requested, now + longest)).unzip();
    let handle = freezes_for.and(account).and_then(|account| account.setup.abilities()?.freeze_product());
    let (account, salt) = (account.map(|account| account.id), references::salt());
    let sql =
        "insert into payments (order_id, provider, account_id, app_id, handle, salt, request, amount, bonus, state,
                                     freeze_state, capture_by, created_at)
               values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)";
    let values = params![
        order.id,
        provider,
        account,
        app_id,
        handle,
        salt,
        request,
        order.due,
        bonus,
        state,
        freeze_state,
        capture_by,
        now
    ];
    let id = tx.insert(sql, values).await?;
    tx.journal(id, Entry::created(state).amount(order.due)).await?;
    Payment::load(tx, id).await
}

/// For an attempt that its provider will not take money for.
async fn close(tx: &mut Tx, id: PaymentId) -> Result<()> {
    let (_, payment) = Payment::lock(tx, id).await?;
    if payment.state == PaymentState::Pending {
        tx.transition(&MACHINE, id, payment.state, PaymentEvent::Close).await?;
    }
    Ok(())
}

/// Brings the next query about the payment forward.
pub(crate) async fn inquire(tx: &mut Tx, id: PaymentId) -> Result<()> {
    tx.hasten::<WatchPayment>(id).await?;
    tx.hasten::<CaptureFreeze>(id).await
}

/// What a receipt has come to. A mismatch is no error, because its alert has to commit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Applied,
    Known,
    Mismatch,
    /// It names no payment of this provider.
    Foreign,
}

/// Takes in a provider's verified word that it has the money.
pub(crate) async fn take_receipt(
    app: &App,
    cause: &Cause,
    provider: &dyn Provider,
    receipt: &Receipt,
) -> Result<Verdict> {
    app.write(&Cause { actor: Actor::Provider, ..cause.clone() }, async |tx| apply(tx, provider, receipt).await).await
}

pub(crate) async fn apply(tx: &mut Tx, provider: &dyn Provider, receipt: &Receipt) -> Result<Verdict> {
    let named =
        tx.find::<Payment>("where id = $1", params![references::id_in::<PaymentId>(&receipt.reference)]).await?;
    let Some(Payment { id, order_id, .. }) = named.filter(|payment| {
        (&*payment.provider, payment.account_id) == (provider.name(), provider.account_id())
            && payment.reference() == receipt.reference
    }) else {
        return Ok(Verdict::Foreign);
    };
    let (mut order, payment) = (orders::lock(tx, order_id).await?, Payment::load(tx, id).await?);
    let (is_paid, freezes) = (payment.state == PaymentState::Succeeded, payment.freeze_state.is_some());
    if is_paid && freezes && !receipt.is_frozen {
        // It is about the capture, whose own query tells.
        return inquire(tx, id).await.map(|()| Verdict::Known);
    }
    let is_other_money = payment.transaction_id.as_ref().is_some_and(|known| *known != receipt.transaction_id);
    if is_other_money || payment.amount != receipt.amount || (receipt.is_frozen && !freezes) {
        let at = Whereabouts {
            note: Some(format!("{} {}", provider.name(), receipt.transaction_id)),
            ..order.whereabouts()
        };
        return PAYMENT_MISMATCH.raise(tx, &id.to_string(), at).await.map(|()| Verdict::Mismatch);
    }
    if is_paid {
        return Ok(Verdict::Known);
    }
    succeed(tx, &mut order, payment, &receipt.transaction_id, receipt.is_frozen).await.map(|()| Verdict::Applied)
}

/// A provider may charge what it was asked to freeze.
async fn succeed(
    tx: &mut Tx,
    order: &mut Order,
    mut payment: Payment,
    transaction_id: &str,
    is_frozen: bool,
) -> Result<()> {
    payment.freeze_state = payment.freeze_state.filter(|_| is_frozen);
    payment.received_at = Some(tx.now).filter(|_| payment.account_id.is_some() && !is_frozen);
    let assignments = ", transaction_id = $4, freeze_state = $5, received_at = $6";
    let values = params![transaction_id, payment.freeze_state, payment.received_at];
    tx.transition_with(&MACHINE, payment.id, payment.state, PaymentEvent::Succeed, (assignments, values)).await?;
    tx.unschedule::<WatchPayment>(payment.id, payment.created_at + watch::FIRST_QUERY).await?;
    if is_frozen {
        payment.move_freeze(tx, FreezeEvent::Freeze).await?;
        tx.schedule::<CaptureFreeze>(payment.id, payment.capture_by.found()?).await?;
        order.frozen += payment.amount;
    }
    order.receive(tx, &payment).await
}
