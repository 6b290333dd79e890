//! Everything needed to sell one space, read once and kept until an owner edits something.

use std::sync::Arc;

use base::{Calendar, Found, Moment, Result, SpaceId};
use commerce::offers::Purpose;
use db::Connection;
use devices::outputs::Fittings;
use platform::settings::General;
use platform::shops::Shop;
use platform::{App, calendars};

use crate::house_rules::HouseRules;
use crate::pricing::Tariff;
use crate::safeguards::ShopSafeguards;
use crate::space::Space;
use crate::{BookingRefusal, Spaces, cleaning, policy};

pub struct Offer {
    pub space: Space,
    pub shop: Shop,
    pub calendar: Calendar,
    pub fittings: Fittings,
    pub house_rules: HouseRules,
    pub shop_safeguards: ShopSafeguards,
}

impl Offer {
    /// For use outside a transaction.
    pub async fn get(app: &App, id: SpaceId) -> Result<Arc<Self>> {
        app.module::<Spaces>().offers.get(app, id, async |connection| Self::load(connection, id).await).await
    }

    /// A space that is not on sale is not found.
    pub async fn load(connection: &mut Connection, id: SpaceId) -> Result<Self> {
        let space = Space::load(connection, id).await?;
        let shop =
            Shop::load(connection, space.shop_id).await?.filter(|shop| !shop.retired && !space.retired).found()?;
        let calendar = calendars::load(connection, shop.calendar_id).await?;
        let house_rules = HouseRules::load(connection, shop.id).await?;
        let shop_safeguards = ShopSafeguards::load(connection, &shop).await?;
        Ok(Self {
            house_rules,
            shop_safeguards,
            fittings: Fittings::of(connection, &[(shop.id, id)]).await?,
            space,
            shop,
            calendar,
        })
    }

    pub fn tariff(&self) -> Tariff<'_> {
        Tariff { plan: &self.space.plan.0, zone: &self.shop.timezone, calendar: &self.calendar }
    }

    pub fn ensure_room_for(&self, persons: u32) -> Result<()> {
        if persons > self.space.capacity { Err(BookingRefusal::OverCapacity.into()) } else { Ok(()) }
    }

    pub fn purpose(&self, start: Moment) -> Purpose<'_> {
        let date = self.shop.timezone.local(start).date();
        Purpose { shop_id: self.shop.id, space_kind: &self.space.kind, date, calendar: &self.calendar }
    }

    /// The checks that a booking makes of its time, and a quote does not.
    pub fn ensure_bookable(&self, start: Moment, end: Moment, app: &App) -> Result<()> {
        ensure_on_sale(start, end, app)?;
        self.ensure_in_order()?;
        if self.shop.is_open(start, end, &self.calendar) { Ok(()) } else { Err(BookingRefusal::ShopClosed.into()) }
    }

    pub fn is_out_of_order(&self) -> bool {
        self.fittings.is_out_of_order(self.shop.id, self.space.id)
    }

    pub fn ensure_in_order(&self) -> Result<()> {
        if self.is_out_of_order() { Err(BookingRefusal::OutOfOrder.into()) } else { Ok(()) }
    }

    /// The earliest start, if the space is dirty and its shop does not sell it for now.
    pub async fn bookable_from(&self, connection: &mut Connection, now: Moment) -> Result<Option<Moment>> {
        let is_held_back = !self.house_rules.sell_dirty_now && cleaning::is_dirty(connection, self.space.id).await?;
        Ok(is_held_back.then(|| now + cleaning::TIME_TO_CLEAN))
    }

    pub async fn ensure_clean_by(&self, connection: &mut Connection, start: Moment, now: Moment) -> Result<()> {
        if self.bookable_from(connection, now).await? > Some(start) {
            Err(BookingRefusal::BeingCleaned.into())
        } else {
            Ok(())
        }
    }
}

/// Refuses a time that has passed or is too far ahead.
pub fn ensure_on_sale(start: Moment, end: Moment, app: &App) -> Result<()> {
    let now = app.clock.now();
    if start < now - policy::LATE_START || end <= now {
        Err(BookingRefusal::InThePast.into())
    } else if start > now + app.settings::<General>().horizon() {
        Err(BookingRefusal::TooFarAhead.into())
    } else {
        Ok(())
    }
}
