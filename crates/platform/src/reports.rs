//! What every report and export shares: which shops it covers, and which of their local days.

use base::{Found, Moment, Phrase, Refusal, Result, ShopId, Zone, ensure_valid};
use db::{Connection, params};
use jiff::civil::Date;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::heavy::Lane;
use crate::shops::Shop;
use crate::staff::{Reach, Staff};

const MOST_DAYS: usize = 366;
const USUAL_DAYS: i64 = 30;

/// For figures that someone waits for on a screen.
pub static REPORTING: Lane = Lane::new(2);

/// Local days, both included.
#[derive(Clone, Copy)]
pub struct Period {
    pub from: Date,
    pub to: Date,
}

impl Period {
    /// An end that is left out lies beyond any record.
    pub fn of_any_length(from: Option<Date>, to: Option<Date>) -> Result<Self> {
        let (first, last) = (Date::constant(1970, 1, 1), Date::constant(8000, 1, 1));
        let (from, to) = (from.unwrap_or(first), to.unwrap_or(last));
        for (field, date) in [("from", from), ("to", to)] {
            ensure_valid((first..=last).contains(&date), field, "That date is out of range.", "日期超出了范围。")?;
        }
        ensure_valid(from <= to, "to", "The last day cannot come before the first.", "结束日期不能早于开始日期。")?;
        Ok(Self { from, to })
    }

    pub fn new(from: Date, to: Date) -> Result<Self> {
        let period = Self::of_any_length(Some(from), Some(to))?;
        if period.days().nth(MOST_DAYS).is_some() {
            let detail = Phrase::new(format!("Choose at most {MOST_DAYS} days."), format!("最多可选 {MOST_DAYS} 天。"));
            return Err(Refusal::invalid("to", detail).into());
        }
        Ok(period)
    }

    pub fn day(date: Date) -> Self {
        Self { from: date, to: date }
    }

    pub fn days(self) -> impl Iterator<Item = Date> {
        std::iter::successors(Some(self.from), |date| date.tomorrow().ok()).take_while(move |date| *date <= self.to)
    }

    /// Its start and end where the clocks follow `zone`.
    pub fn bounds(self, zone: &Zone) -> (Moment, Moment) {
        let day = |date| zone.day(date).expect("a period stays within the calendar");
        (day(self.from).0, day(self.to).1)
    }
}

/// The caller's shops, retired ones too, or the one of them that was asked for.
pub struct Scope {
    pub shops: Vec<Shop>,
    pub reach: Reach,
}

impl Scope {
    pub async fn load(connection: &mut Connection, reach: &Reach, only: Option<ShopId>) -> Result<Self> {
        only.map_or(Ok(()), |shop| reach.ensure(shop))?;
        let reach = only.map_or_else(|| reach.clone(), |shop| Reach(Some(vec![shop])));
        let shops: Vec<Shop> =
            connection.all(&format!("where {} order by id", reach.condition("id")), params![]).await?;
        (only.is_none() || !shops.is_empty()).then_some(()).found()?;
        Ok(Self { shops, reach })
    }

    pub fn shop(&self, id: ShopId) -> Option<&Shop> {
        self.shops.binary_search_by_key(&id, |shop| shop.id).ok().map(|index| &self.shops[index])
    }

    /// The zone of what belongs to no shop, such as a member: that of the first shop.
    pub fn home_zone(&self) -> Zone {
        self.shops.first().map_or_else(Zone::mainland_china, |shop| shop.timezone.clone())
    }

    /// From when `period` has begun in one of the shops until it has ended in all.
    fn bounds(&self, period: Period) -> (Moment, Moment) {
        let each = self.shops.iter().map(|shop| period.bounds(&shop.timezone));
        each.fold(period.bounds(&self.home_zone()), |(start, end), own| (start.min(own.0), end.max(own.1)))
    }

    /// The shops, grouped so that each group shares its days.
    pub fn by_zone(&self) -> Vec<(&Zone, Reach)> {
        let mut groups: Vec<(&Zone, Vec<ShopId>)> = Vec::new();
        for shop in &self.shops {
            match groups.iter_mut().find(|(zone, _)| **zone == shop.timezone) {
                Some((_, shops)) => shops.push(shop.id),
                None => groups.push((&shop.timezone, vec![shop.id])),
            }
        }
        groups.into_iter().map(|(zone, shops)| (zone, Reach(Some(shops)))).collect()
    }

    /// SQL that holds where the column `shop` is in scope and the column `time` is in that shop's `period`.
    /// What belongs to no shop is in the scope of all shops.
    pub fn condition(&self, shop: &str, time: &str, period: Period) -> String {
        let ((start, end), zones) = (self.bounds(period), self.by_zone());
        let outer_bounds = format!("{time} >= {} and {time} < {}", start.millis(), end.millis());
        if zones.len() <= 1 {
            return format!("{outer_bounds} and {}", self.reach.condition(shop));
        }
        let during = |place: String, zone: &Zone| {
            let (start, end) = period.bounds(zone);
            format!("{place} and {time} >= {} and {time} < {}", start.millis(), end.millis())
        };
        let nowhere = if self.reach.is_everywhere() { format!("{shop} is null") } else { "false".into() };
        let in_shops = zones.into_iter().map(|(zone, shops)| during(shops.condition(shop), zone));
        let cases = Vec::from_iter(in_shops.chain([during(nowhere, &self.home_zone())])).join(" or ");
        // Only the outer bounds can use an index.
        format!("{outer_bounds} and case when {cases} then true else false end")
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct ReportFilter {
    /// The first day, in each shop's zone. By default the period has 30 days; it can have 366.
    #[param(value_type = Option<String>, format = Date)]
    from: Option<Date>,
    /// The last day, which is included. Today by default.
    #[param(value_type = Option<String>, format = Date)]
    to: Option<Date>,
    shop_id: Option<ShopId>,
}

impl ReportFilter {
    pub async fn resolve<R>(self, staff: &Staff<R>) -> Result<(Scope, Period)> {
        let scope = Scope::load(&mut staff.app.db.read().await?, staff.reach(), self.shop_id).await?;
        let to = self.to.unwrap_or_else(|| scope.home_zone().local(staff.app.clock.now()).date());
        let from = self.from.unwrap_or(to.saturating_sub(jiff::Span::new().days(USUAL_DAYS - 1)));
        Ok((scope, Period::new(from, to)?))
    }
}
