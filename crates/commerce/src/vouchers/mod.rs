//! Group-buy vouchers. An order holds its time first, and the voucher is consumed second. It then pays as a discount
//! line, and whatever takes that line off the bill gives the voucher back.

mod api;
mod codes;
mod deals;
mod import;
mod settling;

use std::collections::HashMap;

use base::{AsJson, Found, Label, Machine, Moment, Money, Name, OrderId, Result, refusals, words};
use connectors::vouchers::Handle;
use db::{Connection, id_list, params};
use deals::{Deal, DealId, Platform};
pub(crate) use import::VoucherRow;
use platform::journal::{Entry, Subject};
use platform::services::ServiceAccountId;
use platform::{Routes, Tx};
use serde::Serialize;
pub(crate) use settling::SettleVoucher;
use utoipa::ToSchema;

use crate::Commerce;
use crate::ledger::{Account, Occasion};
use crate::offers::Limits;
use crate::orders::{self, CommonLine, Line, Order};

/// As an offering, and as a channel of revenue.
pub(crate) const VOUCHER: Label = Label::new("voucher");

base::id!(VoucherId, "vch");

impl Subject for VoucherId {
    const TABLE: &'static str = "vouchers";
}

words! {
    pub enum VoucherState {
        /// Imported, and not in use.
        Listed = "listed",
        /// Its platform has been asked to consume it.
        Consuming = "consuming",
        Used = "used",
        /// Consumed, and no longer on a bill.
        Returning = "returning",
        /// The guest has it again.
        Reversed = "reversed",
        /// The guest has a coupon in its place.
        Exchanged = "exchanged",
        Refused = "refused",
    }
}

words! {
    pub enum VoucherEvent {
        Redeem = "redeem",
        Consume = "consume",
        Refuse = "refuse",
        Return = "return",
        Reverse = "reverse",
        Exchange = "exchange",
        Relist = "relist",
    }
}

pub(crate) static MACHINE: Machine<VoucherState, VoucherEvent> = {
    use {VoucherEvent::*, VoucherState::*};
    Machine {
        name: "Voucher",
        transitions: &[
            (Listed, Redeem, Consuming),
            (Consuming, Consume, Used),
            (Consuming, Refuse, Refused),
            (Consuming, Reverse, Reversed),
            (Used, Return, Returning),
            (Returning, Reverse, Reversed),
            (Returning, Exchange, Exchanged),
            (Returning, Relist, Listed),
        ],
    }
};

words! {
    /// Who vouches for a code.
    #[schema(as = VoucherSource)]
    enum Source { Platform = "platform", List = "list", Staff = "staff" }
}

refusals! {
    pub enum VoucherRefusal {
        Invalid = (422, "voucher_invalid", "That voucher is unknown, used or expired.", "券码不正确，或这张券已使用、已过期。"),
        NotOffered = (422, "voucher_not_offered",
            "That voucher cannot be used here without staff. Please call the shop.", "这张券暂时不能自助使用，请联系门店。"),
        Unfit = (422, "voucher_not_applicable",
            "That voucher is for another package, shop or day, or there is nothing left for it to pay.",
            "这张券不适用于所选的套餐、门店或日期，或订单已没有可抵扣的部分。"),
        Busy = (409, "voucher_in_progress", "A voucher for this order is still being confirmed.", "这笔订单有一张券正在核销，请稍候。"),
    }
}

pub(crate) fn routes() -> Routes {
    api::routes().merge(deals::routes())
}

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    #[schema(as = VoucherRecord)]
    pub struct Voucher from "vouchers" {
        pub(crate) id: VoucherId,
        deal_id: DealId,
        source: Source,
        code: String,
        platform: Platform,
        /// Of its deal.
        pub(crate) name: Name,
        pub package: Name,
        price: Money,
        #[serde(skip)]
        pub limits: AsJson<Limits>,
        state: VoucherState,
        order_id: Option<OrderId>,
        #[serde(skip)]
        account_id: Option<ServiceAccountId>,
        #[serde(skip)]
        handle: Option<AsJson<Handle>>,
        #[serde(skip)]
        reversal_sent: bool,
        /// Of a listed code.
        expires_at: Option<Moment>,
        created_at: Moment,
        redeemed_at: Option<Moment>,
    }
}

struct NewVoucher<'a> {
    deal: &'a Deal,
    source: Source,
    code: &'a str,
    /// Where its platform can be asked about it.
    at_platform: Option<&'a (ServiceAccountId, Handle)>,
    expires_at: Option<Moment>,
}

