//! What a loan costs in money and in credit. It follows from the facts alone, so a corrected fact corrects it all.

use base::{Duration, Money, days, words};
use commerce::orders::Line;

use crate::credit::CreditReason;
use crate::rules::{Rules, Terms};

words! {
    pub enum LineKind { Fine = "fine", Compensation = "compensation" }
}

#[derive(Default)]
pub struct Conduct {
    pub is_no_show: bool,
    /// Past the due time, without the server's outages.
    pub late_by: Duration,
    pub is_lost_or_damaged: bool,
    pub has_blocked_cell: bool,
    pub has_returned: bool,
}

pub fn started_days(span: Duration) -> i64 {
    let day = days(1).as_millis();
    ((span.as_millis().max(0) + day - 1) / day) as i64
}

pub fn compensation(terms: Terms, price: Option<Money>) -> Money {
    price.unwrap_or(terms.compensation)
}

impl Conduct {
    pub fn lines(&self, terms: Terms, price: Option<Money>) -> Vec<Line> {
        let fine = terms.daily_fine.times(started_days(self.late_by));
        let fine = price.map_or(fine, |price| fine.min(price));
        let compensation = if self.is_lost_or_damaged { compensation(terms, price) } else { Money::ZERO };
        let lines = [Line::new(LineKind::Fine, fine), Line::new(LineKind::Compensation, compensation)];
        lines.into_iter().filter(|line| line.amount.is_positive()).collect()
    }

    /// The reward comes last, so that it is not lost under a ceiling that a penalty then lowers.
    pub fn points(&self, rules: &Rules) -> [(CreditReason, i64); 5] {
        let (late_days, if_so) =
            (started_days(self.late_by), |holds: bool, points: u32| i64::from(holds) * i64::from(points));
        [
            (CreditReason::NoShow, -if_so(self.is_no_show, rules.no_show_points)),
            (CreditReason::Overdue, -(late_days * i64::from(rules.late_day_points)).min(rules.most_late_points.into())),
            (CreditReason::Loss, -if_so(self.is_lost_or_damaged, rules.loss_points)),
            (CreditReason::Blocking, -if_so(self.has_blocked_cell, rules.blocking_points)),
            (
                CreditReason::OnTime,
                if_so(self.has_returned && late_days == 0 && !self.is_lost_or_damaged, rules.reward_points),
            ),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(late_by: Duration, price: Option<i64>, is_lost_or_damaged: bool) -> (i64, i64) {
        let (rules, conduct) =
            (Rules::default(), Conduct { late_by, is_lost_or_damaged, has_returned: true, ..Conduct::default() });
        let total = Line::total(&conduct.lines(rules.own, price.map(Money::from_minor)));
        (total.minor(), conduct.points(&rules).iter().map(|(_, points)| points).sum())
    }

    #[test]
    fn a_day_is_charged_from_its_first_instant() {
        let instant = Duration::from_millis(1);
        assert_eq!(cost(-days(3), None, false), (0, 1));
        assert_eq!(cost(Duration::ZERO, None, false), (0, 1));
        assert_eq!(cost(instant, None, false), (50, -2));
        assert_eq!(cost(days(1), None, false), (50, -2));
        assert_eq!(cost(days(1) + instant, None, false), (100, -4));
    }

    #[test]
    fn the_price_caps_the_fine_and_compensation_comes_on_top() {
        assert_eq!(cost(days(20), None, false), (1000, -10));
        assert_eq!(cost(days(20), Some(380), false), (380, -10));
        assert_eq!(cost(days(20), Some(380), true), (760, -40));
        assert_eq!(cost(Duration::ZERO, None, true), (5000, -30));
    }
}
