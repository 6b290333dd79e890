//! A coupon or a card as something that a line can sell.

use base::{AsJson, MemberId, Name, Result, ShopId, ensure_valid};
use db::{Connection, params};
use platform::Tx;
use platform::staff::Reach;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cards::{self, CardId, CardOfferId};
use super::coupons::{self, Benefit, CouponId, CouponOfferId};
use super::{Limits, limits};

/// A copy of an offer's terms, which later edits of the offer do not change.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Perk {
    name: Name,
    #[serde(flatten)]
    worth: Worth,
    limits: Limits,
    /// How long it lasts once a member has it.
    valid_days: Option<u32>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = PerkWorth)]
enum Worth {
    Coupon { benefit: Benefit },
    Card { minutes: u32 },
}

#[derive(Clone, Copy)]
pub enum PerkId {
    Coupon(CouponId),
    Card(CardId),
}

impl Perk {
    /// `None` if the offer is retired.
    pub async fn of_coupon(connection: &mut Connection, offer: CouponOfferId) -> Result<Option<Self>> {
        let sql = "select name, benefit, limits, valid_days from coupon_offers where id = $1 and not retired";
        let found = connection.row(sql, params![offer]).await?;
        Ok(found.map(|(name, AsJson(benefit), AsJson(limits), valid_days)| Self {
            name,
            worth: Worth::Coupon { benefit },
            limits,
            valid_days,
        }))
    }

    pub async fn of_card(connection: &mut Connection, offer: CardOfferId) -> Result<Option<Self>> {
        let sql = "select name, minutes, limits, valid_days from card_offers where id = $1 and not retired";
        let found = connection.row(sql, params![offer]).await?;
        Ok(found.map(|(name, minutes, AsJson(limits), valid_days)| Self {
            name,
            worth: Worth::Card { minutes },
            limits,
            valid_days,
        }))
    }

    /// Staff who set its price cannot make it good in shops that are not theirs. A refusal names `field`.
    pub fn sold_in(mut self, shop: ShopId, sellers_reach: &Reach, field: &str) -> Result<Self> {
        ensure_valid(
            self.limits.shop_ids.covers(shop),
            field,
            "That offer is for other shops.",
            "这项优惠不适用于这家门店。",
        )?;
        self.limits.shop_ids = self.limits.shop_ids.shared_with(sellers_reach);
        Ok(self)
    }

    pub async fn issue(&self, tx: &mut Tx, member: MemberId) -> Result<PerkId> {
        let (Self { name, limits, .. }, expires_at) = (self, limits::expiry(tx.now, self.valid_days));
        match self.worth {
            Worth::Coupon { ref benefit } => {
                coupons::issue(tx, member, name, benefit, limits, expires_at).await.map(PerkId::Coupon)
            }
            Worth::Card { minutes } => {
                cards::issue(tx, member, name, minutes, limits, expires_at).await.map(PerkId::Card)
            }
        }
    }
}

impl PerkId {
    /// It expires, so that it is of no use even if an order gives it back later. A card that is in use is refused.
    pub async fn take_back(self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        match self {
            Self::Coupon(id) => {
                tx.execute("update coupons set expires_at = $2 where id = $1", params![id, now]).await.map(drop)
            }
            Self::Card(id) => cards::take_back(tx, id).await,
        }
    }
}
