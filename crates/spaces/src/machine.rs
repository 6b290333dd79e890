//! The states of a booking.

use base::{Machine, words};

words! {
    #[schema(as = BookingState)]
    pub enum State {
        PendingReview = "pending_review",
        PendingPayment = "pending_payment",
        Paid = "paid",
        InProgress = "in_progress",
        Paused = "paused",
        Overtime = "overtime",
        Settling = "settling",
        Completed = "completed",
        Expired = "expired",
        Cancelled = "cancelled",
        Refunding = "refunding",
        Refunded = "refunded",
    }
}

impl State {
    /// It holds its time, and nothing has been paid.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::PendingReview | Self::PendingPayment)
    }

    pub fn is_running(self) -> bool {
        matches!(self, Self::InProgress | Self::Paused | Self::Overtime)
    }

    /// Paid for, and not over.
    pub fn is_live(self) -> bool {
        self == Self::Paid || self.is_running()
    }

    /// Over, without having been cancelled or refunded.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Settling | Self::Completed)
    }
}

words! {
    pub enum Event {
        Approve = "approve",
        Pay = "pay",
        Expire = "expire",
        Revive = "revive",
        Cancel = "cancel",
        Start = "start",
        Overstay = "overstay",
        Extend = "extend",
        Pause = "pause",
        Resume = "resume",
        Reopen = "reopen",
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
            (PendingReview, Approve, PendingPayment),
            (PendingReview, Expire, Expired),
            (PendingReview, Cancel, Cancelled),
            (PendingPayment, Pay, Paid),
            (PendingPayment, Expire, Expired),
            (PendingPayment, Cancel, Cancelled),
            (Expired, Revive, Paid),
            (Paid, Start, InProgress),
            (InProgress, Pause, Paused),
            (Paused, Resume, InProgress),
            (InProgress, Overstay, Overtime),
            (Overtime, Extend, InProgress),
            (InProgress, Finish, Settling),
            (Paused, Finish, Settling),
            (Overtime, Finish, Settling),
            (Settling, Settle, Completed),
            (Completed, Reopen, Settling),
            (Paid, Refund, Refunding),
            (InProgress, Refund, Refunding),
            (Paused, Refund, Refunding),
            (Overtime, Refund, Refunding),
            (Settling, Refund, Refunding),
            (Completed, Refund, Refunding),
            (Refunding, ConfirmRefund, Refunded),
            (Refunded, Reopen, Refunding),
        ],
    }
};
