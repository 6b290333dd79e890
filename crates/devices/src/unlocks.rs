//! Opening a door: three tries under one id, then the guest is told and staff are alerted.

use base::{Duration, Found, Moment, Result, seconds};
use commerce::orders::Order;
use db::params;
use platform::Tx;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};

use crate::commands::{Action, Command, CommandEvent, CommandId, NewCommand};
use crate::outputs::{Output, Role};
use crate::registry::Device;
use crate::{DeviceUser, Gateway};

const TRIES: u32 = 3;
const BETWEEN_TRIES: Duration = seconds(5);

const UNLOCK_FAILED: AlertKind = AlertKind("unlock_failed");

const IN_FLIGHT: &str = "order_id = $1 and state in ('pending', 'sent')";

#[derive(Clone, Copy)]
pub struct UnlockOutcome {
    pub command_id: CommandId,
    pub role: Role,
    /// `None` if it failed.
    pub opened_at: Option<Moment>,
}

/// The order's line hears of the outcome through [`DeviceUser::unlock_ended`].
pub async fn request(tx: &mut Tx, order: &Order, door: Output) -> Result<CommandId> {
    let unlock = NewCommand::new(door.device_id, door.channel, door.role, Action::Open);
    let id = NewCommand { order_id: Some(order.id), ..unlock }.issue(tx).await?;
    let next_try = tx.now + BETWEEN_TRIES;
    tx.schedule::<RetryUnlock>(id, next_try).await.map(|()| id)
}

pub async fn any_in_flight(tx: &mut Tx, order: &Order) -> Result<bool> {
    tx.exists(&format!("select 1 from commands where {IN_FLIGHT}"), params![order.id]).await
}

/// Stops retrying the order's unlocks of this kind of door, and says whether there were any.
/// One that is past its deadline is left to fail, because it did.
pub async fn withdraw(tx: &mut Tx, order: &Order, role: Role) -> Result<bool> {
    let (clauses, now) = (format!("where {IN_FLIGHT} and role = $2 and expires_at > $3"), tx.now);
    let mut unlocks: Vec<Command> = tx.all(&clauses, params![order.id, role, now]).await?;
    for unlock in &mut unlocks {
        unlock.apply(tx, CommandEvent::Withdraw).await?;
    }
    Ok(!unlocks.is_empty())
}

pub(crate) struct RetryUnlock;

impl Job for RetryUnlock {
    const KIND: &'static str = "retry_unlock";
    type Subject = CommandId;

    async fn run(run: &Run, id: CommandId) -> Result<()> {
        run.complete(async |tx| {
            if !Command::load(tx, id).await?.is_in_flight() {
                return Ok(());
            }
            let (mut unlock, order) = Command::lock(tx, id).await?;
            if !unlock.is_in_flight() {
                Ok(())
            } else if unlock.attempts >= TRIES || tx.now > unlock.expires_at {
                fail(tx, unlock, order).await
            } else {
                unlock.resend(tx).await?;
                tx.schedule::<Self>(id, unlock.asked_at + BETWEEN_TRIES * unlock.attempts as i32).await
            }
        })
        .await
    }
}

pub(crate) async fn confirm(tx: &mut Tx, mut unlock: Command, order: Option<Order>) -> Result<()> {
    unlock.apply(tx, CommandEvent::Confirm).await?;
    UNLOCK_FAILED.resolve(tx, &alert_cause(&unlock)).await?;
    // However late the news, the device cannot have obeyed after the deadline.
    let opened_at = tx.now.min(unlock.expires_at);
    tell_line(tx, &unlock, order, Some(opened_at)).await
}

/// A refusal is tried again like silence, but there is nothing to wait for after the last try.
pub(crate) async fn refused(tx: &mut Tx, unlock: Command, order: Option<Order>) -> Result<()> {
    if unlock.attempts >= TRIES { fail(tx, unlock, order).await } else { Ok(()) }
}

async fn fail(tx: &mut Tx, mut unlock: Command, order: Option<Order>) -> Result<()> {
    unlock.give_up(tx).await?;
    let sql = "select 1 from commands where order_id = $1 and role = $2 and id > $3 and state = 'confirmed'";
    if tx.exists(sql, params![unlock.order_id, unlock.role, unlock.id]).await? {
        return Ok(());
    }
    let at = Device::load(tx, unlock.device_id).await?.whereabouts(tx, Some(unlock.channel)).await?;
    let at = Whereabouts { order_id: unlock.order_id, note: unlock.error.clone(), ..at };
    UNLOCK_FAILED.raise(tx, &alert_cause(&unlock), at).await?;
    tell_line(tx, &unlock, order, None).await
}

/// Any later opening of the same door shows that the cause is gone.
fn alert_cause(unlock: &Command) -> String {
    format!("{} {}", unlock.device_id, unlock.channel)
}

async fn tell_line(tx: &mut Tx, unlock: &Command, order: Option<Order>, opened_at: Option<Moment>) -> Result<()> {
    let (Some(mut order), app) = (order, tx.app.clone()) else { return Ok(()) };
    let user: &dyn DeviceUser =
        &**app.module::<Gateway>().users.iter().find(|user| user.kind() == order.kind).found()?;
    user.unlock_ended(tx, &mut order, UnlockOutcome { command_id: unlock.id, role: unlock.role, opened_at }).await
}
