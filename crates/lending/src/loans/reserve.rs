//! Holding a copy for a member, and letting go of it.

use base::{Duration, Found, MemberId, Refusal, Result, minutes, stored_as};
use commerce::orders::{self, Channel, NewOrder, Order};
use db::params;
use platform::Tx;
use platform::messages::GuestTopic;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Book, Event, Loan, Record, State, WakeLoan};
use crate::cabinets::{Cabinet, CabinetId, Site};
use crate::cells::{self, Cell, OpeningState};
use crate::checks::LOAN_WITHOUT_ITS_CELL;
use crate::copies::{AVAILABLE, LENDABLE};
use crate::rules::Rules;
use crate::titles::TitleId;
use crate::{KIND, LendingRefusal, credit};

/// Six digits, unique among a cabinet's live codes.
#[derive(Clone, Serialize, ToSchema)]
pub struct PickupCode(pub(super) String);

stored_as!(PickupCode, String);

impl PickupCode {
    /// The caller holds the cabinet's lock.
    async fn draw(tx: &mut Tx, cabinet: CabinetId) -> Result<Self> {
        loop {
            // The thread's generator is a cryptographic one, seeded by the system.
            let code = Self(format!("{:06}", rand::random_range(0..1_000_000)));
            if !tx
                .exists("select 1 from loans where cabinet_id = $1 and pickup_code = $2", params![cabinet, code])
                .await?
            {
                return Ok(code);
            }
        }
    }
}

/// Locks the member, and refuses one who may not have another loan.
async fn vet(tx: &mut Tx, member: MemberId, rules: &Rules) -> Result<()> {
    orders::vet_member(tx, member, &KIND).await?;
    let sql = "select credit, (select count(*) from loans where member_id = $1 and is_open = true) from members where id = $1";
    let (credit, open): (_, u32) = tx.row(sql, params![member]).await?.found()?;
    credit::ensure_suffices(credit, rules)?;
    if open >= rules.most_loans { Err(LendingRefusal::LoanLimit.into()) } else { Ok(()) }
}

pub struct Reservation<'a> {
    pub member: MemberId,
    pub title: TitleId,
    pub site: &'a Site,
    /// The member is first in the title's queue, so an earmarked copy is theirs, and is held for longer.
    pub is_from_queue: bool,
}

impl Reservation<'_> {
    pub async fn make(self, tx: &mut Tx) -> Result<(Order, Record)> {
        let (Self { member: member_id, title: title_id, site, is_from_queue }, version) =
            (self, tx.app.settings_version::<Rules>());
        let rules = tx.app.settings_as_of::<Rules>(version);
        vet(tx, member_id, &rules).await?;
        let had_place = tx
            .execute("delete from queue_places where member_id = $1 and title_id = $2", params![member_id, title_id])
            .await?
            > 0;
        if is_from_queue && !had_place {
            return Err(Refusal::not_found().into());
        }
        let sql = "select price from titles where id = $1 and not retired and not proposed";
        let (price,) = tx.row(sql, params![title_id]).await?.named_by("title_id")?;

        Cabinet::lock(tx, site.id).await?;
        let source = if is_from_queue { LENDABLE } else { AVAILABLE };
        let sql = format!(
            "select cells.id, copies.id, owner_id from {source} and title_id = $1 and cabinet_id = $2
             order by failures >= 2, owner_id is not null, number limit 1"
        );
        let (cell_id, copy_id, owner_id) =
            tx.row(&sql, params![title_id, site.id]).await?.ok_or(LendingRefusal::NoCopy)?;
        let book = Book { title_id, copy_id, owner_id, price };

        let hold = if is_from_queue {
            Duration::from_hours(rules.queue_hold_hours.into())
        } else {
            minutes(rules.hold_minutes.into())
        };
        let (deposit, expires_at) = (rules.terms(book.owner_id.is_some()).deposit, tx.now + hold);
        let (state, pickup_code) = match deposit.is_positive() {
            true => (State::PendingPayment, None),
            false => (State::AwaitingPickup, Some(PickupCode::draw(tx, site.id).await?)),
        };
        let (state, shop_id, lines) = (state.into(), site.shop.id, Vec::new());
        let order =
            NewOrder { kind: KIND, channel: Channel::App, member_id, shop_id, state, lines, deposit, expires_at };
        let order = orders::create(tx, order).await?;
        let record = Record {
            cabinet_id: Some(site.id),
            cell_id: Some(cell_id),
            holds_cell: true,
            pickup_code,
            held_until: Some(expires_at),
            wake_at: Some(expires_at),
            ..Record::new(order.id, book, version)
        };
        record.insert(tx, member_id).await?;
        Cell::lock(tx, cell_id).await?.apply(tx, cells::Event::Reserve, Some(copy_id), Some(order.id)).await?;
        tx.schedule::<WakeLoan>(order.id, expires_at).await?;
        if record.pickup_code.is_some() {
            record.tell_guest(tx, &order, GuestTopic::PickupCode).await?;
        }
        Ok((order, record))
    }
}

