//! A rate plan as its owner wrote it.

use std::collections::HashSet;

use base::{Day, Money, Name, Result, TimeOfDay, Windowed, ensure_valid, words};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const DAY_MINUTES: u32 = 24 * 60;
const HIGHEST_PERCENT: u32 = 1000;
const LONGEST_LIST: usize = 50;

words! {
    #[derive(Default)]
    pub enum Per { #[default] Space = "space", Person = "person" }
}

words! {
    #[derive(Default)]
    pub enum EarlyFinish { #[default] ChargeBooked = "charge_booked", ChargeUsed = "charge_used" }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanTerms {
    pub name: Name,
    pub hourly: Money,
    #[serde(default)]
    pub per: Per,
    /// Time is rounded up to this.
    #[serde(default = "one")]
    pub unit_minutes: u32,
    #[serde(default)]
    pub minimum_minutes: u32,
    pub first: Option<First>,
    /// The first band that holds a minute gives its rate.
    #[serde(default)]
    pub bands: Vec<Band>,
    #[serde(default)]
    pub tiers: Vec<Tier>,
    #[serde(default = "hundred")]
    pub holiday_percent: u32,
    #[serde(default)]
    pub extras: Vec<Extra>,
    #[serde(default)]
    pub packages: Vec<Package>,
    /// With 0, a visit ends by itself at the booked end.
    #[serde(default)]
    pub overtime_per_minute: Money,
    #[serde(default)]
    pub grace_minutes: u32,
    #[serde(default)]
    pub deposit: Money,
    #[serde(default)]
    pub early_finish: EarlyFinish,
}

fn one() -> u32 {
    1
}

fn hundred() -> u32 {
    100
}

/// A first stretch that is charged whole, at one price.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct First {
    pub minutes: u32,
    pub price: Money,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<Vec<Day>>,
    pub from: TimeOfDay,
    pub to: TimeOfDay,
    pub hourly: Money,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub after_minutes: u32,
    pub percent: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    pub code: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    #[serde(default)]
    pub hourly: Money,
    #[serde(default)]
    pub per_person: Money,
    /// An optional extra applies only if the request names its code.
    #[serde(default)]
    pub optional: bool,
}

/// A flat price for a booking that starts inside the window.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Package {
    pub code: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    pub price: Money,
    /// Without it, the package lasts to the end of its window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<Vec<Day>>,
    #[serde(default)]
    pub from: TimeOfDay,
    #[serde(default)]
    pub to: TimeOfDay,
}

impl Windowed for Band {
    fn window(&self) -> (Option<&[Day]>, TimeOfDay, TimeOfDay) {
        (self.days.as_deref(), self.from, self.to)
    }
}

impl Windowed for Package {
    fn window(&self) -> (Option<&[Day]>, TimeOfDay, TimeOfDay) {
        (self.days.as_deref(), self.from, self.to)
    }
}

impl PlanTerms {
    pub fn validate(&self) -> Result<()> {
        let up_to_a_day = |field: &str, minutes: u32| {
            ensure_valid(minutes <= DAY_MINUTES, field, "At most 1,440 minutes.", "最多 1440 分钟。")
        };
        let some_of_a_day = |field: &str, minutes: u32| {
            ensure_valid(
                (1..=DAY_MINUTES).contains(&minutes),
                field,
                "From 1 to 1,440 minutes.",
                "应在 1 到 1440 分钟之间。",
            )
        };
        let percent = |field: &str, percent: u32| {
            ensure_valid(percent <= HIGHEST_PERCENT, field, "At most 1,000%.", "最高 1000%。")
        };
        let unique = |field: &str, is_new: bool| ensure_valid(is_new, field, "This is listed twice.", "这一项重复了。");

        some_of_a_day("unit_minutes", self.unit_minutes)?;
        up_to_a_day("minimum_minutes", self.minimum_minutes)?;
        up_to_a_day("grace_minutes", self.grace_minutes)?;
        percent("holiday_percent", self.holiday_percent)?;
        self.first.map_or(Ok(()), |first| some_of_a_day("first.minutes", first.minutes))?;
        let lists = [self.bands.len(), self.tiers.len(), self.extras.len(), self.packages.len()];
        for (field, length) in ["bands", "tiers", "extras", "packages"].into_iter().zip(lists) {
            ensure_valid(length <= LONGEST_LIST, field, "At most 50 of these.", "最多 50 项。")?;
        }

        let (mut thresholds, mut extra_codes, mut package_codes) = (HashSet::new(), HashSet::new(), HashSet::new());
        for (index, band) in self.bands.iter().enumerate() {
            band.validate_days(format_args!("bands[{index}]"))?;
        }
        for (index, tier) in self.tiers.iter().enumerate() {
            up_to_a_day(&format!("tiers[{index}].after_minutes"), tier.after_minutes)?;
            unique(&format!("tiers[{index}].after_minutes"), thresholds.insert(tier.after_minutes))?;
            percent(&format!("tiers[{index}].percent"), tier.percent)?;
        }
        for (index, extra) in self.extras.iter().enumerate() {
            unique(&format!("extras[{index}].code"), extra_codes.insert(&extra.code))?;
        }
        for (index, package) in self.packages.iter().enumerate() {
            unique(&format!("packages[{index}].code"), package_codes.insert(&package.code))?;
            package.validate_days(format_args!("packages[{index}]"))?;
            package.minutes.map_or(Ok(()), |minutes| some_of_a_day(&format!("packages[{index}].minutes"), minutes))?;
        }
        Ok(())
    }
}
