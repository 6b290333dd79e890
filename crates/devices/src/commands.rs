//! Every command is a row. It is published after its commit, and never retained or queued for later.

use base::{DeviceId, Duration, Found, Machine, Moment, OrderId, Result, minutes, seconds, words};
use commerce::orders::{self, Order};
use db::{Connection, params};
use platform::jobs::{Job, Run};
use platform::journal::{Entry, Subject};
use platform::{App, Tx};
use serde::Serialize;
use utoipa::ToSchema;

use crate::codes::{self, CodeId};
use crate::drivers::{Instruction, Outgoing};
use crate::errands::Errand;
use crate::outputs::Role;
use crate::registry::Device;
use crate::{Gateway, calls, mqtt};

/// An unlock that came later than this would open the door to a stranger.
pub const LIFETIME: Duration = seconds(30);

/// How long after an unlock's deadline a guest may still be pushing the door.
pub const DOOR_SWING: Duration = minutes(1);

base::id!(CommandId, "cmd");

impl Subject for CommandId {
    const TABLE: &'static str = "commands";
}

words! {
    #[schema(as = CommandAction)]
    pub enum Action { Open = "open", PowerOn = "power_on", PowerOff = "power_off", Speak = "speak", Query = "query", SetCode = "set_code", RemoveCode = "remove_code" }
}

impl Action {
    pub(crate) fn switches(self) -> bool {
        matches!(self, Self::PowerOn | Self::PowerOff)
    }
}

words! {
    pub enum CommandState {
        /// The device has not been there to send it to.
        Pending = "pending",
        Sent = "sent",
        Confirmed = "confirmed",
        /// Refused, or never sent.
        Failed = "failed",
        /// Sent and never answered: it may or may not have happened.
        Unknown = "unknown",
    }
}

words! {
    pub enum CommandEvent {
        Send = "send",
        Confirm = "confirm",
        Refuse = "refuse",
        TimeOut = "time_out",
    }
}

pub static MACHINE: Machine<CommandState, CommandEvent> = {
    use {CommandEvent::*, CommandState::*};
    Machine {
        name: "Command",
        transitions: &[
            (Pending, Send, Sent),
            (Pending, Confirm, Confirmed),
            (Pending, Refuse, Failed),
            (Pending, TimeOut, Failed),
            (Sent, Confirm, Confirmed),
            (Sent, Refuse, Failed),
            (Sent, TimeOut, Unknown),
            (Failed, Confirm, Confirmed),
            (Unknown, Confirm, Confirmed),
        ],
    }
};

db::record! {
    #[derive(Clone, Serialize, ToSchema)]
    pub struct Command from "commands" {
        pub id: CommandId,
        pub device_id: DeviceId,
        pub channel: u16,
        pub role: Role,
        pub action: Action,
        pub text: Option<String>,
        pub order_id: Option<OrderId>,
        /// The first command of the request that it is part of.
        #[serde(skip)]
        pub request_id: CommandId = "coalesce(first_id, id)",
        #[serde(skip)]
        pub code_id: Option<CodeId>,
        /// A query that checks on the device, and is for no line.
        pub is_test: bool,
        pub state: CommandState,
        pub attempts: u32,
        #[serde(skip)]
        pub refusals: u32,
        pub asked_at: Moment,
        pub expires_at: Moment,
        /// What the device said when it refused.
        pub error: Option<String>,
    }
}

pub struct NewCommand<'a> {
    pub device_id: DeviceId,
    pub channel: u16,
    pub role: Role,
    pub action: Action,
    pub text: Option<&'a str>,
    pub order_id: Option<OrderId>,
    pub first_id: Option<CommandId>,
    pub code_id: Option<CodeId>,
    pub is_test: bool,
}

impl<'a> NewCommand<'a> {
    pub fn new(device_id: DeviceId, channel: u16, role: Role, action: Action) -> Self {
        Self {
            device_id,
            channel,
            role,
            action,
            text: None,
            order_id: None,
            first_id: None,
            code_id: None,
            is_test: false,
        }
    }

    /// The first attempt leaves right after the commit, without waiting for a job.
    pub async fn issue(self, tx: &mut Tx) -> Result<CommandId> {
        let Self { device_id, channel, role, action, text, order_id, first_id, code_id, is_test } = self;
        let is_reachable = tx.app.module::<Gateway>().links.hears_commands(device_id);
        let (state, now) = (if is_reachable { CommandState::Sent } else { CommandState::Pending }, tx.now);
        let id = tx
            .insert(
                "insert into commands (device_id, channel, role, action, text, order_id, first_id, state, attempts,
                                       asked_at, expires_at, code_id, is_test)
                 values ($1, $2, $3, $4, $5, $6, $7, $8, 1, $9, $10, $11, $12)",
                params![
                    device_id,
                    channel,
                    role,
                    action,
                    text,
                    order_id,
                    first_id,
                    state,
                    now,
                    now + LIFETIME,
                    code_id,
                    is_test
                ],
            )
            .await?;
        tx.journal(id, Entry::created(state)).await?;
        if is_reachable {
            Command::load(tx, id).await?.publish_after_commit(tx);
        }
        Ok(id)
    }

    /// For a command that is not worth a second try.
    pub async fn issue_once(self, tx: &mut Tx) -> Result<CommandId> {
        let (id, deadline) = (self.issue(tx).await?, tx.now + LIFETIME);
        tx.schedule::<ExpireCommand>(id, deadline).await.map(|()| id)
    }
}

