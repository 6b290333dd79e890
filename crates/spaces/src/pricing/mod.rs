//! What a stay costs. Pure, exact and without floating point.

mod plan;
mod segments;
#[cfg(test)]
mod tests;

use base::{Calendar, Duration, Moment, Money, Name, Result, Windowed, Zone, ensure_valid, minutes, words};
use commerce::offers::{Billed, BilledPackage};
use commerce::orders::Line;
pub use plan::{EarlyFinish, Package, PlanTerms};
use plan::{Extra, Per};
pub use segments::Segment;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{BookingRefusal, policy};

words! {
    pub enum LineKind {
        Time = "time",
        Package = "package",
        Extra = "extra",
        Extension = "extension",
        Overtime = "overtime",
        Damage = "damage",
        CancellationFee = "cancellation_fee",
        /// Raises a booking that was shortened or finished early to what cancelling would have cost.
        MinimumCharge = "minimum_charge",
    }
}

/// A plan in the place where it applies.
#[derive(Clone, Copy)]
pub struct Tariff<'a> {
    pub plan: &'a PlanTerms,
    pub zone: &'a Zone,
    pub calendar: &'a Calendar,
}

#[derive(Clone, Copy)]
pub struct Stay<'a> {
    pub start: Moment,
    pub end: Moment,
    pub persons: u32,
    pub package: Option<&'a Name>,
    pub extras: &'a [Name],
}

impl Stay<'_> {
    /// With no package and no optional extras.
    pub fn plain(start: Moment, end: Moment, persons: u32) -> Self {
        Self { start, end, persons, package: None, extras: &[] }
    }

    pub fn validate(self) -> Result<()> {
        validate_span(self.start, self.end)?;
        let is_short_enough = self.end - self.start <= policy::LONGEST_BOOKING;
        ensure_valid(is_short_enough, "end", "A booking lasts at most 24 hours.", "单次预订最长 24 小时。")?;
        ensure_valid(self.persons >= 1, "persons", "A booking is for at least one person.", "人数至少为 1。")
    }
}

pub fn validate_span(start: Moment, end: Moment) -> Result<()> {
    for (field, moment) in [("start", start), ("end", end)] {
        ensure_valid(moment == moment.floor_minute(), field, "Choose a whole minute.", "请选择整分钟的时间。")?;
    }
    ensure_valid(start < end, "end", "The end must come after the start.", "结束时间必须晚于开始时间。")
}

pub struct Price {
    pub lines: Vec<Line>,
    /// Which rate applied when.
    pub segments: Vec<Segment>,
}

impl Price {
    pub fn total(&self) -> Money {
        Line::total(&self.lines)
    }
}

#[derive(Serialize, ToSchema)]
pub struct CheaperPackage {
    code: Name,
    name: Option<Name>,
    /// The whole stay's total with this package.
    pub total: Money,
}

impl<'a> Tariff<'a> {
    /// Prices a stay that a guest asks for, refusing one that makes no sense.
    pub fn quote(self, stay: Stay) -> Result<Price> {
        stay.validate()?;
        let is_offered = |code: &Name| self.plan.extras.iter().any(|extra| extra.code == *code);
        let are_offered = stay.extras.len() <= self.plan.extras.len() && stay.extras.iter().all(is_offered);
        ensure_valid(are_offered, "extras", "This space has no such extra.", "这个空间没有所选的附加项目。")?;

        let price = self.price(stay)?;
        let is_payable = price.total() + self.plan.deposit <= Money::LIMIT;
        ensure_valid(is_payable, "end", "That would cost more than one order can hold.", "金额超过了单笔订单的上限。")?;
        Ok(price)
    }

    pub fn price(self, stay: Stay) -> Result<Price> {
        let elapsed = self.round_up(stay.end.started_minutes_since(stay.start));
        let mut price = match stay.package {
            Some(code) => self.package_price(stay, code).ok_or(BookingRefusal::PackageUnavailable)?,
            None => {
                let segments = segments::rate(self, stay, 0..self.billed_minutes(elapsed), self.plan.first);
                Price { lines: vec![time_line(&segments)], segments }
            }
        };
        price.lines.extend(self.extras(stay).map(|extra| extra_line(extra, elapsed, stay.persons)));
        Ok(price)
    }

    /// What it costs to go on from the end of `booked` to `end`. Like time beyond a package, it has no minimum and no
    /// first block, and minutes that the `lines` have already paid for are not charged again.
    pub fn extension(self, booked: Stay, lines: &[Line], end: Moment) -> Vec<Line> {
        let [before, after] = [booked.end, end].map(|until| until.started_minutes_since(booked.start));
        let covered = time_lines(lines).filter_map(|line| line.minutes).sum::<i64>().max(before);
        let rated = segments::rate(self, booked, covered..covered + self.round_up((after - covered).max(0)), None);
        let time = Line { kind: LineKind::Extension.into(), ..time_line(&rated) };
        let extras =
            self.extras(booked).map(|extra| extra_line(extra, self.round_up(after) - self.round_up(before), 0));
        [time].into_iter().chain(extras).filter(|line| line.amount.is_positive()).collect()
    }

