//! The counts that guard windows and collectors, and the payouts, against the pickups themselves.

use base::{OrderId, ShopId};
use platform::checks::Check;
use platform::checks::Promise::{ChangesTraced, MoneyAccountedFor, NothingSoldTwice};

use crate::CollectorId;
use crate::dispatch::DispatchPickup;
use crate::pickup::WatchPickup;

const PICKUPS: &str = "orders join pickups on order_id = orders.id";

pub fn all() -> Vec<Check> {
    vec![
        Check::new::<CollectorId>(
            NothingSoldTwice,
            "a collector's workload differs from their pickups",
            format!(
                "select id from (select id, workload from collectors
                     union all select collector_id, -1 from {PICKUPS} where state = 'accepted') as both_sides
                 group by id having sum(workload) <> 0"
            ),
        ),
        Check::new::<ShopId>(
            NothingSoldTwice,
            "a window's count differs from its pickups",
            format!(
                "select shop_id from (select shop_id, starts_at, booked from pickup_windows
                     union all select shop_id, window_start, -1 from {PICKUPS}
                     where window_start is not null and state not in ('cancelled', 'expired')) as both_sides
                 group by shop_id, starts_at having sum(booked) <> 0"
            ),
        ),
        Check::new::<OrderId>(
            NothingSoldTwice,
            "a pickup is not with the one collector who accepted it",
            "select order_id from (select order_id, collector_id, 1 as side from pickups where collector_id is not null
                 union all select order_id, collector_id, -1 from pickup_offers where state = 'accepted') as both_sides
             group by order_id, collector_id having sum(side) <> 0",
        ),
        Check::new::<OrderId>(
            ChangesTraced,
            "a pickup's state does not match its record",
            format!(
                "select id from {PICKUPS} where (state = 'accepted') <> (late_at is not null)
                 or (state in ('created', 'dispatched')) <> (next_round_at is not null and give_up_at is not null)
                 or (state = 'weighed') <> (confirm_by is not null) or (state = 'finished') <> (payout_state is not null)
                 or (state = 'cancelled') <> (cancelled_by is not null)"
            ),
        ),
        Check::new::<OrderId>(
            MoneyAccountedFor,
            "a payout differs from its weighing slip or from the ledger",
            "select order_id from pickups
             where coalesce(payout, 0) <> (select coalesce(sum(amount), 0) from weighed_items where order_id = pickups.order_id)
             or case payout_state when 'paid' then payout else 0 end <> (
                 select coalesce(sum(amount), 0) from ledger where order_id = pickups.order_id and debit = 'payouts')",
        ),
        Check::has_job::<DispatchPickup>("nothing dispatches a pickup", "select order_id from pickups where next_round_at is not null"),
        Check::has_job::<WatchPickup>(
            "nothing expires an unpaid fee or confirms a weighing",
            &format!("select id from {PICKUPS} where state in ('pending_payment', 'weighed')"),
        ),
    ]
}
