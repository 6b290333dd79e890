//! Taking payouts out of a wallet. No payment stands behind them that could be refunded, so they are transferred.

mod api;

pub use api::routes;
use base::{AsJson, Found, Machine, MemberId, Moment, Money, Reason, Result, days, refusals, words};
use connectors::merchants::{Confirmation, Payee};
use db::{Connection, params};
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::journal::{Entry, Subject};
use platform::push::Notice;
use platform::services::ServiceAccountId;
use platform::{App, Tx};
use serde::Serialize;
use utoipa::ToSchema;

use super::settings::WalletSettings;
use super::{EntryKind, Funds};
use crate::ledger::{Account, Occasion};
use crate::payments::OFFLINE;
use crate::providers::{self, Provider, SendOutcome, references};

const REQUESTED: AlertKind =
    AlertKind::new("transfer_requested", "A withdrawal waits for approval", "有一笔提现等待审核");
const UNSENT: AlertKind = AlertKind::new("transfer_unsent", "A withdrawal could not be sent", "有一笔提现没能自动转出");

base::id!(TransferId, "trf");

impl Subject for TransferId {
    const TABLE: &'static str = "transfers";
}

words! {
    pub enum TransferState {
        /// Waits for approval.
        Pending = "pending",
        Sending = "sending",
        /// No provider took it, so it is up to staff.
        Unsent = "unsent",
        Succeeded = "succeeded",
        Rejected = "rejected",
    }
}

words! {
    pub enum TransferEvent { Approve = "approve", Reject = "reject", Confirm = "confirm", Decline = "decline" }
}

pub static MACHINE: Machine<TransferState, TransferEvent> = {
    use {TransferEvent::*, TransferState::*};
    Machine {
        name: "Transfer",
        transitions: &[
            (Pending, Approve, Sending),
            (Pending, Reject, Rejected),
            (Sending, Confirm, Succeeded),
            (Sending, Decline, Unsent),
            (Unsent, Approve, Sending),
            (Unsent, Confirm, Succeeded),
            (Unsent, Reject, Rejected),
        ],
    }
};

refusals! {
    enum TransferRefusal {
        TooLittle = (409, "insufficient_balance", "That is more than you can withdraw.", "超过了可提现的金额。"),
    }
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Transfer from "transfers" {
        pub id: TransferId,
        pub member_id: MemberId,
        pub amount: Money,
        /// `offline` if staff hand it over.
        provider: String,
        #[serde(skip)]
        account_id: Option<ServiceAccountId>,
        #[serde(skip)]
        pub(crate) payee: Option<AsJson<Payee>>,
        #[serde(skip)]
        salt: String,
        #[serde(skip)]
        round: u32,
        state: TransferState,
        /// Set while WeChat waits for the member to accept the money.
        #[schema(value_type = Option<Confirmation>)]
        confirmation: Option<AsJson<Confirmation>>,
        /// What staff last said about it.
        answer: Option<Reason>,
        created_at: Moment,
    }
}

#[derive(Serialize)]
struct TransferNotice {
    transfer_id: TransferId,
    state: TransferState,
}

impl Notice for TransferNotice {
    const TYPE: &'static str = "transfer";
}

#[derive(Serialize, ToSchema)]
struct Earnings {
    /// All the payouts that the member has had.
    earned: Money,
    /// What has not been transferred yet, as far as the wallet has the cash.
    transferable: Money,
    /// How much more can be transferred now without approval.
    without_approval: Money,
}

impl Earnings {
    async fn of(app: &App, connection: &mut Connection, member: MemberId) -> Result<Self> {
        let sql =
            "select cast(coalesce(sum(cash), 0) as bigint) from wallet_entries where member_id = $1 and kind = $2";
        let earned: Money = connection.value(sql, params![member, EntryKind::Payout]).await?.unwrap_or_default();
        let sql = "select cast(coalesce(sum(amount), 0) as bigint),
                       cast(coalesce(sum(case when created_at > $2 then amount end), 0) as bigint)
                   from transfers where member_id = $1 and state <> 'rejected'";
        let (ever, lately): (Money, Money) =
            connection.row(sql, params![member, app.clock.now() - days(1)]).await?.unwrap_or_default();
        let is_banned = connection.exists("select 1 from members where id = $1 and banned", params![member]).await?;
        let limit = if is_banned { Money::ZERO } else { app.settings::<WalletSettings>().daily_transfer_limit };
        Ok(Self {
            earned,
            transferable: (earned - ever).min(Funds::of(connection, member).await?.cash).max(Money::ZERO),
            without_approval: (limit - lately).max(Money::ZERO),
        })
    }
}

impl Transfer {
    /// The number that the provider knows it by, however often it is sent.
    pub fn reference(&self) -> String {
        references::of(self.id, &self.salt, self.round)
    }

