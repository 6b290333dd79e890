//! The items on a bill.

use base::{Label, Money, Name, words};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

words! {
    /// The kinds of line that any order can have. All three take something off.
    pub enum CommonLine { Discount = "discount", Refund = "refund", Waiver = "waiver" }
}

/// One item on a bill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Line {
    pub kind: Label,
    #[serde(deserialize_with = "Money::deserialize_computed")]
    pub amount: Money,
    /// Of a package, an extra or a stock. On a discount, the id of the coupon or card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<u32>,
}

impl Line {
    pub fn new(kind: impl Into<Label>, amount: Money) -> Self {
        Self { kind: kind.into(), amount, code: None, name: None, minutes: None, quantity: None }
    }

    pub fn is(&self, kind: impl Into<Label>) -> bool {
        self.kind == kind.into()
    }

    pub fn total(lines: &[Self]) -> Money {
        lines.iter().map(|line| line.amount).sum()
    }

    /// Trims the latest reductions, if a bill has shrunk to less than what staff took off it earlier.
    pub fn never_below_zero(mut lines: Vec<Self>) -> Vec<Self> {
        let mut excess = -Self::total(&lines);
        for line in lines.iter_mut().rev() {
            let trimmed = excess.min(-line.amount).max(Money::ZERO);
            line.amount += trimmed;
            excess -= trimmed;
        }
        lines
    }
}
