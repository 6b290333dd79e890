//! What vouchers, a card and a coupon take off a bill. An order has at most one card and one coupon, and holds what its
//! lines name.

use std::fmt::Display;

use base::{MemberId, Moment, Money, Name, OrderId, Result, refusals};
use db::{Connection, params};
use platform::Tx;
use serde::Serialize;
use utoipa::ToSchema;

use super::Purpose;
use super::cards::{Card, CardId};
use super::coupons::{Benefit, Coupon, CouponId};
use crate::orders::{CommonLine, Line};
use crate::vouchers::{self, Voucher, VoucherRefusal};

/// Both take the time as `$2`.
const USABLE_COUPON: &str = "order_id is null and (expires_at is null or expires_at > $2)";
const USABLE_CARD: &str = "minutes_left > 0 and (expires_at is null or expires_at > $2)";

refusals! {
    enum DiscountRefusal {
        CouponSpent = (409, "coupon_unavailable", "That coupon has been used or has expired.", "这张优惠券已使用或已过期。"),
        CouponUnfit = (422, "coupon_not_applicable", "That coupon does not apply to this order.", "这张优惠券不适用于本订单。"),
        CardSpent = (409, "card_unavailable", "That card has too little time left or has expired.", "这张时长卡余量不足或已过期。"),
        CardUnfit = (422, "card_not_applicable", "That card does not apply to this order.", "这张时长卡不适用于本订单。"),
    }
}

/// A bill before its discounts.
#[derive(Clone, Copy)]
pub struct Billed<'a> {
    pub total: Money,
    /// The part that is for time, and how many minutes that buys. Each is worth the same to a card or a coupon.
    pub time: Money,
    pub minutes: i64,
    /// The part of that time which is a package.
    pub package: Option<BilledPackage<'a>>,
}

#[derive(Clone, Copy)]
pub struct BilledPackage<'a> {
    pub code: &'a Name,
    pub price: Money,
    pub minutes: i64,
}

impl Billed<'_> {
    /// Takes up to `minutes` out of what is left to discount, and gives what they are worth and how many they are.
    fn take_minutes(&mut self, minutes: i64) -> (Money, Option<i64>) {
        let covered = minutes.min(self.minutes);
        let saving = self.time.pro_rata(covered, self.minutes.max(1));
        self.take(saving, covered);
        (saving, Some(covered))
    }

    /// Takes the package out of what is left to discount, if it is this one.
    fn take_package(&mut self, code: &Name) -> (Money, Option<i64>) {
        let Some(package) = self.package.take_if(|package| package.code == code) else { return (Money::ZERO, None) };
        self.take(package.price, package.minutes);
        (package.price, None)
    }

    fn take(&mut self, amount: Money, minutes: i64) {
        (self.total, self.time, self.minutes) = (self.total - amount, self.time - amount, self.minutes - minutes);
    }
}

struct HeldVoucher {
    voucher: Voucher,
    /// Of an extension. Without them it pays for its package.
    minutes: Option<i64>,
    /// Those minutes never save more than they first did.
    most: Money,
}

#[derive(Default)]
pub struct Discounts {
    vouchers: Vec<HeldVoucher>,
    card: Option<Card>,
    coupon: Option<Coupon>,
}

#[derive(Serialize, ToSchema)]
pub struct DiscountOption {
    coupon_id: Option<CouponId>,
    card_id: Option<CardId>,
    name: Name,
    saving: Money,
    /// What it takes from a card, or what a coupon makes free.
    minutes: Option<i64>,
}

impl Discounts {
    /// The discount lines for those that the member has named. Each must be theirs, unspent, and save something.
    pub async fn chosen(
        connection: &mut Connection,
        (member, now): (MemberId, Moment),
        (card_id, coupon_id): (Option<CardId>, Option<CouponId>),
        purpose: Purpose<'_>,
        billed: Billed<'_>,
    ) -> Result<Vec<Line>> {
        let mut chosen = Self::default();
        if let Some(id) = card_id {
            let clauses = format!("where member_id = $1 and {USABLE_CARD} and id = $3");
            chosen.card =
                Some(connection.find(&clauses, params![member, now, id]).await?.ok_or(DiscountRefusal::CardSpent)?);
        }
        if let Some(id) = coupon_id {
            let clauses = format!("where member_id = $1 and {USABLE_COUPON} and id = $3");
            chosen.coupon =
                Some(connection.find(&clauses, params![member, now, id]).await?.ok_or(DiscountRefusal::CouponSpent)?);
        }
        let lines = chosen.allowed_for(purpose).lines(billed);
        match Holding::named_by(&lines) {
            holding if holding.card.map(|(id, _)| id) != card_id => Err(DiscountRefusal::CardUnfit.into()),
            holding if holding.coupon != coupon_id => Err(DiscountRefusal::CouponUnfit.into()),
            _ => Ok(lines),
        }
    }