impl Loan<'_> {
    /// A deposit that came too late takes the same copy again, if anybody could reserve that now.
    pub async fn revive(&mut self, tx: &mut Tx) -> Result<()> {
        let rules = tx.app.settings::<Rules>();
        vet(tx, self.order.member_id, &rules).await?;
        let (mut cell, copy) = (self.cell(tx).await?, self.record.copy_id);
        let sql = format!(
            "select 1 from {AVAILABLE} and copies.id = $1 and cells.id = $2 and exists (select 1 from titles where id = title_id and not retired)"
        );
        if !tx.exists(&sql, params![copy, cell.id]).await? {
            return Err(LendingRefusal::NoCopy.into());
        }
        cell.apply(tx, cells::Event::Reserve, Some(copy), Some(self.order.id)).await?;
        self.record.holds_cell = true;
        self.record.save(tx).await
    }

    /// The deposit is paid, and the time for the pickup starts.
    pub async fn paid(&mut self, tx: &mut Tx) -> Result<()> {
        self.apply(tx, if self.state()? == State::Expired { Event::Revive } else { Event::Pay }).await?;
        let cabinet = self.cell(tx).await?.cabinet_id;
        self.record.pickup_code = Some(PickupCode::draw(tx, cabinet).await?);
        self.record.held_until = self.record.held_until.max(Some(tx.now + minutes(self.rules.hold_minutes.into())));
        self.record.tell_guest(tx, self.order, GuestTopic::PickupCode).await?;
        self.advance(tx).await
    }

    /// A member whose cell has been opened may have the book, so its copy and cell stay held until that is known.
    pub(super) async fn expire(&mut self, tx: &mut Tx) -> Result<()> {
        let was_unpaid = self.state()? == State::PendingPayment;
        self.apply(tx, Event::Expire).await?;
        (self.record.no_show, self.record.pickup_code) = (!was_unpaid, None);
        if was_unpaid {
            self.order.lapse(tx).await?;
        } else {
            self.record.tell_guest(tx, self.order, GuestTopic::ReservationLapsed).await?;
        }
        if self.awaits_report(tx).await? { Ok(()) } else { self.release_cell(tx).await }
    }

    pub async fn cancel(&mut self, tx: &mut Tx) -> Result<()> {
        if !self.state()?.is_reserved() {
            return Err(Refusal::wrong_state().into());
        }
        if self.awaits_report(tx).await? {
            return Err(LendingRefusal::CellOpened.into());
        }
        self.apply(tx, Event::Cancel).await?;
        (self.record.pickup_code, self.record.held_until) = (None, None);
        self.release_cell(tx).await?;
        self.advance(tx).await
    }

    /// The records no longer have the cell that this loan holds, so what it was held for is given up.
    pub async fn lost_its_cell(&mut self, tx: &mut Tx) -> Result<()> {
        let sql = format!("{LOAN_WITHOUT_ITS_CELL} and order_id = $1");
        if !tx.exists(&sql, params![self.order.id]).await? {
            return Ok(());
        }
        (self.record.holds_cell, self.record.blameless) = (false, true);
        if let Some(mut opening) = self.opening(tx).await? {
            opening.end(tx, OpeningState::Checked).await?;
        }
        match self.state()? {
            state if state.is_reserved() => self.cancel(tx).await,
            State::Returning => self.doubt_return(tx).await,
            _ => self.advance(tx).await,
        }
    }

    /// The shop cannot honour the reservation.
    pub async fn call_off(&mut self, tx: &mut Tx) -> Result<()> {
        if !self.record.holds_cell {
            return Ok(());
        }
        self.record.blameless = true;
        self.cancel(tx).await?;
        self.remind(tx, super::Occasion::CalledOff).await
    }
}
