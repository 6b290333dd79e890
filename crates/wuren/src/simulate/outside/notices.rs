//! The provider's notices of payments: lost, late and repeated.

use anyhow::Result;
use base::{Duration, minutes};
use serde_json::json;

use super::{PROVIDER, Payer};
use crate::simulate::caller::Caller;
use crate::simulate::chance::Fault;
use crate::simulate::world::World;

const LONGEST_DELAY: Duration = minutes(240);

impl World {
    /// A member pays the checkout with this code.
    pub fn pay_provider(&self, code: &str, payer: Payer) -> Result<()> {
        let (charge, chance) = (self.provider.take(code, payer)?, &self.chance);
        // Nothing asks about a closed attempt, so without its notice only the day's bill would show the money.
        if !charge.is_closed && chance.strikes(Fault::NoticeLost, charge.payment) {
            return Ok(());
        }
        let first = chance.strikes(Fault::NoticeLate, charge.payment).then(|| chance.delay(LONGEST_DELAY));
        let repeat = chance.strikes(Fault::NoticeRepeated, charge.payment).then(|| chance.delay(LONGEST_DELAY));
        for delay in [first.unwrap_or_default()].into_iter().chain(repeat) {
            let sender = Caller::new(self, format!("the notice of {}", charge.payment), None);
            let notice = json!(charge.receipt(code));
            self.spawn_member(self.now() + delay, async move {
                sender.act(&format!("/payment-notices/{PROVIDER}"), notice).await
            });
        }
        Ok(())
    }
}
