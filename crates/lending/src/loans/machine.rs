//! The states of a loan.

use base::{Machine, words};

words! {
    #[schema(as = LoanState)]
    pub enum State {
        PendingPayment = "pending_payment",
        AwaitingPickup = "awaiting_pickup",
        Borrowed = "borrowed",
        Overdue = "overdue",
        Returning = "returning",
        ReturnAbnormal = "return_abnormal",
        /// Back, with something still due.
        Returned = "returned",
        Settled = "settled",
        Lost = "lost",
        Disputed = "disputed",
        Expired = "expired",
        Cancelled = "cancelled",
    }
}

impl State {
    pub fn is_reserved(self) -> bool {
        matches!(self, Self::PendingPayment | Self::AwaitingPickup)
    }

    pub fn is_out(self) -> bool {
        matches!(self, Self::Borrowed | Self::Overdue)
    }

    pub fn is_back(self) -> bool {
        matches!(self, Self::Returned | Self::Settled)
    }
}

words! {
    pub enum Event {
        Pay = "pay",
        Expire = "expire",
        Revive = "revive",
        Cancel = "cancel",
        PickUp = "pick_up",
        FallOverdue = "fall_overdue",
        GainTime = "gain_time",
        BeginReturn = "begin_return",
        DoubtReturn = "doubt_return",
        Return = "return",
        Settle = "settle",
        Reopen = "reopen",
        Lose = "lose",
        Dispute = "dispute",
        Uphold = "uphold",
        BackToBorrowed = "back_to_borrowed",
        BackToOverdue = "back_to_overdue",
        BackToLost = "back_to_lost",
        BackToReturned = "back_to_returned",
        BackToSettled = "back_to_settled",
    }
}

impl Event {
    /// The way back from an undone return or a dispute.
    pub fn back_to(state: State) -> Self {
        match state {
            State::Overdue => Self::BackToOverdue,
            State::Lost => Self::BackToLost,
            State::Returned => Self::BackToReturned,
            State::Settled => Self::BackToSettled,
            _ => Self::BackToBorrowed,
        }
    }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Loan",
        transitions: &[
            (PendingPayment, Pay, AwaitingPickup),
            (PendingPayment, Expire, Expired),
            (PendingPayment, Cancel, Cancelled),
            (Expired, Revive, AwaitingPickup),
            (AwaitingPickup, Expire, Expired),
            (AwaitingPickup, Cancel, Cancelled),
            (AwaitingPickup, PickUp, Borrowed),
            (Expired, PickUp, Borrowed),
            (Cancelled, PickUp, Borrowed),
            (Borrowed, FallOverdue, Overdue),
            (Overdue, GainTime, Borrowed),
            (Borrowed, Cancel, Cancelled),
            (Overdue, Cancel, Cancelled),
            (Borrowed, BeginReturn, Returning),
            (Overdue, BeginReturn, Returning),
            (Lost, BeginReturn, Returning),
            (Returning, BackToBorrowed, Borrowed),
            (Returning, BackToOverdue, Overdue),
            (Returning, BackToLost, Lost),
            (Returning, DoubtReturn, ReturnAbnormal),
            (Returned, DoubtReturn, ReturnAbnormal),
            (Settled, DoubtReturn, ReturnAbnormal),
            (ReturnAbnormal, BackToBorrowed, Borrowed),
            (ReturnAbnormal, BackToOverdue, Overdue),
            (ReturnAbnormal, BackToLost, Lost),
            (Returning, Return, Returned),
            (ReturnAbnormal, Return, Returned),
            (Borrowed, Return, Returned),
            (Overdue, Return, Returned),
            (Lost, Return, Returned),
            (Returned, Settle, Settled),
            (Settled, Reopen, Returned),
            (Borrowed, Lose, Lost),
            (Overdue, Lose, Lost),
            (ReturnAbnormal, Lose, Lost),
            (Borrowed, Dispute, Disputed),
            (Overdue, Dispute, Disputed),
            (Returned, Dispute, Disputed),
            (Settled, Dispute, Disputed),
            (Lost, Dispute, Disputed),
            (Disputed, Uphold, Settled),
            (Disputed, BackToBorrowed, Borrowed),
            (Disputed, BackToOverdue, Overdue),
            (Disputed, BackToLost, Lost),
            (Disputed, BackToReturned, Returned),
            (Disputed, BackToSettled, Settled),
        ],
    }
};
