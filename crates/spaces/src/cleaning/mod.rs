//! A space is dirty while it has an unfinished cleaning task, of which it has at most one.

mod pay;
mod review;
mod view;
mod work;

use base::{Duration, Found, Machine, Moment, OrderId, Phrase, Result, ShopId, SpaceId, StaffId, minutes, words};
use db::{Connection, params};
use platform::jobs::{Job, Run};
use platform::journal::{Entry, Subject};
use platform::messages::{Facts, StaffTopic};
use platform::push::Notice;
use platform::staff::{Located, Permission};
use platform::{Routes, Tx};
use serde::Serialize;

use crate::house_rules::HouseRules;
use crate::{claims, power};

/// How far ahead a dirty space is held back, in a shop that does not sell one for now.
pub const TIME_TO_CLEAN: Duration = minutes(30);
/// A task goes back on offer after this, so that a claim is no lasting key to the door.
const CLAIM_LASTS: Duration = minutes(180);
/// The power goes off after this, in case the cleaner forgot to finish.
const WORK_LASTS: Duration = minutes(60);

/// SQL about a row of `spaces`.
pub const IS_DIRTY: &str = "exists (select 1 from cleaning_tasks where cleaning_tasks.space_id = spaces.id and state in ('open', 'claimed', 'working'))";

base::id!(TaskId, "cln");

impl Subject for TaskId {
    const TABLE: &'static str = "cleaning_tasks";
}

impl Located for TaskId {
    const SHOPS: &'static str =
        "select shop_id from spaces where id = (select space_id from cleaning_tasks where id = $1)";
}

words! {
    #[schema(as = CleaningState)]
    pub enum State {
        Open = "open",
        Claimed = "claimed",
        Working = "working",
        Submitted = "submitted",
        Accepted = "accepted",
        Rejected = "rejected",
        Cancelled = "cancelled",
    }
}

words! {
    pub enum Event {
        Claim = "claim",
        Release = "release",
        Start = "start",
        Stop = "stop",
        Submit = "submit",
        Accept = "accept",
        Reject = "reject",
        Cancel = "cancel",
    }
}

pub static MACHINE: Machine<State, Event> = {
    use {Event::*, State::*};
    Machine {
        name: "Cleaning task",
        transitions: &[
            (Open, Claim, Claimed),
            (Claimed, Start, Working),
            (Working, Stop, Claimed),
            (Claimed, Release, Open),
            (Working, Release, Open),
            (Working, Submit, Submitted),
            (Submitted, Accept, Accepted),
            (Submitted, Reject, Rejected),
            (Open, Cancel, Cancelled),
            (Claimed, Cancel, Cancelled),
            (Working, Cancel, Cancelled),
        ],
    }
};

pub fn routes() -> Routes {
    pay::routes().merge(review::routes()).merge(view::routes()).merge(work::routes())
}

pub async fn is_dirty(connection: &mut Connection, space: SpaceId) -> Result<bool> {
    connection.exists(&format!("select 1 from spaces where id = $1 and {IS_DIRTY}"), params![space]).await
}

/// Marks a locked space as dirty. Returns the new task, unless it already had one.
pub async fn make_task(tx: &mut Tx, space: SpaceId, order: Option<OrderId>) -> Result<Option<TaskId>> {
    if is_dirty(tx, space).await? {
        // Work that was done before this visit cannot be handed in without going in again.
        let sql = "select id from cleaning_tasks where space_id = $1 and state in ('open', 'claimed', 'working')";
        if order.is_some()
            && let Some(id) = tx.value(sql, params![space]).await?
        {
            let mut task = Task::lock(tx, id).await?;
            if task.state == State::Working {
                task.apply(tx, Event::Stop).await?;
            }
        }
        return Ok(None);
    }
    let (shop_id, name) =
        tx.row::<(_, String)>("select shop_id, name from spaces where id = $1", params![space]).await?.found()?;
    tx.tell_staff(StaffTopic::Cleaning, shop_id, || {
        (
            Phrase::new("A space needs cleaning", "有空间需要保洁"),
            Facts { item: Some(name.clone()), ..Facts::default() },
        )
    });
    let (state, pay, now) = (State::Open, HouseRules::load(tx, shop_id).await?.cleaning_pay, tx.now);
    let sql = "insert into cleaning_tasks (space_id, order_id, state, pay, created_at) values ($1, $2, $3, $4, $5)";
    let task_id = tx.insert(sql, params![space, order, state, pay, now]).await?;
    tx.journal(task_id, Entry::created(state)).await?;
    announce(tx, TaskNotice { task_id, shop_id, state }).map(|()| Some(task_id))
}

