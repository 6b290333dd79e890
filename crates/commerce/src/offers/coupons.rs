//! Coupons. A member claims one with its offer's code or is given one, and uses it on one order.

use base::{
    AsJson, Found, Id, Label, MemberId, Moment, Money, Name, OrderId, Reason, Result, ensure_valid, refusals, words,
};
use db::params;
use platform::http::{Answer, Call, Filter, Json, Member, Page, Paging};
use platform::journal::Subject;
use platform::staff::{Own, Staff, can};
use platform::{Routes, Tx, Version, members};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Limits, ensure_positive, limits};
use crate::members::MemberRecord;

base::id!(CouponOfferId, "cof");
base::id!(CouponId, "cpn");

impl Subject for CouponOfferId {
    const TABLE: &'static str = "coupon_offers";
}

refusals! {
    enum CouponRefusal {
        UnknownCode = (422, "unknown_code", "That code is wrong or no longer valid.", "兑换码不正确或已失效。"),
        AlreadyClaimed = (409, "already_claimed", "You have already claimed this coupon.", "您已经领取过这张券了。"),
        NoneLeft = (409, "none_left", "All of these coupons have been handed out.", "这张券已经发完了。"),
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Benefit {
    AmountOff {
        amount: Money,
        /// The least that the order must cost.
        #[serde(default)]
        minimum: Money,
    },
    PercentOff {
        percent: u32,
        cap: Option<Money>,
    },
    FreeMinutes {
        minutes: u32,
    },
    /// Pays for the package with this code.
    Package {
        package: Name,
    },
}

impl Benefit {
    pub fn validate(&self) -> Result<()> {
        match *self {
            Self::Package { .. } => Ok(()),
            Self::AmountOff { amount, .. } => ensure_positive(amount, "benefit.amount"),
            Self::PercentOff { percent, cap } => {
                ensure_valid(
                    (1..=100).contains(&percent),
                    "benefit.percent",
                    "From 1 to 100%.",
                    "应在 1% 到 100% 之间。",
                )?;
                cap.map_or(Ok(()), |cap| ensure_positive(cap, "benefit.cap"))
            }
            Self::FreeMinutes { minutes } => ensure_valid(
                (1..=1440).contains(&minutes),
                "benefit.minutes",
                "From 1 to 1,440 minutes.",
                "应在 1 到 1440 分钟之间。",
            ),
        }
    }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    struct CouponOffer from "coupon_offers" {
        id: CouponOfferId,
        name: Name,
        #[schema(value_type = Benefit)]
        benefit: AsJson<Benefit>,
        #[schema(value_type = Limits)]
        limits: AsJson<Limits>,
        valid_days: Option<u32>,
        code: Option<String>,
        stock: Option<u32>,
        issued: u32,
        version: Version,
        retired: bool,
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CouponOfferInput {
    name: Name,
    benefit: Benefit,
    #[serde(default)]
    limits: Limits,
    /// How long a coupon lasts once a member has it.
    valid_days: Option<u32>,
    /// Members claim a coupon with it, in any case. Without one, only staff give them.
    code: Option<Name>,
    /// How many can be handed out in all.
    stock: Option<u32>,
}

fn normal_code(typed: &str) -> String {
    typed.trim().to_uppercase()
}

impl CouponOfferInput {
    async fn save(&self, tx: &mut Tx, existing: Option<CouponOfferId>) -> Result<CouponOfferId> {
        let (Self { name, benefit, limits, valid_days, stock, .. }, code) =
            (self, self.code.as_deref().map(normal_code));
        benefit.validate()?;
        limits.validate(tx).await?;
        limits::validate_valid_days(*valid_days)?;
        // Owners take turns, so that two cannot take one code.
        tx.lock("select 1 from installation", params![]).await?;
        let holder: Option<CouponOfferId> =
            tx.value("select id from coupon_offers where code = $1", params![code]).await?;
        ensure_valid(
            holder.is_none() || holder == existing,
            "code",
            "Another coupon has this code.",
            "这个兑换码已被其他优惠券使用。",
        )?;
        let (benefit, limits) = (AsJson(benefit), AsJson(limits));
        let values = params![name, benefit, limits, valid_days, code, stock];
        tx.save_edit(existing, "name, benefit, limits, valid_days, code, stock", values).await
    }
}

impl CouponOffer {
    async fn hand_out(self, tx: &mut Tx, member: MemberId) -> Result<CouponId> {
        let sql = "update coupon_offers set issued = issued + 1 where id = $1 and (stock is null or issued < stock)";
        if tx.execute(sql, params![self.id]).await? == 0 {
            return Err(CouponRefusal::NoneLeft.into());
        }
        let expires_at = limits::expiry(tx.now, self.valid_days);
        issue(tx, member, &self.name, &self.benefit.0, &self.limits.0, expires_at).await
    }
}

words! {
    enum CouponState { Unused = "unused", Used = "used" }
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub(super) struct Coupon from "coupons" {
        pub id: CouponId,
        pub name: Name,
        #[schema(value_type = Benefit)]
        pub benefit: AsJson<Benefit>,
        #[schema(value_type = Limits)]
        pub limits: AsJson<Limits>,
        expires_at: Option<Moment>,
        state: CouponState = "case when order_id is null then 'unused' else 'used' end",
        /// The order that uses it.
        order_id: Option<OrderId>,
    }
}

/// The terms have been validated.
pub async fn issue(
    tx: &mut Tx,
    member: MemberId,
    name: &Name,
    benefit: &Benefit,
    limits: &Limits,
    expires_at: Option<Moment>,
) -> Result<CouponId> {
    let (benefit, limits, now) = (AsJson(benefit), AsJson(limits), tx.now);
    let sql = "insert into coupons (member_id, name, benefit, limits, expires_at, created_at) values ($1, $2, $3, $4, $5, $6)";
    tx.insert(sql, params![member, name, benefit, limits, expires_at, now]).await
}

super::offer_routes! {
    CouponOffer, CouponOfferId, CouponOfferInput, "offers",
    staff "/admin/coupon-offers" => list_all_coupon_offers create_coupon_offer,
    "/admin/coupon-offers/{id}" => change_coupon_offer,
    "/admin/coupon-offers/{id}/retire" => retire_coupon_offer,
    "/admin/coupon-offers/{id}/reinstate" => reinstate_coupon_offer,
}

pub(super) fn routes() -> Routes {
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
