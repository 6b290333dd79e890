//! An opening lasts from an unlock until it is known what came of it. Meanwhile its cell is offered to nobody else.

use base::{DeviceId, Duration, Found, Label, Moment, OrderId, Result, minutes, seconds, words};
use db::{Connection, params};
use devices::CommandId;
use devices::signals::{self, CLOCK_LAG, DoorEvent};
use devices::unlocks::{self, Progress, UnlockState};
use platform::Tx;
use platform::alerts::AlertKind;
use platform::jobs::{Job, Run};
use platform::journal::Entry;

use super::{Cell, CellId, Evidence, review};
use crate::cabinets::Sensing;
use crate::copies::CopyId;
use crate::rules::Rules;

const QUERIES: u32 = 3;
const BETWEEN_QUERIES: Duration = minutes(1);
/// How long after an unlock a door that moves is still taken to move because of it.
const LONGEST_VISIT: Duration = minutes(10);

pub(super) const CELL_UNREPORTED: AlertKind =
    AlertKind::new("cell_unreported", "A cell has not reported since it was unlocked", "格口开锁后没有消息");

base::id!(OpeningId, "opn");

words! {
    #[schema(as = OpeningPurpose)]
    pub enum Purpose {
        Pickup = "pickup",
        Return = "return",
        /// A member puts in a book of their own.
        DropOff = "drop_off",
        TakeBack = "take_back",
        Staff = "staff",
    }
}

words! {
    /// How an opening's outcome came to be known.
    pub enum OpeningState {
        Awaited = "awaited",
        /// The cabinet said that the door closed.
        Reported = "reported",
        /// It answered a query.
        Answered = "answered",
        /// Staff looked.
        Checked = "checked",
        /// The door never opened.
        Failed = "failed",
    }
}

db::record! {
    #[derive(Clone)]
    pub struct Opening from "openings" {
        pub id: OpeningId,
        pub cell_id: CellId,
        pub device_id: DeviceId,
        pub purpose: Purpose,
        pub order_id: Option<OrderId>,
        pub copy_id: Option<CopyId>,
        pub state: OpeningState,
        first_unlock_id: CommandId,
        pub unlock_id: CommandId,
        pub first_asked_at: Moment,
        pub asked_at: Moment,
        /// An unlock before the latest may have worked.
        opened_before: bool,
        pub(super) saw_open: bool,
        steps: u32,
        pub ended_at: Option<Moment>,
    }
}

impl Opening {
    pub async fn load(connection: &mut Connection, id: OpeningId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// A member's, and the staff's if they have opened the cell as well.
    pub async fn awaited(connection: &mut Connection, cell: CellId) -> Result<Vec<Self>> {
        connection.all("where cell_id = $1 and state = 'awaited' order by id", params![cell]).await
    }

    pub async fn awaited_from_member(connection: &mut Connection, cell: CellId) -> Result<Option<Self>> {
        Ok(Self::awaited(connection, cell).await?.into_iter().find(|opening| opening.purpose != Purpose::Staff))
    }

    pub fn is_awaited(&self) -> bool {
        self.state == OpeningState::Awaited
    }

    /// Unlocks the cell, unless that is under way for the same purpose.
    pub async fn begin(tx: &mut Tx, cell: &mut Cell, purpose: Purpose, copy: Option<CopyId>) -> Result<Self> {
        let (order_id, now) = (cell.order_id.filter(|_| purpose != Purpose::Staff), tx.now);
        let mut continued = None;
        for mut other in Self::awaited(tx, cell.id).await? {
            if other.purpose == purpose {
                continued = Some(other);
            } else if other.purpose == Purpose::Staff {
                other.end(tx, OpeningState::Checked).await?;
            }
        }
        let id = match continued {
            Some(opening) => {
                let last = Progress::of(tx, opening.unlock_id).await?;
                if last.state() == UnlockState::Opening {
                    return Ok(opening);
                }
                let unlock = unlocks::request_channel(tx, order_id, cell.device_id, cell.number).await?;
                let sql =
                    "update openings set unlock_id = $2, asked_at = $3, opened_before = $4, steps = 0 where id = $1";
                let opened_before = opening.opened_before || !last.stayed_shut();
                tx.execute(sql, params![opening.id, unlock, now, opened_before]).await?;
                opening.id
            }
            None => {
                let unlock = unlocks::request_channel(tx, order_id, cell.device_id, cell.number).await?;
                tx.insert(
                    "insert into openings (cell_id, device_id, purpose, order_id, copy_id, state, first_unlock_id, unlock_id,
                                           first_asked_at, asked_at, after_seq)
                     values ($1, $2, $3, $4, $5, 'awaited', $6, $6, $7, $7, $8)",
                    params![cell.id, cell.device_id, purpose, order_id, copy, unlock, now, cell.last_seq],
                )
                .await?
            }
        };
        (cell.opening_id, cell.first_query_id) = (Some(id), None);
        cell.save_sensed(tx).await?;
        tx.journal(cell.id, Entry::note(Label::new("unlocked"), cell.state).reason(purpose)).await?;
        let opening = Self::load(tx, id).await?;
        tx.schedule::<WatchOpening>(id, opening.step_due_at(&tx.app.settings(), 0)).await.map(|()| opening)
    }

