//! Properties of pricing. The worked examples run through the API, in the integration tests.

use base::{Day, DayKind, seconds};
use jiff::civil::date;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

#[derive(Debug)]
struct Case {
    plan: PlanTerms,
    zone: Zone,
    start: Moment,
    length: i64,
    persons: u32,
}

fn calendar() -> Calendar {
    let days =
        [(3, 7, DayKind::Workday), (3, 9, DayKind::Holiday), (10, 3, DayKind::Holiday), (11, 1, DayKind::Holiday)];
    days.into_iter().map(|(month, day, kind)| (date(2026, month, day), kind)).collect()
}

fn plan() -> impl Strategy<Value = PlanTerms> {
    let time = || (0..24, select(vec![0, 15, 30, 47])).prop_map(|(hour, minute)| format!("{hour:02}:{minute:02}"));
    let days = option::of(subsequence(vec!["mon", "sat", "sun", "workday", "restday", "holiday"], 1..3));
    let band = (days, time(), time(), 0..20_000)
        .prop_map(|(days, from, to, hourly)| json!({"days": days, "from": from, "to": to, "hourly": hourly}));
    let tiers = proptest::collection::btree_map(0..600, 0..150, 0..3).prop_map(|tiers| {
        Vec::from_iter(
            tiers.into_iter().rev().map(|(after, percent)| json!({"after_minutes": after, "percent": percent})),
        )
    });
    let first =
        option::of((1..200, 0..20_000).prop_map(|(minutes, price)| json!({"minutes": minutes, "price": price})));
    let per = select(vec!["space", "person"]);
    (0..20_000, per, select(vec![1, 7, 30, 60]), 0..150, first, vec(band, 0..4), tiers, 50..300, 1..500).prop_map(
        |(hourly, per, unit, minimum, first, bands, tiers, holiday, package_minutes)| {
            let plan = json!({
                "name": "Any", "hourly": hourly, "per": per, "unit_minutes": unit, "minimum_minutes": minimum,
                "first": first, "bands": bands, "tiers": tiers, "holiday_percent": holiday,
                "packages": [{"code": "block", "price": 9900, "minutes": package_minutes}],
            });
            serde_json::from_value(plan).unwrap()
        },
    )
}

/// Stays around the days on which these zones change their clocks, one of them by half an hour.
fn case() -> impl Strategy<Value = Case> {
    let zone = select(vec!["Asia/Shanghai", "America/Chicago", "Australia/Lord_Howe", "Asia/Kathmandu"]);
    let day = select(vec!["2026-03-07T00:00:00Z", "2026-10-02T00:00:00Z", "2026-10-31T00:00:00Z"]);
    (plan(), zone, day, 0..2 * 1440_i64, 1..=1440_i64, 1..6_u32).prop_map(
        |(plan, zone, day, offset, length, persons)| Case {
            plan,
            zone: zone.parse().unwrap(),
            start: day.parse::<Moment>().unwrap() + minutes(offset),
            length,
            persons,
        },
    )
}

