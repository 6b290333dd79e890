//! Amounts in minor units of the installation's one currency.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use utoipa::ToSchema;

use crate::stored_as;

/// An amount in minor units (fen).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
pub struct Money(i64);

stored_as!(Money, i64);

impl Money {
    pub const ZERO: Self = Self(0);
    /// The most that any input may name.
    pub const LIMIT: Self = Self(10_000_000_000);

    pub const fn from_minor(minor: i64) -> Self {
        Self(minor)
    }

    pub const fn minor(self) -> i64 {
        self.0
    }

    pub const fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// `numerator / denominator` minor units, rounded half up.
    pub fn rounded(numerator: i128, denominator: i128) -> Self {
        let minor = (2 * numerator + denominator).div_euclid(2 * denominator);
        Self(minor.try_into().expect("limits on input keep amounts within 64 bits"))
    }

    pub fn times(self, count: i64) -> Self {
        Self::rounded(i128::from(self.0) * i128::from(count), 1)
    }

    /// The share that `part` is of `whole`, which is positive.
    pub fn pro_rata(self, part: i64, whole: i64) -> Self {
        Self::rounded(i128::from(self.0) * i128::from(part), whole.into())
    }

    pub fn percent(self, percent: u32) -> Self {
        Self::rounded(i128::from(self.0) * i128::from(percent), 100)
    }

    /// Reads an amount that the server computed, to which the limit on input does not apply.
    pub fn deserialize_computed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i64::deserialize(deserializer).map(Self)
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Some(Self::deserialize_computed(deserializer)?)
            .filter(|amount| (Self::ZERO..=Self::LIMIT).contains(amount))
            .ok_or_else(|| D::Error::custom("an amount is from 0 to 10000000000 minor units"))
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.strict_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.strict_sub(other.0))
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Money {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_up() {
        assert_eq!(Money::from_minor(1493).percent(50).minor(), 747);
        assert_eq!(Money::rounded(149, 100).minor(), 1);
        assert_eq!(Money::rounded(150, 100).minor(), 2);
    }
}
