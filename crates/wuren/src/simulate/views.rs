//! What the simulation reads of the API's answers.

use base::{Moment, OrderId};
use serde::Deserialize;
pub use sim::Created;

use super::Fen;

#[derive(Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next: Option<String>,
}

/// An order of any kind, with the fields that each line adds.
#[derive(Deserialize)]
pub struct Order {
    pub id: OrderId,
    pub kind: String,
    pub state: String,
    pub total: Fen,
    pub paid: Fen,
    pub refunded: Fen,
    pub refunding: Fen,
    pub due: Fen,
    pub expires_at: Option<Moment>,
    pub ended_at: Option<Moment>,
    #[serde(flatten)]
    pub booking: Option<Booking>,
    #[serde(flatten)]
    pub loan: Option<Loan>,
    /// Of a purchase.
    pub unlock_state: Option<String>,
    /// Of a pickup.
    pub payout_state: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Booking {
    pub start: Moment,
    pub end: Moment,
    pub entered_at: Option<Moment>,
    pub locked_out: bool,
    /// `None` while the guest cannot cancel.
    pub cancellation_fee: Option<Fen>,
}

#[derive(Deserialize)]
pub struct Loan {
    pub copy_id: String,
    pub cell: Option<u16>,
    pub pickup_code: Option<String>,
    pub can_return: bool,
}

impl Order {
    /// Whether it is in one of these states, which have spaces between them.
    pub fn is(&self, states: &str) -> bool {
        states.split(' ').any(|state| state == self.state)
    }

    pub fn path(&self, action: &str) -> String {
        format!("/orders/{}/{action}", self.id)
    }

    pub fn staff_path(&self, action: &str) -> String {
        format!("/admin{}", self.path(action))
    }
}
