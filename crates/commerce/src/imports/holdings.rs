//! Hour cards and coupons that members hold. A member who is not known yet is created.

use base::{Moment, Money, Name, Phone, Result, ensure_valid, seconds};
use jiff::civil::Date;
use platform::imports::{Hours, Importable, PHONE_HEADINGS, PercentOff, Status, blame, fault, shop_named, space_kind};
use platform::reports::Scope;
use platform::staff::Reach;
use platform::{Tx, import_row, members};

use crate::offers::coupons::{self, Benefit};
use crate::offers::{Limits, cards};

const MOST_COPIES: u32 = 100;
pub const VALID_UNTIL: [&str; 7] =
    ["Valid until", "有效期至", "Expires", "Expiry date", "到期日", "到期日期", "到期时间"];
const SHOPS: [&str; 4] = ["Shops", "适用门店", "Shop", "门店"];
const SPACE_KINDS: [&str; 3] = ["Kinds of space", "适用类型", "适用空间类型"];

import_row! {
    pub struct CardRow {
        phone: Phone = PHONE_HEADINGS,
        card: Name = ["Card", "卡名称", "Card name", "卡名", "时长卡"],
        hours_left: Hours = ["Hours left", "剩余小时", "Hours", "剩余小时数", "剩余时长(小时)"],
        valid_until: Option<Date> = VALID_UNTIL,
        shops: Option<Vec<Name>> = SHOPS,
        space_kinds: Option<Vec<Name>> = SPACE_KINDS,
    }
}

impl Importable for CardRow {
    const KIND: &'static str = "cards";
    const TITLE: [&'static str; 2] = ["Hour cards", "时长卡"];
    const IDENTITY: &'static [&'static str] = &["phone", "card"];
    const COMES_IN_COPIES: bool = true;

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let minutes = self.hours_left.minutes;
        cards::validate_minutes(minutes).map_err(blame("hours_left"))?;
        let (limits, expires_at) = terms(tx, self.shops, self.space_kinds, self.valid_until).await?;
        let member = members::find_or_create(tx, &self.phone).await?;
        cards::issue(tx, member, &self.card, minutes, &limits, expires_at).await.map(|_| Status::New)
    }
}

import_row! {
    pub struct CouponRow {
        phone: Phone = PHONE_HEADINGS,
        coupon: Name = ["Coupon", "券名称", "Coupon name", "优惠券", "优惠券名称"],
        amount_off: Option<Money> = ["Amount off", "减免金额", "面额", "优惠金额"],
        minimum: Option<Money> = ["Minimum", "最低消费", "使用门槛"],
        percent_off: Option<PercentOff> = ["Percent off", "减免比例", "折扣"],
        cap: Option<Money> = ["Cap", "最多减免", "封顶金额"],
        free_minutes: Option<u32> = ["Free minutes", "免费分钟", "免费分钟数"],
        quantity: Option<u32> = ["Quantity", "张数", "数量"],
        valid_until: Option<Date> = VALID_UNTIL,
        shops: Option<Vec<Name>> = SHOPS,
        space_kinds: Option<Vec<Name>> = SPACE_KINDS,
    }
}

impl CouponRow {
    /// Other systems write 0 where a column does not apply.
    fn benefit(&self) -> Result<Benefit> {
        let [amount, minimum, cap] =
            [self.amount_off, self.minimum, self.cap].map(|cell| cell.filter(|amount| amount.is_positive()));
        let benefit = match (amount, self.percent_off, self.free_minutes.filter(|&minutes| minutes > 0)) {
            (Some(amount), None, None) => Benefit::AmountOff { amount, minimum: minimum.unwrap_or_default() },
            (None, Some(PercentOff(percent)), None) => Benefit::PercentOff { percent, cap },
            (None, None, Some(minutes)) => Benefit::FreeMinutes { minutes },
            _ => {
                let english = "Fill in exactly one of Amount off, Percent off and Free minutes.";
                return Err(fault("amount_off", english, "减免金额、减免比例、免费分钟三项中，请填写且只填写一项。"));
            }
        };
        let (fits_minimum, fits_cap) =
            (minimum.is_none() || amount.is_some(), cap.is_none() || self.percent_off.is_some());
        ensure_valid(
            fits_minimum,
            "minimum",
            "Only an amount off can have a minimum.",
            "只有减免金额的券可以设最低消费。",
        )?;
        ensure_valid(fits_cap, "cap", "Only a percent off can have a cap.", "只有折扣券可以设最多减免。")?;
        benefit.validate().map_err(blame("free_minutes")).map(|()| benefit)
    }
}

impl Importable for CouponRow {
    const KIND: &'static str = "coupons";
    const TITLE: [&'static str; 2] = ["Coupons", "优惠券"];
    const IDENTITY: &'static [&'static str] = &["phone", "coupon"];
    const COMES_IN_COPIES: bool = true;

    async fn apply(self, tx: &mut Tx) -> Result<Status> {
        let (benefit, quantity) = (self.benefit()?, self.quantity.unwrap_or(1));
        ensure_valid((1..=MOST_COPIES).contains(&quantity), "quantity", "From 1 to 100.", "应在 1 到 100 张之间。")?;
        let (limits, expires_at) = terms(tx, self.shops, self.space_kinds, self.valid_until).await?;
        let member = members::find_or_create(tx, &self.phone).await?;
        for _ in 0..quantity {
            coupons::issue(tx, member, &self.coupon, &benefit, &limits, expires_at).await?;
        }
        Ok(Status::New)
    }
}

async fn terms(
    tx: &mut Tx,
    shops: Option<Vec<Name>>,
    space_kinds: Option<Vec<Name>>,
    valid_until: Option<Date>,
) -> Result<(Limits, Option<Moment>)> {
    let mut shop_ids = Reach::default();
    for name in shops.into_iter().flatten() {
        shop_ids.0.get_or_insert_default().push(shop_named(tx, &name, "shops").await?.id);
    }
    let space_kinds = space_kinds.map(|kinds| kinds.into_iter().map(space_kind).collect());
    let limits = Limits { shop_ids, space_kinds, ..Limits::default() };
    limits.validate(tx).await?;
    last_second(tx, &limits.shop_ids, valid_until).await.map(|expires_at| (limits, expires_at))
}

/// The last second of `valid_until` in the first of the shops. It must lie ahead.
pub async fn last_second(tx: &mut Tx, shops: &Reach, valid_until: Option<Date>) -> Result<Option<Moment>> {
    let Some(date) = valid_until else { return Ok(None) };
    let zone = Scope::load(tx, shops, None).await?.home_zone();
    let expires_at = zone.day(date).map(|(_, end)| end - seconds(1));
    ensure_valid(
        expires_at > Some(tx.now),
        "valid_until",
        "This has expired. Remove the row, or extend it.",
        "已过期。请删除这一行，或延长有效期。",
    )?;
    Ok(expires_at)
}
