//! A payment provider with books of its own, which times out before and after it acts.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use async_trait::async_trait;
use axum::http::HeaderMap;
use base::{MemberId, Moment, Money, OrderId, Result, minutes};
use commerce::payments::{Payment, PaymentId};
use commerce::providers::{Checkout, Invitation, Notice, Outcome, Provider, Receipt, SendOutcome, Started};
use commerce::refunds::Refund;
use commerce::wallet::Transfer;
use parking_lot::Mutex;
use platform::App;

use crate::simulate::Fen;
use crate::simulate::chance::{Chance, Fault};
use crate::simulate::story::{Story, verify};

pub const PROVIDER: &str = "simulated";

pub struct PaymentProvider {
    story: Arc<Story>,
    chance: Arc<Chance>,
    books: Mutex<Books>,
}

/// References are salted at random, so these maps are only searched and summed.
#[derive(Default)]
struct Books {
    charges: HashMap<String, Charge>,
    /// Whether the refund or transfer with each reference was made. One that was declined never will be.
    is_sent: HashMap<String, bool>,
    transferred: HashMap<MemberId, Fen>,
    back_at: Option<Moment>,
    timeouts: u64,
}

/// Who paid, and for what, in their own words.
#[derive(Clone, Copy)]
pub struct Payer {
    pub member: MemberId,
    pub order: OrderId,
}

#[derive(Clone)]
pub(super) struct Charge {
    pub payment: PaymentId,
    pub is_closed: bool,
    amount: Fen,
    payer: Option<Payer>,
    refunded: Fen,
}

#[derive(Default)]
pub struct Flow {
    pub taken: Fen,
    pub refunded: Fen,
}

impl Charge {
    pub fn receipt(&self, reference: &str) -> Receipt {
        let (transaction_id, amount) = (format!("paid-{}", self.payment), Money::from_minor(self.amount));
        Receipt { reference: reference.into(), transaction_id, amount, is_frozen: false }
    }
}

impl PaymentProvider {
    pub fn new(story: Arc<Story>, chance: Arc<Chance>) -> Self {
        Self { story, chance, books: Mutex::default() }
    }

    pub fn timeouts(&self) -> u64 {
        self.books.lock().timeouts
    }

    pub fn flow(&self, counts: impl Fn(Payer) -> bool) -> Flow {
        let books = self.books.lock();
        books.charges.values().filter(|charge| charge.payer.is_some_and(&counts)).fold(
            Flow::default(),
            |sum, charge| Flow { taken: sum.taken + charge.amount, refunded: sum.refunded + charge.refunded },
        )
    }

    pub fn transferred(&self, member: MemberId) -> Fen {
        self.books.lock().transferred.get(&member).copied().unwrap_or_default()
    }

    /// What is in the merchant's account.
    pub fn balance(&self) -> Fen {
        let Flow { taken, refunded } = self.flow(|_| true);
        taken - refunded - self.books.lock().transferred.values().sum::<Fen>()
    }

    /// Money is taken even for a closed attempt, as it can be when a guest races the closing.
    pub(super) fn take(&self, reference: &str, payer: Payer) -> anyhow::Result<Charge> {
        let mut books = self.books.lock();
        let charge = books.charges.get_mut(reference).filter(|charge| charge.payer.is_none());
        let charge = charge.with_context(|| format!("the checkout for {} cannot be paid", payer.order))?;
        charge.payer = Some(payer);
        self.story.count(if charge.is_closed { "late_payments" } else { "payments" });
        self.story.tell(format_args!("the provider takes {} for {} of {}", charge.amount, charge.payment, payer.order));
        Ok(charge.clone())
    }

