//! From the scales to the household's wallet.

use base::{Duration, Found, FreeText, Money, Name, OrderId, Reason, Refusal, Result, days, ensure_valid};
use commerce::refunds::RefundReason;
use commerce::wallet;
use db::params;
use platform::Tx;
use platform::alerts::AlertKind;
use platform::messages::StaffTopic;
use platform::settings::ensure_within;
use platform::uploads::UploadId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::record::PayoutState;
use super::{Event, Pickup, State, WatchPickup};
use crate::CollectorId;
use crate::materials::{MaterialId, Price};
use crate::rules::Rules;
use crate::service::Terms;

const MOST_ITEMS: usize = 50;
const MOST_GRAMS: u32 = 10_000_000;

pub(super) const DISPUTED: AlertKind =
    AlertKind::new("pickup_disputed", "A household disputes a weighing", "住户对称重有异议").under(StaffTopic::Dispute);
const PAYOUT_TO_REVIEW: AlertKind =
    AlertKind::new("payout_to_review", "A payout waits for review", "有一笔回收款等待审核");

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WeighedItemInput {
    material_id: MaterialId,
    grams: u32,
    photo: Option<UploadId>,
}

db::record! {
    #[derive(Serialize, ToSchema)]
    pub struct WeighedItem from "weighed_items" {
        #[serde(skip)]
        pub order_id: OrderId,
        material_id: MaterialId,
        name: Name,
        grams: u32,
        price_per_kg: Money,
        amount: Money,
        photo: Option<UploadId>,
    }
}

