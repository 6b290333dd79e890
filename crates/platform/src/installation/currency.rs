//! The one currency of an installation, and how its amounts are written.

use std::str::FromStr;

use base::{Money, Result, stored_as};
use serde::Serialize;
use utoipa::ToSchema;

/// An ISO 4217 code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Currency(pub(super) String);

stored_as!(Currency, String);

impl FromStr for Currency {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        let is_code = code.len() == 3 && code.bytes().all(|letter| letter.is_ascii_uppercase());
        is_code.then(|| Self(code.into())).ok_or("expected three capital letters, such as CNY")
    }
}

impl Currency {
    pub fn code(&self) -> &str {
        &self.0
    }

    /// How many digits of an amount are its minor units, as browsers count them.
    pub fn decimals(&self) -> u32 {
        const WHOLE: &str = "AFN ALL BIF CLP DJF GNF IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PYG RWF SOS SYP UGX VND \
                             VUV XAF XOF XPF YER";
        match &*self.0 {
            "BHD" | "JOD" | "KWD" | "LYD" | "OMR" | "TND" => 3,
            code if WHOLE.contains(code) => 0,
            _ => 2,
        }
    }

    /// In major units, such as `1280.50`.
    pub fn written(&self, amount: Money) -> String {
        let (sign, places) = (if amount < Money::ZERO { "-" } else { "" }, self.decimals() as usize);
        let digits = format!("{:0width$}", amount.minor().unsigned_abs(), width = places + 1);
        let (major, minor) = digits.split_at(digits.len() - places);
        format!("{sign}{major}{}{minor}", if places > 0 { "." } else { "" })
    }

    /// What people write beside an amount in this currency.
    pub(crate) fn signs(&self) -> impl Iterator<Item = &str> {
        let signs: &[&str] = match &*self.0 {
            "CNY" => &["CN¥", "¥", "￥", "元", "RMB"],
            "JPY" => &["¥", "￥", "円"],
            "USD" | "AUD" | "CAD" | "HKD" | "NZD" | "SGD" | "TWD" => &["$"],
            "EUR" => &["€"],
            "GBP" => &["£"],
            _ => &[],
        };
        signs.iter().copied().chain([&*self.0])
    }
}