    fn call<T>(&self, what: String, act: impl FnOnce(&mut Books) -> T) -> anyhow::Result<T> {
        let (mut books, now) = (self.books.lock(), self.story.clock.now());
        if books.back_at <= Some(now) && self.chance.strikes(Fault::ProviderOutage, &what) {
            // Some last longer than a job keeps trying.
            books.back_at = Some(now + minutes(self.chance.among(1..90)));
        }
        let arrives = books.back_at <= Some(now) && !self.chance.strikes(Fault::ProviderTimeout, &what);
        let answer =
            arrives.then(|| act(&mut books)).filter(|_| !self.chance.strikes(Fault::ProviderUnanswered, &what));
        books.timeouts += u64::from(answer.is_none());
        answer.ok_or_else(|| anyhow!("the simulated provider timed out"))
    }

    /// Sends money once for each reference, however often it is asked.
    fn send(&self, what: String, reference: String, pay: impl FnOnce(&mut Books) -> bool) -> Result<SendOutcome> {
        Ok(self.call(what.clone(), |books| {
            if !books.is_sent.contains_key(&reference) {
                let is_sent = !self.chance.strikes(Fault::ProviderDeclined, &what) && pay(books);
                books.is_sent.insert(reference.clone(), is_sent);
                self.story.tell(format_args!("the provider {} {what}", if is_sent { "makes" } else { "declines" }));
            }
            match books.is_sent[&reference] {
                _ if self.chance.percent(20) => SendOutcome::Pending,
                true => SendOutcome::Confirmed(reference),
                false => SendOutcome::Declined("the account is short".into()),
            }
        })?)
    }
}

#[async_trait]
impl Provider for PaymentProvider {
    fn name(&self) -> &'static str {
        PROVIDER
    }

    async fn start(&self, _: &App, payment: &Payment, _: &Invitation) -> Outcome<Started> {
        let (code, amount) = (payment.reference(), payment.amount.minor());
        Ok(self.call(format!("the start of {}", payment.id), |books| {
            let charge = Charge { payment: payment.id, is_closed: false, amount, payer: None, refunded: 0 };
            books.charges.entry(code.clone()).or_insert(charge);
            Checkout::Qr { code }.into()
        })?)
    }

    async fn query(&self, _: &App, payment: &Payment) -> Result<Option<Receipt>> {
        let reference = payment.reference();
        Ok(self.call(format!("a query about {}", payment.id), |books| {
            let paid = books.charges.get(&reference).filter(|charge| charge.payer.is_some());
            paid.map(|charge| charge.receipt(&reference))
        })?)
    }

    async fn close(&self, _: &App, payment: &Payment) -> Result<()> {
        Ok(self.call(format!("the closing of {}", payment.id), |books| {
            books.charges.entry(payment.reference()).and_modify(|charge| charge.is_closed = true);
        })?)
    }

    async fn refund(&self, _: &App, payment: &Payment, refund: &Refund) -> Result<SendOutcome> {
        let amount = refund.amount.minor();
        self.send(format!("{} of {amount} for {}", refund.id, refund.order_id), refund.reference(payment), |books| {
            let charge = books.charges.get_mut(&payment.reference());
            let charge = charge.filter(|charge| charge.payer.is_some() && charge.refunded + amount <= charge.amount);
            verify!(self.story, charge.is_some(), "{} asks for more back than {} took", refund.id, payment.id);
            self.story.count("refunds");
            charge.map(|charge| charge.refunded += amount).is_some()
        })
    }

    async fn transfer(&self, _: &App, transfer: &Transfer) -> Result<SendOutcome> {
        let amount = transfer.amount.minor();
        self.send(format!("{} of {amount} to {}", transfer.id, transfer.member_id), transfer.reference(), |books| {
            *books.transferred.entry(transfer.member_id).or_default() += amount;
            self.story.count("transfers");
            true
        })
    }

    /// Nobody else can reach this server, so nothing is signed.
    async fn read_notice(&self, _: &App, _: &HeaderMap, body: &[u8]) -> Result<Option<Notice>> {
        Ok(Some(Notice::Paid(serde_json::from_slice(body)?)))
    }
}
