//! Cuts billed time into stretches that each have one rate, so that the work follows the rates and not the minutes.

use std::ops::Range;

use base::{Day, Moment, Money, TimeOfDay, Windowed, minutes, words};
use serde::Serialize;
use utoipa::ToSchema;

use super::plan::{First, Per};
use super::{Stay, Tariff};

words! {
    pub enum Rate { First = "first", Standard = "standard", Band = "band", Package = "package" }
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Segment {
    start: Moment,
    end: Moment,
    minutes: i64,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = SegmentTerms)]
struct Terms {
    rate: Rate,
    /// For `standard` and `band`.
    #[serde(skip_serializing_if = "Option::is_none")]
    hourly: Option<Money>,
    /// For `first` and `package`: the price of the whole block.
    #[serde(skip_serializing_if = "Option::is_none")]
    price: Option<Money>,
    /// How many minutes `hourly` or `price` buys.
    #[serde(skip)]
    per_minutes: i64,
    tier_percent: u32,
    holiday_percent: u32,
    /// 1 unless the plan is per person.
    persons: u32,
}

impl Terms {
    fn block(rate: Rate, price: Money, per_minutes: i64) -> Self {
        Self {
            rate,
            hourly: None,
            price: Some(price),
            per_minutes,
            tier_percent: 100,
            holiday_percent: 100,
            persons: 1,
        }
    }
}

impl Segment {
    pub fn package(start: Moment, covered: i64, price: Money) -> Self {
        Self {
            start,
            end: start + minutes(covered),
            minutes: covered,
            terms: Terms::block(Rate::Package, price, covered),
        }
    }

    pub fn minutes(&self) -> i64 {
        self.minutes
    }
}

/// Rates the `billed` minutes, which count from the stay's start.
pub fn rate(tariff: Tariff, stay: Stay, billed: Range<i64>, first: Option<First>) -> Vec<Segment> {
    let Tariff { plan, zone, calendar } = tariff;
    let mut segments: Vec<Segment> = Vec::new();
    let mut minute = billed.start;
    while minute < billed.end {
        let start = stay.start + minutes(minute);
        let local = zone.local(start);

        let mut terms = match first.filter(|first| minute < first.minutes.into()) {
            Some(first) => Terms::block(Rate::First, first.price, first.minutes.into()),
            None => {
                let band = plan.bands.iter().find(|band| band.holds(local, calendar));
                let reached = plan.tiers.iter().filter(|tier| minute >= tier.after_minutes.into());
                Terms {
                    hourly: Some(band.map_or(plan.hourly, |band| band.hourly)),
                    price: None,
                    tier_percent: reached.max_by_key(|tier| tier.after_minutes).map_or(100, |tier| tier.percent),
                    ..Terms::block(band.map_or(Rate::Standard, |_| Rate::Band), Money::ZERO, 60)
                }
            }
        };
        terms.holiday_percent = if calendar.is(local.date(), Day::Holiday) { plan.holiday_percent } else { 100 };
        terms.persons = if plan.per == Per::Person { stay.persons } else { 1 };

        // The rate can change only at one of these.
        let clock_edges = plan.bands.iter().flat_map(|band| [band.from, band.to]).chain([TimeOfDay::MIDNIGHT]);
        let stay_edges = plan.tiers.iter().map(|tier| tier.after_minutes).chain(first.map(|first| first.minutes));
        let length = clock_edges
            .map(|edge| TimeOfDay::of(local).minutes_until(edge))
            .chain(stay_edges.map(|edge| i64::from(edge) - minute))
            .chain(zone.next_change(start).map(|change| change.started_minutes_since(start)))
            .filter(|&length| length > 0)
            .fold(billed.end - minute, i64::min);

        let end = start + minutes(length);
        match segments.last_mut().filter(|last| last.terms == terms) {
            Some(last) => (last.end, last.minutes) = (end, last.minutes + length),
            None => segments.push(Segment { start, end, minutes: length, terms }),
        }
        minute += length;
    }
    segments
}

/// Sums exactly over a common denominator, and rounds once.
pub fn sum(segments: &[Segment]) -> Money {
    let first = segments.first().filter(|segment| segment.terms.rate == Rate::First);
    let common_minutes = 60 * first.map_or(1, |segment| segment.terms.per_minutes);
    let numerator = |Segment { minutes, terms, .. }: &Segment| {
        let amount = terms.hourly.or(terms.price).unwrap_or_default().minor();
        let multipliers = [terms.tier_percent, terms.holiday_percent, terms.persons].map(i64::from);
        [amount, *minutes, common_minutes / terms.per_minutes]
            .into_iter()
            .chain(multipliers)
            .map(i128::from)
            .product::<i128>()
    };
    Money::rounded(segments.iter().map(numerator).sum(), i128::from(common_minutes) * 100 * 100)
}
