//! Everything needed to sell one space, read once and kept until an owner edits something.

use std::sync::Arc;

use base::{Calendar, Found, Moment, Result, SpaceId};
use db::Connection;
use devices::outputs::Fittings;
use platform::settings::General;
use platform::shops::Shop;
use platform::{App, calendars};

use crate::pricing::Tariff;
use crate::space::Space;
use crate::{BookingRefusal, Spaces, policy};

pub struct Offer {
    pub space: Space,
    pub shop: Shop,
    pub calendar: Calendar,
    pub fittings: Fittings,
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
        Ok(Self { fittings: Fittings::of(connection, &[(shop.id, id)]).await?, space, shop, calendar })
    }

    pub fn tariff(&self) -> Tariff<'_> {
        Tariff { plan: &self.space.plan.0, zone: &self.shop.timezone, calendar: &self.calendar }
    }

    pub fn ensure_room_for(&self, persons: u32) -> Result<()> {
        if persons > self.space.capacity { Err(BookingRefusal::OverCapacity.into()) } else { Ok(()) }
    }

    /// The checks that a booking makes of its time, and a quote does not.
    pub fn ensure_bookable(&self, start: Moment, end: Moment, app: &App) -> Result<()> {
        let (now, horizon) = (app.clock.now(), app.settings::<General>().horizon());
        let refusal = if start < now - policy::LATE_START || end <= now {
            BookingRefusal::InThePast
        } else if start > now + horizon {
            BookingRefusal::TooFarAhead
        } else if !self.shop.is_open(start, end, &self.calendar) {
            BookingRefusal::ShopClosed
        } else {
            return Ok(());
        };
        Err(refusal.into())
    }
}