    pub async fn end(&mut self, tx: &mut Tx, state: OpeningState) -> Result<()> {
        let (had_alert, now) = (self.is_awaited() && (self.opened_before || self.steps > QUERIES), tx.now);
        (self.state, self.ended_at) = (state, Some(now));
        tx.execute("update openings set state = $2, ended_at = $3 where id = $1", params![self.id, state, now]).await?;
        if had_alert { CELL_UNREPORTED.resolve(tx, &self.id.to_string()).await } else { Ok(()) }
    }

    /// Ends an opening whose latest unlock was refused or never sent, if the door cannot have opened at all.
    pub async fn fail(&mut self, tx: &mut Tx) -> Result<bool> {
        let has_failed = self.is_awaited() && !self.opened_before && !self.saw_open;
        if has_failed {
            self.end(tx, OpeningState::Failed).await?;
        }
        Ok(has_failed)
    }

    /// The device's time, between the unlock and now. A slow network costs nothing, and a wrong clock gains nothing.
    pub(super) fn happened_at(&self, reported: Moment, now: Moment) -> Moment {
        if reported < self.first_asked_at { self.asked_at } else { reported }.min(now)
    }

    fn spans(&self, at: Moment) -> bool {
        (self.first_asked_at - CLOCK_LAG..=self.asked_at + LONGEST_VISIT).contains(&at)
    }

    /// The opening that made a door move, and whether the event is surely about that opening's latest unlock.
    pub(super) async fn behind(tx: &mut Tx, cell: &Cell, event: DoorEvent) -> Result<Option<(Self, bool)>> {
        let clauses =
            "where cell_id = $1 and (after_seq is null or after_seq < $2 or device_id <> $3) order by id desc limit 8";
        let mut recent: Vec<Self> = tx.all(clauses, params![cell.id, event.seq, cell.device_id]).await?;
        recent.sort_by_key(|opening| std::cmp::Reverse(opening.unlock_id));
        let (Some(latest), at) = (recent.first(), signals::plausible(event.at, tx.now)) else { return Ok(None) };
        if let Some(id) = event.unlock_id
            && let Some(named) =
                recent.iter().find(|opening| (opening.first_unlock_id..=opening.unlock_id).contains(&id))
        {
            return Ok(Some((named.clone(), id == named.unlock_id)));
        }
        let is_unreported = |opening: &&Self| !matches!(opening.state, OpeningState::Reported | OpeningState::Failed);
        let is_since_unlock = at.is_some_and(|at| at >= latest.asked_at - CLOCK_LAG);
        if !is_since_unlock
            && let Some(earlier) =
                recent[1..].iter().filter(is_unreported).find(|opening| at.is_some_and(|at| opening.spans(at)))
        {
            return Ok(Some((earlier.clone(), false)));
        }
        // Hours after its outcome was known, an opening explains nothing: somebody has used a key.
        let explains_it = latest.is_awaited() || latest.spans(tx.now) || at.is_some_and(|at| latest.spans(at));
        // Where nothing senses the book, so has somebody who moves a door whose lock refused.
        if (cell.sensing, latest.state) == (Sensing::Door, OpeningState::Failed)
            && Progress::of(tx, latest.unlock_id).await?.stayed_shut()
        {
            return Ok(None);
        }
        let has_no_rival = !latest.opened_before && recent.get(1).filter(is_unreported).is_none();
        Ok(explains_it.then(|| (latest.clone(), is_since_unlock || has_no_rival)))
    }

    fn step_due_at(&self, rules: &Rules, step: u32) -> Moment {
        self.asked_at + seconds(rules.report_seconds.into()) + BETWEEN_QUERIES * step as i32
    }
}

/// Queries a silent cabinet three times, and then gives the matter to staff.
pub struct WatchOpening;

impl Job for WatchOpening {
    const KIND: &'static str = "watch_opening";
    type Subject = OpeningId;

    async fn run(run: &Run, id: OpeningId) -> Result<()> {
        run.complete(async |tx| {
            let Opening { cell_id, state: OpeningState::Awaited, .. } = Opening::load(tx, id).await? else {
                return Ok(());
            };
            let mut cell = Cell::lock_with_loans(tx, cell_id).await?;
            let (mut opening, rules) = (Opening::load(tx, id).await?, tx.app.settings::<Rules>());
            if !opening.is_awaited() || opening.steps > QUERIES {
                return Ok(());
            }
            // A loan hears of a failed unlock at once. Other openings find out here.
            if Progress::of(tx, opening.unlock_id).await?.stayed_shut() && opening.fail(tx).await? {
                opening.stayed_shut(tx).await?;
                return review(tx, cell_id, Evidence::Old).await;
            }
            while opening.steps <= QUERIES && opening.step_due_at(&rules, opening.steps) <= tx.now {
                if opening.steps < QUERIES {
                    cell.query(tx).await?;
                }
                opening.steps += 1;
            }
            tx.execute("update openings set steps = $2 where id = $1", params![id, opening.steps]).await?;
            if opening.steps <= QUERIES {
                return tx.schedule::<Self>(id, opening.step_due_at(&rules, opening.steps)).await;
            }
            opening.stayed_silent(tx, &cell).await?;
            review(tx, cell_id, Evidence::Old).await
        })
        .await
    }
}
