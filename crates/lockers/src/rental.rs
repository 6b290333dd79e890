//! A rental: an order that holds one locker from when it is made until it is over.

use base::{Duration, Found, Label, Machine, MemberId, Money, OrderId, Refusal, Result, minutes, refusals, words};
use commerce::Door;
use commerce::orders::{self, Channel, Line, NewOrder, Order};
use commerce::refunds::RefundReason;
use db::params;
use devices::outputs::Role;
use devices::unlocks::{self, DoorNotice, OPENED_AFTER_REFUND, UnlockOutcome, UnlockState};
use platform::Tx;
use platform::jobs::{Job, Run};
use serde::Serialize;
use utoipa::ToSchema;

use crate::KIND;
use crate::bank::{Bank, BankId};

const TIME_TO_PAY: Duration = minutes(5);

words! {
    pub enum State {
        PendingPayment = "pending_payment",
        Paid = "paid",
        InUse = "in_use",
        Completed = "completed",
        Expired = "expired",
        Cancelled = "cancelled",
    }
}

words! {
    pub enum Event { Pay = "pay", Open = "open", Finish = "finish", Expire = "expire", Cancel = "cancel" }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Rental",
        transitions: &[
            (PendingPayment, Pay, Paid),
            (PendingPayment, Expire, Expired),
            (PendingPayment, Cancel, Cancelled),
            (Expired, Pay, Paid),
            (Paid, Open, InUse),
            (Paid, Cancel, Cancelled),
            (InUse, Finish, Completed),
        ],
    }
};

refusals! {
    enum RentalRefusal {
        TooManyUnpaid = (403, "too_many_unpaid", "Please pay for or cancel your other locker first.", "请先支付或取消上一笔寄存订单。"),
    }
}

db::record! {
    /// The fields that an order has because it is a rental.
    #[derive(Clone, Copy, Serialize, ToSchema)]
    pub struct RentalDetails from "rentals" {
        #[serde(skip)]
        pub order_id: OrderId,
        bank_id: BankId,
        locker: u16,
        /// Of the latest unlock.
        unlock_state: Option<UnlockState>,
    }
}

pub async fn create(tx: &mut Tx, member_id: MemberId, bank_id: BankId) -> Result<Order> {
    if orders::vet_member(tx, member_id, &KIND).await? > 0 {
        return Err(RentalRefusal::TooManyUnpaid.into());
    }
    let bank = Bank::lock_in_service(tx, bank_id).await?.named_by("bank_id")?;
    let (locker, expires_at) = (bank.free_locker(tx).await?, tx.now + TIME_TO_PAY);
    let order = NewOrder {
        kind: KIND,
        channel: Channel::App,
        member_id,
        shop_id: bank.shop_id,
        state: State::PendingPayment.into(),
        lines: vec![Line { name: Some(bank.name), ..Line::new(Label::new("locker"), bank.price) }],
        deposit: Money::ZERO,
        expires_at,
    };
    let order = orders::create(tx, order).await?;
    let sql = "insert into rentals (order_id, bank_id, locker, held) values ($1, $2, $3, true)";
    tx.execute(sql, params![order.id, bank_id, locker]).await?;
    tx.schedule::<ExpireRental>(order.id, expires_at).await?;
    Ok(order)
}

/// A rental whose bank and order are locked.
pub struct Rental<'a> {
    order: &'a mut Order,
    details: RentalDetails,
}

impl<'a> Rental<'a> {
    pub async fn load(tx: &mut Tx, order: &'a mut Order) -> Result<Self> {
        Ok(Self { details: tx.find("where order_id = $1", params![order.id]).await?.found()?, order })
    }

    fn state(&self) -> Result<State> {
        self.order.state.to_word()
    }

    /// No unlock is sent again once the locker can be somebody else's.
    async fn release(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        let now = tx.now;
        self.order.apply(tx, &MACHINE, event).await?;
        unlocks::cut_short(tx, self.order, Role::Door, now).await?;
        tx.execute("update rentals set held = false where order_id = $1", params![self.order.id]).await.map(drop)
    }

    pub async fn expire(mut self, tx: &mut Tx) -> Result<()> {
        self.release(tx, Event::Expire).await?;
        self.order.lapse(tx).await
    }

    pub async fn revive(self, tx: &mut Tx) -> Result<()> {
        let locker = Bank::lock_in_service(tx, self.details.bank_id).await?.found()?.free_locker(tx).await?;
        let sql = "update rentals set locker = $2, held = true where order_id = $1";
        tx.execute(sql, params![self.order.id, locker]).await.map(drop)
    }

    pub async fn cancel(mut self, tx: &mut Tx, reason: RefundReason) -> Result<()> {
        let now = tx.now;
        self.release(tx, Event::Cancel).await?;
        self.order.settle(tx, Vec::new(), now, reason).await
    }

    pub async fn finish(mut self, tx: &mut Tx) -> Result<()> {
        let (lines, now) = (self.order.lines().to_vec(), tx.now);
        self.release(tx, Event::Finish).await?;
        self.order.settle(tx, lines, now, RefundReason::Settlement).await
    }

    pub async fn refund_in_full(self, tx: &mut Tx) -> Result<()> {
        match self.state()? {
            // The luggage is inside, so the guest keeps the locker.
            State::InUse => {
                self.order.reprice(tx, Vec::new(), Money::ZERO).await?;
                self.order.announce(tx)
            }
            State::Completed => self.order.correct(tx, Vec::new()).await,
            _ => self.cancel(tx, RefundReason::Staff).await,
        }
    }

    pub async fn open(self, tx: &mut Tx) -> Result<()> {
        if !matches!(self.state()?, State::Paid | State::InUse) {
            return Err(Refusal::wrong_state().into());
        }
        if unlocks::any_in_flight(tx, self.order).await? {
            return Ok(());
        }
        let device = Bank::load(tx, self.details.bank_id).await?.device_id;
        unlocks::request_channel(tx, Some(self.order.id), device, self.details.locker).await?;
        self.note_unlock(tx, UnlockState::Opening, "unlock_requested").await
    }

    pub async fn unlock_ended(self, tx: &mut Tx, outcome: UnlockOutcome) -> Result<()> {
        let has_opened = outcome.opened_at.is_some();
        let (state, event) =
            if has_opened { (UnlockState::Opened, "door_opened") } else { (UnlockState::Failed, "unlock_failed") };
        self.note_unlock(tx, state, event).await?;
        self.order.notify(tx, &DoorNotice { order_id: self.order.id, door: Door::Room, state })?;
        match self.state()? {
            State::Paid if has_opened => self.order.apply(tx, &MACHINE, Event::Open).await,
            State::Cancelled if has_opened => {
                OPENED_AFTER_REFUND.raise(tx, &self.order.id.to_string(), self.order.whereabouts()).await
            }
            _ => Ok(()),
        }
    }

    async fn note_unlock(&self, tx: &mut Tx, state: UnlockState, event: &'static str) -> Result<()> {
        tx.execute("update rentals set unlock_state = $2 where order_id = $1", params![self.order.id, state]).await?;
        tx.journal(self.order.id, self.order.note(event)).await
    }
}

pub struct ExpireRental;

impl Job for ExpireRental {
    const KIND: &'static str = "expire_rental";
    type Subject = OrderId;

    async fn run(run: &Run, id: OrderId) -> Result<()> {
        run.complete(async |tx| orders::lock(tx, id).await.map(drop)).await
    }
}
