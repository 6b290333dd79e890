//! What a shop asks of its guests, for each kind of space: a real name, adulthood, a face, a review at night.

mod settings;
pub mod visitors;

use base::{AsJson, MemberId, Moment, Name, Result, ShopId, Zone, is_minor, refusals};
use db::{Connection, params};
use platform::shops::Shop;
use platform::{Routes, identity};
use serde::{Deserialize, Serialize};
pub use settings::copy;
use utoipa::ToSchema;

use crate::offer::Offer;

const NIGHT_BEGINS: i8 = 23;
const NIGHT_ENDS: i8 = 6;

refusals! {
    pub enum SafeguardRefusal {
        RealNameRequired = (403, "real_name_required",
            "This shop needs your verified name first.", "这家门店需要先完成实名认证。"),
        Minor = (403, "minor", "This space is not open to anyone under 18.", "这里不接待未满 18 周岁的未成年人。"),
        FaceCheckRequired = (403, "face_check_required",
            "The door opens after a face check, or once staff have approved.", "通过人脸核验或经店员确认后才能开门。"),
        SignInRequired = (403, "sign_in_required",
            "This shop must know who comes in. Please sign in first.", "这家门店需要登记每位进店的顾客，请先登录。"),
        ChangeAtNight = (409, "night_review",
            "The shop reviews bookings for tonight, so this one cannot be changed here. Please call the shop.",
            "夜间时段的预订需要门店审核，无法自助修改，请联系门店。"),
    }
}

pub fn routes() -> Routes {
    settings::routes().merge(visitors::routes())
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Safeguards {
    pub real_name: bool,
    /// Needs `real_name`.
    pub no_minors: bool,
    /// Needs `real_name`.
    pub face_check: bool,
    /// Bookings made from 23:00 to 06:00 wait for staff.
    pub night_review: bool,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct KindSafeguards {
    kind: Name,
    safeguards: Safeguards,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ShopSafeguards {
    /// For every kind of space that `kinds` does not name.
    usual: Safeguards,
    #[serde(default)]
    kinds: Vec<KindSafeguards>,
    /// Trusted members book at night without a review.
    #[serde(default)]
    exempt_trusted: bool,
}

impl ShopSafeguards {
    /// As stored: `night_review` says which kinds are reviewed while the shop's own `night_review` is on.
    async fn stored(connection: &mut Connection, shop: ShopId) -> Result<Self> {
        let stored = connection.value("select terms from safeguards where shop_id = $1", params![shop]).await?;
        let usual = Safeguards { night_review: true, ..Safeguards::default() };
        Ok(stored.map_or(Self { usual, kinds: Vec::new(), exempt_trusted: false }, |AsJson(terms)| terms))
    }

    pub async fn load(connection: &mut Connection, shop: &Shop) -> Result<Self> {
        let mut all = Self::stored(connection, shop.id).await?;
        all.each().for_each(|safeguards| safeguards.night_review &= shop.night_review);
        Ok(all)
    }

    fn each(&mut self) -> impl Iterator<Item = &mut Safeguards> {
        self.kinds.iter_mut().map(|own| &mut own.safeguards).chain([&mut self.usual])
    }

    pub fn of(&self, kind: &Name) -> Safeguards {
        self.kinds.iter().find(|own| own.kind == *kind).map_or(self.usual, |own| own.safeguards)
    }
}

fn is_night(zone: &Zone, moment: Moment) -> bool {
    !(NIGHT_ENDS..NIGHT_BEGINS).contains(&zone.local(moment).hour())
}

/// None of these costs a statement unless its safeguard is set.
impl Offer {
    pub fn safeguards(&self) -> Safeguards {
        self.shop_safeguards.of(&self.space.kind)
    }

    /// Refuses a member who is not verified, or who is a minor on the day of `start`.
    pub async fn ensure_admits(&self, connection: &mut Connection, member: MemberId, start: Moment) -> Result<()> {
        if self.safeguards().real_name && identity::birth_date(connection, member).await?.is_none() {
            return Err(SafeguardRefusal::RealNameRequired.into());
        }
        self.ensure_no_known_minor(connection, member, start).await
    }

    /// For what staff book, where a guest has until the door to verify their name.
    pub async fn ensure_no_known_minor(
        &self,
        connection: &mut Connection,
        member: MemberId,
        start: Moment,
    ) -> Result<()> {
        let day = || self.shop.timezone.local(start).date();
        let is_refused = self.safeguards().no_minors
            && identity::birth_date(connection, member).await?.is_some_and(|born_on| is_minor(born_on, day()));
        if is_refused { Err(SafeguardRefusal::Minor.into()) } else { Ok(()) }
    }

    /// Whether a booking that the member makes `now` waits for staff.
    pub async fn needs_review(&self, connection: &mut Connection, member: MemberId, now: Moment) -> Result<bool> {
        if !self.safeguards().night_review || !is_night(&self.shop.timezone, now) {
            return Ok(false);
        }
        let sql = "select 1 from members where id = $1 and trusted";
        Ok(!(self.shop_safeguards.exempt_trusted && connection.exists(sql, params![member]).await?))
    }

    /// Otherwise a booking made by day and changed at night would be a way round the review.
    pub async fn ensure_not_into_tonight(
        &self,
        connection: &mut Connection,
        member: MemberId,
        now: Moment,
        start: Moment,
    ) -> Result<()> {
        let night = base::Duration::from_hours((24 - NIGHT_BEGINS + NIGHT_ENDS).into());
        let is_tonight = start < now + night && is_night(&self.shop.timezone, start.max(now));
        let is_refused = is_tonight && self.needs_review(connection, member, now).await?;
        if is_refused { Err(SafeguardRefusal::ChangeAtNight.into()) } else { Ok(()) }
    }
}
