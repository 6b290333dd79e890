//! Payments that need no provider, and so are made whole within one transaction.

use base::{Money, Refusal, Result};
use platform::Tx;

use super::{FreezeState, Payment, Terms};
use crate::ledger::Account;
use crate::orders::Order;
use crate::wallet;

pub const WALLET: &str = "wallet";
/// Staff took the money in person.
pub const OFFLINE: &str = "offline";

impl Payment {
    /// Where its money comes from.
    pub(crate) fn account(&self) -> Account {
        match &*self.provider {
            WALLET => Account::InTransit,
            OFFLINE => Account::Offline,
            _ if self.is_frozen() => Account::Frozen,
            _ if self.freeze_state == Some(FreezeState::Lost) => Account::Uncollected,
            _ => Account::Provider,
        }
    }
}

impl Order {
    /// Records that staff have taken what is due, if anything is.
    pub async fn pay_offline(&mut self, tx: &mut Tx) -> Result<()> {
        if self.due.is_positive() { self.pay_at_once(tx, OFFLINE, Money::ZERO).await.map(drop) } else { Ok(()) }
    }

    pub(super) async fn pay_from_wallet(&mut self, tx: &mut Tx) -> Result<Payment> {
        if !self.due.is_positive() {
            return Err(Refusal::wrong_state().into());
        }
        let spent = wallet::spend(tx, self).await?;
        self.pay_at_once(tx, WALLET, spent.bonus).await
    }

    async fn pay_at_once(&mut self, tx: &mut Tx, provider: &str, bonus: Money) -> Result<Payment> {
        let payment = super::insert(tx, self, provider, Terms { bonus, ..Terms::default() }).await?;
        let (id, number) = (payment.id, payment.id.to_string());
        super::succeed(tx, self, payment, &number, false).await?;
        Payment::load(tx, id).await
    }
}
