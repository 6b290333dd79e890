//! Guests and staff redeem vouchers, and staff look them up.

use base::{Duration, Found, Id, Name, OrderId, Result, ShopId, seconds};
use connectors::Failure;
use db::params;
use platform::http::{Answer, Call, Filter, Json, Member, Page, Paging, Path, Query};
use platform::limits::Limit;
use platform::staff::{Own, Permission, Staff, can};
use platform::{Routes, Tx, routes};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::codes::{Candidate, normal_code};
use super::deals::{Deal, DealId};
use super::{
    MACHINE, NewVoucher, SettleVoucher, Voucher, VoucherEvent, VoucherId, VoucherRefusal, VoucherState, settling,
};
use crate::offers::Limits;
use crate::orders::{self, OrderView};

const GUESSES: Limit = Limit { name: "voucher_codes", burst: 12, every: std::time::Duration::from_secs(30) };
const SHOWN_OF_A_CODE: usize = 4;
/// By then the request has heard from the platform, or has died.
const REQUEST_LASTS: Duration = seconds(30);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(check_voucher))
        .routes(routes!(redeem_voucher))
        .routes(routes!(redeem_voucher_for_guest))
        .routes(routes!(list_vouchers))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct VoucherQuestion {
    shop_id: ShopId,
    code: String,
}

#[derive(Serialize, ToSchema)]
struct VoucherCheck {
    name: Name,
    /// The code of the package that it pays for.
    package: Name,
    limits: Limits,
}

/// Tells what a voucher is for, and consumes nothing.
#[utoipa::path(post, path = "/voucher-checks", tag = "vouchers", security(("bearer" = [])), request_body = VoucherQuestion, responses((status = 200, body = VoucherCheck)))]
async fn check_voucher(member: Member, Json(question): Json<VoucherQuestion>) -> Result<Json<VoucherCheck>> {
    member.app.limit(GUESSES, &member.id.to_string()).await?;
    let Deal { name, package, limits, .. } =
        Candidate::find(&member, question.shop_id, &question.code, None).await?.deal;
    Ok(Json(VoucherCheck { name, package, limits: limits.0 }))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Voucher)]
struct VoucherView {
    #[serde(flatten)]
    voucher: Voucher,
    order_number: Option<String>,
}

impl From<Voucher> for VoucherView {
    fn from(voucher: Voucher) -> Self {
        Self { order_number: voucher.order_id.map(OrderId::number), voucher }
    }
}

