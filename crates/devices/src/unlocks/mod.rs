//! Opening a door: a few tries under one id, then the guest is told and staff are alerted.

mod api;

pub use api::StaffUnlock;
pub(crate) use api::routes;
use base::{DeviceId, Found, Moment, OrderId, Result, words};
use commerce::Door;
use commerce::orders::Order;
use db::{Connection, params};
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::push::Notice;
use serde::Serialize;

use crate::commands::{Action, Command, CommandEvent, CommandId, CommandState, NewCommand};
use crate::outputs::{Output, Role};
use crate::registry::Device;
use crate::settings::DeviceSettings;
use crate::{Gateway, facts, mqtt};

const UNLOCK_FAILED: AlertKind = AlertKind::new("unlock_failed", "A door did not open", "顾客打不开门");
/// For a line to raise when a lock that was given up on turns out to have opened.
pub const OPENED_AFTER_REFUND: AlertKind =
    AlertKind::new("opened_after_refund", "A door was opened after a refund", "退款后门被打开了");

const IN_FLIGHT: &str = "order_id = $1 and state in ('pending', 'sent')";

#[derive(Clone, Copy)]
pub struct UnlockOutcome {
    /// What [`request`] returned.
    pub request_id: CommandId,
    pub role: Role,
    pub asked_at: Moment,
    /// `None` if no lock opened.
    pub opened_at: Option<Moment>,
    /// Every lock refused, or was never sent the unlock. One that is silent may have opened.
    pub stayed_shut: bool,
}

/// Opens all the `locks`, of which one is enough to let a guest in. The line hears of the outcome through
/// [`DeviceUser::unlock_ended`](crate::DeviceUser::unlock_ended). Later requests get higher ids; without a lock there is none. Staff open doors for no order.
pub async fn request(tx: &mut Tx, order_id: Option<OrderId>, locks: &[Output]) -> Result<Option<CommandId>> {
    let mut first_id = None;
    for lock in locks {
        let unlock = NewCommand::new(lock.device_id, lock.channel, lock.role, Action::Open);
        let id = send(tx, NewCommand { order_id, first_id, ..unlock }).await?;
        first_id.get_or_insert(id);
    }
    Ok(first_id)
}

/// The same for a channel that a line has claimed.
pub async fn request_channel(
    tx: &mut Tx,
    order_id: Option<OrderId>,
    device: DeviceId,
    channel: u16,
) -> Result<CommandId> {
    send(tx, NewCommand { order_id, ..NewCommand::new(device, channel, Role::Door, Action::Open) }).await
}

async fn send(tx: &mut Tx, unlock: NewCommand<'_>) -> Result<CommandId> {
    let (id, next_try) = (unlock.issue(tx).await?, tx.now + tx.app.settings::<DeviceSettings>().between_tries());
    tx.schedule::<RetryUnlock>(id, next_try).await.map(|()| id)
}

/// For a line that has seen the door move, though the device's word of the unlock was lost.
pub async fn saw_obeyed(tx: &mut Tx, id: CommandId) -> Result<()> {
    let unlock = Command::load(tx, id).await?;
    let is_unanswered = matches!(unlock.state, CommandState::Sent | CommandState::Unknown);
    if is_unanswered { facts::confirm(tx, unlock).await } else { Ok(()) }
}

db::record! {
    /// How the unlock of one channel stands.
    #[derive(Clone, Copy)]
    pub struct Progress from "commands" {
        pub id: CommandId,
        command_state: CommandState = "state",
    }
}

impl Progress {
    pub async fn of(connection: &mut Connection, id: CommandId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    pub async fn of_all(connection: &mut Connection, ids: impl IntoIterator<Item = CommandId>) -> Result<Vec<Self>> {
        connection.all_in("id", ids).await
    }

    pub fn state(self) -> UnlockState {
        match self.command_state {
            CommandState::Pending | CommandState::Sent => UnlockState::Opening,
            CommandState::Confirmed => UnlockState::Opened,
            CommandState::Failed | CommandState::Unknown => UnlockState::Failed,
        }
    }

    pub fn stayed_shut(self) -> bool {
        self.command_state == CommandState::Failed
    }
}

pub async fn any_in_flight(tx: &mut Tx, order: &Order) -> Result<bool> {
    tx.exists(&format!("select 1 from commands where {IN_FLIGHT}"), params![order.id]).await
}

/// Brings the deadline of the order's unlocks forward, so that they are not sent again. They still get their outcome.
pub async fn cut_short(tx: &mut Tx, order: &Order, role: Role, deadline: Moment) -> Result<()> {
    let sql = format!("update commands set expires_at = $3 where {IN_FLIGHT} and role = $2 and expires_at > $3");
    tx.queue(&sql, params![order.id, role, deadline]).await
}

pub(crate) struct RetryUnlock;

impl Job for RetryUnlock {
    const KIND: &'static str = "retry_unlock";
    type Subject = CommandId;

