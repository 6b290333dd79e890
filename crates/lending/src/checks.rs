//! What must hold of cells, copies, loans and credit.

use base::{MemberId, OrderId};
use platform::checks::Check;
use platform::checks::Promise::{
    AcknowledgedSurvives, ChangesTraced, MoneyAccountedFor, NothingSoldTwice, PaidGuestsGetIn,
};

use crate::cells::{CellId, WatchOpening};
use crate::copies::CopyId;
use crate::credit::RestoreCredit;
use crate::loans::{DisputeId, WakeLoan};
use crate::queue::ServeQueue;
use crate::sweep::SweepCabinet;

const LOANS: &str = "select order_id from loans join orders on orders.id = order_id";

// The sweep looks for these three as well.
pub const LOAN_WITHOUT_ITS_CELL: &str = "select order_id from loans where is_open and holds_cell and not exists (
    select 1 from cells where cells.id = cell_id and cells.order_id = loans.order_id
      and (state = 'reserved_for_return' or (state = 'reserved_for_pickup' and cells.copy_id = loans.copy_id)))";
pub const CELL_HELD_FOR_NOBODY: &str =
    "select id from cells where state in ('reserved_for_pickup', 'reserved_for_return')
    and not exists (select 1 from loans where loans.order_id = cells.order_id and cell_id = cells.id and holds_cell)
    and not exists (select 1 from copies where copies.id = copy_id and copies.state = 'arriving')";
pub const CELL_WITH_ABSENT_COPY: &str = "select id from cells
    where exists (select 1 from copies where copies.id = copy_id and copies.state not in ('shelved', 'arriving'))";

pub fn all() -> Vec<Check> {
    vec![
        Check::new::<OrderId>(NothingSoldTwice, "a loan does not have the cell that it holds", LOAN_WITHOUT_ITS_CELL),
        Check::new::<CellId>(NothingSoldTwice, "a cell is reserved for nobody", CELL_HELD_FOR_NOBODY),
        Check::new::<CellId>(NothingSoldTwice, "a cell holds a copy that is somewhere else", CELL_WITH_ABSENT_COPY),
        Check::new::<CellId>(
            NothingSoldTwice,
            "a cell's state does not fit what it holds",
            "select id from cells where (state = 'free' and copy_id is not null)
               or (state in ('occupied', 'reserved_for_pickup') and copy_id is null)
               or (state not in ('reserved_for_pickup', 'reserved_for_return') and order_id is not null)",
        ),
        Check::new::<CopyId>(
            NothingSoldTwice,
            "a shelved copy is in no cell",
            "select id from copies where state in ('shelved', 'arriving') except select copy_id from cells",
        ),
        Check::new::<CopyId>(
            NothingSoldTwice,
            "a copy is out without a loan, or on loan without being out",
            "select id from copies where (state = 'on_loan') <> exists (
                 select 1 from loans where copy_id = copies.id and is_open and due_at is not null)",
        ),
        Check::new::<OrderId>(
            NothingSoldTwice,
            "a loan's state does not fit its facts",
            format!(
                "{LOANS} where (state in ('pending_payment', 'awaiting_pickup', 'returning') and not holds_cell)
                   or (state in ('borrowed', 'overdue', 'returned', 'settled', 'lost', 'disputed', 'cancelled') and holds_cell)
                   or (state = 'awaiting_pickup') <> (pickup_code is not null)
                   or (state in ('returned', 'settled') and returned_at is null) or (state = 'lost' and lost_at is null)
                   or is_open <> (standing in ('unpaid', 'open'))"
            ),
        ),
        Check::new::<OrderId>(MoneyAccountedFor, "a settled loan has something due", format!("{LOANS} where state = 'settled' and due > 0")),
        Check::new::<OrderId>(
            MoneyAccountedFor,
            "what a copy's owner was paid differs from the ledger",
            "select order_id from loans where paid_to_owner <> (
                 select coalesce(sum(case 'payouts' when debit then amount when credit then -amount else 0 end), 0)
                 from ledger where ledger.order_id = loans.order_id)",
        ),
        Check::new::<OrderId>(AcknowledgedSurvives, "an order has lost its loan", "select id from orders where kind = 'loan' except select order_id from loans"),
        Check::new::<OrderId>(
            AcknowledgedSurvives,
            "a loan and its dispute disagree",
            format!(
                "{LOANS} where (state = 'disputed' and not disputed) or disputed <> exists (
                     select 1 from loan_disputes where loan_disputes.order_id = loans.order_id and loan_disputes.state = 'pending')"
            ),
        ),
        Check::has_job::<WakeLoan>("a loan has no timer", &format!("{LOANS} where state in ('pending_payment', 'awaiting_pickup', 'borrowed', 'overdue')")),
        Check::has_job::<WatchOpening>("nothing watches an opened cell", "select id from openings where state = 'awaited' and steps <= 3"),
        Check::has_job::<ServeQueue>("nothing serves the queue that a copy is kept for", "select title_id from copies where earmarked"),
        Check::has_job::<SweepCabinet>("nothing sweeps a cabinet", "select id from cabinets"),
        Check::has_job::<RestoreCredit>(
            "nothing restores a member's credit",
            "select id from members where credit < 100 and exists (select 1 from credit_entries where member_id = members.id and change <> 0)",
        ),
        Check::new::<OrderId>(
            PaidGuestsGetIn,
            "a return is abnormal, and staff were not alerted",
            format!("{LOANS} where state = 'return_abnormal' except select order_id from alerts where kind = 'return_abnormal'"),
        ),
        Check::new::<MemberId>(
            ChangesTraced,
            "credit differs from its entries",
            "select id from members where credit <> starting_credit + (
                 select coalesce(sum(change), 0) from credit_entries where member_id = members.id)",
        ),
        Check::journalled::<CellId>(),
        Check::journalled::<CopyId>(),
        Check::journalled::<DisputeId>(),
    ]
}
