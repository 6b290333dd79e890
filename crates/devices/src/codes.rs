//! Keypad codes, for when the network is down. A line says which an order should have, and each lock is driven to that.

use base::{DeviceId, Duration, Found, Moment, OrderId, Result, days, minutes};
use commerce::orders;
use db::{Connection, id_list, params};
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::{App, Tx};
use serde::Serialize;
use utoipa::ToSchema;

use crate::commands::{Action, Command, CommandEvent, CommandId, CommandState, LIFETIME, NewCommand};
use crate::drivers::Instruction;
use crate::outputs::{Keypad, Output, Role};
use crate::registry::Device;
use crate::{Gateway, signals};

/// A lock has room for only so many.
const SENT_AHEAD: Duration = days(1);
const LONGEST_BETWEEN_TRIES: Duration = minutes(30);
const TRIES_BEFORE_ALERT: u32 = 3;

const NOT_WITHDRAWN: AlertKind =
    AlertKind::new("code_not_withdrawn", "A lock still takes a cancelled keypad code", "门锁上已取消的密码还没有删除");

base::id!(CodeId, "kpc");

db::record! {
    /// One lock's code for one order. The device's lock guards it.
    struct Code from "keypad_codes" {
        id: CodeId,
        order_id: OrderId,
        device_id: DeviceId,
        channel: u16,
        role: Role,
        sealed_digits: Vec<u8>,
        is_wanted: bool,
        valid_from: Moment,
        valid_until: Moment,
        /// The lock works it out by itself, so it cannot be withdrawn.
        is_computed: bool,
        /// What the lock has confirmed.
        held_from: Option<Moment>,
        held_until: Option<Moment>,
        /// The latest that was issued.
        command_id: Option<CommandId>,
        tries: u32,
        due_at: Option<Moment>,
    }
}

