//! Members' wallets. Cash is the member's own money; bonus is the shop's gift, and is never paid out.

mod api;
mod settings;
mod topups;
pub(crate) mod transfers;
mod withdrawals;

use base::{Found, MemberId, Money, Result, refusals, words};
use db::{Connection, params};
use platform::push::Notice;
use platform::{Routes, Tx};
use serde::Serialize;
pub(crate) use settings::is_honoured;
pub use topups::TOPUP;
pub(crate) use topups::Topups;
pub use transfers::Transfer;
pub(crate) use withdrawals::WithdrawalId;

use crate::ledger::{Account, Occasion};
use crate::orders::Order;
use crate::payments::Payment;

words! {
    #[schema(as = WalletEntryKind)]
    pub enum EntryKind {
        Topup = "topup",
        Payment = "payment",
        Refund = "refund",
        Withdrawal = "withdrawal",
        WithdrawalReturned = "withdrawal_returned",
        Adjustment = "adjustment",
        Import = "import",
        Payout = "payout",
        Transfer = "transfer",
        TransferReturned = "transfer_returned",
    }
}

refusals! {
    enum WalletRefusal {
        TooLittle = (409, "insufficient_balance", "There is not enough in the wallet.", "余额不足。"),
        NotHonoured = (409, "wallet_not_honoured", "This shop does not take payment from a wallet.", "这家门店不支持余额支付。"),
        TopupFromWallet = (409, "wallet_not_honoured", "A top-up cannot be paid from the wallet.", "充值不能用余额支付。"),
    }
}

db::record! {
    /// What a wallet holds, or a change to it.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub struct Funds from "wallets" {
        pub cash: Money,
        pub bonus: Money,
    }
}

impl Funds {
    pub async fn of(connection: &mut Connection, member: MemberId) -> Result<Self> {
        Ok(connection.find("where member_id = $1", params![member]).await?.unwrap_or_default())
    }

    /// Comes after the lock of the order, if there is one.
    async fn lock(tx: &mut Tx, member: MemberId) -> Result<Self> {
        tx.execute("insert into wallets (member_id) values ($1) on conflict do nothing", params![member]).await?;
        tx.lock("select 1 from wallets where member_id = $1", params![member]).await?;
        tx.find("where member_id = $1", params![member]).await?.found()
    }

    pub fn total(self) -> Money {
        self.cash + self.bonus
    }

    /// `amount`, which is at most the total, split as these funds are.
    fn share(self, amount: Money) -> Self {
        let bonus = self.bonus.pro_rata(amount.minor(), self.total().minor());
        Self { cash: amount - bonus, bonus }
    }
}

impl std::ops::Neg for Funds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { cash: -self.cash, bonus: -self.bonus }
    }
}

#[derive(Serialize)]
struct WalletNotice {
    balance: Money,
}

impl Notice for WalletNotice {
    const TYPE: &'static str = "wallet";
}

/// The only function that changes a wallet. The money passes through [`Account::InTransit`].
async fn post(tx: &mut Tx, member: MemberId, kind: EntryKind, change: Funds, occasion: Occasion) -> Result<()> {
    let (before, now) = (Funds::lock(tx, member).await?, tx.now);
    let after = Funds { cash: before.cash + change.cash, bonus: before.bonus + change.bonus };
    if after.cash.min(after.bonus) < Money::ZERO {
        return Err(WalletRefusal::TooLittle.into());
    }
    tx.execute(
        "update wallets set cash = $2, bonus = $3 where member_id = $1",
        params![member, after.cash, after.bonus],
    )
    .await?;
    let sql = "insert into wallet_entries (member_id, at, kind, cash, bonus, balance, order_id)
               values ($1, $2, $3, $4, $5, $6, $7)";
    tx.execute(sql, params![member, now, kind, change.cash, change.bonus, after.total(), occasion.order_id]).await?;
    let occasion = Occasion { member_id: Some(member), ..occasion };
    occasion.post(tx, Account::InTransit, Account::Wallet, change.cash).await?;
    occasion.post(tx, Account::InTransit, Account::WalletBonus, change.bonus).await?;
    tx.notify(member, &WalletNotice { balance: after.total() })
}

/// Changes a wallet with no order behind it, as staff or an import do.
pub async fn adjust(tx: &mut Tx, member: MemberId, kind: EntryKind, change: Funds) -> Result<()> {
    let occasion = Occasion { member_id: Some(member), ..Occasion::default() };
    occasion.post(tx, Account::Adjustments, Account::InTransit, change.cash).await?;
    occasion.post(tx, Account::Promotion, Account::InTransit, change.bonus).await?;
    post(tx, member, kind, change, occasion).await
}

/// Pays `member` for an order. A negative `amount` takes a payout back, as far as the wallet still has the cash.
/// Returns what moved.
pub async fn pay_out(tx: &mut Tx, order: &Order, member: MemberId, amount: Money) -> Result<Money> {
    let cash = amount.max(-Funds::lock(tx, member).await?.cash);
    if cash != Money::ZERO {
        Occasion::of(order).post(tx, Account::Payouts, Account::InTransit, cash).await?;
        post(tx, member, EntryKind::Payout, Funds { cash, bonus: Money::ZERO }, Occasion::of(order)).await?;
        tx.journal(order.id, order.note("paid_out").amount(cash)).await?;
    }
    Ok(cash)
}

/// Takes what the order has due, from cash and bonus in proportion.
pub(crate) async fn spend(tx: &mut Tx, order: &Order) -> Result<Funds> {
    if order.kind == TOPUP {
        return Err(WalletRefusal::TopupFromWallet.into());
    }
    if !is_honoured(&tx.app, order.shop_id) {
        return Err(WalletRefusal::NotHonoured.into());
    }
    let funds = Funds::lock(tx, order.member_id).await?;
    if funds.total() < order.due {
        return Err(WalletRefusal::TooLittle.into());
    }
    let spent = funds.share(order.due);
    post(tx, order.member_id, EntryKind::Payment, -spent, Occasion::of(order)).await.map(|()| spent)
}

/// Puts back `amount` of a payment of which `earlier` was refunded before.
pub(crate) async fn restore(
    tx: &mut Tx,
    order: &Order,
    payment: &Payment,
    earlier: Money,
    amount: Money,
) -> Result<()> {
    let spent = Funds { cash: payment.amount - payment.bonus, bonus: payment.bonus };
    // Rounding the running total, and not each refund, makes them add up to exactly what was spent.
    let bonus = spent.share(earlier + amount).bonus - spent.share(earlier).bonus;
    post(tx, order.member_id, EntryKind::Refund, Funds { cash: amount - bonus, bonus }, Occasion::of(order)).await
}

pub(crate) fn routes() -> Routes {
    api::routes()
        .merge(settings::routes())
        .merge(topups::routes())
        .merge(transfers::routes())
        .merge(withdrawals::routes())
}