#[derive(Serialize, ToSchema)]
struct Redemption {
    /// `consuming` if its platform has not answered yet. The outcome then follows in the order.
    voucher: VoucherView,
    order: OrderView,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct VoucherCode {
    /// As typed or scanned.
    code: String,
}

/// Pays with a voucher for an unpaid booking's package, or for its minutes of an unpaid extension.
#[utoipa::path(post, path = "/orders/{id}/vouchers", tag = "vouchers", security(("bearer" = [])), request_body = VoucherCode, responses((status = 201, body = Redemption)))]
async fn redeem_voucher(member: Member, Path(id): Path<OrderId>, Json(input): Json<VoucherCode>) -> Result<Answer> {
    orders::load_own(&mut member.app.db.read().await?, member.id, id).await?;
    member.app.limit(GUESSES, &member.id.to_string()).await?;
    redeem(&member, id, &input.code, None).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StaffVoucherCode {
    code: String,
    /// Says that staff have consumed the voucher in its platform's own app, and that it is of this deal.
    deal_id: Option<DealId>,
}

/// Redeems a voucher for a guest.
#[utoipa::path(post, path = "/admin/orders/{id}/vouchers", tag = "vouchers", request_body = StaffVoucherCode, responses((status = 201, body = Redemption)))]
async fn redeem_voucher_for_guest(
    staff: Staff<can::Operate>,
    Own(id): Own<OrderId>,
    Json(input): Json<StaffVoucherCode>,
) -> Result<Answer> {
    redeem(&staff, id, &input.code, input.deal_id).await
}

async fn redeem(call: &Call, order: OrderId, code: &str, vouched: Option<DealId>) -> Result<Answer> {
    if let Some(answer) = call.earlier_answer().await? {
        return Ok(answer);
    }
    let (app, cause) = (&call.app, &call.cause);
    let shop = app.db.read().await?.value("select shop_id from orders where id = $1", params![order]).await?.found()?;
    let candidate = Candidate::find(call, shop, code, vouched).await?;
    let Some((account, handle)) = &candidate.at_platform else {
        return call
            .created(async |tx| {
                let id = candidate.claim(tx, order).await?;
                settling::consumed(tx, id, None).await?;
                redemption(tx, id, order).await
            })
            .await;
    };
    // The voucher is on disk before its platform hears of it, so one that is consumed is never forgotten.
    let claim = async |tx: &mut Tx| {
        let (id, due) = (candidate.claim(tx, order).await?, tx.now + REQUEST_LASTS);
        tx.schedule::<SettleVoucher>(id, due).await.map(|()| id)
    };
    let (id, account) = (app.write(cause, claim).await?, app.service_account(*account).found()?);
    let consumed = match async { account.voucher_platform(app)?.consume(handle).await }.await {
        Ok(handle) => Some(handle),
        Err(Failure::Unknown(_)) => None,
        Err(refusal) => {
            app.write(cause, async |tx| settling::unconsumed(tx, id, VoucherEvent::Refuse).await).await?;
            return match refusal {
                Failure::Refused { .. } => Err(VoucherRefusal::Invalid.into()),
                fault => account.answered(app, cause, Err(fault)).await,
            };
        }
    };
    call.created(async |tx| {
        match &consumed {
            Some(handle) => settling::consumed(tx, id, Some(handle)).await?,
            None => tx.hasten::<SettleVoucher>(id).await?,
        }
        redemption(tx, id, order).await
    })
    .await
}

impl Candidate {
    /// Takes the code for this order, if it fits.
    async fn claim(&self, tx: &mut Tx, order: OrderId) -> Result<VoucherId> {
        let (order, Self { code, deal, source, listed, at_platform }, now) =
            (orders::lock(tx, order).await?, self, tx.now);
        if tx.exists("select 1 from vouchers where order_id = $1 and state = 'consuming'", params![order.id]).await? {
            return Err(VoucherRefusal::Busy.into());
        }
        let id = match *listed {
            Some(id) => {
                let taken = tx.transition(&MACHINE, id, VoucherState::Listed, VoucherEvent::Redeem).await;
                taken.map_err(|error| if error.is_refusal() { VoucherRefusal::Invalid.into() } else { error })?;
                id
            }
            None => {
                let new =
                    NewVoucher { deal, source: *source, code, at_platform: at_platform.as_ref(), expires_at: None };
                new.insert(tx, VoucherState::Consuming).await?.ok_or(VoucherRefusal::Invalid)?
            }
        };
        let sql = "update vouchers set order_id = $2, redeemed_at = $3, name = $4, package = $5, price = $6, limits = $7 where id = $1";
        tx.execute(sql, params![id, order.id, now, deal.name, deal.package, deal.price, deal.limits]).await?;
        if Voucher::load(tx, id).await?.fits(tx, &order).await? { Ok(id) } else { Err(VoucherRefusal::Unfit.into()) }
    }
}

async fn redemption(tx: &mut Tx, id: VoucherId, order: OrderId) -> Result<Redemption> {
    let order = orders::lock(tx, order).await?;
    Ok(Redemption {
        voucher: Voucher::load(tx, id).await?.into(),
        order: OrderView::of(&tx.app.clone(), tx, order).await?,
    })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct VoucherFilter {
    state: Option<VoucherState>,
    /// A whole code.
    q: Option<String>,
}

/// Lists the vouchers that were redeemed in the caller's shops. A code can be as good as money, so only an owner sees
/// whole ones, and those that are listed.
#[utoipa::path(get, path = "/admin/vouchers", tag = "vouchers", params(VoucherFilter, Paging), responses((status = 200, body = Page<VoucherView>)))]
async fn list_vouchers(
    staff: Staff<can::View>,
    paging: Paging,
    Query(only): Query<VoucherFilter>,
) -> Result<Json<Page<VoucherView>>> {
    let is_owner = staff.can(Permission::Administer);
    let in_reach =
        format!("exists (select 1 from orders where id = order_id and {})", staff.reach().condition("shop_id"));
    let filter = Filter::default()
        .and_always(if is_owner { "true" } else { &in_reach })
        .and_if_some("state = $", only.state)
        .and_if_some("code = $", only.q.map(|code| normal_code(&code).unwrap_or_default()));
    let page = paging
        .newest_first(&mut staff.app.db.read().await?, "id", filter, |voucher: &Voucher| voucher.id.key())
        .await?;
    Ok(Json(page.map(|mut voucher| {
        if !is_owner {
            voucher.code = format!("…{}", &voucher.code[voucher.code.len().saturating_sub(SHOWN_OF_A_CODE)..]);
        }
        voucher.into()
    })))
}
