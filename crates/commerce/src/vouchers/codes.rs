//! Finding out what a code is for. Nothing here consumes it.

use base::{Found, Result, ShopId};
use connectors::vouchers::{Handle, Prepared};
use db::params;
use platform::http::Call;
use platform::services::ServiceAccountId;

use super::deals::{CONNECTED, Deal, DealId};
use super::{Source, Voucher, VoucherId, VoucherRefusal};

/// A scanned link is the longest.
const LONGEST_CODE: usize = 300;

/// Platforms show a code in groups of digits.
pub fn normal_code(entered: &str) -> Option<String> {
    let code = String::from_iter(entered.split_whitespace());
    Some(code)
        .filter(|code| (1..=LONGEST_CODE).contains(&code.len()) && code.bytes().all(|letter| letter.is_ascii_graphic()))
}

/// A code that could be redeemed now.
pub struct Candidate {
    pub(super) code: String,
    pub(super) deal: Deal,
    pub(super) source: Source,
    pub(super) listed: Option<VoucherId>,
    pub(super) at_platform: Option<(ServiceAccountId, Handle)>,
}

impl Candidate {
    /// Looks among the listed codes, and then asks the shop's platforms, unless staff say that it is of this deal.
    pub(super) async fn find(call: &Call, shop: ShopId, entered: &str, vouched: Option<DealId>) -> Result<Self> {
        let (app, code) = (&call.app, normal_code(entered).ok_or(VoucherRefusal::Invalid)?);
        let live_deal =
            async |id: DealId| app.db.read().await?.find::<Deal>("where id = $1 and not retired", params![id]).await;
        let clauses = "where code = $1 and state = 'listed' and (expires_at is null or expires_at >= $2)";
        let listed: Option<Voucher> = app.db.read().await?.find(clauses, params![code, app.clock.now()]).await?;
        let (deal, source, at_platform) = match (&listed, vouched) {
            (Some(voucher), _) => {
                (live_deal(voucher.deal_id).await?.ok_or(VoucherRefusal::NotOffered)?, Source::List, None)
            }
            (None, Some(deal)) => (live_deal(deal).await?.named_by("deal_id")?, Source::Staff, None),
            (None, None) => {
                ask_platforms(call, shop, &code).await.map(|(deal, at)| (deal, Source::Platform, Some(at)))?
            }
        };
        if !deal.limits.0.shop_ids.covers(shop) {
            return Err(VoucherRefusal::Unfit.into());
        }
        Ok(Self { code, deal, source, listed: listed.map(|voucher| voucher.id), at_platform })
    }
}

/// One platform being down does not stop the other's vouchers.
async fn ask_platforms(call: &Call, shop: ShopId, code: &str) -> Result<(Deal, (ServiceAccountId, Handle))> {
    let (app, mut refusal) = (&call.app, VoucherRefusal::Invalid.into());
    for (platform, service) in CONNECTED {
        let Some(account) = app.account_at(service, Some(shop)) else { continue };
        let outcome = async { account.voucher_platform(app)?.prepare(code).await }.await;
        let Prepared { deal_ids, handle } = match account.answered(app, &call.cause, outcome).await {
            Ok(Some(prepared)) => prepared,
            Ok(None) => continue,
            Err(unavailable) => {
                refusal = unavailable;
                continue;
            }
        };
        let mut deals = Vec::<Deal>::new();
        for id in deal_ids {
            let clauses = "where platform = $1 and platform_id = $2 and not retired order by id desc";
            deals.extend(app.db.read().await?.all(clauses, params![platform, id]).await?);
        }
        // Shops may each have their own terms for one deal.
        let deal = deals.into_iter().min_by_key(|deal| !deal.limits.0.shop_ids.covers(shop));
        return Ok((deal.ok_or(VoucherRefusal::NotOffered)?, (account.id, handle)));
    }
    Err(refusal)
}