#[derive(Serialize)]
struct TaskNotice {
    task_id: TaskId,
    shop_id: ShopId,
    state: State,
}

impl Notice for TaskNotice {
    const TYPE: &'static str = "cleaning";
}

fn announce(tx: &mut Tx, notice: TaskNotice) -> Result<()> {
    tx.board_changed(notice.shop_id);
    tx.notify_staff(Permission::Clean, Some(notice.shop_id), &notice)
}

db::record! {
    struct Task from "cleaning_tasks join spaces on spaces.id = space_id" {
        id: TaskId = "cleaning_tasks.id",
        space_id: SpaceId,
        shop_id: ShopId,
        state: State,
        cleaner_id: Option<StaffId>,
        lapses_at: Option<Moment>,
    }
}

impl Task {
    /// The space's lock guards its tasks. The task comes caught up with the clock.
    async fn lock(tx: &mut Tx, id: TaskId) -> Result<Self> {
        let space = tx.value("select space_id from cleaning_tasks where id = $1", params![id]).await?.found()?;
        claims::lock_space(tx, space).await?;
        let mut task: Self = tx.find("where cleaning_tasks.id = $1", params![id]).await?.found()?;
        while let Some(lapsed_at) = task.lapses_at.filter(|&moment| moment <= tx.now) {
            let event = if task.state == State::Working { Event::Stop } else { Event::Release };
            tx.acting_as(platform::Actor::System, async |tx| task.apply_as_of(tx, event, lapsed_at).await).await?;
        }
        Ok(task)
    }

    async fn apply(&mut self, tx: &mut Tx, event: Event) -> Result<()> {
        let now = tx.now;
        self.apply_as_of(tx, event, now).await
    }

    /// The timer and the power follow from the new state.
    async fn apply_as_of(&mut self, tx: &mut Tx, event: Event, at: Moment) -> Result<()> {
        let was_working = self.state == State::Working;
        self.state = tx.transition(&MACHINE, self.id, self.state, event).await?;
        self.cleaner_id = self.cleaner_id.filter(|_| self.state != State::Open);
        self.lapses_at = match self.state {
            State::Claimed => Some(at + CLAIM_LASTS),
            State::Working => Some(at + WORK_LASTS),
            _ => None,
        };
        let sql = "update cleaning_tasks set cleaner_id = $2, lapses_at = $3 where id = $1";
        tx.execute(sql, params![self.id, self.cleaner_id, self.lapses_at]).await?;
        if let Some(moment) = self.lapses_at {
            tx.schedule::<LapseTask>(self.id, moment).await?;
        }
        if self.state == State::Working {
            power::someone_came(tx, self.space_id).await?;
        } else if was_working {
            power::use_ended(tx, self.space_id).await?;
        }
        announce(tx, TaskNotice { task_id: self.id, shop_id: self.shop_id, state: self.state })
    }
}

pub struct LapseTask;

impl Job for LapseTask {
    const KIND: &'static str = "lapse_cleaning";
    type Subject = TaskId;

    async fn run(run: &Run, id: TaskId) -> Result<()> {
        run.complete(async |tx| Task::lock(tx, id).await.map(drop)).await
    }
}
