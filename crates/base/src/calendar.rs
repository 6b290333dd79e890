//! Which kind of day a date is.

use std::collections::BTreeMap;

use jiff::civil::{Date, Weekday};

use crate::words;

words! {
    /// How a listed date departs from the ordinary week: a day off, or a make-up working day.
    pub enum DayKind { Holiday = "holiday", Workday = "workday" }
}

words! {
    pub enum Day {
        Monday = "mon",
        Tuesday = "tue",
        Wednesday = "wed",
        Thursday = "thu",
        Friday = "fri",
        Saturday = "sat",
        Sunday = "sun",
        Workday = "workday",
        Restday = "restday",
        Holiday = "holiday",
    }
}

/// The listed dates. An empty calendar is the ordinary week.
#[derive(Clone, Debug, Default)]
pub struct Calendar(BTreeMap<Date, DayKind>);

impl Calendar {
    pub fn is(&self, date: Date, day: Day) -> bool {
        let weekday = date.weekday();
        match day {
            Day::Monday => weekday == Weekday::Monday,
            Day::Tuesday => weekday == Weekday::Tuesday,
            Day::Wednesday => weekday == Weekday::Wednesday,
            Day::Thursday => weekday == Weekday::Thursday,
            Day::Friday => weekday == Weekday::Friday,
            Day::Saturday => weekday == Weekday::Saturday,
            Day::Sunday => weekday == Weekday::Sunday,
            Day::Holiday => self.0.get(&date) == Some(&DayKind::Holiday),
            Day::Workday => match self.0.get(&date) {
                Some(&kind) => kind == DayKind::Workday,
                None => !matches!(weekday, Weekday::Saturday | Weekday::Sunday),
            },
            Day::Restday => !self.is(date, Day::Workday),
        }
    }
}

impl FromIterator<(Date, DayKind)> for Calendar {
    fn from_iter<I: IntoIterator<Item = (Date, DayKind)>>(days: I) -> Self {
        Self(days.into_iter().collect())
    }
}
