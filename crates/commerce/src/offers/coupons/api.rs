//! Members list and claim coupons, and staff set them up and give them.

use base::{Found, Id, Label, MemberId, Name, Reason, Result, ensure_valid};
use db::params;
use platform::http::{Answer, Call, Filter, Json, Member, Page, Paging};
use platform::staff::{Own, Staff, can};
use platform::{Routes, members, routes};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Coupon, CouponOffer, CouponOfferId, CouponOfferInput, CouponRefusal, normal_code};
use crate::members::MemberRecord;

crate::offers::offer_routes! {
    CouponOffer, CouponOfferId, CouponOfferInput, "offers",
    staff "/admin/coupon-offers" => list_all_coupon_offers create_coupon_offer,
    "/admin/coupon-offers/{id}" => change_coupon_offer,
    "/admin/coupon-offers/{id}/retire" => retire_coupon_offer,
    "/admin/coupon-offers/{id}/reinstate" => reinstate_coupon_offer,
}

pub(crate) fn routes() -> Routes {
    offer_routes().routes(routes!(list_coupons, claim_coupon)).routes(routes!(list_member_coupons, give_coupon))
}

async fn page(call: &Call, member: MemberId, paging: Paging) -> Result<Json<Page<Coupon>>> {
    let (mut connection, filter) = (call.app.db.read().await?, Filter::default().and("member_id = $", member));
    paging.newest_first(&mut connection, "id", filter, |coupon: &Coupon| coupon.id.key()).await.map(Json)
}

/// Lists the member's coupons, used and expired ones too.
#[utoipa::path(get, path = "/coupons", tag = "offers", security(("bearer" = [])), params(Paging), responses((status = 200, body = Page<Coupon>)))]
async fn list_coupons(member: Member, paging: Paging) -> Result<Json<Page<Coupon>>> {
    page(&member, member.id, paging).await
}

/// Lists a member's coupons.
#[utoipa::path(get, path = "/admin/members/{id}/coupons", tag = "offers", params(Paging), responses((status = 200, body = Page<Coupon>)))]
async fn list_member_coupons(
    staff: Staff<can::View>,
    Own(id): Own<MemberId>,
    paging: Paging,
) -> Result<Json<Page<Coupon>>> {
    page(&staff, id, paging).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CouponCode {
    code: Name,
}

/// Claims a coupon with its code. A member can claim each offer once.
#[utoipa::path(post, path = "/coupons", tag = "offers", security(("bearer" = [])), request_body = CouponCode, responses((status = 201, body = Coupon)))]
async fn claim_coupon(member: Member, Json(CouponCode { code }): Json<CouponCode>) -> Result<Answer> {
    member
        .created(async |tx| {
            members::lock(tx, member.id).await?;
            let offer = tx.find::<CouponOffer>("where code = $1 and not retired", params![normal_code(&code)]).await?;
            let offer = offer.ok_or(CouponRefusal::UnknownCode)?;
            let (offer_id, sql) = (offer.id, "select 1 from coupons where claimed_offer_id = $1 and member_id = $2");
            if tx.exists(sql, params![offer_id, member.id]).await? {
                return Err(CouponRefusal::AlreadyClaimed.into());
            }
            let id = offer.hand_out(tx, member.id).await?;
            tx.execute("update coupons set claimed_offer_id = $2 where id = $1", params![id, offer_id]).await?;
            tx.find::<Coupon>("where id = $1", params![id]).await?.found()
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CouponGift {
    offer_id: CouponOfferId,
    reason: Reason,
}

/// Gives a member a coupon, which works only in the caller's shops.
#[utoipa::path(post, path = "/admin/members/{id}/coupons", tag = "offers", request_body = CouponGift, responses((status = 201, body = Coupon)))]
async fn give_coupon(
    staff: Staff<can::Operate>,
    Own(member): Own<MemberId>,
    Json(gift): Json<CouponGift>,
) -> Result<Answer> {
    let reach = staff.reach().clone();
    staff
        .because(&gift.reason)
        .created(async |tx| {
            let entry = MemberRecord::load(tx, member).await?.profile.note(Label::new("coupon_given"));
            tx.journal(member, entry).await?;
            let offer = tx.find::<CouponOffer>("where id = $1 and not retired", params![gift.offer_id]).await?;
            let mut offer = offer.named_by("offer_id")?;
            let shops = &mut offer.limits.0.shop_ids;
            *shops = shops.shared_with(&reach);
            let (english, chinese) = ("That coupon is for other shops.", "这张券不适用于您负责的门店。");
            ensure_valid(shops.0 != Some(Vec::new()), "offer_id", english, chinese)?;
            let id = offer.hand_out(tx, member).await?;
            tx.find::<Coupon>("where id = $1", params![id]).await?.found()
        })
        .await
}
