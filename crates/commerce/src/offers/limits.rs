//! Where and when a coupon or a card works.

use base::{Calendar, Day, Moment, Name, Result, ShopId, ensure_valid};
use db::Connection;
use jiff::civil::Date;
use platform::staff::Reach;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const LONGEST_LIST: usize = 50;
const MOST_VALID_DAYS: u32 = 3650;

/// Whatever is absent is not limited. Days and dates are those on which a booking starts, in the shop's zone.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    #[serde(default)]
    pub shop_ids: Reach,
    pub space_kinds: Option<Vec<Name>>,
    pub days: Option<Vec<Day>>,
    #[schema(value_type = Option<String>, format = Date)]
    pub from: Option<Date>,
    /// The last day.
    #[schema(value_type = Option<String>, format = Date)]
    pub until: Option<Date>,
}

/// What a coupon or a card is wanted for.
#[derive(Clone, Copy)]
pub struct Purpose<'a> {
    pub shop_id: ShopId,
    pub space_kind: &'a Name,
    pub date: Date,
    pub calendar: &'a Calendar,
}

impl Limits {
    pub async fn validate(&self, connection: &mut Connection) -> Result<()> {
        let lists = [
            ("limits.shop_ids", self.shop_ids.0.as_ref().map(|shops| shops.len().min(1))),
            ("limits.space_kinds", self.space_kinds.as_ref().map(Vec::len)),
            ("limits.days", self.days.as_ref().map(Vec::len)),
        ];
        for (field, length) in lists {
            let is_usable = length.is_none_or(|length| (1..=LONGEST_LIST).contains(&length));
            ensure_valid(
                is_usable,
                field,
                "Choose 1 to 50, or leave this out for no limit.",
                "请选择 1 到 50 项；不限则不用填写。",
            )?;
        }
        let is_in_order = self.from.zip(self.until).is_none_or(|(from, until)| from <= until);
        ensure_valid(
            is_in_order,
            "limits.until",
            "The last day cannot come before the first.",
            "截止日期不能早于开始日期。",
        )?;
        self.shop_ids.validate(connection, "limits.shop_ids").await
    }

    pub fn allow(&self, Purpose { shop_id, space_kind, date, calendar }: Purpose) -> bool {
        self.shop_ids.covers(shop_id)
            && self.space_kinds.as_ref().is_none_or(|kinds| kinds.contains(space_kind))
            && self.days.as_ref().is_none_or(|days| days.iter().any(|&day| calendar.is(date, day)))
            && self.from.is_none_or(|from| from <= date)
            && self.until.is_none_or(|until| date <= until)
    }
}

pub fn validate_valid_days(valid_days: Option<u32>) -> Result<()> {
    let is_in_range = valid_days.is_none_or(|days| (1..=MOST_VALID_DAYS).contains(&days));
    ensure_valid(is_in_range, "valid_days", "From 1 to 3,650 days.", "应在 1 到 3650 天之间。")
}

pub fn expiry(received_at: Moment, valid_days: Option<u32>) -> Option<Moment> {
    valid_days.map(|count| received_at + base::days(count.into()))
}
