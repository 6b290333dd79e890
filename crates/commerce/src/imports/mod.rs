//! What members had in another system: balances, hour cards and coupons.

mod holdings;
mod members;

use platform::imports::ImportKind;

pub fn kinds() -> Vec<ImportKind> {
    vec![
        ImportKind::of::<members::MemberRow>(),
        ImportKind::of::<holdings::CardRow>(),
        ImportKind::of::<holdings::CouponRow>(),
    ]
}