pub struct ExpireCommand;

impl Job for ExpireCommand {
    const KIND: &'static str = "expire_command";
    type Subject = CommandId;

    async fn run(run: &Run, id: CommandId) -> Result<()> {
        run.complete(async |tx| {
            let (mut command, _) = Command::lock(tx, id).await?;
            if command.is_in_flight() { command.give_up(tx).await } else { Ok(()) }
        })
        .await
    }
}

impl Command {
    pub async fn load(connection: &mut Connection, id: CommandId) -> Result<Self> {
        connection.find("where id = $1", params![id]).await?.found()
    }

    /// A command is guarded by its order's lock or, if it has no order, by its device's.
    pub async fn lock(tx: &mut Tx, id: CommandId) -> Result<(Self, Option<Order>)> {
        Self::load(tx, id).await?.locked(tx).await
    }

    /// The same for one that this transaction has just read.
    pub async fn locked(self, tx: &mut Tx) -> Result<(Self, Option<Order>)> {
        let order = match self.order_id {
            Some(order_id) => Some(orders::lock(tx, order_id).await?),
            None if !tx.app.db.has_many_writers() => return Ok((self, None)),
            None => Device::lock(tx, self.device_id).await.map(|()| None)?,
        };
        Ok((Self::load(tx, self.id).await?, order))
    }

    pub fn is_in_flight(&self) -> bool {
        matches!(self.state, CommandState::Pending | CommandState::Sent)
    }

    pub async fn apply(&mut self, tx: &mut Tx, event: CommandEvent) -> Result<()> {
        self.state = tx.transition(&MACHINE, self.id, self.state, event).await?;
        Ok(())
    }

    /// Stops waiting for an answer. A device that knows commands by id speaks for every try, and another only for one.
    pub async fn give_up(&mut self, tx: &mut Tx) -> Result<()> {
        let knows_ids =
            tx.app.module::<Gateway>().links.with(self.device_id, |link| link.wiring.driver.abilities().speaks_wuren);
        let is_refused = self.refusals >= if knows_ids == Some(true) { 1 } else { self.attempts };
        self.apply(tx, if is_refused { CommandEvent::Refuse } else { CommandEvent::TimeOut }).await
    }

    /// Gives up a command that something newer replaces.
    pub async fn abandon(tx: &mut Tx, id: Option<CommandId>) -> Result<()> {
        let Some(id) = id else { return Ok(()) };
        let mut command = Self::load(tx, id).await?;
        if command.is_in_flight() { command.give_up(tx).await } else { Ok(()) }
    }

    /// Makes another attempt under the same id.
    pub async fn resend(&mut self, tx: &mut Tx) -> Result<()> {
        self.attempts += 1;
        tx.execute("update commands set attempts = $1 where id = $2", params![self.attempts, self.id]).await?;
        if tx.app.module::<Gateway>().links.hears_commands(self.device_id) {
            if self.state == CommandState::Pending {
                self.apply(tx, CommandEvent::Send).await?;
            }
            self.clone().publish_after_commit(tx);
        }
        Ok(())
    }

    /// `None` if it is no longer to be sent.
    pub(crate) async fn instruction(&self, app: &App) -> Result<Option<Instruction>> {
        let Self { id, action, channel, expires_at, code_id, .. } = *self;
        let text = self.text.clone();
        let mut instruction = Instruction {
            id,
            action,
            channel,
            expires_at,
            text,
            code_id,
            code: None,
            valid_from: None,
            valid_until: None,
        };
        let is_wanted = codes::complete(app, &mut instruction).await?;
        Ok(Some(instruction).filter(|_| is_wanted && app.clock.now() < expires_at))
    }

    fn publish_after_commit(self, tx: &mut Tx) {
        tx.after_commit(move |app| {
            let app = app.clone();
            app.tasks.clone().spawn(async move {
                let outcome =
                    if app.leads() { self.publish(&app).await } else { Errand::Publish(self.id).send(&app).await };
                if let Err(error) = outcome {
                    tracing::error!(device = %self.device_id, "cannot send a command: {error}");
                }
            });
        });
    }

    pub(crate) async fn publish(&self, app: &App) -> Result<()> {
        let links = &app.module::<Gateway>().links;
        let (wiring, last_switch) =
            links.with(self.device_id, |link| (link.wiring.clone(), link.last_switch.clone())).found()?;
        metrics::counter!("wuren_commands_published_total", "action" => base::Word::word(self.action)).increment(1);
        if let Some(driver) = wiring.driver.called() {
            return Box::pin(calls::send(app, &wiring, driver, self)).await;
        }

        // Commits in one batch wake in any order, and an "off" must not overtake the "on" that replaced it.
        let mut last_switch = last_switch.lock().await;
        if self.action.switches() {
            let last = last_switch.entry(self.channel).or_insert(self.id);
            if self.id < *last {
                return Ok(());
            }
            *last = self.id;
        }
        let Some(instruction) = self.instruction(app).await? else { return Ok(()) };
        links.with(self.device_id, |link| link.await_answer(&instruction, app.clock.now()));
        let messages = wiring.driver.mqtt().found()?.command(&wiring, &instruction).into_iter();
        mqtt::publish(app, self.device_id, messages.map(|message| Outgoing { deadline: self.expires_at, ..message }));
        Ok(())
    }
}