    /// A minute of a card or a coupon covers one person, under a plan that charges for each.
    pub fn billed(self, lines: &[Line], persons: u32) -> Billed<'_> {
        let (seats, package) = (self.seats(persons), lines.iter().find(|line| line.is(LineKind::Package)));
        Billed {
            total: Line::total(lines),
            time: time_lines(lines).map(|line| line.amount).sum(),
            minutes: time_lines(lines).filter_map(|line| line.minutes).sum::<i64>() * seats,
            package: package.and_then(|line| {
                Some(BilledPackage { code: line.code.as_ref()?, price: line.amount, minutes: line.minutes? * seats })
            }),
        }
    }

    fn seats(self, persons: u32) -> i64 {
        if self.plan.per == Per::Person { persons.into() } else { 1 }
    }

    /// The minutes that a package would buy from `start`, counted as [`Self::billed`] counts them.
    pub fn package_minutes(self, code: &Name, start: Moment, persons: u32) -> Option<i64> {
        let price = self.package_price(Stay::plain(start, start, persons), code)?;
        Some(self.billed(&price.lines, persons).package?.minutes)
    }

    fn extras(self, stay: Stay<'a>) -> impl Iterator<Item = &'a Extra> {
        self.plan.extras.iter().filter(|extra| !extra.optional || stay.extras.contains(&extra.code))
    }

    fn package_price(self, stay: Stay, code: &Name) -> Option<Price> {
        let package = self.plan.packages.iter().find(|package| package.code == *code)?;
        let window_end = package.end_of(stay.start, self.zone, self.calendar)?;
        let covered = package.minutes.map_or(window_end.started_minutes_since(stay.start), i64::from);
        let beyond = self.round_up(stay.end.started_minutes_since(stay.start + minutes(covered)));
        let rated = segments::rate(self, stay, covered..covered + beyond, None);

        let flat = Line::new(LineKind::Package, package.price);
        let mut lines =
            vec![Line { code: Some(code.clone()), name: package.name.clone(), minutes: Some(covered), ..flat }];
        lines.extend((beyond > 0).then(|| time_line(&rated)));
        Some(Price { lines, segments: [vec![Segment::package(stay.start, covered, package.price)], rated].concat() })
    }

    /// The package that would make this stay cheapest, if that is less than `total`.
    pub fn cheaper_package(self, stay: Stay, total: Money) -> Option<CheaperPackage> {
        let priced = |Package { code, name, .. }: &Package| {
            let total = self.price(Stay { package: Some(code), ..stay }).ok()?.total();
            Some(CheaperPackage { code: code.clone(), name: name.clone(), total })
        };
        self.plan.packages.iter().filter_map(priced).filter(|offer| offer.total < total).min_by_key(|offer| offer.total)
    }

    /// The price of the time from `from` to `to` alone, on the terms of `booked`.
    pub fn used(self, booked: Stay, from: Moment, to: Moment) -> Option<Vec<Line>> {
        // A package's window was judged by the booked start, and early minutes must not move it.
        let start = if booked.package.is_some() { booked.start } else { from };
        self.price(Stay { start, end: to, ..booked }).ok().map(|price| price.lines)
    }

    /// The most minutes that cost what `length` minutes do, for a stay without a package.
    pub fn covered_by(self, length: i64) -> i64 {
        let (billed, unit) = (self.billed_minutes(length), i64::from(self.plan.unit_minutes));
        billed / unit * unit
    }

    fn billed_minutes(self, length: i64) -> i64 {
        let first = self.plan.first.map_or(0, |first| first.minutes);
        self.round_up(length).max(self.plan.minimum_minutes.max(first).into())
    }

    fn round_up(self, minutes: i64) -> i64 {
        let unit = i64::from(self.plan.unit_minutes);
        (minutes + unit - 1) / unit * unit
    }
}

/// Adds a minimum charge to `lines` that come to less than `least`.
pub fn at_least(mut lines: Vec<Line>, least: Money) -> Vec<Line> {
    let shortfall = least - Line::total(&lines);
    lines.extend(shortfall.is_positive().then(|| Line::new(LineKind::MinimumCharge, shortfall)));
    lines
}

/// The bill for finishing early: what was `used`, but never above what was `booked` nor below `least`.
pub fn early_finish(used: Vec<Line>, booked: Vec<Line>, least: Money) -> Vec<Line> {
    let bill = at_least(used, least);
    if Line::total(&bill) <= Line::total(&booked) { bill } else { booked }
}

fn time_lines(lines: &[Line]) -> impl Iterator<Item = &Line> {
    lines
        .iter()
        .filter(|line| [LineKind::Time, LineKind::Package, LineKind::Extension].into_iter().any(|kind| line.is(kind)))
}

fn extra_line(extra: &Extra, minutes: i64, persons: u32) -> Line {
    Line {
        code: Some(extra.code.clone()),
        name: extra.name.clone(),
        minutes: extra.hourly.is_positive().then_some(minutes),
        ..Line::new(LineKind::Extra, extra.hourly.pro_rata(minutes, 60) + extra.per_person.times(persons.into()))
    }
}

fn time_line(segments: &[Segment]) -> Line {
    let billed = segments.iter().map(Segment::minutes).sum();
    Line { minutes: Some(billed), ..Line::new(LineKind::Time, segments::sum(segments)) }
}

/// Past the grace, every started minute since the booked end is charged.
pub fn overtime(plan: &PlanTerms, overstayed: Duration) -> Option<Line> {
    let started = (overstayed.as_millis() as i64 + 59_999) / 60_000;
    let line =
        Line { minutes: Some(started), ..Line::new(LineKind::Overtime, plan.overtime_per_minute.times(started)) };
    (overstayed > minutes(plan.grace_minutes.into())).then_some(line)
}