    async fn load(connection: &mut Connection, id: TransferId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// The member's wallet guards their transfers.
    async fn lock(tx: &mut Tx, id: TransferId) -> Result<Self> {
        let member = Self::load(tx, id).await?.member_id;
        Funds::lock(tx, member).await?;
        Self::load(tx, id).await
    }

    /// Without a provider, staff hand it over.
    async fn request(
        tx: &mut Tx,
        member: MemberId,
        amount: Money,
        provider: Option<&dyn Provider>,
        payee: Option<&Payee>,
    ) -> Result<Self> {
        Funds::lock(tx, member).await?;
        let earnings = Earnings::of(&tx.app.clone(), tx, member).await?;
        if amount > earnings.transferable {
            return Err(TransferRefusal::TooLittle.into());
        }
        let state = if amount > earnings.without_approval { TransferState::Pending } else { TransferState::Sending };
        let (provider, account) = provider.map_or((OFFLINE, None), |provider| (provider.name(), provider.account_id()));
        let (payee, salt, now) = (payee.map(AsJson), references::salt(), tx.now);
        let sql = "insert into transfers (member_id, amount, provider, account_id, payee, salt, state, created_at)
                   values ($1, $2, $3, $4, $5, $6, $7, $8)";
        let id = tx.insert(sql, params![member, amount, provider, account, payee, salt, state, now]).await?;
        tx.journal(id, Entry::created(state).amount(amount)).await?;
        let transfer = Self::load(tx, id).await?;
        transfer.post(tx, EntryKind::Transfer, -amount).await?;
        match state {
            TransferState::Pending => REQUESTED.raise(tx, &id.to_string(), Whereabouts::default()).await?,
            _ => tx.schedule::<SendTransfer>(id, now).await?,
        }
        Ok(transfer)
    }

    async fn post(&self, tx: &mut Tx, kind: EntryKind, cash: Money) -> Result<()> {
        super::post(tx, self.member_id, kind, Funds { cash, bonus: Money::ZERO }, Occasion::default()).await
    }

    async fn apply(&mut self, tx: &mut Tx, event: TransferEvent) -> Result<()> {
        let (before, now) = (self.state, tx.now);
        self.state = tx.transition(&MACHINE, self.id, before, event).await?;
        self.answer = tx.cause.reason.clone().or(self.answer.take());
        for alert in [REQUESTED, UNSENT] {
            alert.resolve(tx, &self.id.to_string()).await?;
        }
        match event {
            TransferEvent::Approve => tx.schedule::<SendTransfer>(self.id, now).await?,
            TransferEvent::Reject => self.post(tx, EntryKind::TransferReturned, self.amount).await?,
            TransferEvent::Confirm => {
                if before == TransferState::Unsent {
                    self.provider = OFFLINE.into();
                }
                let occasion = Occasion { member_id: Some(self.member_id), ..Occasion::default() };
                occasion.send(tx, Account::InTransit, &self.provider, self.amount).await?;
            }
            TransferEvent::Decline => {}
        }
        self.confirmation = None;
        self.save(tx).await
    }

    async fn save(&self, tx: &mut Tx) -> Result<()> {
        let sql = "update transfers set answer = $2, provider = $3, round = $4, confirmation = $5 where id = $1";
        tx.execute(sql, params![self.id, self.answer, self.provider, self.round, self.confirmation]).await?;
        tx.notify(self.member_id, &TransferNotice { transfer_id: self.id, state: self.state })
    }

    async fn await_provider(&mut self, tx: &mut Tx, confirmation: Option<&Confirmation>) -> Result<()> {
        if self.confirmation.as_ref().map(|known| &known.0) != confirmation {
            self.confirmation = confirmation.cloned().map(AsJson);
            self.save(tx).await?;
        }
        let next = providers::next_inquiry(tx.now, self.created_at);
        tx.schedule::<SendTransfer>(self.id, next).await
    }
}

pub struct SendTransfer;

impl Job for SendTransfer {
    const KIND: &'static str = "send_transfer";
    type Subject = TransferId;

    async fn run(run: &Run, id: TransferId) -> Result<()> {
        let transfer = Transfer::load(&mut run.app.db.read().await?, id).await?;
        let outcome = match &*transfer.provider {
            OFFLINE => None,
            name => {
                Some(providers::recorded(&run.app, name, transfer.account_id)?.transfer(&run.app, &transfer).await?)
            }
        };
        run.complete(async |tx| {
            let mut transfer = Transfer::lock(tx, id).await?;
            let note = match &outcome {
                Some(SendOutcome::Unconfirmed(confirmation)) => {
                    return transfer.await_provider(tx, Some(confirmation)).await;
                }
                Some(SendOutcome::Pending) => return transfer.await_provider(tx, None).await,
                Some(SendOutcome::Confirmed(_)) => return transfer.apply(tx, TransferEvent::Confirm).await,
                Some(SendOutcome::Stuck(why)) => Some(why.clone()),
                Some(SendOutcome::Declined(why)) => {
                    transfer.round += 1;
                    Some(why.clone())
                }
                None => None,
            };
            transfer.apply(tx, TransferEvent::Decline).await?;
            UNSENT.raise(tx, &id.to_string(), Whereabouts { note, ..Whereabouts::default() }).await
        })
        .await
    }
}
