//! Power and light have a wanted state, derived from everything that an output serves, and are driven to it.
//!
//! Lines never send "on" or "off". They say that a space's use has changed, so one guest cannot cut another's power.

use base::{DeviceId, Duration, Found, Moment, Result, ShopId, SpaceId, minutes, seconds};
use db::params;
use platform::alerts::{AlertKind, Whereabouts};
use platform::jobs::{Job, Run};
use platform::{App, Cause, Tx};

use crate::Gateway;
use crate::commands::{Action, Command, CommandEvent, CommandId, CommandState, NewCommand};
use crate::outputs::{self, Role};
use crate::registry::Device;
use crate::settings::DeviceSettings;

const FIRST_RETRY: Duration = seconds(5);
const LONGEST_BETWEEN_TRIES: Duration = minutes(5);
const TRIES_BEFORE_ALERT: u32 = 3;
const TRIAL: Duration = seconds(3);

const POWER_FAILED: AlertKind = AlertKind::new("power_failed", "Power did not switch", "电源没有按要求通断");

db::record! {
    struct Switch from "outputs join devices on devices.id = device_id and not retired and role in ('power', 'light')" {
        device_id: DeviceId,
        shop_id: ShopId,
        channel: u16,
        role: Role,
        wanted_on: bool,
        confirmed_on: Option<bool>,
        command_id: Option<CommandId>,
        tries: u32,
        trial_until: Option<Moment>,
    }
}

fn wait_after(earlier_tries: u32) -> Duration {
    (FIRST_RETRY * (1 << earlier_tries.min(10))).min(LONGEST_BETWEEN_TRIES)
}

/// Call this whenever [`DeviceUser::in_use_until`](crate::DeviceUser::in_use_until) has changed for a space.
pub async fn reconcile_space(tx: &mut Tx, space: SpaceId) -> Result<()> {
    for switch in Switch::lock_serving(tx, space).await? {
        switch.reconcile(tx).await?;
    }
    Ok(())
}

/// Drives a space's relays again, whatever they have confirmed.
pub async fn insist(tx: &mut Tx, space: SpaceId) -> Result<()> {
    for switch in Switch::lock_serving(tx, space).await? {
        Switch { confirmed_on: None, tries: 0, ..switch }.drive(tx).await?;
    }
    Ok(())
}