impl Case {
    fn stay(&self, length: i64) -> Stay<'static> {
        Stay { start: self.start, end: self.start + minutes(length), persons: self.persons, package: None, extras: &[] }
    }

    fn price(&self, stay: Stay) -> Price {
        Tariff { plan: &self.plan, zone: &self.zone, calendar: &calendar() }.quote(stay).unwrap()
    }

    fn rounded_up(&self, length: i64) -> i64 {
        (length.max(0) as u32).next_multiple_of(self.plan.unit_minutes).into()
    }

    /// The rule as it is written, one minute at a time.
    fn minute_by_minute(&self, billed: std::ops::Range<i64>, with_first: bool) -> Money {
        let (plan, calendar) = (&self.plan, calendar());
        let first = plan.first.filter(|_| with_first);
        let first_minutes = first.map_or(1, |first| i128::from(first.minutes));
        let one_minute = |minute: i64| {
            let local = self.zone.local(self.start + minutes(minute));
            let rate = match first {
                Some(first) if minute < first.minutes.into() => i128::from(first.price.minor()) * 60 * 100,
                _ => {
                    let band = plan.bands.iter().find(|band| band.holds(local, &calendar));
                    let tier = plan.tiers.iter().find(|tier| minute >= tier.after_minutes.into());
                    i128::from(band.map_or(plan.hourly, |band| band.hourly).minor())
                        * i128::from(tier.map_or(100, |tier| tier.percent))
                        * first_minutes
                }
            };
            let holiday = if calendar.is(local.date(), Day::Holiday) { plan.holiday_percent } else { 100 };
            rate * i128::from(holiday) * i128::from(if plan.per == Per::Person { self.persons } else { 1 })
        };
        Money::rounded(billed.map(one_minute).sum(), 60 * 100 * 100 * first_minutes)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::with_cases(400) })]

    #[test]
    fn segments_cost_what_their_minutes_do(case in case()) {
        let floor = case.plan.minimum_minutes.max(case.plan.first.map_or(0, |first| first.minutes));
        let billed = case.rounded_up(case.length).max(floor.into());
        let price = case.price(case.stay(case.length));
        prop_assert_eq!(price.total(), case.minute_by_minute(0..billed, true));
        prop_assert_eq!(price.segments.iter().map(Segment::minutes).sum::<i64>(), billed);
    }

    #[test]
    fn time_beyond_a_package_has_no_minimum_and_no_first_block(case in case()) {
        let (code, covered) = (case.plan.packages[0].code.clone(), i64::from(case.plan.packages[0].minutes.unwrap()));
        let beyond = case.minute_by_minute(covered..covered + case.rounded_up(case.length - covered), false);
        let price = case.price(Stay { package: Some(&code), ..case.stay(case.length) });
        prop_assert_eq!(price.total(), Money::from_minor(9900) + beyond);
    }

    #[test]
    fn an_extension_is_rated_like_time_beyond_a_package(case in case(), extra in 1..300_i64) {
        let booked = case.price(case.stay(case.length));
        let covered = booked.segments.iter().map(Segment::minutes).sum::<i64>();
        let beyond = case.minute_by_minute(covered..covered + case.rounded_up(case.length + extra - covered), false);
        let tariff = Tariff { plan: &case.plan, zone: &case.zone, calendar: &calendar() };
        let lines = tariff.extension(case.stay(case.length), &booked.lines, case.stay(case.length + extra).end);
        prop_assert_eq!(Line::total(&lines), beyond);
    }

    #[test]
    fn staying_longer_never_costs_less(case in case(), shorter_by in 0..300_i64) {
        let shorter = case.stay((case.length - shorter_by).max(1));
        prop_assert!(case.price(shorter).total() <= case.price(case.stay(case.length)).total());
    }

    #[test]
    fn finishing_early_costs_between_the_fee_and_the_booked_price(case in case(), early in 0..900_i64, used in 0..86_400_i64) {
        let (booked, from) = (case.price(case.stay(case.length)), case.start - seconds(early));
        let tariff = Tariff { plan: &case.plan, zone: &case.zone, calendar: &calendar() };
        let used = tariff.used(case.stay(case.length), from, from + seconds(used)).unwrap();
        let total = Line::total(&early_finish(used, booked.lines.clone(), booked.total().percent(50)));
        prop_assert!(booked.total().percent(50) <= total && total <= booked.total());
    }
}

#[test]
fn overtime_is_free_within_the_grace_and_counted_from_the_end_after_it() {
    let plan = json!({"name": "Any", "hourly": 0, "overtime_per_minute": 100, "grace_minutes": 5});
    let plan = serde_json::from_value(plan).unwrap();
    let charge = |elapsed| overtime(&plan, seconds(elapsed)).map(|line| line.amount.minor());
    assert_eq!([0, 300, 301, 360, 361].map(charge), [None, None, Some(600), Some(600), Some(700)]);
}
