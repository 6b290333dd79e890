//! A member: how they pay, and their own account of what they ordered and what it was worth.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::{Deref, RangeInclusive};
use std::rc::Rc;

use anyhow::{Result, ensure};
use base::{Duration, MemberId, OrderId, days, minutes, seconds};
use serde::Deserialize;
use serde_json::{Value, json};
use sim::SignedIn;

use super::Fen;
use super::caller::Caller;
use super::outside::{PROVIDER, Payer};
use super::views::Order;
use super::world::World;

/// Enough for staff to come round several times.
const PATIENCE: Duration = days(3);
const LONGEST_BETWEEN_LOOKS: Duration = minutes(120);
/// Beyond this a rate limit would decide, and it goes by real time.
const MOST_REFRESHES: u32 = 2;

pub struct Member {
    pub id: MemberId,
    caller: Caller,
    pub bills: RefCell<BTreeMap<OrderId, Bill>>,
    /// For scrap that was really weighed.
    pub earned: Cell<Fen>,
    refreshes: Cell<u32>,
}

pub struct Bill {
    /// What the order may cost, going by what the member really got.
    pub worth: RangeInclusive<Fen>,
    pub from_wallet: Fen,
}

#[derive(Deserialize)]
pub struct Me {
    id: MemberId,
    pub balance: Fen,
}

#[derive(Deserialize)]
struct Attempt {
    amount: Fen,
    checkout: Checkout,
}

#[derive(Deserialize)]
struct Checkout {
    #[serde(default)]
    code: String,
}

impl Deref for Member {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Member {
    pub async fn sign_up(world: &World, name: String, phone: u64) -> Result<Rc<Self>> {
        let visitor = Caller::new(world, &name, None);
        let SignedIn { token } = visitor.post("/sandbox/members", json!({"phone": phone.to_string()})).await?;
        let caller = Caller::new(world, name, Some(token));
        let (Me { id, .. }, (bills, earned, refreshes)) = (caller.get("/me").await?, <_>::default());
        Ok(Rc::new(Self { id, caller, bills, earned, refreshes }))
    }

    /// `None` if it is refused.
    pub async fn place(&self, path: &str, body: Value) -> Result<Option<Order>> {
        Ok(self.try_post(path, body).await?.inspect(|order: &Order| self.note_order(order.id)))
    }

    pub fn note_order(&self, order: OrderId) {
        self.bills.borrow_mut().insert(order, Bill { worth: 0..=0, from_wallet: 0 });
    }

    pub fn note_worth(&self, order: &Order, worth: RangeInclusive<Fen>) {
        self.bills.borrow_mut().entry(order.id).and_modify(|bill| bill.worth = worth);
    }

    pub fn allow_more(&self, order: &Order, more: Fen) {
        let worth = self.bills.borrow()[&order.id].worth.clone();
        self.note_worth(order, *worth.start()..=worth.end() + more);
    }

    /// Whether any of their money has really gone towards the order.
    pub fn has_paid(&self, order: OrderId) -> bool {
        self.bills.borrow()[&order].from_wallet + self.world.provider.flow(|payer| payer.order == order).taken > 0
    }

    pub async fn look_at(&self, order: OrderId) -> Result<Order> {
        self.get(&format!("/orders/{order}")).await
    }

    pub async fn wait_for(&self, order: &Order, what: &str, has_come: impl Fn(&Order) -> bool) -> Result<Order> {
        let (deadline, mut pause) = (self.world.now() + PATIENCE, seconds(5));
        loop {
            let order = self.look_at(order.id).await?;
            if has_come(&order) {
                return Ok(order);
            }
            let Order { id, state, .. } = order;
            ensure!(self.world.now() < deadline, "{} waited three days for {what}, and {id} is {state}", self.name);
            self.world.sleep(pause).await;
            pause = (pause * 3).min(LONGEST_BETWEEN_LOOKS);
        }
    }

    /// Pays what is due as people do: mostly at once, but also late, twice or never. Returns the order afterwards.
    pub async fn pay_somehow(&self, order: &Order) -> Result<Order> {
        let (world, chance) = (&self.world, &self.world.chance);
        let Some(expiry) = order.expires_at.filter(|_| order.due > 0) else { return self.look_at(order.id).await };
        match chance.among(0..100) {
            0..8 => {
                self.start_attempt(order, PROVIDER).await?;
                world.story.count("abandoned_payments");
                self.wait_for(order, "the hold to end", |order| order.due == 0).await
            }
            8..22 => self.pay(order, 1, expiry - world.now() + chance.delay(minutes(60)) - seconds(10)).await,
            22..30 => self.pay(order, 2, chance.seconds(3..40)).await,
            30..55 if order.kind != "topup" => match self.start_attempt(order, "wallet").await? {
                Some(Attempt { amount, .. }) => {
                    self.bills.borrow_mut().entry(order.id).and_modify(|bill| bill.from_wallet += amount);
                    world.story.count("wallet_payments");
                    self.look_at(order.id).await
                }
                None => self.pay(order, 1, chance.seconds(3..40)).await,
            },
            _ => self.pay(order, 1, chance.seconds(3..40)).await,
        }
    }

    /// Waits for the final bill, and pays what it leaves due.
    pub async fn settle(&self, order: &Order) -> Result<()> {
        let order = self.wait_for(order, "the final bill", |order| order.ended_at.is_some()).await?;
        if order.due > 0 {
            self.world.story.count("shortfalls");
            self.pay(&order, 1, self.world.chance.seconds(3..600)).await?;
        }
        Ok(())
    }

    async fn start_attempt(&self, order: &Order, provider: &str) -> Result<Option<Attempt>> {
        self.try_post(&order.path("payments"), json!({"provider": provider})).await
    }

    /// Starts so many attempts, pays each `after` a while, and waits until the order shows the money.
    async fn pay(&self, order: &Order, times: usize, after: Duration) -> Result<Order> {
        let mut attempts = Vec::new();
        for _ in 0..times {
            attempts.extend(self.start_attempt(order, PROVIDER).await?);
        }
        self.world.sleep(after).await;
        for attempt in &attempts {
            self.world.pay_provider(&attempt.checkout.code, Payer { member: self.id, order: order.id })?;
        }
        if attempts.len() > 1 {
            self.world.story.count("double_payments");
        }
        if self.refreshes.get() < MOST_REFRESHES && self.world.chance.percent(10) {
            self.refreshes.update(|count| count + 1);
            self.act(&order.path("refresh-payments"), json!({})).await?;
        }
        let paid = order.paid + attempts.iter().map(|attempt| attempt.amount).sum::<Fen>();
        self.wait_for(order, "a payment to show", |order| order.paid >= paid).await
    }
}