    /// Each of the member's cards and coupons that would save something, the greatest saving first.
    pub async fn options(
        connection: &mut Connection,
        (member, now): (MemberId, Moment),
        purpose: Purpose<'_>,
        billed: Billed<'_>,
    ) -> Result<Vec<DiscountOption>> {
        let soonest_first = |usable| format!("where member_id = $1 and {usable} order by expires_at nulls last, id");
        let cards = connection.all(&soonest_first(USABLE_CARD), params![member, now]).await?;
        let coupons = connection.all(&soonest_first(USABLE_COUPON), params![member, now]).await?;
        let cards = cards.into_iter().map(|card| Self { card: Some(card), ..Self::default() });
        let coupons = coupons.into_iter().map(|coupon| Self { coupon: Some(coupon), ..Self::default() });
        let option = |one: Self| {
            let lines = one.allowed_for(purpose).lines(billed);
            let (Holding { card, coupon }, Line { name, amount, minutes, .. }) =
                (Holding::named_by(&lines), lines.into_iter().next()?);
            Some(DiscountOption {
                coupon_id: coupon,
                card_id: card.map(|(id, _)| id),
                name: name?,
                saving: -amount,
                minutes,
            })
        };
        let mut options: Vec<_> = cards.chain(coupons).filter_map(option).collect();
        options.sort_by_key(|option| -option.saving);
        Ok(options)
    }

    /// Those that a bill already has, to price it again. It can use no more of a card than it took at first.
    pub async fn held(connection: &mut Connection, lines: &[Line]) -> Result<Self> {
        let (Holding { card, coupon }, mut held) = (Holding::named_by(lines), Self::default());
        if let Some((id, minutes_left)) = card {
            held.card = connection.find("where id = $1", params![id]).await?;
            held.card.iter_mut().for_each(|card| card.minutes_left = minutes_left);
        }
        if let Some(id) = coupon {
            held.coupon = connection.find("where id = $1", params![id]).await?;
        }
        for (id, line) in vouchers::named_by(lines) {
            held.vouchers.push(HeldVoucher {
                voucher: Voucher::load(connection, id).await?,
                minutes: line.minutes,
                most: -line.amount,
            });
        }
        Ok(held)
    }

    pub fn allowed_for(self, purpose: Purpose) -> Self {
        Self {
            vouchers: self.vouchers.into_iter().filter(|held| held.voucher.limits.0.allow(purpose)).collect(),
            card: self.card.filter(|card| card.limits.0.allow(purpose)),
            coupon: self.coupon.filter(|coupon| coupon.limits.0.allow(purpose)),
        }
    }

    /// Keeps the vouchers whose package `is_on_sale`.
    pub fn for_packages(mut self, is_on_sale: impl Fn(&Name) -> bool) -> Self {
        self.vouchers.retain(|held| is_on_sale(&held.voucher.package));
        self
    }

    /// The lines with one more voucher, which must save something.
    pub fn lines_with(
        mut self,
        voucher: &Voucher,
        minutes: Option<i64>,
        purpose: Purpose,
        billed: Billed,
    ) -> Result<Vec<Line>> {
        self.vouchers.push(HeldVoucher { voucher: voucher.clone(), minutes, most: billed.total });
        let lines = self.lines(billed);
        let fits = voucher.limits.0.allow(purpose) && vouchers::named_by(&lines).any(|(id, _)| id == voucher.id);
        if fits { Ok(lines) } else { Err(VoucherRefusal::Unfit.into()) }
    }