    async fn run(run: &Run, id: CommandId) -> Result<()> {
        run.complete(async |tx| {
            let unlock = Command::load(tx, id).await?;
            if !unlock.is_in_flight() {
                return Ok(());
            }
            let ((mut unlock, order), settings) = (unlock.locked(tx).await?, tx.app.settings::<DeviceSettings>());
            if !unlock.is_in_flight() {
                Ok(())
            } else if unlock.attempts >= settings.unlock_tries || tx.now >= unlock.expires_at {
                fail(tx, unlock, order).await
            } else {
                unlock.resend(tx).await?;
                let next_try = next_try(tx, &unlock);
                tx.schedule::<Self>(id, next_try).await
            }
        })
        .await
    }
}

fn next_try(tx: &Tx, unlock: &Command) -> Moment {
    unlock.asked_at + tx.app.settings::<DeviceSettings>().between_tries() * unlock.attempts as i32
}

pub(crate) async fn confirm(tx: &mut Tx, mut unlock: Command, order: Option<Order>) -> Result<()> {
    unlock.apply(tx, CommandEvent::Confirm).await?;
    let next_try = next_try(tx, &unlock);
    tx.unschedule::<RetryUnlock>(unlock.id, next_try).await?;
    UNLOCK_FAILED.resolve(tx, &alert_cause(&unlock)).await?;
    // However late the news, the device cannot have obeyed after the deadline.
    let opened_at = tx.now.min(unlock.expires_at);
    tell_line(tx, &unlock, order, Some(opened_at), false).await
}

/// A refusal is tried again like silence, but there is nothing to wait for after the last try.
pub(crate) async fn refused(tx: &mut Tx, unlock: Command, order: Option<Order>) -> Result<()> {
    if unlock.attempts >= tx.app.settings::<DeviceSettings>().unlock_tries {
        fail(tx, unlock, order).await
    } else {
        Ok(())
    }
}

async fn fail(tx: &mut Tx, mut unlock: Command, order: Option<Order>) -> Result<()> {
    unlock.give_up(tx).await?;
    let device = Device::load(tx, unlock.device_id).await?;
    // A stalled connection could still deliver it, and this device would obey at any time.
    if unlock.state == CommandState::Unknown && !device.driver.abilities().speaks_wuren {
        tx.after_commit(move |app| mqtt::disconnect(app, device.id));
    }
    let clauses = "where order_id = $1 and role = $2 and id >= $3";
    let since: Vec<Command> = tx.all(clauses, params![unlock.order_id, unlock.role, unlock.request_id]).await?;
    let opened = || since.iter().filter(|other| other.state == CommandState::Confirmed);

    if !opened().any(|other| (other.device_id, other.channel) == (unlock.device_id, unlock.channel)) {
        let at = device.whereabouts(tx, Some(unlock.channel)).await?;
        let at = Whereabouts { order_id: unlock.order_id, note: unlock.error.clone(), ..at };
        UNLOCK_FAILED.raise(tx, &alert_cause(&unlock), at).await?;
    }
    let request = || since.iter().filter(|other| other.request_id == unlock.request_id);
    if request().any(Command::is_in_flight) || opened().next().is_some() {
        return Ok(());
    }
    let stayed_shut = request().all(|other| other.state == CommandState::Failed);
    tell_line(tx, &unlock, order, None, stayed_shut).await
}

/// Any later opening of the same door shows that the cause is gone.
fn alert_cause(unlock: &Command) -> String {
    format!("{} {}", unlock.device_id, unlock.channel)
}

async fn tell_line(
    tx: &mut Tx,
    unlock: &Command,
    order: Option<Order>,
    opened_at: Option<Moment>,
    stayed_shut: bool,
) -> Result<()> {
    let (Some(mut order), app) = (order, tx.app.clone()) else { return Ok(()) };
    let user = app.module::<Gateway>().user_of(&order)?;
    let Command { request_id, role, asked_at, .. } = *unlock;
    user.unlock_ended(tx, &mut order, UnlockOutcome { request_id, role, asked_at, opened_at, stayed_shut }).await
}

words! {
    pub enum UnlockState { Opening = "opening", Opened = "opened", Failed = "failed" }
}

/// Tells a member how their unlock ended.
#[derive(Serialize)]
pub struct DoorNotice {
    pub order_id: OrderId,
    pub door: Door,
    pub state: UnlockState,
}

impl Notice for DoorNotice {
    const TYPE: &'static str = "door";
}
