//! The states of a booking.

use base::{Machine, words};

words! {
    #[schema(as = BookingState)]
    pub enum State {
        PendingPayment = "pending_payment",
        Paid = "paid",
        InProgress = "in_progress",
        Overtime = "overtime",
        Settling = "settling",
        Completed = "completed",
        Expired = "expired",
        Cancelled = "cancelled",
        Refunding = "refunding",
        Refunded = "refunded",
    }
}

words! {
    pub enum Event {
        Pay = "pay",
        Expire = "expire",
        Revive = "revive",
        Cancel = "cancel",
        Start = "start",
        Overstay = "overstay",
        Finish = "finish",
        Settle = "settle",
        Refund = "refund",
        ConfirmRefund = "confirm_refund",
    }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Booking",
        transitions: &[
            (PendingPayment, Pay, Paid),
            (PendingPayment, Expire, Expired),
            (PendingPayment, Cancel, Cancelled),
            (Expired, Revive, Paid),
            (Paid, Start, InProgress),
            (InProgress, Overstay, Overtime),
            (InProgress, Finish, Settling),
            (Overtime, Finish, Settling),
            (Settling, Settle, Completed),
            (Paid, Refund, Refunding),
            (InProgress, Refund, Refunding),
            (Settling, Refund, Refunding),
            (Completed, Refund, Refunding),
            (Refunding, ConfirmRefund, Refunded),
        ],
    }
};