    /// Each applies to what the earlier ones have left: those for the package, other vouchers, the card, and the coupon.
    /// One that saves nothing has no line.
    pub fn lines(&self, mut billed: Billed) -> Vec<Line> {
        let mut lines = Vec::new();
        for HeldVoucher { voucher, .. } in self.vouchers.iter().filter(|held| held.minutes.is_none()) {
            lines.extend(discount(voucher.id, &voucher.name, billed.take_package(&voucher.package)));
        }
        let for_package = match self.coupon.as_ref().map(|coupon| &coupon.benefit.0) {
            Some(Benefit::Package { package }) => billed.take_package(package),
            _ => (Money::ZERO, None),
        };
        for HeldVoucher { voucher, minutes, most } in &self.vouchers {
            if let Some((worth, minutes)) = minutes.map(|minutes| billed.take_minutes(minutes)) {
                billed.total += worth - worth.min(*most);
                lines.extend(discount(voucher.id, &voucher.name, (worth.min(*most), minutes)));
            }
        }
        if let Some(card) = &self.card {
            lines.extend(discount(card.id, &card.name, billed.take_minutes(card.minutes_left)));
        }
        if let Some(coupon) = &self.coupon {
            let saving = match coupon.benefit.0 {
                Benefit::AmountOff { minimum, .. } if billed.total < minimum => (Money::ZERO, None),
                Benefit::AmountOff { amount, .. } => (amount.min(billed.total), None),
                Benefit::PercentOff { percent, cap } => {
                    (billed.total.percent(percent).min(cap.unwrap_or(billed.total)), None)
                }
                Benefit::FreeMinutes { minutes } => billed.take_minutes(minutes.into()),
                Benefit::Package { .. } => for_package,
            };
            lines.extend(discount(coupon.id, &coupon.name, saving));
        }
        lines
    }
}

fn discount(id: impl Display, name: &Name, (saving, minutes): (Money, Option<i64>)) -> Option<Line> {
    let line = Line {
        code: id.to_string().parse().ok(),
        name: Some(name.clone()),
        minutes,
        ..Line::new(CommonLine::Discount, -saving)
    };
    saving.is_positive().then_some(line)
}

/// What a bill holds: a coupon, and minutes of a card.
#[derive(Default)]
struct Holding {
    card: Option<(CardId, i64)>,
    coupon: Option<CouponId>,
}

impl Holding {
    fn named_by(lines: &[Line]) -> Self {
        let discounts = || lines.iter().filter(|line| line.is(CommonLine::Discount));
        Self {
            card: discounts().find_map(|line| line.code.as_ref()?.parse().ok().zip(line.minutes)),
            coupon: discounts().find_map(|line| line.code.as_ref()?.parse().ok()),
        }
    }
}

/// Gives back what only the `old` lines hold, and takes what only the `new` ones do, or refuses if that is gone.
pub async fn exchange(tx: &mut Tx, order: OrderId, old: &[Line], new: &[Line]) -> Result<()> {
    vouchers::ensure_held(tx, order, old, new).await?;
    vouchers::give_back(tx, old, new).await?;
    let (old, new, now) = (Holding::named_by(old), Holding::named_by(new), tx.now);
    if old.coupon != new.coupon {
        tx.execute("update coupons set order_id = null where order_id = $1", params![order]).await?;
        let take = format!("update coupons set order_id = $3 where id = $1 and {USABLE_COUPON}");
        if new.coupon.is_some() && tx.execute(&take, params![new.coupon, now, order]).await? == 0 {
            return Err(DiscountRefusal::CouponSpent.into());
        }
    }
    let Some((card, _)) = old.card.or(new.card).filter(|_| old.card != new.card) else { return Ok(()) };
    let [before, after] = [old.card, new.card].map(|held| held.map_or(0, |(_, minutes)| minutes));
    if after < before {
        tx.execute("update cards set minutes_left = minutes_left + $2 where id = $1", params![card, before - after])
            .await?;
    } else {
        let take = format!(
            "update cards set minutes_left = minutes_left - $3 where id = $1 and minutes_left >= $3 and {USABLE_CARD}"
        );
        if tx.execute(&take, params![card, now, after - before]).await? == 0 {
            return Err(DiscountRefusal::CardSpent.into());
        }
    }
    tx.execute("delete from card_uses where order_id = $1", params![order]).await?;
    if after > 0 {
        tx.execute(
            "insert into card_uses (order_id, card_id, minutes) values ($1, $2, $3)",
            params![order, card, after],
        )
        .await?;
    }
    Ok(())
}
