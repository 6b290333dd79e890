//! Ids are ascending integers inside and opaque, prefixed strings outside.

use std::fmt::Display;

use crate::{FromValue, ToValue};

pub trait Id: Copy + Display + ToValue + FromValue + Send + Sync + 'static {
    fn from_key(key: i64) -> Self;
    fn key(self) -> i64;
}

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const DIGITS: usize = 10;
const MASK: u64 = (1 << (5 * DIGITS)) - 1;

// Scattering keeps clients from counting on the order of ids. It is not a secret: access is checked on every id.
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;
const GATHER: u64 = 0xF1DE_83E1_9937_733D;

#[doc(hidden)]
pub fn encode_id(prefix: &str, key: i64) -> String {
    let scattered = (key as u64).wrapping_mul(SCATTER) & MASK;
    let digits = (0..DIGITS).rev().map(|place| ALPHABET[(scattered >> (5 * place)) as usize & 31] as char);
    let mut text = String::with_capacity(prefix.len() + DIGITS);
    text.push_str(prefix);
    text.extend(digits);
    text
}

#[doc(hidden)]
pub fn decode_id(prefix: &str, text: &str) -> Option<i64> {
    let digits = text.strip_prefix(prefix).filter(|digits| digits.len() == DIGITS)?;
    let scattered = digits
        .bytes()
        .try_fold(0, |number, digit| Some(number << 5 | ALPHABET.iter().position(|&letter| letter == digit)? as u64))?;
    Some((u64::wrapping_mul(scattered, GATHER) & MASK) as i64)
}

/// Declares an id type with its public prefix.
#[macro_export]
macro_rules! id {
    ($name:ident, $prefix:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::utoipa::ToSchema)]
        #[schema(value_type = String)]
        pub struct $name(i64);

        $crate::stored_as!($name, i64);

        impl $crate::Id for $name {
            fn from_key(key: i64) -> Self {
                Self(key)
            }

            fn key(self) -> i64 {
                self.0
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                formatter.write_str(&$crate::encode_id(concat!($prefix, "_"), self.0))
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = &'static str;

            fn from_str(text: &str) -> ::std::result::Result<Self, Self::Err> {
                $crate::decode_id(concat!($prefix, "_"), text).map(Self).ok_or(concat!(
                    "expected an id that begins with ",
                    $prefix,
                    "_"
                ))
            }
        }

        $crate::serde_as_text!($name);
    };
}

id!(DeviceId, "dev");
id!(JobId, "job");
id!(MemberId, "mem");
id!(OrderId, "ord");
id!(ShopId, "shop");
id!(SpaceId, "spc");
id!(StaffId, "stf");

const NUMBERS: i64 = 100_000_000;

impl OrderId {
    /// Eight digits for people to read out, more after the first hundred million orders.
    /// Neighbouring orders get distant numbers, so that a misheard digit finds nothing.
    pub fn number(self) -> String {
        format!("{:08}", self.0 / NUMBERS * NUMBERS + self.0 % NUMBERS * 38_196_601 % NUMBERS)
    }

    pub fn from_number(number: &str) -> Option<Self> {
        let number = i64::from(number.parse::<u32>().ok()?);
        Some(Self(number / NUMBERS * NUMBERS + number % NUMBERS * 17_363_401 % NUMBERS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_reads_back_only_as_its_own_type() {
        for key in [1, 2, 999_999, MASK as i64] {
            let text = OrderId::from_key(key).to_string();
            assert_eq!(text.parse::<OrderId>().unwrap().key(), key);
            assert!(text.parse::<MemberId>().is_err());
        }
    }

    #[test]
    fn a_number_finds_its_order() {
        for id in [1, 2, 99_999_999, 100_000_001].map(OrderId) {
            assert_eq!(OrderId::from_number(&id.number()), Some(id));
        }
    }

    #[test]
    fn the_public_form_never_changes() {
        assert_eq!(OrderId::from_key(1).to_string(), "ord_vsq5zmmz0n");
    }
}