impl Pickup<'_> {
    /// Makes `items` the weighing slip, and their sum the payout.
    async fn write_slip(&mut self, tx: &mut Tx, items: &[WeighedItemInput], needs_photos: bool) -> Result<Money> {
        ensure_valid(
            (1..=MOST_ITEMS).contains(&items.len()),
            "items",
            "A weighing has 1 to 50 items.",
            "称重单应有 1 到 50 项。",
        )?;
        let (prices, mut payout) = (Price::as_of(tx, self.record.price_list_id).await?, Money::ZERO);
        tx.execute("delete from weighed_items where order_id = $1", params![self.order.id]).await?;
        for (position, WeighedItemInput { material_id, grams, photo }) in (0_u32..).zip(items) {
            let field = |name| format!("items[{position}].{name}");
            let Price { name, price_per_kg, .. } =
                prices.iter().find(|price| price.id == *material_id).named_by(&field("material_id"))?;
            ensure_within(&[(&field("grams"), *grams, 1..=MOST_GRAMS)])?;
            match photo {
                Some(photo) => photo.ensure_exists(tx, &field("photo")).await?,
                None => ensure_valid(
                    !needs_photos,
                    field("photo"),
                    "This shop needs a photo of each item.",
                    "这家门店要求每一项都拍照。",
                )?,
            }
            let amount = price_per_kg.pro_rata((*grams).into(), 1000);
            let sql =
                "insert into weighed_items (order_id, position, material_id, name, grams, price_per_kg, amount, photo)
                       values ($1, $2, $3, $4, $5, $6, $7, $8)";
            tx.execute(sql, params![self.order.id, position, material_id, name, grams, price_per_kg, amount, photo])
                .await?;
            payout += amount;
        }
        ensure_valid(
            payout <= Money::LIMIT,
            "items",
            "That is more than any pickup can pay.",
            "金额超出了上限，请核对重量。",
        )?;
        self.record.payout = Some(payout);
        Ok(payout)
    }

    pub async fn weigh(mut self, tx: &mut Tx, collector: CollectorId, items: &[WeighedItemInput]) -> Result<()> {
        self.ensure_with(collector)?;
        self.apply(tx, Event::Weigh).await?;
        let (needs_photos, now) = (Terms::load(tx, self.order.shop_id).await?.requires_photos, tx.now);
        let payout = self.write_slip(tx, items, needs_photos).await?;
        tx.journal(self.order.id, self.order.note("payout_weighed").amount(payout)).await?;
        let confirm_by = now + Duration::from_hours(tx.app.settings::<Rules>().confirm_hours.into());
        (self.record.weighed_at, self.record.weighed_payout, self.record.confirm_by) =
            (Some(now), Some(payout), Some(confirm_by));
        tx.schedule::<WatchPickup>(self.order.id, confirm_by).await?;
        self.leave_collectors_hands(tx).await
    }

    pub async fn confirm(&mut self, tx: &mut Tx) -> Result<()> {
        self.finish(tx, Event::Confirm).await?;
        if !self.needs_approval(tx).await? {
            return self.pay_out(tx).await;
        }
        self.record.payout_state = Some(PayoutState::InReview);
        self.raise(tx, PAYOUT_TO_REVIEW).await?;
        self.record.save(tx).await
    }

    /// Nobody sees the scrap but the two who gain by it, so many small payouts are looked at as one large one is.
    async fn needs_approval(&self, tx: &mut Tx) -> Result<bool> {
        let (rules, weighed_at) = (tx.app.settings::<Rules>(), self.record.weighed_at.found()?);
        let that_day = "cast(coalesce(sum(payout), 0) as bigint) from pickups where weighed_at > $3 and weighed_at <= $4 and cancelled_by is null";
        let sql = format!(
            "select (select {that_day} and order_id in (select id from orders where member_id = $1)), (select {that_day} and collector_id = $2),
                 exists (select 1 from members where banned and id in ($1, (select member_id from collectors where id = $2)))"
        );
        let (to_household, by_collector, is_either_banned): (Money, Money, bool) = tx
            .row(&sql, params![self.order.member_id, self.record.collector_id, weighed_at - days(1), weighed_at])
            .await?
            .found()?;
        Ok(self.record.payout > Some(rules.approval_above)
            || to_household > rules.daily_household_limit
            || by_collector > rules.daily_collector_limit
            || is_either_banned)
    }

    pub async fn dispute(mut self, tx: &mut Tx, reason: &Reason) -> Result<()> {
        self.apply(tx, Event::Dispute).await?;
        (self.record.dispute, self.record.confirm_by) = (Some(reason.clone()), None);
        self.raise(tx, DISPUTED).await?;
        self.tell(tx, self.record.collector_id.found()?, false).await?;
        self.record.save(tx).await
    }

    /// Staff pay what was weighed or, with `items`, what they find it to have been.
    pub async fn approve_payout(mut self, tx: &mut Tx, items: Option<&[WeighedItemInput]>) -> Result<()> {
        if self.record.payout_state != Some(PayoutState::InReview) {
            self.finish(tx, Event::Decide).await?;
        }
        if let Some(items) = items {
            let payout = self.write_slip(tx, items, false).await?;
            tx.journal(self.order.id, self.order.note("payout_corrected").amount(payout)).await?;
        }
        self.answer(tx).await?;
        self.pay_out(tx).await
    }

    pub async fn refuse_payout(mut self, tx: &mut Tx) -> Result<()> {
        if self.record.payout_state != Some(PayoutState::InReview) {
            return Err(Refusal::wrong_state().into());
        }
        self.record.payout_state = Some(PayoutState::Refused);
        tx.journal(self.order.id, self.order.note("payout_refused")).await?;
        self.answer(tx).await?;
        self.record.save(tx).await
    }

    /// The reason that staff gave is what the household reads.
    async fn answer(&mut self, tx: &mut Tx) -> Result<()> {
        self.record.answer = tx.cause.reason.clone();
        self.resolve(tx, DISPUTED).await?;
        self.resolve(tx, PAYOUT_TO_REVIEW).await?;
        self.order.announce(tx)
    }

    /// Earns the call-out fee, if there is one.
    async fn finish(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        let at = self.record.confirm_by.take().map_or(tx.now, |confirm_by| confirm_by.min(tx.now));
        self.apply(tx, event).await?;
        self.tell(tx, self.record.collector_id.found()?, false).await?;
        let lines = self.order.lines().to_vec();
        self.order.settle(tx, lines, at, RefundReason::Excess).await
    }

    async fn pay_out(&mut self, tx: &mut Tx) -> Result<()> {
        self.record.payout_state = Some(PayoutState::Paid);
        wallet::pay_out(tx, self.order, self.order.member_id, self.record.payout.found()?).await?;
        self.record.save(tx).await
    }

    pub async fn rate(mut self, tx: &mut Tx, stars: u32, comment: Option<FreeText>) -> Result<()> {
        if self.state()? != State::Finished || self.record.stars.is_some() {
            return Err(Refusal::wrong_state().into());
        }
        (self.record.stars, self.record.comment) = (Some(stars), comment);
        let sql = "update collectors set ratings = ratings + 1, stars = stars + $2 where id = $1";
        tx.execute(sql, params![self.record.collector_id, stars]).await?;
        tx.journal(self.order.id, self.order.note("rated")).await?;
        self.record.save(tx).await
    }
}
