//! What members had in another system: balances, hour cards, coupons and vouchers.

mod holdings;
mod members;

pub use holdings::{VALID_UNTIL, last_second};
use platform::imports::ImportKind;

pub fn kinds() -> Vec<ImportKind> {
    vec![
        ImportKind::of::<members::MemberRow>(),
        ImportKind::of::<holdings::CardRow>(),
        ImportKind::of::<holdings::CouponRow>(),
        ImportKind::of::<crate::vouchers::VoucherRow>(),
    ]
}