/// Switches a relay on for a moment.
pub(crate) async fn try_out(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<CommandId> {
    let (switch, until) = (Switch::lock(tx, device, channel).await?.found()?, tx.now + TRIAL);
    tx.schedule::<LightsOut>(device, until).await?;
    Switch { wanted_on: true, tries: 0, trial_until: Some(until), ..switch }.drive(tx).await?;
    Switch::lock(tx, device, channel).await?.and_then(|switch| switch.command_id).found()
}

/// A relay was found in a state that nobody has just asked for.
pub(crate) async fn observe(
    tx: &mut Tx,
    device: DeviceId,
    channel: u16,
    is_on: bool,
    keeps_tripping: bool,
) -> Result<()> {
    let Some(switch) = Switch::lock(tx, device, channel).await? else { return Ok(()) };
    let (device, switch) = (Device::load(tx, device).await?, Switch { confirmed_on: Some(is_on), ..switch });
    tx.board_changed(device.shop_id);
    if is_on == switch.wanted_on || switch.command_id.is_some() {
        switch.save(tx).await
    } else if keeps_tripping {
        let at = device.whereabouts(tx, Some(channel)).await?;
        POWER_FAILED.raise(tx, &switch.alert_cause(), at).await?;
        switch.save(tx).await
    } else {
        switch.drive(tx).await
    }
}

pub(crate) async fn reconcile_device(tx: &mut Tx, device: DeviceId) -> Result<()> {
    for switch in Switch::lock_all(tx, device).await? {
        switch.reconcile(tx).await?;
    }
    Ok(())
}

/// A device that subscribes anew may have rebooted, so nothing that it confirmed before counts.
pub(crate) async fn drive_device(tx: &mut Tx, device: DeviceId) -> Result<()> {
    for switch in Switch::lock_all(tx, device).await? {
        let wanted_on = switch.wanted(tx).await?;
        Switch { wanted_on, confirmed_on: None, tries: 0, ..switch }.drive(tx).await?;
    }
    Ok(())
}

/// A device that polls sees a command only until it expires, which can be long before the next retry.
pub(crate) async fn renew_expired(app: &App, cause: &Cause, device: DeviceId) -> Result<()> {
    const EXPIRED: &str = "where device_id = $1 and (select expires_at from commands where id = command_id) <= $2";
    if app.db.read().await?.find::<Switch>(EXPIRED, params![device, app.clock.now()]).await?.is_none() {
        return Ok(());
    }
    app.write(cause, async |tx| {
        let now = tx.now;
        Device::lock(tx, device).await?;
        for switch in tx.all::<Switch>(EXPIRED, params![device, now]).await? {
            switch.drive(tx).await?;
        }
        Ok(())
    })
    .await
}

/// Stops driving an output that is being removed, and switches it off, because nothing else ever will.
pub(crate) async fn remove(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<()> {
    let switch = Switch::lock(tx, device, channel).await?;
    release(tx, device, channel).await?;
    match switch.filter(|switch| switch.wanted_on || switch.confirmed_on == Some(true)) {
        Some(switch) => NewCommand::new(device, channel, switch.role, Action::PowerOff).issue_once(tx).await.map(drop),
        None => Ok(()),
    }
}

/// Stops driving an output, and leaves the relay as it is.
pub(crate) async fn release(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<()> {
    let Some(switch) = Switch::lock(tx, device, channel).await? else { return Ok(()) };
    Command::abandon(tx, switch.command_id).await?;
    POWER_FAILED.resolve(tx, &switch.alert_cause()).await?;
    Switch { wanted_on: false, confirmed_on: None, command_id: None, tries: 0, trial_until: None, ..switch }
        .save(tx)
        .await
}

pub(crate) async fn confirm(tx: &mut Tx, mut command: Command) -> Result<()> {
    command.apply(tx, CommandEvent::Confirm).await?;
    let Some(switch) = Switch::lock(tx, command.device_id, command.channel).await? else { return Ok(()) };
    let is_on = command.action == Action::PowerOn;
    if switch.command_id == Some(command.id) {
        tx.board_changed(switch.shop_id);
        tx.unschedule::<RetrySwitch>(command.id, command.asked_at + wait_after(switch.tries.saturating_sub(1))).await?;
        POWER_FAILED.resolve(tx, &switch.alert_cause()).await?;
        Switch { confirmed_on: Some(is_on), command_id: None, tries: 0, ..switch }.save(tx).await
    } else if switch.command_id.is_none() && is_on != switch.wanted_on {
        // A replaced command was answered after its replacement, so it may have been carried out last.
        Switch { confirmed_on: None, ..switch }.drive(tx).await
    } else {
        Ok(())
    }
}

impl Switch {
    async fn lock(tx: &mut Tx, device: DeviceId, channel: u16) -> Result<Option<Self>> {
        Device::lock(tx, device).await?;
        tx.find("where device_id = $1 and channel = $2", params![device, channel]).await
    }

    async fn lock_serving(tx: &mut Tx, space: SpaceId) -> Result<Vec<Self>> {
        let sql = "select device_id, channel from output_spaces join outputs using (device_id, channel)
                   where space_id = $1 and role in ('power', 'light') order by device_id";
        let mut switches = Vec::new();
        for (device, channel) in tx.rows::<(DeviceId, u16)>(sql, params![space]).await? {
            switches.extend(Self::lock(tx, device, channel).await?);
        }
        Ok(switches)
    }

    async fn lock_all(tx: &mut Tx, device: DeviceId) -> Result<Vec<Self>> {
        Device::lock(tx, device).await?;
        tx.all("where device_id = $1 order by channel", params![device]).await
    }

    async fn wanted(&self, tx: &mut Tx) -> Result<bool> {
        if self.trial_until > Some(tx.now) {
            return Ok(true);
        }
        let Some(until) = outputs::in_use_until(tx, self.device_id, self.channel).await? else { return Ok(false) };
        // An end that has been recorded has come, even if this transaction began a moment before it.
        let (is_in_use, lingers) = (until == Moment::LATEST, tx.app.settings::<DeviceSettings>().light_lingers());
        let is_lingering = self.role == Role::Light && !is_in_use && lingers.is_positive() && tx.now < until + lingers;
        if is_lingering {
            tx.schedule::<LightsOut>(self.device_id, until + lingers).await?;
        }
        Ok(is_in_use || is_lingering)
    }

    async fn reconcile(mut self, tx: &mut Tx) -> Result<()> {
        let wanted_on = self.wanted(tx).await?;
        let is_trial_over = self.trial_until.take_if(|&mut until| until <= tx.now).is_some();
        // A newly wired output is in whatever state it was left in.
        let is_unknown = self.confirmed_on.is_none() && self.command_id.is_none();
        if wanted_on != self.wanted_on
            || (is_unknown && tx.app.module::<Gateway>().links.hears_commands(self.device_id))
        {
            return Self { wanted_on, tries: 0, ..self }.drive(tx).await;
        }
        if is_trial_over { self.save(tx).await } else { Ok(()) }
    }

    /// Each try is a new command, because a device executes an id only once.
    async fn drive(mut self, tx: &mut Tx) -> Result<()> {
        Command::abandon(tx, self.command_id).await?;
        let action = if self.wanted_on { Action::PowerOn } else { Action::PowerOff };
        let id = NewCommand::new(self.device_id, self.channel, self.role, action).issue(tx).await?;
        let retry_at = tx.now + wait_after(self.tries);
        (self.command_id, self.tries) = (Some(id), self.tries + 1);
        tx.schedule::<RetrySwitch>(id, retry_at).await?;
        self.save(tx).await
    }

    fn alert_cause(&self) -> String {
        format!("{} {}", self.device_id, self.channel)
    }

    async fn save(&self, tx: &mut Tx) -> Result<()> {
        let Self { device_id, channel, wanted_on, confirmed_on, command_id, tries, trial_until, .. } = self;
        let sql = "update outputs set wanted_on = $3, confirmed_on = $4, command_id = $5, tries = $6, trial_until = $7
                   where device_id = $1 and channel = $2";
        tx.queue(sql, params![device_id, channel, wanted_on, confirmed_on, command_id, tries, trial_until]).await
    }
}

pub(crate) struct RetrySwitch;

impl Job for RetrySwitch {
    const KIND: &'static str = "retry_switch";
    type Subject = CommandId;

    async fn run(run: &Run, id: CommandId) -> Result<()> {
        run.complete(async |tx| {
            if Command::load(tx, id).await?.state == CommandState::Confirmed {
                return Ok(());
            }
            let (command, _) = Command::lock(tx, id).await?;
            let switch = Switch::lock(tx, command.device_id, command.channel).await?;
            let Some(switch) = switch.filter(|switch| switch.command_id == Some(id)) else { return Ok(()) };
            if switch.tries == TRIES_BEFORE_ALERT {
                let at = Device::load(tx, switch.device_id).await?.whereabouts(tx, Some(switch.channel)).await?;
                POWER_FAILED.raise(tx, &switch.alert_cause(), Whereabouts { note: command.error, ..at }).await?;
            }
            switch.drive(tx).await
        })
        .await
    }
}

pub(crate) struct LightsOut;

impl Job for LightsOut {
    const KIND: &'static str = "lights_out";
    type Subject = DeviceId;

    async fn run(run: &Run, device: DeviceId) -> Result<()> {
        run.complete(async |tx| reconcile_device(tx, device).await).await
    }
}
