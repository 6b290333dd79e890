//! This line's part of the five promises.

use base::OrderId;
use platform::checks::{Check, Promise};

use crate::rental::ExpireRental;

pub fn all() -> Vec<Check> {
    vec![
        Check::new::<OrderId>(
            Promise::NothingSoldTwice,
            "a rental's state does not match what it holds",
            "select id from orders join rentals on order_id = id where held <> (standing in ('unpaid', 'open'))",
        ),
        Check::has_job::<ExpireRental>(
            "nothing expires an unpaid rental",
            "select id from orders where kind = 'rental' and standing = 'unpaid'",
        ),
    ]
}
