//! The double-entry, append-only record of where every fen is.

use base::{Label, MemberId, Money, OrderId, Result, ShopId, words};
use db::params;
use platform::Tx;

use crate::bills::BillId;
use crate::orders::Order;
use crate::payments::{OFFLINE, Payment, PaymentId};

words! {
    #[schema(as = LedgerAccount)]
    pub enum Account {
        /// Money at a payment provider.
        Provider = "provider",
        /// Money that staff took or handed back in person.
        Offline = "offline",
        /// Frozen in a guest's own account.
        Frozen = "frozen",
        /// What was frozen, and then could not be captured.
        Uncollected = "uncollected",
        /// What providers charge.
        Fees = "fees",
        /// What group-buy platforms owe for their vouchers.
        VoucherPlatforms = "voucher_platforms",
        /// A guest's money that is neither earned nor on its way back.
        Held = "held",
        /// Promised back to a guest, and not yet confirmed by the provider.
        Refunding = "refunding",
        /// Earned, and still owed by a guest.
        Receivable = "receivable",
        Revenue = "revenue",
        /// What members have paid in and not spent.
        Wallet = "wallet",
        WalletBonus = "wallet_bonus",
        /// Between a wallet and an order. Only a withdrawal or a transfer that is not over stays here.
        InTransit = "in_transit",
        /// What bonuses cost.
        Promotion = "promotion",
        /// Cash that staff or an import put into a wallet.
        Adjustments = "adjustments",
        /// What members have been paid for an order.
        Payouts = "payouts",
    }
}

/// What a posting is about.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occasion {
    pub shop_id: Option<ShopId>,
    pub order_id: Option<OrderId>,
    pub payment_id: Option<PaymentId>,
    pub member_id: Option<MemberId>,
    pub bill_id: Option<BillId>,
}

impl Occasion {
    pub fn of(order: &Order) -> Self {
        Self { shop_id: Some(order.shop_id), order_id: Some(order.id), ..Self::default() }
    }

    /// A negative amount reverses the direction, and zero posts nothing.
    pub async fn post(self, tx: &mut Tx, debit: Account, credit: Account, amount: Money) -> Result<()> {
        self.post_from(tx, (debit, credit, amount), None, None).await
    }

    /// Money that leaves the business, through a provider or by hand.
    pub async fn send(self, tx: &mut Tx, debit: Account, provider: &str, amount: Money) -> Result<()> {
        let credit = if provider == OFFLINE { Account::Offline } else { Account::Provider };
        self.post_from(tx, (debit, credit, amount), None, Some(provider)).await
    }

    /// Revenue that comes by a channel of its own, and not through the order's bill.
    pub async fn earn(self, tx: &mut Tx, debit: Account, channel: Label, amount: Money) -> Result<()> {
        self.post_from(tx, (debit, Account::Revenue, amount), Some(channel), None).await
    }

    async fn post_from(
        self,
        tx: &mut Tx,
        (debit, credit, amount): (Account, Account, Money),
        channel: Option<Label>,
        provider: Option<&str>,
    ) -> Result<()> {
        if amount == Money::ZERO {
            return Ok(());
        }
        let (debit, credit, amount) =
            if amount.is_positive() { (debit, credit, amount) } else { (credit, debit, -amount) };
        let (now, Self { shop_id, order_id, payment_id, member_id, bill_id }) = (tx.now, self);
        let sql = "insert into ledger (at, shop_id, order_id, payment_id, member_id, bill_id, debit, credit, amount, channel, provider)
                   values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)";
        tx.queue(
            sql,
            params![now, shop_id, order_id, payment_id, member_id, bill_id, debit, credit, amount, channel, provider],
        )
        .await
    }
}

impl Order {
    pub(crate) async fn post(
        &self,
        tx: &mut Tx,
        debit: Account,
        credit: Account,
        amount: Money,
        payment: Option<&Payment>,
    ) -> Result<()> {
        let touches = |account| debit == account || credit == account;
        let online = payment.filter(|_| touches(Account::Provider)).map(|payment| &*payment.provider);
        let provider = online.or(touches(Account::Offline).then_some(OFFLINE));
        let occasion = Occasion { payment_id: payment.map(|payment| payment.id), ..Occasion::of(self) };
        occasion
            .post_from(tx, (debit, credit, amount), touches(Account::Revenue).then(|| self.channel.into()), provider)
            .await
    }
}
