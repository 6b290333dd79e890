//! What the API shows of a purchase.

use base::{Found, Id, Moment, OrderId, Result};
use commerce::orders::Order;
use db::Connection;
use devices::unlocks::UnlockState;
use platform::App;
use serde::Serialize;
use utoipa::ToSchema;

use super::{PurchaseItem, PurchaseRecord, State, door};
use crate::flash::SaleId;

const CHECK_DIGITS: usize = 4;

#[derive(Serialize, ToSchema)]
pub struct PurchaseDetails {
    /// The visit that it was bought during.
    parent_id: Option<OrderId>,
    sale_id: Option<SaleId>,
    items: Vec<PurchaseItem>,
    /// What staff scan or type, while something is owed.
    fulfilment_code: Option<String>,
    /// Whether `/orders/{id}/open` has a door to open.
    can_open: bool,
    /// Set while that would open the last door again.
    reopen_until: Option<Moment>,
    /// Of the latest unlock.
    unlock_state: Option<UnlockState>,
    can_cancel: bool,
}

impl PurchaseDetails {
    pub(super) fn new(app: &App, order: &Order, record: PurchaseRecord, items: Vec<PurchaseItem>) -> Self {
        let PurchaseRecord { parent_id, sale_id, unlock_state, .. } = record;
        let (is_paid, door) = (order.state == State::Paid.into(), door::next_door(app, &items));
        Self {
            parent_id,
            sale_id,
            fulfilment_code: is_paid.then(|| code_of(app, order.id)),
            can_open: door.is_some(),
            reopen_until: door.and_then(|(_, until)| until),
            unlock_state,
            can_cancel: order.state == State::PendingPayment.into()
                || (is_paid && unlock_state == Some(UnlockState::Failed)),
            items,
        }
    }

    pub async fn of_all(app: &App, connection: &mut Connection, orders: &[&Order]) -> Result<Vec<Self>> {
        let records: Vec<PurchaseRecord> = connection.all_in("order_id", orders.iter().map(|order| order.id)).await?;
        let items =
            PurchaseItem::of_all(connection, records.iter().map(|record| record.order_id).collect::<Vec<_>>()).await?;
        let details = |order: &&Order| {
            let record = *records.iter().find(|record| record.order_id == order.id).found()?;
            Ok(Self::new(app, order, record, items.iter().filter(|item| item.order_id == order.id).cloned().collect()))
        };
        orders.iter().map(details).collect()
    }
}

/// The order's number, and digits that somebody who has only heard the number does not know.
fn code_of(app: &App, order: OrderId) -> String {
    let signature = app.vault.sign(format!("fulfil {}", order.key()).as_bytes());
    let check =
        u32::from_le_bytes([signature[0], signature[1], signature[2], signature[3]]) % 10u32.pow(CHECK_DIGITS as u32);
    format!("{}{check:0CHECK_DIGITS$}", order.number())
}

pub fn order_with_code(app: &App, typed: &str) -> Option<OrderId> {
    let code = typed.replace([' ', '-'], "");
    let order = OrderId::from_number(code.get(..code.len().checked_sub(CHECK_DIGITS)?)?)?;
    (code_of(app, order) == code).then_some(order)
}
