//! Bringing a voucher and its platform into agreement, so that a guest never loses one for nothing.

use base::{AsJson, Found, Money, Result};
use connectors::Failure;
use connectors::vouchers::{Handle, VoucherPlatform};
use db::params;
use platform::Tx;
use platform::jobs::{Job, Run};

use super::{Source, Voucher, VoucherEvent, VoucherId, VoucherState};
use crate::offers::coupons::{self, Benefit};

pub struct SettleVoucher;

impl Job for SettleVoucher {
    const KIND: &'static str = "settle_voucher";
    type Subject = VoucherId;

    async fn run(run: &Run, id: VoucherId) -> Result<()> {
        let voucher = Voucher::load(&mut run.app.db.read().await?, id).await?;
        let event = match (voucher.state, voucher.source) {
            (VoucherState::Returning, Source::List) => VoucherEvent::Relist,
            (VoucherState::Returning, Source::Staff) => VoucherEvent::Exchange,
            (VoucherState::Consuming | VoucherState::Returning, Source::Platform) => {
                let account = voucher.account_id.and_then(|account| run.app.service_account(account)).found()?;
                let (platform, handle) = (account.voucher_platform(&run.app)?, &voucher.handle.as_ref().found()?.0);
                if voucher.state == VoucherState::Consuming {
                    return finish_consuming(run, id, &*platform, handle).await;
                }
                reverse(run, &voucher, &*platform, handle).await?
            }
            _ => return Ok(()),
        };
        run.complete(async |tx| returned(tx, id, event).await).await
    }
}

/// The platform may or may not have acted on the request.
async fn finish_consuming(run: &Run, id: VoucherId, platform: &dyn VoucherPlatform, handle: &Handle) -> Result<()> {
    let is_wanted = async |tx: &mut Tx| {
        let (order, voucher) = Voucher::lock(tx, id).await?;
        voucher.fits(tx, &order).await
    };
    let outcome = match platform.consumed(handle).await? {
        Some(handle) => Ok(handle),
        None if !run.app.write(&run.cause, is_wanted).await? => Err(VoucherEvent::Reverse),
        None => match platform.consume(handle).await {
            Err(Failure::Refused { .. }) => Err(VoucherEvent::Refuse),
            outcome => Ok(outcome?),
        },
    };
    run.complete(async |tx| match &outcome {
        Ok(handle) => consumed(tx, id, Some(handle)).await,
        Err(event) => unconsumed(tx, id, *event).await,
    })
    .await
}

pub(super) async fn consumed(tx: &mut Tx, id: VoucherId, handle: Option<&Handle>) -> Result<()> {
    let (mut order, mut voucher) = Voucher::lock(tx, id).await?;
    if voucher.state != VoucherState::Consuming {
        return Ok(());
    }
    tx.execute("update vouchers set handle = $2 where id = $1", params![id, handle.map(AsJson)]).await?;
    voucher.spend(tx, &mut order).await?;
    order.announce(tx)
}

pub(super) async fn unconsumed(tx: &mut Tx, id: VoucherId, event: VoucherEvent) -> Result<()> {
    let (order, mut voucher) = Voucher::lock(tx, id).await?;
    if voucher.state == VoucherState::Consuming {
        voucher.apply(tx, event).await?;
    }
    order.announce(tx)
}

/// Gives `Exchange` if the platform will not take the voucher back.
async fn reverse(
    run: &Run,
    voucher: &Voucher,
    platform: &dyn VoucherPlatform,
    handle: &Handle,
) -> Result<VoucherEvent> {
    if voucher.reversal_sent && platform.consumed(handle).await?.is_none() {
        return Ok(VoucherEvent::Reverse);
    }
    if run.app.clock.now() > voucher.redeemed_at.found()? + platform.reversible_for() {
        return Ok(VoucherEvent::Exchange);
    }
    let sql = "update vouchers set reversal_sent = true where id = $1";
    run.app.write(&run.cause, async |tx| tx.execute(sql, params![voucher.id]).await).await?;
    match platform.reverse(handle).await {
        // An earlier call may have reversed it meanwhile.
        Err(Failure::Refused { .. }) if platform.consumed(handle).await?.is_none() => Ok(VoucherEvent::Reverse),
        Err(Failure::Refused { .. } | Failure::SetUp { .. }) => Ok(VoucherEvent::Exchange),
        outcome => Ok(outcome.map(|()| VoucherEvent::Reverse)?),
    }
}

async fn returned(tx: &mut Tx, id: VoucherId, event: VoucherEvent) -> Result<()> {
    let (order, mut voucher) = Voucher::lock(tx, id).await?;
    if voucher.state != VoucherState::Returning {
        return Ok(());
    }
    voucher.apply(tx, event).await?;
    if event == VoucherEvent::Exchange {
        let benefit = Benefit::Package { package: voucher.package.clone() };
        coupons::issue(tx, order.member_id, &voucher.name, &benefit, &voucher.limits.0, None).await?;
        voucher.post(tx, &order, "voucher_exchanged", Money::ZERO).await?;
    } else {
        voucher.post(tx, &order, "voucher_reversed", -voucher.price).await?;
    }
    if event == VoucherEvent::Relist {
        tx.execute("update vouchers set order_id = null, redeemed_at = null where id = $1", params![id]).await?;
    }
    order.announce(tx)
}
