//! The double-entry, append-only record of where every fen is.

use base::{Money, Result, words};
use db::params;
use platform::Tx;

use crate::orders::Order;
use crate::payments::Payment;

words! {
    pub enum Account {
        /// Money at a payment provider.
        Provider = "provider",
        /// A guest's money that is neither earned nor on its way back.
        Held = "held",
        /// Promised back to a guest, and not yet confirmed by the provider.
        Refunding = "refunding",
        /// Earned, and still owed by a guest.
        Receivable = "receivable",
        Revenue = "revenue",
    }
}

impl Order {
    /// A negative amount reverses the direction, and zero posts nothing.
    pub(crate) async fn post(
        &self,
        tx: &mut Tx,
        debit: Account,
        credit: Account,
        amount: Money,
        payment: Option<&Payment>,
    ) -> Result<()> {
        if amount == Money::ZERO {
            return Ok(());
        }
        let (debit, credit, amount) =
            if amount.is_positive() { (debit, credit, amount) } else { (credit, debit, -amount) };
        let (now, payment) = (tx.now, payment.map(|payment| payment.id));
        let sql = "insert into ledger (at, shop_id, order_id, payment_id, debit, credit, amount)
                   values ($1, $2, $3, $4, $5, $6, $7)";
        tx.execute(sql, params![now, self.shop_id, self.id, payment, debit, credit, amount]).await.map(drop)
    }
}
