//! Coupons. A member claims one with its offer's code or is given one, and uses it on one order.

mod api;

pub(super) use api::routes;
use base::{AsJson, MemberId, Moment, Money, Name, OrderId, Result, ensure_valid, refusals, words};
use db::params;
use platform::journal::Subject;
use platform::{Tx, Version, installation};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Limits, ensure_positive, limits};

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
        installation::lock(tx).await?;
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
