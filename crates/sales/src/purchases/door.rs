//! Goods behind a door. It opens when the buyer asks, since they may have paid from anywhere.

use base::{Moment, Refusal, Result, minutes};
use commerce::Door;
use db::params;
use devices::CommandId;
use devices::outputs::Role;
use devices::unlocks::{self, DoorNotice, OPENED_AFTER_REFUND, UnlockOutcome, UnlockState};
use platform::alerts::Whereabouts;
use platform::{App, Tx};

use super::{ItemState, Purchase, PurchaseItem, State};
use crate::SalesRefusal;
use crate::rules::Rules;
use crate::stocks::{self, DOOR_MISSING, Fulfilment};

/// The item whose door a tap opens, and until when: the first that is owed, or else the last whose door opened.
pub fn next_door<'a>(app: &App, items: &'a [PurchaseItem]) -> Option<(&'a PurchaseItem, Option<Moment>)> {
    let sold = || items.iter().filter(|item| item.fulfilment == Fulfilment::Door && item.state == ItemState::Sold);
    let owed = sold().find(|item| item.is_owed()).map(|item| (item, None));
    owed.or_else(|| {
        let last = sold().filter(|item| item.unlock_id.is_some()).max_by_key(|item| item.unlock_id)?;
        let until = last.handed_over_at? + minutes(app.settings::<Rules>().reopen_minutes.into());
        (app.clock.now() < until).then_some((last, Some(until)))
    })
}

impl Purchase<'_> {
    pub async fn open(mut self, tx: &mut Tx) -> Result<()> {
        if self.state()? == State::PendingPayment {
            return Err(SalesRefusal::NotPaid.into());
        }
        let (item, _) = next_door(&tx.app, &self.items).ok_or_else(Refusal::wrong_state)?;
        if self.record.unlock_state == Some(UnlockState::Opening) {
            return Ok(());
        }
        let Some(door @ (device, channel)) = stocks::door_of(tx, item.stock_id).await? else {
            let sql = "select coalesce(source_id, id) from stocks where id = $1";
            let stock = tx.value(sql, params![item.stock_id]).await?.unwrap_or(item.stock_id);
            let at = Whereabouts { place: Some(item.name.to_string()), ..self.order.whereabouts() };
            DOOR_MISSING.raise(tx, &stock.to_string(), at).await?;
            tx.journal(self.order.id, self.order.note("unlock_failed")).await?;
            return self.note_unlock(tx, self.record.unlock_id, UnlockState::Failed).await;
        };
        let unlock_id = Some(unlocks::request_channel(tx, Some(self.order.id), device, channel).await?);
        for item in &mut self.items {
            let is_waiting = item.is_owed() && item.fulfilment == Fulfilment::Door && item.unlock_id.is_none();
            if is_waiting && stocks::door_of(tx, item.stock_id).await? == Some(door) {
                item.unlock_id = unlock_id;
                item.save(tx).await?;
            }
        }
        tx.journal(self.order.id, self.order.note("unlock_requested")).await?;
        self.note_unlock(tx, unlock_id, UnlockState::Opening).await
    }

    pub async fn unlock_ended(mut self, tx: &mut Tx, outcome: UnlockOutcome) -> Result<()> {
        let (unlock_id, has_opened) = (Some(outcome.request_id), outcome.opened_at.is_some());
        tx.journal(self.order.id, self.order.note(if has_opened { "door_opened" } else { "unlock_failed" })).await?;
        if self.record.unlock_id == unlock_id {
            self.note_unlock(tx, unlock_id, if has_opened { UnlockState::Opened } else { UnlockState::Failed }).await?;
        }
        if !has_opened {
            return Ok(());
        }
        // Doors are opened one after the other, so an unlock is for every item whose door had been asked for by then.
        let is_behind = move |item: &PurchaseItem| item.unlock_id.is_some() && item.unlock_id <= unlock_id;
        let is_unbilled = |item: &PurchaseItem| item.state == ItemState::Released && item.handed_over_at.is_none();
        if self.items.iter().any(|item| is_behind(item) && is_unbilled(item)) {
            return OPENED_AFTER_REFUND.raise(tx, &self.order.id.to_string(), self.order.whereabouts()).await;
        }
        if self.state()? == State::Paid { self.hand_over(tx, is_behind).await } else { Ok(()) }
    }

    pub(super) async fn stop_unlocking(&self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        unlocks::cut_short(tx, self.order, Role::Door, now).await
    }

    async fn note_unlock(&mut self, tx: &mut Tx, unlock_id: Option<CommandId>, state: UnlockState) -> Result<()> {
        (self.record.unlock_id, self.record.unlock_state) = (unlock_id, Some(state));
        let sql = "update purchases set unlock_id = $2, unlock_state = $3 where order_id = $1";
        tx.execute(sql, params![self.order.id, unlock_id, state]).await?;
        if state == UnlockState::Opening {
            return Ok(());
        }
        self.order.notify(tx, &DoorNotice { order_id: self.order.id, door: Door::Room, state })
    }
}