/// Gives an order a code for each of the `locks` that has a keypad, and withdraws any other that it has.
pub async fn grant(tx: &mut Tx, order: OrderId, locks: &[Output], (from, until): (Moment, Moment)) -> Result<()> {
    let mut missing = Vec::from_iter(locks.iter().filter(|lock| lock.keypad != Keypad::None));
    let codes: Vec<Code> = tx.all("where order_id = $1 and is_wanted order by device_id", params![order]).await?;
    let own = codes.iter().find(|code| !code.is_computed).map(|code| code.sealed_digits.clone());
    let due_at = Some(tx.now.max(from - SENT_AHEAD));
    for code in codes {
        let place = missing.iter().position(|lock| (lock.device_id, lock.channel) == (code.device_id, code.channel));
        match place.map(|index| missing.remove(index)) {
            Some(_) if (code.valid_from, code.valid_until) == (from, until) => {}
            Some(_) => {
                let code = Code::lock(tx, code.id).await?;
                // A lock that may have the old times must not keep them.
                let due_at = if code.command_id.is_some() { Some(tx.now) } else { due_at };
                Code { valid_from: from, valid_until: until, tries: 0, due_at, ..code }.replace(tx).await?;
            }
            None => Code::lock(tx, code.id).await?.withdraw(tx).await?,
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    let digits =
        own.unwrap_or_else(|| tx.app.vault.seal(rand::random_range(10_000_000..100_000_000).to_string().as_bytes()));
    for lock in missing {
        let sql = "insert into keypad_codes (order_id, device_id, channel, role, sealed_digits, valid_from, valid_until, due_at)
                   values ($1, $2, $3, $4, $5, $6, $7, $8)";
        let id = tx
            .insert(sql, params![order, lock.device_id, lock.channel, lock.role, digits[..], from, until, due_at])
            .await?;
        tx.schedule::<DriveCode>(id, due_at.found()?).await?;
    }
    Ok(())
}

pub async fn withdraw(tx: &mut Tx, order: OrderId) -> Result<()> {
    grant(tx, order, &[], (Moment::EARLIEST, Moment::EARLIEST)).await
}

const HELD: &str = "is_wanted and held_until is not null";

/// The kinds of door for which each of these orders has a code that its lock has confirmed.
pub async fn held(
    connection: &mut Connection,
    orders: impl IntoIterator<Item = OrderId>,
) -> Result<Vec<(OrderId, Role)>> {
    let (list, ids) = id_list(orders);
    connection
        .rows(&format!("select distinct order_id, role from keypad_codes where order_id in {list} and {HELD}"), &ids)
        .await
}

#[derive(Serialize, ToSchema)]
pub struct KeypadCode {
    code: String,
    valid_from: Moment,
    valid_until: Moment,
}

/// The order's code for a door of this `role`, unless it is over.
pub async fn reveal(tx: &mut Tx, order: OrderId, role: Role) -> Result<Option<KeypadCode>> {
    let (clauses, now) =
        (format!("where order_id = $1 and role = $2 and {HELD} and held_until > $3 order by id"), tx.now);
    let Some(code) = tx.find::<Code>(&clauses, params![order, role, now]).await? else { return Ok(None) };
    let (valid_from, valid_until) = code.held_from.zip(code.held_until).found()?;
    Ok(code.digits(&tx.app).map(|code| KeypadCode { code, valid_from, valid_until }))
}

/// Which of a lock's recent codes has these digits.
pub(crate) async fn find(app: &App, device: DeviceId, digits: &str) -> Result<Option<CodeId>> {
    let clauses = "where device_id = $1 and command_id is not null order by id desc limit 500";
    let codes: Vec<Code> = app.db.read().await?.all(clauses, params![device]).await?;
    Ok(codes.iter().find(|code| code.digits(app).as_deref() == Some(digits)).map(|code| code.id))
}

/// Adds the code to the instruction that carries it. False if a later command has replaced that.
pub(crate) async fn complete(app: &App, instruction: &mut Instruction) -> Result<bool> {
    let Some(id) = instruction.code_id else { return Ok(true) };
    let code: Option<Code> =
        app.db.read().await?.find("where id = $1 and command_id = $2", params![id, instruction.id]).await?;
    let Some(code) = code else { return Ok(false) };
    if instruction.action == Action::RemoveCode {
        return Ok(true);
    }
    (instruction.valid_from, instruction.valid_until) = (Some(code.valid_from), Some(code.valid_until));
    instruction.code = code.digits(app);
    Ok(instruction.code.is_some())
}

pub(crate) async fn confirm(tx: &mut Tx, mut command: Command, computed: Option<&str>) -> Result<()> {
    if command.state == CommandState::Confirmed {
        return Ok(());
    }
    let was_replaced = !command.is_in_flight();
    command.apply(tx, CommandEvent::Confirm).await?;
    let (mut code, now) = (Code::lock(tx, command.code_id.found()?).await?, tx.now);
    if code.command_id != Some(command.id) || was_replaced && code.tries == 0 {
        // It may have been carried out after its replacement.
        return Code { due_at: code.due_at.or(Some(now)), ..code }.save(tx).await;
    }
    if let Some(digits) = computed {
        (code.sealed_digits, code.is_computed) = (tx.app.vault.seal(digits.as_bytes()), true);
    }
    NOT_WITHDRAWN.resolve(tx, &code.id.to_string()).await?;
    let (held_from, held_until) = code.is_wanted.then_some((code.valid_from, code.valid_until)).unzip();
    Code { held_from, held_until, tries: 0, due_at: None, ..code }.save(tx).await
}

/// The device is back, so whatever it has missed is sent now.
pub(crate) async fn hasten(tx: &mut Tx, device: DeviceId) -> Result<()> {
    for code in tx.all::<Code>("where device_id = $1 and due_at is not null and tries > 0", params![device]).await? {
        // What has only just gone out is given its time.
        let command = Command::load(tx, code.command_id.found()?).await?;
        if command.state != CommandState::Sent || command.expires_at <= tx.now {
            code.drive(tx).await?;
        }
    }
    Ok(())
}

/// A lock has been opened with an order's code.
pub(crate) async fn used(tx: &mut Tx, device: DeviceId, id: CodeId, at: Moment) -> Result<()> {
    let Some(code) = tx.find::<Code>("where id = $1 and device_id = $2", params![id, device]).await? else {
        return Ok(());
    };
    // The order has moved, and this is no longer its door.
    let sql = "select 1 from keypad_codes where order_id = $1 and role = $2 and is_wanted";
    if !code.is_wanted && tx.exists(sql, params![code.order_id, code.role]).await? {
        return Ok(());
    }
    let (app, mut order) = (tx.app.clone(), orders::lock(tx, code.order_id).await?);
    let at = signals::plausible(at, tx.now).unwrap_or(tx.now).max(code.valid_from.min(tx.now));
    app.module::<Gateway>().user_of(&order)?.code_used(tx, &mut order, code.role, at).await
}

impl Code {
    async fn lock(tx: &mut Tx, id: CodeId) -> Result<Self> {
        tx.lock("select 1 from devices where id = (select device_id from keypad_codes where id = $1)", params![id])
            .await?;
        tx.find("where id = $1", params![id]).await?.found()
    }

    /// `None` if it was sealed under a key that has since been replaced.
    fn digits(&self, app: &App) -> Option<String> {
        String::from_utf8(app.vault.unseal(self.sealed_digits.clone()).ok()?).ok()
    }

    async fn withdraw(self, tx: &mut Tx) -> Result<()> {
        let due_at = self.command_id.map(|_| tx.now);
        Self { is_wanted: false, tries: 0, due_at, ..self }.replace(tx).await
    }

    /// Saves a new wish, which the command in flight no longer serves.
    async fn replace(self, tx: &mut Tx) -> Result<()> {
        Command::abandon(tx, self.command_id).await?;
        self.save(tx).await
    }

    async fn drive(mut self, tx: &mut Tx) -> Result<()> {
        let (now, device) = (tx.now, Device::load(tx, self.device_id).await?);
        Command::abandon(tx, self.command_id).await?;
        let works_until = self.valid_until.max(self.held_until.unwrap_or(self.valid_until));
        // A code that is over still takes up room, so its removal is tried for a day longer.
        let is_pointless = now >= works_until + if self.is_wanted { Duration::ZERO } else { days(1) };
        if now >= works_until {
            NOT_WITHDRAWN.resolve(tx, &self.id.to_string()).await?;
        } else if !self.is_wanted && (self.is_computed || self.tries == TRIES_BEFORE_ALERT && self.held_until.is_some())
        {
            let at = Whereabouts { order_id: Some(self.order_id), ..device.whereabouts(tx, Some(self.channel)).await? };
            NOT_WITHDRAWN.raise(tx, &self.id.to_string(), at).await?;
        }
        if is_pointless || device.retired || self.is_computed && !self.is_wanted {
            return Self { due_at: None, ..self }.save(tx).await;
        }
        let action = if self.is_wanted { Action::SetCode } else { Action::RemoveCode };
        let command =
            NewCommand { code_id: Some(self.id), ..NewCommand::new(self.device_id, self.channel, self.role, action) };
        self.command_id = Some(command.issue(tx).await?);
        self.due_at = Some(now + (LIFETIME * (1 << self.tries.min(10))).min(LONGEST_BETWEEN_TRIES));
        Self { tries: self.tries + 1, ..self }.save(tx).await
    }

    async fn save(&self, tx: &mut Tx) -> Result<()> {
        let Self { id, sealed_digits, is_wanted, valid_from, valid_until, is_computed, held_from, held_until, .. } =
            self;
        tx.execute(
            "update keypad_codes set sealed_digits = $2, is_wanted = $3, valid_from = $4, valid_until = $5, is_computed = $6,
                held_from = $7, held_until = $8, command_id = $9, tries = $10, due_at = $11 where id = $1",
            params![id, sealed_digits[..], is_wanted, valid_from, valid_until, is_computed, held_from, held_until, self.command_id, self.tries, self.due_at],
        )
        .await?;
        match self.due_at {
            Some(at) => tx.schedule::<DriveCode>(self.id, at).await,
            None => Ok(()),
        }
    }
}

pub(crate) struct DriveCode;

impl Job for DriveCode {
    const KIND: &'static str = "drive_code";
    type Subject = CodeId;

    async fn run(run: &Run, id: CodeId) -> Result<()> {
        run.complete(async |tx| match Code::lock(tx, id).await? {
            code if code.due_at.is_some_and(|at| at <= tx.now) => code.drive(tx).await,
            _ => Ok(()),
        })
        .await
    }
}
