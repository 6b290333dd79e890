//! What a stay costs. Pure, exact and without floating point.

mod plan;
mod segments;
#[cfg(test)]
mod tests;

use base::{Calendar, Duration, Moment, Money, Name, Result, Windowed, Zone, ensure_valid, minutes, words};
use commerce::orders::Line;
pub use plan::{EarlyFinish, Package, PlanTerms};
pub use segments::Segment;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{BookingRefusal, policy};

words! {
    pub enum LineKind {
        Time = "time",
        Package = "package",
        Extra = "extra",
        Overtime = "overtime",
        CancellationFee = "cancellation_fee",
        /// Raises a visit that was finished early to what cancelling would have cost.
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
    total: Money,
}

impl Tariff<'_> {
    /// Prices a stay that a guest asks for, refusing one that makes no sense.
    pub fn quote(self, stay: Stay) -> Result<Price> {
        for (field, moment) in [("start", stay.start), ("end", stay.end)] {
            ensure_valid(moment == moment.floor_minute(), field, "Choose a whole minute.", "请选择整分钟的时间。")?;
        }
        ensure_valid(stay.start < stay.end, "end", "The end must come after the start.", "结束时间必须晚于开始时间。")?;
        let is_short_enough = stay.end - stay.start <= policy::LONGEST_BOOKING;
        ensure_valid(is_short_enough, "end", "A booking lasts at most 24 hours.", "单次预订最长 24 小时。")?;
        ensure_valid(stay.persons >= 1, "persons", "A booking is for at least one person.", "人数至少为 1。")?;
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
                let first = self.plan.first.map_or(0, |first| first.minutes);
                let billed = elapsed.max(self.plan.minimum_minutes.max(first).into());
                let segments = segments::rate(self, stay, 0..billed, self.plan.first);
                Price { lines: vec![time_line(&segments)], segments }
            }
        };
        let extras = self.plan.extras.iter().filter(|extra| !extra.optional || stay.extras.contains(&extra.code));
        price.lines.extend(extras.map(|extra| {
            let by_time = Money::rounded(i128::from(extra.hourly.minor()) * i128::from(elapsed), 60);
            Line {
                code: Some(extra.code.clone()),
                name: extra.name.clone(),
                minutes: extra.hourly.is_positive().then_some(elapsed),
                ..Line::new(LineKind::Extra, by_time + extra.per_person.times(stay.persons.into()))
            }
        }));
        Ok(price)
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

    /// The bill under `charge_used` for a guest who was there from `from` to `to`.
    pub fn early_finish(self, booked: Stay, booked_lines: &[Line], from: Moment, to: Moment) -> Vec<Line> {
        // A package's window was judged by the booked start, and early minutes must not move it.
        let start = if booked.package.is_some() { booked.start } else { from };
        let booked_total = Line::total(booked_lines);
        let used = self.price(Stay { start, end: to, ..booked }).ok().filter(|used| used.total() < booked_total);
        let Some(Price { mut lines, .. }) = used else { return booked_lines.to_vec() };
        let shortfall = booked_total.percent(policy::CANCELLATION_PERCENT) - Line::total(&lines);
        lines.extend(shortfall.is_positive().then(|| Line::new(LineKind::MinimumCharge, shortfall)));
        lines
    }

    fn round_up(self, minutes: i64) -> i64 {
        let unit = i64::from(self.plan.unit_minutes);
        (minutes + unit - 1) / unit * unit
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