impl NewVoucher<'_> {
    /// `None` if it is listed or in use already.
    async fn insert(self, tx: &mut Tx, state: VoucherState) -> Result<Option<VoucherId>> {
        let Self {
            deal: Deal { id: deal, name, platform, package, price, limits, .. },
            source,
            code,
            at_platform,
            expires_at,
        } = self;
        let platform_code = at_platform.map_or(code, |(_, handle)| &handle.code);
        let ((account, handle), now) = (at_platform.map(|(account, handle)| (account, AsJson(handle))).unzip(), tx.now);
        let sql = "insert into vouchers (deal_id, source, code, platform_code, platform, name, package, price, limits, state,
                                         account_id, handle, expires_at, created_at)
                   values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) on conflict do nothing returning id";
        let values = params![
            deal,
            source,
            code,
            platform_code,
            platform,
            name,
            package,
            price,
            limits,
            state,
            account,
            handle,
            expires_at,
            now
        ];
        let Some(id) = tx.value(sql, values).await? else { return Ok(None) };
        tx.journal(id, Entry::created(state)).await.map(|()| Some(id))
    }
}

impl Voucher {
    pub(crate) async fn load(connection: &mut Connection, id: VoucherId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// Locks the order that it was redeemed for, which guards the voucher too.
    async fn lock(tx: &mut Tx, id: VoucherId) -> Result<(Order, Self)> {
        let order = Self::load(tx, id).await?.order_id.found()?;
        Ok((orders::lock(tx, order).await?, Self::load(tx, id).await?))
    }

    async fn apply(&mut self, tx: &mut Tx, event: VoucherEvent) -> Result<()> {
        tx.transition(&MACHINE, self.id, self.state, event).await.map(|state| self.state = state)
    }

    /// Its platform owes its price from when it is consumed until that is reversed.
    async fn post(&self, tx: &mut Tx, order: &Order, event: &'static str, amount: Money) -> Result<()> {
        tx.journal(order.id, order.note(event).amount(self.price)).await?;
        Occasion::of(order).earn(tx, Account::VoucherPlatforms, VOUCHER, amount).await
    }

    /// Has the consumed voucher pay. If the order has no use for it any more, it is given back, and this is false.
    async fn spend(&mut self, tx: &mut Tx, order: &mut Order) -> Result<bool> {
        self.apply(tx, VoucherEvent::Consume).await?;
        self.post(tx, order, "voucher_used", self.price).await?;
        let (handler, mut paid) = (tx.app.module::<Commerce>().handler(&order.kind)?, order.clone());
        match tx.step(async |tx| handler.take_voucher(tx, &mut paid, self).await).await? {
            Ok(()) => *order = paid,
            Err(refusal) if refusal.is_refusal() => return self.give_back(tx).await.map(|()| false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    /// Whether it could pay now. That is found out by trying, and undone.
    async fn fits(&self, tx: &mut Tx, order: &Order) -> Result<bool> {
        let (mut voucher, mut order, mut fits) = (self.clone(), order.clone(), false);
        let trial = async |tx: &mut Tx| {
            fits = voucher.spend(tx, &mut order).await?;
            Err::<(), _>(VoucherRefusal::Unfit.into())
        };
        match tx.step(trial).await? {
            Err(error) if !error.is_refusal() => Err(error),
            _ => Ok(fits),
        }
    }

    async fn give_back(&mut self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        self.apply(tx, VoucherEvent::Return).await?;
        tx.schedule::<SettleVoucher>(self.id, now).await
    }
}

/// The vouchers that pay for a bill, each with its line.
pub(crate) fn named_by(lines: &[Line]) -> impl Iterator<Item = (VoucherId, &Line)> {
    lines
        .iter()
        .filter(|line| line.is(CommonLine::Discount))
        .filter_map(|line| Some((line.code.as_ref()?.parse().ok()?, line)))
}

/// Gives back the vouchers that only the `old` lines name.
pub async fn give_back(tx: &mut Tx, old: &[Line], new: &[Line]) -> Result<()> {
    for id in only_in(old, new) {
        Voucher::load(tx, id).await?.give_back(tx).await?;
    }
    Ok(())
}

/// Refuses lines that name a voucher which the order has lost, as one that lapsed has.
pub(crate) async fn ensure_held(tx: &mut Tx, order: OrderId, old: &[Line], new: &[Line]) -> Result<()> {
    for id in only_in(new, old) {
        if !tx
            .exists("select 1 from vouchers where id = $1 and order_id = $2 and state = 'used'", params![id, order])
            .await?
        {
            return Err(VoucherRefusal::Invalid.into());
        }
    }
    Ok(())
}

fn only_in(these: &[Line], others: &[Line]) -> Vec<VoucherId> {
    named_by(these).map(|(id, _)| id).filter(|&id| named_by(others).all(|(other, _)| other != id)).collect()
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub(crate) struct OrderVoucher from "vouchers" {
        id: VoucherId,
        #[serde(skip)]
        order_id: OrderId,
        name: Name,
        state: VoucherState,
    }
}

impl OrderVoucher {
    pub async fn latest(connection: &mut Connection, orders: &[Order]) -> Result<HashMap<OrderId, Self>> {
        let (list, ids) = id_list(orders.iter().map(|order| order.id));
        let vouchers: Vec<Self> =
            connection.all(&format!("where order_id in {list} order by redeemed_at, id"), &ids).await?;
        Ok(vouchers.into_iter().map(|voucher| (voucher.order_id, voucher)).collect())
    }
}
