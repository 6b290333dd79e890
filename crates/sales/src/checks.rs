//! A stock's counts, its movements and the purchases are three records of the same things. These checks compare them.

use base::{MemberId, OrderId};
use platform::checks::Check;
use platform::checks::Promise::{NothingSoldTwice, PaidGuestsGetIn};

use crate::flash::CloseSale;
use crate::purchases::ExpirePurchase;
use crate::stocks::StockId;

pub fn all() -> Vec<Check> {
    vec![
        Check::new::<StockId>(
            NothingSoldTwice,
            "a stock differs from its movements",
            "select id from (
                select id, total, held, sold, revision from stocks
                union all select stock_id,
                    case when order_id is null then -quantity else 0 end,
                    case kind when 'hold' then -quantity when 'sell' then quantity when 'release' then quantity else 0 end,
                    case kind when 'sell' then -quantity when 'refund' then quantity else 0 end,
                    -1
                from stock_movements) as both_sides
             group by id having sum(total) <> 0 or sum(held) <> 0 or sum(sold) <> 0 or sum(revision) <> 0",
        ),
        Check::new::<StockId>(
            NothingSoldTwice,
            "a stock differs from the purchases",
            "select id from (
                select id, held, sold from stocks
                union all select stock_id,
                    case state when 'held' then -quantity else 0 end, case state when 'sold' then -quantity else 0 end
                from purchase_items) as both_sides
             group by id having sum(held) <> 0 or sum(sold) <> 0",
        ),
        Check::new::<StockId>(
            NothingSoldTwice,
            "goods were lost or made between a shop and its sales",
            "select coalesce(source_id, stocks.id) from stock_movements join stocks on stocks.id = stock_id
             where kind = 'transfer' group by coalesce(source_id, stocks.id) having sum(quantity) <> 0
             union select id from stocks where source_id is not null and retired and remaining > 0",
        ),
        Check::new::<MemberId>(
            NothingSoldTwice,
            "a member has more from a sale than its limit",
            "select member_id from purchase_items join orders on orders.id = order_id join stocks on stocks.id = stock_id
             where goods_id is null and purchase_items.state <> 'released'
             group by member_id, stock_id, per_member having sum(quantity) > per_member",
        ),
        Check::new::<OrderId>(
            NothingSoldTwice,
            "a purchase's state does not match what it holds",
            "select orders.id from orders left join purchase_items as item on order_id = orders.id
             where kind = 'purchase' and coalesce(item.state, '') <> case
                 when orders.state = 'pending_payment' then 'held'
                 when orders.state = 'paid' or (orders.state = 'fulfilled' and handed_over_at is not null) then 'sold'
                 else 'released' end",
        ),
        Check::new::<OrderId>(
            PaidGuestsGetIn,
            "a member lacks a coupon or a card that they bought",
            "select order_id from purchase_items as item where fulfilment = 'account' and state = 'sold'
             and quantity <> (select count(*) from purchase_perks where order_id = item.order_id)",
        ),
        Check::has_job::<ExpirePurchase>(
            "nothing expires an unpaid purchase",
            "select id from orders where kind = 'purchase' and standing = 'unpaid'",
        ),
        Check::has_job::<CloseSale>(
            "nothing closes a sale",
            "select sales.id from sales join stocks on stocks.id = stock_id where not retired",
        ),
    ]
}
