//! One guest's visit in the demo's history, a step at a time.

use anyhow::{Context, Result, bail};
use base::{Moment, minutes};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use sim::{Client, Created};

use super::{Listed, Stage};

#[derive(Clone, Copy)]
pub enum Step {
    Book,
    /// Books half an hour too little, and changes that.
    BookAndChange,
    BookByPhone,
    WalkIn,
    Cancel,
    Enter,
    ShareDoor,
    Pause,
    Resume,
    Extend,
    Damage,
    Finish,
}

#[derive(Clone)]
pub struct Guest {
    pub client: Client,
    pub phone: String,
}

pub struct Visit {
    pub guest: Guest,
    pub space_id: String,
    pub start: Moment,
    pub end: Moment,
    pub order_id: Option<String>,
}

#[derive(Deserialize)]
struct OrderProgress {
    state: String,
    due: i64,
    entered_at: Option<Moment>,
}

impl Visit {
    pub async fn take(&mut self, step: Step, stage: &Stage, owner: &Client) -> Result<()> {
        match step {
            Step::Book => self.book(self.end).await,
            Step::BookAndChange => {
                self.book(self.end - minutes(30)).await?;
                self.act("change", self.stay(self.end)).await
            }
            Step::BookByPhone => {
                let mut request = self.stay(self.end);
                (request["phone"], request["payment"], request["reason"]) =
                    (json!(self.guest.phone), json!("offline"), json!("老顾客来电"));
                self.order_id = Some(owner.post::<Created>("/admin/bookings", &request).await?.id);
                Ok(())
            }
            Step::WalkIn => {
                let request =
                    json!({"space_id": self.space_id, "minutes": (self.end - self.start).as_mins(), "persons": 2});
                self.place("/walk-ins", request).await?;
                self.enter(stage).await
            }
            Step::Cancel => self.act("cancel", json!({})).await,
            Step::Enter => self.enter(stage).await,
            Step::ShareDoor => self.act("door-link", json!({})).await,
            Step::Pause => self.act("pause", json!({})).await,
            Step::Resume => self.act("resume", json!({})).await,
            Step::Extend => self.act("extend", json!({"minutes": 30})).await,
            Step::Damage => {
                let damage = json!({"amount": 2000, "reason": "打碎了一只杯子"});
                owner.post::<IgnoredAny>(&format!("/admin{}/damage", self.path()?), &damage).await.map(drop)
            }
            // Under a plan without overtime, the visit of a guest who lingers has ended by itself.
            Step::Finish if self.look().await?.state == "completed" => Ok(()),
            Step::Finish => self.act("finish", json!({})).await,
        }
    }

    pub fn stay(&self, end: Moment) -> Value {
        json!({"space_id": self.space_id, "start": self.start, "end": end, "persons": 4})
    }

    /// With the card or coupon that saves most.
    async fn book(&mut self, end: Moment) -> Result<()> {
        let mut request = self.stay(end);
        let options: Listed<Value> = self.guest.client.post("/discount-options", &request).await?;
        if let Some(best) = options.items.first() {
            (request["card_id"], request["coupon_id"]) = (best["card_id"].clone(), best["coupon_id"].clone());
        }
        self.place("/bookings", request).await
    }

    async fn place(&mut self, path: &str, request: Value) -> Result<()> {
        self.order_id = Some(self.guest.client.post::<Created>(path, &request).await?.id);
        self.pay_what_is_due().await
    }

    /// The clock must not move on until the lock's answer is in.
    async fn enter(&self, stage: &Stage) -> Result<()> {
        self.act("open", json!({})).await?;
        for _ in 0..100 {
            stage.check_in().await;
            if self.look().await?.entered_at.is_some() {
                return Ok(());
            }
        }
        bail!("a virtual lock did not open")
    }

    /// From the wallet if that covers it.
    async fn pay_what_is_due(&self) -> Result<()> {
        #[derive(Deserialize)]
        struct Wallet {
            balance: i64,
        }
        let (guest, due) = (&self.guest.client, self.look().await?.due);
        if due == 0 {
            return Ok(());
        }
        let is_covered = guest.get::<Wallet>("/me").await?.balance >= due;
        pay(guest, self.order_id()?, if is_covered { "wallet" } else { "sandbox" }).await
    }

    pub async fn act(&self, action: &str, body: Value) -> Result<()> {
        self.guest.client.post::<IgnoredAny>(&format!("{}/{action}", self.path()?), &body).await?;
        self.pay_what_is_due().await
    }

    async fn look(&self) -> Result<OrderProgress> {
        self.guest.client.get(&self.path()?).await
    }

    fn path(&self) -> Result<String> {
        Ok(format!("/orders/{}", self.order_id()?))
    }

    fn order_id(&self) -> Result<&str> {
        self.order_id.as_deref().context("a visit went on without a booking")
    }
}

pub async fn pay(guest: &Client, order_id: &str, provider: &str) -> Result<()> {
    let payment: Created = guest.post(&format!("/orders/{order_id}/payments"), &json!({"provider": provider})).await?;
    if provider == "sandbox" {
        guest.post::<IgnoredAny>(&format!("/sandbox/payments/{}/succeed", payment.id), &json!({})).await?;
    }
    Ok(())
}
