//! A loan's row. The migration says what its columns mean.

use base::{MemberId, Moment, Money, OrderId, Result, words};
use commerce::orders::Order;
use db::params;
use platform::messages::{Facts, GuestTopic};
use platform::uploads::UploadId;
use platform::{Tx, Version};

use super::PickupCode;
use crate::cabinets::CabinetId;
use crate::cells::{CellId, OpeningId};
use crate::copies::CopyId;
use crate::titles::TitleId;

words! {
    #[schema(as = BookLoss)]
    pub enum Loss { Lost = "lost", Damaged = "damaged" }
}

db::record! {
    pub struct Record from "loans" {
        pub order_id: OrderId,
        pub title_id: TitleId,
        pub copy_id: CopyId,
        pub owner_id: Option<MemberId>,
        pub price: Option<Money>,
        pub rules_version: Version,
        pub is_open: bool,
        pub cabinet_id: Option<CabinetId>,
        pub cell_id: Option<CellId>,
        pub holds_cell: bool,
        pub pickup_code: Option<PickupCode>,
        pub held_until: Option<Moment>,
        pub wake_at: Option<Moment>,
        pub opening_id: Option<OpeningId>,
        pub picked_up_at: Option<Moment>,
        pub due_at: Option<Moment>,
        pub renewals: u32,
        pub turned_away: bool,
        pub tried_return: bool,
        pub stopped_at: Option<Moment>,
        pub returned_at: Option<Moment>,
        pub lost_at: Option<Moment>,
        pub loss: Option<Loss>,
        pub no_show: bool,
        pub blameless: bool,
        pub blocked: bool,
        pub forgiven: bool,
        pub disputed: bool,
        pub paid_to_owner: Money,
        pub reminded_day: Option<i64>,
        pub photo: Option<UploadId>,
    }
}

/// What a loan is of.
pub struct Book {
    pub title_id: TitleId,
    pub copy_id: CopyId,
    pub owner_id: Option<MemberId>,
    pub price: Option<Money>,
}

impl Record {
    pub(super) async fn tell_guest(&self, tx: &mut Tx, order: &Order, topic: GuestTopic) -> Result<()> {
        if tx.app.tells_guests(topic) {
            let item = tx.value("select title from titles where id = $1", params![self.title_id]).await?;
            let (time, code) = (self.due_at.or(self.held_until), self.pickup_code.clone().map(|code| code.0));
            order.tell_guest(tx, topic, || Facts { item, time, code, amount: Some(order.total), ..Facts::default() });
        }
        Ok(())
    }

    pub fn new(order_id: OrderId, Book { title_id, copy_id, owner_id, price }: Book, rules_version: Version) -> Self {
        Self {
            order_id,
            title_id,
            copy_id,
            owner_id,
            price,
            rules_version,
            is_open: true,
            cabinet_id: None,
            cell_id: None,
            holds_cell: false,
            pickup_code: None,
            held_until: None,
            wake_at: None,
            opening_id: None,
            picked_up_at: None,
            due_at: None,
            renewals: 0,
            turned_away: false,
            tried_return: false,
            stopped_at: None,
            returned_at: None,
            lost_at: None,
            loss: None,
            no_show: false,
            blameless: false,
            blocked: false,
            forgiven: false,
            disputed: false,
            paid_to_owner: Money::ZERO,
            reminded_day: None,
            photo: None,
        }
    }

    /// Writes what a reservation has.
    pub async fn insert(&self, tx: &mut Tx, member: MemberId) -> Result<()> {
        let Self { order_id, title_id, copy_id, owner_id, price, rules_version, .. } = self;
        let Self { cabinet_id, cell_id, holds_cell, pickup_code, held_until, wake_at, .. } = self;
        tx.queue(
            "insert into loans (order_id, member_id, title_id, copy_id, owner_id, price, rules_version, is_open,
                                cabinet_id, cell_id, holds_cell, pickup_code, held_until, wake_at)
             values ($1, $2, $3, $4, $5, $6, $7, true, $8, $9, $10, $11, $12, $13)",
            params![
                order_id,
                member,
                title_id,
                copy_id,
                owner_id,
                price,
                rules_version,
                cabinet_id,
                cell_id,
                holds_cell,
                pickup_code,
                held_until,
                wake_at
            ],
        )
        .await
    }

    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        tx.queue(
            "update loans set is_open = $2, cabinet_id = $3, cell_id = $4, holds_cell = $5, pickup_code = $6,
                              held_until = $7, wake_at = $8, opening_id = $9, picked_up_at = $10, due_at = $11,
                              renewals = $12, turned_away = $13, tried_return = $14, stopped_at = $15, returned_at = $16,
                              lost_at = $17, loss = $18, no_show = $19, blameless = $20, blocked = $21, forgiven = $22,
                              disputed = $23, paid_to_owner = $24, reminded_day = $25, photo = $26
             where order_id = $1",
            params![
                self.order_id, self.is_open, self.cabinet_id, self.cell_id, self.holds_cell, self.pickup_code,
                self.held_until, self.wake_at, self.opening_id, self.picked_up_at, self.due_at, self.renewals,
                self.turned_away, self.tried_return, self.stopped_at, self.returned_at, self.lost_at, self.loss,
                self.no_show, self.blameless, self.blocked, self.forgiven, self.disputed, self.paid_to_owner,
                self.reminded_day, self.photo
            ],
        ).await
    }

    /// The state that the facts amount to, for a loan that has been picked up and is not in the middle of a return.
    pub fn resting_state(&self, due: Money, now: Moment) -> super::State {
        use super::State::*;
        match self {
            Self { returned_at: Some(_), .. } if due.is_positive() => Returned,
            Self { returned_at: Some(_), .. } => Settled,
            Self { lost_at: Some(_), .. } => Lost,
            _ if Some(now) > self.due_at => Overdue,
            _ => Borrowed,
        }
    }
}
