//! A bill with a deposit can be frozen in the guest's own account. A provider lets a freeze be captured only once, so
//! that waits until the order ends, money must go back, or the freeze is about to lapse.

use base::{Found, Machine, Money, Result, words};
use db::params;
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};

use super::{Payment, PaymentId};
use crate::ledger::Account;
use crate::orders::{Order, Standing};
use crate::providers::{self, SendOutcome};
use crate::{bills, refunds};

const CAPTURE_FAILED: AlertKind =
    AlertKind::new("capture_failed", "Frozen money could not be collected", "冻结的款项没能扣款");

words! {
    pub enum FreezeState {
        Requested = "requested",
        Frozen = "frozen",
        /// The provider has been told how much to take.
        Capturing = "capturing",
        Captured = "captured",
        /// Nothing was taken.
        Released = "released",
        /// The provider would not pay.
        Lost = "lost",
    }
}

words! {
    pub enum FreezeEvent { Freeze = "freeze", Decide = "decide", Capture = "capture", Release = "release", Lose = "lose" }
}

pub static MACHINE: Machine<FreezeState, FreezeEvent> = {
    use {FreezeEvent::*, FreezeState::*};
    Machine {
        name: "Freeze",
        transitions: &[
            (Requested, Freeze, Frozen),
            (Frozen, Decide, Capturing),
            (Capturing, Capture, Captured),
            (Capturing, Release, Released),
            (Capturing, Lose, Lost),
        ],
    }
};

impl Payment {
    /// Whether its money is still with the guest.
    pub(crate) fn is_frozen(&self) -> bool {
        matches!(self.freeze_state, Some(FreezeState::Frozen | FreezeState::Capturing))
    }

    /// Whether its money is in the merchant account, or has been asked for.
    pub(crate) fn is_collected(&self) -> bool {
        matches!(self.freeze_state, None | Some(FreezeState::Capturing | FreezeState::Captured))
    }

    /// What the provider has taken, or is to take.
    pub(crate) fn taken(&self) -> Money {
        self.captured.unwrap_or(self.amount)
    }

    pub(super) async fn move_freeze(&mut self, tx: &mut Tx, event: FreezeEvent) -> Result<()> {
        self.freeze_state = Some(MACHINE.next(self.freeze_state.found()?, event)?);
        let Self { id, freeze_state, captured, capture_id, received_at, .. } = &*self;
        let sql =
            "update payments set freeze_state = $2, captured = $3, capture_id = $4, received_at = $5 where id = $1";
        tx.execute(sql, params![id, freeze_state, captured, capture_id, received_at]).await.map(drop)
    }
}

/// Has each of the order's freezes looked at after this commit.
pub(crate) async fn hasten_captures(tx: &mut Tx, order: &Order) -> Result<()> {
    if !order.frozen.is_positive() {
        return Ok(());
    }
    for id in
        tx.column("select id from payments where order_id = $1 and freeze_state = 'frozen'", params![order.id]).await?
    {
        tx.hasten::<CaptureFreeze>(id).await?;
    }
    Ok(())
}

pub(crate) struct CaptureFreeze;

impl Job for CaptureFreeze {
    const KIND: &'static str = "capture_freeze";
    type Subject = PaymentId;

    async fn run(run: &Run, id: PaymentId) -> Result<()> {
        let app = &run.app;
        let payment = Payment::load(&mut app.db.read().await?, id).await?;
        if payment.freeze_state != Some(FreezeState::Capturing) {
            return run.complete(async |tx| decide(tx, id).await).await;
        }
        let account = payment.account_id.and_then(|account| app.service_account(account)).found()?;
        let sql = "select name from shops where id = (select shop_id from orders where id = $1)";
        let shop: String = app.db.read().await?.value(sql, params![payment.order_id]).await?.found()?;
        let outcome =
            SendOutcome::or_stuck(async { account.merchant(app)?.capture(&payment.attempt(), &shop).await }.await)?;
        run.complete(async |tx| {
            match &outcome {
                SendOutcome::Confirmed(number) => return finish(tx, id, Ok(number)).await,
                SendOutcome::Declined(why) => return finish(tx, id, Err(why)).await,
                SendOutcome::Stuck(why) => {
                    let (order, _) = Payment::lock(tx, id).await?;
                    alert(tx, &order, id, why).await?;
                }
                SendOutcome::Pending | SendOutcome::Unconfirmed(_) => {}
            }
            let next = providers::next_inquiry(tx.now, payment.created_at);
            tx.schedule::<Self>(id, next).await
        })
        .await
    }
}

async fn alert(tx: &mut Tx, order: &Order, id: PaymentId, why: &str) -> Result<()> {
    CAPTURE_FAILED.raise(tx, &id.to_string(), Whereabouts { note: Some(why.into()), ..order.whereabouts() }).await
}

/// Fixes the amount before the provider hears of it, so that every repeat asks for the same.
async fn decide(tx: &mut Tx, id: PaymentId) -> Result<()> {
    let ((order, mut payment), now) = (Payment::lock(tx, id).await?, tx.now);
    let deadline = payment.capture_by.found()?;
    if now < deadline && order.standing != Standing::Ended && !payment.returned.is_positive() {
        return tx.schedule::<CaptureFreeze>(id, deadline).await;
    }
    payment.captured = Some(payment.amount - payment.returned);
    payment.move_freeze(tx, FreezeEvent::Decide).await?;
    tx.schedule::<CaptureFreeze>(id, now).await
}

/// `outcome` is the provider's number for the capture, or why it declined.
async fn finish(tx: &mut Tx, id: PaymentId, outcome: Result<&String, &String>) -> Result<()> {
    let (mut order, mut payment) = Payment::lock(tx, id).await?;
    let taken = payment.taken();
    CAPTURE_FAILED.resolve(tx, &id.to_string()).await?;
    let (event, note) = match outcome {
        Ok(number) if taken.is_positive() => {
            (payment.capture_id, payment.received_at) =
                (Some(number.clone()).filter(|number| !number.is_empty()), Some(tx.now));
            bills::expect_today(tx, payment.account_id).await?;
            (FreezeEvent::Capture, "freeze_captured")
        }
        Ok(_) => (FreezeEvent::Release, "freeze_released"),
        Err(why) => {
            alert(tx, &order, id, why).await?;
            (FreezeEvent::Lose, "freeze_lost")
        }
    };
    payment.move_freeze(tx, event).await?;
    tx.journal(order.id, order.note(note).amount(if taken.is_positive() { taken } else { payment.amount })).await?;
    order.frozen -= payment.amount;
    order.post(tx, payment.account(), Account::Frozen, taken, Some(&payment)).await?;
    refunds::thaw(tx, &mut order, &payment).await?;
    order.money_moved(tx).await
}
