//! The later times that a pickup can be booked into, each with so many places in a shop.

use std::fmt::{self, Display};
use std::str::FromStr;

use base::{Moment, Result, ShopId, Windowed, serde_as_text};
use db::params;
use platform::{App, Tx};

use super::Service;
use crate::PickupRefusal;
use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq)]
pub struct WindowId {
    pub shop: ShopId,
    pub start: Moment,
}

serde_as_text!(WindowId);

impl Display for WindowId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "win_{:x}_{}", self.start.millis(), self.shop)
    }
}

impl FromStr for WindowId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (start, shop) = text.strip_prefix("win_")?.split_once('_')?;
            Some(Self { shop: shop.parse().ok()?, start: Moment::from_millis(i64::from_str_radix(start, 16).ok()?) })
        };
        read().ok_or("expected the id of a window")
    }
}

#[derive(Clone, Copy)]
pub struct PickupWindow {
    pub id: WindowId,
    pub end: Moment,
    pub capacity: u32,
}

impl Service {
    /// Those that have not begun, the earliest first.
    pub(super) fn windows(&self, app: &App, now: Moment) -> Vec<PickupWindow> {
        let dates = std::iter::successors(Some(self.zone.local(now).date()), |date| date.tomorrow().ok());
        let mut windows = Vec::new();
        for date in dates.take(1 + app.settings::<Rules>().days_ahead as usize) {
            for recurring in &self.terms.windows.0 {
                let times = recurring.on(date, &self.zone, &self.calendar).filter(|&(start, _)| start > now);
                windows.extend(times.map(|(start, end)| PickupWindow {
                    id: WindowId { shop: self.shop.id, start },
                    end,
                    capacity: recurring.capacity,
                }));
            }
        }
        windows.sort_by_key(|window| window.id.start);
        windows.dedup_by_key(|window| window.id.start);
        windows
    }

    /// Refuses one that cannot be booked now.
    pub fn window(&self, app: &App, id: WindowId, now: Moment) -> Result<PickupWindow> {
        self.windows(app, now)
            .into_iter()
            .find(|window| window.id == id)
            .ok_or_else(|| PickupRefusal::WindowClosed.into())
    }
}

impl PickupWindow {
    pub async fn take_place(self, tx: &mut Tx) -> Result<()> {
        let sql = "insert into pickup_windows (shop_id, starts_at, capacity, booked) values ($1, $2, $3, 1)
                   on conflict (shop_id, starts_at) do update set capacity = $3, booked = pickup_windows.booked + 1
                   where pickup_windows.booked < $3";
        let is_taken = tx.execute(sql, params![self.id.shop, self.id.start, self.capacity]).await? == 1;
        if is_taken { Ok(()) } else { Err(PickupRefusal::WindowFull.into()) }
    }
}

impl WindowId {
    pub async fn give_place_back(self, tx: &mut Tx) -> Result<()> {
        let sql = "update pickup_windows set booked = booked - 1 where shop_id = $1 and starts_at = $2";
        tx.execute(sql, params![self.shop, self.start]).await.map(drop)
    }
}
